"""Calculator that completes a confusion matrix from any of its counts and rates, with steps."""

from calc.lessons.solver import editor
from calc.lessons.solver.analysis import Analysis, analyze_form
from calc.lessons.solver.costs import format_cost_steps, render_costs
from calc.lessons.solver.data_fields import COST_FIELDS, DATA_FIELDS, EXACT, KINDS, MODE, ROUNDED
from calc.lessons.solver.formatting import format_step
from calc.lessons.solver.metric_list import (
    MAIN_METRICS,
    find_working,
    render_main_metrics,
    render_secondary_metrics,
)
from calc.lessons.solver.table import (
    CURRENT_STEP,
    apply_step_edit,
    format_entry,
    get_current_step,
    render_step_list,
    render_stepper,
    render_table,
)
from calc.lessons.solver.verdict import format_verdict, render_advice, render_verdict
from calc.metrics.matrix import CELLS, Matrix
from calc.metrics.solver.cone import Cone
from calc.metrics.solver.solution import SearchTooLargeError
from calc.text.errors import InputError
from calc.text.number_parsing import MAX_COUNT
from calc.ui.calculator import Calculator, Export
from calc.ui.count_fields import serialize_counts
from calc.ui.fields import render_button_row, render_export_button, render_select_field
from calc.ui.form import Form
from calc.ui.layout import (
    render_announcement,
    render_calculator_link,
    render_columns,
    render_note,
    render_projected,
    render_results,
    render_with_readout,
)
from calc.ui.markup import Child, tag

_MODE_LABELS = {EXACT: "Exactos, de un ejercicio", ROUNDED: "Redondeados, de un artículo"}


def _validate_search_size(form: Form) -> None:
    try:
        if form.is_valid:
            analyze_form(form)
    except SearchTooLargeError as error:
        label = KINDS[error.quantity].label
        message = f"Hay demasiadas tablas que probar. Añade el dato «{label}» para acotarlas."
        raise InputError(message, editor.QUERY.name) from None


def _format_readout(form: Form) -> dict[str, str]:
    analysis = analyze_form(form)
    if not analysis.estimates:
        return {"Resultado": "Los datos se contradicen"}
    return {cell.abbreviation: format_entry(analysis, cell.id) for cell in CELLS}


def _format_announcement(form: Form, analysis: Analysis) -> str:
    if number := get_current_step(form, analysis):
        return f"Paso {number}. {' '.join(format_step(analysis.table_steps[number - 1]))}"
    cells = [f"{name}: {text}." for name, text in _format_readout(form).items() if text != "?"]
    return " ".join([format_verdict(form, analysis), *(cells if analysis.estimates else ())])


def _render_solution(form: Form) -> Child:
    analysis = analyze_form(form)
    table = (
        (render_table(form, analysis), render_stepper(form, analysis))
        if analysis.estimates
        else None
    )
    return (
        render_verdict(form, analysis),
        table,
        tag("div", render_advice(form, analysis), id=form.get_element_id("advice")),
        render_announcement(_format_announcement(form, analysis)),
    )


def _render_metrics(form: Form) -> Child:
    analysis = analyze_form(form)
    if not analysis.estimates:
        return None
    return (
        tag("p", "Métricas", class_="solver-heading"),
        render_projected("left", render_main_metrics(analysis)),
    )


def _render_related_links(analysis: Analysis) -> Child:
    counts = [analysis.values.get(cell.id) for cell in CELLS]
    if analysis.base or any(n is None or not n.is_integer() or n > MAX_COUNT for n in counts):
        return None
    texts = serialize_counts(Matrix(*counts))
    intervals = render_calculator_link("sus intervalos de confianza", "../diagnostico/", texts)
    grid = {"matriz": "{vp},{fn};{fp},{vn}".format(**texts), "clases": "Positivo,Negativo"}
    kappa = render_calculator_link("su kappa paso a paso", "../concordancia/", grid)
    note = render_note("Con esta tabla puedes ver ", intervals, " y ", kappa, ".")
    return tag("div", note, class_="related-links")


def _render_steps(form: Form) -> Child:
    analysis = analyze_form(form)
    steps: Child = None
    if analysis.table_steps:
        steps = (
            tag("p", "Cómo se completa la tabla", class_="solver-heading"),
            render_step_list(analysis),
        )
    copy_button = render_export_button(form, "Copiar la solución", "solucion")
    has_working = analysis.table_steps or analysis.rate_steps
    return (
        steps,
        render_button_row([copy_button], "Copiar") if has_working else None,
        _render_related_links(analysis),
    )


def _render_view(form: Form) -> Child:
    conflict = analyze_form(form).solution.conflict if form.is_valid else ()
    data = editor.render_editor(form, [datum.quantity for datum in conflict])
    controls = render_with_readout(
        form, _format_readout, render_projected("left", data), editor.render_full_list(form)
    )
    return (
        render_columns(
            controls,
            (
                render_projected("right", render_results(form, _render_solution)),
                render_select_field(form, MODE, _MODE_LABELS),
            ),
        ),
        render_columns(
            (
                render_results(form, _render_metrics, "metrics", quiet=True),
                render_secondary_metrics(form),
            ),
            render_results(form, _render_steps, "steps", quiet=True),
        ),
        render_costs(form),
    )


def _format_solution(form: Form, analysis: Analysis) -> str:
    kinds = [KINDS[datum.quantity] for datum in analysis.data]
    workings = [find_working(analysis, key) for key in MAIN_METRICS if analysis.estimates]
    sections = {
        "Datos": [f"{kind.symbol} = {form.texts[kind.name].strip()}" for kind in kinds],
        "Tabla": [
            f"{number}. {' '.join(format_step(step))}"
            for number, step in enumerate(analysis.table_steps, 1)
        ],
        "Métricas": [" ".join(parts) for parts in workings if parts],
        "Costes": [" ".join(parts) for parts in format_cost_steps(form, analysis).values()],
    }
    return "\n\n".join("\n".join([title, *lines]) for title, lines in sections.items() if lines)


def _export_text(form: Form, export_name: str) -> Export:
    analysis = analyze_form(form)
    if export_name != "tablas" or isinstance(analysis.solution.tables, Cone):
        return Export("copy", _format_solution(form, analysis))
    rows = [[cell.abbreviation for cell in CELLS]]
    rows += [list(map(str, table[:-1])) for table in analysis.solution.tables.points]
    return Export("copy", "\n".join(map("\t".join, rows)))


def _apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    return editor.apply_edit(form, name, value) | apply_step_edit(form, name, value)


CALCULATOR = Calculator(
    "Completa la tabla con tus datos",
    (*DATA_FIELDS.values(), *COST_FIELDS, MODE, *editor.FIELDS, CURRENT_STEP),
    _render_view,
    _apply_edit,
    export=_export_text,
    check=_validate_search_size,
    before_edit=editor.record_rows,
)
