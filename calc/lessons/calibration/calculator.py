"""The calibration calculator: a monotonic distortion of calibrated probabilities changes the
decisions but not the ROC area.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from calc.lessons.calibration import distortion_chart
from calc.lessons.calibration.distortion_chart import ProbabilityGroup
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics.calibration import compute_calibration, compute_net_benefit, fit_calibration_line
from calc.metrics.costs import Costs, compute_cost
from calc.metrics.distortion import distort_probability
from calc.metrics.examples import FRAUD_GROUPS, build_fraud_example
from calc.metrics.summaries import (
    BRIER,
    CALIBRATION_INTERCEPT,
    CALIBRATION_SLOPE,
    LOG_LOSS,
    NET_BENEFIT,
    ROC_AUC,
)
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Missing, Value
from calc.parsing.class_names import ClassNames
from calc.text import numbers
from calc.text.errors import InputError
from calc.text.number_parsing import parse_decimal, parse_proportion
from calc.ui.calculator import Calculator
from calc.ui.charts import decision_curve
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.class_names import CLASSES, get_class_names
from calc.ui.fields import render_button_row, render_preset_button
from calc.ui.form import Field, Form
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_data_table,
    render_details,
    render_lazy_placeholder,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
)
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_class_names_field
from calc.ui.metric import render_result, render_tile, render_tiles
from calc.ui.sliders import (
    SliderSteps,
    apply_slider_edit,
    render_chart_container,
    render_slider_field,
)

COSTS = Costs(fp=1, fn=9)
THEORETICAL_THRESHOLD = Fraction(1, 10)


def _build_range_parser(minimum: str, maximum: str) -> Callable[[str], Fraction]:
    def parse(text: str) -> Fraction:
        if not parse_decimal(minimum) <= (value := parse_decimal(text)) <= parse_decimal(maximum):
            raise InputError(f"Debe estar entre {minimum} y {maximum}.")
        return value

    return parse


def _parse_threshold(text: str) -> Fraction:
    if not 0 < (threshold := parse_proportion(text)) < 1:
        raise InputError("Debe ser mayor que 0 y menor que 1.")
    return threshold


BIAS = Field("sesgo", "Sesgo", _build_range_parser("−5", "5"), "0")
OVERCONFIDENCE = Field("exceso", "Exceso de confianza", _build_range_parser("0.1", "5"), "1")
THRESHOLD = Field("umbral", "Umbral", _parse_threshold, "0.1")
PRESETS = {"Calibrado": ("0", "1"), "Exagerado": ("0", "2"), "Clases igualadas": ("1.99243", "1")}

_SLIDER_STEPS = {
    BIAS.name: SliderSteps(f"{tenths / 10:g}" for tenths in range(-30, 31)),
    OVERCONFIDENCE.name: SliderSteps(f"{tenths / 10:g}" for tenths in range(2, 31)),
    THRESHOLD.name: SliderSteps(f"{percent / 100:g}" for percent in range(1, 100)),
}
_NAMES = ClassNames("fraude", "legítima")
_build_cached_scores = lru_cache(maxsize=1)(ThresholdCounts.from_groups)
_compute_cached_calibration = lru_cache(maxsize=2)(compute_calibration)


def _distort_groups(bias: Fraction, overconfidence: Fraction) -> tuple[ProbabilityGroup, ...]:
    return tuple(
        ProbabilityGroup(distort_probability(score, bias, overconfidence), *counts)
        for score, *counts in FRAUD_GROUPS
    )


def _get_scores(form: Form) -> ThresholdCounts:
    return _build_cached_scores(_distort_groups(form[BIAS], form[OVERCONFIDENCE]))


def _is_distorted(form: Form) -> bool:
    return form[BIAS] != 0 or form[OVERCONFIDENCE] != 1


def draw_key_picture(_: Form) -> Drawing:
    exaggerated = _distort_groups(*map(Fraction, PRESETS["Exagerado"]))
    return distortion_chart.draw_reliability_diagram(exaggerated, THEORETICAL_THRESHOLD, _NAMES)


def _render_reliability_diagram(form: Form) -> Child:
    groups = _distort_groups(form[BIAS], form[OVERCONFIDENCE])
    return render_figure(
        distortion_chart.draw_reliability_diagram(
            groups, THEORETICAL_THRESHOLD, get_class_names(form, _NAMES)
        )
    )


def _render_main_metrics(form: Form) -> Child:
    ranking = _get_scores(form)
    cost, brier = (
        compute_cost(ranking, THEORETICAL_THRESHOLD, COSTS),
        _compute_cached_calibration(ranking).brier,
    )
    area = ranking.compute_roc_auc()
    items = (
        render_tile(ROC_AUC.id, "Área ROC", area),
        render_tile(BRIER.id, "Brier", brier),
        render_tile("cost", "Coste", cost, content=numbers.format_compact(cost)),
    )
    summary = (
        f"Coste: {cost}. Brier: {numbers.format_decimal(brier)}. Área "
        f"ROC: {numbers.format_decimal(area)}."
    )
    return render_tiles(items), render_announcement(summary)


def _render_cost_comparison(form: Form) -> Child:
    ranking, calibrated = _get_scores(form), build_fraud_example()
    cost, min_cost = (
        compute_cost(each, THEORETICAL_THRESHOLD, COSTS) for each in (ranking, calibrated)
    )
    _, tp, fp = ranking.get_operating_point(THEORETICAL_THRESHOLD)
    outcome = f"Con el umbral 0.1 avisas de {tp + fp} casos y pagas {cost}"
    if cost > min_cost:
        return render_takeaway(f"{outcome}. Con el mismo orden, y calibrado, pagarías {min_cost}.")
    if not _is_distorted(form):
        return render_takeaway(f"Está calibrado. {outcome}, lo mínimo con este modelo.")
    return render_takeaway(f"{outcome}, como antes: ningún grupo ha cruzado el umbral.")


def _round_fit_result(value: Value) -> Value:
    """Round `value` to 9 decimals, removing the iterative fit's error where the exact result is
    0 or 1.
    """
    return value if isinstance(value, Missing) else round(float(value), 9) + 0.0


def _render_other_metrics(form: Form) -> Child:
    ranking = _get_scores(form)
    line = fit_calibration_line(ranking)
    metrics = (
        (
            LOG_LOSS.id,
            LOG_LOSS.name,
            _compute_cached_calibration(ranking).log_loss,
            _compute_cached_calibration(build_fraud_example()).log_loss,
        ),
        (CALIBRATION_SLOPE.id, "Pendiente", _round_fit_result(line.slope), 1),
        (CALIBRATION_INTERCEPT.id, "Intercepto", _round_fit_result(line.intercept), 0),
    )
    rows = [
        (
            name,
            render_result(key, value, numbers.format_decimal(value)),
            numbers.format_decimal(calibrated),
        )
        for key, name, value, calibrated in metrics
    ]
    return render_data_table("Otras medidas", ("Medida", "Ahora", "Calibrado"), rows)


def _render_decision_curve(form: Form) -> Child:
    models = [("Ahora", _get_scores(form)), ("Calibrado", build_fraud_example())]
    return render_figure(
        decision_curve.draw_decision_curves(
            models[: 2 if _is_distorted(form) else 1], form[THRESHOLD]
        )
    )


def _render_net_benefit(form: Form) -> Child:
    ranking, threshold = _get_scores(form), form[THRESHOLD]
    _, tp, fp = ranking.get_operating_point(threshold)
    total = ranking.positives + ranking.negatives
    model = compute_net_benefit(tp, fp, total, threshold)
    treat_all = compute_net_benefit(ranking.positives, ranking.negatives, total, threshold)
    fp_per_tp = (1 - threshold) / threshold
    fp_text = (
        f"{numbers.format_compact(fp_per_tp, 2)} "
        f"{'falsa alarma' if fp_per_tp == 1 else 'falsas alarmas'}"
    )
    return (
        render_tiles(
            render_tile(NET_BENEFIT.id, "El modelo", model),
            render_tile("net_benefit_all", "Avisar siempre", treat_all),
        ),
        render_note(f"Con este umbral, un verdadero positivo compensa {fp_text}."),
    )


def _render_group_table(form: Form) -> Child:
    if form.is_closed("grupos"):
        return render_lazy_placeholder()
    return distortion_chart.render_groups_table(
        _distort_groups(form[BIAS], form[OVERCONFIDENCE]), get_class_names(form, _NAMES)
    )


def _format_snippet(form: Form) -> str:
    scores, positives, negatives = map(list, zip(*FRAUD_GROUPS, strict=True))
    return f"""\
