"""Calculator of a threshold on a marker that is normally distributed in each class."""

from collections.abc import Iterator
from typing import NamedTuple

from calc.lessons.distributions import charts, steps
from calc.lessons.distributions.fields import (
    FN_COST,
    FP_COST,
    NORMAL_FIELDS,
    OBJECTIVE,
    OBJECTIVES,
    OBJECTIVES_WITH_TARGET,
    PREVALENCE,
    TARGET,
    THRESHOLD,
    build_model,
    compute_threshold,
    find_model,
    get_objective,
    validate_model,
)
from calc.lessons.shared.echo import format_percentage_hint
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics.binormal import Binormal, BinormalRates
from calc.metrics.values import Missing, Number, Value
from calc.text import numbers
from calc.ui.calculator import Calculator
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.fields import render_field_row, render_select_field, render_slider, render_text_field
from calc.ui.form import Form
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_details,
    render_lazy_placeholder,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
    render_unprojected,
    render_with_readout,
)
from calc.ui.markup import Child, tag
from calc.ui.metric import render_bar, render_result, render_tile, render_tiles
from calc.ui.sliders import apply_slider_edit, render_chart_container

_SLIDER = f"_{THRESHOLD.name}-campanas"
_DEFAULT_TARGET = "95 %"
_NO_PREVALENCE = Missing("unknown", "falta la prevalencia")
_TAILS_UNDERFLOW = Missing("unknown", "el corte queda demasiado lejos de las campanas")


class PredictiveValue(NamedTuple):
    """Each pair of terms is the rate of one test result in a true class, and that class's
    proportion of the population.
    """

    result_id: str
    name: str
    true_terms: tuple[float, Number]
    false_terms: tuple[float, Number]

    def compute_value(self) -> float | Missing:
        true_mass, false_mass = (
            rate * share for rate, share in (self.true_terms, self.false_terms)
        )
        if not true_mass + false_mass:
            return _TAILS_UNDERFLOW
        value = true_mass / (true_mass + false_mass)
        has_both_classes = self.true_terms[1] and self.false_terms[1]
        return charts.clamp_rate(value) if has_both_classes else value


def _list_predictive_values(rates: BinormalRates, prevalence: Number) -> list[PredictiveValue]:
    return [
        PredictiveValue(
            "precision", "VPP", (rates.recall, prevalence), (rates.fpr, 1 - prevalence)
        ),
        PredictiveValue("npv", "VPN", (rates.specificity, 1 - prevalence), (rates.fnr, prevalence)),
    ]


def _evaluate_form(form: Form) -> tuple[Binormal, Number, BinormalRates]:
    model, threshold = build_model(form), compute_threshold(form)
    return model, threshold, model.compute_rates(threshold)


def _validate_form(form: Form) -> None:
    if model := find_model(form):
        validate_model(model)
    if form.is_valid:
        compute_threshold(form)


def _apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    no_objective = {OBJECTIVE.name: "", TARGET.name: ""}
    if name == _SLIDER and (model := find_model(form)):
        slider_steps = {THRESHOLD.name: charts.build_threshold_steps(model)}
        return apply_slider_edit(name, value, slider_steps) | no_objective
    if name == THRESHOLD.name:
        return no_objective
    if name == OBJECTIVE.name:
        target = form.texts[TARGET.name] or _DEFAULT_TARGET
        return {THRESHOLD.name: "", TARGET.name: target if value in OBJECTIVES_WITH_TARGET else ""}
    return {}


def draw_key_picture(form: Form) -> Drawing:
    return charts.draw_densities(build_model(form), compute_threshold(form))


def _render_densities(form: Form) -> Child:
    return render_figure(draw_key_picture(form))


def _render_roc(form: Form) -> Child:
    return charts.render_roc_figure(*_evaluate_form(form))


def _render_slider(form: Form) -> Child:
    if not (model := find_model(form)):
        return None
    slider_steps = charts.build_threshold_steps(model)
    typed_threshold = form.get(THRESHOLD)
    threshold = compute_threshold(form) if form.is_valid else typed_threshold or 0
    return render_slider(
        form,
        _SLIDER,
        f"{THRESHOLD.label}, sobre las campanas",
        slider_steps.find_nearest_index(threshold),
        len(slider_steps.texts) - 1,
        charts.format_threshold(model, threshold),
    )


def _format_readout(form: Form) -> dict[str, str]:
    model, threshold, rates = _evaluate_form(form)
    return {
        "Corte": charts.format_threshold(model, threshold),
        "Sensibilidad": numbers.format_short(charts.clamp_rate(rates.recall)),
        "Especificidad": numbers.format_short(charts.clamp_rate(rates.specificity)),
    }


def _render_proportion_tile(result_id: str, name: str, value: Value) -> Child:
    detail = (
        render_note(f"Porque {value.reason}.") if isinstance(value, Missing) else render_bar(value)
    )
    return render_tile(result_id, name, value, detail)


