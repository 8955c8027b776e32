"""Incremental construction of a `Table` from blocks of text rows."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, compress, islice, repeat, zip_longest

import numpy as np
from numpy.typing import NDArray

from calc.parsing.delimiters import is_blank
from calc.predictions.tables.columns import Column, TextColumn, join_cells
from calc.predictions.tables.header import Header
from calc.predictions.tables.limits import Limits
from calc.predictions.tables.table import Table

type Block = Callable[[int], str]
"""Maps a column index to that column's chunk for a run of rows."""


class TableBuilder:
    def __init__(self, header: Header, limits: Limits, delimiter: str = "") -> None:
        self.header, self._limits, self._delimiter = header, limits, delimiter
        self.width = len(header.names)
        self._blocks: list[Block] = []
        self._block_starts = [0]
        self._line_numbers = [np.empty(0, dtype=np.int32)]
        self._overlong_rows: list[int] = []

    @property
    def row_count(self) -> int:
        return self._block_starts[-1]

    def add_block(self, line_numbers: Sequence[int], block: Block) -> None:
        self._limits.validate_shape(self.row_count + len(line_numbers), self.width)
        self._blocks.append(block)
        self._block_starts.append(self.row_count + len(line_numbers))
        self._line_numbers.append(
            np.arange(line_numbers.start, line_numbers.stop, dtype=np.int32)
            if isinstance(line_numbers, range)
            else np.array(line_numbers, dtype=np.int32)
        )

    def add_rows(self, line_numbers: Sequence[int], rows: Sequence[list[str]]) -> None:
        """Add `rows` of any length, skipping the blank ones."""
        if not all(contents := list(map(str.strip, map("".join, rows)))):
            line_numbers = list(compress(line_numbers, contents))
            rows = list(compress(rows, contents))
        if not rows:
            return
        if max(map(len, rows)) > self.width:
            self._overlong_rows += (
                index
                for index, cells in enumerate(rows, self.row_count)
                if not is_blank(cells[self.width :])
            )
        columns = chain(zip_longest(*rows, fillvalue=""), repeat([""] * len(rows)))
        self.add_block(line_numbers, list(map(join_cells, islice(columns, self.width))).__getitem__)

    def _load_chunk(self, column_index: int, block_index: int) -> str:
        return self._blocks[block_index](column_index)

    def build_columns(self) -> list[TextColumn]:
        return [
            TextColumn(name, partial(self._load_chunk, index), self._block_starts)
            for index, name in enumerate(self.header.names)
        ]

    def build_line_numbers(self) -> NDArray[np.int32]:
        self._line_numbers = [np.concatenate(self._line_numbers)]
        return self._line_numbers[0]

    def build(self) -> Table:
        columns: list[Column] = [*self.build_columns()]
        line_numbers = self.build_line_numbers()
        table = Table(columns, line_numbers, self.header, self._limits, "text", self._delimiter)
        if self._overlong_rows:
            table.overlong_rows = np.zeros(table.row_count, dtype=np.bool_)
            table.overlong_rows[self._overlong_rows] = True
        return table
