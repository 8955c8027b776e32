"""A streaming parser of the cells of an XLSX file.

openpyxl builds each row whole and pads it to its last styled cell, so a small file can take
gigabytes. This parser keeps only non-empty cells, and reads the XML in small chunks.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZipFile

from calc.predictions.tables.limits import MAX_COLUMNS
from calc.progress import report_progress
from calc.text.errors import InputError

_READ_SIZE = 2**15
_SCAN_SIZE = 2**20
_SCAN_OVERLAP = 200
_MAX_SHEET_ROWS, _MAX_SHEET_COLUMNS = 2**20, 2**14
_MAX_EMPTY_CELLS = 2_000_000
_BUILT_IN_DATE_FORMATS = {str(number) for number in (*range(14, 23), 45, 46, 47)}
_DATE_FORMAT = re.compile(r'(?:"[^"]*"|\[[^]]*\]|\\.|[^ydh])*+[ydh]', re.IGNORECASE)
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")
_MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_NONZERO_FORMULA_RESULT = re.compile(rb"(?:f>|/>)<(?:\w+:)?v>(?:[^0<]|0[^<])")
_TRUE = ("1", "true")


class Sheet(NamedTuple):
    name: str
    path: str
    is_visible: bool


class SheetRow(NamedTuple):
    line: int
    cells: list[str | float]
    is_hidden: bool


class _ColumnIndices(dict[str, int]):
    """
    >>> _ColumnIndices()["A"], _ColumnIndices()["XFD"]
    (0, 16383)
    """

    def __missing__(self, letters: str) -> int:
        digits = enumerate(letters[:-4:-1])
        self[letters] = sum(26**power * (ord(c) - ord("@")) for power, c in digits) - 1
        return self[letters]


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._column_indices = _ColumnIndices()
        path = next(p for _, kind, p in self._iter_relationships("") if kind == "officeDocument")
        relationships = list(self._iter_relationships(path))
        self._parts = {kind: target for _, kind, target in relationships}
        paths = {id_: target for id_, kind, target in relationships if kind == "worksheet"}
        self.sheets = [
            Sheet(_unescape(e.attrib["name"]), paths[id_], e.get("state") in (None, "visible"))
            for e in self._iter_children(path, "sheets")
            for key, id_ in e.items()
            if key.endswith("}id") and id_ in paths
        ]
        flags = {k for e in self._iter_children(path) for k, value in e.items() if value in _TRUE}
        self._epoch = datetime(1904, 1, 1) if "date1904" in flags else datetime(1899, 12, 30)
        self._needs_calculation = "fullCalcOnLoad" in flags

    def _iter_children(self, path: str, parent: str = "") -> Iterator[Element]:
        """Yield, then free, the children of the root of `path` or of its child `parent`."""
        builder = TreeBuilder()
        top, parser = builder.start("top", {}), XMLParser(target=builder)
        size = self._archive.getinfo(path).file_size
        with self._archive.open(path) as file:
            while True:
                chunk = file.read(_READ_SIZE)
                parser.feed(chunk) if chunk else parser.close()
                container = top.find(f"*/{{*}}{parent}" if parent else "*")
                if container is not None and len(container):
                    if len(container[-1]) > _MAX_SHEET_COLUMNS and parent:
                        raise InputError(
                            "Una fila tiene más celdas de las que admite el formato XLSX."
                        )
                    complete = slice(-1 if chunk else None)
                    yield from container[complete]
                    del container[complete]
                if not chunk:
                    return
                if size > 8 * _READ_SIZE:
                    report_progress("Leyendo el libro", 0.4 * file.tell() / size)

    def _iter_relationships(self, path: str) -> Iterator[tuple[str, str, str]]:
        """Yield the id, type and path of each part that the part at `path` refers to."""
        directory, name = posixpath.split(path)
        for link in self._iter_children(posixpath.join(directory, "_rels", f"{name}.rels")):
            target = posixpath.normpath(posixpath.join(directory, link.attrib["Target"]))
            yield link.attrib["Id"], posixpath.basename(link.attrib["Type"]), target.lstrip("/")

    @cached_property
    def _shared_strings(self) -> list[str]:
        path = self._parts.get("sharedStrings")
        return list(map(_read_rich_text, self._iter_children(path))) if path else []

    @cached_property
    def _date_styles(self) -> set[str]:
        if not (path := self._parts.get("styles")):
            return set()
        formats = _BUILT_IN_DATE_FORMATS | {
            element.get("numFmtId")
            for element in self._iter_children(path, "numFmts")
            if _DATE_FORMAT.match(element.get("formatCode", ""))
        }
        styles = enumerate(self._iter_children(path, "cellXfs"))
        return {str(index) for index, style in styles if style.get("numFmtId") in formats}

    def iter_resolved_rows(self, sheet: Sheet) -> Iterator[SheetRow]:
        """Yield the rows of `sheet` with merged cells filled down, and with its formulas blank if
        they were never calculated: libraries then save 0 as every result.
        """
        merged_ranges, has_results = self._scan_sheet(sheet)
        open_ranges: dict[int, tuple[int, str | float]] = {}
        for row in self.iter_rows(sheet, ignore_formulas=not has_results):
            for index, (last_line, value) in list(open_ranges.items()):
                if row.line > last_line:
                    del open_ranges[index]
                else:
                    row.cells.extend([""] * (index + 1 - len(row.cells)))
                    row.cells[index] = value
            for index, last_line in merged_ranges.get(row.line, {}).items():
                if index < len(row.cells):
                    open_ranges[index] = last_line, row.cells[index]
            yield row

    def _scan_sheet(self, sheet: Sheet) -> tuple[dict[int, dict[int, int]], bool]:
        """Return the merged ranges as `{first line: {column index: last line}}`, and whether the
        formulas have results. The ranges follow the rows in the XML, hence this separate pass.
        """
        ranges: dict[int, dict[int, int]] = {}
        has_results, data = not self._needs_calculation, b""
        with self._archive.open(sheet.path) as file:
            while chunk := file.read(_SCAN_SIZE):
                data = data[-_SCAN_OVERLAP:] + chunk
                for letters, first_line, last_line in _MERGED_RANGE.findall(data):
                    if first_line != last_line:
                        index = self._column_indices[letters.decode()]
                        ranges.setdefault(int(first_line), {})[index] = int(last_line)
                if not has_results and b"f>" in data:
                    has_results = bool(_NONZERO_FORMULA_RESULT.search(data))
        return ranges, has_results

    def iter_rows(self, sheet: Sheet, ignore_formulas: bool = False) -> Iterator[SheetRow]:
        """Yield the non-empty rows of `sheet`, each up to its last non-empty cell."""
        line = empty_cell_excess = 0
        for row in self._iter_children(sheet.path, "sheetData"):
            line = int(row.get("r") or line + 1)
            cells = self._read_cells(row, ignore_formulas)
            # Formatting left over from a larger table is common, so ten empty cells per cell pass.
            empty_cell_excess += (len(row) or 1) - 10 * len(cells)
            if line > _MAX_SHEET_ROWS or empty_cell_excess > _MAX_EMPTY_CELLS:
                raise InputError(
                    "La hoja tiene millones de celdas vacías con formato. Copia la tabla en un "
                    "libro nuevo o guárdala como CSV."
                )
            if cells:
                yield SheetRow(line, cells, row.get("hidden") in _TRUE)

    def _read_cells(self, row: Element, ignore_formulas: bool) -> list[str | float]:
        cells: list[str | float] = []
        index, value_tag = -1, f"{row.tag[:-3]}v"
        for cell in row:
            reference = cell.get("r")
            index = self._column_indices[reference.rstrip("0123456789")] if reference else index + 1
            if not len(cell) or (ignore_formulas and cell[0].tag.endswith("}f")):
                continue
            value = self._read_value(cell, cell.findtext(value_tag))
            if not isinstance(value, str) or value.strip():
                if index > len(cells):
                    cells += [""] * (min(index, MAX_COLUMNS) - len(cells))
                cells.append(value)
        return cells

    def _read_value(self, cell: Element, text: str | None) -> str | float:
        kind = cell.get("t", "n")
        if not text:
            return "".join([_read_rich_text(part) for part in cell if part.tag.endswith("}is")])
        if kind == "s":
            return self._shared_strings[int(text)]
        if kind != "n":
            return text if kind != "b" else "VERDADERO" if text in _TRUE else "FALSO"
        try:
            number = float(text)
        except ValueError:
            return text
        if cell.get("s") in self._date_styles and 0 <= number < 10**6:
            moment = self._epoch + timedelta(seconds=round(86_400 * number))
            return str(moment).removesuffix(" 00:00:00")
        return number


def _read_rich_text(item: Element) -> str:
    """Return the text of `item` without its phonetic guide."""
    runs = [part for part in item if part.tag.endswith(("}t", "}r"))]
    texts = [t.text or "" for run in runs for t in run.iter() if t.tag.endswith("}t")]
    return _unescape("".join(texts))


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
