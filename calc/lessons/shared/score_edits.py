"""The `edit` handler for the score table and the data set selector."""

import json

from calc.lessons.shared.score_controls import (
    CASE_LIST,
    DATA,
    PENDING_BLOCK,
    SAVED_TABLE,
    TABLE,
    THRESHOLD,
    UNDO_TEXTS,
    get_table_cells,
    rescale_threshold,
)
from calc.lessons.shared.score_table_editor import CELL_PREFIX, CUSTOM_OPTION
from calc.parsing.class_names import serialize_list
from calc.parsing.score_table import BLANK_ROW, ScoreRows, serialize_score_rows, validate_shape
from calc.text.errors import InputError
from calc.ui.class_names import CLASSES, get_class_names
from calc.ui.form import Form

DATA_FIELDS = DATA, TABLE, CLASSES, SAVED_TABLE, CASE_LIST, PENDING_BLOCK, UNDO_TEXTS


def _replace_cell(form: Form, row: int, column: int, text: str) -> str:
    rows = [list(cells) for cells in get_table_cells(form)]
    rows += [list(BLANK_ROW) for _ in range(len(rows), row + 1)]
    rows[row][column] = text
    # Keep one row even if blank, because an empty table would select the example again.
    while rows[1:] and not "".join(rows[-1]).strip():
        rows.pop()
    return serialize_score_rows(rows)


def _splice_rows(form: Form, start: int, new_rows: ScoreRows) -> ScoreRows:
    """Return the table with `new_rows` written from row `start`. At row 0 they replace it."""
    rows = get_table_cells(form) if start else []
    rows[start : start + len(new_rows)] = new_rows
    validate_shape(rows)
    return rows


def _insert_block(form: Form, start: int, text: str, positive_index: str = "") -> dict[str, str]:
    """Write the block `text` from row `start`, or store it in `PENDING_BLOCK` if its positive
    class is ambiguous. `positive_index` is the reader's answer: an index into the block's labels.
    """
    from calc.parsing.score_block import parse_score_block

    block = parse_score_block(text, get_class_names(form))
    if positive_index == "1":
        block = block.swap_classes()
    texts = {TABLE.name: serialize_score_rows(_splice_rows(form, start, block.rows))}
    if block.is_ambiguous and not positive_index:
        return {PENDING_BLOCK.name: json.dumps([start, text, block.labels])}
    if not start or not form.texts[CLASSES.name]:
        texts[CLASSES.name] = serialize_list(block.class_names)
    previous = {field.name: form.texts[field.name] for field in (TABLE, CLASSES, THRESHOLD)}
    return texts | {UNDO_TEXTS.name: json.dumps(previous)}


def _edit_table(form: Form, name: str, value: str) -> dict[str, str]:
    match name.split("-"):
        case [control, row, column] if control == CELL_PREFIX:
            return {TABLE.name: _replace_cell(form, int(row), int(column), value)}
        case ["_paste", *row]:
            try:
                return _insert_block(form, int(row[0]) if row else 0, value)
            except InputError as error:
                raise InputError(f"No se ha pegado. {error}", field=TABLE.name) from None
        case ["_usar"]:
            try:
                return _insert_block(form, 0, form[CASE_LIST])
            except InputError as error:
                raise InputError(str(error), field=CASE_LIST.name) from None
        case ["_positiva"] if value and form[PENDING_BLOCK]:
            start, text, _ = json.loads(form[PENDING_BLOCK])
            return _insert_block(form, start, text, value)
        case ["_positiva"]:
            return {PENDING_BLOCK.name: ""}
        case ["_deshacer"]:
            previous: dict[str, str] = json.loads(form[UNDO_TEXTS] or "{}")
            return previous
        case [TABLE.name]:
            return {TABLE.name: value}
        case [DATA.name]:
            table = form.texts[TABLE.name] or form[SAVED_TABLE]
            if value == CUSTOM_OPTION:
                return {DATA.name: DATA.default, TABLE.name: table}
            return {TABLE.name: "", SAVED_TABLE.name: table}
    return {}


def apply_data_edit(form: Form, name: str, value: str) -> dict[str, str]:
    """Return the field texts that editing the control `name` changes, or `{}` if it is not a
    data control.
    """
    texts = _edit_table(form, name, value)
    if TABLE.name not in texts:
        return texts
    threshold = rescale_threshold(form, texts[TABLE.name])
    return {PENDING_BLOCK.name: "", UNDO_TEXTS.name: "", THRESHOLD.name: threshold} | texts
