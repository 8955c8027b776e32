"""Charts of each model's own interval and of McNemar's null distribution."""

import math
from fractions import Fraction

from calc.lessons.comparison.results import build_symmetric_axis
from calc.metrics import binomial
from calc.metrics.intervals import compute_wilson_interval
from calc.metrics.paired import PairedTable
from calc.metrics.values import Number
from calc.text import numbers
from calc.text.wording import format_count
from calc.ui.charts import svg
from calc.ui.charts.chart import Axis, Chart, build_linear_axis
from calc.ui.intervals import IntervalRow, build_interval_chart, describe_intervals, format_level
from calc.ui.markup import Child

_MAX_STEMS_PER_SIDE = 24


def draw_separate_intervals(table: PairedTable, level: Number) -> Child:
    a, b = rows = [
        IntervalRow(
            name,
            Fraction(right, table.total),
            compute_wilson_interval(right, table.total, level),
            color=color,
        )
        for name, right, color in (
            ("A", table.correct_a, "accent"),
            ("B", table.correct_b, "second"),
        )
    ]
    lows, highs = zip(a.interval, b.interval, strict=True)
    axis = build_linear_axis("Exactitud", float(min(lows)), float(max(highs)), 4)
    if axis.high - axis.low < 0.002 or axis.high > 1:
        low = min(math.floor(100 * min(lows)), 99) / 100
        axis = build_linear_axis(
            "Exactitud", low, max(math.ceil(100 * max(highs)) / 100, low + 0.01), 4
        )
    chart = build_interval_chart(f"Cada modelo por separado, al {format_level(level)}", axis, rows)
    caption = "Los dos intervalos no se tocan."
    if max(lows) < min(highs):
        left, right = (chart.to_pixel(float(end), 0)[0] for end in (max(lows), min(highs)))
        band = svg.draw_rectangle(
            (left, chart.top), right - left, chart.bottom - chart.top, "text", 0.1
        )
        chart.marks.insert(1, band)
        caption = (
            "Los intervalos se solapan en la franja gris, y eso no decide nada: "
            "no saben en qué casos falló cada modelo."
        )
    return chart.render_figure("por-separado", f"{describe_intervals(rows)} {caption}", caption)


def draw_null_distribution(table: PairedTable) -> Child:
    """Draw the null distribution of `only_a - only_b`. The stems at least as extreme as the
    observed value sum to the p-value.
    """
    disagreements, observed_difference = table.disagreements, table.only_a - table.only_b
    max_difference = min(disagreements, max(12, math.ceil(4 * math.sqrt(disagreements))))
    # The difference has the parity of `disagreements`. Large ranges are subsampled evenly.
    differences = range(
        disagreements % 2,
        max_difference + 1,
        2 * math.ceil(max_difference / (2 * _MAX_STEMS_PER_SIDE)),
    )
    probabilities = {
        n: binomial.compute_pmf((disagreements + n) // 2, (disagreements - n) // 2, 1)
        for n in differences
    }
    axis = build_symmetric_axis(
        "Ventaja de A: solo A − solo B", max(max_difference, abs(observed_difference), 4)
    )
    probability_axis = Axis("", 0, 1.25 * max(probabilities.values()), ())
    chart = Chart("Si los desacuerdos fueran a cara o cruz", axis, probability_axis, 190)
    width = max(1.5, min(14, 100 * differences.step / axis.high))
    for color, extreme in (("muted", False), ("alert", True)):
        tops = [
            chart.to_pixel(side * difference, probability)
            for difference, probability in probabilities.items()
            for side in (-1, 1)
            if (difference >= abs(observed_difference)) == extreme
        ]
        data = "".join([f"M{x:.1f},{chart.bottom}V{min(y, chart.bottom - 2):.1f}" for x, y in tops])
        chart.add(svg.draw_path(data, color, width))
    for side in (observed_difference, -observed_difference):
        chart.add_line([(side, 0), (side, 0.85 * probability_axis.high)], "alert", 1.2, "4 3")
    observed = f"observada: {numbers.format_integer(observed_difference)}"
    chart.add_label(observed_difference, 0.9 * probability_axis.high, observed, "alert", "middle")
    caption = (
        f"Cómo repartiría el azar {format_count(disagreements, 'desacuerdo', 'desacuerdos')}. "
        "El valor "
        f"p "
        "suma las probabilidades desde las líneas hacia fuera. Los acuerdos no intervienen."
    )
    return chart.render_figure("cara-o-cruz", f"Ventaja {observed}. {caption}", caption)
