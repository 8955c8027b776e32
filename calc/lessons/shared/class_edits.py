"""The fields of an editable square matrix, with their edit handler and undo history."""

import json
from functools import lru_cache

from calc.metrics.multiclass import ClassMatrix
from calc.parsing.cells import MAX_TEXT_LENGTH, MAX_TYPED_CLASSES, parse_cell
from calc.parsing.class_draft import (
    MatrixDraft,
    build_oriented_draft,
    fill_labels,
    parse_draft,
    serialize_cells,
    validate_names,
)
from calc.parsing.class_names import parse_names, serialize_list
from calc.text.errors import InputError
from calc.text.number_parsing import MAX_LENGTH, parse_count
from calc.ui.form import Field, Form, build_private_field
from calc.ui.pasted_question import REAL_AXIS

MATRIX = Field("matriz", "Matriz en texto", parse_draft, "86,2,0;1,6,1;3,0,1")
NAMES = Field(
    "clases", "Clases", parse_names, "Legítima,Tarjeta robada,Suplantación", group=(MATRIX.name,)
)
SELECTED_CLASS = Field("clase", "Clase positiva", str.strip)
"""The selected class, as a 1-based index or a name."""
LAST_VALID_MATRIX = Field("_last", "", str, MATRIX.default, in_link=False)
"""The last matrix text that parsed. The grid shows it while `MATRIX` is invalid."""
HISTORY = build_private_field("_history")
"""The undo stack as JSON: for each step, the control's name and the previous texts."""


type UndoStep = tuple[str, dict[str, str]]

_MAX_UNDO_STEPS = 20
_UNMERGED_CONTROLS = ("_remove", "_add", "_transpose", "_paste")
_UNRECORDED_CONTROLS = ("_restore", SELECTED_CLASS.name, REAL_AXIS)


def get_current_draft(form: Form) -> MatrixDraft:
    """Return the matrix being edited. The `NAMES` field overrides the matrix's own headers."""
    draft = form.get(MATRIX) or parse_draft(form[LAST_VALID_MATRIX])
    return draft._replace(names=form[NAMES] or draft.names)


def format_cell_control_name(row: int, column: int) -> str:
    return f"_cell-{row}-{column}"


@lru_cache(maxsize=64)
def _parse_row(row: int, texts: tuple[str, ...]) -> tuple[int, ...]:
    counts = []
    for column, text in enumerate(texts):
        try:
            counts.append(parse_cell(text, row + 1, column + 1))
        except InputError as error:
            raise InputError(str(error), format_cell_control_name(row, column)) from None
    return tuple(counts)


def parse_matrix(draft: MatrixDraft) -> ClassMatrix:
    counts = tuple(_parse_row(row, texts) for row, texts in enumerate(draft.cells))
    return ClassMatrix(fill_labels(draft.names, len(counts)), counts)


def validate_draft(draft: MatrixDraft) -> None:
    try:
        validate_names(draft.names, len(draft.cells))
    except InputError as error:
        raise InputError(str(error), NAMES.name) from None
    parse_matrix(draft)


def _get_undoable_texts(form: Form) -> dict[str, str]:
    names = (MATRIX.name, NAMES.name, SELECTED_CLASS.name)
    return {name: text for name, text in form.texts.items() if name in names}


def load_undo_stack(form: Form) -> list[UndoStep]:
    """Return the undo stack, without trailing steps that changed nothing."""
    steps: list[UndoStep] = json.loads(form[HISTORY] or "[]")
    while steps and steps[-1][1] == _get_undoable_texts(form):
        steps.pop()
    return steps


def record_undo_step(form: Form, name: str) -> dict[str, str]:
    """Push an undo step for an edit of control `name`. Consecutive edits of one text box, or
    consecutive presets, form one step.
    """
    steps = load_undo_stack(form)
    continues_last_step = steps and steps[-1][0] == name and name not in _UNMERGED_CONTROLS
    if not continues_last_step and name not in _UNRECORDED_CONTROLS:
        steps.append((name, _get_undoable_texts(form)))
    return {
        HISTORY.name: json.dumps(steps[-_MAX_UNDO_STEPS:]),
        LAST_VALID_MATRIX.name: serialize_cells(get_current_draft(form).cells),
    }


