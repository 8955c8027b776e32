"""Conversion of lists, NumPy arrays, tensors and pandas, Polars or Arrow objects to columns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calc.predictions.dataset import Floats
from calc.predictions.tables.columns import Column, NumberColumn, TextColumn, format_number
from calc.predictions.tables.header import Header
from calc.predictions.tables.limits import COMMAND_LINE_LIMITS
from calc.predictions.tables.printed_lists import validate_equal_length
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote

_MISSING_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")
_NUMBER_TYPES = (int, float, np.integer, np.floating)


def get_frame_columns(data: Any) -> list[tuple[Any, Any]] | None:
    """Return the `(name, column)` pairs of a mapping or a data frame, or else `None`."""
    if isinstance(data, Mapping):
        return list(data.items())
    # Arrow's `columns` are the arrays, not their names.
    names = getattr(data, "column_names", None) or getattr(data, "columns", None)
    if names is None or getattr(data, "ndim", 2) == 1:
        return None
    return list(data.items()) if hasattr(data, "iloc") else [(name, data[name]) for name in names]


def convert_to_array(data: Any, name: str) -> NDArray[Any]:
    """Return `data` as an array of one or more dimensions, without copying it if possible."""
    if isinstance(data, str | bytes | Mapping | set) or not isinstance(data, Iterable):
        raise _build_shape_error(name)
    if columns := get_frame_columns(data):
        return np.column_stack([convert_to_array(column, name) for _, column in columns])
    if hasattr(data, "toarray"):
        data = data.toarray()
    if hasattr(data, "detach"):
        data = data.detach().cpu()
    if hasattr(data, "mask") and hasattr(data, "filled"):
        data = data.tolist()
    array = np.asarray(data) if hasattr(data, "__array__") else _convert_iterable(data, name)
    if not array.ndim:
        raise _build_shape_error(name)
    if array.dtype == object and array.ndim == 1 and len(array) and _is_vector(array[0]):
        return _convert_iterable(array, name)
    return array


def _is_vector(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _convert_iterable(data: Iterable[Any], name: str) -> NDArray[Any]:
    values = list(data)
    if values and hasattr(values[0], "detach"):
        values = [value.detach().cpu().numpy() for value in values]
    try:
        array = np.array(values) if values and not isinstance(values[0], str) else None
    except ValueError:
        array = None
    # Beside strings NumPy would print NaN, and it cannot stack rows of unequal length.
    if array is None or array.dtype.kind in "US":
        return np.fromiter(values, dtype=object, count=len(values))
    return array


def _build_shape_error(name: str) -> InputError:
    return InputError(f"{quote(name)} debe ser una lista, con un valor para cada caso.")


def widen_floats(values: NDArray[Any]) -> Floats:
    """Convert `values` to float64. A narrower float becomes the shortest decimal that identifies
    it, as in a saved file, so that a threshold of 0.7 includes `float32(0.7)`.

    >>> widen_floats(np.array([0.7, 0, 123456.79], dtype=np.float32)).tolist()
    [0.7, 0.0, 123456.79]
    """
    result = np.asarray(values, dtype=np.float64)
    if values.dtype.kind != "f" or values.dtype.itemsize >= 8:
        return result
    pending = np.flatnonzero(np.isfinite(result) & (result != 0))
    exponents = np.floor(np.log10(np.abs(result[pending])))
    for digit_count in range(np.finfo(values.dtype).precision, 10):
        places = digit_count - 1 - exponents
        up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
        rounded = np.rint(result[pending] * up / down) * down / up
        with np.errstate(over="ignore"):
            is_exact = rounded.astype(values.dtype) == values[pending]
        result[pending[is_exact]] = rounded[is_exact]
        pending, exponents = pending[~is_exact], exponents[~is_exact]
    return result


def build_column(name: str, values: NDArray[Any]) -> Column:
    """Convert the 1-D `values`. `None`, NaN and `pandas.NA` become blank cells."""
    if values.dtype.kind in "biu":
        return NumberColumn(name, values)
    if values.dtype.kind == "f":
        # A copy, so that a later change to the caller's array cannot alter a lazy report.
        return NumberColumn(name, widen_floats(values.copy()))
    cells = values.tolist() if values.dtype.kind in "OUT" else values.astype(np.str_).tolist()
    types = set(map(type, cells))
    if types == {str}:
        return TextColumn.from_cells(name, cells)
    present = {type_ for type_ in types if type_.__name__ not in _MISSING_TYPES}
    if all(issubclass(type_, _NUMBER_TYPES) and type_ is not bool for type_ in present):
        dtype = np.float32 if present == {np.float32} else np.float64
        numbers = [cell if type(cell) in present else np.nan for cell in cells]
        return NumberColumn(name, widen_floats(np.array(numbers, dtype=dtype)))
    return TextColumn.from_cells(name, list(map(_format_value, cells)))


def _format_value(value: Any) -> str:
    if type(value).__name__ in _MISSING_TYPES:
        return ""
    if _is_vector(value) or isinstance(value, set | frozenset):
        return f"[{', '.join(map(str, value))}]"
    return format_number(float(value)) if isinstance(value, float) else str(value)


def build_table_from_columns(columns: Sequence[Column], lengths: Sequence[int]) -> Table:
    """Rows are numbered from 1. `lengths` holds the row count of each of `columns`."""
    if not (row_count := max(lengths)):
        raise InputError("No hay datos: las columnas están vacías.")
    longest = columns[lengths.index(row_count)]
    for column, length in zip(columns, lengths, strict=True):
        validate_equal_length(longest.name, row_count, column.name, length)
    COMMAND_LINE_LIMITS.validate_shape(row_count, len(columns))
    header = Header([column.name for column in columns])
    line_numbers = np.arange(1, row_count + 1, dtype=np.int32)
    return Table(columns, line_numbers, header, COMMAND_LINE_LIMITS, "memory")
