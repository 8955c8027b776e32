"""Says whether the data are enough, what is missing, or which of them contradict each other."""

from collections.abc import Sequence

from markupsafe import Markup

from calc.lessons.solver.analysis import Analysis
from calc.lessons.solver.data_fields import KINDS, MODE, ROUNDED, list_data
from calc.lessons.solver.editor import list_rows
from calc.lessons.solver.formatting import get_symbol, join_equality
from calc.lessons.solver.metric_list import MAIN_METRICS
from calc.lessons.solver.results import format_estimate
from calc.metrics.matrix import CELLS
from calc.metrics.solver.cone import Cone
from calc.metrics.solver.constraints import build_cone
from calc.metrics.solver.estimates import UNKNOWN, estimate_quantities
from calc.metrics.solver.quantities import CELL_IDS, COUNTS, Datum
from calc.metrics.solver.solution import MAX_TABLES, find_missing_quantities, list_free_quantities
from calc.metrics.values import Missing
from calc.text import numbers
from calc.text.wording import format_count, format_list
from calc.ui.fields import (
    render_button,
    render_button_row,
    render_export_button,
    render_preset_button,
)
from calc.ui.form import Form
from calc.ui.layout import render_data_table, render_note, render_unprojected
from calc.ui.markup import Child, tag
from calc.ui.metric import render_result

_MAX_SUGGESTIONS = 3
_MAX_LISTED_TABLES = 12


def _format_data(form: Form, data: Sequence[Datum]) -> str:
    kinds = [KINDS[datum.quantity] for datum in data]
    return format_list([f"{kind.symbol} = {form.texts[kind.name].strip()}" for kind in kinds])


def _format_partial_verdict(analysis: Analysis) -> str:
    if not analysis.data:
        return "Añade el primer dato de tu enunciado."
    fixed_metrics = [
        " ".join(join_equality(get_symbol(key), format_estimate(analysis.estimates[key])))
        for key in MAIN_METRICS
        if not analysis.is_stated(key) and not isinstance(analysis.estimates[key].value, Missing)
    ]
    if not fixed_metrics:
        return "Faltan datos para fijar la tabla."
    return f"Faltan datos para fijar la tabla, pero ya sabes que {format_list(fixed_metrics)}."


def format_verdict(form: Form, analysis: Analysis) -> str:
    solution = analysis.solution
    match solution.status:
        case "unique" if analysis.is_rounded:
            return "Solo una tabla de números enteros da esas cifras."
        case "unique":
            return f"Los datos fijan {'todas las proporciones' if analysis.base else 'la tabla'}."
        case "several" if isinstance(solution.tables, Cone):
            return f"Más de {numbers.format_integer(MAX_TABLES)} tablas dan esas cifras."
        case "several":
            return f"Hay {numbers.format_integer(len(solution.tables.points))} tablas posibles."
        case "partial":
            return _format_partial_verdict(analysis)
    table = "Ninguna tabla de números enteros" if analysis.is_rounded else "Ninguna tabla"
    return f"{table} cumple a la vez {_format_data(form, solution.conflict)}."


def render_verdict(form: Form, analysis: Analysis) -> Markup:
    """Render the result `solution`."""
    status = analysis.solution.status
    text = tag("span", format_verdict(form, analysis), data_result="solution", data_value=status)
    return tag("p", text, class_=f"takeaway verdict verdict--{status}")


def _render_suggestions(
    form: Form, lead: str, quantities: Sequence[str], conjunction: str
) -> Child:
    names = format_list([f"«{KINDS[key].label}»" for key in quantities], conjunction=conjunction)
    rows = list_rows(form)
    buttons = [
        render_button(
            form, f"+ {KINDS[key].label}", "_add", key, id=form.get_element_id(f"add-{key}")
        )
        for key in quantities
        if key not in rows
    ]
    return render_note(f"{lead} {names}."), render_button_row(buttons, "Añadir un dato")


