"""The distribution of scores: actual positives above the baseline, actual negatives below it."""

import math
from itertools import pairwise

from calc.lessons.shared.dot_plot import (
    BASELINE_Y,
    CLASS_ROWS,
    MAX_HEIGHTS,
    DotStack,
    build_dot_stacks,
    draw_stack_counts,
    draw_stacks,
)
from calc.metrics.matrix import CELL_BY_ID
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Exact, Number
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import PLOT_LEFT, Axis, Chart
from calc.ui.charts.figure import Drawing
from calc.ui.charts.labels import estimate_text_width, truncate_names_to_width
from calc.ui.charts.score_axis import build_score_axis, format_score
from calc.ui.markup import Child, tag

HEIGHT = 256
_BIN_COUNT = 25


def _compute_cumulative_counts(chart: Chart, ranking: ThresholdCounts) -> list[list[Exact]]:
    """Return each class's cumulative case count at every bin edge, from 0 to its total."""
    low, high = chart.x.low, chart.x.high
    edges = (low + (high / _BIN_COUNT - low / _BIN_COUNT) * index for index in range(1, _BIN_COUNT))
    # Round each edge, so that floating-point error cannot put a score of 0.12 below the edge 0.12.
    points = [ranking.get_operating_point(float(f"{edge:.14g}")) for edge in edges]
    return [
        [0, *[ranking.positives - point.tp for point in points], ranking.positives],
        [0, *[ranking.negatives - point.fp for point in points], ranking.negatives],
    ]


def _build_empty_chart(ranking: ThresholdCounts, classes: tuple[str, str]) -> Chart:
    x, y = build_score_axis(ranking, "Puntuación del modelo"), Axis("", 0, 1, ())
    chart = Chart("", x, y, HEIGHT, left=PLOT_LEFT)
    chart.add(svg.draw_path(f"M6,{BASELINE_Y}H{chart.right}", "muted"))
    for name, (_, _, direction) in zip(
        truncate_names_to_width(classes, 80), CLASS_ROWS, strict=True
    ):
        rotation = f"translate(16 {BASELINE_Y + 6 * direction}) rotate(-90)"
        chart.add(
            svg.draw_text(
                (0, 0), name, anchor="end" if direction > 0 else "start", transform=rotation
            )
        )
    return chart


def _draw_dot_plot(chart: Chart, stacks_by_class: list[list[DotStack]], threshold: float) -> Child:
    marks, threshold_x = [], chart.to_pixel(threshold, 0)[0]
    for class_row, stacks in zip(CLASS_ROWS, stacks_by_class, strict=True):
        positive_stacks = [stack for stack in stacks if stack.score >= threshold]
        marks += [
            draw_stacks(class_row, positive_stacks, class_row.positive_cell),
            draw_stacks(
                class_row,
                [stack for stack in stacks if stack not in positive_stacks],
                class_row.negative_cell,
            ),
            draw_stack_counts(chart, class_row, stacks, threshold_x),
        ]
    return marks


def _compute_max_bin_count(cumulative: list[Exact]) -> Exact:
    return max(end - start for start, end in pairwise(cumulative))


def _compute_full_scale(cumulative: list[Exact]) -> Number:
    """Return the count that gives a bar the maximum height. An outlying bar is truncated."""
    *_, second, first = sorted(end - start for start, end in pairwise(cumulative))
    return 1.4 * second if first > 3 * second > 30 else first or 1


