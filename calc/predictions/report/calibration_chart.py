"""The calibration plot: mean predicted probability against observed frequency."""

from markupsafe import Markup

from calc.metrics.calibration import Calibration
from calc.text import numbers
from calc.ui.charts.chart import Chart, build_unit_axis
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.layout import render_columns, render_data_table


def draw_calibration_plot(calibration: Calibration) -> Drawing:
    """Draw the non-empty bins of `calibration`."""
    bins = [bin_ for bin_ in calibration.bins if bin_.case_count]
    chart = Chart(
        "Calibración", build_unit_axis("Probabilidad media"), build_unit_axis("Parte de positivos")
    )
    chart.add_line([(0, 0), (1, 1)], "muted", 1.5, "5 4")
    points = [(bin_.mean_probability, float(bin_.observed_rate)) for bin_ in bins]
    chart.add_line(points, "accent", 1.5)
    for bin_, (x, y) in zip(bins, points, strict=True):
        chart.add_line([(x, float(limit)) for limit in bin_.interval], "accent", 1)
        chart.add_dot(x, y, "accent", 4)
    expected_error = numbers.format_decimal(calibration.expected_error)
    description = f"De media, lo anunciado y lo observado distan {expected_error}."
    caption = "Un modelo calibrado sigue la diagonal. Cada barra es un intervalo al 95\u202f%."
    return chart.draw("calibracion", description, caption)


def render_calibration(calibration: Calibration) -> Markup:
    """Render the plot beside a table of its bins."""
    rows = [
        [
            f"{numbers.format_significant(bin_.low)} a {numbers.format_significant(bin_.high)}",
            numbers.format_integer(bin_.case_count),
            numbers.format_decimal(bin_.mean_probability),
            numbers.format_decimal(bin_.observed_rate),
        ]
        for bin_ in calibration.bins
        if bin_.case_count
    ]
    table = render_data_table(
        "Tramos de probabilidad", ("Tramo", "Casos", "Anuncia", "Ocurre"), rows
    )
    return render_columns(render_figure(draw_calibration_plot(calibration)), table)
