"""The data set selector and the editable score table."""

import json

from markupsafe import Markup

from calc.lessons.shared.score_controls import (
    CASE_LIST,
    DATA,
    PENDING_BLOCK,
    SAVED_TABLE,
    TABLE,
    UNDO_TEXTS,
    get_table_cells,
    has_custom_table,
)
from calc.parsing.class_names import DEFAULT_CLASS_NAMES
from calc.parsing.score_table import BLANK_ROW, MAX_ROWS, find_cell_errors
from calc.text.errors import quote
from calc.ui.class_names import CLASSES, get_class_names
from calc.ui.fields import (
    render_button,
    render_button_row,
    render_select_field,
    render_text_area,
    render_text_field,
    render_text_input,
)
from calc.ui.form import Form
from calc.ui.layout import render_details, render_lazy_placeholder, render_note
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_class_names_field

CUSTOM_OPTION = "propia"
CELL_PREFIX = "_celda"
_DETAILS_ID = "tabla-propia"
_EXAMPLE_NAMES = {
    "tabla": "Las 100 operaciones de la tabla",
    "suave": "1\u202f000 operaciones, en curva suave",
}


def render_data_selector(form: Form) -> Markup:
    is_custom = has_custom_table(form)
    options = _EXAMPLE_NAMES | (
        {CUSTOM_OPTION: "Tu tabla"} if is_custom or form[SAVED_TABLE] else {}
    )
    return render_select_field(form, DATA, options, selected=CUSTOM_OPTION if is_custom else None)


def _render_row(form: Form, index: int, texts: tuple[str, ...], headings: list[str]) -> Markup:
    errors = find_cell_errors(texts) if TABLE.name in form.errors else {}
    cells = [
        render_text_input(
            form,
            f"{CELL_PREFIX}-{index}-{column}",
            text,
            paste=f"_paste-{index}",
            inputmode="numeric" if column else "text",
            aria_label=f"Fila {index + 1}: {heading}",
            aria_invalid="true" if column in errors else None,
            aria_describedby=form.get_element_id(f"{TABLE.name}-error")
            if column in errors
            else None,
        )
        for column, (text, heading) in enumerate(zip(texts, headings, strict=True))
    ]
    return tag("tr", tag("th", str(index + 1), scope="row"), [tag("td", cell) for cell in cells])


def _render_grid(form: Form) -> Markup:
    names = get_class_names(form)
    headings = [
        "Puntuación",
        *(("Positivos", "Negativos") if names == DEFAULT_CLASS_NAMES else names),
    ]
    rows = [*get_table_cells(form), BLANK_ROW][:MAX_ROWS]
    return tag(
        "table",
        tag("thead", tag("tr", [tag("th", text, scope="col") for text in ("Fila", *headings)])),
        tag("tbody", [_render_row(form, index, row, headings) for index, row in enumerate(rows)]),
        class_="score-table",
        aria_label="Casos con cada puntuación",
    )


def _render_block_status(form: Form) -> Markup:
    """Ask for the positive class of a pending block, or offer to undo the last inserted one."""
    content: Child = None
    if form[PENDING_BLOCK]:
        *_, labels = json.loads(form[PENDING_BLOCK])
        buttons = [
            render_button(form, quote(label) if label else "La otra", "_positiva", str(index))
            for index, label in enumerate(labels)
        ]
        cancel = render_button(form, "Cancelar", "_positiva", class_="link")
        content = (
            tag("p", tag("b", "¿Cuál es la clase positiva?"), role="alert"),
            render_button_row([*buttons, cancel], "Clase positiva"),
        )
    elif form[UNDO_TEXTS]:
        content = tag("p", "La tabla ha cambiado. ", render_button(form, "Deshacer", "_deshacer"))
    return tag("div", content, id=form.get_element_id("bloque"), class_="score-status")


def _render_case_list(form: Form) -> Markup:
    text_area = render_text_area(
        form,
        CASE_LIST,
        "Un caso por línea: su puntuación y su clase. Sustituye a la tabla.",
        placeholder="142 enfermo\n118 sano\n96,5 sano",
        autocapitalize="off",
    )
    button = render_button(form, "Usar esta lista", "_usar")
    return tag("div", text_area, button, id=form.get_element_id("lista"), class_="case-list")


def _render_link_field(form: Form) -> Markup:
    """Render `TABLE` with decimal points, since its commas separate the cells."""
    text = ";".join(
        ",".join(cell.replace(",", ".") for cell in row) for row in get_table_cells(form)
    )
    return render_text_field(
        form,
        TABLE,
        "La misma, como viaja en el enlace.",
        inputmode="text",
        placeholder=text,
        value=text if text and "，" in form.texts[TABLE.name] else form.texts[TABLE.name],
    )


def render_table_editor(form: Form) -> Markup:
    """Render the collapsible table editor. Its inputs are named `_celda-ROW-COLUMN`, and its
    last row is blank.
    """
    is_open = has_custom_table(form) or TABLE.name in form.errors or CLASSES.name in form.errors
    content: Child = render_lazy_placeholder()
    if is_open or not form.is_closed(_DETAILS_ID):
        content = (
            render_note(
                f"Escribe o pega hasta {MAX_ROWS} filas: una puntuación, en cualquier escala, y "
                "cuántos casos de cada clase la tienen. Si pegas en la primera fila, sustituyes la "
                "tabla; en la última, la amplías. Para quitar una fila, vacíala."
            ),
            _render_grid(form),
            _render_block_status(form),
            _render_link_field(form),
            _render_case_list(form),
            render_class_names_field(form),
        )
    return render_details(
        form, _DETAILS_ID, "Poner tus puntuaciones y tus clases", content, is_open=is_open
    )
