"""Selection of the rows to evaluate and of the rows on which a threshold is tuned."""

import numpy as np

from calc.parsing.vocabulary import get_polarity, normalize_label, strip_accents
from calc.predictions.dataset import Mask
from calc.predictions.loading.mapping import ColumnMapping, Condition, LoadOptions, RowFilter
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote
from calc.text.wording import format_quoted_list


def select_used_rows(table: Table, mapping: ColumnMapping, options: LoadOptions) -> Table:
    """Return the evaluated rows and the tuning rows. The others are never validated."""
    mask = match_filter(table, mapping.row_filter or (), "row_filter")
    tuning = match_tuning_filter(table, mapping)
    if table.hidden_rows is not None and options.include_hidden_rows is False:
        mask &= ~table.hidden_rows
        tuning &= ~table.hidden_rows
        if not mask.any():
            raise InputError("No queda ninguna fila visible que evaluar.", "include_hidden_rows")
    if not (mask & ~tuning).any():
        raise InputError(
            "Todas las filas son de ajuste y no queda ninguna que evaluar. El umbral se elige con "
            "unas filas y se evalúa con otras.",
            "tuning_filter",
        )
    return table.select_rows(mask | tuning)


def match_tuning_filter(table: Table, mapping: ColumnMapping) -> Mask:
    if not mapping.tuning_filter:
        return np.zeros(table.row_count, dtype=np.bool_)
    return match_filter(table, mapping.tuning_filter, "tuning_filter")


def match_filter(table: Table, row_filter: RowFilter, field: str) -> Mask:
    """Return the rows that meet every condition. Raise `InputError` for `field` if none does."""
    mask = np.ones(table.row_count, dtype=np.bool_)
    for condition in row_filter:
        mask &= _match_condition(table, condition, field)
    if not mask.any():
        raise InputError("Ninguna fila cumple todas las condiciones a la vez.", field)
    return mask


def _match_condition(table: Table, condition: Condition, field: str) -> Mask:
    column = table.get_column(condition.column, field)
    factorization = column.factorize()
    assert factorization
    keys = list(map(normalize_label, factorization.values))
    is_selected = np.zeros(len(keys), dtype=np.bool_)
    is_single_value = normalize_label(condition.values) in keys
    for value in [condition.values] if is_single_value else condition.values.split(","):
        key = normalize_label(value)
        matches = [k == key for k in keys] if key in keys else [_is_synonym(k, key) for k in keys]
        if not any(matches):
            known = format_quoted_list(table.list_values(column.name, len(keys)), max_items=10)
            raise InputError(
                f"Ninguna fila tiene {quote(value)} en {quote(column.name)}. Hay: {known}.", field
            )
        is_selected |= np.array(matches, dtype=np.bool_)
    return is_selected[factorization.codes]


def _is_synonym(first: str, second: str) -> bool:
    """«True» selects «VERDADERO», and «validacion» selects «Validación»."""
    first, second = (get_polarity(key) or strip_accents(key).casefold() for key in (first, second))
    return first == second
