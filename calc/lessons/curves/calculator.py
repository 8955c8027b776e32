"""The curves calculator: one model's ROC and precision-recall curves at an adjustable
prevalence.
"""

import math
from fractions import Fraction
from functools import lru_cache

from calc.lessons.curves.pairs import render_pair_table
from calc.lessons.shared.echo import format_percentage_hint
from calc.lessons.shared.score_controls import (
    FRAUD_NAMES,
    TABLE,
    THRESHOLD,
    get_score_class_names,
    get_scores,
    get_threshold,
    get_threshold_attributes,
    has_custom_table,
    list_slider_thresholds,
    validate_threshold,
)
from calc.lessons.shared.score_edits import DATA_FIELDS, apply_data_edit
from calc.lessons.shared.score_snippets import format_curves_snippet
from calc.lessons.shared.score_table_editor import render_data_selector, render_table_editor
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics.binary import FPR, PRECISION, RECALL, compute_metric
from calc.metrics.matrix import Matrix
from calc.metrics.record import Metric
from calc.metrics.summaries import AVERAGE_PRECISION, ROC_AUC
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import find_equivalent_threshold
from calc.metrics.values import Missing, Value
from calc.parsing.score_table import MAX_ROWS
from calc.text import numbers
from calc.text.number_parsing import parse_proportion
from calc.ui.calculator import Calculator
from calc.ui.charts.curves import Curve, draw_pr_curves, draw_roc_curves
from calc.ui.charts.figure import render_figure
from calc.ui.charts.score_axis import format_score, serialize_score
from calc.ui.fields import render_button_row, render_preset_button
from calc.ui.form import Field, Form
from calc.ui.layout import (
    render_announcement,
    render_data_table,
    render_details,
    render_lazy_placeholder,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
    render_with_readout,
)
from calc.ui.markup import Child, tag
from calc.ui.metric import (
    format_interpretation,
    render_bar,
    render_metric_tile,
    render_result,
    render_tile,
    render_tiles,
)
from calc.ui.sliders import (
    PREVALENCE_STEPS,
    SliderSteps,
    apply_slider_edit,
    render_chart_container,
    render_slider_field,
)


def _parse_prevalence(text: str) -> Fraction | None:
    return parse_proportion(text) if text.strip() else None


PREVALENCE = Field("prevalencia", "Prevalencia", _parse_prevalence, "12 %", group=(TABLE.name,))
"""If blank, the prevalence of the data is used."""

_HEIGHT = 220
_MAX_SMOOTH_TABLE_ROWS = 8
_SNIPPET_NOTE = (
    "Si no hay ningún aviso, precision_score da 0 y una advertencia; aquí queda sin definir."
)


@lru_cache(maxsize=2)
def _build_threshold_steps(ranking: ThresholdCounts) -> SliderSteps:
    """Build one slider step per observed score; thresholds between two scores give the same
    point.
    """
    return SliderSteps(map(serialize_score, list_slider_thresholds(ranking)))


def _apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    changed = apply_data_edit(form, name, value)
    table = changed.get(TABLE.name)
    # An unedited prevalence is reset to that of the new data.
    if table is not None and form.texts[PREVALENCE.name] in ("", PREVALENCE.default):
        changed[PREVALENCE.name] = "" if table.strip() else PREVALENCE.default
    slider_steps = {
        THRESHOLD.name: _build_threshold_steps(get_scores(form)),
        PREVALENCE.name: PREVALENCE_STEPS,
    }
    return changed or apply_slider_edit(name, value, slider_steps)


def _get_prevalence(form: Form) -> Fraction:
    specified = form.get(PREVALENCE)
    return get_scores(form).prevalence if specified is None else specified


# The charts cache by object identity, so each threshold edit must get the same object.
_reweight_cached = lru_cache(maxsize=2)(ThresholdCounts.reweight_to_prevalence)


def _get_reweighted_scores(form: Form) -> ThresholdCounts:
    return _reweight_cached(get_scores(form), _get_prevalence(form))


