"""Renders a question about the table: a button for each answer, and checkboxes for several."""

import json
from collections.abc import Mapping

from markupsafe import Markup

from calc.predictions.inference.questions import AmbiguousInputError
from calc.predictions.page import fields
from calc.predictions.page.column_controls import SHOW_COLUMNS_LABEL
from calc.text.wording import truncate_uniquely
from calc.ui.fields import (
    build_control_attributes,
    render_button,
    render_button_row,
    render_field_error,
    render_field_row,
    render_select_field,
)
from calc.ui.form import Form
from calc.ui.layout import render_note
from calc.ui.markup import Child, tag

_MAX_COLUMN_BUTTONS = 12


def render_answer_button(form: Form, label: Child, answer: Mapping[str, str]) -> Markup:
    """Render a button that sets the options in `answer`."""
    return render_button(form, label, fields.ANSWER, json.dumps(answer, ensure_ascii=False))


def render_question(form: Form, question: AmbiguousInputError) -> Markup:
    text = tag("p", str(question), role="alert", tabindex=-1, data_takes_focus=True)
    return tag(
        "div",
        text,
        _render_optional_selector(form, question),
        _render_buttons(form, question),
        _render_checkboxes(form, question),
        # A distinct id keeps the next question's buttons from inheriting the focus.
        id=form.get_element_id(f"pregunta-{question.field}"),
        class_="question",
    )


def _render_buttons(form: Form, question: AmbiguousInputError) -> Child:
    resolutions = list(question.resolutions)
    is_truncated = question.field in fields.COLUMN_FIELDS and len(resolutions) > _MAX_COLUMN_BUTTONS
    if is_truncated:
        # The last answer is «Ninguna» or «Todas», which no selector offers.
        del resolutions[_MAX_COLUMN_BUTTONS - 1 : -1]
    labels = truncate_uniquely([each.label for each in resolutions])
    buttons = [
        render_answer_button(
            form,
            (tag("b", labels[each.label]), " ", tag("small", " · ".join(each.samples))),
            each.answer,
        )
        for each in resolutions
    ]
    hint = render_note(f"Si es otra, elígela en «{SHOW_COLUMNS_LABEL}».") if is_truncated else None
    return render_button_row(buttons, "Respuestas"), hint


def _render_checkboxes(form: Form, question: AmbiguousInputError) -> Child:
    if len(question.selectable) < 2:
        return None
    checked = form[fields.CHECKED_ANSWERS].split()
    labels = truncate_uniquely([each.label for each in question.selectable])
    checkboxes = []
    for index, each in enumerate(question.selectable):
        attributes = build_control_attributes(form, f"{fields.CHECK_ANSWER_PREFIX}{index}")
        box = tag("input", type="checkbox", value="1", checked=str(index) in checked, **attributes)
        checkboxes.append(tag("div", tag("label", box, labels[each.label]), class_="check"))
    return tag(
        "fieldset",
        tag("legend", "O marca varias para compararlas"),
        checkboxes,
        render_button(form, "Evaluar las marcadas", fields.SUBMIT_CHECKED),
        render_field_error(form, fields.CHECKED_ANSWERS),
    )


def _render_optional_selector(form: Form, question: AmbiguousInputError) -> Child:
    if not question.optional:
        return None
    labels = truncate_uniquely([each.label for each in question.optional])
    items = {str(index): labels[each.label] for index, each in enumerate(question.optional)}
    return render_field_row(
        render_select_field(form, fields.OPTIONAL_ANSWER, {"": "Sin grupos", **items})
    )
