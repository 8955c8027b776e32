"""The public, Spanish options of page, command and library, to and from the internal records."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from calc.metrics.costs import Costs
from calc.metrics.objectives import ObjectiveKind, ThresholdObjective
from calc.metrics.values import Exact, Number
from calc.predictions.dataset import MAX_MODELS, MODEL_LETTERS
from calc.predictions.evaluation.report import EvaluationOptions
from calc.predictions.inference.questions import AmbiguousInputError, Resolution
from calc.predictions.loading.mapping import (
    ClassColumn,
    ColumnMapping,
    Condition,
    LoadOptions,
    ModelMapping,
    RowFilter,
    get_model_field,
)
from calc.text.errors import InputError, quote
from calc.text.number_parsing import (
    parse_amount,
    parse_count,
    parse_decimal,
    parse_proportion,
    parse_ratio,
    validate_amount,
)
from calc.ui.form import Field, Form, allow_blank, build_choice_parser

FLAG_NONE = "ninguno"
OBJECTIVES: dict[str, ObjectiveKind] = {
    "youden": "youden",
    "f1": "f1",
    "coste": "cost",
    "exhaustividad": "recall",
    "especificidad": "specificity",
    "precision": "precision",
    "avisos": "capacity",
}
OBJECTIVES_WITH_TARGET = ("exhaustividad", "especificidad", "precision", "avisos")
DECIMAL_MARKS = {"punto": ".", "coma": ","}
NO_POSITIVE = "(ninguna)"
"""The value of `positivo` that makes every label a class, and evaluates all of them alike."""

_SUFFIXES = ["", *(f"_{letter.lower()}" for letter in MODEL_LETTERS[1:])]
MODEL_OPTIONS = tuple((f"puntuacion{suffix}", f"prediccion{suffix}") for suffix in _SUFFIXES)
"""For each model, the options of its scores and of its predicted labels."""
DIRECTION_OPTIONS = tuple(f"sentido{suffix}" for suffix in _SUFFIXES)
MODEL_COLUMN_OPTIONS = (*(name for pair in MODEL_OPTIONS for name in pair), "probabilidades")
_COLUMN_OPTION_BY_FIELD = {
    "truth": "real",
    "group": "grupo",
    "weight": "peso",
    "frequency": "recuento",
    "model_name": "modelo",
    "unit": "caso",
}
COLUMN_OPTIONS = ("real", *MODEL_COLUMN_OPTIONS, *list(_COLUMN_OPTION_BY_FIELD.values())[1:])
_VALUE_OPTION_BY_FIELD = {
    "positive_label": "positivo",
    "row_filter": "filtro",
    "tuning_filter": "ajuste",
    "class_order": "ordinal",
    "include_hidden_rows": "ocultas",
    "skip_invalid_rows": "omitir",
    "one_vs_rest": "resto",
}
TABLE_OPTIONS = (*COLUMN_OPTIONS, *DIRECTION_OPTIONS, *_VALUE_OPTION_BY_FIELD.values())
"""The options that decide how a table is loaded, as opposed to `SETTINGS`."""
_OPTION_BY_FIELD = {
    **_COLUMN_OPTION_BY_FIELD,
    **_VALUE_OPTION_BY_FIELD,
    "sheet": "hoja",
    "probabilities": "probabilidades",
    **{
        get_model_field(attribute, index): option
        for index, (pair, direction) in enumerate(
            zip(MODEL_OPTIONS, DIRECTION_OPTIONS, strict=True)
        )
        for attribute, option in zip(
            ("scores", "labels", "directions"), (*pair, direction), strict=True
        )
    },
}
_DIRECTION_NAMES = ("alto", "bajo")
_HIDDEN_ROWS_NAMES = ("excluir", "incluir")
"""Like `_DIRECTION_NAMES`, the texts for false and for true."""


def _parse_threshold(text: str) -> Number:
    if (stripped := text.strip()).lower() == FLAG_NONE:
        return math.inf
    try:
        return parse_ratio(stripped)
    except InputError:
        raise InputError(
            f"{quote(stripped)} no es un número. Escríbelo como 0.75 o 0,75."
        ) from None


def _parse_prevalence(text: str) -> Exact:
    if not Fraction(1, 10**15) <= (prevalence := parse_proportion(text)) <= 1 - Fraction(1, 10**15):
        raise InputError("Debe ser mayor que 0 y menor que 1, o falta una de las dos clases.")
    return prevalence


def _parse_objective_name(text: str) -> str:
    return build_choice_parser(*OBJECTIVES)(
        text.lower().replace("ó", "o").replace("sensibilidad", "exhaustividad")
    )


DIRECTION = Field("sentido", "Positivo si puntúa", build_choice_parser("alto", "bajo"), "alto")
THRESHOLD = Field("umbral", "Umbral", allow_blank(_parse_threshold))
OBJECTIVE = Field("objetivo", "Elegirlo por objetivo", allow_blank(_parse_objective_name))
TARGET = Field("meta", "Meta", str.strip)
COST_FP = Field("coste_fp", "Coste de un falso positivo", parse_amount, "1")
COST_FN = Field("coste_fn", "Coste de un falso negativo", parse_amount, "1")
PREVALENCE = Field("prevalencia", "Prevalencia en la población", allow_blank(_parse_prevalence))
DECIMAL = Field("decimal", "Signo decimal", allow_blank(build_choice_parser(*DECIMAL_MARKS)))
SETTINGS: tuple[Field[Any], ...] = (
    *(DIRECTION, THRESHOLD, OBJECTIVE, TARGET),
    *(COST_FP, COST_FN, PREVALENCE, DECIMAL),
)


def build_settings_form(texts: Mapping[str, str], numeric_names: Collection[str] = ()) -> Form:
    """Parse `SETTINGS`. The texts of `numeric_names` were numbers, so 1.234 is never 1234."""
    fields = [
        field._replace(parse=_parse_numeric_cost)
        if field in (COST_FP, COST_FN) and field.name in numeric_names
        else field
        for field in SETTINGS
    ]
    return Form(fields, texts)


def _parse_numeric_cost(text: str) -> Fraction:
    validate_amount(cost := parse_decimal(text))
    return cost


def parse_evaluation_options(form: Form) -> EvaluationOptions:
    """Combine the settings of `form`, each of which must be valid."""
    costs = Costs(form[COST_FP], form[COST_FN])
    if form[OBJECTIVE] and form[THRESHOLD] is not None:
        raise InputError(
            "Da un umbral o un objetivo con el que elegirlo, no los dos.", OBJECTIVE.name
        )
    try:
        objective = _parse_objective(form[OBJECTIVE], form[TARGET], costs)
    except InputError as error:
        raise InputError(str(error), TARGET.name) from None
    return EvaluationOptions(form[THRESHOLD], objective, costs, form[PREVALENCE])


def _parse_objective(name: str | None, target: str, costs: Costs) -> ThresholdObjective | None:
    if name not in OBJECTIVES_WITH_TARGET:
        if target:
            raise InputError(
                f"Solo llevan meta estos objetivos: {', '.join(OBJECTIVES_WITH_TARGET)}."
            )
        return ThresholdObjective(OBJECTIVES[name], costs=costs) if name else None
    if name != "avisos":
        if not target:
            raise InputError("¿Qué valor quieres alcanzar? Escríbelo como 0.9 o 90 %.")
        return ThresholdObjective(OBJECTIVES[name], parse_proportion(target))
    if not target:
        raise InputError("¿Cuántos avisos puedes revisar? Escríbelo como 50 o 10 %.")
    if target.endswith("%"):
        return ThresholdObjective("capacity_share", parse_proportion(target))
    return ThresholdObjective("capacity", parse_count(target))


def parse_mapping(texts: Mapping[str, str], column_names: Collection[str]) -> ColumnMapping:
    """Return the partial mapping that `texts` specifies for a table with `column_names`."""
    models = [
        ModelMapping(texts.get(scores), texts.get(labels)) for scores, labels in MODEL_OPTIONS
    ]
    if (text := texts.get("probabilidades")) is not None:
        models[0] = models[0]._replace(probabilities=_parse_class_columns(column_names, text))
    while models[1:] and models[-1] == ModelMapping():
        models.pop()
    positive_label, order = texts.get("positivo") or None, texts.get("ordinal", "")
    columns: dict[str, Any] = {f: texts.get(name) for f, name in _COLUMN_OPTION_BY_FIELD.items()}
    return ColumnMapping(
        **columns,
        models=tuple(models),
        positive_label="" if positive_label == NO_POSITIVE else positive_label,
        directions=tuple(_parse_flag(texts, name, _DIRECTION_NAMES) for name in DIRECTION_OPTIONS),
        class_order=tuple(filter(None, map(str.strip, order.split(";" if ";" in order else ",")))),
        row_filter=_parse_filter(texts, "filtro", column_names) if "filtro" in texts else None,
        tuning_filter=_parse_filter(texts, "ajuste", column_names),
    )


def parse_load_options(texts: Mapping[str, str]) -> LoadOptions:
    include_hidden_rows = _parse_flag(texts, "ocultas", _HIDDEN_ROWS_NAMES)
    return LoadOptions(bool(texts.get("resto")), bool(texts.get("omitir")), include_hidden_rows)


def _parse_flag(texts: Mapping[str, str], option: str, names: tuple[str, str]) -> bool | None:
    if not (text := texts.get(option)):
        return None
    if text not in names:
        raise InputError(f"{quote(text)} no vale: escribe «{names[0]}» o «{names[1]}».", option)
    return text == names[1]


def _parse_class_columns(column_names: Collection[str], text: str) -> tuple[ClassColumn, ...]:
    """Parse `name[=class],…`, where one of `column_names` may itself contain `,` or `=`.

    >>> [column[:2] for column in _parse_class_columns(["p,0", "P(y=b)"], "p,0=<=5,P(y=b)")]
    [('p,0', '<=5'), ('P(y=b)', '')]
    """
    columns = []
    while text:
        ends = [separator.start() for separator in re.finditer("[,=]|$", text)]
        end = next((end for end in reversed(ends) if text[:end] in column_names), ends[0])
        label, _, rest = text[end:].partition(",")
        columns.append(ClassColumn(text[:end], label[1:], is_explicit=bool(label[1:])))
        text = rest
    return tuple(columns)


def parse_column_names(column_names: Collection[str], text: str) -> list[str]:
    """Return the columns that `text`, a value of `probabilidades`, names."""
    return [column.name for column in _parse_class_columns(column_names, text)]


def _parse_filter(
    texts: Mapping[str, str], option: str, column_names: Collection[str]
) -> RowFilter:
    """
    >>> _parse_filter({"filtro": "a=1,2; b=<=5"}, "filtro", ["a", "b"])
    (Condition(column='a', values='1,2'), Condition(column='b', values='<=5'))
    """
    conditions = []
    for text in filter(str.strip, re.split(";(?=[^;=]+=)", texts.get(option, ""))):
        if not (ends := [sign.start() for sign in re.finditer("=", text)]):
            raise InputError("Escribe la columna y su valor, como «split=test».", option)
        end = next((end for end in reversed(ends) if text[:end].strip() in column_names), ends[0])
        conditions.append(Condition(text[:end].strip(), text[end + 1 :].strip()))
    return tuple(conditions)


def format_changes(changes: Mapping[str, Any]) -> dict[str, str]:
    """Return the options for `changes`, which are keyed as `Resolution.changes` is."""
    texts: dict[str, str] = {}
    for field, value in changes.items():
        if field == "models":
            texts |= _format_models(value)
        elif field == "directions":
            pairs = zip(DIRECTION_OPTIONS, value, strict=False)
            texts |= {name: _DIRECTION_NAMES[low] for name, low in pairs if low is not None}
        else:
            texts[_OPTION_BY_FIELD[field]] = _format_value(field, value)
    return texts


def _format_value(field: str, value: Any) -> str:
    match field:
        case "row_filter" | "tuning_filter":
            return ";".join(f"{column}={values}" for column, values in value)
        case "class_order":
            return (";" if any("," in label for label in value) else ",").join(value)
        case "positive_label":
            return str(value or NO_POSITIVE)
        case "include_hidden_rows":
            return _HIDDEN_ROWS_NAMES[bool(value)]
    return "1" if value is True else str(value)


def _format_models(models: Sequence[ModelMapping]) -> dict[str, str]:
    texts: dict[str, str | None] = {}
    for (scores, labels), model in zip(MODEL_OPTIONS, models, strict=False):
        texts |= {scores: model.scores, labels: model.labels}
    if models and models[0].probabilities:
        texts["probabilidades"] = ",".join(
            f"{name}={label.replace(',', '')}" if is_explicit else name
            for name, label, is_explicit in models[0].probabilities
        )
    return {option: text for option, text in texts.items() if text is not None}


def format_columns(mapping: ColumnMapping) -> dict[str, str]:
    """Return the columns that `mapping` uses, by option."""
    changes = {field: getattr(mapping, field) or "" for field in _COLUMN_OPTION_BY_FIELD}
    texts = format_changes({"truth": "", "models": mapping.models} | changes)
    return {option: text for option, text in texts.items() if text}


def localize_error(error: InputError) -> None:
    """Translate the `field` of `error`, and the answers of a question, to public options."""
    error.field = _OPTION_BY_FIELD.get(error.field, error.field)
    if isinstance(error, AmbiguousInputError):
        error.resolutions, error.selectable, error.optional = (
            tuple(map(_localize_resolution, resolutions))
            for resolutions in (error.resolutions, error.selectable, error.optional)
        )


def _localize_resolution(resolution: Resolution) -> Resolution:
    return resolution._replace(answer=format_changes(resolution.changes))


def combine_answers(answers: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """Merge `answers`, each of which names at most model A. The models take letters in order.

    >>> combine_answers([{"puntuacion": "a"}, {"grupo": "g"}, {"prediccion": "b"}])
    {'puntuacion': 'a', 'grupo': 'g', 'prediccion_b': 'b'}
    """
    combined, model_index = dict[str, str](), 0
    for answer in answers:
        names = {}
        if not answer.keys().isdisjoint(MODEL_OPTIONS[0]):
            if model_index == MAX_MODELS:
                raise InputError(f"Se pueden comparar hasta {MAX_MODELS} modelos.", "puntuacion")
            names = dict(zip(MODEL_OPTIONS[0], MODEL_OPTIONS[model_index], strict=True))
            model_index += 1
        combined |= {names.get(option, option): text for option, text in answer.items()}
    return combined
