"""A forest plot: one metric's value and interval in each group."""

import math
from collections.abc import Sequence

from calc.metrics.intervals import Interval
from calc.metrics.values import Missing, Number, Value
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import BOTTOM_MARGIN, TOP_MARGIN, WIDTH, Axis, Chart, build_linear_axis
from calc.ui.charts.figure import Drawing
from calc.ui.charts.labels import estimate_text_width, truncate_names_to_width, truncate_to_width
from calc.ui.intervals import format_limits
from calc.ui.markup import Child

type GroupRow = tuple[str, Value, Interval | Missing]

_ROW_HEIGHT = 20
_HEADING_HEIGHT = 22
_MAX_NAME_WIDTH = 128
_MAX_VISIBLE_ROWS = 15


def _build_axis(label: str, rows: Sequence[GroupRow], reference: Number | None) -> Axis:
    extremes = [value for _, value, _ in rows if not isinstance(value, Missing)]
    extremes += [
        limit for *_, limits in rows if not isinstance(limits, Missing) for limit in limits
    ]
    extremes += [] if reference is None else [reference]
    finite = [float(extreme) for extreme in extremes if math.isfinite(extreme)] or [0, 1]
    low, high = min(finite), max(finite)
    if low == high and 0 <= low <= 1:
        low, high = 0, 1
    axis = build_linear_axis(label, low, high, 4)
    if len(axis.ticks) * max(estimate_text_width(text) for _, text in axis.ticks) > 175:
        return axis._replace(ticks=[axis.ticks[0], axis.ticks[-1]])
    return axis


def _draw_row(chart: Chart, y: float, value: Value, interval: Interval | Missing) -> Child:
    if isinstance(value, Missing):
        label_text = numbers.format_decimal(value)
        return svg.draw_text((chart.left + 5, y + 4.5), label_text, "muted", data_halo="")
    centre = [(chart.to_pixel(float(value), 0)[0], y)]
    if isinstance(interval, Missing):
        return svg.draw_path(svg.build_circles_path(centre, 4), "accent", 1.5)
    low, high = (chart.to_pixel(float(limit), 0)[0] for limit in interval)
    return (
        svg.draw_path(f"M{low:.1f},{y - 4}v8m0,-4H{high:.1f}m0,-4v8", "accent", 2),
        svg.draw_path(svg.build_circles_path(centre, 2), "accent", 4),
    )


def _describe_row(name: str, value: Value, interval: Interval | Missing) -> str:
    limits = "" if isinstance(interval, Missing) else f", de {format_limits(interval)}"
    return f"{name}: {numbers.format_decimal(value)}{limits}."


def draw_forest_plot(
    title: str,
    rows: Sequence[GroupRow],
    reference: tuple[str, Number] | None = None,
    axis_label: str = "",
) -> Drawing:
    """Draw one line for each of `rows`. `reference` is the label and value of a dashed line,
    such as the pooled value.
    """
    names = truncate_names_to_width([name for name, *_ in rows], _MAX_NAME_WIDTH)
    axis = _build_axis(axis_label, rows, reference[1] if reference else None)
    left = max(22, max(map(estimate_text_width, names), default=0) + 12)
    height = round(TOP_MARGIN + _HEADING_HEIGHT + _ROW_HEIGHT * len(rows) + BOTTOM_MARGIN)
    chart = Chart(truncate_to_width(title, WIDTH - 6), axis, Axis("", 0, 1, ()), height, left=left)
    rows_top = chart.top + _HEADING_HEIGHT
    chart.add(svg.draw_rectangle((0, chart.top - 2), WIDTH, _HEADING_HEIGHT + 2, "paper"))
    if len(rows) > _MAX_VISIBLE_ROWS:
        # On a phone the axis below is then a screen or more away.
        chart.add_x_tick_labels(rows_top - 4)
    description = [_describe_row(*row) for row in rows]
    if reference:
        reference_x = chart.to_pixel(float(reference[1]), 0)[0]
        label_text = (
            f"{truncate_to_width(reference[0], 200)}: {numbers.format_decimal(reference[1])}"
        )
        half_width = estimate_text_width(label_text) / 2
        position = (
            min(max(reference_x, half_width), WIDTH - half_width),
            rows_top - (20 if len(rows) > _MAX_VISIBLE_ROWS else 8),
        )
        chart.add(
            svg.draw_path(f"M{reference_x:.1f},{rows_top}V{chart.bottom}", "text", 1.5, "4 3"),
            svg.draw_text(position, label_text, anchor="middle"),
        )
        description.insert(0, f"{label_text}.")
    for index, (name, (_, value, interval)) in enumerate(zip(names, rows, strict=True)):
        y = rows_top + (index + 0.5) * _ROW_HEIGHT
        if index % 2:
            corner = 0, y - _ROW_HEIGHT / 2
            chart.add(svg.draw_rectangle(corner, WIDTH, _ROW_HEIGHT, "text", 0.05))
        label = svg.draw_text((left - 7, y + 4.5), name, anchor="end")
        chart.add(label, _draw_row(chart, y, value, interval))
    has_missing_interval = any(
        isinstance(i, Missing) and not isinstance(v, Missing) for _, v, i in rows
    )
    caption = "El punto es el valor observado, y la barra, su intervalo."
    caption += " Un círculo vacío es un valor sin intervalo." * has_missing_interval
    return chart.draw("intervalos-por-grupo", " ".join(description), caption)
