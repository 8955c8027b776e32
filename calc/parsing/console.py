"""Splits a space-aligned matrix, as R and pandas print it, whose names may contain spaces."""

import re
from itertools import pairwise, takewhile

from calc.parsing.vocabulary import TOTAL_LABELS, is_numeric_text

type Rows = list[list[str]]

_RATIO = re.compile(r"\d[\d.,]*/\d[\d.,]*")


def is_value_cell(cell: str) -> bool:
    """Whether `cell` is a number, or a ratio such as «30/180»."""
    return is_numeric_text(cell) or bool(_RATIO.fullmatch(cell))


def split_aligned_lines(lines: list[str]) -> Rows:
    """Split `lines` into cells as a spreadsheet would hold them. An indented title goes above
    the counts.

    >>> split_aligned_lines(["  real", "pred no tal vez", "no 5 1", "tal vez 2 7"])
    [['', 'real'], ['pred', 'no', 'tal vez'], ['no', '5', '1'], ['tal vez', '2', '7']]
    """
    count_rows = {
        index: _split_count_line(line) for index, line in enumerate(lines) if _has_counts(line)
    }
    body = dict(zip(count_rows, _align_rows([*count_rows.values()]), strict=True))
    names = {
        cell
        for row in body.values()
        for cell in row[:2]
        if cell and cell.casefold() not in TOTAL_LABELS
    }
    width = max(map(len, body.values()), default=0)
    return [
        body.get(index) or _split_header_line(line, names, width)
        for index, line in enumerate(lines)
    ]


def _has_counts(line: str) -> bool:
    numeric = [*map(is_value_cell, line.split())]
    return numeric[-2:] == [True, True] or (
        numeric[:1] == [True] and 2 * sum(numeric) > len(numeric) > 1
    )


def _split_count_line(line: str) -> list[str]:
    """Split `line` into a name and its counts. The name may start with a number, as in «2
    estrellas».
    """
    words = line.split()
    value_count = len([*takewhile(is_value_cell, reversed(words))])
    name = (
        words[:-value_count]
        if value_count > 1
        else [*takewhile(lambda w: not is_value_cell(w), words)]
    )
    return [" ".join(name), *words[len(name) :]] if name else words


def _align_rows(rows: Rows) -> Rows:
    first_cells = [row[0] for row in rows]
    if any(first_cells.count(start) > 1 and not is_value_cell(start) for start in first_cells):
        # «clase 1», «clase 2»: the number is part of the name.
        return [
            [" ".join(row[:2]), *row[2:]] if first_cells.count(row[0]) > 1 else row for row in rows
        ]
    # The axis title may precede the first class name only.
    for index, (row, below) in enumerate(pairwise(rows)):
        if not is_value_cell(row[0]) and is_value_cell(below[0]) and len(row) == len(below) + 1:
            return [*rows[: index + 1], *(["", *other] for other in rows[index + 1 :])]
    return rows


def _split_header_line(line: str, names: set[str], width: int) -> list[str]:
    known_names = names | {name.split()[-1] for name in names}
    name_patterns = [
        rf"{re.escape(name)}(?!\S)" for name in sorted(known_names, key=len, reverse=True)
    ]
    words = re.findall("|".join([*name_patterns, r"\S+"]), line)
    cells = re.split(r"\s{2,}", line.strip())
    for index, pair in enumerate(pairwise(words)):
        if known_names.issuperset(pair):
            # Wide gaps keep a name that no row has, such as «Row Total», in one cell.
            is_spaced = len(words) - index >= width and cells[1 - width :][:2] == [*pair]
            return [" ".join(words[:index]), *(cells[1 - width :] if is_spaced else words[index:])]
    is_caption = re.search(r"(?i)matri[xz]|confusi|label|class\b|clase\b", line)
    if len(cells) == 1 and len(words) > 1 and width - 1 <= len(words) <= width and not is_caption:
        return words
    return ["", *cells] if len(cells) == 1 and line[:1].isspace() else cells
