"""How an edit of the table's controls changes the other fields."""

import json
from collections.abc import Mapping

from calc.predictions import options
from calc.predictions.dataset import MAX_MODELS
from calc.predictions.options import MODEL_COLUMN_OPTIONS, MODEL_OPTIONS
from calc.predictions.page import fields
from calc.predictions.page.fields import COLUMN_FIELDS, MAPPING_FIELDS
from calc.predictions.page.source import load_source, read_source
from calc.text.errors import InputError
from calc.ui.form import Form

_RESET_QUESTION = {fields.CHECKED_ANSWERS.name: "", fields.OPTIONAL_ANSWER.name: ""}
# Skipping rows and merging classes are confirmed for one table only.
_RESET_CONFIRMATIONS = _RESET_QUESTION | {
    field.name: ""
    for field in (
        fields.SKIP_INVALID_ROWS,
        fields.ONE_VS_REST,
        fields.ERROR_LIST_OFFSET,
        fields.LAST_CHOICE,
    )
}
_RESET_MAPPING = dict.fromkeys(MAPPING_FIELDS, "") | _RESET_CONFIRMATIONS
RESET_DIRECTIONS = {
    field.name: field.default for field in (*fields.DIRECTION_FIELDS, fields.IS_DIRECTION_CONFIRMED)
}


def pin_inferred_columns(form: Form, name: str) -> Mapping[str, str]:
    """Write the inferred columns into the form before column field `name` changes, so that the
    others stay as displayed.
    """
    if name not in COLUMN_FIELDS:
        return {}
    loaded = load_source(form)
    columns = {option: text for option, text in loaded.choices.items() if option in COLUMN_FIELDS}
    if name in MODEL_COLUMN_OPTIONS:
        pinned = "real", *MODEL_COLUMN_OPTIONS
        columns |= {option: text for option, text in loaded.columns.items() if option in pinned}
    return dict.fromkeys(COLUMN_FIELDS, "") | _encode_choices(form, columns)


def apply_table_edit(form: Form, name: str, value: str) -> Mapping[str, str]:
    """Return the other fields' changes when control `name` is set to `value`."""
    if name.startswith(fields.CHECK_ANSWER_PREFIX):
        index = name.removeprefix(fields.CHECK_ANSWER_PREFIX)
        checked = set(form[fields.CHECKED_ANSWERS].split()) - {index}
        return {fields.CHECKED_ANSWERS.name: " ".join(sorted(checked | {index * bool(value)}))}
    if name in COLUMN_FIELDS:
        return _apply_column_choice(form, name, value) | _RESET_QUESTION
    if name in MAPPING_FIELDS:
        # Choosing all the rows answers the question about splits.
        choice = _encode_choices(form, {name: value}) if name == fields.ROW_FILTER.name else {}
        return choice | _RESET_QUESTION | {fields.LAST_CHOICE.name: name}
    match name:
        case fields.USE_EXAMPLE if value:
            source = {fields.SOURCE.name: "", fields.SHEET.name: "", fields.EXAMPLE.name: value}
            return _RESET_MAPPING | RESET_DIRECTIONS | source
        case fields.FILE.name | fields.PASTED.name:
            return _switch_source(form, name)
        case fields.USE_PASTED:
            return _switch_source(form, fields.PASTED.name)
        case fields.SHEET.name:
            return _RESET_CONFIRMATIONS
        case fields.RESET_CHOICES:
            return _RESET_MAPPING | RESET_DIRECTIONS
        case options.DIRECTION.name:
            return {fields.IS_DIRECTION_CONFIRMED.name: "1"}
        case fields.ANSWER:
            return _apply_answers(form, [json.loads(value)])
        case fields.SUBMIT_CHECKED:
            return _apply_answers(form, _list_checked_answers(form))
    return {}


def _switch_source(form: Form, source_field: str) -> dict[str, str]:
    """Keep the choices made for the reader's previous table, and none made for an example."""
    resets = _RESET_CONFIRMATIONS if form[fields.SOURCE] else _RESET_MAPPING
    if form[fields.POSITIVE] == options.NO_POSITIVE:
        resets = resets | {fields.POSITIVE.name: ""}
    if source_field == fields.FILE.name:
        resets = resets | {fields.DROPPED_CHOICES.name: ""}
    return resets | {fields.SOURCE.name: source_field, fields.EXAMPLE.name: fields.EXAMPLE.default}


def _encode_choices(form: Form, choices: Mapping[str, str]) -> dict[str, str]:
    """Return the field texts of `choices`, where "" is an explicit "none"."""
    none_token = read_source(form).none_token
    return {
        option: none_token if not text and option in MAPPING_FIELDS else text
        for option, text in choices.items()
    }


def _list_checked_answers(form: Form) -> list[Mapping[str, str]]:
    if (question := load_source(form).question) is None:
        return []
    checked = form[fields.CHECKED_ANSWERS].split()
    answers = [each.answer for i, each in enumerate(question.selectable) if str(i) in checked]
    if not 1 <= len(answers) <= MAX_MODELS:
        message = f"Marca como mucho {MAX_MODELS}." if answers else "Marca al menos una."
        raise InputError(message, fields.CHECKED_ANSWERS.name)
    return [options.combine_answers(answers)]


def _apply_answers(form: Form, answers: list[Mapping[str, str]]) -> dict[str, str]:
    loaded = load_source(form)
    optional = enumerate(loaded.question.optional if loaded.question else ())
    answers += [each.answer for i, each in optional if str(i) == form[fields.OPTIONAL_ANSWER]]
    choices = {option: text for answer in answers for option, text in answer.items()}
    changes = dict(_RESET_QUESTION)
    if not choices.keys().isdisjoint(MODEL_COLUMN_OPTIONS):
        changes |= {option: "" for option in MODEL_COLUMN_OPTIONS if option not in loaded.choices}
    if options.DIRECTION.name in choices:
        changes[fields.IS_DIRECTION_CONFIRMED.name] = "1"
    return changes | _encode_choices(form, choices)


def _apply_column_choice(form: Form, option: str, column_name: str) -> dict[str, str]:
    is_per_class = column_name == fields.CLASS_PROBABILITIES_OPTION
    columns = {
        name: "" if text.startswith(" ") else text
        for name in COLUMN_FIELDS
        if (text := form.texts[name])
    }
    columns[option] = "" if is_per_class else column_name
    if option == "puntuacion" and not is_per_class:
        columns.pop("probabilidades", None)
    if option != "real" and columns.get("real") == column_name:
        del columns["real"]
    # Each model is {0: score column, 1: label column}, with only the specified keys.
    models = [
        {index: columns.pop(name) for index, name in enumerate(pair) if name in columns}
        for pair in MODEL_OPTIONS
    ]
    if option == "real" and any(column_name in model.values() for model in models):
        models = []
    # Remove each model that has no column left, and shift the following ones up.
    remaining = [
        model
        for index, model in enumerate(models)
        if any(model.values()) or (index == 0 and "probabilidades" in columns)
    ]
    for pair, model in zip(MODEL_OPTIONS, remaining or models[:1], strict=False):
        columns |= {pair[index]: text for index, text in model.items()}
    resets = _RESET_CONFIRMATIONS if option == "real" else {}
    return dict.fromkeys(COLUMN_FIELDS, "") | _encode_choices(form, columns) | resets
