"""The rows that cannot be evaluated, as boolean masks with a message for each cause."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from calc.parsing.vocabulary import clean_cell
from calc.predictions.dataset import Mask
from calc.predictions.tables.columns import Column
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote
from calc.text.wording import format_integer

_FIRST_MESSAGE_COUNT = 5
_MESSAGE_BATCH_SIZE = 200


class RowError(NamedTuple):
    """One cause of invalid `rows`: in a cell of `column` or, if that is `None`, in the row."""

    rows: Mask
    column: Column | None
    format_message: Callable[[str], str]
    """Receives the text of the cell, which is never blank if `column` is set."""


def combine_errors(errors: Iterable[RowError], row_count: int) -> Mask:
    mask = np.zeros(row_count, dtype=np.bool_)
    for error in errors:
        mask |= error.rows
    return mask


class InvalidRows:
    """An iterable with one sentence per invalid row, which names its line and each bad cell."""

    def __init__(self, table: Table, errors: Sequence[RowError]) -> None:
        self._table, self._errors = table, errors
        self.mask = combine_errors(errors, table.row_count)
        self.count = int(np.count_nonzero(self.mask))

    def __iter__(self) -> Iterator[str]:
        return self.iter_messages(0)

    def iter_messages(self, offset: int) -> Iterator[str]:
        """Yield the sentences of the invalid rows after the first `offset` of them."""
        rows = np.flatnonzero(self.mask)
        columns = {error.column for error in self._errors if error.column}
        for start in range(offset, len(rows), _MESSAGE_BATCH_SIZE):
            batch = rows[start : start + _MESSAGE_BATCH_SIZE]
            cells = {column: column.get_cells(batch) for column in columns}
            for index, row in enumerate(batch.tolist()):
                yield self._format_row(row, {column: cells[column][index] for column in columns})

    def _format_row(self, row: int, cells: dict[Column, str]) -> str:
        location = self._table.format_row_location(row)
        errors = [error for error in self._errors if error.rows[row]]
        if errors[0].column is None:
            return f"{location}: {errors[0].format_message('')}."
        causes: dict[str, str] = {}
        for _, column, format_message in errors:
            if column and column.name not in causes:
                cell = clean_cell(cells[column])
                causes[column.name] = format_message(cell) if cell else "la celda está vacía"
        parts = [f"columna {quote(name)}: {cause}" for name, cause in causes.items()]
        return f"{location}, {'; '.join(parts)}."

    def get_first_messages(self) -> tuple[str, ...]:
        return tuple(islice(self, _FIRST_MESSAGE_COUNT))


class InvalidRowsError(InputError):
    """Some `rows` must be corrected or skipped.

    A non-empty `pattern` names the class or outcome on which they concentrate, which forbids
    skipping. `one_vs_rest_effect` is empty unless `LoadOptions.one_vs_rest` would help.
    """

    def __init__(self, rows: InvalidRows, pattern: str, one_vs_rest_effect: str) -> None:
        self.rows, self.count, self.details = rows, rows.count, rows.get_first_messages()
        self.can_skip = not pattern
        self.one_vs_rest_effect = one_vs_rest_effect
        self.summary = (
            "Hay 1 fila que no se puede evaluar."
            if self.count == 1
            else f"Hay {format_integer(self.count)} filas que no se pueden evaluar."
        )
        if pattern:
            self.summary += (
                f" Entre ellas están {pattern}, así que omitirlas falsearía el resultado: "
                "hay que corregir la tabla."
            )
        super().__init__(" ".join([self.summary, *self.details]), "skip_invalid_rows")

    @property
    def can_use_one_vs_rest(self) -> bool:
        return bool(self.one_vs_rest_effect)