def _draw_histograms(
    chart: Chart, cumulative_by_class: list[list[Exact]], predicted_negatives: tuple[Exact, Exact]
) -> Child:
    """Draw both histograms. The bin that contains the threshold is split into predicted
    positives and negatives.
    """
    marks = []
    width = (chart.right - chart.left) / _BIN_COUNT
    for cumulative, negative_count, (positive_cell, negative_cell, direction) in zip(
        cumulative_by_class, predicted_negatives, CLASS_ROWS, strict=True
    ):
        full_scale = _compute_full_scale(cumulative)
        paths, break_path = {positive_cell: "", negative_cell: ""}, ""
        for index, (start, end) in enumerate(pairwise(cumulative)):
            x = chart.left + width * index + 1
            y, split = BASELINE_Y + 1.5 * direction, min(max(negative_count, start), end)
            scale = MAX_HEIGHTS[direction] / max(full_scale, end - start)
            if end - start > full_scale:
                near_tip = y + 0.85 * direction * MAX_HEIGHTS[direction]
                break_path = svg.build_polyline_path(
                    [(x - 1.5, near_tip + 2), (x + width - 0.5, near_tip - 2)]
                )
            for cell, count in ((positive_cell, end - split), (negative_cell, split - start)):
                if count:
                    length = direction * count * scale
                    paths[cell] += f"M{x:.1f},{y:.1f}h{width - 2:.1f}v{length:.1f}H{x:.1f}z"
                    y += length
        marks.append(
            tag(
                "path",
                d=paths[positive_cell],
                **svg.build_paint_attributes(positive_cell, positive_cell),
            )
        )
        marks.append(
            tag("path", d=paths[negative_cell], **svg.build_paint_attributes(None, negative_cell))
        )
        marks.append(svg.draw_path(break_path, "paper", 4))
    return marks


def _draw_cell_counts(chart: Chart, x: float, y: float, *cells: tuple[str, Exact]) -> Child:
    """Draw the counts of two `cells` on either side of `x`, shifted to stay inside the figure."""
    before, after = (
        f"{CELL_BY_ID[c].abbreviation} {numbers.format_compact(n, 1)}" for c, n in cells
    )
    x = max(min(x, chart.width - 8 - estimate_text_width(after)), 26 + estimate_text_width(before))
    return (
        svg.draw_text((x - 6, y), before, cells[0][0], "end", bold=True, data_halo=""),
        svg.draw_text((x + 6, y), after, cells[1][0], bold=True, data_halo=""),
    )


def draw_score_strip(
    ranking: ThresholdCounts,
    threshold: Number,
    classes: tuple[str, str] = ("Positivos", "Negativos"),
) -> Drawing:
    """Chart the cases as a dot plot, or as histograms if the dots would overlap. High scores are
    positive.
    """
    chart = _build_empty_chart(ranking, classes)
    _, tp, fp = ranking.get_operating_point(threshold)
    fn, tn = ranking.positives - tp, ranking.negatives - fp
    x = chart.to_pixel(float(threshold), 0)[0]
    # The line has a gap for the lower counts, which it would cross near either edge.
    line = f"M{x:.1f},{chart.top + 6}V{chart.bottom - 27}m0,16V{chart.bottom}"
    chart.add(svg.draw_path(line, "text", 2))
    if stacks := build_dot_stacks(chart, ranking):
        chart.add(_draw_dot_plot(chart, stacks, float(threshold)))
        caption = "Cada pila es una puntuación."
    else:
        cumulative_by_class = _compute_cumulative_counts(chart, ranking)
        chart.add(_draw_histograms(chart, cumulative_by_class, (fn, tn)))
        above, below = (
            numbers.format_compact(_compute_max_bin_count(cumulative), 1)
            + (
                " (cortada)"
                if _compute_max_bin_count(cumulative) > _compute_full_scale(cumulative)
                else ""
            )
            for cumulative in cumulative_by_class
        )
        caption = (
            f"Cada clase, a su escala. Casos en la barra más larga: {above} arriba y {below} abajo."
        )

    chart.add(_draw_cell_counts(chart, x, chart.top + 2, ("fn", fn), ("tp", tp)))
    chart.add(_draw_cell_counts(chart, x, chart.bottom - 14, ("tn", tn), ("fp", fp)))
    chart.title = f"Avisa con puntuación {format_score(threshold)} o más"
    if math.isinf(threshold):
        chart.title = "No avisa nunca"
    description = (
        f"Positivos reales con aviso: {tp}; sin aviso: {fn}. "
        f"Negativos reales con aviso: {fp}; sin aviso: {tn}."
    )
    return chart.draw("casos-y-umbral", description, caption)
