"""Makes a calculator's 2×2 grid accept a pasted matrix, asking what the text does not say."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from calc.parsing.class_names import serialize_list
from calc.text.errors import InputError, quote
from calc.ui.calculator import Calculator
from calc.ui.class_names import CLASSES
from calc.ui.count_fields import PASTED
from calc.ui.fields import render_button
from calc.ui.form import Form, build_private_field
from calc.ui.layout import render_calculator_link, render_note
from calc.ui.markup import Child, tag
from calc.ui.matrix import COURSE_LAYOUT, MatrixLayout
from calc.ui.pasted_question import (
    QUESTION,
    REAL_AXIS,
    WHERE_IS_REAL,
    render_answer_button,
    render_axis_answers,
    render_question,
)

if TYPE_CHECKING:
    from calc.parsing.pasted.matrix import PastedMatrix

AXIS = build_private_field(REAL_AXIS)
_POSITIVE = "_positive"
_CLEARED = {PASTED.name: "", AXIS.name: ""}


class PasteTarget(NamedTuple):
    """A 2×2 grid. The defaults describe a confusion matrix, whose main axis is the true class."""

    field_names: tuple[str, str, str, str] = ("vp", "fn", "fp", "vn")
    """Row by row, with the main axis in the rows and the positive class first."""
    get_layout: Callable[[Form], MatrixLayout] = lambda _: COURSE_LAYOUT
    """Returns the layout on screen."""
    infer_main_in_rows: Callable[[PastedMatrix], bool | None] = lambda pasted: pasted.real_in_rows
    site_root: str = "../"
    axis_name: str = "la clase real"
    axis_question: str = WHERE_IS_REAL
    positive_question: str = "¿Cuál es la clase positiva?"
    position_labels: tuple[str, str] = (
        "La primera, como en este curso",
        "La segunda, como en scikit-learn",
    )


def _get_orientation(
    target: PasteTarget, form: Form, pasted: PastedMatrix, positive_index: int = 0
) -> bool | None:
    """Return whether the main axis is in the rows of `pasted`, or `None` to ask the user."""
    if form[AXIS]:
        return form[AXIS] == "rows"
    if not pasted.is_bare:
        return target.infer_main_in_rows(pasted)
    # A printed array with the positive class second is scikit-learn's, whatever the grid shows.
    if positive_index == 1 and "[" in form.texts[PASTED.name]:
        return True
    return set(target.get_layout(form).rows[0]) in ({"tp", "fn"}, {"tn", "fp"})


def _serialize_matrix(
    target: PasteTarget, form: Form, pasted: PastedMatrix, positive_index: int
) -> dict[str, str]:
    """Return the field texts for `pasted`. Counts without names clear the previous class names."""
    in_rows = _get_orientation(target, form, pasted, positive_index)
    labels, counts = pasted.to_class_matrix(bool(in_rows))
    order = (positive_index, 1 - positive_index)
    cells = [str(counts[row][column]) for row in order for column in order]
    texts = dict(zip(target.field_names, cells, strict=True))
    if CLASSES.name in form.texts:
        texts[CLASSES.name] = serialize_list(tuple(labels[i] for i in order)) if labels else ""
    return texts


def _resolve_paste(target: PasteTarget, form: Form, name: str, value: str) -> dict[str, str] | None:
    """Return the grid's new texts if the edit of `name` leaves no question, or else `None`."""
    pasted = form.get(PASTED)
    if not pasted or len(pasted.counts) > 2 or _get_orientation(target, form, pasted) is None:
        return None
    index = int(value) if name == _POSITIVE else pasted.positive_index
    return None if index is None else _serialize_matrix(target, form, pasted, index)


def _format_question(target: PasteTarget, form: Form, pasted: PastedMatrix) -> str:
    if len(pasted.counts) > 2:
        return f"Esta matriz tiene {len(pasted.counts)} clases, y aquí caben dos."
    is_oriented = _get_orientation(target, form, pasted) is not None
    return target.positive_question if is_oriented else target.axis_question


def _render_positive_answers(
    target: PasteTarget, form: Form, pasted: PastedMatrix
) -> tuple[Child, Child]:
    """Render a button for each class, and a note on the orientation with a button to swap it."""
    in_rows, second_in_rows = (_get_orientation(target, form, pasted, index) for index in (0, 1))
    first_label, second_label = target.position_labels
    labels = [quote(label) for label in pasted.to_class_matrix(bool(in_rows)).labels] or [
        first_label,
        second_label if second_in_rows else "La segunda",
    ]
    answers = [
        render_answer_button(form, label, _POSITIVE, str(index))
        for index, label in enumerate(labels)
    ]
    axis, other_axis = ("filas", "columnas") if in_rows else ("columnas", "filas")
    swap_button = render_button(
        form,
        f"No, está en las {other_axis}",
        REAL_AXIS,
        "columns" if in_rows else "rows",
        class_="link",
    )
    subject = "Se lee" if in_rows == second_in_rows else "Si es la primera, se lee"
    return answers, render_note(f"{subject} con {target.axis_name} en las {axis}. ", swap_button)


def _render_paste_question(target: PasteTarget, form: Form, pasted: PastedMatrix) -> Child:
    answers: Child
    note: Child = None
    if len(pasted.counts) > 2:
        url, texts = f"{target.site_root}multiclase/", {"matriz": form.texts[PASTED.name]}
        answers = render_calculator_link("Ábrela en «Varias clases»", url, texts)
    elif _get_orientation(target, form, pasted) is None:
        answers = render_axis_answers(form, pasted)
    else:
        answers, note = _render_positive_answers(target, form, pasted)
    discard_button = render_button(form, "Dejar la matriz como estaba", "_discard", class_="link")
    return render_question(form, pasted, [answers], note, tag("p", discard_button))


def accept_pasted_matrix(calculator: Calculator, target: PasteTarget | None = None) -> Calculator:
    """Return `calculator` with the fields and hooks that handle a block pasted into its grid.

    While a question is pending, it replaces the view and the calculator has no link. The `edit`
    hook of `calculator` then sees the new counts as an edit of the grid's first field.
    """
    grid = target or PasteTarget()
    fields = (*calculator.fields, PASTED, AXIS)

    def forward_edit(form: Form, name: str, value: str) -> dict[str, str]:
        return dict(calculator.edit(form, name, value)) if calculator.edit else {}

    def apply_edit(form: Form, name: str, value: str) -> Mapping[str, str]:
        if name not in (PASTED.name, AXIS.name, _POSITIVE):
            return _CLEARED | forward_edit(form, name, value)
        if name == PASTED.name:
            form = Form(fields, form.texts | {AXIS.name: ""}, form.scope)
        if not (texts := _resolve_paste(grid, form, name, value)):
            return {AXIS.name: form[AXIS]}
        texts |= _CLEARED
        first_name = grid.field_names[0]
        edited_form = Form(fields, form.texts | texts, form.scope)
        return texts | forward_edit(edited_form, first_name, texts[first_name])

    def find_errors(form: Form) -> Iterable[InputError] | None:
        if pasted := form.get(PASTED):
            raise InputError(_format_question(grid, form, pasted), QUESTION)
        return calculator.check and calculator.check(form)

    def render_view(form: Form) -> Child:
        pasted = form.get(PASTED)
        return _render_paste_question(grid, form, pasted) if pasted else calculator.view(form)

    def has_link(form: Form) -> bool:
        return not form.texts[PASTED.name] and (
            not calculator.has_link or calculator.has_link(form)
        )

    return calculator._replace(
        fields=fields, view=render_view, edit=apply_edit, check=find_errors, has_link=has_link
    )
