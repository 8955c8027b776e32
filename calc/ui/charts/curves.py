"""ROC, precision-recall and gain charts of one or more models, each with its operating point."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from calc.metrics.binary import FPR, PRECISION, RECALL, compute_metric
from calc.metrics.matrix import Matrix
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import compute_gain_curve
from calc.metrics.values import Missing, Number, Value
from calc.text import numbers
from calc.text.grammar import decapitalize
from calc.ui.charts.cache import build_cached
from calc.ui.charts.chart import Chart, build_unit_axis
from calc.ui.charts.figure import Drawing
from calc.ui.charts.legend import SERIES_STYLES, add_legend
from calc.ui.charts.score_axis import format_threshold_label, simplify_threshold
from calc.ui.charts.svg import Point

MAX_CURVES = len(SERIES_STYLES)
_HEIGHT = 270
_MARKERS_CAPTION = "Cada marca señala el umbral o, si no lo hay, la clase predicha."
_DIAGONAL = ((0.0, 0.0), (1.0, 1.0))


class Curve(NamedTuple):
    name: str
    ranking: ThresholdCounts
    operating_point: Number | Matrix | None = None
    """A threshold, or the confusion matrix of the predicted labels, which may lie off the curve."""


class _CurveType(NamedTuple):
    """The names and functions that define one type of curve."""

    name: str
    title: str
    filename: str
    axes: tuple[str, str]
    area_name: str
    """Empty if the area is not shown."""
    compute_area: Callable[[Curve], Value]
    """Returns `Missing` if the curve does not exist."""
    compute_points: Callable[[Curve], list[Point]]
    compute_chance_line: Callable[[Curve], tuple[Point, Point]]
    compute_position: Callable[[Matrix], tuple[Value, Value]]


def _generate_pr_steps(curve: Curve) -> Iterator[Point]:
    """Yield the corners of the precision-recall step function, whose area is the average
    precision.
    """
    recall = 0.0
    for _, next_recall, precision in curve.ranking.compute_pr_curve():
        if next_recall > recall:
            yield from ((recall, precision), (next_recall, precision))
            recall = next_recall


def _compute_pr_baseline(curve: Curve) -> tuple[Point, Point]:
    level = float(curve.ranking.prevalence)
    return (0, level), (1, level)


def _compute_predicted_positive_rate(matrix: Matrix) -> float:
    tp, fp, fn, tn = (count or 0 for count in matrix)
    return float((tp + fp) / (tp + fp + fn + tn))


_ROC = _CurveType(
    "curva ROC",
    "ROC",
    "curva-roc",
    (FPR.name, RECALL.name),
    "área",
    lambda curve: curve.ranking.compute_roc_auc(),
    lambda curve: [(x, y) for _, x, y in curve.ranking.compute_roc_curve()],
    lambda _: _DIAGONAL,
    lambda matrix: (compute_metric(FPR, matrix), compute_metric(RECALL, matrix)),
)
_PR = _CurveType(
    "curva de precisión-exhaustividad",
    "PR",
    "curva-precision-exhaustividad",
    (RECALL.name, PRECISION.name),
    "precisión promedio",
    lambda curve: curve.ranking.compute_average_precision(),
    lambda curve: list(_generate_pr_steps(curve)),
    _compute_pr_baseline,
    lambda matrix: (compute_metric(RECALL, matrix), compute_metric(PRECISION, matrix)),
)
_GAIN = _CurveType(
    "curva de ganancia",
    "de ganancia",
    "curva-de-ganancia",
    ("Parte de los casos con aviso", "Positivos encontrados"),
    "",
    lambda curve: curve.ranking.compute_average_precision(),
    lambda curve: [(x, y) for _, x, y in compute_gain_curve(curve.ranking)],
    lambda _: _DIAGONAL,
    lambda matrix: (_compute_predicted_positive_rate(matrix), compute_metric(RECALL, matrix)),
)


def _format_legend_value(curve_type: _CurveType, curve: Curve) -> str:
    area = curve_type.compute_area(curve)
    return numbers.format_decimal(area) if curve_type.area_name or isinstance(area, Missing) else ""


def _build_static_chart(
    curve_type: _CurveType,
    curves: tuple[Curve, ...],
    reference: Curve | None,
    height: int,
) -> Chart:
    """Build the chart of the elements that do not depend on the threshold."""
    is_single = len(curves) == 1
    title = f"{'Curva' if is_single else 'Curvas'} {curve_type.title}"
    if curve_type.area_name and is_single:
        title += (
            f": {curve_type.area_name} "
            f"{numbers.format_approximate(curve_type.compute_area(curves[0]))}"
        )
    elif curve_type.area_name:
        title += f", con su {curve_type.area_name}"
    chart = Chart(
        title, build_unit_axis(curve_type.axes[0]), build_unit_axis(curve_type.axes[1]), height
    )
    defined_curves = [
        curve for curve in curves if not isinstance(curve_type.compute_area(curve), Missing)
    ]
    chance_line, *other_chance_lines = {
        curve_type.compute_chance_line(curve) for curve in defined_curves
    }
    if not other_chance_lines:
        chart.add_line(chance_line, "muted", 1.5 if is_single else 1, "2 4")
    if reference:
        chart.add_line(reference_points := curve_type.compute_points(reference), "second", 2, "5 4")
    for curve, style in reversed([*zip(curves, SERIES_STYLES[: len(curves)], strict=True)]):
        if curve in defined_curves:
            chart.add_line(
                curve_type.compute_points(curve),
                style.color,
                2.5 if is_single else 2,
                style.dashes,
                shaded=is_single,
            )
    if not other_chance_lines:
        chart.place_label(
            *((0.6, 0.6) if chance_line == _DIAGONAL else (0.04, chance_line[0][1])),
            "azar",
            "muted",
        )
    if reference and reference_points:
        chart.place_label(
            *min(reference_points, key=lambda point: abs(point[0] - 0.45)), reference.name, "second"
        )
    if not is_single:
        values = [_format_legend_value(curve_type, curve) for curve in curves]
        add_legend(chart, [curve.name for curve in curves], values)
    return chart


def _resolve_operating_point(curve: Curve, operating_point: Number | Matrix) -> tuple[str, Matrix]:
    if isinstance(operating_point, Matrix):
        return "clase predicha", operating_point
    return format_threshold_label(
        simplify_threshold(curve.ranking, operating_point)
    ), curve.ranking.get_matrix(operating_point)


def _draw_curves(
    curve_type: _CurveType, curves: Sequence[Curve], height: int, reference: Curve | None = None
) -> Drawing:
    areas = [curve_type.compute_area(curve) for curve in curves]
    if isinstance(areas[0], Missing) and all(isinstance(area, Missing) for area in areas):
        return Drawing(None, caption=f"No hay {curve_type.name} porque {areas[0].reason}.")
    static_curves = tuple(curve._replace(operating_point=None) for curve in curves)
    chart = build_cached(
        curves[0].ranking,
        (curve_type.title, height),
        _build_static_chart,
        curve_type,
        static_curves,
        reference,
        height,
    ).copy()
    is_single, description, caption = len(curves) == 1, [], {}
    for curve, area, style in zip(curves, areas, SERIES_STYLES[: len(curves)], strict=True):
        if not is_single:
            description.append(
                f"{curve.name}: {_format_legend_value(curve_type, curve)}".rstrip(": ") + "."
            )
        if curve.operating_point is None or isinstance(area, Missing):
            continue
        label, matrix = _resolve_operating_point(curve, curve.operating_point)
        x, y = curve_type.compute_position(matrix)
        if isinstance(x, Missing) or isinstance(y, Missing):
            caption["Sin avisos no hay precisión."] = True
            continue
        if is_single:
            chart.add_dot(float(x), float(y), "text")
            chart.place_label(float(x), float(y), label)
        else:
            chart.add(style.draw_marker(chart.reserve_marker(float(x), float(y), 6)))
            caption[_MARKERS_CAPTION] = True
        x_name, y_name = map(decapitalize, curve_type.axes)
        description.append(
            f"Punto marcado ({label}): {x_name} {numbers.format_decimal(x)} y {y_name} "
            f"{numbers.format_decimal(y)}."
        )
    alt_text = " ".join([*description, *caption]) or "La línea de puntos es el azar."
    return chart.draw(curve_type.filename, alt_text, " ".join(caption))


def draw_roc_curves(curves: Sequence[Curve], height: int = _HEIGHT) -> Drawing:
    """Chart up to `MAX_CURVES` curves. If none exists, the caption gives the reason."""
    return _draw_curves(_ROC, curves, height)


def draw_pr_curves(
    curves: Sequence[Curve], height: int = _HEIGHT, reference: Curve | None = None
) -> Drawing:
    """`reference` is drawn as a dashed, labelled curve behind a single main curve."""
    return _draw_curves(_PR, curves, height, reference)


def draw_gain_curves(curves: Sequence[Curve], height: int = _HEIGHT) -> Drawing:
    return _draw_curves(_GAIN, curves, height)