def _render_missing_data(form: Form, analysis: Analysis) -> Child:
    tables, data = analysis.solution.tables, analysis.data
    if analysis.is_rounded:
        return _render_suggestions(form, "Para buscar tablas enteras hace falta", ["total"], "y")
    missing = find_missing_quantities(data)
    if len(missing) > 1:
        return _render_suggestions(form, "Bastaría, por ejemplo, con", missing, "y")
    alternatives = [] if analysis.solution.unused else list_free_quantities(tables, data)
    quantities = list(dict.fromkeys(missing + alternatives))[:_MAX_SUGGESTIONS]
    return _render_suggestions(form, "Basta con un dato más, como", quantities, "o")


def _render_rounding_offer(form: Form, analysis: Analysis) -> Child:
    if analysis.is_rounded or all(datum.value.is_integer() for datum in analysis.data):
        return None
    button = render_preset_button(form, "Mis datos están redondeados", {MODE.name: ROUNDED})
    return render_button_row([button], "Datos redondeados")


def _render_allowed_range(analysis: Analysis) -> Child:
    """Render what the other conflicting data allow for the last one."""
    *others, last = analysis.solution.conflict
    cone, unused = build_cone(others, is_integral=analysis.is_rounded)
    if not others or unused or cone.is_empty() or not build_cone([*others, last])[0].is_empty():
        return None
    estimate = estimate_quantities(cone)[last.quantity]
    if estimate.value == UNKNOWN and not estimate.bounds:
        return None
    allowed = format_estimate(estimate, is_amount=last.quantity in COUNTS)
    subject = "el otro dato" if len(others) == 1 else "los demás"
    return render_note(f"Con {subject}, «{KINDS[last.quantity].label}» sería {allowed}.")


def _render_integer_tables(form: Form, analysis: Analysis) -> Child:
    """Render the result `table_count` and the first tables."""
    tables = analysis.solution.tables
    if isinstance(tables, Cone):
        counts = (
            render_result("table_count", UNKNOWN),
            render_result("table_count_min", MAX_TABLES + 1),
        )
        narrowing = list_free_quantities(tables, analysis.data)[:_MAX_SUGGESTIONS]
        return (
            tag("div", counts, hidden=True),
            render_note("Todas caen dentro de estos márgenes, aunque puede que no los alcancen."),
            _render_suggestions(form, "Quedarán menos si añades", narrowing, "o")
            if narrowing
            else None,
        )
    count = tag(
        "div",
        render_result("table_count", len(tables.points), str(len(tables.points))),
        hidden=True,
    )
    if len(tables.points) == 1:
        return count
    rows = [
        (str(number), *map(numbers.format_integer, table[:-1]))
        for number, table in enumerate(tables.points[:_MAX_LISTED_TABLES], 1)
    ]
    caption = format_count(len(tables.points), "tabla posible", "tablas posibles")
    if len(rows) < len(tables.points):
        caption = f"Las {len(rows)} primeras de {caption}"
    table = render_data_table(caption, ("N.º", *(cell.abbreviation for cell in CELLS)), rows)
    copy_button = render_export_button(form, "Copiar todas las tablas", "tablas")
    return count, render_unprojected(table, render_button_row([copy_button], "Copiar"))


def render_advice(form: Form, analysis: Analysis) -> Child:
    """Render what follows the table: its caveats, and what the reader can do next."""
    status, _, unused, _ = analysis.solution
    if status == "impossible":
        hint = render_note("Revisa esos datos en el enunciado, o quita uno.")
        fits_if_rounded = not build_cone(list_data(form, is_rounded=True))[0].is_empty()
        offer = _render_rounding_offer(form, analysis) if fits_if_rounded else None
        return _render_allowed_range(analysis), hint, offer
    parts: list[Child] = []
    if unused:
        parts.append(
            render_note(
                f"Los márgenes aún no cuentan con {_format_data(form, unused)}. Para usar una "
                "razón hace falta conocer la sensibilidad, la especificidad o la prevalencia."
            )
        )
    if status == "partial":
        parts.append(render_unprojected(_render_missing_data(form, analysis)))
    elif analysis.is_rounded:
        parts.append(_render_integer_tables(form, analysis))
    if not all(analysis.values[cell].is_integer() for cell in CELL_IDS if cell in analysis.values):
        note = render_note("Las celdas con decimales son recuentos esperados.")
        parts += [note, render_unprojected(_render_rounding_offer(form, analysis))]
    return parts
