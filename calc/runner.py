"""Loads a calculator and runs it: at build time, in the browser and under pytest."""

import json
import sys
from collections.abc import Container, Iterable, Mapping
from typing import Literal, NamedTuple, cast

from markupsafe import Markup

from calc.text.errors import InputError
from calc.ui.calculator import Calculator, Export
from calc.ui.form import MAIN_SCOPE, Attachment, Form, fill_defaults
from calc.ui.markup import join, tag

# Calculators that are not the `calculator` module of a package in `calc.lessons`.
_SECONDARY_MODULES = {
    "assignments": "calc.exercises.calculators.assignments",
    "curves_opening": "calc.lessons.curves.opening",
    "exercise": "calc.exercises.calculators.exercise",
    "net": "calc.lessons.confusion.net",
    "practice": "calc.exercises.calculators.practice",
    "predictions": "calc.predictions.page.calculator",
    "samples": "calc.lessons.intervals.samples",
    "threshold_opening": "calc.lessons.threshold.opening",
}


class Response(NamedTuple):
    html: Markup
    state: Literal["ready", "invalid"]
    texts: dict[str, str]
    link: dict[str, str] | None
    export: Export | None


def get_module_name(name: str) -> str:
    """Return the name of the module that defines the calculator `name`.

    >>> get_module_name("curves"), get_module_name("exercise:umbral")
    ('calc.lessons.curves.calculator', 'calc.exercises.calculators.exercise')
    """
    name = name.partition(":")[0]
    return _SECONDARY_MODULES.get(name, f"calc.lessons.{name}.calculator")


def load_calculator(name: str) -> Calculator:
    """Import the calculator `name`: a module's `CALCULATOR` or, for `MODULE:ARGUMENT`, the
    result of the module's factory function.
    """
    module_name, argument = get_module_name(name), name.partition(":")[2]
    __import__(module_name)
    module = sys.modules[module_name]
    return cast("Calculator", module.build_calculator(argument) if argument else module.CALCULATOR)


def _validate_form(calculator: Calculator, form: Form) -> None:
    try:
        for error in (calculator.check and calculator.check(form)) or ():
            form.errors[error.field] = str(error)
    except InputError as error:
        form.errors[error.field] = str(error)


def _build_link_parameters(calculator: Calculator, form: Form) -> dict[str, str] | None:
    if calculator.has_link and not calculator.has_link(form):
        return None
    omitted = calculator.omit_from_link(form) if calculator.omit_from_link else ()
    return {
        field.name: form.texts[field.name]
        for field in calculator.fields
        if field.in_link and field.name not in omitted and (form.texts[field.name] or field.default)
    }


def run_calculator(
    calculator: Calculator,
    texts: Mapping[str, str] | None = None,
    edits: Iterable[tuple[str, str]] = (),
    scope: str = MAIN_SCOPE,
    attachments: Mapping[str, Attachment] | None = None,
    closed_ids: Container[str] = (),
) -> Response:
    """Apply `edits`, which are `(control name, value)` pairs, to `texts` in order, and render
    the result. `texts` may omit fields, as a link does. `closed_ids` contains the ids of the
    closed `<details>` elements.
    """

    def build_form(texts: Mapping[str, str]) -> Form:
        return Form(calculator.fields, texts, scope, attachments, closed_ids)

    current = fill_defaults(calculator.fields, texts or {})
    export_name = None
    edit_error = None
    for name, value in edits:
        edit_error = None
        if calculator.before_edit:
            current |= calculator.before_edit(build_form(current), name)
        if name == "_export":
            export_name = value
        elif name == "_set":
            current |= json.loads(value)
        elif name in current:
            current[name] = value
        if calculator.edit:
            try:
                current |= calculator.edit(build_form(current), name, value)
            except InputError as error:
                edit_error = error

    if calculator.after_edits:
        current |= calculator.after_edits(build_form(current))
    form = build_form(current)
    _validate_form(calculator, form)
    if edit_error:
        form.errors[edit_error.field] = str(edit_error)
    html = calculator.view(form)
    export = None
    if export_name is not None and calculator.export and form.is_valid:
        try:
            export = calculator.export(form, export_name)
        except InputError as error:
            form.errors[error.field] = str(error)
            html = calculator.view(form)

    form_error = (
        tag("p", form.errors[""], class_="error", role="alert") if "" in form.errors else None
    )
    state: Literal["ready", "invalid"] = "ready" if form.is_valid else "invalid"
    return Response(
        join(html, form_error), state, form.texts, _build_link_parameters(calculator, form), export
    )
