"""Separates a pasted matrix's counts from the headers above and beside them."""

from typing import NamedTuple

from calc.parsing.console import Rows, is_value_cell
from calc.parsing.pasted.headings import MatrixAxis
from calc.parsing.pasted.margins import drop_interleaved_rates, drop_trailing_rates
from calc.parsing.vocabulary import normalize_label
from calc.text.errors import InputError
from calc.text.wording import format_count


class MatrixParts(NamedTuple):
    """The counts and their headers. `cells` and the axes' names still include any totals."""

    cells: Rows
    rows: MatrixAxis
    columns: MatrixAxis
    corner: str
    captions: list[str]
    """Text that belongs to neither axis."""


def split_parts(lines: Rows) -> MatrixParts:
    lines = drop_interleaved_rates(lines)
    count_line_indices = [index for index, line in enumerate(lines) if _has_counts(line)]
    if count_line_indices and _is_numeric_header(
        lines[count_line_indices[0]], [lines[i] for i in count_line_indices[1:]]
    ):
        count_line_indices, header = count_line_indices[1:], lines[count_line_indices[0]]
    else:
        header = []
    if not count_line_indices:
        raise InputError("No hay ninguna fila de recuentos. Pega la matriz con sus números.")
    above, below = lines[: count_line_indices[0]], lines[count_line_indices[-1] + 1 :]
    body = lines[count_line_indices[0] : count_line_indices[-1] + 1]
    start = _find_first_count_column(body, header)
    cells = [line[start:] for line in body]
    _validate_widths(cells)
    beside = [[cell for cell in line[:start] if cell] for line in body]
    # SPSS repeats the statistic's name, «Recuento», between each class and its counts.
    if len(beside) > 1 and all(len(line) > 1 and line[-1] == beside[0][-1] for line in beside):
        beside = [line[:-1] for line in beside]
    row_names = tuple(line[-1] if line else "" for line in beside) if start else ()
    rows = MatrixAxis(row_names, tuple(cell for line in beside for cell in line[:-1]))
    parts = MatrixParts(
        cells, rows, MatrixAxis((), ()), "", [cell for line in below for cell in line]
    )
    return _drop_rates(_assign_header_lines(parts, above, start))


def _has_counts(line: list[str]) -> bool:
    """One number is enough, so that a typo in another cell is reported as a cell error."""
    return any(map(is_value_cell, line))


def _is_name(cell: str) -> bool:
    return bool(cell) and not is_value_cell(cell)


def _find_names_column(numbers: list[str], below: Rows) -> int | None:
    """Return the index of the column of `below` that repeats `numbers` as row names."""
    expected = set(map(normalize_label, numbers))
    for column in range(min(map(len, below), default=0) - len(numbers)):
        names = {normalize_label(line[column].rpartition(" ")[-1]) for line in below}
        if len(expected) == len(numbers) and expected <= names:
            return column
    return None


def _is_numeric_header(line: list[str], below: Rows) -> bool:
    """Whether `line` holds class names such as 0, 1, 2, each of which has a row in `below`."""
    numbers = [cell for cell in line if is_value_cell(cell)]
    in_order = numbers == [str(number) for number in range(len(below))]
    named_otherwise = in_order and all(_is_name(other[0]) for other in below)
    return len(numbers) > 1 and (named_otherwise or _find_names_column(numbers, below) is not None)


def _find_first_count_column(body: Rows, numeric_header: list[str]) -> int:
    numbers = [cell for cell in numeric_header if is_value_cell(cell)]
    if numbers and (column := _find_names_column(numbers, body)) is not None:
        return column + 1
    start = 0
    for cells in zip(*body, strict=False):
        if sum(map(is_value_cell, cells)) >= max(1, sum(map(_is_name, cells))):
            break
        start += 1
    return start


def _validate_widths(cells: Rows) -> None:
    widths = [len(row) for row in cells]
    expected_width = len(cells) if len(cells) in widths else max(widths, key=widths.count)
    for number, width in enumerate(widths, 1):
        if width != expected_width:
            raise InputError(
                f"La fila {number} tiene {format_count(width, 'valor', 'valores')} "
                f"y la fila {widths.index(expected_width) + 1} tiene "
                f"{expected_width}. Deben tener los mismos."
            )


def _assign_header_lines(parts: MatrixParts, above: Rows, start: int) -> MatrixParts:
    """Take the column names from the last line of `above` with two, and titles from the rest."""
    size = len(parts.cells[0])
    # A header may lack its corner: R leaves it out, and a selection often misses its blank.
    lines = [
        [""] * (start + size - len(line)) + line if _spans_columns(line, size) else line
        for line in above
    ]
    lines = [line[max(0, len(line) - start - size) :] if not line[0] else line for line in lines]
    headers = [index for index, line in enumerate(lines) if _spans_columns(line[start:], size)]
    last = headers[-1] if headers else len(lines)
    names, corner = [], ""
    if headers:
        names, corner = lines[last][-size:], " ".join(filter(None, lines[last][:-size]))
    titles, captions = [], [*parts.captions]
    for line in reversed(lines[:last]):
        edge = max(1, min(start, len(line) - 1))
        captions += line[:edge]
        for column, cell in enumerate(line[edge:], edge - start):
            if names and 0 <= column < size and not names[column]:
                names[column] = cell
            elif cell:
                titles.append(cell)
    # pandas gives the rows' title a line of its own, and leaves the corner to the columns'.
    row_titles = [cell for line in lines[last + 1 :] for cell in line if cell]
    if row_titles and corner:
        titles, corner = [*titles, corner], ""
    rows = parts.rows._replace(titles=(*parts.rows.titles, *row_titles))
    return MatrixParts(parts.cells, rows, MatrixAxis(tuple(names), tuple(titles)), corner, captions)


def _spans_columns(line: list[str], size: int) -> bool:
    return len(line) >= size and sum(map(bool, line)) > 1


def _drop_rates(parts: MatrixParts) -> MatrixParts:
    cells = drop_trailing_rates(parts.cells)
    return parts._replace(
        cells=cells,
        rows=parts.rows._replace(names=parts.rows.names[: len(cells)]),
        columns=parts.columns._replace(names=parts.columns.names[: len(cells[0])]),
    )
