"""The array API: arguments state their roles, so names only label columns and classes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calc.metrics.multiclass import MAX_CLASSES
from calc.parsing.vocabulary import MISSING_MARKERS, clean_cell, normalize_label
from calc.predictions.dataset import Floats
from calc.predictions.inference.class_columns import split_class_suffix
from calc.predictions.loading.label_sets import build_multilabel_error
from calc.predictions.loading.labels import Labels, encode_labels
from calc.predictions.loading.mapping import ClassColumn, ColumnMapping, rename_columns
from calc.predictions.tables.arrays import (
    build_column,
    build_table_from_columns,
    convert_to_array,
    get_frame_columns,
)
from calc.predictions.tables.columns import Column, NumberColumn
from calc.predictions.tables.table import Table
from calc.predictions.tables.wrappers import unwrap_column
from calc.text.errors import InputError, quote
from calc.text.wording import format_quoted_list

_CLEAR_Z = 2.5


def build_array_table(
    arrays: Mapping[str, Any], mapping: ColumnMapping
) -> tuple[Table, ColumnMapping]:
    """Return the table of `arrays`, which are keyed by argument name, and its mapping.

    `mapping` refers to the columns by those names. A named series gives its column its name.
    """
    _validate_index_order(arrays)
    first, *other_models = mapping.models
    class_argument = first.probabilities[0].name if first.probabilities else ""
    class_data = arrays.get(class_argument)
    values = {
        name: convert_to_array(data, name)
        for name, data in arrays.items()
        if name != class_argument
    }
    if first.scores and not class_argument and values[first.scores].shape[1:] > (1,):
        class_argument = first.scores
        matrix = values.pop(class_argument)
        class_data = arrays[class_argument] if get_frame_columns(arrays[class_argument]) else matrix
        first = first._replace(scores=None)
    mapping = mapping._replace(models=(first._replace(probabilities=None), *other_models))
    names, columns, lengths = _choose_names(arrays, values), dict[str, Column](), list[int]()

    def add_column(argument: str, field: str) -> str:
        if argument in values:
            vector = _convert_to_vector(values[argument], argument, field)
            name = argument if field.endswith("filter") else names[argument]
            columns[name] = build_column(name, vector)
            lengths.append(len(vector))
        return name if argument in values else argument

    mapping = rename_columns(mapping, add_column)
    if class_argument:
        truth = columns[mapping.truth or ""]
        class_columns = []
        for label, vector in _match_probability_columns(
            class_data, class_argument, truth, lengths[0]
        ):
            name = clean_cell(f"p_{label}")
            name += "_" * (name in columns)
            columns[name] = build_column(name, vector)
            lengths.append(len(vector))
            class_columns.append(ClassColumn(name, label))
        first = mapping.models[0]._replace(probabilities=tuple(class_columns))
        mapping = mapping._replace(models=(first, *mapping.models[1:]))
    return build_table_from_columns(list(columns.values()), lengths), mapping


def _choose_names(arrays: Mapping[str, Any], arguments: Mapping[str, Any]) -> dict[str, str]:
    """Return each argument's series name if it is unique, or else the argument's own name."""
    series_names = [getattr(arrays[argument], "name", None) for argument in arguments]
    return {
        argument: name
        if isinstance(name, str)
        and name
        and name == clean_cell(name)
        and series_names.count(name) == 1
        and name not in arrays
        else argument
        for argument, name in zip(arguments, series_names, strict=True)
    }


def _validate_index_order(arrays: Mapping[str, Any]) -> None:
    """Refuse pandas objects with the same index labels in another order: rows pair by position."""
    indexed = [
        (name, each.index)
        for name, data in arrays.items()
        for each in (data.values() if isinstance(data, Mapping) else [data])
        if hasattr(each, "iloc")
    ]
    for position, (name, index) in enumerate(indexed):
        for other_name, other in indexed[:position]:
            if len(index) == len(other) and not index.equals(other) and index.isin(other).all():
                raise InputError(
                    f"{quote(other_name)} y {quote(name)} tienen el mismo índice en distinto "
                    "orden. Para emparejarlas por el índice, escribe "
                    f"{name}={name}.loc[{other_name}.index]; si ya van fila a fila, "
                    f"{name}={name}.to_numpy()."
                )


def _convert_to_vector(values: NDArray[Any], argument: str, field: str) -> NDArray[Any]:
    """Return `values` with one dimension. One-hot labels become the index of their 1."""
    if values.ndim > 1 and values.size == len(values):
        values = values.reshape(-1)
    if field.endswith("filter") and (values.ndim > 1 or not set(values.tolist()) <= {0, 1}):
        raise InputError(
            f"{quote(argument)} debe tener True o False en cada caso, como "
            f'{argument}=tabla["split"] == "test".',
            field,
        )
    if values.ndim == 1:
        return values
    is_labels = field == "truth" or field.startswith("labels")
    if is_labels and values.ndim == 2:
        if values.dtype.kind in "biuf" and ((values == 0) | (values == 1)).all():
            if (values.sum(axis=1) != 1).any():
                detail = f"en {quote(argument)} no todas las filas tienen un solo 1"
                raise build_multilabel_error(detail, field)
            indices: NDArray[np.intp] = values.argmax(axis=1)
            return indices
        if values.dtype.kind != "f":
            raise build_multilabel_error(f"{quote(argument)} tiene varias columnas", field)
    advice = " Si son las probabilidades de cada clase, pásalas en «probabilidades»."
    raise InputError(
        f"{quote(argument)} es una matriz de {' × '.join(map(str, values.shape))}, y hace falta un "
        f"solo valor por caso.{advice * field.endswith(']')}",
        field,
    )


def _match_probability_columns(
    data: Any, argument: str, truth: Column, row_count: int
) -> list[tuple[str, NDArray[Any]]]:
    """Return the `(class, probabilities)` pairs of a mapping, a data frame or a matrix."""
    labels = None if truth.is_blank() else encode_labels(unwrap_column(truth, False)[0])
    if labels is None:
        message = f"{quote(truth.name)} debe tener de 1 a {MAX_CLASSES} clases."
        raise InputError(message, "truth")
    classes = [
        name
        for key, name in zip(labels.keys, labels.names, strict=True)
        if key not in MISSING_MARKERS
    ]
    pairs = get_frame_columns(data)
    headers = [str(name) for name, _ in pairs or ()]
    if pairs:
        vectors = [
            _convert_to_vector(convert_to_array(c, argument), argument, "") for _, c in pairs
        ]
        # pandas and Polars number the columns of a matrix that has no names.
        defaults = ([f"{prefix}{n}" for n in range(len(pairs))] for prefix in ("", "column_"))
        if isinstance(data, Mapping) or headers not in defaults:
            return list(zip(_match_headers(headers, classes), vectors, strict=True))
    else:
        matrix = convert_to_array(data, argument)
        if matrix.ndim != 2:
            raise InputError(
                f"{quote(argument)} debe tener una fila por caso y una columna por clase. Si es la "
                "probabilidad de la clase positiva, pásala en «puntuacion».",
                "probabilities",
            )
        vectors = list(matrix.T)
    order = _infer_class_order(classes, len(vectors), isinstance(truth, NumberColumn), argument)
    if all(len(vector) == row_count and vector.dtype.kind == "f" for vector in vectors):
        _validate_class_order(np.array(vectors, dtype=np.float64), order, labels, argument)
    return list(zip(order, vectors, strict=True))


def _match_headers(headers: list[str], classes: list[str]) -> list[str]:
    """Return the class that each of `headers` is or ends in; other headers are absent classes."""
    by_key = {normalize_label(label): label for label in classes}
    matches = [
        by_key.get(normalize_label(header)) or (split_class_suffix(header, classes) or ("", ""))[1]
        for header in headers
    ]
    labels = [match or header for match, header in zip(matches, headers, strict=True)]
    is_complete = all(matches) or set(classes) <= set(matches)
    if not is_complete or len(set(labels)) < len(labels):
        raise InputError(
            f"Los nombres de {format_quoted_list(headers)} no dicen de qué clase es cada "
            f"probabilidad. Ponlas en el orden de las columnas: {_format_call(sorted(classes))}.",
            "probabilities",
        )
    return labels


def _infer_class_order(
    classes: list[str], count: int, is_numeric: bool, argument: str
) -> list[str]:
    """Return the class of each of `count` unnamed columns, in the order of `predict_proba`."""
    if len(classes) == count:
        is_number = is_numeric and not {"True", "False"} >= set(classes)
        return sorted(classes, key=float) if is_number else sorted(classes)
    indices = list(map(str, range(count)))
    if len(set(classes) - set(indices)) <= sum(label.startswith("-") for label in classes):
        return indices
    raise InputError(
        f"{quote(argument)} tiene {count} columnas para {format_quoted_list(classes)}. Di la clase "
        f"de cada una: {argument}=dict(zip(modelo.classes_, matriz.T)).",
        "probabilities",
    )


def _validate_class_order(
    probabilities: Floats, order: list[str], truth: Labels, argument: str
) -> None:
    """Refuse unnamed columns if another class order at least doubles the hits that it changes."""
    count = len(order)
    lookup = np.full(256, count, dtype=np.intp)
    lookup[: len(truth.names)] = [order.index(n) if n in order else count for n in truth.names]
    cells = lookup[truth.codes] * count + probabilities.argmax(axis=0)
    confusion = np.bincount(cells, minlength=(count + 1) * count).reshape(-1, count)[:count]
    class_by_column, remaining = np.arange(count), confusion.astype(np.float64) + np.eye(count) / 2
    for _ in range(count):
        row, column = divmod(int(remaining.argmax()), count)
        class_by_column[column] = row
        remaining[row] = remaining[:, column] = -1
    moved = np.flatnonzero(class_by_column != np.arange(count))
    gained, lost = (
        int(confusion[class_by_column[moved], moved].sum()),
        int(confusion[moved, moved].sum()),
    )
    is_accurate = gained >= max(2 * lost, confusion[moved].sum() / 2)
    if is_accurate and gained - lost > _CLEAR_Z * math.sqrt(gained + lost):
        raise InputError(
            f"Las columnas de {quote(argument)} no tienen nombre, y las clases encajan mucho mejor "
            f"en otro orden que en el de scikit-learn. Di cuál es el suyo: "
            f"{_format_call([order[index] for index in class_by_column])}.",
            "probabilities",
        )


def _format_call(classes: Sequence[str]) -> str:
    return f"probabilidades=dict(zip({list(classes)!r}, matriz.T))"
