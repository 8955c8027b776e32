"""Chart of several models' accuracies on the selection set and on new cases."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from calc.text import numbers
from calc.text.wording import format_count
from calc.ui.charts import svg
from calc.ui.charts.chart import Axis, Chart, build_linear_axis, build_unit_axis
from calc.ui.charts.figure import Drawing

HEIGHT = 250
_SELECTION_X, _RETEST_X = 0.25, 0.75
_STAGES = Axis("", 0, 1, ((_SELECTION_X, "Al elegir"), (_RETEST_X, "Con casos nuevos")))
_DOT_GAP, _MAX_ROW_WIDTH = 8, 90


def _compute_points(chart: Chart, stage: float, accuracies: Sequence[float]) -> list[svg.Point]:
    """Return a point for each of `accuracies`; equal values are spread horizontally around
    `stage`.
    """
    sizes, seen = Counter(accuracies), Counter[float]()
    gap = min(_DOT_GAP, _MAX_ROW_WIDTH / max(sizes.values()))
    points = []
    for accuracy in accuracies:
        x, y = chart.to_pixel(stage, accuracy)
        points.append((x + gap * (seen[accuracy] - (sizes[accuracy] - 1) / 2), y))
        seen[accuracy] += 1
    return points


def draw_selection_chart(
    cases: int, correct_counts: Sequence[int], retest_counts: Sequence[int] | None
) -> Drawing:
    """Draw each model's accuracy, highlighting the first maximum of `correct_counts`."""
    best_index = correct_counts.index(max(correct_counts))
    rounds = [
        (_SELECTION_X, correct_counts),
        *([(_RETEST_X, retest_counts)] if retest_counts else []),
    ]
    # With 50 cases or more the values nearly always fit 0.2 to 0.8, so the axis is stable between
    # rounds.
    is_zoomed = cases >= 50 and all(0.2 <= n / cases <= 0.8 for _, counts in rounds for n in counts)
    scale = (
        build_linear_axis("Exactitud", 0.2, 0.8, 6) if is_zoomed else build_unit_axis("Exactitud")
    )
    models_text = format_count(len(correct_counts), "modelo", "modelos")
    title = f"{models_text} al azar, {format_count(cases, 'caso', 'casos')}"
    chart = Chart(title, _STAGES, scale, HEIGHT)
    chart.add_line([(0, 0.5), (1, 0.5)], "muted", 1.5, "5 4")
    path, accuracy_texts = [], []
    for stage, counts in rounds:
        points = _compute_points(chart, stage, [count / cases for count in counts])
        path.append(points.pop(best_index))
        chart.add(svg.draw_path(svg.build_circles_path(points, 3), "muted", 1.2))
        accuracy_texts.append(numbers.format_decimal(Fraction(counts[best_index], cases)))
    chart.add(svg.draw_path(svg.build_polyline_path(path), "accent", 2.5))
    chart.add(svg.draw_path(svg.build_circles_path(path, 3), "accent", 6))
    for (stage, _), name, accuracy in zip(
        rounds, ("el mejor", "el mismo"), accuracy_texts, strict=False
    ):
        chart.add_label(stage, scale.high, f"{name}: {accuracy}", "accent", "middle", (0, 14))
    description = f"El mejor logra una exactitud de {accuracy_texts[0]} con los casos que lo eligen"
    if retest_counts:
        description += f", y de {accuracy_texts[1]} con casos nuevos"
    else:
        chart.add_label(_RETEST_X, 0.5, "¿y ahora?", "muted", "middle", (0, -8))
    return chart.draw(
        "el-mejor-modelo", f"{description}.", "Un círculo por modelo; relleno, el mejor."
    )
