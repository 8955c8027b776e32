"""The fast path for blocks of regular rows: `str.split`, several times faster than `csv`."""

import re

from calc.predictions.tables.builder import Block

_ALL_BYTES = bytes(range(256))
_MAX_EAGER_WIDTH = 8


def split_regular_block(text: str, span: slice, delimiter: str, width: int) -> Block | None:
    """Return `None` unless every line of `text[span]` has `width` cells, is not blank and has no
    delimiter or quote inside a cell.
    """
    lines = text[span]
    if not lines.endswith("\n") or not _is_regular(lines, delimiter, width):
        return None
    if width <= _MAX_EAGER_WIDTH:
        return _split_columns(lines, delimiter, width).__getitem__
    return _WideBlock(text, span, delimiter, width).extract_column


def _is_regular(lines: str, delimiter: str, width: int) -> bool:
    content_bytes = _ALL_BYTES.translate(None, f'{delimiter}"\n'.encode())
    separators = lines.encode("utf-8", "replace").translate(None, content_bytes)
    row = f"{delimiter * (width - 1)}\n".encode()
    if separators.replace(b'""', b"") != row * separators.count(b"\n"):
        return False
    if quote_count := separators.count(b'"'):
        flat = lines.replace("\n", delimiter)
        opening_count = flat.count(f'{delimiter}"') + flat.startswith('"')
        if not quote_count == 2 * opening_count == 2 * flat.count(f'"{delimiter}'):
            return False
    if delimiter == " " and "  " in f" {lines}".replace("\n", " "):
        return False
    return not re.search(f'\n[\\s"{delimiter}]*\n', f"\n{lines}")


def _split_columns(lines: str, delimiter: str, width: int) -> list[str]:
    cells = lines.replace('"', "").replace("\n", delimiter).split(delimiter)
    cells.pop()
    return ["\n".join(cells[index::width]) for index in range(width)]


class _WideBlock:
    """Extracts each column on demand, because most columns of a wide table are never used."""

    def __init__(self, text: str, span: slice, delimiter: str, width: int) -> None:
        self._text, self._span, self._delimiter, self._width = text, span, delimiter, width
        self._scanned_cell_count = 0
        self._columns: list[str] = []

    def extract_column(self, index: int) -> str:
        delimiter, from_end = self._delimiter, self._width - index
        # Once single extractions have cost as much as a full split, do the full split.
        self._scanned_cell_count += min(index + 1, from_end)
        if not self._columns and self._scanned_cell_count > 2 * self._width:
            self._columns = _split_columns(self._text[self._span], delimiter, self._width)
        if self._columns:
            return self._columns[index]
        lines = self._text[self._span].split("\n")[:-1]
        if index < from_end:
            cells = [line.split(delimiter, index + 1)[index] for line in lines]
        else:
            cells = [line.rsplit(delimiter, from_end)[-from_end] for line in lines]
        return "\n".join(cells).replace('"', "")
