"""Kappa as a chart: the part of the distance from chance to full agreement that was covered."""

from fractions import Fraction

from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import Axis, Chart, build_unit_axis
from calc.ui.charts.figure import Drawing

_BAR_HEIGHT = 18
_ROW_HEIGHT = 46


def _add_bar(
    chart: Chart, row: int, start: Fraction, end: Fraction, color: str, label: str
) -> None:
    left, right = sorted(chart.to_pixel(float(value), 0)[0] for value in (start, end))
    top = chart.top + _ROW_HEIGHT * row
    chart.add(
        svg.draw_text((chart.left + 5, top + 16), label, color, bold=True, data_halo=""),
        svg.draw_rectangle((left, top + 22), max(right - left, 1.5), _BAR_HEIGHT, color),
    )


def _build_chart(observed: Fraction, expected: Fraction) -> Chart:
    """Chart the agreement `expected` by chance, the rest up to 1, and the part of that rest which
    `observed` covers.
    """
    # A blank tick widens the left margin enough for the first label of the other axis.
    rows = Axis("", 0, 1, [(0, " ")])
    chart = Chart(
        "Acuerdo más allá del azar", build_unit_axis("Acuerdo"), rows, 80 + 3 * _ROW_HEIGHT
    )
    format_decimal = numbers.format_decimal
    gain_label = "Ganado" if observed >= expected else "Perdido"
    bars = (
        (Fraction(0), expected, "muted", f"Por azar: {format_decimal(expected)}"),
        (expected, Fraction(1), "second", f"Quedaba por ganar: {format_decimal(1 - expected)}"),
        (expected, observed, "accent", f"{gain_label}: {format_decimal(abs(observed - expected))}"),
    )
    for row, bar in enumerate(bars):
        _add_bar(chart, row, *bar)
    return chart


def draw_kappa(observed: Fraction, expected: Fraction) -> Drawing:
    description = (
        f"El azar daría un acuerdo de {numbers.format_decimal(expected)}, y el observado es "
        f"{numbers.format_decimal(observed)}."
    )
    caption = "Kappa es la tercera barra dividida entre la segunda."
    return _build_chart(observed, expected).draw("kappa", description, caption)
