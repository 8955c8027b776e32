"""Pairing of the rows of a long table, which has one row per model and case."""

from typing import NamedTuple

import numpy as np

from calc.predictions.dataset import MAX_MODELS, Indices, Mask
from calc.predictions.loading.classes import match_codes
from calc.predictions.loading.labels import BLANK, Labels, encode_labels
from calc.predictions.loading.parsed_columns import ParsedColumns
from calc.predictions.loading.row_errors import RowError, combine_errors
from calc.predictions.tables.columns import encode_identifiers
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote
from calc.text.wording import format_integer, format_list


class ModelRows(NamedTuple):
    names: list[str]
    rows: list[Indices]
    """For each model, its row for each case."""


def split_by_model(table: Table, name: str) -> ModelRows:
    """Return the unpaired rows of each value of the column `name`, by first appearance."""
    labels = _parse_model_names(table, name)
    blocks = [
        (rows, model_name)
        for code, model_name in enumerate(labels.names)
        # A repeated header is not a model.
        if model_name != name and len(rows := np.flatnonzero(labels.codes == code))
    ]
    blocks.sort(key=lambda block: block[0][0])
    if not 0 < len(blocks) <= MAX_MODELS:
        raise _build_model_count_error(name)
    return ModelRows([model_name for _, model_name in blocks], [rows for rows, _ in blocks])


def _parse_model_names(table: Table, name: str) -> Labels:
    if (labels := encode_labels(table.get_column(name, "model_name"))) is None:
        raise _build_model_count_error(name)
    return labels


def _build_model_count_error(name: str) -> InputError:
    return InputError(
        f"La columna {quote(name)} debe nombrar de 1 a {MAX_MODELS} modelos. Si hay más, elige "
        "algunos con un filtro.",
        "model_name",
    )


def pair_rows(
    parsed: ParsedColumns, is_tuning: Mask, is_invalid: Mask
) -> tuple[ModelRows, list[RowError]]:
    """Return each model's rows for the cases that are valid in all models, and the errors of the
    other rows. Cases are matched by unit and identifier, and then by position.
    """
    table, mapping = parsed.table, parsed.mapping
    assert mapping.model_name
    names, blocks = split_by_model(table, mapping.model_name)
    is_data = ~combine_errors(parsed.non_data_errors, table.row_count) | _get_overlong_rows(table)
    blocks = [rows[is_data[rows]] for rows in blocks]
    key_names = list(filter(None, (mapping.unit, mapping.identifier)))
    if not key_names and len(set(map(len, blocks))) > 1:
        sizes = [
            f"{quote(n)}, {format_integer(len(r))}" for n, r in zip(names, blocks, strict=True)
        ]
        raise InputError(
            f"Los modelos no tienen las mismas filas ({'; '.join(sizes)}), y sin una columna que "
            "identifique cada caso no se pueden emparejar. Añádela, o evalúa cada modelo con un "
            "filtro.",
            "model_name",
        )
    keys = is_tuning.astype(np.intp)
    for name in key_names:
        keys = _combine_codes(keys, encode_identifiers(table.get_column(name)))
    if key_names and mapping.group and _rank_occurrences(keys[blocks[0]]).any():
        keys = _combine_codes(keys, encode_identifiers(table.get_column(mapping.group)))
    all_rows = np.concatenate(blocks)
    ranks = np.concatenate([_rank_occurrences(keys[rows]) for rows in blocks])
    cases = _combine_codes(keys[all_rows], ranks)
    matrix = np.full((len(blocks), cases.max(initial=-1) + 1), -1, dtype=np.intp)
    model_indices = np.repeat(np.arange(len(blocks)), list(map(len, blocks)))
    matrix[model_indices, cases] = all_rows
    complete = matrix[:, (matrix >= 0).all(axis=0)]
    if not complete.size:
        raise InputError(
            f"Los modelos no comparten ningún caso de {format_list(list(map(quote, key_names)))}. "
            "Para compararlos deben evaluarse con los mismos casos.",
            "model_name",
        )
    valid = complete[:, ~is_invalid[complete].any(axis=0)]
    valid = valid[:, np.argsort(valid[0])]
    _validate_shared_columns(parsed, valid)
    return ModelRows(names, list(valid)), _find_pairing_errors(parsed, complete, valid, is_invalid)


def _get_overlong_rows(table: Table) -> Mask | bool:
    return False if table.overlong_rows is None else table.overlong_rows


def _combine_codes(first: Indices, second: Indices) -> Indices:
    """Return a dense code for each distinct `(first, second)` pair. `second` may be -1."""
    pairs = first.astype(np.int64) * (int(second.max(initial=0)) + 2) + second
    return np.unique(pairs, return_inverse=True)[1]


def _rank_occurrences(keys: Indices) -> Indices:
    """
    >>> _rank_occurrences(np.array([7, 3, 7, 7])).tolist()
    [0, 0, 1, 2]
    """
    order = np.argsort(keys, kind="stable")
    ranks = np.empty(len(keys), dtype=np.intp)
    ranks[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return ranks


def _validate_shared_columns(parsed: ParsedColumns, rows: Indices) -> None:
    """The true class, the weight and the frequency of a case must not depend on the model."""
    table, mapping = parsed.table, parsed.mapping
    columns = {
        mapping.truth: parsed.y_true,
        mapping.weight: parsed.weights and parsed.weights.columns[0],
        mapping.frequency: parsed.frequencies and parsed.frequencies.columns[0],
    }
    for name, values in columns.items():
        if not name or values is None:
            continue
        for model_index, case in np.argwhere(values[rows] != values[rows[0]])[:1].tolist():
            first, other = (table.get_line_number(rows[index, case]) for index in (0, model_index))
            raise InputError(
                f"Las {table.row_word.lower()}s {first} y {other} deberían ser el mismo caso con "
                f"dos modelos, pero difieren en {quote(name)}. Ordena igual los casos de cada "
                "modelo, o añade una columna que los identifique.",
                "model_name",
            )


def _find_pairing_errors(
    parsed: ParsedColumns, complete: Indices, valid: Indices, is_invalid: Mask
) -> list[RowError]:
    table = parsed.table
    labels = _parse_model_names(table, parsed.mapping.model_name or "")
    is_unpaired = ~is_invalid
    is_unpaired[complete] = False
    has_invalid_partner = ~is_invalid & ~is_unpaired
    has_invalid_partner[valid] = False
    return [
        RowError(match_codes(labels.codes, [BLANK]), labels.column, str),
        RowError(is_unpaired, None, lambda _: "este caso falta en otro modelo"),
        RowError(has_invalid_partner, None, lambda _: "este caso tiene un error en otro modelo"),
    ]
