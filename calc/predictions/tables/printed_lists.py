"""The reader of columns written as Python, NumPy or R lists: `y_true = [0, 1, 1]`."""

import re

import numpy as np

from calc.predictions.tables.columns import TextColumn
from calc.predictions.tables.header import Header, deduplicate_names
from calc.predictions.tables.limits import MAX_LINE_SIZE, Limits
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote
from calc.text.wording import format_count

_MAX_UNNAMED_LISTS = 3
_OTHER_CODE = r"(?:\s|(?:#|import |from |print\().*)*+"
_LIST = re.compile(
    rf"{_OTHER_CODE}"
    r"(?:(?P<name>[^\W\d][\w. ]{0,60}?) *(?:=|<-|:)\s*)?"
    r"(?:(?:[\w.]+\()?\[(?P<brackets>[^][]*)\](?:(?:, *dtype=[^)\n]*)?\))?"
    r"|(?:c|factor\(c)?\((?P<parentheses>[^()]*)\)\)?)"
    rf" *;? *(?:#.*)?(?:\n{_OTHER_CODE}|\Z)"
)
_ITEM = re.compile(r"""(?:[\w.]+\()?(?:'([^']*)'|"([^"]*)"|([^\s()]+))\)?""")
_COMMA_SEPARATED_ITEM = re.compile(r"""(?:'[^']*'|"[^"]*"|[^,])+""")


def read_printed_lists(text: str, limits: Limits) -> Table | None:
    """Return one column per list, or `None` unless `text` consists of two or more lists.

    >>> table = read_printed_lists("a = ['x', 'y']\\nb <- c(0.5, 1)", Limits(9, 1, 1, ""))
    >>> [(column.name, list(column.iter_cells())) for column in table.columns]
    [('a', ['x', 'y']), ('b', ['0.5', '1'])]
    """
    matches, offset = [], 0
    while len(text) <= MAX_LINE_SIZE and (match := _LIST.match(text, offset)):
        matches.append(match)
        offset = match.end()
    if len(matches) < 2 or offset < len(text):
        return None
    is_named = all(match["name"] for match in matches)
    names = deduplicate_names([match["name"] or "" for match in matches])
    lists = [_split_items(match["brackets"] or match["parentheses"] or "") for match in matches]
    row_count = len(lists[0])
    # Many short unnamed lists are the rows of a table, not its columns.
    if not is_named and not len(lists) <= _MAX_UNNAMED_LISTS < row_count:
        return None
    limits.validate_shape(row_count, len(lists))
    for name, cells in zip(names, lists, strict=True):
        if "..." in cells:
            raise InputError(
                f"La lista {quote(name)} está abreviada con «...». Imprímela entera, con "
                "«tolist()»."
            )
        validate_equal_length(names[0], row_count, name, len(cells))
    columns = list(map(TextColumn.from_cells, names, lists))
    line_numbers = np.arange(1, row_count + 1, dtype=np.int32)
    table = Table(columns, line_numbers, Header(names), limits, "text", ",")
    table.row_word = "Fila"
    return table


def _split_items(items: str) -> list[str]:
    if "," not in items:
        return ["".join(groups) for groups in _ITEM.findall(items)]
    cells = map(str.strip, _COMMA_SEPARATED_ITEM.findall(items.strip()))
    return ["".join(m.groups("")) if (m := _ITEM.fullmatch(cell)) else cell for cell in cells]


def validate_equal_length(name: str, length: int, other_name: str, other_length: int) -> None:
    if length != other_length:
        raise InputError(
            f"{quote(name)} tiene {format_count(length, 'valor', 'valores')} y "
            f"{quote(other_name)} tiene {other_length}. Hace falta uno por caso en cada columna."
        )
