"""Calculator of each metric's confidence interval and of the sample size for a given margin."""

import math
from fractions import Fraction
from typing import NamedTuple

from calc.lessons.shared.confidence_level import LEVEL
from calc.lessons.shared.interval_method import METHOD, METHOD_NAMES, METHODS
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics import binary
from calc.metrics.binary import BinaryMetric, compute_metric
from calc.metrics.intervals import (
    Interval,
    compute_metric_interval,
    compute_sample_size,
    count_successes_and_trials,
)
from calc.metrics.matrix import WORKED_EXAMPLE, Matrix
from calc.metrics.values import Missing, Value
from calc.text import numbers
from calc.text.errors import InputError
from calc.text.grammar import decapitalize
from calc.text.number_parsing import parse_proportion
from calc.text.wording import format_count, format_list
from calc.ui.calculator import Calculator
from calc.ui.charts.chart import build_unit_axis
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.class_names import CLASSES, get_class_names
from calc.ui.count_fields import COUNT_FIELDS, get_matrix, serialize_counts
from calc.ui.fields import (
    render_button_row,
    render_field_row,
    render_preset_button,
    render_select_field,
    render_text_field,
)
from calc.ui.form import Field, Form
from calc.ui.intervals import (
    IntervalRow,
    build_interval_chart,
    describe_intervals,
    format_estimate,
    format_level,
    format_limits,
    render_limits,
)
from calc.ui.layout import (
    render_announcement,
    render_calculator_link,
    render_columns,
    render_data_table,
    render_details,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
    render_unprojected,
    render_with_readout,
)
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_class_names_details, render_matrix_input
from calc.ui.metric import render_result, render_tile
from calc.ui.pasted_counts import accept_pasted_matrix

METRICS = (
    binary.PRECISION,
    binary.RECALL,
    binary.F1,
    binary.ACCURACY,
    binary.SPECIFICITY,
    binary.NPV,
)
SAMPLE_MULTIPLIER = 10
_MAIN_METRIC_COUNT = 3
"""Number of leading `METRICS` shown in the key picture and in the announcement."""
_SNIPPET_NOTE = (
    "scikit-learn no da intervalos. Con un denominador de 0, binomtest falla, así que esa métrica "
    "no aparece."
)
PRESETS = {
    "Ejemplo resuelto": WORKED_EXAMPLE,
    "Ningún fallo": Matrix(12, 0, 0, 88),
    "Más negativos": Matrix(8, 20, 4, 860),
}


def _parse_margin(text: str) -> Fraction:
    margin = parse_proportion(text.strip().removeprefix("±"))
    if not Fraction(1, 10_000) <= margin < Fraction(1, 2):
        raise InputError("Debe ser de 0.0001 o más, y menor que 0.5.")
    return margin


def _parse_expected(text: str) -> Fraction | None:
    return parse_proportion(text) if text.strip() else None


MARGIN = Field("margen", "Margen (±)", _parse_margin, "0.05")
EXPECTED = Field("esperada", "Valor esperado", _parse_expected)


class _MetricEstimate(NamedTuple):
    metric: BinaryMetric
    value: Value
    interval: Interval | Missing
    larger_sample_interval: Interval | Missing

    @property
    def name(self) -> str:
        return "VPN" if self.metric is binary.NPV else self.metric.name


def _compute_estimates(form: Form) -> list[_MetricEstimate]:
    matrix, interval_options = get_matrix(form), (form[LEVEL], METHODS[form[METHOD]])
    larger_matrix = Matrix(
        *(None if count is None else count * SAMPLE_MULTIPLIER for count in matrix)
    )
    return [
        _MetricEstimate(
            metric,
            compute_metric(metric, matrix),
            compute_metric_interval(metric, matrix, *interval_options),
            compute_metric_interval(metric, larger_matrix, *interval_options),
        )
        for metric in METRICS
    ]


