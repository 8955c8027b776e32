"""Simulation of interval coverage: one detector measured on twenty samples."""

from fractions import Fraction

from calc.metrics.intervals import compute_wilson_interval
from calc.metrics.sampling import sample_binomial
from calc.text import numbers
from calc.text.number_parsing import parse_count
from calc.ui.calculator import Calculator
from calc.ui.charts import svg
from calc.ui.charts.chart import Axis, Chart, build_unit_axis
from calc.ui.fields import (
    render_button,
    render_button_row,
    render_field_error,
    render_preset_button,
)
from calc.ui.form import Field, Form, build_choice_parser
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
)
from calc.ui.markup import Child
from calc.ui.metric import render_result

TRUE_RECALL = Fraction(2, 3)
SAMPLE_COUNT = 20
SIZES = ("12", "120", "1200")

SIZE = Field("positivos", "Fraudes por muestra", build_choice_parser(*SIZES), SIZES[0])
ROUND = Field("tanda", "Tanda", parse_count, "1")


def sample_true_positives(positives: int, round_number: int) -> list[int]:
    """Return the true positives among `positives` cases in each sample of round `round_number`."""
    odds = float(TRUE_RECALL / (1 - TRUE_RECALL))
    return sample_binomial(positives, odds, (round_number + 1) * SAMPLE_COUNT, SAMPLE_COUNT)


def _render_samples(form: Form) -> Child:
    positives = int(form[SIZE])
    true_positive_counts = sample_true_positives(positives, form[ROUND])
    row_axis = Axis("", -0.5, SAMPLE_COUNT + 1.5, ())
    title = f"{SAMPLE_COUNT} muestras de {numbers.format_integer(positives)} fraudes"
    chart = Chart(
        title, build_unit_axis("Exhaustividad medida, con su intervalo al 95 %"), row_axis, 290
    )
    chart.add_line(
        [(float(TRUE_RECALL), -0.5), (float(TRUE_RECALL), SAMPLE_COUNT)], "text", 1.5, "4 3"
    )
    chart.add_label(float(TRUE_RECALL), SAMPLE_COUNT + 0.4, "verdadera", anchor="middle")
    segments: dict[bool, list[str]] = {True: [], False: []}
    dots: dict[bool, list[svg.Point]] = {True: [], False: []}
    for row, true_positives in enumerate(true_positive_counts):
        low, high = map(float, compute_wilson_interval(true_positives, positives))
        covers = low <= TRUE_RECALL <= high
        segments[covers].append(
            svg.build_polyline_path([chart.to_pixel(low, row), chart.to_pixel(high, row)])
        )
        dots[covers].append(chart.to_pixel(true_positives / positives, row))
        if not covers:
            chart.add_label(low, row, "falla", "alert", "end", (-5, 4))
    for covers, color in ((True, "accent"), (False, "alert")):
        chart.add(svg.draw_path("".join(segments[covers]), color, 2))
        chart.add(svg.draw_path(svg.build_circles_path(dots[covers], 1.6), color, 3.2))
    covering_count = len(dots[True])
    lowest, highest = (
        numbers.format_decimal(Fraction(end(true_positive_counts), positives)) for end in (min, max)
    )
    range_text = (
        f"El mismo detector da valores de {lowest} a {highest}. De los {SAMPLE_COUNT} intervalos, "
    )
    coverage_text = " contienen el valor verdadero."
    return (
        chart.render_figure("muestras", f"{range_text}{covering_count}{coverage_text}"),
        render_takeaway(
            range_text, render_result("covered", covering_count, str(covering_count)), coverage_text
        ),
        render_announcement(f"{range_text}{covering_count}{coverage_text}"),
    )


def _render_view(form: Form) -> Child:
    sizes = [
        render_preset_button(
            form, f"{numbers.format_integer(int(size))} fraudes", {SIZE.name: size}
        )
        for size in SIZES
    ]
    controls = (
        render_note(
            "Este detector encuentra, a la larga, 2 de cada 3 fraudes. Cada línea es lo que "
            "habrías medido con una muestra distinta."
        ),
        render_button_row(sizes, SIZE.label),
        render_button_row(
            [render_button(form, f"Otras {SAMPLE_COUNT} muestras", "_again", data_repeats=True)],
            "Repetir",
        ),
        [render_field_error(form, field) for field in (SIZE, ROUND)],
    )
    return render_columns(
        render_projected("left", controls),
        render_projected("right", render_results(form, _render_samples)),
        sticky=True,
    )


def _apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    return {ROUND.name: str((form.get(ROUND) or 0) % 10**6 + 1)} if name == "_again" else {}


CALCULATOR = Calculator(
    "El mismo detector, en muchas muestras", (SIZE, ROUND), _render_view, _apply_edit
)
