"""Detection of title lines and the header, from how well each leading row fits the rows below."""

import re
from collections import Counter
from itertools import takewhile, zip_longest
from typing import Literal, NamedTuple

from calc.parsing.vocabulary import (
    MISSING_MARKERS,
    NO,
    YES,
    clean_cell,
    format_label,
    infer_header_role,
    is_numeric_text,
    normalize_label,
)
from calc.text.errors import InputError

SAMPLE_ROW_COUNT = 120
_MAX_LEADING_ROWS = 40
_MAX_NAME_WORDS = 3
_MAX_CELL_LENGTH = 200
_METADATA_ROW = re.compile(r"(meta )*class( meta)*|meta( meta){2,}|(<[a-z]{3,5}> ?)+")

type _ColumnKind = Literal["number", "label", "text"]
type _CellKind = Literal["match", "decimal", "mismatch", "name", "neutral"]


class Row(NamedTuple):
    line: int
    cells: list[str]


class Header(NamedTuple):
    names: list[str]
    is_present: bool = True
    """If false, `names` are «Columna 1», «Columna 2»…"""
    title_lines: tuple[int, ...] = ()
    first_line: int = 1
    """The data start on this line or, if it is blank, after it."""


class _RowFit(NamedTuple):
    """How many cells of a row resemble their column, differ from it or are usual headers."""

    match_count: int
    mismatch_count: int
    name_count: int
    filled_count: int

    @property
    def is_data(self) -> bool:
        is_consistent = not self.mismatch_count and not self.name_count
        return self.match_count > 0 and self.filled_count > 1 and is_consistent

    @property
    def is_title(self) -> bool:
        return self.filled_count == 1 and not self.match_count


