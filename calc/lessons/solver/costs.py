"""The cost matrix, in which a negative cost is a gain, and the cost of the solved table."""

from fractions import Fraction

from calc.lessons.solver.analysis import Analysis, analyze_form
from calc.lessons.solver.data_fields import COST_FIELDS
from calc.lessons.solver.formatting import format_amount, join_equality
from calc.lessons.solver.results import render_parts, render_result_row
from calc.metrics.matrix import CELLS
from calc.metrics.solver.estimates import estimate_costs
from calc.metrics.values import Missing
from calc.ui.fields import render_field_error, render_text_input
from calc.ui.form import Form
from calc.ui.layout import render_details, render_note, render_results, render_takeaway
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_cell_name, render_matrix_table


def _has_costs(form: Form) -> bool:
    return any(form.texts[field.name].strip() for field in COST_FIELDS)


def _list_costs(form: Form) -> list[Fraction]:
    return [form[field] or Fraction(0) for field in COST_FIELDS]


def format_cost_steps(form: Form, analysis: Analysis) -> dict[str, list[str]]:
    """Return the parts of the formulas of `cost` and `cost_per_case`, for those that have one."""
    cell_costs = [(cell, cost) for cell, cost in zip(CELLS, _list_costs(form), strict=True) if cost]
    values = analysis.values
    if not cell_costs or any(cell.id not in values for cell, _ in cell_costs):
        return {}
    products = " + ".join(
        f"{format_amount(values[cell.id])} · "
        + (f"({format_amount(cost)})" if cost < 0 else format_amount(cost))
        for cell, cost in cell_costs
    )
    total_cost = sum(values[cell.id] * cost for cell, cost in cell_costs)
    steps = {}
    if not analysis.base:
        steps["cost"] = join_equality("Coste total", products, format_amount(total_cost))
    if total := values.get("total"):
        numerator = f"({products})" if analysis.base else format_amount(total_cost)
        steps["cost_per_case"] = join_equality(
            "Coste por caso",
            f"{numerator} / {format_amount(total)}",
            format_amount(total_cost / total),
        )
    return steps


def _render_cost_results(form: Form) -> Child:
    analysis = analyze_form(form)
    if not _has_costs(form) or not analysis.estimates:
        return None
    total_cost, cost_per_case = estimate_costs(analysis.solution.tables, _list_costs(form))
    steps = format_cost_steps(form, analysis)
    rows = [
        render_result_row(
            key, label, estimate, render_parts(steps.get(key, ())[1:]), is_amount=True
        )
        for key, label, estimate in (
            ("cost", "Coste total", total_cost),
            ("cost_per_case", "Coste por caso", cost_per_case),
        )
    ]
    fixed = [
        each.value for each in (total_cost, cost_per_case) if not isinstance(each.value, Missing)
    ]
    is_gain = bool(fixed) and fixed[0] < 0
    return (
        tag("ul", rows, class_="result-rows"),
        render_takeaway("El coste es negativo: hay una ganancia neta.") if is_gain else None,
    )


def render_costs(form: Form) -> Child:
    inputs = {
        cell.id: (
            tag(
                "label",
                "Coste de un ",
                render_cell_name(cell.id),
                for_=form.get_element_id(field.name),
            ),
            render_text_input(
                form, field.name, form.texts[field.name], inputmode="text", placeholder="0"
            ),
        )
        for cell, field in zip(CELLS, COST_FIELDS, strict=True)
    }
    content = (
        render_note("Escribe las ganancias con signo menos. Una celda vacía no cuesta nada."),
        tag("div", render_matrix_table(inputs), class_="cost-matrix"),
        [render_field_error(form, field) for field in COST_FIELDS],
        render_results(form, _render_cost_results, "cost-results", quiet=True),
    )
    return render_details(form, "costes", "Costes y ganancias", content, is_open=_has_costs(form))
