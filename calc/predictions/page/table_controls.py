"""The controls that select the table, followed by what was read and any question or error."""

from markupsafe import Markup

from calc.predictions.loading.row_errors import InvalidRowsError
from calc.predictions.page import fields
from calc.predictions.page.column_controls import (
    find_column_error,
    render_alert,
    render_columns_details,
)
from calc.predictions.page.examples import EXAMPLE_TITLES
from calc.predictions.page.invalid_rows import render_invalid_row_options, render_invalid_rows_error
from calc.predictions.page.questions import render_question
from calc.predictions.page.source import LoadedSource
from calc.text.errors import SheetError
from calc.text.wording import truncate_uniquely
from calc.ui.fields import render_button, render_file_field, render_select_field, render_text_area
from calc.ui.form import Form, build_private_field
from calc.ui.layout import render_note
from calc.ui.markup import Child, join, tag

_ACCEPTED_TYPES = ".csv,.tsv,.txt,.jsonl,.xlsx,.xlsm,text/csv,text/plain"
_EXAMPLE_SELECTOR = build_private_field(fields.USE_EXAMPLE, "O mira un ejemplo")


def render_table_controls(form: Form, loaded: LoadedSource) -> Markup:
    """Render the controls and `loaded.error`. Each part has an id, so that DOM patching matches
    it across edits.
    """
    parts = {
        "fuente": _render_source_controls(form, loaded),
        "lectura": (_render_sheet_selector(form, loaded), render_columns_details(form, loaded)),
        "descartes": _render_dropped_choices(form),
        "dudas": _render_error(form, loaded),
        "remedios": render_invalid_row_options(form, loaded),
    }
    return join(
        tag("div", part, id=form.get_element_id(name), class_="table-controls")
        for name, part in parts.items()
    )


def _render_source_controls(form: Form, loaded: LoadedSource) -> Child:
    attachment = loaded.source.attachment
    example = "" if attachment else form.get(fields.EXAMPLE) or ""
    use_text_button = None
    if form.find_attachment(fields.PASTED) not in (None, attachment):
        use_text_button = render_button(form, "Usar este texto", fields.USE_PASTED, class_="link")
    text_area = render_text_area(
        form,
        fields.PASTED,
        use_text_button,
        attach=True,
        rows=2,
        placeholder="real\tpuntuación\nsí\t0,82",
        wrap="off",
    )
    return tag(
        "div",
        render_file_field(form, fields.FILE, _ACCEPTED_TYPES),
        text_area,
        render_select_field(form, _EXAMPLE_SELECTOR, EXAMPLE_TITLES, selected=example),
        render_note("CSV o Excel. No sale de tu navegador."),
        class_="source",
    )


def _render_sheet_selector(form: Form, loaded: LoadedSource) -> Child:
    workbook = loaded.error if isinstance(loaded.error, SheetError) else loaded.table
    if workbook is None or len(workbook.sheets) < 2:
        return None
    if loaded.question and loaded.question.field == fields.SHEET.name:
        return None
    sheets = truncate_uniquely(workbook.sheets)
    return render_select_field(form, fields.SHEET, sheets, selected=workbook.sheet)


def _render_dropped_choices(form: Form) -> Child:
    if not (choices := form[fields.DROPPED_CHOICES]):
        return None
    text = f"De lo que habías elegido, esto no vale para estos datos: {choices}."
    return tag("p", text, class_="caution", data_announce=True)


def _render_error(form: Form, loaded: LoadedSource) -> Child:
    if loaded.question:
        return render_question(form, loaded.question)
    if isinstance(loaded.error, InvalidRowsError):
        return render_invalid_rows_error(form, loaded.error)
    return None if find_column_error(loaded) else render_alert(loaded.error)
