"""The calculator of /predicciones/, which evaluates the reader's table of predictions."""

from collections.abc import Mapping

from calc.predictions.page import fields
from calc.predictions.page.carry_over import carry_over_choices
from calc.predictions.page.sections import render_report_sections
from calc.predictions.page.source import load_source, read_source
from calc.predictions.page.table_controls import render_table_controls
from calc.predictions.page.table_edits import apply_table_edit, pin_inferred_columns
from calc.predictions.page.threshold import apply_threshold_edit
from calc.predictions.service import get_decimal_mark
from calc.text import numbers
from calc.text.errors import InputError
from calc.ui.calculator import Calculator, Export
from calc.ui.form import Form
from calc.ui.markup import Child, join

_EXPORT_FILES = {
    "html": ("informe.html", "text/html"),
    "csv": ("metricas.csv", "text/csv"),
    "markdown": ("metricas.md", "text/markdown"),
    "cortes": ("cortes.csv", "text/csv"),
}


def _render(form: Form) -> Child:
    loaded = load_source(form)
    with numbers.use_decimal_mark(get_decimal_mark(loaded.table, form)):
        return join(render_table_controls(form, loaded), render_report_sections(form, loaded))


def _validate(form: Form) -> None:
    loaded = load_source(form)
    if loaded.error:
        # `SOURCE` has no control: `render_table_controls` displays this error.
        raise InputError(str(loaded.error), fields.SOURCE.name)
    if form.is_valid:
        loaded.evaluate(form)


def _apply_edit(form: Form, name: str, value: str) -> Mapping[str, str]:
    return {**apply_table_edit(form, name, value), **apply_threshold_edit(form, name, value)}


def _export(form: Form, export_name: str) -> Export:
    from calc.predictions.report.formats import format_report
    from calc.predictions.report.paragraph import format_paragraph

    run = load_source(form).evaluate(form)
    if export_name in _EXPORT_FILES:
        return Export("save", format_report(run, export_name), *_EXPORT_FILES[export_name])
    with numbers.use_decimal_mark(run.decimal_mark):
        return Export("copy", format_paragraph(run))


CALCULATOR = Calculator(
    "Evalúa tus predicciones",
    fields.ALL_FIELDS,
    _render,
    _apply_edit,
    _export,
    _validate,
    has_link=lambda form: read_source(form).attachment is None,
    before_edit=pin_inferred_columns,
    after_edits=carry_over_choices,
)
