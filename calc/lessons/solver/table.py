"""The table with its margins, and the steps that fill it in."""

from markupsafe import Markup

from calc.lessons.solver.analysis import Analysis
from calc.lessons.solver.formatting import ASSUMED_GROUPS, format_amount, format_range, format_step
from calc.lessons.solver.results import render_estimate, render_parts
from calc.metrics.solver.quantities import CELL_IDS, TABLE_IDS
from calc.metrics.solver.steps import ASSUMED_SIZE
from calc.text import numbers
from calc.ui.fields import render_button, render_button_row
from calc.ui.form import Form, build_private_field
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_cell_name

CURRENT_STEP = build_private_field("_shown")
"""The number of the last step shown in the table, from 1. Blank shows them all."""

_ROWS = (
    ("Real: ", "positivo", ("tp", "fn", "positives")),
    ("Real: ", "negativo", ("fp", "tn", "negatives")),
    ("", "Total", ("predicted_positives", "predicted_negatives", "total")),
)


def apply_step_edit(form: Form, name: str, value: str) -> dict[str, str]:
    """Move by `value` steps if `name` is `_step`. Any other edit but an export shows them all."""
    if name == "_export":
        return {}
    is_move = name == "_step" and value
    return {
        CURRENT_STEP.name: str(max(1, int(form[CURRENT_STEP] or 0) + int(value))) if is_move else ""
    }


def get_current_step(form: Form, analysis: Analysis) -> int:
    """Return the number of the step being shown, or 0 if the whole solution is."""
    number = int(form[CURRENT_STEP] or 0)
    return number if number <= len(analysis.table_steps) else 0


def format_entry(analysis: Analysis, quantity: str) -> str:
    """Format a table entry: its value, its range if it has a useful one, or a question mark."""
    if quantity in analysis.values:
        return format_amount(analysis.values[quantity])
    bounds = analysis.estimates[quantity].bounds if analysis.estimates else None
    if not bounds or bounds == (0, float("inf")):
        return "?"
    return format_range(bounds, is_amount=True).removeprefix("de ")


def _render_entry(analysis: Analysis, quantity: str, current_step: int) -> Markup:
    steps = list(enumerate(analysis.table_steps, 1))
    own_steps = [(number, step) for number, step in steps if step.target == quantity]
    text, is_known = format_entry(analysis, quantity), quantity in analysis.values
    if current_step and own_steps:
        own_steps = [(number, step) for number, step in own_steps if number <= current_step]
        is_known = bool(own_steps) and not own_steps[-1][1].value.slope
        if not is_known:
            text = format_step(own_steps[-1][1])[-1].rpartition("= ")[2] if own_steps else "?"
    source = f"paso {own_steps[-1][0]}" if own_steps else "dato" * analysis.is_stated(quantity)
    classes = f"cell cell--{quantity}" if quantity in CELL_IDS else "margin"
    return tag(
        "td",
        render_cell_name(quantity) if quantity in CELL_IDS else None,
        tag("span", text, class_="entry" if is_known else "entry entry--open"),
        tag("small", source or "\N{NO-BREAK SPACE}"),
        class_=classes,
        data_entry=quantity,
        aria_current="step" if own_steps and own_steps[-1][0] == current_step else None,
    )


def _render_hidden_results(analysis: Analysis) -> Markup:
    """The table may show an assumed size or an earlier step, so its results are published apart."""
    estimates = analysis.estimates
    results = [render_estimate(key, estimates[key], is_amount=True) for key in TABLE_IDS]
    return tag("div", results, hidden=True)


def render_table(form: Form, analysis: Analysis) -> Child:
    current_step = get_current_step(form, analysis)
    headers = [tag("th", tag("small", "Predicho: "), name, scope="col") for _, name, _ in _ROWS[:2]]
    rows = [
        tag(
            "tr",
            tag("th", tag("span", tag("small", axis) if axis else None, name), scope="row"),
            [_render_entry(analysis, quantity, current_step) for quantity in quantities],
        )
        for axis, name, quantities in _ROWS
    ]
    caption = None
    if analysis.base:
        size = numbers.format_integer(ASSUMED_SIZE)
        caption = tag("caption", f"Por cada {size} {ASSUMED_GROUPS[analysis.base]}")
    table = tag(
        "table",
        caption,
        tag("thead", tag("tr", tag("td"), headers, tag("th", "Total", scope="col"))),
        tag("tbody", rows),
        class_="matrix solver-table",
        aria_label="Tabla con sus totales",
    )
    return table, _render_hidden_results(analysis)


def render_stepper(form: Form, analysis: Analysis) -> Child:
    """Render the buttons that replay the steps on the table, and the current step."""
    step_count, number = len(analysis.table_steps), get_current_step(form, analysis)
    if not step_count:
        return None
    label = "Terminar" if number == step_count else "Siguiente" if number else "Ver paso a paso"
    buttons = [
        render_button(
            form,
            label,
            "_step",
            "" if number == step_count else "1",
            id=form.get_element_id("next-step"),
            data_repeats=True,
        )
    ]
    text = None
    if number:
        is_first = str(number == 1).lower()
        buttons.append(
            render_button(
                form, "Anterior", "_step", "-1", data_repeats=True, aria_disabled=is_first
            )
        )
        parts = render_parts(format_step(analysis.table_steps[number - 1]))
        text = tag("p", tag("b", f"Paso {number} de {step_count}. "), parts, class_="current-step")
    return render_button_row(buttons, "Pasos"), text


def render_step_list(analysis: Analysis) -> Child:
    items = [tag("li", render_parts(format_step(step))) for step in analysis.table_steps]
    return tag("ol", items, class_="solver-steps")
