"""Renders confidence intervals: their limits as results, and a forest plot."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from calc.metrics.intervals import Interval
from calc.metrics.values import Missing, Number, Value
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import Axis, Chart
from calc.ui.markup import Child, join, tag
from calc.ui.metric import render_result

_MAX_PLACES = 9
_ROW_HEIGHT = 44
_SECONDARY_OFFSET = 11


class IntervalRow(NamedTuple):
    name: str
    value: Number
    interval: Interval
    secondary_interval: Interval | None = None
    """The same estimate's interval under other conditions, drawn just below."""
    color: str = "accent"


def count_decimal_places(interval: Interval | Missing) -> int:
    """Return the decimal places, at least 3, needed to distinguish the limits of `interval`."""
    places = 3
    if not isinstance(interval, Missing):
        while (interval.high - interval.low) * 10**places < 3 and places < _MAX_PLACES:
            places += 1
    return places


def format_limits(interval: Interval) -> str:
    """
    >>> format_limits(Interval(0.3906, 0.8619)), format_limits(Interval(0.66637, 0.66696))
    ('0.391 a 0.862', '0.6664 a 0.6670')
    """
    return " a ".join(
        numbers.format_decimal(limit, count_decimal_places(interval)) for limit in interval
    )


def render_limits(result_id: str, interval: Interval | Missing) -> Markup:
    """Render the results `{result_id}_low` and `{result_id}_high`."""
    low_id, high_id = f"{result_id}_low", f"{result_id}_high"
    if isinstance(interval, Missing):
        return join(
            render_result(low_id, interval),
            tag("span", render_result(high_id, interval), hidden=True),
        )
    low, high = (
        numbers.format_decimal(limit, count_decimal_places(interval)) for limit in interval
    )
    return join(
        render_result(low_id, interval.low, low), " a ", render_result(high_id, interval.high, high)
    )


def format_estimate(value: Value, interval: Interval | Missing) -> str:
    """Format `value` with as many decimals as the limits of `interval`."""
    return numbers.format_decimal(value, count_decimal_places(interval))


def format_level(level: Number) -> str:
    return numbers.format_percent(level, 2)


def _draw_row(chart: Chart, row: IntervalRow, top: float) -> Child:
    def to_pixel_x(value: Number) -> float:
        return chart.to_pixel(float(value), 0)[0]

    low, high, y = to_pixel_x(row.interval.low), to_pixel_x(row.interval.high), top + 27
    whiskers = f"M{low:.1f},{y - 5}v10m0,-5H{high:.1f}m0,-5v10"
    value_label = f"{format_estimate(row.value, row.interval)} ({format_limits(row.interval)})"
    if len(row.name) + len(value_label) > 42:
        value_label = format_estimate(row.value, row.interval)
    marks = [
        svg.draw_text((chart.left + 5, top + 15), row.name, bold=True, data_halo=""),
        svg.draw_text((chart.right - 3, top + 15), value_label, anchor="end", data_halo=""),
        svg.draw_path(whiskers, row.color, 2.5),
        svg.draw_path(svg.build_circles_path([(to_pixel_x(row.value), y)], 2.5), row.color, 5),
    ]
    if row.secondary_interval:
        start, end = map(to_pixel_x, row.secondary_interval)
        # An interval narrower than a pixel must still leave a mark.
        path_data = f"M{start - 0.5:.1f},{y + _SECONDARY_OFFSET}H{end + 0.5:.1f}"
        marks.append(svg.draw_path(path_data, "second", 4))
    return marks


def build_interval_chart(
    title: str,
    axis: Axis,
    rows: Sequence[IntervalRow],
    legend: tuple[str, str] | None = None,
    reference: float | None = None,
) -> Chart:
    """Build a forest plot of `rows`. `legend` names the primary and secondary intervals;
    `reference` is the position of a dashed vertical line.
    """
    row_height = _ROW_HEIGHT + (6 if legend else 0)
    legend_height = 22 if legend else 0
    # A blank tick widens the left margin enough for the first label of the other axis.
    chart = Chart(
        title, axis, Axis("", 0, 1, [(0, " ")]), 76 + legend_height + row_height * len(rows)
    )
    if reference is not None:
        chart.add_line([(reference, 0), (reference, 1)], "text", 1.5, "4 3")
    if legend:
        legend_y = chart.top + 9
        chart.add(
            svg.draw_rectangle((0, chart.top - 2), chart.width, legend_height + 2, "paper"),
            svg.draw_path(f"M12,{legend_y - 5}v10m0,-5h20m0,-5v10", "accent", 2.5),
            svg.draw_text((38, legend_y + 4), legend[0]),
            svg.draw_path(f"M150,{legend_y}h20", "second", 4),
            svg.draw_text((176, legend_y + 4), legend[1]),
        )
    for index, row in enumerate(rows):
        chart.add(_draw_row(chart, row, chart.top + legend_height + index * row_height))
    return chart


def describe_intervals(rows: Sequence[IntervalRow]) -> str:
    """Return the text alternative of the chart of `rows`."""
    return " ".join(
        f"{row.name}: {format_estimate(row.value, row.interval)}, de {format_limits(row.interval)}."
        for row in rows
    )
