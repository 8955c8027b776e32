"""The confusion matrix as a standalone SVG, which needs no style sheet."""

import math
from collections.abc import Sequence

from markupsafe import Markup

from calc.metrics.matrix import CELL_BY_ID, Matrix
from calc.metrics.values import Number
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import WIDTH
from calc.ui.charts.figure import Drawing
from calc.ui.charts.labels import estimate_text_width, truncate_names_to_width
from calc.ui.markup import Child

_TITLE = "Matriz de confusión"
_BINARY_CELLS = (("tp", "fn"), ("fp", "tn"))
_MAX_OPACITY = 0.36
_MAX_NAME_WIDTH = 112
_MARGIN = 8


def _draw_column_heading(name: str, centre: float, top: float, *, is_horizontal: bool) -> Markup:
    if is_horizontal:
        return svg.draw_text((centre, top - 7), name, anchor="middle")
    return svg.draw_text(
        (0, 0), name, transform=f"translate({centre + 4:.1f} {top - 6:.1f}) rotate(-90)"
    )


def _describe_counts(classes: Sequence[str], texts: list[list[str]]) -> str:
    return " ".join(
        f"Real {real}, predicha: "
        + "; ".join(
            f"{name}, {text}" for name, text in zip(classes, row, strict=True) if text != "0"
        )
        + "."
        for real, row in zip(classes, texts, strict=True)
        if set(row) != {"0"}
    )


def _draw_matrix(
    classes: Sequence[str], counts: Sequence[Sequence[Number | None]], *, binary: bool
) -> Drawing:
    class_count, names = len(classes), truncate_names_to_width(classes, _MAX_NAME_WIDTH)
    texts = [[numbers.format_cell_count(count) for count in row] for row in counts]
    name_width = max(map(estimate_text_width, names))
    left = 34 + name_width
    min_cell_width = max(estimate_text_width(text) for row in texts for text in row) + 6
    cell_width = max(min_cell_width, 24, (WIDTH - _MARGIN - left) / class_count)
    cell_height = 56 if class_count == 2 else min(max(24, 170 // class_count), 40)
    headings = (
        truncate_names_to_width(classes, cell_width) if cell_width >= min(name_width, 90) else None
    )
    top = 68 if headings else 54 + name_width
    width, height = (
        math.ceil(left + class_count * cell_width + _MARGIN - 1e-6),
        top + class_count * cell_height + _MARGIN,
    )
    rotation = f"translate(17 {top + class_count * cell_height / 2:.1f}) rotate(-90)"
    marks: list[Child] = [
        svg.draw_text(
            (left + min(class_count * cell_width, WIDTH - left) / 2, 40),
            "Clase predicha",
            "muted",
            "middle",
            bold=True,
        ),
        svg.draw_text((0, 0), "Clase real", "muted", "middle", bold=True, transform=rotation),
    ]
    for i, row in enumerate(counts):
        y, total = top + i * cell_height, sum(filter(None, row))
        marks += [
            svg.draw_text((left - 6, y + cell_height / 2 + 4.5), names[i], anchor="end"),
            _draw_column_heading(
                (headings or names)[i],
                left + (i + 0.5) * cell_width,
                top,
                is_horizontal=bool(headings),
            ),
        ]
        for j, count in enumerate(row):
            x = left + j * cell_width
            color = _BINARY_CELLS[i][j] if binary else "accent" if i == j else "alert"
            if count:
                opacity = max(_MAX_OPACITY * math.sqrt(count / total), 0.04)
                marks.append(svg.draw_rectangle((x, y), cell_width, cell_height, color, opacity))
            middle = x + cell_width / 2, y + cell_height / 2 + (14 if binary else 4.5)
            marks.append(
                svg.draw_text(
                    middle, texts[i][j], "text" if count else "muted", "middle", bold=i == j
                )
            )
            if binary:
                abbreviation = CELL_BY_ID[color].abbreviation
                marks.append(svg.draw_text((middle[0], y + 21), abbreviation, anchor="middle"))
    grid = "".join(
        f"M{left + i * cell_width:.1f},{top:.1f}v{class_count * cell_height}"
        f"M{left:.1f},{top + i * cell_height:.1f}h{class_count * cell_width:.1f}"
        for i in range(class_count + 1)
    )
    diagonal = "".join(
        f"M{left + i * cell_width:.1f},{top + i * cell_height:.1f}"
        f"h{cell_width:.1f}v{cell_height}h{-cell_width:.1f}z"
        for i in range(class_count)
    )
    marks += [svg.draw_path(grid, "grid"), svg.draw_path(diagonal, "text", 1.5)]
    drawing = svg.draw_svg(
        width, math.ceil(height), _TITLE, _describe_counts(classes, texts), marks
    )
    caption = "Cuanto más color, mayor parte de su fila. Los aciertos van recuadrados."
    return Drawing(drawing, "matriz-de-confusion", caption, width if width > WIDTH else None)


def draw_confusion_matrix(classes: Sequence[str], counts: Sequence[Sequence[Number]]) -> Drawing:
    """Draw `counts`, which may be weighted, with the true classes in rows."""
    return _draw_matrix(classes, counts, binary=False)


def draw_binary_confusion_matrix(matrix: Matrix, classes: Sequence[str]) -> Drawing:
    """`classes` is (positive, negative)."""
    return _draw_matrix(classes, [[matrix.tp, matrix.fn], [matrix.fp, matrix.tn]], binary=True)
