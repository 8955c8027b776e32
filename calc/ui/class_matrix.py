"""Renders a multiclass confusion matrix, with true classes in rows."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from calc.metrics.multiclass import ClassMatrix
from calc.metrics.values import Exact
from calc.text import numbers
from calc.ui.hyphenation import render_hyphenated
from calc.ui.layout import render_note, render_scrollable
from calc.ui.markup import Child, join, tag

_MAX_UNROTATED_CLASSES = 8
_MAX_SHADE = 42
"""The colour percentage of a cell that holds its whole row. Text stays legible on it."""
SHADING_NOTE = "Cuanto más color, mayor parte de su fila. Los aciertos van recuadrados."


class AxisTitles(NamedTuple):
    rows: str
    columns: str


CLASS_AXES = AxisTitles("Clase real", "Clase predicha")


def compute_shade(count: Exact, row_total: Exact) -> int:
    """Return a cell's colour percentage. The square root separates the small values of `count /
    row_total`, which are most of the errors.
    """
    return math.ceil(_MAX_SHADE * math.sqrt(count / row_total)) if count else 0


def render_class_cell(content: Child, css_class: str, shade_percent: int = 0) -> Markup:
    return tag(
        "td",
        content,
        class_=css_class,
        style=f"--shade:{shade_percent}%" if shade_percent else None,
    )


def render_class_table(
    caption: str,
    labels: Sequence[str],
    rows: Iterable[Child],
    max_digits: int,
    *,
    editable: bool = False,
    axes: AxisTitles = CLASS_AXES,
) -> Markup:
    """Render the table around `rows`, with both axes named. If `editable`, add a last column for
    controls. `max_digits`, the length of the longest count, sets the printed font size.
    """
    axis_header = tag("th", tag("span", axes.columns), colspan=len(labels), scope="colgroup")
    corner = tag("th", axes.rows, rowspan=2, scope="col", class_="classes__corner")
    column_headers = [
        tag("th", tag("span", render_hyphenated(label)), scope="col") for label in labels
    ]
    controls_header = tag("td", rowspan=2) if editable else None
    head = tag("thead", tag("tr", corner, axis_header, controls_header), tag("tr", column_headers))
    css_class = "classes classes--editable" if editable else "classes"
    table = tag("table", head, tag("tbody", rows), class_=css_class, aria_label=caption)
    frame_class = (
        "classes-frame classes-frame--many"
        if len(labels) > _MAX_UNROTATED_CLASSES
        else "classes-frame"
    )
    style = f"--classes:{len(labels)};--widest:{max_digits}"
    return tag("div", render_scrollable(caption, table), class_=frame_class, style=style)


def _count_max_digits(matrix: ClassMatrix) -> int:
    return len(numbers.format_cell_count(max(map(max, matrix.counts))))


def _render_count_cell(count: Exact, css_class: str, shade_percent: int = 0) -> Markup:
    return render_class_cell(numbers.format_cell_count(count), css_class, shade_percent)


def _render_row(label: str, cells: Child) -> Markup:
    return tag("tr", tag("th", tag("span", render_hyphenated(label)), scope="row"), cells)


def render_class_matrix(
    matrix: ClassMatrix, *, show_legend: bool = True, axes: AxisTitles = CLASS_AXES
) -> Markup:
    """Render `matrix` with each cell shaded by its proportion of its row."""
    rows = []
    for i, (label, counts) in enumerate(zip(*matrix, strict=True)):
        total = sum(counts)
        cells = [
            _render_count_cell(count, "hit" if i == j else "miss", compute_shade(count, total))
            for j, count in enumerate(counts)
        ]
        rows.append(_render_row(label, cells))
    table = render_class_table(
        "Matriz de confusión", matrix.labels, rows, _count_max_digits(matrix), axes=axes
    )
    return join(table, render_note(SHADING_NOTE) if show_legend else None)


def render_one_vs_rest_matrix(matrix: ClassMatrix, positive_index: int) -> Markup:
    """Render `matrix` with each cell coloured as its binary cell when the class at
    `positive_index` is positive.
    """
    rows = []
    for i, (label, counts) in enumerate(zip(*matrix, strict=True)):
        positive_class, negative_class = (
            ("as-tp", "as-fn") if i == positive_index else ("as-fp", "as-tn")
        )
        css_classes = [
            positive_class if j == positive_index else negative_class for j in range(len(counts))
        ]
        rows.append(_render_row(label, map(_render_count_cell, counts, css_classes)))
    return render_class_table(
        "La matriz, vista desde una clase", matrix.labels, rows, _count_max_digits(matrix)
    )
