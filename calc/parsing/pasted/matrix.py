"""Parses the counts of a pasted matrix, and matches each row with its column."""

import re
from contextlib import suppress
from typing import NamedTuple

from calc.metrics.multiclass import ClassMatrix
from calc.parsing.cells import MAX_TEXT_LENGTH, MAX_TYPED_CLASSES
from calc.parsing.grid import split_rows, validate_single_matrix
from calc.parsing.pasted.annotations import extract_cell_tags, strip_markup
from calc.parsing.pasted.headings import MatrixAxis, assign_titles, infer_real_in_rows
from calc.parsing.pasted.margins import parse_counts
from calc.parsing.pasted.parts import split_parts
from calc.parsing.vocabulary import (
    BINARY_PAIRS,
    COUNT_HEADERS,
    get_polarity,
    infer_heading_axis,
    normalize_label,
)
from calc.text.errors import InputError, quote
from calc.text.wording import format_count

_MAX_LINES = 400
_DECLARED_POSITIVE = re.compile(r"'Positive' Class : (.+)")
"""The last line of caret's output. Its default is the first class, even if that is «no»."""


class PastedMatrix(NamedTuple):
    """A matrix in its pasted orientation, with columns reordered to match the rows."""

    counts: tuple[tuple[int, ...], ...]
    rows: MatrixAxis
    columns: MatrixAxis
    real_in_rows: bool | None
    """`None` if the text does not say."""
    positive_index: int | None
    """The index of the positive class, if there are two and the text identifies it."""
    is_bare: bool
    """Whether the text has counts only, so that they follow the layout of the target grid."""

    def to_class_matrix(self, real_in_rows: bool) -> ClassMatrix:
        """Return the matrix with true classes in rows, labelled with the true axis's names, if
        any.
        """
        if real_in_rows:
            return ClassMatrix(self.rows.names or self.columns.names, self.counts)
        return ClassMatrix(self.columns.names or self.rows.names, self.counts).transpose()


def parse_pasted_matrix(text: str) -> PastedMatrix:
    """Parse `text` as a matrix or, failing that, its only paragraph that is one.

    >>> pasted = parse_pasted_matrix("Predicho \\\\ Real\\tsí\\tno\\nsí\\t8\\t2\\nno\\t4\\t86")
    >>> pasted.to_class_matrix(pasted.real_in_rows)
    ClassMatrix(labels=('sí', 'no'), counts=((8, 4), (2, 86)))
    """
    if len(text) > MAX_TEXT_LENGTH or len(text.splitlines()) > _MAX_LINES:
        raise InputError(f"Es demasiado texto para una matriz de {MAX_TYPED_CLASSES} clases.")
    text = strip_markup(text)
    pasted = _find_matrix(text)
    declared = _DECLARED_POSITIVE.search(text)
    if declared and (name := declared[1].strip()) in pasted.rows.names:
        return pasted._replace(positive_index=pasted.rows.names.index(name))
    return pasted


def _find_matrix(text: str) -> PastedMatrix:
    try:
        return _parse_block(text)
    except InputError:
        matrices = []
        for paragraph in re.split(r"\n *\n", text):
            with suppress(InputError):
                matrices.append(_parse_block(paragraph))
        validate_single_matrix(len(matrices))
        # Counts without names could be a fragment of a larger matrix.
        if not matrices or not matrices[0].columns.names:
            raise
        return matrices[0]


