"""Renders native form controls, each with its label and its error message.

A control whose name starts with `_` is not a field: the calculator's `edit` hook handles it.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup

from calc.text import numbers
from calc.ui.form import Field, Form
from calc.ui.markup import Attribute, Child, tag

_MIN_OVERFLOWING_COUNT = 10**8


def build_control_attributes(form: Form, name: str) -> dict[str, Attribute]:
    is_invalid = name in form.errors
    return {
        "id": form.get_element_id(name),
        "name": form.get_control_name(name),
        "aria_invalid": "true" if is_invalid else None,
        "aria_describedby": form.get_element_id(f"{name}-error") if is_invalid else None,
    }


def render_field_error(form: Form, field: Field[Any]) -> Markup | None:
    if field.name not in form.errors:
        return None
    message = f"{field.label}: {form.errors[field.name]}"
    return tag(
        "p", message, id=form.get_element_id(f"{field.name}-error"), class_="error", role="alert"
    )


def render_text_input(
    form: Form, name: str, text: str, *, paste: bool | str = False, **attributes: Attribute
) -> Markup:
    """Render an `<input>`. With `paste`, a pasted block of cells is sent to `edit` as the value
    of the control `_paste`. A string `paste` replaces that name, to identify the target cell.
    """
    defaults: dict[str, Attribute] = {"value": text, "inputmode": "decimal", "spellcheck": "false"}
    merged = defaults | build_control_attributes(form, name) | attributes
    return tag("input", type="text", data_paste=paste, **merged)


def render_count_input(form: Form, field: Field[Any], label: Child, **attributes: Any) -> Child:
    """Render a count field for a table cell. A count that has separators or overflows the input
    is echoed as parsed.
    """
    text, count = form.texts[field.name], form.get(field)
    needs_echo = count is not None and (
        text.strip() != str(count) or count >= _MIN_OVERFLOWING_COUNT
    )
    return (
        tag("label", label, for_=form.get_element_id(field.name)),
        render_text_input(form, field.name, text, inputmode="numeric", **attributes),
        tag("small", f"Leído: {numbers.format_integer(count or 0)}") if needs_echo else None,
    )


def _render_labelled_control(form: Form, field: Field[Any], control: Child, hint: Child) -> Markup:
    return tag(
        "div",
        tag("label", field.label, for_=form.get_element_id(field.name)),
        control,
        tag("small", hint) if hint else None,
        render_field_error(form, field),
        class_="field",
    )


def render_text_field(
    form: Form, field: Field[Any], hint: Child = None, **attributes: Any
) -> Markup:
    """Render a labelled input. Pass `inputmode="text"` if a phone's keyboard must offer %, / or
    a minus sign.
    """
    control = render_text_input(form, field.name, form.texts[field.name], **attributes)
    return _render_labelled_control(form, field, control, hint)


def render_text_area(
    form: Form, field: Field[Any], hint: Child = None, *, attach: bool = False, **attributes: Any
) -> Markup:
    """Render a labelled `<textarea>`. With `attach`, its text is sent once, as an `Attachment`,
    and is not rendered back.
    """
    # HTML drops a textarea's first line break, so one is added to preserve the user's.
    text = "" if attach else "\n" + form.texts[field.name]
    defaults: dict[str, Attribute] = {"rows": 4, "spellcheck": "false"}
    merged = defaults | build_control_attributes(form, field.name) | attributes
    return _render_labelled_control(
        form, field, tag("textarea", text, data_attach=attach, **merged), hint
    )


def render_file_field(form: Form, field: Field[str], accept: str) -> Markup:
    """Render a file input, which also receives files dropped anywhere on the calculator."""
    attributes = build_control_attributes(form, field.name)
    control = tag("input", type="file", accept=accept, data_attach=True, **attributes)
    label = tag("label", control, field.label, class_="button button--primary button--file")
    return tag("div", label, render_field_error(form, field), class_="field")


def render_select_field(
    form: Form,
    field: Field[Any],
    options: Mapping[str, str],
    hint: Child = None,
    selected: str | None = None,
) -> Markup:
    """Render a `<select>`. `options` maps values to labels; `selected` overrides the field's
    value.
    """
    if selected is None:
        value = form.get(field)
        selected = value if isinstance(value, str) else form.texts[field.name]
    all_options = options if selected in options else {selected: "Elige…", **options}
    items = [
        tag("option", text, value=key, selected=key == selected)
        for key, text in all_options.items()
    ]
    return _render_labelled_control(
        form, field, tag("select", items, **build_control_attributes(form, field.name)), hint
    )


def render_checkbox(form: Form, field: Field[Any]) -> Markup:
    """Render a checkbox. The field's text is `1` if checked and empty otherwise."""
    attributes = build_control_attributes(form, field.name)
    control = tag("input", type="checkbox", value="1", checked=bool(form.get(field)), **attributes)
    return tag(
        "div", tag("label", control, field.label), render_field_error(form, field), class_="check"
    )


def render_slider(
    form: Form, name: str, label: str, position: int, max_position: int, value_text: str
) -> Markup:
    """Render a range input over the integers 0 to `max_position`. `value_text` is what screen
    readers announce for `position`.
    """
    return tag(
        "input",
        type="range",
        min=0,
        max=max_position,
        value=position,
        aria_label=label,
        aria_valuetext=value_text,
        **build_control_attributes(form, name),
    )


def render_button(
    form: Form, label: Child, name: str, value: str = "", **attributes: Attribute
) -> Markup:
    """Render a button that sends the edit `(name, value)`. With `type="submit"`, Enter in a text
    field sends it too. A double click counts once, unless `data_repeats` is set.
    """
    merged: dict[str, Attribute] = {"type": "button", "class_": "button", **attributes}
    return tag("button", label, name=form.get_control_name(name), value=value, **merged)


def render_preset_button(form: Form, label: Child, texts: Mapping[str, str]) -> Markup:
    """Render a button that writes `texts` into the fields, and is shown pressed while they
    match.
    """
    is_pressed = all(form.texts[name] == text for name, text in texts.items())
    return render_button(
        form, label, "_set", json.dumps(texts), aria_pressed=str(is_pressed).lower()
    )


def render_export_button(form: Form, label: str, export_name: str) -> Markup:
    """Render a button that passes `export_name` to the calculator's `export` hook."""
    return render_button(form, label, "_export", export_name)


def render_button_row(buttons: Iterable[Child], label: str) -> Markup:
    return tag("div", buttons, class_="buttons", role="group", aria_label=label)


def render_field_row(*fields: Child) -> Markup:
    return tag("div", fields, class_="fields")
