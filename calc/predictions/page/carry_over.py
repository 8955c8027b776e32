"""Keeps the reader's choices when the table or its scores change, and names those it cannot keep.

Each response stores a `_State` in the form. The next request compares the two, so the previous
table is never read again.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from calc.predictions.options import DIRECTION, OBJECTIVE, PREVALENCE, TARGET, THRESHOLD
from calc.predictions.page import fields
from calc.predictions.page.source import LoadedSource, load_source
from calc.predictions.page.threshold import OBJECTIVE_LABELS
from calc.text.errors import quote
from calc.text.grammar import decapitalize
from calc.text.wording import format_list
from calc.ui.form import Field, Form

_CHOICE_FIELDS = (fields.SHEET, *fields.MAPPING_FIELDS.values())
_SETTING_FIELDS: tuple[Field[Any], ...] = (
    THRESHOLD,
    OBJECTIVE,
    PREVALENCE,
    *fields.DIRECTION_FIELDS,
)
_DEPENDENT_FIELDS: dict[str, tuple[Field[str], ...]] = {
    THRESHOLD.name: (fields.SLIDER_SOURCE,),
    OBJECTIVE.name: (TARGET, fields.TUNING_ROWS),
    DIRECTION.name: (fields.IS_DIRECTION_CONFIRMED,),
}
"""The fields that are reset together with a setting."""


class _State(NamedTuple):
    source: str
    """`Source.identity`, or "" for an example."""
    positive: str
    """Empty if the dataset is multiclass."""
    scores: list[list[str]]
    """The name and the scale of each model's scores, or an empty list for a model with none."""
    choices: dict[str, str]
    """The texts of the fields that were set and applied."""

    @property
    def threshold_scale(self) -> list[str]:
        """Identifies the scores that share thresholds: a standard scale, or one measurement."""
        name, scale = next(filter(None, self.scores), ("", ""))
        return [name, scale] if scale == "other" else [scale]


def _build_state(form: Form, loaded: LoadedSource) -> _State:
    assert loaded.load_result
    dataset = loaded.load_result.dataset
    choices = {f.name: text for f in _CHOICE_FIELDS if (text := loaded.choices.get(f.name))}
    choices |= {f.name: text for f in _SETTING_FIELDS if (text := form.texts[f.name]) != f.default}
    if form[fields.IS_DIRECTION_CONFIRMED]:
        choices[DIRECTION.name] = form.texts[DIRECTION.name]
    return _State(
        loaded.source.identity if loaded.source.attachment else "",
        dataset.classes[1] if dataset.is_binary else "",
        [[] if model.scores is None else [model.name, model.scale] for model in dataset.models],
        choices,
    )


def _find_inapplicable_settings(previous: _State, current: _State) -> Iterator[str]:
    """Yield the settings that were made for `previous` and do not hold for `current`."""
    is_same_class = previous.positive == current.positive
    is_leaving_example = bool(current.source) and not previous.source
    if (
        not is_same_class
        or is_leaving_example
        or previous.threshold_scale != current.threshold_scale
    ):
        yield THRESHOLD.name
    if not any(current.scores):
        yield OBJECTIVE.name
    # The reader's first table inherits the prevalence of a link, whatever its positive class.
    if not current.positive or not (is_same_class or is_leaving_example):
        yield PREVALENCE.name
    for index, field in enumerate(fields.DIRECTION_FIELDS):
        before, after = (state.scores[index : index + 1] for state in (previous, current))
        if not is_same_class or before != after:
            yield field.name


def _format_choice(name: str, text: str) -> str:
    label = next(f.label for f in (*_CHOICE_FIELDS, *_SETTING_FIELDS) if f.name == name)
    if name == OBJECTIVE.name:
        label, text = "Objetivo", OBJECTIVE_LABELS.get(text, text)
    elif name.startswith(DIRECTION.name):
        label = " de ".join(["Sentido", *name.upper().split("_")[1:]])
    return f"{decapitalize(label)} {quote(text)}"


def carry_over_choices(form: Form) -> Mapping[str, str]:
    """Reset the settings that do not hold for the form's table, and record its state."""
    loaded = load_source(form)
    if loaded.load_result is None:
        return {}
    current = _build_state(form, loaded)
    stored = form[fields.PREVIOUS_STATE]
    previous = _State(*json.loads(stored)) if stored else current
    # A text that differs from the stored one was typed for the current table.
    inherited = {name: text for name, text in previous.choices.items() if form.texts[name] == text}
    dropped = [f.name for f in _CHOICE_FIELDS if f.name in inherited.keys() - current.choices]
    changes: dict[str, str] = {}
    if previous[:3] != current[:3]:
        inapplicable = (
            inherited.keys() & current.choices & {*_find_inapplicable_settings(previous, current)}
        )
        for field in _SETTING_FIELDS:
            if field.name in inapplicable:
                dropped.append(field.name)
                resets = field, *_DEPENDENT_FIELDS.get(field.name, ())
                changes |= {each.name: each.default for each in resets}
    applied = {name: text for name, text in current.choices.items() if name not in changes}
    changes[fields.PREVIOUS_STATE.name] = json.dumps(current._replace(choices=applied))
    if dropped or previous.source != current.source:
        descriptions = [_format_choice(name, inherited[name]) for name in dropped]
        changes[fields.DROPPED_CHOICES.name] = format_list(descriptions) if dropped else ""
    return changes
