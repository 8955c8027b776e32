"""The two column types of a `Table`."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, compress, count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from calc.predictions.dataset import Indices, Mask

type Column = TextColumn | NumberColumn

_CHUNK_ROW_COUNT = 4096
_MAX_EXACT_INTEGER = 10**15


class Factorization(NamedTuple):
    """The distinct cell texts of a column, and each row's index in `values`."""

    codes: Indices
    values: list[str]


class TextColumn:
    """Text cells stored in chunks, because a million `str` objects would not fit in a browser.

    A chunk is a run of cells joined by line feeds, which no cell contains. `load_chunk(index)` is
    called on first use. `chunk_starts` holds the first row of each chunk, then the row count.
    """

    def __init__(
        self, name: str, load_chunk: Callable[[int], str], chunk_starts: Sequence[int]
    ) -> None:
        self.name = name
        self._load_chunk, self._chunk_starts = load_chunk, chunk_starts
        self._chunks: dict[int, str] = {}
        self._factorization: Factorization | None = None
        self._identifiers: Indices | None = None

    @classmethod
    def from_cells(cls, name: str, cells: Sequence[str]) -> TextColumn:
        starts = [*range(0, len(cells), _CHUNK_ROW_COUNT), len(cells)]
        chunks = [join_cells(cells[start:stop]) for start, stop in pairwise(starts)]
        return cls(name, chunks.__getitem__, starts)

    def _get_chunk(self, index: int) -> str:
        if index not in self._chunks:
            self._chunks[index] = self._load_chunk(index)
        return self._chunks[index]

    def iter_chunks(self) -> Iterator[str]:
        return map(self._get_chunk, range(len(self._chunk_starts) - 1))

    def iter_cells(self) -> Iterator[str]:
        return chain.from_iterable(chunk.split("\n") for chunk in self.iter_chunks())

    def get_cells(self, rows: Indices) -> list[str]:
        """Return the cells of `rows`, which must ascend."""
        bounds = np.searchsorted(rows, self._chunk_starts)
        result: list[str] = []
        for index in np.flatnonzero(np.diff(bounds)).tolist():
            offsets = rows[bounds[index] : bounds[index + 1]] - self._chunk_starts[index]
            result += map(self._get_chunk(index).split("\n").__getitem__, offsets.tolist())
        return result

    def is_blank(self) -> bool:
        return not any(map(str.strip, self.iter_chunks()))

    def factorize(self, max_count: float = math.inf) -> Factorization | None:
        """Return `None` as soon as more than `max_count` distinct cells are found."""
        if self._factorization is None:
            code_by_cell: dict[str, int] = defaultdict(count().__next__)
            codes = np.empty(self._chunk_starts[-1], dtype=np.intp)
            for index, (start, stop) in enumerate(pairwise(self._chunk_starts)):
                cells = self._get_chunk(index).split("\n")
                codes[start:stop] = np.fromiter(map(code_by_cell.__getitem__, cells), np.intp)
                if len(code_by_cell) > max_count:
                    return None
            self._factorization = Factorization(codes, list(code_by_cell))
        return self._factorization if len(self._factorization.values) <= max_count else None

    def count_occurrences(self, rows: Indices) -> int:
        """Count the rows of the column whose cell equals that of one of `rows`."""
        return sum(map(set(self.get_cells(rows)).__contains__, self.iter_cells()))

    def map_chunks(self, name: str, transform: Callable[[str], str]) -> TextColumn:
        """Return a column called `name` that applies `transform` to each chunk on first use."""
        return TextColumn(name, lambda index: transform(self._get_chunk(index)), self._chunk_starts)

    def select_rows(self, mask: Mask) -> TextColumn:
        starts = self._chunk_starts
        sizes = np.add.reduceat(mask, starts[:-1], dtype=np.intp)
        source_indices = np.flatnonzero(sizes).tolist()

        def load_chunk(index: int) -> str:
            source = source_indices[index]
            selectors = mask[starts[source] : starts[source + 1]].tobytes()
            return "\n".join(compress(self._get_chunk(source).split("\n"), selectors))

        return TextColumn(self.name, load_chunk, [0, *accumulate(sizes[sizes > 0].tolist())])


class NumberColumn:
    """Values that were never text: booleans, integers or float64, with NaN for a blank cell.

    A worksheet column may mix types. `texts` then holds its text cells, where `values` is NaN.
    """

    def __init__(self, name: str, values: NDArray[Any], texts: TextColumn | None = None) -> None:
        self.name, self.values, self.texts = name, values, texts
        self._factorization: Factorization | None = None
        self._identifiers: Indices | None = None

    def get_cells(self, rows: Indices) -> list[str]:
        """Return the display text of `rows`, which must ascend."""
        cells = list(map(format_number, self.values[rows].tolist()))
        return list(map(str.__add__, cells, self.texts.get_cells(rows))) if self.texts else cells

    def is_blank(self) -> bool:
        return self.texts is None and bool(np.isnan(self.values).all())

    def factorize(self, max_count: float = math.inf) -> Factorization | None:
        """Return `None` if there are more than `max_count` distinct cells."""
        if self._factorization is None:
            distinct = np.unique(self.values)
            if len(distinct) > max_count:
                return None
            codes = np.searchsorted(distinct, self.values)
            values = list(map(format_number, distinct.tolist()))
            if self.texts and (texts := self.texts.factorize()):
                codes = np.where(np.isnan(self.values), len(values) + texts.codes, codes)
                used_codes, codes = np.unique(codes, return_inverse=True)
                values = list(map([*values, *texts.values].__getitem__, used_codes.tolist()))
            self._factorization = Factorization(codes, values)
        return self._factorization if len(self._factorization.values) <= max_count else None

    def count_occurrences(self, rows: Indices) -> int:
        """Count the rows of the column whose value equals that of one of `rows`."""
        return int(np.isin(self.values, self.values[rows]).sum())

    def select_rows(self, mask: Mask) -> NumberColumn:
        texts = self.texts.select_rows(mask) if self.texts else None
        return NumberColumn(self.name, self.values[mask], texts)


def encode_identifiers(column: Column) -> Indices:
    """Return a code per distinct cell of `column`, ignoring extra spaces, and -1 for a blank.

    Only the codes are cached: a million distinct cells would hold 50 MB.
    """
    if column._identifiers is None:
        factorization = column.factorize()
        assert factorization
        codes, values = factorization
        column._factorization = None
        if not all(value and value == " ".join(value.split()) for value in values):
            code_by_value = {"": -1}
            keys = (" ".join(value.split()) for value in values)
            lookup = (code_by_value.setdefault(key, len(code_by_value) - 1) for key in keys)
            codes = np.fromiter(lookup, np.intp)[codes]
        column._identifiers = codes
    return column._identifiers


def format_number(value: float) -> str:
    """
    >>> [format_number(value) for value in (2.0, 0.25, math.nan, True)]
    ['2', '0.25', '', 'True']
    """
    if not isinstance(value, float):
        return str(value)
    if value.is_integer() and abs(value) < _MAX_EXACT_INTEGER:
        return str(int(value))
    return "" if math.isnan(value) else repr(value)


def join_cells(cells: Sequence[str]) -> str:
    """Join `cells` into a chunk, replacing the line feeds inside them with spaces."""
    chunk = "\n".join(cells)
    if chunk.count("\n") < len(cells):
        return chunk
    return "\n".join([cell.replace("\n", " ") for cell in cells])
