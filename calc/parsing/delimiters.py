"""Delimiter detection and cell splitting for tables and pasted matrices."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

DELIMITERS = "\t;,| "
"""The candidates, in tie-breaking order."""
_EMBEDDED_DELIMITER = re.compile(r"[\t;,|]|^[0-9]+ +[-0-9]")
_VALUE_WITH_COMMAS = re.compile(r"[-+−]?[0-9.]*,[0-9]+([eE][-+]?[0-9]+)?\s?%?|[\w.]*[\[(].*[\])]")


def detect_delimiter(lines: Sequence[str]) -> str:
    """Return the delimiter that gives most `lines` the same cell count and leaves no other
    delimiter inside the cells.

    >>> detect_delimiter(["1;0,5", "0;0,25"]), detect_delimiter(["a b  c", "1 2 3"])
    (';', ' ')
    """
    # A bar that is absent from the header separates labels inside a cell, as in «cardio|renal».
    has_bar_in_cells = any(
        "|" not in lines[0] and len({line.count(other) for line in lines}) == 1
        for other in "\t;,"
        if lines and other in lines[0]
    )
    candidates = DELIMITERS.replace("|", "") if has_bar_in_cells else DELIMITERS
    return max(candidates, key=lambda candidate: _compute_delimiter_score(lines, candidate))


def split_cells(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    """A run of spaces is one delimiter. With `strict`, a stray quote raises `csv.Error`."""
    if delimiter == " ":
        lines = (f"{line.strip()}\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip()


def _compute_delimiter_score(lines: Sequence[str], delimiter: str) -> float:
    rows = [cells for cells in split_cells(lines, delimiter) if not is_blank(cells)]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0
    width, matching_row_count = widths.most_common(1)[0]
    cells = [cell.strip()[:200] for row in rows if len(row) == width for cell in row[:20]]
    malformed_cell_count = sum(
        bool(_EMBEDDED_DELIMITER.search(c)) and not _VALUE_WITH_COMMAS.fullmatch(c) for c in cells
    )
    # The space is penalized so that one malformed cell cannot make the spaces inside labels win.
    penalty = 0.8 if delimiter == " " else 1
    return penalty * matching_row_count / len(rows) * (1 - 0.75 * malformed_cell_count / len(cells))
