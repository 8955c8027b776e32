"""Renders the difference in accuracy, its interval and McNemar's test."""

from fractions import Fraction

from markupsafe import Markup

from calc.metrics.intervals import DEFAULT_CONFIDENCE_LEVEL, Interval
from calc.metrics.paired import (
    PairedTable,
    compute_accuracy_difference,
    compute_difference_interval,
    compute_mcnemar_p,
)
from calc.metrics.values import Missing, Number
from calc.text import numbers
from calc.text.wording import format_count
from calc.ui.charts.chart import Axis, build_linear_axis
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.intervals import (
    IntervalRow,
    build_interval_chart,
    count_decimal_places,
    describe_intervals,
    format_estimate,
    format_level,
    format_limits,
    render_limits,
)
from calc.ui.layout import render_note, render_takeaway
from calc.ui.markup import join, tag
from calc.ui.metric import render_tile, render_tiles
from calc.ui.paired import format_conclusion

_MIN_DISPLAYED_P = 0.001


def _interpret_interval(interval: Interval) -> str:
    """Express the limits of `interval` as cases per 100, or per a larger power of 10 if they are
    small.
    """
    power = count_decimal_places(interval) - 1
    low, high = (numbers.format_decimal(abs(limit) * 10**power, 1) for limit in interval)
    group = f"A la larga, de cada {format_count(10**power, 'caso', 'casos')}"
    if interval.low > 0:
        return f"{group}, A acertaría entre {low} y {high} más que B."
    if interval.high < 0:
        return f"{group}, B acertaría entre {high} y {low} más que A."
    return f"{group}, A acertaría entre {low} menos y {high} más que B."


def format_standalone_p(p: Number) -> str:
    """Format `p` for a context in which no «p» precedes it."""
    return numbers.format_p_value(p) if p < _MIN_DISPLAYED_P else numbers.format_approximate(p)


def _format_p_as_frequency(p: Number) -> str:
    if p >= 0.9995:
        return "casi siempre"
    amount = f"unas {numbers.format_fixed(p * 1000, 0)}"
    if p * 1000 < 1.5:
        amount = "menos de 1" if p < _MIN_DISPLAYED_P else "1"
    return f"{amount} de cada {numbers.format_integer(1000)} veces"


def _interpret_p(table: PairedTable, p: Number) -> str:
    if not table.disagreements:
        return "No hay ningún desacuerdo que repartir."
    split = f"{numbers.format_integer(table.only_a)} a {numbers.format_integer(table.only_b)}"
    if p == 1:
        return f"Los desacuerdos quedan {split}: no cabe un reparto más igualado."
    return (
        f"Los desacuerdos quedan {split}. Dos modelos igual de exactos darían un reparto así, "
        f"o más desigual, {_format_p_as_frequency(p)}."
    )


def build_symmetric_axis(label: str, half_width: float) -> Axis:
    """Build an axis that covers ±`half_width`, without ticks whose labels would be clipped at
    the ends.
    """
    axis_limit = 1.12 * half_width
    ticks = build_linear_axis(label, -axis_limit, axis_limit).ticks
    return Axis(
        label, -axis_limit, axis_limit, [tick for tick in ticks if abs(tick[0]) <= 0.9 * axis_limit]
    )


def draw_difference(accuracy_difference: Fraction, interval: Interval, level: Number) -> Drawing:
    rows = [IntervalRow("A − B", accuracy_difference, interval)]
    axis = build_symmetric_axis("← mejor B  ·  mejor A →", float(max(-interval.low, interval.high)))
    title = f"Diferencia de exactitud, al {format_level(level)}"
    relation = "deja fuera" if interval.low > 0 or interval.high < 0 else "incluye"
    caption = f"El intervalo {relation} el 0, que sería el empate."
    chart = build_interval_chart(title, axis, rows, reference=0)
    return chart.draw("diferencia", f"{describe_intervals(rows)} {caption}", caption)


def render_comparison(table: PairedTable, level: Number = DEFAULT_CONFIDENCE_LEVEL) -> Markup:
    """Render the results `difference`, with its limits, and `mcnemar_p`, with their
    interpretation.
    """
    accuracy_difference, interval, p = (
        compute_accuracy_difference(table),
        compute_difference_interval(table, level),
        compute_mcnemar_p(table),
    )
    interval_line = tag(
        "div", f"Intervalo al {format_level(level)}: ", render_limits("difference", interval)
    )
    p_tile = render_tile(
        "mcnemar_p",
        "Valor p de McNemar",
        p,
        render_note(_interpret_p(table, p)),
        content=format_standalone_p(p),
    )
    name = "Diferencia A − B"
    if isinstance(accuracy_difference, Missing) or isinstance(interval, Missing):
        empty = render_tile(
            "difference",
            name,
            accuracy_difference,
            interval_line,
            render_note("La tabla no tiene ningún caso."),
        )
        return render_tiles(empty, p_tile, wide=True)
    content = numbers.format_approximate(accuracy_difference, count_decimal_places(interval))
    difference_tile = render_tile(
        "difference",
        name,
        accuracy_difference,
        interval_line,
        render_note(_interpret_interval(interval)),
        content=content,
    )
    return join(
        render_takeaway(format_conclusion(table, interval, p, level)),
        render_figure(draw_difference(accuracy_difference, interval, level)),
        render_tiles(difference_tile, p_tile, wide=True),
    )


def format_comparison_announcement(
    table: PairedTable, level: Number = DEFAULT_CONFIDENCE_LEVEL
) -> str:
    accuracy_difference, interval = (
        compute_accuracy_difference(table),
        compute_difference_interval(table, level),
    )
    if isinstance(interval, Missing):
        return "La tabla no tiene ningún caso."
    return (
        f"Diferencia: {format_estimate(accuracy_difference, interval)}, "
        f"de {format_limits(interval)}. "
        f"Valor p {numbers.format_p_value(compute_mcnemar_p(table))}."
    )
