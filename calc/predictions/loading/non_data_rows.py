"""Detection of rows that are not cases, although each of their cells may be valid."""

from collections.abc import Iterator

import numpy as np

from calc.parsing.vocabulary import TOTAL_LABELS, is_numeric_text, normalize_label
from calc.predictions.dataset import Mask
from calc.predictions.loading.labels import Labels
from calc.predictions.loading.row_errors import RowError, combine_errors
from calc.predictions.tables.header import is_index_sequence
from calc.predictions.tables.table import Table

_OVERLONG = "tiene más celdas que las demás; quizá sobra un separador o faltan unas comillas"
_INDEX_SEQUENCE = (
    "puede ser la cabecera que pone pandas a las columnas sin nombre; si es un caso, escribe "
    "encima los nombres de las columnas"
)
_MIN_TOTAL = 3


def find_non_data_rows(
    table: Table, labels: list[Labels], score_errors: list[RowError] | None
) -> Iterator[RowError]:
    """`labels` starts with the truth. `score_errors` is `None` if no model has scores."""
    if table.overlong_rows is not None and table.overlong_rows.any():
        yield RowError(table.overlong_rows, None, lambda _: _OVERLONG)
    if not table.header.is_present and is_index_sequence(
        [table.get_cell(c, 0) for c in table.columns]
    ):
        yield _build_row_error(table, 0, _INDEX_SEQUENCE)
    if (rows := _find_repeated_headers(labels, score_errors)) is not None and rows.any():
        yield RowError(rows, None, lambda _: "repite la cabecera")
    if _has_totals_row(table, labels[0]):
        yield _build_row_error(table, table.row_count - 1, "parece una fila de totales")


def _build_row_error(table: Table, row: int, cause: str) -> RowError:
    mask = np.zeros(table.row_count, dtype=np.bool_)
    mask[row] = True
    return RowError(mask, None, lambda _: cause)


def _find_repeated_headers(
    labels: list[Labels], score_errors: list[RowError] | None
) -> Mask | None:
    """Concatenated files would otherwise gain classes named after their columns."""
    # Under the headers «0» and «1», a row equal to the header is a false positive.
    if score_errors is None and all(is_numeric_text(each.column.name) for each in labels):
        return None
    keys = [normalize_label(each.column.name) for each in labels]
    if any(key not in each.keys for key, each in zip(keys, labels, strict=True)):
        return None
    masks = [each.codes == each.keys.index(key) for key, each in zip(keys, labels, strict=True)]
    if score_errors is not None:
        masks.append(combine_errors(score_errors, len(masks[0])))
    rows: Mask = np.logical_and.reduce(masks)
    return rows


def _has_totals_row(table: Table, truth: Labels) -> bool:
    """The sums under two label columns would otherwise be one more case, of new classes."""
    if np.count_nonzero(truth.codes == truth.codes[-1]) > 1:
        return False
    first, last = (
        normalize_label(table.get_cell(column, table.row_count - 1))
        for column in (table.columns[0], truth.column)
    )
    is_binary = "1" in truth.keys and set(truth.keys) <= {"0", "1", last}
    total = int(np.count_nonzero(truth.codes == truth.keys.index("1"))) if is_binary else 0
    return first.removesuffix(":") in TOTAL_LABELS or (total >= _MIN_TOTAL and last == str(total))