def _serialize_draft(draft: MatrixDraft) -> dict[str, str]:
    cells = serialize_cells(draft.cells)
    names = serialize_list(draft.names) if any(draft.names) else ""
    return {MATRIX.name: cells, NAMES.name: names}


def _splice_tuple[T](items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    return (*items[:index], *new, *items[index + 1 :])


def _normalize_cell_text(typed: str) -> str:
    """Return `typed` without thousands separators if it is a count, or else truncated."""
    try:
        return str(parse_count(typed))
    except InputError:
        return typed[: MAX_LENGTH + 1]


def _apply_grid_edit(draft: MatrixDraft, name: str, value: str) -> MatrixDraft | None:
    cells, size = draft.cells, len(draft.cells)
    names = (draft.names + ("",) * size)[:size]
    control, *digits = name.split("-")
    indices = [int(text) for text in ([value] if control == "_remove" else digits)]
    # Quick presses can name a row that an earlier one has already removed.
    match control, [index for index in indices if index < size]:
        case "_cell", [row, column]:
            changed = _splice_tuple(cells[row], column, _normalize_cell_text(value))
            return MatrixDraft(names, _splice_tuple(cells, row, changed))
        case "_name", [row]:
            return MatrixDraft(_splice_tuple(names, row, value), cells)
        case "_remove", [row] if size > 2:
            remaining_cells = tuple(
                _splice_tuple(texts, row) for texts in _splice_tuple(cells, row)
            )
            return MatrixDraft(_splice_tuple(names, row), remaining_cells)
        case "_add", [] if size < MAX_TYPED_CLASSES:
            return MatrixDraft(
                (*names, ""), (*[(*texts, "0") for texts in cells], ("0",) * (size + 1))
            )
        case "_transpose", []:
            return MatrixDraft(names, tuple(zip(*cells, strict=True)))
    return None


def _reconcile_names(form: Form, example_names: str) -> dict[str, str]:
    typed = form.get(MATRIX)
    if typed is None:
        return {}
    extra_name_count = len(form[NAMES]) - len(typed.cells)
    is_mismatched = extra_name_count > 0 or (
        extra_name_count < 0 and form.texts[NAMES.name] == example_names
    )
    return {NAMES.name: serialize_list(typed.names)} if typed.names or is_mismatched else {}


def _apply_paste(text: str) -> dict[str, str]:
    # Invalid or ambiguous text goes to the text field, where the reader can correct it.
    raw_texts = {MATRIX.name: text[: MAX_TEXT_LENGTH + 1]}
    try:
        draft = parse_draft(text)
    except InputError:
        return raw_texts
    texts = _serialize_draft(draft)
    return texts | raw_texts if draft.unoriented else texts


def apply_edit(
    form: Form, name: str, value: str, example_names: str = NAMES.default
) -> dict[str, str]:
    """Handle an edit of control `name`. `example_names` is the calculator's default for `NAMES`."""
    cleared_selection = {SELECTED_CLASS.name: ""}
    if name == "_paste":
        return _apply_paste(value) | cleared_selection
    if name == "_preset":
        return {MATRIX.name: value, NAMES.name: example_names} | cleared_selection
    if name == "_restore" and (steps := load_undo_stack(form)):
        return steps[-1][1] | {HISTORY.name: json.dumps(steps[:-1])}
    if name == MATRIX.name:
        return _reconcile_names(form, example_names)
    draft = get_current_draft(form)
    if name == REAL_AXIS and draft.unoriented:
        oriented_draft = build_oriented_draft(draft.unoriented, value == "rows")
        return _serialize_draft(oriented_draft._replace(names=oriented_draft.names or draft.names))
    if not draft.unoriented and (changed := _apply_grid_edit(draft, name, value)):
        return _serialize_draft(changed) | (cleared_selection if name == "_remove" else {})
    return {}
