"""Exports exercises for Moodle or for printing, with the selected decimal mark."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from calc.exercises.exercise import Exercise
from calc.text import numbers
from calc.text.errors import InputError
from calc.ui.calculator import Export
from calc.ui.fields import render_select_field
from calc.ui.form import Field, Form
from calc.ui.markup import Child, join

type TitledExercise = tuple[str, Exercise]
"""An exercise, after the title of its topic."""


def _parse_decimal_mark(text: str) -> str:
    if mark := {"": ".", "punto": ".", "coma": ","}.get(text.strip().lower()):
        return mark
    raise InputError("Elige «punto» o «coma».")


DECIMAL_MARK = Field("decimal", "Decimales", _parse_decimal_mark)


def render_decimal_mark_field(form: Form) -> Child:
    selected = {".": "", ",": "coma", None: None}[form.get(DECIMAL_MARK)]
    return render_select_field(
        form, DECIMAL_MARK, {"": "Punto: 0.5", "coma": "Coma: 0,5"}, selected=selected
    )


def build_moodle_export(form: Form, exercises: Sequence[TitledExercise], name: str) -> Export:
    from calc.exercises.rendering.moodle import build_question_bank

    with numbers.use_decimal_mark(form[DECIMAL_MARK]):
        bank = build_question_bank(exercises)
    return Export("save", bank, f"metricas-moodle-{name}.xml", "application/xml")


def build_worksheet_export(
    form: Form, exercises: Sequence[TitledExercise], *, is_key: bool
) -> Export:
    """Build the worksheets of `exercises`, or their answer key."""
    from calc.exercises.rendering import handouts

    topics = [
        (title, [exercise for _, exercise in group])
        for title, group in groupby(exercises, itemgetter(0))
    ]
    with numbers.use_decimal_mark(form[DECIMAL_MARK]):
        if not is_key:
            return Export("print", join(handouts.render_worksheets(*topic) for topic in topics))
        groups = [(title, [(item.title, item) for item in items]) for title, items in topics]
        return Export("print", handouts.render_answer_key(groups))


def build_exam_export(
    form: Form, versions: Sequence[Sequence[TitledExercise]], *, is_key: bool
) -> Export:
    """Build the exam that has `versions`, or its answer key."""
    from calc.exercises.rendering import handouts

    with numbers.use_decimal_mark(form[DECIMAL_MARK]):
        if not is_key:
            untitled = [[exercise for _, exercise in version] for version in versions]
            return Export("print", handouts.render_exam(untitled))
        groups = [
            (
                f"Versión {number}",
                [
                    (f"{n}. {title}. {item.title}", item)
                    for n, (title, item) in enumerate(version, 1)
                ],
            )
            for number, version in enumerate(versions, 1)
        ]
        return Export("print", handouts.render_answer_key(groups))
