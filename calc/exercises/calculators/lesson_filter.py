"""The control that limits the conceptual questions to some lessons."""

from calc.exercises.lesson_titles import LESSON_TITLES
from calc.text.errors import InputError, quote
from calc.text.wording import format_count
from calc.ui.fields import build_control_attributes, render_field_error
from calc.ui.form import Field, Form
from calc.ui.layout import render_details
from calc.ui.markup import Child, tag

_CONTROL_PREFIX = "_leccion_"


def _split_lessons(text: str) -> list[str]:
    return text.lower().replace("ó", "o").replace(",", " ").split()


def _parse_lessons(text: str) -> tuple[str, ...]:
    if not (lessons := _split_lessons(text)):
        return ()
    from calc.exercises.topics.concepts import LESSONS

    for lesson in lessons:
        if lesson not in LESSONS:
            raise InputError(f"No hay preguntas de {quote(lesson)}. Marca las de la lista.")
    return tuple(lesson for lesson in LESSONS if lesson in lessons)


LESSON_FILTER = Field("lecciones", "Lecciones", _parse_lessons)


def list_question_numbers(form: Form) -> list[int]:
    from calc.exercises.topics.concepts import list_numbers

    return list_numbers(form.get(LESSON_FILTER) or ())


def apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    """Return the filter's new text if `name` is one of its checkboxes."""
    if not name.startswith(_CONTROL_PREFIX):
        return {}
    lesson, selected = name.removeprefix(_CONTROL_PREFIX), {*(form.get(LESSON_FILTER) or ())}
    selected = selected | {lesson} if value else selected - {lesson}
    return {LESSON_FILTER.name: ",".join(item for item in LESSON_TITLES if item in selected)}


def render_filter(form: Form) -> Child:
    from calc.exercises.topics.concepts import LESSONS

    selected = form.get(LESSON_FILTER) or ()

    def render_lesson(lesson: str, title: str) -> Child:
        name = f"{_CONTROL_PREFIX}{lesson}"
        attributes = build_control_attributes(form, name)
        control = tag("input", type="checkbox", value="1", checked=lesson in selected, **attributes)
        return tag("div", tag("label", control, title), class_="check")

    scope = format_count(len(selected), "lección", "lecciones") if selected else "todo el curso"
    count = format_count(len(list_question_numbers(form)), "pregunta", "preguntas")
    checkboxes = tag(
        "fieldset",
        tag("legend", "Solo las lecciones que marques"),
        map(render_lesson, LESSONS, LESSONS.values()),
        class_="choice choice--topics",
    )
    summary = f"Elegir lecciones: {count} de {scope}"
    return render_details(form, "lessons", summary, checkboxes), render_field_error(
        form, LESSON_FILTER
    )
