"""`Table`: named columns of equal length, and where each row came from."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from calc.parsing.vocabulary import clean_cell, strip_accents
from calc.predictions.dataset import Indices, Mask
from calc.predictions.tables.columns import Column, TextColumn
from calc.predictions.tables.header import Header, build_too_few_columns_error, get_default_name
from calc.predictions.tables.limits import Limits
from calc.predictions.tables.numbers import (
    ParsedNumbers,
    detect_decimal_mark,
    find_decimal_cells,
    parse_numbers,
)
from calc.predictions.tables.wrappers import unwrap_column
from calc.text.errors import InputError, quote
from calc.text.wording import format_quoted_list

type Origin = Literal["text", "sheet", "memory"]

_SAMPLE_WINDOW_COUNT, _SAMPLE_WINDOW_SIZE = 16, 60


class Table:
    """Drops the blank `columns` and unwraps the others. `line_numbers` holds the number that a
    spreadsheet shows beside each row.
    """

    def __init__(
        self,
        columns: Sequence[Column],
        line_numbers: NDArray[np.int32],
        header: Header,
        limits: Limits,
        origin: Origin,
        delimiter: str = "",
    ) -> None:
        if not len(line_numbers):
            raise InputError("La tabla solo tiene la cabecera: faltan las filas de datos.")
        self.header, self.limits = header, limits
        self.origin, self.delimiter = origin, delimiter
        self.row_word = "Línea" if origin == "text" else "Fila"
        self.line_numbers = line_numbers
        self.overlong_rows: Mask | None = None
        """The rows with more cells than the header, any of which may be misaligned."""
        self.hidden_rows: Mask | None = None
        """The rows that the worksheet hides, as a filter does."""
        self.sheets: list[str] = []
        self.sheet = ""
        self.candidate_sheets: list[str] = []
        """If no sheet was requested, those that look as usable as the one that was read."""
        self.columns: list[Column] = []
        self.empty_column_names: list[str] = []
        for number, column in enumerate(columns, 1):
            if not column.is_blank():
                self.columns += unwrap_column(column, expand_vectors=origin != "memory")
            elif column.name != get_default_name(number):
                self.empty_column_names.append(column.name)
        if self.empty_column_names and (len(self.columns) < 2 or origin == "memory"):
            raise InputError(self.describe_empty_columns())
        if len(self.columns) < 2:
            raise build_too_few_columns_error()
        self._numbers: dict[str, ParsedNumbers] = {}
        self._last_selection: tuple[Mask, Table] | None = None

    @property
    def row_count(self) -> int:
        return len(self.line_numbers)

    @cached_property
    def has_decimal_comma(self) -> bool:
        chunks = [next(c.iter_chunks()) for c in self.columns if isinstance(c, TextColumn)]
        return detect_decimal_mark([find_decimal_cells(chunks)], self.delimiter).mark == ","

    def get_sample_rows(self) -> Indices:
        """Return runs of consecutive rows from the whole table, since files are often sorted."""
        if self.row_count <= _SAMPLE_WINDOW_COUNT * _SAMPLE_WINDOW_SIZE:
            return np.arange(self.row_count, dtype=np.intp)
        last_start = self.row_count - _SAMPLE_WINDOW_SIZE
        starts = np.linspace(0, last_start, _SAMPLE_WINDOW_COUNT, dtype=np.intp)
        return (starts[:, None] + np.arange(_SAMPLE_WINDOW_SIZE, dtype=np.intp)).ravel()

    def get_column(self, name: str, field: str = "") -> Column:
        """Return the column called `name`, or the only one that is, ignoring case and accents.
        Otherwise raise `InputError` for `field`.
        """
        matches = [column for column in self.columns if column.name == name] or [
            column
            for column in self.columns
            if _normalize_name(column.name) == _normalize_name(name)
        ]
        if len(matches) != 1:
            names = format_quoted_list([column.name for column in self.columns], max_items=20)
            raise InputError(
                f"No hay ninguna columna {quote(name)} con datos. Hay: {names}.", field
            )
        return matches[0]

    def get_numbers(self, column: Column, field: str = "") -> ParsedNumbers:
        """Parse `column` as numbers, once. `field` is attached to an `InputError`."""
        if column.name not in self._numbers:
            try:
                numbers = parse_numbers(column, self.delimiter, self.format_row_location)
            except InputError as error:
                raise InputError(str(error), field) from None
            self._numbers[column.name] = numbers
        return self._numbers[column.name]

    def list_values(self, name: str, limit: int = 100) -> list[str]:
        """Return the distinct non-blank cells of a column, or none if they exceed `limit`."""
        factorization = self.get_column(name).factorize(limit)
        cells = map(clean_cell, factorization.values if factorization else ())
        return list(dict.fromkeys(filter(None, cells)))

    def get_cell(self, column: Column, row: int) -> str:
        return clean_cell(column.get_cells(np.array([row], dtype=np.intp))[0])

    def get_line_number(self, row: int) -> int:
        return int(self.line_numbers[row])

    def format_row_location(self, row: int) -> str:
        return f"{self.row_word} {self.get_line_number(row)}"

    def describe_empty_columns(self) -> str:
        names = self.empty_column_names
        template = "Las columnas {} están vacías." if names[1:] else "La columna {} está vacía."
        # A workbook written by a program holds its formulas, but not their results.
        advice = " Si hay fórmulas, abre el libro y vuelve a guardarlo."
        return template.format(format_quoted_list(names)) + advice * (self.origin == "sheet")

    def select_rows(self, mask: Mask) -> Table:
        """Return the rows in `mask`, at least one. The last result is reused for an equal mask,
        so that inference and loading parse each column once.
        """
        if mask.all():
            return self
        if self._last_selection is None or not np.array_equal(self._last_selection[0], mask):
            subset = copy(self)
            subset.columns = [column.select_rows(mask) for column in self.columns]
            subset.line_numbers = self.line_numbers[mask]
            subset.overlong_rows, subset.hidden_rows = (
                None if rows is None else rows[mask]
                for rows in (self.overlong_rows, self.hidden_rows)
            )
            subset._numbers, subset._last_selection = {}, None
            self._last_selection = mask, subset
        return self._last_selection[1]


def _normalize_name(name: str) -> str:
    return strip_accents(clean_cell(name)).casefold()