def _render_missing_notes(estimates: list[_MetricEstimate]) -> Child:
    by_reason: dict[str, list[str]] = {}
    for estimate in estimates:
        if isinstance(estimate.value, Missing):
            by_reason.setdefault(estimate.value.reason, []).append(estimate.name)
    return [
        render_note(
            f"No hay intervalo de {format_list([*map(decapitalize, names)])}, porque {reason}."
        )
        for reason, names in by_reason.items()
    ]


def _render_widest_interval(estimates: list[_MetricEstimate], matrix: Matrix) -> Child:
    candidates = [(e, e.interval) for e in estimates if isinstance(e.interval, Interval)]
    estimate, interval = max(candidates, key=lambda pair: pair[1].high - pair[1].low)
    trials = count_successes_and_trials(estimate.metric, matrix)[1]
    return render_takeaway(
        f"La métrica más incierta es «{estimate.name}»: puede ir de {format_limits(interval)}. "
        f"Se apoya en {format_count(trials, 'caso', 'casos')}."
    )


def _render_table(estimates: list[_MetricEstimate]) -> Child:
    rows = [
        (
            estimate.name,
            render_result(metric.id, value, format_estimate(value, interval)),
            render_limits(metric.id, interval),
            numbers.format_decimal(larger_interval)
            if isinstance(larger_interval, Missing)
            else format_limits(larger_interval),
        )
        for estimate in estimates
        for metric, value, interval, larger_interval in [estimate]
    ]
    header = ("Métrica", "Valor", "Intervalo", f"Con {SAMPLE_MULTIPLIER} veces los casos")
    return render_data_table("Cada métrica con su intervalo", header, rows)


def _build_chart_rows(estimates: list[_MetricEstimate]) -> list[IntervalRow]:
    return [
        IntervalRow(estimate.name, value, interval, larger_interval)
        for estimate in estimates
        for _, value, interval, larger_interval in [estimate]
        if not isinstance(value, Missing)
        and isinstance(interval, Interval)
        and isinstance(larger_interval, Interval)
    ]


def _draw_intervals(form: Form, rows: list[IntervalRow]) -> Drawing:
    kind = "de Wilson" if form[METHOD] == "wilson" else "exactos"
    title = f"Intervalos {kind} al {format_level(form[LEVEL])}"
    legend = ("Con tus casos", f"Con {SAMPLE_MULTIPLIER} veces los casos")
    chart = build_interval_chart(title, build_unit_axis("Valor de la métrica"), rows, legend)
    return chart.draw("intervalos", describe_intervals(rows), "El punto es el valor observado.")


def draw_key_picture(form: Form) -> Drawing:
    return _draw_intervals(form, _build_chart_rows(_compute_estimates(form)[:_MAIN_METRIC_COUNT]))


def _render_intervals(form: Form) -> Child:
    estimates = _compute_estimates(form)
    table = render_details(form, "table", "Ver como tabla", _render_table(estimates))
    if not (rows := _build_chart_rows(estimates)):
        return (
            _render_missing_notes(estimates),
            table,
            render_announcement("Ninguna métrica tiene intervalo."),
        )
    return (
        render_figure(_draw_intervals(form, rows)),
        render_unprojected(
            _render_widest_interval(estimates, get_matrix(form)), _render_missing_notes(estimates)
        ),
        table,
        render_announcement(describe_intervals(rows[:_MAIN_METRIC_COUNT])),
    )


def _format_readout(form: Form) -> dict[str, str]:
    matrix, interval_options = get_matrix(form), (form[LEVEL], METHODS[form[METHOD]])
    texts = {}
    for metric in (binary.PRECISION, binary.RECALL, binary.ACCURACY):
        interval = compute_metric_interval(metric, matrix, *interval_options)
        bounds = () if isinstance(interval, Missing) else interval
        texts[metric.name] = (
            "\N{EN DASH}".join(numbers.format_decimal(bound, 2) for bound in bounds) or "?"
        )
    return texts


