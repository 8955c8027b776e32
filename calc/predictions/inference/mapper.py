"""`infer_mapping`: runs the ambiguity checks in order, and returns the complete mapping."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from calc.predictions.dataset import MAX_GROUPS, MODEL_LETTERS
from calc.predictions.inference import column_checks, label_checks, row_checks
from calc.predictions.inference.label_context import LabelContext
from calc.predictions.inference.model_columns import is_possible_model
from calc.predictions.inference.questions import Question
from calc.predictions.loading.mapping import ColumnMapping, LoadOptions
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote
from calc.text.wording import format_quoted_list

AMBIGUITY_CHECKS: tuple[Callable[[LabelContext], Question], ...] = (
    column_checks.check_sheets,
    column_checks.check_hidden_rows,
    column_checks.check_truth_column,
    column_checks.check_model_columns,
    row_checks.check_data_splits,
    column_checks.check_label_leakage,
    column_checks.check_confidence,
    row_checks.check_stacked_models,
    row_checks.check_repeated_cases,
    column_checks.check_weights,
    label_checks.check_missing_codes,
    label_checks.check_label_typos,
    label_checks.check_positive_class,
    label_checks.check_label_consistency,
    label_checks.check_directions,
)
"""Each check may assume that the earlier ones found no question."""


class Inference(NamedTuple):
    mapping: ColumnMapping
    notes: tuple[str, ...]
    """Spanish sentences on the inferred directions and on the columns that were left unused."""


def infer_mapping(table: Table, partial: ColumnMapping, options: LoadOptions) -> Inference:
    """Complete `partial` from `table`, or raise the first `AmbiguousInputError`."""
    context = LabelContext(table, partial, options)
    for check in AMBIGUITY_CHECKS:
        if question := check(context):
            raise question
    return Inference(context.mapping, tuple(dict.fromkeys(_iter_notes(context))))


def infer_partial_mapping(
    table: Table, partial: ColumnMapping, options: LoadOptions
) -> tuple[ColumnMapping, list[str]]:
    """Return the columns and the true classes that can be inferred without a question."""
    context, classes = LabelContext(table, partial, options), []
    try:
        partial = context.partial
        if not column_checks.check_truth_column(context):
            partial, classes = partial._replace(truth=context.truth.name), context.classes
            if not column_checks.check_model_columns(context):
                partial = context.column_mapping
    except InputError:
        pass
    return partial, classes


def _iter_notes(context: LabelContext) -> Iterator[str]:
    for index, analysis in context.score_analyses.items():
        if analysis.low_is_positive and context.partial.get_direction(index) is None:
            assert context.positive
            yield (
                f"Según las clases predichas, los valores bajos de {quote(analysis.name)} indican "
                f"la clase {quote(context.positive.name)}."
            )
    for index, is_low in enumerate(context.partial.directions[1:], 1):
        if is_low is not None and index not in context.score_analyses:
            letter = MODEL_LETTERS[index]
            yield f"No se usa el sentido de {letter}: no hay un modelo {letter} con puntuación."
    if context.partial.class_order and context.positive:
        yield "No se usa el orden de las clases: solo cuenta con tres o más."
    unused = [profile for profile in context.unused if profile is not context.group]
    if groups := [p.name for p in context.group_candidates if p in unused and p.distinct_cells[1:]]:
        is_single = len(groups) == 1
        cause = f"tiene más de {MAX_GROUPS} valores" if is_single else "hay que elegir una"
        yield f"No se dan cifras por {format_quoted_list(groups, conjunction='ni')}: {cause}."
    assert isinstance(context.model_proposal, list)
    pairs = zip(context.model_proposal, context.models, strict=True)
    scores = [proposed.scores for proposed, model in pairs if proposed.scores and not model.scores]
    others = [
        p.name for p in unused if p.name not in scores and is_possible_model(p, context.truth)
    ]
    if not context.positive:
        scores += [name for name in others if context.profiles[name].is_fractional]
        others = [name for name in others if name not in scores]
    if scores:
        names = format_quoted_list(scores, conjunction="ni")
        yield (
            f"No se {'usan' if scores[1:] else 'usa'} {names}: con varias clases, una puntuación "
            "solo se evalúa para una clase positiva."
        )
    if others:
        yield (
            f"{format_quoted_list(others)} "
            + (
                "podrían ser otros modelos, y no se han"
                if others[1:]
                else "podría ser otro modelo, y no se ha"
            )
            + " evaluado."
        )
