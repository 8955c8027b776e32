"""Renders the binary confusion matrix, with every cell and axis labelled in any layout."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from calc.metrics.matrix import CELL_BY_ID, CELLS, Matrix
from calc.parsing.class_names import DEFAULT_CLASS_NAMES
from calc.text import numbers
from calc.ui.class_names import CLASSES
from calc.ui.count_fields import COUNT_FIELDS, PASTED
from calc.ui.fields import render_count_input, render_field_error, render_text_field
from calc.ui.form import Field, Form
from calc.ui.hyphenation import render_hyphenated
from calc.ui.layout import render_details
from calc.ui.markup import Child, join, tag
from calc.ui.metric import render_result


class MatrixLayout(NamedTuple):
    """The positions of the four cells, and the names of the axes."""

    rows: tuple[tuple[str, str], tuple[str, str]]
    real_axis: str = "Real"
    predicted_axis: str = "Predicho"
    prediction_labels: tuple[str, str] | None = None
    """The labels of a positive and a negative prediction, if they differ from the class names."""
    letters: Mapping[str, str] = {}


COURSE_LAYOUT = MatrixLayout((("tp", "fn"), ("fp", "tn")))
SKLEARN_LAYOUT = MatrixLayout((("tn", "fp"), ("fn", "tp")))
CLINICAL_LAYOUT = MatrixLayout(
    (("tp", "fp"), ("fn", "tn")),
    real_axis="Referencia",
    predicted_axis="Prueba",
    prediction_labels=("positiva", "negativa"),
    letters={"tp": "a", "fp": "b", "fn": "c", "tn": "d"},
)


def render_cell_name(cell_id: str) -> Markup:
    """Render the cell's abbreviation, with its colour and shape."""
    return tag("b", CELL_BY_ID[cell_id].abbreviation, class_=f"cell-name ink-{cell_id}")


def render_cell_heading(cell_id: str, layout: MatrixLayout = COURSE_LAYOUT) -> Markup:
    letter = f" ({layout.letters[cell_id]}) " if layout.letters else " "
    return join(render_cell_name(cell_id), letter, tag("small", CELL_BY_ID[cell_id].name.lower()))


def _render_axis_header(
    cell_ids: Sequence[str], classes: Sequence[str], layout: MatrixLayout
) -> Child:
    """Render the header of the row or column that contains `cell_ids`."""
    prediction_labels = layout.prediction_labels or classes
    axis, name = {
        ("fn", "tp"): (layout.real_axis, classes[0]),
        ("fp", "tn"): (layout.real_axis, classes[1]),
        ("fp", "tp"): (layout.predicted_axis, prediction_labels[0]),
        ("fn", "tn"): (layout.predicted_axis, prediction_labels[1]),
    }[min(cell_ids), max(cell_ids)]
    return tag("small", f"{axis}: "), render_hyphenated(name)


def render_matrix_table(
    contents: Mapping[str, Child],
    classes: Sequence[str] = DEFAULT_CLASS_NAMES,
    layout: MatrixLayout = COURSE_LAYOUT,
) -> Markup:
    """Render the table. `contents` maps cell ids to content; `classes` is (positive, negative)."""

    def render_row(cell_ids: Sequence[str]) -> Markup:
        heading = tag(
            "th", tag("span", _render_axis_header(cell_ids, classes, layout)), scope="row"
        )
        cells = [
            tag("td", contents[key], class_=f"cell cell--{key}", data_cell=key) for key in cell_ids
        ]
        return tag("tr", heading, cells)

    headings = [
        tag("th", _render_axis_header(column, classes, layout), scope="col")
        for column in zip(*layout.rows, strict=True)
    ]
    return tag(
        "table",
        tag("thead", tag("tr", tag("td"), headings)),
        tag("tbody", map(render_row, layout.rows)),
        class_="matrix",
        aria_label="Matriz de confusión",
    )


def render_matrix(
    matrix: Matrix,
    classes: Sequence[str] = DEFAULT_CLASS_NAMES,
    *,
    layout: MatrixLayout = COURSE_LAYOUT,
    as_results: bool = True,
) -> Markup:
    """Render a read-only matrix. With `as_results`, its cells are the results `tp`, `fp`, `fn`
    and `tn`.
    """
    contents: dict[str, Child] = {}
    for cell, count in zip(CELLS, matrix, strict=True):
        content: Child = numbers.format_cell_count(count)
        if as_results and count is not None:
            content = render_result(cell.id, count, content)
        contents[cell.id] = (
            render_cell_heading(cell.id, layout),
            tag("span", content, class_="cell__count"),
        )
    return render_matrix_table(contents, classes, layout)


def render_matrix_input(
    form: Form,
    fields: Sequence[Field[int | None]] = COUNT_FIELDS,
    *,
    classes: Sequence[str] = DEFAULT_CLASS_NAMES,
    layout: MatrixLayout = COURSE_LAYOUT,
) -> Markup:
    """Render an editable matrix of the four count `fields`."""
    accepts_paste = PASTED.name in form.texts
    contents = {
        cell.id: render_count_input(
            form, field, render_cell_heading(cell.id, layout), placeholder="?", paste=accepts_paste
        )
        for cell, field in zip(CELLS, fields, strict=True)
    }
    errors = [render_field_error(form, field) for field in fields]
    return join(
        render_matrix_table(contents, classes, layout), errors, render_field_error(form, PASTED)
    )


def render_class_names_field(form: Form) -> Markup:
    hint = "Primero la positiva, y una coma entre las dos."
    return render_text_field(form, CLASSES, hint, inputmode="text", placeholder="Enferma, Sana")


def render_class_names_details(form: Form) -> Markup:
    """Render the class names field in its own `<details>` element."""
    return render_details(
        form, "nombres", "Poner nombre a las clases", render_class_names_field(form)
    )
