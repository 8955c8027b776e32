"""`read_table`: detects the format from the content and calls its reader."""

import codecs
import re

from calc.predictions.tables.delimited import read_delimited
from calc.predictions.tables.limits import BROWSER_LIMITS, Limits
from calc.predictions.tables.printed_lists import read_printed_lists
from calc.predictions.tables.table import Table
from calc.predictions.tables.text_cleanup import clean_text
from calc.text.errors import InputError

_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ZIP_SIGNATURE = b"PK\x03\x04"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_JSON_OBJECT = re.compile(r'\s*+(\[\s*+)?\{\s*"')


def read_table(source: bytes | str, sheet: str = "", limits: Limits = BROWSER_LIMITS) -> Table:
    """Read the bytes of a file, or pasted text. `sheet` selects a worksheet by name.

    >>> table = read_table("Enero\\nreal;puntuación\\nsí;0,9\\n\\nno;0,2")
    >>> [column.name for column in table.columns], table.row_count, table.get_line_number(1)
    (['real', 'puntuación'], 2, 5)
    """
    limits.validate_size(len(source))
    if isinstance(source, str):
        return _read_text(source, limits)
    if source.startswith(_ZIP_SIGNATURE):
        from calc.predictions.tables.workbook import read_workbook

        return read_workbook(source, sheet, limits)
    if source.startswith(_OLE_SIGNATURE):
        raise InputError(
            "Es un libro XLS antiguo o tiene contraseña. Guárdalo como XLSX sin contraseña o "
            "como CSV."
        )
    encoding = "utf-16" if source.startswith(_UTF_16_MARKS) else "utf-8"
    return _read_text(source.decode(encoding, errors="windows-1252"), limits)


def _read_text(text: str, limits: Limits) -> Table:
    text = clean_text(text)
    if _JSON_OBJECT.match(text):
        from calc.predictions.tables.json_lines import read_json_lines

        return read_json_lines(text, limits)
    return read_printed_lists(text, limits) or read_delimited(text, limits)


def _decode_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """The codec error handler for bytes that are not UTF-8, as Excel writes them on Windows."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _decode_as_windows_1252)