def _compute_matrix(form: Form) -> Matrix:
    return _get_reweighted_scores(form).get_matrix(get_threshold(form))


def _render_roc_curve(form: Form) -> Child:
    # Prevalence affects the ROC curve only if it removes a class.
    ranking = (
        _get_reweighted_scores(form)
        if _get_reweighted_scores(form).check_both_classes()
        else get_scores(form)
    )
    return render_figure(draw_roc_curves([Curve("", ranking, get_threshold(form))], _HEIGHT))


def _render_pr_curve(form: Form) -> Child:
    ranking = get_scores(form)
    original = Curve(f"con {numbers.format_percent(ranking.prevalence)}", ranking)
    reference = None if _get_prevalence(form) == ranking.prevalence else original
    return render_figure(
        draw_pr_curves(
            [Curve("", _get_reweighted_scores(form), get_threshold(form))], _HEIGHT, reference
        )
    )


def _render_fp_per_tp(matrix: Matrix, positive: str) -> Child:
    tp, fp = matrix.tp or 0, matrix.fp or 0
    if not tp:
        text = "todos los avisos son falsas alarmas" if fp else "no hay ningún aviso"
        value: Value = math.inf if fp else Missing("undefined", text)
        return "Con este umbral ", render_result("alarms_per_hit", value, text), "."
    ratio = Fraction(fp) / tp
    if not ratio:
        return (
            "Con este umbral no hay ",
            render_result("alarms_per_hit", 0, "ninguna falsa alarma"),
            ".",
        )
    amount = numbers.format_compact(ratio, 2 if ratio < 10 else 0)
    text = f"{amount} {'falsa alarma' if ratio == 1 else 'falsas alarmas'}"
    value_html = tag("b", render_result("alarms_per_hit", ratio, text))
    inverse = (
        f": una por cada {numbers.format_compact(1 / ratio, 1)} aciertos" if ratio <= 0.5 else ""
    )
    return f"Por cada {positive} que detectas, revisas ", value_html, inverse, "."


def _render_area_tile(metric: Metric[str], name: str, value: Value, original: Value) -> Child:
    if isinstance(value, Missing):
        return render_tile(
            metric.id, name, value, render_note(format_interpretation(metric, value))
        )
    change = (
        "Igual que al principio"
        if value == original
        else f"Partía de {numbers.format_decimal(original)}"
    )
    return render_tile(metric.id, name, value, render_bar(value), tag("small", change))


def _render_metrics(form: Form) -> Child:
    ranking, reweighted, matrix = (
        get_scores(form),
        _get_reweighted_scores(form),
        _compute_matrix(form),
    )
    area, average = reweighted.compute_roc_auc(), reweighted.compute_average_precision()
    original = ranking.compute_average_precision()
    positive = "fraude" if get_score_class_names(form) == FRAUD_NAMES else "positivo"
    return (
        render_takeaway(_render_fp_per_tp(matrix, positive)),
        render_tiles(
            _render_area_tile(ROC_AUC, "Área ROC", area, ranking.compute_roc_auc()),
            _render_area_tile(AVERAGE_PRECISION, AVERAGE_PRECISION.name, average, original),
        ),
        render_tiles(
            render_metric_tile(PRECISION, matrix),
            render_metric_tile(RECALL, matrix),
            render_metric_tile(FPR, matrix, name="Tasa de FP"),
        ),
        render_announcement(
            f"Área ROC: {numbers.format_decimal(area)}. Precisión promedio: "
            f"{numbers.format_decimal(average)}. "
            f"Precisión con tu umbral: {numbers.format_decimal(compute_metric(PRECISION, matrix))}."
        ),
    )


def _format_readout(form: Form) -> dict[str, str]:
    reweighted, matrix = _get_reweighted_scores(form), _compute_matrix(form)
    values = {
        "Área ROC": reweighted.compute_roc_auc(),
        "P. promedio": reweighted.compute_average_precision(),
        **{metric.name: compute_metric(metric, matrix) for metric in (PRECISION, RECALL)},
    }
    return {name: numbers.format_short(value) for name, value in values.items()}


