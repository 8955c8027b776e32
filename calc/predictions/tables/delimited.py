"""The reader of CSV, TSV and pasted cells."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from operator import length_hint

from calc.parsing.delimiters import detect_delimiter, is_blank, split_cells
from calc.predictions.tables.blocks import split_regular_block
from calc.predictions.tables.builder import TableBuilder
from calc.predictions.tables.header import (
    SAMPLE_ROW_COUNT,
    Header,
    Row,
    deduplicate_names,
    detect_header,
    get_filled_width,
)
from calc.predictions.tables.limits import MAX_LINE_SIZE, Limits, build_line_size_error
from calc.predictions.tables.table import Table
from calc.progress import report_progress
from calc.text.errors import InputError

BLOCK_SIZE = 2**16
_SAMPLE_SIZE = 2**19
_LINE = re.compile(".+")


def read_delimited(text: str, limits: Limits) -> Table:
    """The lines of `text` must be separated by bare line feeds."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_SIZE))
    start = first.start() if (first := re.search("[^\n]", text)) else 0
    sample = islice(_LINE.finditer(text, start, start + _SAMPLE_SIZE), SAMPLE_ROW_COUNT)
    delimiter = detect_delimiter([line[0] for line in sample])
    first_rows = list(islice(_Cursor(text, delimiter, limits).iter_rows(), SAMPLE_ROW_COUNT))
    header = detect_header(first_rows)
    cursor = _Cursor(text, delimiter, limits)
    cursor.skip_to(header.first_line)
    builder = TableBuilder(_add_row_name_column(header, first_rows, cursor), limits, delimiter)
    while cursor.offset < len(text):
        report_progress("Leyendo la tabla", 0.3 * cursor.offset / len(text))
        span, first_row = cursor.peek_lines(BLOCK_SIZE), cursor.row_number
        if block := split_regular_block(text, span, delimiter, builder.width):
            cursor.skip_span(span)
            builder.add_block(range(first_row, cursor.row_number), block)
        elif rows := cursor.read_rows(span):
            builder.add_rows(range(first_row, cursor.row_number), rows)
    table = builder.build()
    if cursor.has_multiline_row:
        table.row_word = "Fila"
    return table


def _add_row_name_column(header: Header, rows: list[Row], cursor: _Cursor) -> Header:
    """R's `write.table` omits its row names from the header, which is then one cell short."""
    data = [row.cells for row in rows if row.line >= header.first_line]
    width = len(header.names) + 1
    is_short = all(get_filled_width(cells) == width for cells in data[:1]) and all(
        len(cells) == width for cells in data
    )
    # Decimal commas between commas also add a cell, but R would have quoted its row names.
    is_plausible = cursor.delimiter != "," or cursor.text.startswith('"', cursor.offset)
    if header.is_present and is_short and is_plausible and len({r[0] for r in data}) == len(data):
        return header._replace(names=deduplicate_names(["", *header.names]))
    return header


class _Cursor:
    """An offset in `text` that is always at the start of a row."""

    def __init__(self, text: str, delimiter: str, limits: Limits) -> None:
        self.text, self.delimiter, self._limits = text, delimiter, limits
        # Spreadsheets may write a million rows of bare delimiters under a small table.
        self._blank_lines = re.compile(f"[{delimiter} \n]*\n")
        self.offset = 0
        self.row_number = 1
        """As in a spreadsheet: line breaks inside a cell do not count."""
        self.has_multiline_row = False

    def peek_lines(self, min_size: int = 0) -> slice:
        """Return the span of the next whole lines, longer than `min_size`, without advancing."""
        text, start = self.text, self.offset
        end = text.find("\n", start + min_size) + 1 or len(text)
        if end - start > MAX_LINE_SIZE + min_size:
            raise build_line_size_error(self.row_number + text.count("\n", start, end - 1))
        return slice(start, end)

    def skip_span(self, span: slice) -> None:
        self.offset = span.stop
        self.row_number += self.text.count("\n", span.start, span.stop)

    def _peek_row(self) -> slice:
        """Return the span of the blank lines at the cursor, or else of one line."""
        blank = self._blank_lines.match(self.text, self.offset)
        return slice(*blank.span()) if blank else self.peek_lines()

    def skip_to(self, row_number: int) -> None:
        while self.row_number < row_number and self.offset < len(self.text):
            self.read_rows(self._peek_row())

    def iter_rows(self) -> Iterator[Row]:
        """Yield the remaining rows that are not blank."""
        while self.offset < len(self.text):
            row_number = self.row_number
            for cells in self.read_rows(self._peek_row()):
                self._limits.validate_shape(0, len(cells))
                if not is_blank(cells):
                    yield Row(row_number, cells)

    def _read_lines(self, span: slice) -> list[str]:
        self.offset, block = span.stop, self.text[span].removesuffix("\n")
        if '" ' in block and self.delimiter != " ":
            block = re.sub(f'(?<!")" +(?=[{self.delimiter}\n]|$)', '"', block)
        return [f"{line}\n" for line in block.split("\n")]

    def _iter_remaining_lines(self) -> Iterator[str]:
        while self.offset < len(self.text):
            yield from self._read_lines(self.peek_lines())

    def read_rows(self, span: slice) -> list[list[str]]:
        """Return the rows that start in `span`, or none if it is entirely blank."""
        if self._blank_lines.fullmatch(self.text, span.start, span.stop):
            self.skip_span(span)
            return []
        lines, rows = self._read_lines(span), list[list[str]]()
        unread = iter(lines)
        # Without `strict`, an unclosed quote would silently absorb the rows below it.
        source = chain(unread, self._iter_remaining_lines())
        reader = split_cells(source, self.delimiter, strict=True)
        try:
            while unread_count := length_hint(unread):
                # A row may take several lines, so `unread_count` rows could overshoot the span.
                rows += islice(reader, unread_count // 4 + 1)
        except csv.Error:
            raise InputError(
                f"Línea {self.row_number + len(rows)}: hay unas comillas sin cerrar o mal "
                "colocadas. Corrígela y vuelve a cargar los datos."
            ) from None
        self.has_multiline_row |= len(rows) < len(lines) or self.offset > span.stop
        self.row_number += len(rows)
        return rows
