"""The reliability diagram and table of groups of cases with distorted probabilities."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from calc.metrics.values import Number
from calc.parsing.class_names import ClassNames
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import Chart, build_unit_axis
from calc.ui.charts.figure import Drawing
from calc.ui.charts.labels import truncate_to_width
from calc.ui.layout import render_data_table

HEIGHT = 250


class ProbabilityGroup(NamedTuple):
    predicted: float
    positives: int
    negatives: int

    @property
    def observed_rate(self) -> Fraction:
        return Fraction(self.positives, self.positives + self.negatives)


def draw_reliability_diagram(
    groups: Sequence[ProbabilityGroup], threshold: Number, names: ClassNames
) -> Drawing:
    """Chart each group's observed rate against its predicted probability, with a line to its
    calibrated position on the diagonal.
    """
    y_axis = build_unit_axis(f"Parte real de «{truncate_to_width(names.positive, 70)}»")
    chart = Chart("Calibración", build_unit_axis("Probabilidad anunciada"), y_axis, HEIGHT)
    threshold_x = float(threshold)
    chart.add_line([(0, 0), (1, 1)], "muted", 1.5, "5 4")
    chart.add_line([(threshold_x, 0), (threshold_x, 1)], "text", 1)
    points = [(group.predicted, float(group.observed_rate)) for group in groups]
    gaps = "".join(
        svg.build_polyline_path([chart.to_pixel(y, y), chart.to_pixel(x, y)]) for x, y in points
    )
    chart.add(svg.draw_path(gaps, "alert", 2, "2 2"))
    chart.add(
        svg.draw_path(
            svg.build_polyline_path([chart.to_pixel(*point) for point in points]), "accent", 2
        )
    )
    for x, y in points:
        chart.add_dot(x, y, "accent", hollow=x < threshold_x)
    chart.add_label(
        threshold_x, 1, f"umbral {numbers.format_significant(threshold_x)}", offset=(3, 13)
    )
    chart.add_label(0.88, 1, "calibrado", "muted", "end", (0, 13))
    description = " ".join(
        f"Anuncia {numbers.format_decimal(group.predicted)} y ocurre "
        f"{numbers.format_decimal(group.observed_rate)}."
        for group in groups
    )
    return chart.draw("calibracion", description, "Punto hueco: sin aviso.")


def render_groups_table(groups: Sequence[ProbabilityGroup], names: ClassNames) -> Markup:
    rows = [
        (
            numbers.format_decimal(group.predicted),
            numbers.format_decimal(group.observed_rate),
            numbers.format_integer(group.positives),
            numbers.format_integer(group.negatives),
        )
        for group in groups
    ]
    return render_data_table("Cada grupo de casos", ("Anuncia", "Ocurre", *names), rows)
