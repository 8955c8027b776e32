"""The editable grid of a square matrix, with its class names, presets and text fields."""

from collections.abc import Mapping

from markupsafe import Markup

from calc.lessons.shared.class_edits import MATRIX, NAMES, format_cell_control_name, load_undo_stack
from calc.parsing.cells import MAX_TYPED_CLASSES
from calc.parsing.class_draft import MatrixDraft, fill_labels
from calc.text.errors import InputError
from calc.text.number_parsing import parse_count
from calc.ui.class_matrix import (
    CLASS_AXES,
    AxisTitles,
    compute_shade,
    render_class_cell,
    render_class_table,
)
from calc.ui.fields import (
    render_button,
    render_button_row,
    render_field_row,
    render_text_area,
    render_text_field,
    render_text_input,
)
from calc.ui.form import Form
from calc.ui.hyphenation import render_hyphenated
from calc.ui.markup import Child, tag


def _parse_count_or_zero(text: str) -> int:
    try:
        return parse_count(text)
    except InputError:
        return 0


def _render_row_cells(
    form: Form, row: int, texts: tuple[str, ...], labels: tuple[str, ...], axes: AxisTitles
) -> Child:
    counts = list(map(_parse_count_or_zero, texts))
    total = sum(counts)
    return [
        render_class_cell(
            render_text_input(
                form,
                format_cell_control_name(row, column),
                text,
                paste=True,
                inputmode="numeric",
                style=f"--digits:{min(len(text), 16)}",
                aria_label=f"{axes.rows}: {labels[row]}. {axes.columns}: {labels[column]}",
            ),
            "hit" if row == column else "miss",
            compute_shade(counts[column], total),
        )
        for column, text in enumerate(texts)
    ]


def _render_table(form: Form, draft: MatrixDraft, axes: AxisTitles) -> Markup:
    """Render `draft` with the controls `_cell-ROW-COLUMN`, `_name-ROW` and the `_remove`
    buttons.
    """
    size = len(draft.cells)
    labels, names = fill_labels(draft.names, size), draft.names + ("",) * size
    rows: list[Child] = []
    for index, texts in enumerate(draft.cells):
        name = render_text_input(
            form,
            f"_name-{index}",
            names[index],
            paste=True,
            inputmode="text",
            placeholder=labels[index],
            aria_label=f"Nombre de la clase {index + 1}",
        )
        # An input cannot wrap a long name, so it overlays a copy that does.
        wrapped = tag("span", render_hyphenated(labels[index]), aria_hidden="true")
        remove = render_button(
            form,
            "×",
            "_remove",
            str(index),
            class_="classes__remove",
            aria_label=f"Quitar {labels[index]}",
            title=f"Quitar {labels[index]}",
            aria_disabled=str(size == 2).lower(),
            id=form.get_element_id(f"remove-{index}"),
        )
        cells = _render_row_cells(form, index, texts, labels, axes)
        rows.append(
            tag(
                "tr",
                tag("th", tag("div", wrapped, name, class_="classes__name"), scope="row"),
                cells,
                tag("td", remove, class_="classes__action"),
            )
        )
    # When the last row is removed, this paragraph takes the id of its button and so receives the
    # focus.
    class_count_note = tag(
        "p", f"{size} clases.", id=form.get_element_id(f"remove-{size}"), class_="note", tabindex=-1
    )
    digits = min(16, max(len(text) for texts in draft.cells for text in texts))
    table = render_class_table(
        "Matriz de confusión editable", labels, rows, digits, editable=True, axes=axes
    )
    return tag("div", table, class_count_note)


def render_undo_button(form: Form) -> Child:
    nothing_to_undo = not load_undo_stack(form)
    return render_button(
        form, "Deshacer", "_restore", data_repeats=True, aria_disabled=str(nothing_to_undo).lower()
    )


def render_class_editor(form: Form, draft: MatrixDraft, axes: AxisTitles = CLASS_AXES) -> Child:
    """Render the grid of `draft`, the errors of its cells and the buttons that reshape it."""
    is_full = len(draft.cells) == MAX_TYPED_CLASSES
    # A button that became `disabled` when pressed would drop the keyboard's focus.
    actions = (
        render_button(
            form, "Añadir clase", "_add", data_repeats=True, aria_disabled=str(is_full).lower()
        ),
        render_button(form, "Transponer", "_transpose"),
        render_undo_button(form),
    )
    errors = [
        tag("p", message, id=form.get_element_id(f"{name}-error"), class_="error", role="alert")
        for name, message in form.errors.items()
        if name.startswith("_cell")
    ]
    return (
        _render_table(form, draft, axes),
        tag("div", errors),
        render_button_row(actions, "Cambiar la matriz"),
    )


def render_text_fields(form: Form) -> Child:
    hint = "Pega aquí desde una hoja de cálculo o scikit-learn."
    text = form.texts[MATRIX.name]
    rows = min(6, max(text.count("\n") + 1, 1 if len(text) <= len(MATRIX.default) + 6 else 2))
    fields = render_field_row(
        render_text_area(form, MATRIX, hint, rows=rows, data_paste=True),
        render_text_field(form, NAMES, "Sus nombres, separados por comas.", inputmode="text"),
    )
    return tag("div", fields, class_="matrix-as-text")


def render_presets(form: Form, presets: Mapping[str, str]) -> Child:
    current_text = form.texts[MATRIX.name]
    buttons = [
        render_button(form, label, "_preset", text, aria_pressed=str(text == current_text).lower())
        for label, text in presets.items()
    ]
    return render_button_row(buttons, "Ejemplos")
