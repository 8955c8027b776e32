"""Parses a grouped score table: rows of a score, a positive count and a negative count."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from calc.metrics.threshold_counts import ThresholdCounts
from calc.parsing.class_names import parse_list, serialize_list
from calc.text.errors import InputError, quote
from calc.text.number_parsing import MAX_COUNT, MAX_LENGTH, parse_count, parse_decimal, parse_ratio

MAX_ROWS = 30
MAX_CASES = 10**9
"""The maximum count in one cell."""
COLUMNS = ("puntuación", "positivos", "negativos")
BLANK_ROW = ("",) * len(COLUMNS)
_MAX_TEXT_LENGTH = MAX_ROWS * len(COLUMNS) * (MAX_LENGTH + 2)
TOO_LONG_MESSAGE = f"Caben {MAX_ROWS} filas. Con más, evalúa tus predicciones desde un archivo."
_COUNTS_BY_LABEL: dict[tuple[str, ...], tuple[str, str]] = {("1",): ("1", "0"), ("0",): ("0", "1")}
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")

type ScoreRows = list[tuple[str, ...]]


def serialize_score_rows(rows: Iterable[Sequence[str]]) -> str:
    """Serialize `rows` in the link format, keeping each cell as typed.

    >>> serialize_score_rows([("0.7", "7", "3"), ("0.3", "3", "7")])
    '0.7,7,3;0.3,3,7'
    """
    return ";".join(
        [serialize_list(tuple([cell[: MAX_LENGTH + 1] for cell in row])) for row in rows]
    )


def validate_shape(rows: Sequence[Sequence[str]], advice: str = "") -> None:
    if len(rows) > MAX_ROWS:
        raise InputError(TOO_LONG_MESSAGE)
    for number, row in enumerate(rows, 1):
        if len(row) != len(COLUMNS):
            raise InputError(
                f"La fila {number} debe tener 3 valores (puntuación, positivos y negativos), "
                f"y tiene {len(row)}.{advice}"
            )


def split_score_rows(text: str) -> ScoreRows:
    """Split `text`, in the link format, into cells, which may be blank or invalid. A list of
    cases, each a score and a label of 1 or 0, becomes one row per case.

    >>> split_score_rows("0.9,1;0.7,0")
    [('0.9', '1', '0'), ('0.7', '0', '1')]
    """
    if len(text) > _MAX_TEXT_LENGTH:
        raise InputError(TOO_LONG_MESSAGE)
    rows = [parse_list(row) for row in text.split(";") if row.strip()]
    if all(row[1:] in _COUNTS_BY_LABEL for row in rows):
        rows = [(row[0], *_COUNTS_BY_LABEL[row[1:]]) for row in rows]
    validate_shape(rows, " Aquí la coma separa los valores: escribe los decimales con punto.")
    return rows


# Cached because an edit of one cell parses all the others again.
@lru_cache(maxsize=2 * MAX_ROWS)
def parse_score(text: str) -> Fraction:
    """Parse a score on any scale: a signed decimal, a percentage or a fraction."""
    score = parse_ratio(text) if re.search("[%/]| de ", text) else parse_decimal(text)
    if abs(score) > MAX_COUNT:
        raise InputError("Debe estar entre −10¹⁵ y 10¹⁵.")
    return score


def _parse_case_count(text: str) -> int:
    if (count := parse_count(text)) > MAX_CASES:
        raise InputError("Es demasiado grande: el máximo es 10⁹.")
    return count


def find_cell_errors(row: Sequence[str]) -> dict[int, str]:
    """Map the index of each invalid cell in `row` to its error message. A blank row has no
    errors.
    """
    errors = {}
    for column, text in enumerate(row if any(row) else ()):
        try:
            _parse_case_count(text) if column else parse_score(text)
        except InputError as error:
            errors[column] = str(error)
    return errors


def validate_decimal_mark(scores: Sequence[str]) -> None:
    """Raise `InputError` if every mark in `scores` could be a thousands separator."""
    for mark in ".,":
        marked = [score for score in scores if mark in score]
        if marked and all(map(_THOUSANDS_OR_DECIMALS.fullmatch, marked)):
            raise InputError(
                f"{quote(marked[0])} se puede leer de dos formas. Escribe "
                f"{marked[0].replace(mark, '')} si son miles, o {marked[0]}0 si son decimales."
            )


# The charts cache by object identity, so equal texts must return the same object.
@lru_cache(maxsize=2)
def parse_score_table(text: str) -> ThresholdCounts | None:
    """Parse `text`, or return `None` if it is blank. Rows with equal scores are summed.

    >>> parse_score_table("0.7,7,3;0.3,3,7;0.1,3,27").get_matrix(0.5)
    Matrix(tp=7, fp=3, fn=6, tn=34)
    """
    if not text.strip():
        return None
    rows = split_score_rows(text)
    for number, row in enumerate(rows, 1):
        for column, message in find_cell_errors(row).items():
            raise InputError(f"Fila {number}, {COLUMNS[column]}. {message}")
    validate_decimal_mark([row[0] for row in rows])
    ranking = ThresholdCounts.from_groups(
        (parse_score(score), _parse_case_count(positives), _parse_case_count(negatives))
        for score, positives, negatives in filter(any, rows)
    )
    if not ranking.positives or not ranking.negatives:
        raise InputError("Hace falta al menos un caso positivo y uno negativo.")
    return ranking