def _parse_block(text: str) -> PastedMatrix:
    text, cell_ids = extract_cell_tags(text)
    cells, rows, columns, corner, captions = split_parts(split_rows(text))
    count_headers = COUNT_HEADERS - {*rows.names}
    if len(columns.names) == 3 and normalize_label(columns.names[-1]) in count_headers:
        raise InputError(
            "Es una lista de recuentos, no una matriz. Pon una fila por cada clase real y una "
            "columna por cada clase predicha."
        )
    counts = parse_counts(cells, rows.names, columns.names)
    _validate_square(counts)
    rows, columns = (axis._replace(names=axis.names[: len(counts)]) for axis in (rows, columns))
    rows, columns = assign_titles(rows, columns, corner)
    real_in_rows = infer_real_in_rows(rows, columns, captions)
    order = _match_columns(rows, columns)
    positive_index = _find_positive_index(rows.keys)
    if cell_ids and len(counts) == 2:
        order, real_in_rows, positive_index = _apply_cell_tags(cell_ids, order, real_in_rows)
    order = order or [*range(len(counts))]
    columns = columns._replace(names=columns.names and tuple(columns.names[i] for i in order))
    has_headers = any((*rows, *columns)) or any(map(infer_heading_axis, captions))
    return PastedMatrix(
        tuple(tuple(row[column] for column in order) for row in counts),
        rows,
        columns,
        real_in_rows,
        _find_positive_index(columns.keys) if positive_index is None else positive_index,
        is_bare=not has_headers and real_in_rows is None,
    )


def _apply_cell_tags(
    cell_ids: list[str], order: list[int] | None, real_in_rows: bool | None
) -> tuple[list[int], bool, int]:
    """Return the column order, the orientation and the positive index that `cell_ids` imply.

    Raise `InputError` if they contradict the headers' `order` or `real_in_rows`.
    """
    tp_index, fn_index, tn_index = map(cell_ids.index, ("tp", "fn", "tn"))
    tagged_order = [0, 1] if tp_index in (0, 3) else [1, 0]
    tagged_real_in_rows = tp_index // 2 == fn_index // 2
    if tp_index + tn_index != 3:
        raise InputError("VP y VN deben estar en celdas opuestas. Revisa las marcas de las celdas.")
    if order not in (None, tagged_order) or real_in_rows not in (None, tagged_real_in_rows):
        raise InputError(
            "Las marcas VP, FP, FN y VN contradicen a los encabezados. Corrige unas u otros."
        )
    return tagged_order, tagged_real_in_rows, tp_index // 2


def _validate_square(counts: list[list[int]]) -> None:
    rows, columns = len(counts), len(counts[0]) if counts else 0
    if rows != columns:
        problem = f"Sobra la fila {columns + 1}" if rows > columns else f"Falta la fila {rows + 1}"
        raise InputError(
            f"{problem}: hay {format_count(rows, 'fila', 'filas')} y "
            f"{format_count(columns, 'columna', 'columnas')}, y cada clase necesita una de cada."
        )
    if not 2 <= rows <= MAX_TYPED_CLASSES:
        raise InputError(f"Caben de 2 a {MAX_TYPED_CLASSES} clases, y esta matriz tiene {rows}.")


def _match_columns(rows: MatrixAxis, columns: MatrixAxis) -> list[int] | None:
    """Return each row's column index, matched by name or, for two classes, by polarity."""
    row_keys, column_keys = rows.keys, columns.keys
    if not set(row_keys) & set(column_keys):
        positive_indices = {_find_positive_index(row_keys), _find_positive_index(column_keys)}
        return [1, 0] if positive_indices == {0, 1} else None
    for number, key in enumerate(row_keys, 1):
        if key not in column_keys or key in row_keys[: number - 1]:
            problem = "está repetida" if key in column_keys else "no tiene columna"
            name = quote(rows.names[number - 1])
            raise InputError(f"La clase {name}, en la fila {number}, {problem}.")
    return [column_keys.index(key) for key in row_keys]


def _find_positive_index(keys: list[str]) -> int | None:
    """Return the index of the positive class in a pair of `keys`, or `None` if it is unknown."""
    lowered = [key.casefold() for key in keys]
    for index, pair in enumerate([lowered, lowered[::-1]]):
        if tuple(pair) in BINARY_PAIRS or [*map(get_polarity, pair)] == ["yes", "no"]:
            return index
    return None