class _RowSample:
    def __init__(self, rows: list[Row]) -> None:
        self.keys = [[normalize_label(c[:_MAX_CELL_LENGTH]) for c in row.cells] for row in rows]
        self.width = Counter(map(get_filled_width, reversed(self.keys))).most_common(1)[0][0]
        self.row_counts = Counter(key for keys in self.keys for key in set(keys))
        self.column_kinds = [
            self._classify_column([key for key in keys if key and key not in MISSING_MARKERS])
            for keys in zip_longest(*self.keys[len(rows) // 2 :], fillvalue="")
        ]

    def _classify_column(self, keys: list[str]) -> _ColumnKind:
        if 2 * sum(map(is_numeric_text, keys)) > len(keys):
            return "number"
        return "label" if any(self.row_counts[key] > 1 for key in keys) else "text"

    def compute_fit(self, index: int) -> _RowFit:
        cells = zip(self.keys[index], self.column_kinds, strict=False)
        kinds = Counter(self._classify_cell(key, kind, index) for key, kind in cells if key)
        # No column is called 0.83, so beside a decimal a lone «prueba» is a comment, not a name.
        name_count = 0 if kinds["decimal"] and kinds["name"] == 1 else kinds["name"]
        filled_count = sum(map(bool, self.keys[index]))
        match_count = kinds["match"] + kinds["decimal"]
        return _RowFit(match_count, kinds["mismatch"], name_count, filled_count)

    def _classify_cell(self, key: str, column_kind: _ColumnKind, index: int) -> _CellKind:
        if key in MISSING_MARKERS:
            return "match"
        if column_kind == "number":
            if is_numeric_text(key):
                return "match" if key.isdigit() else "decimal"
            return "name" if self._is_name(key, index) else "mismatch"
        if self.keys[index].count(key) > 1 or self._is_boolean_label(key):
            return "match"
        if self._is_name(key, index):
            return "name"
        if self.row_counts[key] > 1:
            return "match"
        return "mismatch" if column_kind == "label" or key == "0" else "neutral"

    def _is_boolean_label(self, key: str) -> bool:
        """«Verdadero» may be a header, but not if «falso» also occurs."""
        return key in YES and any(other in self.row_counts for other in NO if other.isalpha())

    def _is_name(self, key: str, index: int) -> bool:
        """«Real» is a header unless it recurs like a label, as in «real» against «falso»."""
        if len(key.split()) > _MAX_NAME_WORDS or key.endswith(":") or not infer_header_role(key):
            return False
        copy_count = self.keys.count(self.keys[index])
        is_numbered_label = key[-1].isdigit() and any(
            other != key and other.rstrip("0123456789") == key.rstrip("0123456789")
            for keys in self.keys[index + 1 :]
            for other in keys
        )
        return not is_numbered_label and self.row_counts[key] <= copy_count <= 2

    def has_label(self, index: int) -> bool:
        cells = zip(self.keys[index], self.column_kinds, strict=False)
        return any(
            kind != "number" and self._classify_cell(key, kind, index) == "match"
            for key, kind in cells
            if key
        )

    def is_header_candidate(self, index: int) -> bool:
        fit = self.compute_fit(index)
        is_numbered = is_index_sequence([key for key in self.keys[index] if key])
        return fit.filled_count > 1 and bool(
            fit.name_count
            or fit.mismatch_count > fit.match_count
            or not fit.match_count
            or (is_numbered and fit.match_count < fit.filled_count)
        )


def get_filled_width(cells: list[str]) -> int:
    """Return the number of `cells` up to the last one that is not blank."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1].strip()), 0)


def detect_header(rows: list[Row]) -> Header:
    """`rows` are the first non-blank rows of the table."""
    if not rows:
        raise InputError("No hay datos: la tabla está vacía.")
    if max(len(row.cells) for row in rows) < 2:
        raise build_too_few_columns_error()
    sample = _RowSample(rows)
    indices = range(min(len(rows), _MAX_LEADING_ROWS))
    leading = list(takewhile(lambda index: not sample.compute_fit(index).is_data, indices))

    def rank_candidate(index: int) -> tuple[int, bool, int, bool, bool]:
        fit, cells = sample.compute_fit(index), rows[index].cells
        is_prose = any(len(cell.split()) > _MAX_NAME_WORDS or ":" in cell for cell in cells)
        is_adjacent = index + 1 < len(rows) and rows[index + 1].line == rows[index].line + 1
        # A row that contains a label is an invalid case, whatever its other cells are.
        return (
            min(fit.filled_count, sample.width - 1),
            not sample.has_label(index),
            fit.name_count,
            not is_prose,
            is_adjacent,
        )

    candidates = filter(sample.is_header_candidate, leading)
    best = 0 if _has_numbered_header(rows) else max(candidates, key=rank_candidate, default=None)
    if best is None:
        titles = takewhile(lambda i: sample.compute_fit(i).is_title, leading[: len(rows) - 1])
        title_lines = tuple(rows[index].line for index in titles)
        width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
        names = deduplicate_names([""] * max(width, 2))
        return Header(names, False, title_lines, rows[len(title_lines)].line)
    following = enumerate(rows[best + 1 : best + 3], 1)
    first = best + 1 + max((n for n, row in following if _is_metadata(row.cells)), default=0)
    first_line = rows[first].line if first < len(rows) else 2**31
    title_lines = tuple(row.line for row in rows[:best])
    return Header(deduplicate_names(rows[best].cells), True, title_lines, first_line)


def _is_metadata(cells: list[str]) -> bool:
    """Whether `cells` end a multi-row header: Orange's roles, or the types of an R tibble."""
    return bool(_METADATA_ROW.fullmatch(" ".join(" ".join(cells).split())))


def is_index_sequence(cells: list[str]) -> bool:
    """Whether `cells` are 0, 1, 2…, the header that pandas writes for unnamed columns."""
    return len(cells) > 1 and cells == list(map(str, range(len(cells))))


def _has_numbered_header(rows: list[Row]) -> bool:
    """Whether the first row is 0, 1, 2… and cannot be a case. A plain «0,1» can be one."""
    first, *body = (row.cells for row in rows)
    if not first[0]:
        return is_index_sequence(first[1:])
    if not is_index_sequence(first):
        return False
    for index, cells in enumerate(zip(*body, strict=False)):
        if any(map(str.isdigit, cells)):
            continue
        # A program that writes 1.0 or «sí» below would have done so here; 2 is no probability.
        if any(format_label(cell).isdigit() for cell in cells) or all(map(str.isalpha, cells)):
            return True
        if index > 1 and all(cell.startswith("0") for cell in cells):
            return True
    return False


def deduplicate_names(cells: list[str]) -> list[str]:
    """Return a distinct, non-empty name for each of `cells`, since options select by name."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = clean_cell(cell) or get_default_name(number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def get_default_name(column_number: int) -> str:
    return f"Columna {column_number}"


def build_too_few_columns_error() -> InputError:
    return InputError(
        "Solo hay una columna con datos y hacen falta al menos dos: la clase real y la predicción "
        "o la puntuación. Sepáralas con tabuladores, comas o punto y coma."
    )
