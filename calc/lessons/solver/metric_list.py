"""Every metric of the solved table, each with the formula that gives it."""

from collections.abc import Iterable

from calc.lessons.solver.analysis import Analysis, analyze_form
from calc.lessons.solver.data_fields import KINDS
from calc.lessons.solver.formatting import format_step, get_label
from calc.lessons.solver.results import render_estimate, render_parts, render_result_row
from calc.metrics.values import Missing
from calc.ui.form import Form
from calc.ui.layout import render_details, render_lazy_placeholder, render_note, render_results
from calc.ui.markup import Child, tag

MAIN_METRICS = (
    "recall",
    "specificity",
    "precision",
    "npv",
    "accuracy",
    "f1",
    "prevalence",
    "lr_positive",
    "lr_negative",
)
SECONDARY_METRICS = (
    "error_rate",
    "fpr",
    "fnr",
    "false_discovery_rate",
    "false_omission_rate",
    "predicted_positive_rate",
    "balanced_accuracy",
    "youden",
    "diagnostic_or",
    "mcc",
    "kappa",
)


def find_working(analysis: Analysis, quantity: str) -> list[str] | None:
    """Return the parts of the formula that gives the fixed `quantity`, if there is one."""
    step = analysis.rate_steps.get(quantity)
    is_fixed = not isinstance(analysis.estimates[quantity].value, Missing)
    return format_step(step) if step and is_fixed else None


def _render_rows(analysis: Analysis, quantities: Iterable[str], *, with_meaning: bool) -> Child:
    rows = []
    for quantity in quantities:
        estimate, label = analysis.estimates[quantity], get_label(quantity)
        parts = find_working(analysis, quantity)
        working: list[Child] = [render_parts(parts[1:])] if parts else []
        if isinstance(estimate.value, Missing) and estimate.value.kind == "undefined":
            working = [f"Sale 0/0 porque {estimate.value.reason}."]
        if with_meaning and quantity in KINDS:
            working.insert(0, (f"{KINDS[quantity].meaning}.", tag("br")))
        source = tag("small", " · dato") if analysis.is_stated(quantity) else None
        rows.append(render_result_row(quantity, (label, source), estimate, working))
    return tag("ul", rows, class_="result-rows")


def render_main_metrics(analysis: Analysis) -> Child:
    return _render_rows(analysis, MAIN_METRICS, with_meaning=False)


def _render_secondary_results(form: Form) -> Child:
    analysis = analyze_form(form)
    if not analysis.estimates:
        return render_note("No hay métricas mientras los datos se contradigan.")
    if form.is_closed("more"):
        results = [render_estimate(key, analysis.estimates[key]) for key in SECONDARY_METRICS]
        return render_lazy_placeholder(results)
    return _render_rows(analysis, SECONDARY_METRICS, with_meaning=True)


def render_secondary_metrics(form: Form) -> Child:
    results = render_results(form, _render_secondary_results, "more-results", quiet=True)
    return render_details(form, "more", "Más métricas", results)
