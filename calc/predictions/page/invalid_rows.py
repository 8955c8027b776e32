"""Renders the table's invalid rows, and the checkboxes that say what to do with them."""

from collections.abc import Iterable
from itertools import islice

from markupsafe import Markup

from calc.predictions.loading.row_errors import InvalidRows, InvalidRowsError
from calc.predictions.page import fields
from calc.predictions.page.source import LoadedSource
from calc.text.wording import format_integer
from calc.ui.fields import render_button, render_button_row, render_checkbox
from calc.ui.form import Form
from calc.ui.layout import render_details, render_lazy_placeholder, render_note, render_scrollable
from calc.ui.markup import Child, tag

_PAGE_SIZE = 100


def render_invalid_rows_error(form: Form, error: InvalidRowsError) -> Child:
    advice = "Corrige los datos y vuelve a cargarlos"
    advice += ", o elige qué hacer:" if error.can_skip or error.can_use_one_vs_rest else "."
    alert = tag("p", error.summary, class_="error"), _render_list(error.details)
    has_more = error.count > len(error.details)
    all_rows = _render_pages(form, error.rows, "Ver todas") if has_more else None
    return tag("div", alert, role="alert"), all_rows, tag("p", advice)


def render_invalid_row_options(form: Form, loaded: LoadedSource) -> Child:
    """Render the checkboxes. A checked one stays, so that it can be unchecked."""
    error = loaded.error if isinstance(loaded.error, InvalidRowsError) else None
    result = loaded.load_result
    effect = outcome.one_vs_rest_effect if (outcome := error or result) else ""
    one_vs_rest = fields.ONE_VS_REST
    if effect:
        one_vs_rest = one_vs_rest._replace(label=effect[0].upper() + effect[1:])
    can_skip = form[fields.SKIP_INVALID_ROWS] or (error and error.can_skip)
    return (
        render_checkbox(form, one_vs_rest) if effect or form[one_vs_rest] else None,
        render_checkbox(form, fields.SKIP_INVALID_ROWS) if can_skip else None,
        _render_pages(form, result.skipped_rows, "Ver las filas omitidas")
        if result and result.skipped_row_count
        else None,
    )


def _render_list(messages: Iterable[str]) -> Markup:
    return tag("ul", [tag("li", message) for message in messages])


def _render_pages(form: Form, rows: InvalidRows, title: str) -> Markup:
    if form.is_closed("filas"):
        return render_details(form, "filas", title, render_lazy_placeholder())
    text = form[fields.ERROR_LIST_OFFSET]
    start = int(text) if text.isdecimal() and int(text) < rows.count else 0
    end = min(start + _PAGE_SIZE, rows.count)
    buttons = [
        render_button(
            form,
            label,
            fields.ERROR_LIST_OFFSET.name,
            str(offset),
            id=form.get_element_id(label.lower()),
            data_repeats=True,
        )
        for label, offset in {"Anteriores": start - _PAGE_SIZE, "Siguientes": end}.items()
        if 0 <= offset < rows.count
    ]
    position = "De la {} a la {}, de {}.".format(*map(format_integer, (start + 1, end, rows.count)))
    messages = _render_list(islice(rows.iter_messages(start), end - start))
    navigation = buttons and (render_note(position), render_button_row(buttons, "Páginas"))
    return render_details(
        form, "filas", title, render_scrollable("Filas con errores", messages), navigation
    )
