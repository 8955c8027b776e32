"""Detects, from their values, the rates and totals that programs print around the counts."""

import re
from collections.abc import Sequence

from calc.parsing.cells import parse_cell
from calc.parsing.console import Rows, is_value_cell
from calc.parsing.vocabulary import TOTAL_LABELS, normalize_label
from calc.text.errors import InputError

type Counts = list[list[int]]

_GROUPED_COUNT = re.compile(r"[1-9]\d{0,2}([.,]\d{3})+")
_ZERO_DECIMALS = re.compile(r"\d+[.,]0*")
_RATE_MARK = re.compile(r"[.,%/]")
_INTEGER_RATES = frozenset(["", "0", "1", "100"])
_MIN_CERTAIN_TOTAL = 10
"""Below this grand total, a class's counts can equal the sums of the others by chance."""


def _are_rates(cells: Sequence[str], has_plain_counts: bool) -> bool:
    """`has_plain_counts` says that counts are written without decimals, so «50.0» is a rate."""
    marked = [cell for cell in cells if cell not in _INTEGER_RATES]
    return all(is_value_cell(cell) and _RATE_MARK.search(cell) for cell in marked) and any(
        not _GROUPED_COUNT.fullmatch(cell)
        and (has_plain_counts or not _ZERO_DECIMALS.fullmatch(cell))
        for cell in marked
    )


def drop_interleaved_rates(lines: Rows) -> Rows:
    """Drop the lines of proportions that gmodels, SPSS and Stata print under each row of counts."""
    retained_lines: Rows = []
    count_line: list[str] = []
    for line in lines:
        values = [*filter(is_value_cell, line)]
        if sum(map(str.isdecimal, values)) > 1:
            count_line = line
        elif count_line and values and all(map(_RATE_MARK.search, values)):
            # A line without a name continues the named line above, even if it holds «12.345».
            is_continuation = bool(count_line[0]) and not line[0]
            if is_continuation or _are_rates(values, has_plain_counts=True):
                continue
        retained_lines.append(line)
    return retained_lines


def drop_trailing_rates(cells: Rows) -> Rows:
    """Drop the last columns and rows of `cells` that hold rates, if a matrix remains."""
    has_plain_counts = any(
        cell.isdecimal() and cell not in _INTEGER_RATES for row in cells for cell in row
    )

    def drop_lines(lines: Rows) -> Rows:
        line_count = len(lines)
        while line_count and _are_rates(lines[line_count - 1], has_plain_counts):
            line_count -= 1
        return lines[:line_count] if line_count > 1 else lines

    return drop_lines(_transpose(drop_lines(_transpose(cells)))) or cells


def _transpose[T](rows: list[list[T]]) -> list[list[T]]:
    return [list(column) for column in zip(*rows, strict=True)]


def _parse_cells(cells: Rows, blank_text: str) -> Counts:
    return [
        [parse_cell(cell or blank_text, i, j) for j, cell in enumerate(row, 1)]
        for i, row in enumerate(cells, 1)
    ]


def _find_wrong_sums(lines: Counts) -> list[int]:
    """Return the 1-based numbers of the `lines` whose last value is not the sum of the others."""
    return [number for number, line in enumerate(lines, 1) if 2 * sum(line[-1:]) != sum(line)]


def _has_total_label(names: tuple[str, ...]) -> bool:
    return len(names) > 2 and normalize_label(names[-1]).casefold() in TOTAL_LABELS


def parse_counts(cells: Rows, row_names: tuple[str, ...], column_names: tuple[str, ...]) -> Counts:
    """Parse `cells`, without a last row or column of totals. Raise if a total is wrong.

    The sums identify the totals. A name such as «Total» only makes wrong sums an error.
    """
    # A pivot table leaves its zeros blank, and its totals prove that they are zeros.
    counts = _parse_cells(cells, blank_text="0")
    columns = _transpose(counts)
    wrong_rows, wrong_columns = _find_wrong_sums(counts), _find_wrong_sums(columns)
    has_total_row, has_total_column = _has_total_label(row_names), _has_total_label(column_names)
    if len(counts) > 2 and len(counts) == len(columns) + 1:
        has_total_row |= not wrong_columns
    elif len(columns) > 2 and len(columns) == len(counts) + 1:
        has_total_column |= not wrong_rows
    elif len(counts) == len(columns) > 2 and not (has_total_row or has_total_column):
        has_total_row = has_total_column = _has_margins(counts, wrong_rows, wrong_columns)
    if has_total_column and wrong_rows:
        raise InputError(f"La fila {wrong_rows[0]} no suma lo que dice su total.")
    if has_total_row and wrong_columns:
        raise InputError(f"La columna {wrong_columns[0]} no suma lo que dice su total.")
    if not (has_total_row or has_total_column):
        return _parse_cells(cells, blank_text="")
    return [row[: len(row) - has_total_column] for row in counts[: len(counts) - has_total_row]]


def _has_margins(counts: Counts, wrong_rows: list[int], wrong_columns: list[int]) -> bool:
    """Whether the last row and column of the square `counts` are totals, allowing for one typo."""
    grand_total = counts[-1][-1]
    if wrong_rows or wrong_columns:
        margins = [*counts[-1], *(row[-1] for row in counts)]
        is_one_typo = len(wrong_rows) == len(wrong_columns) == 1
        return is_one_typo and all(margins) and grand_total >= _MIN_CERTAIN_TOTAL
    if 0 < grand_total < _MIN_CERTAIN_TOTAL:
        raise InputError(
            "La última fila y la última columna son la suma de las demás. Si son totales, pega la "
            "matriz sin ellas; si son una clase, escribe sus recuentos celda a celda."
        )
    return grand_total > 0
