"""Parsing of a column of class labels or groups into one code per row."""

from typing import NamedTuple

import numpy as np

from calc.metrics.multiclass import MAX_CLASSES
from calc.parsing.vocabulary import format_label, is_numeric_text, normalize_label
from calc.predictions.dataset import MAX_GROUPS, Codes
from calc.predictions.loading.label_sets import validate_single_labels
from calc.predictions.tables.columns import Column
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote

BLANK = 255
"""The code of a cell that holds no label."""
MAX_SPELLINGS = 20 * MAX_CLASSES
_MAX_DECIMAL_CLASSES = 20


class Labels(NamedTuple):
    column: Column
    codes: Codes
    """Each row's index in `keys`, or `BLANK`."""
    keys: list[str]
    names: list[str]
    """The display form of each key: its most frequent spelling."""
    spellings: list[tuple[str, str]]
    """Every `(key, spelling)` pair in the column."""


def encode_labels(column: Column) -> Labels | None:
    """Return `None` if `column` has more than `MAX_CLASSES` distinct labels."""
    if (factorization := column.factorize(MAX_SPELLINGS)) is None:
        return None
    cell_codes, cells = factorization
    cell_keys = list(map(normalize_label, cells))
    keys = list(dict.fromkeys(filter(None, cell_keys)))
    if len(keys) > MAX_CLASSES:
        return None
    lookup = np.array([keys.index(key) if key else BLANK for key in cell_keys], dtype=np.uint8)
    spellings = [(key, format_label(cell)) for key, cell in zip(cell_keys, cells, strict=True)]
    by_frequency = spellings
    if len(cells) > len(keys):
        order = np.argsort(-np.bincount(cell_codes), kind="stable")
        by_frequency = [spellings[index] for index in order.tolist()]
    name_by_key = dict(reversed(by_frequency))
    names = [name_by_key[key] for key in keys]
    return Labels(column, lookup[cell_codes], keys, names, [s for s in spellings if s[0]])


def parse_labels(table: Table, name: str, field: str) -> Labels:
    """Encode the column `name` as classes. Raise `InputError` for `field` if it holds none."""
    column = table.get_column(name, field)
    labels = encode_labels(column)
    cells = [] if labels else column.get_cells(table.get_sample_rows())
    keys = labels.keys if labels else list(dict.fromkeys(map(normalize_label, cells)))
    validate_single_labels(keys, field)
    decimal_count = count_decimals(keys)
    if labels is None and 2 * decimal_count <= len(keys):
        raise InputError(
            f"La columna {quote(column.name)} tiene más de {MAX_CLASSES} valores distintos, que es "
            "el máximo de clases. Si es un identificador, elige otra; si es una medida, elígela "
            "como puntuación.",
            field,
        )
    if labels is None or decimal_count > min(_MAX_DECIMAL_CLASSES, max(2, table.row_count / 2)):
        raise build_continuous_error(column, field)
    return labels


def parse_groups(table: Table, name: str) -> Labels:
    if (labels := encode_labels(table.get_column(name, "group"))) is None:
        raise InputError(
            f"La columna {quote(name)} tiene más de {MAX_GROUPS} valores distintos, que es el "
            "máximo de grupos. Elige otra, o junta sus valores en tramos.",
            "group",
        )
    return labels


def count_decimals(keys: list[str]) -> int:
    return sum(is_numeric_text(key) and not key.lstrip("-").isdigit() for key in keys)


def build_continuous_error(column: Column, field: str) -> InputError:
    return InputError(
        f"La columna {quote(column.name)} tiene números continuos, no clases. Si son "
        "probabilidades o puntuaciones, elígela como puntuación.",
        field,
    )