def _build_snippet(form: Form) -> str:
    matrix = get_matrix(form)
    proportion_lines = "".join(
        '    "{}": ({}, {}),\n'.format(metric.id, *count_successes_and_trials(metric, matrix))
        for metric in METRICS
        if not isinstance(compute_metric(metric, matrix), Missing)
    )
    level = numbers.serialize_value(form[LEVEL])
    method = "wilson" if form[METHOD] == "wilson" else "exact"
    return f"""\
from scipy.stats import binomtest

proporciones = {{  # aciertos y casos; para F1, los de J
{proportion_lines}}}
for nombre, (k, n) in proporciones.items():
    limites = binomtest(k, n).proportion_ci({level}, method="{method}")
    for lado, limite in zip(("low", "high"), limites):
        print(f"{{nombre}}_{{lado}}", 2 * limite / (1 + limite) if nombre == "f1" else limite)"""


def _render_sample_size(form: Form) -> Child:
    matrix, margin, level = get_matrix(form), form[MARGIN], form[LEVEL]
    observed, half = compute_metric(binary.RECALL, matrix), Fraction(1, 2)
    expected = form[EXPECTED]
    if expected is None:
        expected = half if isinstance(observed, Missing) else Fraction(observed)
    required_positives = compute_sample_size(expected, margin, level)
    width = numbers.format_compact(margin, 4, mark_approximate=False)
    lines = [
        f"Para medir una exhaustividad de {numbers.format_decimal(expected)} con un margen de "
        f"± {width}, según el intervalo de Wilson al {format_level(level)}."
    ]
    prevalence = compute_metric(binary.PREVALENCE, matrix)
    if not isinstance(prevalence, Missing) and prevalence:
        total = format_count(math.ceil(required_positives / prevalence), "caso", "casos")
        lines.append(f"Con la prevalencia de tu matriz, eso supone reunir en torno a {total}.")
    if expected != half:
        worst_case_text = format_count(
            compute_sample_size(half, margin, level), "positivo", "positivos"
        )
        lines.append(f"Si no sabes qué esperar, con {worst_case_text} cubres cualquier valor.")
    name = "Positivos reales necesarios"
    return render_tile(
        "positives_needed",
        name,
        required_positives,
        map(render_note, lines),
        content=numbers.format_integer(required_positives),
    )


def _render_related_link(form: Form) -> Child:
    texts = serialize_counts(get_matrix(form))
    if names := form.texts[CLASSES.name].strip():
        texts[CLASSES.name] = names
    return render_note(
        render_calculator_link("Ver paso a paso las métricas de esta matriz", "../", texts)
    )


def _render_view(form: Form) -> Child:
    presets = [
        render_preset_button(form, name, serialize_counts(matrix))
        for name, matrix in PRESETS.items()
    ]
    inputs = (
        render_matrix_input(form, classes=get_class_names(form)),
        render_button_row(presets, "Ejemplos"),
        render_field_row(
            render_text_field(form, LEVEL), render_select_field(form, METHOD, METHOD_NAMES)
        ),
    )
    controls = (
        render_with_readout(form, _format_readout, render_projected("left", inputs)),
        render_results(form, _render_related_link, "onward", quiet=True),
    )
    sample_size_controls = (
        tag("p", "¿Cuántos casos necesito para medir la exhaustividad?", class_="part-title"),
        render_field_row(
            render_text_field(form, MARGIN),
            render_text_field(form, EXPECTED, placeholder="el de tu matriz"),
        ),
    )
    return (
        render_columns(
            controls,
            render_projected("right", render_results(form, _render_intervals)),
            sticky=True,
        ),
        tag(
            "div",
            render_columns(
                sample_size_controls, render_results(form, _render_sample_size, "plan", quiet=True)
            ),
            class_="next-part",
        ),
        render_class_names_details(form),
        render_python_snippet(form, _build_snippet, _SNIPPET_NOTE),
    )


CALCULATOR = accept_pasted_matrix(
    Calculator(
        "Intervalos de confianza de una matriz",
        (*COUNT_FIELDS, LEVEL, METHOD, MARGIN, EXPECTED, CLASSES),
        _render_view,
    ),
)