import numpy as np
from scipy.special import expit, logit
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

positivos, negativos = {positives}, {negatives}
y = np.repeat([1, 0], [sum(positivos), sum(negativos)])
p = np.repeat({scores} * 2, positivos + negativos)
p = expit({float(form[BIAS])} + {float(form[OVERCONFIDENCE])} * logit(p))

print("roc_auc", roc_auc_score(y, p))
print("brier", brier_score_loss(y, p))
print("log_loss", log_loss(y, p))"""


def _render_view(form: Form) -> Child:
    presets = [
        render_preset_button(form, name, {BIAS.name: bias, OVERCONFIDENCE.name: overconfidence})
        for name, (bias, overconfidence) in PRESETS.items()
    ]
    picture = render_chart_container(
        distortion_chart.HEIGHT,
        render_results(form, _render_reliability_diagram, "picture", quiet=True),
    )
    sliders = [
        render_slider_field(form, field, _SLIDER_STEPS[field.name])
        for field in (BIAS, OVERCONFIDENCE)
    ]
    metric_blocks = (
        render_results(form, _render_main_metrics),
        render_button_row(presets, "Ejemplos"),
        render_results(form, _render_cost_comparison, "verdict", quiet=True),
        render_note("Una falsa alarma cuesta 1, y un positivo sin aviso, 9."),
        render_results(form, _render_other_metrics, "details", quiet=True),
    )
    curve = (
        render_slider_field(form, THRESHOLD, _SLIDER_STEPS[THRESHOLD.name]),
        render_chart_container(
            decision_curve.HEIGHT, render_results(form, _render_decision_curve, "curve", quiet=True)
        ),
    )
    benefit = render_results(form, _render_net_benefit, "benefit", quiet=True)
    table = render_results(form, _render_group_table, "groups", quiet=True)
    snippet_note = (
        "Si el modelo da probabilidad 0 a algo que ocurre, la pérdida logarítmica es infinita; "
        "scikit-learn recorta ese 0 y da un número finito."
    )
    return (
        render_columns(
            render_projected("left", picture, sliders), render_projected("right", metric_blocks)
        ),
        tag(
            "div",
            tag("p", NET_BENEFIT.name, class_="part-title"),
            render_columns(curve, benefit),
            class_="next-part",
        ),
        render_details(
            form, "grupos", "Los grupos y sus nombres", table, render_class_names_field(form)
        ),
        render_python_snippet(form, _format_snippet, snippet_note),
    )


def _apply_edit(_form: Form, name: str, value: str) -> dict[str, str]:
    return apply_slider_edit(name, value, _SLIDER_STEPS)


CALCULATOR = Calculator(
    "Deforma las probabilidades",
    (BIAS, OVERCONFIDENCE, THRESHOLD, CLASSES),
    _render_view,
    _apply_edit,
)