def _render_points_table(form: Form) -> Child:
    if form.is_closed("table"):
        return render_lazy_placeholder()
    ranking, rows = get_scores(form), []
    points = (
        ranking.get_operating_points()
        if has_custom_table(form)
        else ranking.get_operating_points(_MAX_SMOOTH_TABLE_ROWS)
    )
    for point in points[1:]:
        matrix = _get_reweighted_scores(form).get_matrix(point.threshold)
        values = [
            numbers.format_decimal(compute_metric(metric, matrix))
            for metric in (FPR, RECALL, PRECISION)
        ]
        rows.append([format_score(point.threshold), *values])
    caption = "Todos los cortes" if points == ranking.get_operating_points() else "Algunos cortes"
    return render_data_table(caption, ["Umbral", "Tasa de FP", RECALL.name, PRECISION.name], rows)


def _render_pairs(form: Form) -> Child:
    if form.is_closed("parejas"):
        return render_lazy_placeholder()
    return render_pair_table(get_scores(form), MAX_ROWS)


def _format_snippet(form: Form) -> str:
    return format_curves_snippet(get_scores(form), get_threshold(form), _get_prevalence(form))


def _render_presets(form: Form) -> Child:
    original, positives, negatives = PREVALENCE.default, 12, 88
    if custom_scores := form.get(TABLE):
        original, positives, negatives = (
            "",
            int(custom_scores.positives),
            int(custom_scores.negatives),
        )
    tenfold, hundredfold = (f"{positives}/{positives + times * negatives}" for times in (10, 100))
    texts = {"Original": original, "Negativos × 10": tenfold, "× 100": hundredfold}
    buttons = [
        render_preset_button(form, name, {PREVALENCE.name: text}) for name, text in texts.items()
    ]
    return render_button_row(buttons, "Prevalencias de ejemplo")


def _render_sliders(form: Form) -> Child:
    ranking = get_scores(form)
    threshold = find_equivalent_threshold(ranking, get_threshold(form))
    data_prevalence = numbers.format_percent(ranking.prevalence, mark_approximate=False)
    echo = format_percentage_hint(form, PREVALENCE)
    return (
        render_slider_field(
            form,
            PREVALENCE,
            PREVALENCE_STEPS,
            _get_prevalence(form),
            echo,
            placeholder=data_prevalence,
        ),
        render_slider_field(
            form,
            THRESHOLD,
            _build_threshold_steps(ranking),
            threshold,
            **get_threshold_attributes(form),
        ),
    )


def _render_view(form: Form) -> Child:
    # This is the order on a phone, which puts the sliders between the two curves.
    parts = {
        "roc": render_projected(
            "left",
            render_chart_container(
                _HEIGHT, render_results(form, _render_roc_curve, "roc", quiet=True)
            ),
        ),
        "sliders": render_projected("left", _render_sliders(form)),
        "pr": render_projected(
            "right",
            render_chart_container(
                _HEIGHT, render_results(form, _render_pr_curve, "pr", quiet=True)
            ),
        ),
        "presets": render_projected("left", _render_presets(form)),
        "numbers": render_projected("right", render_results(form, _render_metrics)),
    }
    board = [tag("div", part, style=f"--area:{area}") for area, part in parts.items()]
    return (
        render_with_readout(
            form,
            _format_readout,
            tag("div", board, class_="curves-board"),
            render_data_selector(form),
            render_table_editor(form),
        ),
        render_details(
            form,
            "table",
            "Las curvas, en una tabla",
            render_results(form, _render_points_table, "points", quiet=True),
        ),
        render_details(
            form,
            "parejas",
            "El área ROC, pareja a pareja",
            render_results(form, _render_pairs, "pairs", quiet=True),
        ),
        render_python_snippet(form, _format_snippet, _SNIPPET_NOTE),
    )


CALCULATOR = Calculator(
    "Dos curvas, un modelo",
    (THRESHOLD, PREVALENCE, *DATA_FIELDS),
    _render_view,
    _apply_edit,
    check=validate_threshold,
)
