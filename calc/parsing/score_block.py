"""Parses a pasted or typed block of scores: a table of counts, or a list of labelled cases."""

import re
from collections import Counter
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from calc.parsing.cells import MAX_TEXT_LENGTH
from calc.parsing.class_names import ClassNames
from calc.parsing.grid import split_rows
from calc.parsing.score_table import (
    TOO_LONG_MESSAGE,
    ScoreRows,
    parse_score,
    parse_score_table,
    serialize_score_rows,
)
from calc.parsing.vocabulary import (
    BINARY_PAIRS,
    format_label,
    get_polarity,
    is_numeric_text,
    normalize_label,
)
from calc.text.errors import InputError
from calc.text.wording import format_quoted_list

type _Cells = list[list[str]]


class ScoreBlock(NamedTuple):
    rows: ScoreRows
    labels: tuple[str, str] = ("", "")
    """The classes of the two count columns; blank where the block does not name one."""
    is_ambiguous: bool = False
    """Whether the reader must say which of `labels` is the positive class."""

    def swap_classes(self) -> ScoreBlock:
        rows: ScoreRows = [(score, second, first) for score, first, second in self.rows]
        return self._replace(rows=rows, labels=self.labels[::-1])

    @property
    def class_names(self) -> tuple[str, ...]:
        """`labels`, or none if one is blank or both are generic, such as 0 and 1."""
        is_generic = all(get_polarity(_normalize(label)) for label in self.labels)
        return self.labels if all(self.labels) and not is_generic else ()


def _normalize(label: str) -> str:
    """Return the key of `label`, which is the same for its plural."""
    return re.sub(r"(?<=\w\w[aeo])s$", "", normalize_label(label).casefold())


def _split_line(line: str) -> list[str]:
    """Split `line` at spaces, keeping consecutive words together as one label."""
    cells: list[str] = []
    for is_number, tokens in groupby(re.split(r"[,:]?\s+", line.strip()), is_numeric_text):
        run = [*tokens]
        cells += run if is_number else [" ".join(run)]
    return cells


def _split_cells(text: str) -> _Cells:
    # In a typed list, spaces separate the cells, so a comma can be a decimal mark.
    rows = [_split_line(line) for line in text.splitlines() if line.strip()]
    if not re.search(r"[\t;|\[]", text) and all(row[1:] for row in rows[1:] or rows):
        return rows
    return split_rows(text)


def _orient(block: ScoreBlock, known_names: ClassNames) -> ScoreBlock:
    """Put the positive class first if `known_names` or a standard pair of labels identifies it,
    and otherwise mark `block` as ambiguous.
    """
    keys = tuple(map(_normalize, block.labels))
    known_keys = tuple(map(_normalize, known_names))
    orientations = (block, keys), (block.swap_classes(), keys[::-1])
    for candidate, (positive, negative) in orientations:
        if positive in ("", known_keys[0]) and negative in ("", known_keys[1]):
            return candidate
    for candidate, (positive, negative) in orientations:
        is_yes_no = (not positive or get_polarity(positive) == "yes") and (
            not negative or get_polarity(negative) == "no"
        )
        if is_yes_no or (positive, negative) in BINARY_PAIRS:
            return candidate
    return block._replace(is_ambiguous=True)


def _favors_first_class(rows: ScoreRows) -> bool:
    """Whether the first count column has the higher scores. Invalid `rows` give `False`."""
    try:
        scores = parse_score_table(serialize_score_rows(rows))
    except InputError:
        return False
    area = scores and scores.compute_roc_auc()
    return isinstance(area, Fraction) and area > Fraction(1, 2)


def _parse_count_table(header: list[str], cells: _Cells, known_names: ClassNames) -> ScoreBlock:
    block = ScoreBlock([tuple(row) for row in cells])
    if len(header) != 3:
        return block
    if get_polarity(_normalize(header[0])):
        raise InputError("La puntuación debe ir en la primera columna.")
    block = _orient(block._replace(labels=(header[1], header[2])), known_names)
    # Unknown headings need no question if the values agree with the order of the grid's columns.
    return block._replace(is_ambiguous=block.is_ambiguous and not _favors_first_class(block.rows))


def _rank_label_column(column: tuple[str, ...]) -> tuple[bool, bool, bool]:
    """Return a sort key that is higher for a column that looks more like labels than scores."""
    keys = set(map(normalize_label, column))
    return not any(map(is_numeric_text, column)), keys <= {"0", "1"}, len(keys) <= 2


def _parse_case_list(cells: _Cells, known_names: ClassNames) -> ScoreBlock:
    scores, labels = zip(*cells, strict=True)
    if _rank_label_column(scores) > _rank_label_column(labels):
        scores, labels = labels, scores
    score_texts: dict[Fraction, str] = {}
    label_texts: dict[str, str] = {}
    counts: Counter[tuple[Fraction, str]] = Counter()
    for number, (text, label) in enumerate(zip(scores, labels, strict=True), 1):
        try:
            score = parse_score(text)
        except InputError as error:
            raise InputError(f"Caso {number}, puntuación. {error}") from None
        if not (key := _normalize(label)):
            raise InputError(f"Al caso {number} le falta su clase.")
        score_texts.setdefault(score, text)
        label_texts.setdefault(key, format_label(label))
        counts[score, key] += 1
    if len(label_texts) > 2:
        raise InputError(
            "Con dos columnas, cada fila es un caso: su puntuación y su clase. Debe haber dos "
            f"clases, y hay {len(label_texts)}: {format_quoted_list([*label_texts.values()])}."
        )
    first, second, *_ = *label_texts, ""
    rows: ScoreRows = [
        (text, str(counts[score, first]), str(counts[score, second]))
        for score, text in sorted(score_texts.items(), reverse=True)
    ]
    return _orient(ScoreBlock(rows, (label_texts[first], label_texts.get(second, ""))), known_names)


def parse_score_block(text: str, known_names: ClassNames) -> ScoreBlock:
    r"""Parse rows of (score, positives, negatives) or of a score and a label in either order,
    with an optional header. The cells of a three-column block may be invalid.

    >>> parse_score_block("0,9 mal\n0,4 bien\n0,9 bien", ClassNames("mal", "bien")).rows
    [('0,9', '1', '1'), ('0,4', '0', '1')]
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(TOO_LONG_MESSAGE)
    cells = _split_cells(text)
    header = cells.pop(0) if cells and not any(map(is_numeric_text, cells[0])) else []
    if not cells:
        raise InputError("No hay ninguna fila con números.")
    for number, row in enumerate(cells, 1):
        if len(row) not in (2, 3) or len(row) != len(cells[0]):
            raise InputError(
                "Todas las filas deben tener 3 valores (puntuación, positivos y negativos) o 2 "
                f"(puntuación y clase), y la fila {number} tiene {len(row)}."
            )
    if len(cells[0]) == 2:
        return _parse_case_list(cells, known_names)
    return _parse_count_table(header, cells, known_names)
