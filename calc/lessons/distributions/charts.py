"""The two density curves with their error areas, and the ROC curve that they determine."""

import math
from functools import lru_cache

from markupsafe import Markup

from calc.metrics.binormal import Binormal, BinormalRates, Normal
from calc.metrics.values import Number
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import PLOT_LEFT, Axis, Chart, build_linear_axis, build_unit_axis
from calc.ui.charts.figure import Drawing
from calc.ui.markup import tag
from calc.ui.sliders import SliderSteps

HEIGHT = 250

_Z_GRID = [step / 6 for step in range(-24, 25)]
_MIN_SLIDER_STEPS = 60
_HEADROOM = 1.15
"""The height of the density axis, in units of the highest peak; the legend is above it."""


def format_threshold(model: Binormal, threshold: Number) -> str:
    """Format `threshold` with enough decimals to resolve 1 % of the smaller deviation."""
    decimals = 2 - math.floor(math.log10(min(normal.deviation for normal in model)))
    return numbers.format_compact(threshold, max(2, decimals), mark_approximate=False)


def format_rate(rate: float) -> str:
    return numbers.format_percent(clamp_rate(rate), mark_approximate=False)


def clamp_rate(rate: float) -> float:
    """Keep `rate` strictly between 0 and 1, as a normal tail is even where a float is not."""
    return min(max(rate, math.ulp(0)), math.nextafter(1, 0))


@lru_cache(maxsize=2)
def _build_marker_axis(model: Binormal) -> Axis:
    limits = [float(mean + z * deviation) for mean, deviation in model for z in (-3, 3)]
    axis = build_linear_axis("Valor del marcador", min(limits), max(limits))
    has_long_labels = max(len(text) for _, text in axis.ticks) > 5
    return axis._replace(ticks=axis.ticks[::2]) if has_long_labels else axis


@lru_cache(maxsize=2)
def build_threshold_steps(model: Binormal) -> SliderSteps:
    """Build slider steps along the marker's axis, spaced by a power of ten."""
    axis = _build_marker_axis(model)
    exponent = math.floor(math.log10((axis.high - axis.low) / _MIN_SLIDER_STEPS))
    step = 10.0**exponent
    # Three decimals would have the ambiguous shape «1.500».
    decimals = 4 if exponent == -3 else max(0, -exponent)
    indices = range(round(axis.low / step), round(axis.high / step) + 1)
    return SliderSteps(f"{index * step:.{decimals}f}" for index in indices)


def _sample_density(normal: Normal, axis: Axis, start: float, end: float) -> list[svg.Point]:
    """Return points of the density of `normal` from `start` to `end`, both clamped to `axis`."""
    low, high = sorted(min(max(value, axis.low), axis.high) for value in (start, end))
    inner_values = (normal.mean + z * normal.deviation for z in _Z_GRID)
    values = [low, *(value for value in inner_values if low < value < high), high]
    return [(value, normal.compute_density(value)) for value in values]


def _to_floats(model: Binormal) -> Binormal:
    return Binormal(*(Normal(*map(float, normal)) for normal in model))


@lru_cache(maxsize=2)
def _build_density_chart(model: Binormal) -> Chart:
    axis = _build_marker_axis(model)
    normals = _to_floats(model)
    peaks = [normal.compute_density(float(normal.mean)) for normal in normals]
    density_axis = Axis("Densidad", 0, _HEADROOM * max(peaks), [])
    chart = Chart("Dos campanas y un corte", axis, density_axis, HEIGHT, left=PLOT_LEFT)
    chart.reserve_slider_track()
    styles = ("Negativos", "tn", "6 3"), ("Positivos", "tp", None)
    legend_positions = (chart.left + 6, chart.right - 108)[:: model.direction]
    for normal, (name, color, dashes), left in zip(normals, styles, legend_positions, strict=True):
        chart.add_line(_sample_density(normal, axis, -math.inf, math.inf), color, 2.5, dashes)
        chart.add(
            svg.draw_path(f"M{left:.1f},{chart.top + 8}h24", color, 2.5, dashes),
            svg.draw_text((left + 29, chart.top + 12), name, color, bold=True, data_halo=""),
        )
    return chart


def _shade_tail(chart: Chart, normal: Normal, threshold: float, side: int, color: str) -> None:
    points = _sample_density(normal, chart.x, threshold, side * math.inf)
    outline = [(points[0][0], 0.0), *points, (points[-1][0], 0.0)]
    path = svg.build_polyline_path(chart.to_pixel(*point) for point in outline)
    chart.add(tag("path", d=f"{path}z", opacity=0.6, **svg.build_paint_attributes(color)))


def draw_densities(model: Binormal, threshold: Number) -> Drawing:
    chart, rates = _build_density_chart(model).copy(), model.compute_rates(threshold)
    cut, (negative, positive) = float(threshold), _to_floats(model)
    errors = (
        (negative, model.direction, "fp", f"FP {format_rate(rates.fpr)}"),
        (positive, -model.direction, "fn", f"FN {format_rate(rates.fnr)}"),
    )
    for normal, side, color, _ in errors:
        _shade_tail(chart, normal, cut, side, color)
    if chart.x.low <= cut <= chart.x.high:
        chart.add_line([(cut, 0), (cut, chart.y.high / _HEADROOM)], "text", 2)
    # At different heights, so that they do not overlap when the cut is near an edge.
    for (_, side, color, label), height in zip(errors, (0.22, 0.34), strict=True):
        anchor = "start" if side > 0 else "end"
        chart.add_label(cut, height * chart.y.high, label, color, anchor, (6 * side, 0))
    description = (
        f"Con el corte en {format_threshold(model, threshold)}, da positivo el "
        f"{format_rate(rates.fpr)} de los negativos y se escapa el {format_rate(rates.fnr)} de los "
        "positivos."
    )
    return chart.draw("campanas", description, "Cada zona sombreada es un error.")


@lru_cache(maxsize=2)
def _build_roc_chart(model: Binormal) -> Chart:
    x_axis, y_axis = build_unit_axis("1 − especificidad"), build_unit_axis("Sensibilidad")
    chart = Chart("Curva ROC", x_axis, y_axis, HEIGHT, left=PLOT_LEFT)
    normals = _to_floats(model)
    thresholds = (mean + z * deviation for mean, deviation in normals for z in _Z_GRID)
    points = sorted((r.fpr, r.recall) for r in map(normals.compute_rates, thresholds))
    chart.add_line([(0, 0), (1, 1)], "muted", 1, "4 3")
    chart.add_line([(0, 0), *points, (1, 1)], "accent", shaded=True)
    return chart


def render_roc_figure(model: Binormal, threshold: Number, rates: BinormalRates) -> Markup:
    chart, label = _build_roc_chart(model).copy(), f"corte {format_threshold(model, threshold)}"
    chart.add_dot(rates.fpr, rates.recall, "text", 6)
    chart.place_label(rates.fpr, rates.recall, label)
    description = (
        f"El {label} tiene una sensibilidad del {format_rate(rates.recall)} y una especificidad "
        f"del {format_rate(rates.specificity)}."
    )
    return chart.render_figure("roc-binormal", description, "Cada corte es un punto de la curva.")
