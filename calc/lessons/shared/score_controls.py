"""The form fields shared by the threshold and curves lessons: the data set and the threshold."""

import math
from functools import lru_cache

from calc.metrics.examples import FRAUD_GROUPS, build_fraud_example, build_smooth_example
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Number
from calc.parsing.class_names import DEFAULT_CLASS_NAMES, ClassNames
from calc.parsing.score_table import (
    ScoreRows,
    parse_score,
    parse_score_table,
    split_score_rows,
    validate_decimal_mark,
)
from calc.text.errors import InputError
from calc.text.number_parsing import parse_proportion
from calc.ui.charts.score_axis import build_score_axis, serialize_score
from calc.ui.class_names import get_class_names
from calc.ui.form import Field, Form, build_choice_parser, build_private_field

NEVER = "nunca"
FRAUD_NAMES = ClassNames("fraude", "legítima")
_EXAMPLES = {"tabla": build_fraud_example, "suave": build_smooth_example}


def _parse_threshold(text: str) -> Number | None:
    if not text.strip():
        return None
    return math.inf if text.strip().lower() == NEVER else parse_score(text)


DATA = Field("datos", "Datos", build_choice_parser(*_EXAMPLES), "tabla")
TABLE = Field("puntuaciones", "Tabla de puntuaciones", parse_score_table)
"""If not blank, it overrides the example selected by `DATA`."""
SAVED_TABLE = build_private_field("_apartada")
"""Holds the text of `TABLE` while an example is selected."""
CASE_LIST = build_private_field("_lista", "Lista de casos")
PENDING_BLOCK = build_private_field("_pendiente")
"""JSON of `[start row, text, labels]` while the reader is asked for a block's positive class."""
UNDO_TEXTS = build_private_field("_anterior")
"""JSON of the field texts from before the last block was inserted."""
THRESHOLD = Field("umbral", "Umbral", _parse_threshold, "0.5", group=(TABLE.name,))
"""With a custom table it may be blank; see `get_threshold`."""


def has_custom_table(form: Form) -> bool:
    return bool(form.texts[TABLE.name].strip())


def get_scores(form: Form) -> ThresholdCounts:
    """Return the scores of the custom table or the selected example. If a field is invalid,
    return an example, so that the sliders still have steps.
    """
    return form.get(TABLE) or _EXAMPLES[form.get(DATA) or DATA.default]()


def get_table_cells(form: Form) -> ScoreRows:
    """Return the cell texts for the table editor, or `[]` for the smooth example and for a
    malformed table.
    """
    if not has_custom_table(form):
        return [tuple(map(str, row)) for row in FRAUD_GROUPS if form.get(DATA) != "suave"]
    try:
        return split_score_rows(form.texts[TABLE.name])
    except InputError:
        return []


def get_score_class_names(form: Form) -> ClassNames:
    return get_class_names(form, DEFAULT_CLASS_NAMES if has_custom_table(form) else FRAUD_NAMES)


def _choose_default_threshold(scores: ThresholdCounts) -> float:
    """Return 0.5 for probabilities, and otherwise the median of the distinct scores."""
    if scores.is_in_unit_interval:
        return 0.5
    points = scores.get_operating_points()[1:]
    return points[(len(points) - 1) // 2].threshold


def _is_on_axis(scores: ThresholdCounts, threshold: Number) -> bool:
    axis = build_score_axis(scores, "")
    return axis.low <= float(threshold) <= axis.high


def get_threshold(form: Form) -> Number:
    """Return the threshold, or a default for the scores if its field is blank or invalid."""
    threshold = form.get(THRESHOLD)
    return _choose_default_threshold(get_scores(form)) if threshold is None else threshold


def get_threshold_attributes(form: Form) -> dict[str, str]:
    """Return the attributes of the threshold's input. A decimal keypad has no minus sign."""
    scores = get_scores(form)
    attributes = {"placeholder": serialize_score(_choose_default_threshold(scores))}
    return attributes | ({"inputmode": "text"} if scores.score_range[0] < 0 else {})


def validate_threshold(form: Form) -> None:
    """Require a proportion if the scores are from 0 to 1. Only a custom table allows a blank."""
    text, scores = form.texts[THRESHOLD.name].strip(), get_scores(form)
    if text.lower() == NEVER or TABLE.name in form.errors or (has_custom_table(form) and not text):
        return
    try:
        if scores.is_in_unit_interval:
            parse_proportion(text)
        elif not _is_on_axis(scores, get_threshold(form)):
            validate_decimal_mark([text])
    except InputError as error:
        raise InputError(str(error), field=THRESHOLD.name) from None


def rescale_threshold(form: Form, table: str) -> str:
    """Return the threshold's text for a new `table`: unchanged if the reader set it within the
    table's scale, else the text that selects the default.
    """
    text, threshold = form.texts[THRESHOLD.name], form.get(THRESHOLD)
    try:
        scores = parse_score_table(table)
    except InputError:
        return text
    if threshold == math.inf:
        return text
    if scores is None or scores.is_in_unit_interval:
        return text if threshold is not None and 0 <= threshold <= 1 else THRESHOLD.default
    is_edited = threshold is not None and text != THRESHOLD.default
    return text if is_edited and _is_on_axis(scores, threshold or 0) else ""


def format_threshold_input(ranking: ThresholdCounts, threshold: float) -> str:
    """Format `threshold` for its field. Infinity is written as 1 if the scores are in [0, 1),
    else as `NEVER`.
    """
    if math.isinf(threshold):
        return "1" if ranking.is_in_unit_interval and ranking.score_range[1] < 1 else NEVER
    return serialize_score(threshold)


@lru_cache(maxsize=2)
def list_slider_thresholds(ranking: ThresholdCounts) -> list[float]:
    """Return the observed scores and the upper end of their axis, in ascending order."""
    end = 1 if ranking.is_in_unit_interval else build_score_axis(ranking, "").high
    return sorted({min(point.threshold, end) for point in ranking.get_operating_points(1000)})
