"""A dot plot of cases with few distinct scores. Each stack is one dot wide and centered on its
score, so that no threshold appears to split it.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import find_looser_threshold
from calc.metrics.values import Exact
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import Chart
from calc.ui.charts.labels import estimate_text_width
from calc.ui.markup import Child, tag

BASELINE_Y = 106
MAX_HEIGHTS = {-1: 60, 1: 76}
"""The maximum stack height in pixels, by direction from `BASELINE_Y`."""
_MIN_PITCH, _MAX_PITCH = 7.2, 12
_RADIUS_PER_PITCH = 0.39
_MAX_DOTS = 8


class ClassRow(NamedTuple):
    """An actual class: its two confusion-matrix cells, and the direction in which its stacks
    grow.
    """

    positive_cell: str
    negative_cell: str
    direction: int


CLASS_ROWS = ClassRow("tp", "fn", -1), ClassRow("fp", "tn", 1)


class DotStack(NamedTuple):
    score: float
    x: float
    case_count: Exact
    bar_length: float
    """The length in pixels of the bar that replaces the dots, or 0 if each case has a dot."""
    pitch: float
    """The distance in pixels between its dots, which sets their size."""


def _build_class_stacks(
    class_row: ClassRow, counts: list[tuple[float, float, Exact]], pitch: float
) -> list[DotStack]:
    """Build one class's stacks. A single stack over `_MAX_DOTS` becomes a bar; if there are
    several, all stacks become bars with a common scale.
    """
    oversized_counts = [n for *_, n in counts if n > _MAX_DOTS or n != int(n)]
    scale = MAX_HEIGHTS[class_row.direction] / max([n for *_, n in counts], default=1)
    return [
        DotStack(
            score,
            x,
            n,
            max(float(n * scale), 1.5) if oversized_counts[1:] or n in oversized_counts else 0,
            pitch,
        )
        for score, x, n in counts
    ]


def iterate_score_groups(ranking: ThresholdCounts) -> Iterator[tuple[float, Exact, Exact]]:
    """Yield `(score, positive_count, negative_count)` for each distinct score, strictest first."""
    previous_point = ranking.get_operating_point(ranking.flag_none_threshold)
    while (score := find_looser_threshold(ranking, previous_point.threshold)) is not None:
        point = ranking.get_operating_point(score)
        yield score, point.tp - previous_point.tp, point.fp - previous_point.fp
        previous_point = point


def build_dot_stacks(chart: Chart, ranking: ThresholdCounts) -> list[list[DotStack]] | None:
    """Return the stacks of each class, or `None` if two stacks would overlap."""
    counts_by_class: list[list[tuple[float, float, Exact]]] = [[], []]
    previous_x, pitch = -math.inf, float(_MAX_PITCH)
    for score, *counts in iterate_score_groups(ranking):
        x = chart.to_pixel(score, 0)[0]
        if abs(x - previous_x) < _MIN_PITCH:
            return None
        max_count = max(*counts, 1)
        pitch = min(pitch, abs(x - previous_x), MAX_HEIGHTS[-1] / (max_count + 0.4))
        previous_x = x
        for class_counts, count in zip(counts_by_class, counts, strict=True):
            if count:
                class_counts.append((score, x, count))
    return [
        _build_class_stacks(class_row, class_counts, max(pitch, _MIN_PITCH))
        for class_row, class_counts in zip(CLASS_ROWS, counts_by_class, strict=True)
    ]


def draw_stacks(class_row: ClassRow, stacks: list[DotStack], cell: str) -> Child:
    """Draw `stacks` in the style of the confusion-matrix cell `cell`."""
    centers = [
        (stack.x, BASELINE_Y + class_row.direction * (row + 0.9) * stack.pitch)
        for stack in stacks
        if not stack.bar_length
        for row in range(int(stack.case_count))
    ]
    start = BASELINE_Y + 2 * class_row.direction
    bars = "".join(
        f"M{stack.x - 2:.1f},{start}h4v{class_row.direction * stack.bar_length:.1f}h-4z"
        for stack in stacks
        if stack.bar_length
    )
    paint = svg.build_paint_attributes(cell if cell == class_row.positive_cell else None, cell)
    radius = round(_RADIUS_PER_PITCH * (stacks[0].pitch if stacks else _MIN_PITCH), 1)
    return svg.draw_cases(cell, centers, radius), tag("path", d=bars, **paint)


def draw_stack_counts(
    chart: Chart, class_row: ClassRow, stacks: list[DotStack], threshold_x: float
) -> Child:
    """Label each bar with its count, on a side that has no other stack or `threshold_x` within
    the label's width.
    """
    obstacles, labels = (
        [chart.left - 26, chart.width, threshold_x, *[stack.x for stack in stacks]],
        [],
    )
    for stack in stacks:
        if not stack.bar_length:
            continue
        text = numbers.format_compact(stack.case_count, 1)
        for direction, anchor in ((-1, "end"), (1, "start")):
            label_width = estimate_text_width(text) + 7
            if not any(
                3 < direction * (obstacle - stack.x) < label_width for obstacle in obstacles
            ):
                y = BASELINE_Y + class_row.direction * max(stack.bar_length - 4, 10) + 4.5
                labels.append(svg.draw_text((stack.x + 6 * direction, y), text, "muted", anchor))
                obstacles.append(stack.x + direction * (label_width - 2))
                break
    return tag("g", labels)
