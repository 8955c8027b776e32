"""The chart of total cost against threshold."""

import math
from fractions import Fraction
from itertools import pairwise

from calc.metrics.calibration import has_probabilities
from calc.metrics.costs import (
    Costs,
    compute_cost,
    compute_cost_curve,
    compute_theoretical_threshold,
    minimize_cost,
)
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import find_looser_threshold
from calc.metrics.values import Missing, Number
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.cache import build_cached
from calc.ui.charts.chart import PLOT_LEFT, Axis, Chart, build_linear_axis
from calc.ui.charts.figure import Drawing
from calc.ui.charts.score_axis import (
    build_score_axis,
    format_threshold_label,
    format_threshold_list,
    simplify_threshold,
)
from calc.ui.markup import tag

DEFAULT_THRESHOLD = Fraction(1, 2)
_MAX_DRAWN_TIES = 200
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _format_three_digits(cost: Number) -> str:
    units = cost and Fraction(cost) / Fraction(10) ** (math.floor(math.log10(cost)) - 2)
    return f"{'' if units == int(units) else '≈ '}{numbers.format_significant(cost, 3)}"


def format_cost(cost: Number) -> str:
    """Format `cost`. Values below 0.1 keep three significant digits, because the unit is
    arbitrary.

    >>> [format_cost(Fraction(text)) for text in ("18", "0.001", "0.0014", "1/300")]
    ['18', '0.001', '0.0014', '≈ 0.00333']
    """
    return numbers.format_compact(cost) if cost >= 0.1 else _format_three_digits(cost)


def _format_short_cost(cost: Number) -> str:
    text = format_cost(cost)
    return text if len(text) <= 9 else _format_three_digits(cost)


def _build_cost_axis(max_cost: float) -> Axis:
    """Build a y axis up to `max_cost` whose tick labels have at most four characters, so that
    the plot starts at `PLOT_LEFT`.
    """
    power = 0 if not max_cost or 1 <= max_cost <= 7000 else 3 * math.floor(math.log10(max_cost) / 3)
    unit = 10.0**power
    label = f"Coste (× 10{str(power).translate(_SUPERSCRIPTS)})" if power else "Coste total"
    _, low, high, ticks, _ = build_linear_axis(label, 0, max_cost / unit)
    return Axis(label, low, high * unit, [(value * unit, text) for value, text in ticks])


def _find_equivalent_interval(
    chart: Chart, ranking: ThresholdCounts, threshold: float
) -> tuple[float, float]:
    """Return the interval of thresholds that give the same predictions as `threshold`, clamped
    to the x axis.
    """
    next_threshold = find_looser_threshold(ranking, threshold)
    ends = threshold, -ranking.flag_none_threshold if next_threshold is None else next_threshold
    first, last = (min(max(end, chart.x.low), chart.x.high) for end in ends)
    return first, last


def _build_static_chart(ranking: ThresholdCounts, costs: Costs, height: int) -> Chart:
    points = [(threshold, cost) for threshold, _, cost in compute_cost_curve(ranking, costs)]
    x, y = build_score_axis(ranking, "Umbral"), _build_cost_axis(max(cost for _, cost in points))
    chart = Chart("Lo que cuesta cada umbral", x, y, height, left=PLOT_LEFT)
    chart.reserve_slider_track()
    min_cost, best_thresholds = minimize_cost(ranking, costs)
    intervals = [
        _find_equivalent_interval(chart, ranking, optimum)
        for optimum in best_thresholds[:: len(best_thresholds) // _MAX_DRAWN_TIES + 1]
    ]
    ends = [[chart.to_pixel(end, float(min_cost)) for end in interval] for interval in intervals]
    highlight_path = "".join(map(svg.build_polyline_path, ends))
    paint = svg.build_paint_attributes(stroke="accent")
    chart.add(
        tag("path", d=highlight_path, stroke_width=9, stroke_linecap="round", opacity=0.45, **paint)
    )
    # The cost is constant from each observed score to the next looser one, or to the end of the
    # axis.
    segments = pairwise([*points, (-ranking.flag_none_threshold, 0)])
    chart.add_line(
        [(score, cost) for (start, cost), (end, _) in segments for score in (start, end)], "accent"
    )

    labels = [
        (
            sum(intervals[0]) / 2,
            float(min_cost),
            f"mínimo: {_format_short_cost(min_cost)}",
            "accent",
        )
    ]
    if has_probabilities(ranking) and x.high > DEFAULT_THRESHOLD:
        default_cost = compute_cost(ranking, DEFAULT_THRESHOLD, costs)
        chart.add_dot(0.5, float(default_cost), "alert", 7, hollow=True)
        labels.append(
            (
                0.5,
                float(default_cost),
                f"con {numbers.format_exact(DEFAULT_THRESHOLD)}: "
                f"{_format_short_cost(default_cost)}",
                "alert",
            )
        )
    theoretical = compute_theoretical_threshold(costs)
    if (
        has_probabilities(ranking)
        and not isinstance(theoretical, Missing)
        and theoretical <= x.high
    ):
        chart.add_line(
            [(float(theoretical), 0), (float(theoretical), y.high)], "second", 1.5, "5 4"
        )
        labels.append(
            (
                float(theoretical),
                y.high,
                f"teórico: {numbers.format_compact(theoretical)}",
                "second",
            )
        )
    for label in labels:
        chart.place_label(*label)
    return chart


def draw_cost_curve(
    ranking: ThresholdCounts, threshold: Number | None, costs: Costs, height: int = 220
) -> Drawing:
    """Chart the cost of each threshold, marking `threshold` unless it is `None`. `ranking` must
    not be empty.
    """
    chart = build_cached(ranking, height, _build_static_chart, ranking, costs, height).copy()
    min_cost, best_thresholds = minimize_cost(ranking, costs)
    optima = format_threshold_list(best_thresholds, ranking)
    description = f"El mínimo es {format_cost(min_cost)}, con {optima}."
    if threshold is not None:
        cost, label = (
            compute_cost(ranking, threshold, costs),
            format_threshold_label(simplify_threshold(ranking, threshold)),
        )
        chart.add_drop_line(float(threshold), float(cost), "text")
        chart.add_dot(float(threshold), float(cost), "text", 4.5)
        chart.place_label(float(threshold), float(cost), f"ahora: {_format_short_cost(cost)}")
        description = f"Ahora ({label}) el coste es {format_cost(cost)}. {description}"
    return chart.draw("coste-por-umbral", description)
