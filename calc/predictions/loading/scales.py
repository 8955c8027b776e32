"""Validation and conversion of numeric columns: scores, probabilities, weights and frequencies."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from calc.predictions.dataset import MAX_WEIGHT, MIN_WEIGHT, Floats, Mask, Scale
from calc.predictions.loading.mapping import ModelMapping, get_model_field
from calc.predictions.loading.row_errors import RowError
from calc.predictions.tables.numbers import ParsedNumbers
from calc.predictions.tables.table import Table
from calc.text.errors import quote
from calc.text.wording import format_quoted_list

_DECIMALS = 15
"""Rounding to this many makes 91.3 % exactly the float 0.913, and 1 − 0.88 exactly 0.12."""


class ValidatedNumbers(NamedTuple):
    columns: Sequence[Floats]
    """Meaningless in the rows of `errors`."""
    errors: list[RowError]
    scale: Scale = "other"
    notes: tuple[str, ...] = ()


def get_sum_tolerance(column_count: int) -> float:
    """Return how far from 1 the sum of probabilities rounded to two decimals can fall."""
    return min(0.005 * column_count, 0.05) + 1e-9


def compute_complement(probabilities: Floats) -> Floats:
    return np.round(1 - probabilities, _DECIMALS)


def _find_errors(numbers: ParsedNumbers, rows: Mask, cause: str) -> list[RowError]:
    return _build_errors(numbers, rows, lambda cell: f"{quote(cell)} {cause}")


def _build_errors(
    numbers: ParsedNumbers, rows: Mask, format_message: Callable[[str], str]
) -> list[RowError]:
    return [RowError(rows, numbers.column, format_message)] if rows.any() else []


def _parse_column(table: Table, name: str, field: str) -> tuple[ParsedNumbers, list[RowError]]:
    numbers = table.get_numbers(table.get_column(name, field), field)
    return numbers, _build_errors(numbers, np.isnan(numbers.values), numbers.format_error)


def parse_model_numbers(table: Table, model: ModelMapping, model_index: int) -> ValidatedNumbers:
    """Parse the scores or the class probabilities of `model`, according to `model.unit`."""
    names = [column.name for column in model.probabilities or ()] or [model.scores or ""]
    field = get_model_field("scores", model_index) if model.scores else "probabilities"
    parsed = [_parse_column(table, name, field) for name in names]
    columns = [numbers.values for numbers, _ in parsed]
    errors = [error for _, column_errors in parsed for error in column_errors]
    subject = format_quoted_list(names)
    if model.unit == "logit" and model.probabilities:
        note = f"{subject} son logits: se han convertido en probabilidades con la función softmax."
        return ValidatedNumbers(_compute_softmax(columns), errors, "probability", (note,))
    if model.unit == "logit" or model.unit == "other":
        return ValidatedNumbers(columns, errors, model.unit)
    total, kind = (100, "un porcentaje") if model.unit == "percentage" else (1, "una probabilidad")
    for numbers, _ in parsed:
        is_outside = (numbers.values < 0) | (numbers.values > total)
        errors += _find_errors(numbers, is_outside, f"no es {kind}, de 0 a {total}")
    with np.errstate(over="ignore", invalid="ignore"):
        if columns[1:]:
            rows = np.abs(sum(columns[1:], columns[0]) - total) > total * get_sum_tolerance(
                len(columns)
            )
            if rows.any():
                errors.append(
                    RowError(rows, None, lambda _: f"las probabilidades no suman {total}")
                )
        if total == 1:
            return ValidatedNumbers(columns, errors, "probability")
        columns = [np.round(column / 100, _DECIMALS) for column in columns]
    cause = "suman 100: se han leído" if names[1:] else "va de 0 a 100: se ha leído"
    return ValidatedNumbers(
        columns, errors, "probability", (f"{subject} {cause} como porcentajes.",)
    )


def _compute_softmax(columns: Sequence[Floats]) -> list[Floats]:
    logits = np.array(columns, dtype=np.float64)
    with np.errstate(over="ignore"):
        powers = np.exp(logits - logits.max(axis=0))
    return list(powers / powers.sum(axis=0))


def parse_frequencies(table: Table, name: str) -> ValidatedNumbers:
    numbers, errors = _parse_column(table, name, "frequency")
    is_invalid = (numbers.values < 0) | (numbers.values > np.floor(numbers.values))
    errors += _find_errors(numbers, is_invalid, "no es un número de casos")
    return ValidatedNumbers([numbers.values], errors)


def parse_weights(table: Table, name: str) -> ValidatedNumbers:
    numbers, errors = _parse_column(table, name, "weight")
    weights = numbers.values
    errors += _find_errors(numbers, weights < 0, "es un peso negativo")
    is_extreme = ((weights > 0) & (weights < MIN_WEIGHT)) | (weights > MAX_WEIGHT)
    errors += _find_errors(numbers, is_extreme, "es un peso demasiado extremo")
    return ValidatedNumbers([weights], errors)