def _render_metrics(form: Form) -> Child:
    model, threshold, rates = _evaluate_form(form)
    prevalence = form[PREVALENCE]
    proportions: list[tuple[str, str, Value]] = [
        ("recall", "Sensibilidad", charts.clamp_rate(rates.recall)),
        ("specificity", "Especificidad", charts.clamp_rate(rates.specificity)),
        *(
            (
                each.result_id,
                each.name,
                _NO_PREVALENCE if prevalence is None else each.compute_value(),
            )
            for each in _list_predictive_values(rates, prevalence or 0)
        ),
    ]
    threshold_result = render_result(
        "threshold", threshold, charts.format_threshold(model, threshold)
    )
    return (
        render_takeaway(
            "Da positivo un valor de ",
            threshold_result,
            " o más." if model.direction > 0 else " o menos.",
        ),
        render_tiles(
            [_render_proportion_tile(*proportion) for proportion in proportions],
            render_tile("youden", "Youden", rates.recall - rates.fpr),
            render_tile("roc_auc", "Área ROC", charts.clamp_rate(model.compute_roc_auc())),
        ),
        render_announcement(" ".join(f"{k}: {v}." for k, v in _format_readout(form).items())),
    )


def _iterate_steps(form: Form) -> Iterator[Child]:
    if form.is_closed("pasos"):
        yield render_lazy_placeholder()
        return
    model, threshold, rates = _evaluate_form(form)
    if (target := form[TARGET]) is not None:
        yield steps.render_target_steps(model, get_objective(form), target, threshold)
    yield steps.render_rate_steps(model, threshold)
    if (prevalence := form[PREVALENCE]) is not None:
        yield render_note("Con la prevalencia, por el teorema de Bayes:")
        for each in _list_predictive_values(rates, prevalence):
            if not isinstance(value := each.compute_value(), Missing):
                yield steps.render_predictive_value_steps(
                    each.name, each.true_terms, each.false_terms, value
                )


def _render_threshold_controls(form: Form) -> Child:
    objective = get_objective(form)
    options = OBJECTIVES if objective else {"": "A mano", **OBJECTIVES}
    is_selected = objective and form.is_valid
    placeholder = is_selected and charts.format_threshold(
        build_model(form), compute_threshold(form)
    )
    has_target = objective in OBJECTIVES_WITH_TARGET or form.texts[TARGET.name]
    costs = [
        field for field in (FP_COST, FN_COST) if objective == "coste" or field.name in form.errors
    ]
    return (
        render_field_row(
            render_text_field(form, THRESHOLD, inputmode="text", placeholder=placeholder or None),
            render_select_field(form, OBJECTIVE, options, selected=objective),
        ),
        tag(
            "div",
            render_text_field(form, TARGET, format_percentage_hint(form, TARGET), inputmode="text")
            if has_target
            else None,
            [render_text_field(form, field) for field in costs],
            id=form.get_element_id("objective-fields"),
            class_="fields",
        ),
    )


def _render_data_fields(form: Form) -> Child:
    controls = [render_text_field(form, field, inputmode="text") for field in NORMAL_FIELDS]
    hint = format_percentage_hint(form, PREVALENCE)
    return (
        render_field_row(controls[:2]),
        render_field_row(controls[2:]),
        render_field_row(render_text_field(form, PREVALENCE, hint, inputmode="text")),
    )


def _build_snippet(form: Form) -> str:
    model, threshold, _ = _evaluate_form(form)
    negative, positive = (f"norm({float(mean)}, {float(deviation)})" for mean, deviation in model)
    positive_tail, negative_tail = ("sf", "cdf")[:: model.direction]
    return f"""from scipy.stats import norm

negativos, positivos = {negative}, {positive}
corte = {float(threshold)}

print("recall", positivos.{positive_tail}(corte))
print("specificity", negativos.{negative_tail}(corte))
distancia = abs(positivos.mean() - negativos.mean())
print("roc_auc", norm.cdf(distancia / (positivos.var() + negativos.var()) ** 0.5))"""


def _render_view(form: Form) -> Child:
    densities = render_chart_container(
        charts.HEIGHT,
        render_results(form, _render_densities, "curves", quiet=True),
        _render_slider(form),
    )
    roc = render_chart_container(
        charts.HEIGHT, render_results(form, _render_roc, "roc", quiet=True)
    )
    return (
        render_with_readout(
            form,
            _format_readout,
            render_columns(render_projected("left", densities), render_projected("right", roc)),
            render_columns(
                (
                    render_projected("left", _render_threshold_controls(form)),
                    render_unprojected(_render_data_fields(form)),
                ),
                render_projected("right", render_results(form, _render_metrics)),
            ),
        ),
        render_details(
            form,
            "pasos",
            "Ver los pasos",
            render_results(form, _iterate_steps, "steps", quiet=True),
        ),
        render_python_snippet(form, _build_snippet),
    )


CALCULATOR = Calculator(
    "Dos campanas y un punto de corte",
    (*NORMAL_FIELDS, THRESHOLD, PREVALENCE, OBJECTIVE, TARGET, FP_COST, FN_COST),
    _render_view,
    _apply_edit,
    check=_validate_form,
)
