"""Parsing of a column as numbers, with one decimal mark for the whole column."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from calc.parsing.vocabulary import clean_cell, is_numeric_text
from calc.predictions.dataset import Floats
from calc.predictions.tables.columns import Column, TextColumn
from calc.progress import report_progress
from calc.text.errors import InputError, quote

_PLAIN_CHARACTERS = b"0123456789.eE+- \nna"
_CELL_WITHOUT_DIGITS = re.compile(r"\n[^0-9０-９\n]*+(?![^\n])")
_PERCENTAGE = re.compile(r"[0-9][^\S\n]*%")
_DECIMAL_CELL = re.compile(r"^ *[-−]?[0-9]*[.,][0-9]+(?:[eE][-+]?[0-9]+)?\s?%? *$", re.MULTILINE)
_MARK_NAMES = {".": "punto", ",": "coma"}
_OTHER_MARK = {".": ",", ",": "."}
_MARK_BY_DELIMITER = {",": ".", ";": ","}
_GROUPED = r"[1-9][0-9]{{0,2}}(?:[ {0}][0-9]{{3}})+"
_NUMBER = r"([-+]?)(?:({0})|([0-9]*))(?:[{1}]([0-9]*))?(?:[eE]([-+]?[0-9]{{1,3}}))? ?(%?)"
_NUMBER_BY_MARK = {
    mark: re.compile(_NUMBER.format(_GROUPED.format(other), mark))
    for mark, other in _OTHER_MARK.items()
}
_SIMPLE_NUMBER = {mark: re.compile(rf"-?[0-9]{{1,20}}(?:[{mark}][0-9]+)?") for mark in _OTHER_MARK}
# Matches a mark that cannot be a thousands separator, as it could in 1.234 or 12,345,678.
_UNAMBIGUOUS_MARK = {
    mark: re.compile(
        rf"[{mark}](?:(?![0-9]{{3}}(?![0-9eE%]))[0-9]|(?<![0-9][0-9].)(?<![1-9].)[0-9]"
        rf"|(?<=[0-9]{{4}}.)[0-9]|(?<=[{other}][0-9]{{3}}.)[0-9])"
    )
    for mark, other in _OTHER_MARK.items()
}


class DecimalMark(NamedTuple):
    mark: str
    is_ambiguous: bool = False
    """Whether every occurrence of `mark` could also be a thousands separator."""


class ParsedNumbers(NamedTuple):
    column: Column
    values: Floats
    """NaN where the cell is not a finite number. Shared between callers: never modify it."""
    mark: str

    def format_error(self, cell: str) -> str:
        """Explain why the non-blank `cell` was not parsed."""
        if not math.isnan(parse_number(cell, self.mark)):
            return f"{quote(cell)} no lleva el signo % y otras celdas de la columna sí"
        if cell.count(self.mark) > 1 and is_numeric_text(cell):
            return f"{quote(cell)} repite el signo decimal, o separa con él los miles"
        if not math.isnan(parse_number(cell, other := _OTHER_MARK[self.mark])):
            return (
                f"{quote(cell)} lleva {_MARK_NAMES[other]} decimal y el resto de la columna, "
                f"{_MARK_NAMES[self.mark]}"
            )
        return f"{quote(cell)} no es un número"


def detect_decimal_mark(chunks: Sequence[str], delimiter: str = "") -> DecimalMark:
    """Detect the decimal mark of the numbers in `chunks`. `delimiter` breaks a tie.

    >>> detect_decimal_mark(["1.234,5"]).mark, detect_decimal_mark(["1.234"]).is_ambiguous
    (',', True)
    """
    implied = _MARK_BY_DELIMITER.get(delimiter)
    present = [mark for mark in ".," if any(mark in chunk for chunk in chunks)]
    if not present:
        return DecimalMark(implied or ".")
    certain = [mark for mark in present if any(map(_UNAMBIGUOUS_MARK[mark].search, chunks))]
    if certain[1:]:
        return DecimalMark(max(certain, key=lambda mark: sum(c.count(mark) for c in chunks)))
    if certain:
        return DecimalMark(certain[0])
    mark = present[0]
    if any(re.search(rf"[{mark}][0-9]{{3}}[{mark}]", chunk) for chunk in chunks):
        return DecimalMark(_OTHER_MARK[mark])
    return DecimalMark(mark, is_ambiguous=present != [implied])


def find_decimal_cells(chunks: Iterable[str]) -> str:
    """Return, as one chunk, the decimal numbers among the first cells of `chunks`."""
    return "\n".join(_DECIMAL_CELL.findall("\n".join(chunk[:500] for chunk in chunks)))


def parse_numbers(
    column: Column, delimiter: str, format_location: Callable[[int], str]
) -> ParsedNumbers:
    """Raise `InputError` if `column` has no number or its decimal mark is undecidable."""
    if isinstance(column, TextColumn):
        values, mark = _parse_text_column(column, delimiter, format_location)
    else:
        values, mark = np.asarray(column.values, dtype=np.float64), "."
        if column.texts:
            parsed, mark = _parse_text_column(column.texts, delimiter, format_location)
            values = np.where(np.isnan(values), parsed, values)
    is_finite = np.isfinite(values)
    if is_finite.all():
        return ParsedNumbers(column, values, mark)
    if not is_finite.any():
        first_cell = clean_cell(column.get_cells(np.zeros(1, dtype=np.intp))[0])
        raise InputError(
            f"La columna {quote(column.name)} no tiene ningún número: empieza por "
            f"{quote(first_cell)}. Si contiene clases, elígela como predicción."
        )
    return ParsedNumbers(column, np.where(is_finite, values, np.nan), mark)


def _parse_text_column(
    column: TextColumn, delimiter: str, format_location: Callable[[int], str]
) -> tuple[Floats, str]:
    chunks = list(column.iter_chunks())
    mark, is_ambiguous = detect_decimal_mark(chunks, delimiter)
    if is_ambiguous:
        _validate_ambiguous_mark(column, mark, format_location)
    has_percentages = any("%" in chunk and _PERCENTAGE.search(chunk) for chunk in chunks)
    parts = []
    for index, chunk in enumerate(chunks):
        report_progress("Leyendo las puntuaciones", 0.3 + 0.2 * index / len(chunks))
        parts.append(parse_chunk(chunk, mark, has_percentages))
    return np.concatenate(parts), mark


def _validate_ambiguous_mark(
    column: TextColumn, mark: str, format_location: Callable[[int], str]
) -> None:
    """If every number contains `mark`, both readings order the cases alike and either will do."""
    if not any(mark not in cell and is_numeric_text(cell) for cell in column.iter_cells()):
        return
    for row, cell in enumerate(column.iter_cells()):
        if mark in cell and is_numeric_text(cell):
            raise InputError(
                f"{format_location(row)}, columna {quote(column.name)}: en {quote(cell.strip())} "
                f"no se sabe si el signo «{mark}» separa miles o decimales. Guarda la columna sin "
                "separador de miles o con otro número de decimales."
            )


def parse_chunk(chunk: str, mark: str, has_percentages: bool = False) -> Floats:
    """Parse each cell of `chunk`. The result is not finite where a cell is not a number."""
    values = _parse_plain_chunk(chunk, mark, has_percentages)
    if values is None:
        # Most invalid cells have no digit, and the other cells are usually plain.
        with_nan = _CELL_WITHOUT_DIGITS.sub("\nnan", f"\n{chunk}")[1:]
        values = _parse_plain_chunk(with_nan, mark, has_percentages)
    if values is not None:
        return values
    is_simple = _SIMPLE_NUMBER[mark].fullmatch if not has_percentages else lambda _: None
    parse = cache(partial(parse_number, mark=mark, has_percentages=has_percentages))
    numbers = [float(c.replace(",", ".")) if is_simple(c) else parse(c) for c in chunk.split("\n")]
    return np.array(numbers, dtype=np.float64)


def _parse_plain_chunk(chunk: str, mark: str, has_percentages: bool) -> Floats | None:
    """The fast path through `float`, after excluding what it would wrongly accept, as 1_0."""
    if mark == ",":
        if "." in chunk:
            return None
        chunk = chunk.replace(",", ".")
    if has_percentages:
        if chunk.count("%") != chunk.count("\n") + 1:
            return None
        # An exponent rounds once, so 7 % is exactly the float 0.07; a division rounds twice.
        chunk = chunk.replace("\xa0%", "%").replace(" %", "%").replace("%", "e-02 ")
    if not chunk.isascii() or (data := chunk.encode()).translate(None, _PLAIN_CHARACTERS):
        return None
    cells = data.split(b"\n")
    try:
        return np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        return None


def parse_number(cell: str, mark: str, has_percentages: bool = False) -> float:
    """Return NaN unless `cell` is a finite number written with the decimal `mark`.

    >>> [parse_number(cell, ",") for cell in ("0,5", "−1.234,5", "7 %", "1,5E-3", "0.5", "inf")]
    [0.5, -1234.5, 0.07, 0.0015, nan, nan]
    """
    text = re.sub("['’´]", mark, clean_cell(cell).replace("−", "-"))
    match = _NUMBER_BY_MARK[mark].fullmatch(text)
    if not match or not (match[2] or match[3] or match[4]):
        return math.nan
    sign, grouped, integer, decimals, exponent, percent = match.groups("")
    integer = re.sub("[^0-9]", "", grouped) if grouped else integer
    value = float(f"{sign}{integer}.{decimals}e{int(exponent or 0) - 2 * len(percent)}")
    # Among percentages, a bare 30 is more likely 30 % than 3000 %.
    if not math.isfinite(value) or (has_percentages and not percent and abs(value) > 1):
        return math.nan
    return value
