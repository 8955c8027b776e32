"""Interprets a pasted matrix's headers: the class names, and which axis is the true class."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from calc.parsing.vocabulary import (
    format_label,
    infer_header_role,
    infer_heading_axis,
    normalize_label,
    split_words,
)

_WORD_SEPARATOR = re.compile(r"([\s:._=]+)")
_CORNER_DIVIDER = re.compile(r"[\\/]")
# «Modelo 2» or «conjunto de prueba» may well name the whole table.
_CAPTION_WORDS = frozenset(["modelo", "model", "conjunto", "set", "datos", "data"])
_CLAUSE_SEPARATOR = re.compile(r"[;,()/]|\. | y | and ")
_ROW_WORDS = frozenset(["fila", "filas", "renglones", "row", "rows", "vertical"])
_COLUMN_WORDS = frozenset(["columna", "columnas", "column", "columns", "across", "horizontal"])


class MatrixAxis(NamedTuple):
    names: tuple[str, ...]
    """Empty if the input has none."""
    titles: tuple[str, ...]

    @property
    def keys(self) -> list[str]:
        """The normalized class names without their common affix, for matching across axes."""
        return [normalize_label(name) for name in _split_common_affix(self.names)[0]]


def _split_common_affix(names: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    """Return `names` without their common leading and trailing words, and those words.

    >>> _split_common_affix(("Real: gato", "Real: perro"))
    (('gato', 'perro'), 'Real: ')
    >>> _split_common_affix(("a_pred", "b_pred"))
    (('a', 'b'), '_pred')
    """
    parts = [_WORD_SEPARATOR.split(name) for name in names]

    def count_common_tokens(token_lists: list[list[str]]) -> int:
        common = takewhile(lambda same: len(set(same)) == 1, zip(*token_lists, strict=False))
        return min(len([*common]), min(map(len, token_lists)) - 1) // 2 * 2

    if len(names) < 2:
        return names, ""
    start = count_common_tokens(parts)
    end = count_common_tokens([part[start:][::-1] for part in parts])
    stems = tuple("".join(part[start : len(part) - end]) for part in parts)
    return stems, "".join(parts[0][:start] + parts[0][len(parts[0]) - end :])


def _extract_title(axis: MatrixAxis, other: MatrixAxis) -> MatrixAxis:
    """Split a name such as «Predicho: gato» into a title and a class, unless `other` has the
    same name.
    """
    if set(axis.names) & set(other.names):
        title, _, name = axis.names[0].partition(" ")
        has_title_prefix = (
            axis.names[0] not in other.names and name in other.names and infer_heading_axis(title)
        )
        return (
            MatrixAxis((name, *axis.names[1:]), (*axis.titles, title)) if has_title_prefix else axis
        )
    stems, affix = _split_common_affix(axis.names)
    return (
        MatrixAxis(stems, (*axis.titles, affix.strip(" :._=")))
        if infer_heading_axis(affix)
        else axis
    )


def assign_titles(
    rows: MatrixAxis, columns: MatrixAxis, corner: str
) -> tuple[MatrixAxis, MatrixAxis]:
    """Assign the `corner` cell as a title: of the rows, of both axes if it has a slash, or of
    the columns if it ends in «:».
    """
    sides = [side.strip() for side in _CORNER_DIVIDER.split(corner)]
    if len(sides) != 2:
        sides = ["", corner] if corner.endswith(":") else [corner, ""]
    if "→" in sides[0] or "↓" in sides[1]:
        sides.reverse()
    rows, columns = (
        MatrixAxis(
            tuple(format_label(name.removesuffix(":")) for name in axis.names),
            tuple(filter(None, (*axis.titles, side))),
        )
        for axis, side in zip((rows, columns), sides, strict=True)
    )
    return _extract_title(rows, columns), _extract_title(columns, rows)


def _infer_title_role(title: str) -> str | None:
    """Return the role that `title` names, or `None` if it could name either axis or both, as
    Spark's «label_prediction» does.
    """
    terms, first = split_words(title), title.partition("_")[0]
    role = infer_heading_axis(title)
    is_ambiguous = len({infer_heading_axis(term) for term in terms} - {None}) > 1 or (
        role == "prediction" and first not in ("y", title) and infer_header_role(first) == "truth"
    )
    return None if is_ambiguous or _CAPTION_WORDS.intersection(terms) else role


def _infer_stated_orientations(text: str, is_row_title: bool | None) -> Iterator[bool]:
    """Yield whether the true class is in the rows, for each axis that `text` gives a role.

    A clause such as «vertical: actual» names its axis. Otherwise the axis is the one that `text`
    is a title of, and a caption, whose `is_row_title` is `None`, yields nothing.
    """
    names_direction = False
    for clause in _CLAUSE_SEPARATOR.split(text):
        words = set(split_words(clause))
        is_about_rows, is_about_columns = bool(words & _ROW_WORDS), bool(words & _COLUMN_WORDS)
        if is_about_rows != is_about_columns and (role := _infer_title_role(clause)):
            names_direction = True
            yield (role == "truth") == is_about_rows
    if not names_direction and is_row_title is not None and (role := _infer_title_role(text)):
        yield (role == "truth") == is_row_title


def infer_real_in_rows(rows: MatrixAxis, columns: MatrixAxis, captions: list[str]) -> bool | None:
    """Infer whether the true class is in the rows: `None` unless the headers say so and agree."""
    orientations = {
        orientation
        for texts, is_row_title in ((rows.titles, True), (columns.titles, False), (captions, None))
        for text in texts
        for orientation in _infer_stated_orientations(text, is_row_title)
    }
    return orientations.pop() if len(orientations) == 1 else None
