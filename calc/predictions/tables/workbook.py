"""The reader of XLSX workbooks: chooses a worksheet and builds its `Table`."""

from io import BytesIO
from itertools import batched, chain, dropwhile, islice, zip_longest
from zipfile import ZipFile

import numpy as np

from calc.parsing.vocabulary import clean_cell, infer_header_role
from calc.predictions.dataset import Floats, Indices
from calc.predictions.tables.builder import TableBuilder
from calc.predictions.tables.columns import (
    Column,
    NumberColumn,
    TextColumn,
    format_number,
    join_cells,
)
from calc.predictions.tables.header import (
    SAMPLE_ROW_COUNT,
    Header,
    Row,
    deduplicate_names,
    detect_header,
)
from calc.predictions.tables.limits import Limits
from calc.predictions.tables.table import Table
from calc.predictions.tables.xlsx import Sheet, SheetRow, Workbook
from calc.text.errors import InputError, SheetError, quote
from calc.text.wording import format_quoted_list

_BATCH_SIZE = 2000
_PREVIEW_ROW_COUNT = 20
_MIN_NUMBER_SHARE = 0.1
"""A sparser column is stored as text, which bounds the memory of a mostly empty sheet."""


def read_workbook(data: bytes, sheet_name: str, limits: Limits) -> Table:
    try:
        with ZipFile(BytesIO(data)) as archive:
            limits.validate_unpacked_size(sum(member.file_size for member in archive.infolist()))
            if "xl/workbook.bin" in archive.namelist():
                raise InputError("Es un libro binario XLSB. Guárdalo como XLSX o CSV.")
            if "[Content_Types].xml" not in archive.namelist():
                raise InputError(
                    "El archivo es un ZIP, un ODS u otro formato comprimido, pero no un libro "
                    "XLSX. Guarda la tabla como XLSX o CSV."
                )
            return _read_named_sheet(Workbook(archive), clean_cell(sheet_name), limits)
    except InputError, MemoryError:
        raise
    except Exception as error:
        # A damaged workbook surfaces as nearly any exception of zipfile, zlib or XML.
        raise InputError(
            "No se puede abrir el libro: está dañado o no es un XLSX. Vuelve a guardarlo como "
            "XLSX o CSV."
        ) from error


def _read_named_sheet(workbook: Workbook, name: str, limits: Limits) -> Table:
    names = deduplicate_names([sheet.name for sheet in workbook.sheets])
    sheets = dict(zip(names, workbook.sheets, strict=True))
    if name and name not in sheets:
        known = format_quoted_list(names, max_items=20)
        raise SheetError(f"No hay ninguna hoja {quote(name)}. Hay: {known}.", names, "")
    candidates = [name] if name else _find_candidate_sheets(workbook, sheets)
    name = candidates[0]
    try:
        table = _read_sheet(workbook, sheets[name], limits)
    except InputError as error:
        if len(sheets) == 1:
            raise
        raise SheetError(f"Hoja {quote(name)}. {error}", names, name) from None
    table.sheets, table.sheet, table.candidate_sheets = names, name, candidates
    return table


def _find_candidate_sheets(workbook: Workbook, sheets: dict[str, Sheet]) -> list[str]:
    """Return the sheets with the best rank, and the visible ones that share a header with them."""
    if len(sheets) == 1:
        return list(sheets)
    previews = {name: _preview_sheet(workbook, sheet) for name, sheet in sheets.items()}

    def rank_sheet(name: str) -> tuple[bool, bool, bool, bool]:
        headers, row_count = previews[name]
        roles = set(map(infer_header_role, headers))
        has_roles = "truth" in roles and bool(roles & {"prediction", "score"})
        return bool(headers), sheets[name].is_visible, has_roles, has_roles or row_count > 5

    best = max(sheets, key=rank_sheet)
    if not previews[best][0]:
        return [best]
    return [
        name
        for name, sheet in sheets.items()
        if rank_sheet(name) == rank_sheet(best)
        or (sheet.is_visible and previews[name][0] == previews[best][0])
    ]


def _preview_sheet(workbook: Workbook, sheet: Sheet) -> tuple[list[str], int]:
    """Return the column names of `sheet`, none if it has no table, and its first rows' count."""
    try:
        rows = list(islice(workbook.iter_rows(sheet), _PREVIEW_ROW_COUNT))
        header = _detect_header(rows)
    except InputError:
        return [], 0
    return header.names if rows[-1].line >= header.first_line else [], len(rows)


def _detect_header(rows: list[SheetRow]) -> Header:
    return detect_header([Row(row.line, list(map(_format_cell, row.cells))) for row in rows])


def _format_cell(cell: str | float) -> str:
    return cell if isinstance(cell, str) else format_number(cell)


def _read_sheet(workbook: Workbook, sheet: Sheet, limits: Limits) -> Table:
    rows = workbook.iter_resolved_rows(sheet)
    first_rows = list(islice(rows, SAMPLE_ROW_COUNT))
    limits.validate_shape(0, max((len(row.cells) for row in first_rows), default=0))
    header = _detect_header(first_rows)
    builder, is_hidden = TableBuilder(header, limits), list[bool]()
    numbers: list[list[tuple[Indices, Floats]]] = [[] for _ in header.names]
    data = dropwhile(lambda row: row.line < header.first_line, chain(first_rows, rows))
    for batch in batched(data, _BATCH_SIZE):
        chunks = []
        # The blank first row pads the columns; cells beyond the header are notes, and are ignored.
        columns = zip_longest([""] * builder.width, *(row.cells for row in batch), fillvalue="")
        for parts, (_, *cells) in zip(numbers, columns, strict=False):
            chunks.append(join_cells([cell if isinstance(cell, str) else "" for cell in cells]))
            if indices := [i for i, cell in enumerate(cells) if not isinstance(cell, str)]:
                values = np.array([cells[index] for index in indices], dtype=np.float64)
                parts.append((np.array(indices, dtype=np.intp) + builder.row_count, values))
        builder.add_block([row.line for row in batch], chunks.__getitem__)
        is_hidden += (row.is_hidden for row in batch)
    merged = [
        _build_column(texts, parts, builder.row_count)
        for texts, parts in zip(builder.build_columns(), numbers, strict=True)
    ]
    table = Table(merged, builder.build_line_numbers(), header, limits, "sheet")
    table.hidden_rows = np.array(is_hidden, dtype=np.bool_) if any(is_hidden) else None
    return table


def _build_column(texts: TextColumn, parts: list[tuple[Indices, Floats]], row_count: int) -> Column:
    """Combine a column's text cells with its numeric cells, given as `(rows, values)` parts."""
    if not parts:
        return texts
    rows, numbers = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    if len(rows) < _MIN_NUMBER_SHARE * row_count:
        cells = list(texts.iter_cells())
        for row, number in zip(rows.tolist(), numbers.tolist(), strict=True):
            cells[row] = format_number(number)
        return TextColumn.from_cells(texts.name, cells)
    values = np.full(row_count, np.nan, dtype=np.float64)
    values[rows] = numbers
    return NumberColumn(texts.name, values, None if texts.is_blank() else texts)
