"""The decision curve: the net benefit of acting on probabilities, at each threshold."""

from collections.abc import Sequence
from itertools import pairwise

from calc.metrics.calibration import compute_decision_curve
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Number
from calc.text import numbers
from calc.ui.charts.cache import build_cached
from calc.ui.charts.chart import Chart, build_linear_axis, build_unit_axis
from calc.ui.charts.figure import Drawing
from calc.ui.charts.legend import SERIES_STYLES, add_legend
from calc.ui.charts.svg import Point

HEIGHT = 240
_DESCRIBED_THRESHOLDS = (0.1, 0.25, 0.5)

type NamedRanking = tuple[str, ThresholdCounts]


def _clip_below(points: Sequence[Point], floor: float) -> list[list[Point]]:
    """Clip the line through `points` at y = `floor`, and return the pieces above it.

    >>> _clip_below([(0, 1), (1, -1), (2, -3), (3, 1)], floor=0)
    [[(0, 1), (0.5, 0)], [(2.75, 0), (3, 1)]]
    """
    polylines = [[points[0]]] if points[0][1] >= floor else []
    for (x0, y0), (x1, y1) in pairwise(points):
        if (y0 >= floor) != (y1 >= floor):
            crossing = x0 + (x1 - x0) * (floor - y0) / (y1 - y0), floor
            if y1 >= floor:
                polylines.append([])
            polylines[-1].append(crossing)
        if y1 >= floor:
            polylines[-1].append((x1, y1))
    return polylines


def _build_static_chart(models: tuple[NamedRanking, ...]) -> tuple[Chart, str]:
    """Build the chart of the elements that do not depend on the threshold, and its text
    alternative.
    """
    curves = [build_cached(ranking, None, compute_decision_curve, ranking) for _, ranking in models]
    max_benefit = float(models[0][1].prevalence) or 0.1
    y_axis = build_linear_axis("Beneficio neto", -max_benefit / 5, max_benefit, 6)
    chart = Chart("Curva de decisión", build_unit_axis("Umbral de probabilidad"), y_axis, HEIGHT)
    chart.add_line([(0, 0), (1, 0)], "muted", 1.5)
    treat_all_lines = _clip_below([(b.threshold, b.flag_all) for b in curves[0]], y_axis.low)
    for polyline in treat_all_lines:
        chart.add_line(polyline, "muted", 1.5, "2 4")
    for curve, style in reversed([*zip(curves, SERIES_STYLES[: len(curves)], strict=True)]):
        for polyline in _clip_below([(b.threshold, b.model) for b in curve], y_axis.low):
            chart.add_line(polyline, style.color, 2.5 if len(models) == 1 else 2, style.dashes)
    if treat_all_lines:
        chart.place_label(*treat_all_lines[0][-1], "avisar siempre", "muted")
    chart.place_label(0.9, 0, "nunca", "muted")
    if len(models) > 1:
        add_legend(chart, [name for name, _ in models], [""] * len(models))
    descriptions = [
        f"{name or 'Beneficio neto'}: "
        + "; ".join(
            f"{numbers.format_decimal(point.model)} con el umbral "
            f"{numbers.format_significant(point.threshold)}"
            for point in curve
            if point.threshold in _DESCRIBED_THRESHOLDS
        )
        for (name, _), curve in zip(models, curves, strict=True)
    ]
    return chart, ". ".join(descriptions) + "."


def draw_decision_curves(
    models: Sequence[NamedRanking], threshold: Number | None = None
) -> Drawing:
    """Chart up to `len(SERIES_STYLES)` models of the same cases, whose scores must be
    probabilities.
    """
    static_chart, description = build_cached(models[0][1], None, _build_static_chart, tuple(models))
    chart = static_chart.copy()
    if threshold is not None and 0 < threshold < 1:
        x = float(threshold)
        chart.add_line([(x, chart.y.low), (x, chart.y.high)], "text", 1)
        chart.place_label(x, chart.y.high, f"umbral {numbers.format_significant(x, 3)}")
    caption = "El modelo ayuda donde su curva va por encima de «siempre» y de «nunca»."
    return chart.draw("curva-de-decision", description, caption)
