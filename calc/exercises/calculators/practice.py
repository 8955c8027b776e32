"""The practice calculator: a numbered variant or a custom matrix, with its answer sheet."""

from collections.abc import Iterator, Sequence

from calc.exercises import catalog
from calc.exercises.calculators import answer_sheet, custom_exercise, lesson_filter
from calc.exercises.calculators.answer_sheet import SOLUTION_ID
from calc.exercises.calculators.lesson_filter import LESSON_FILTER
from calc.exercises.exercise import Exercise
from calc.exercises.rendering.feedback import build_relative_url
from calc.exercises.rendering.statement import render_solution, render_statement
from calc.text.errors import InputError
from calc.ui.calculator import Calculator
from calc.ui.fields import (
    render_button,
    render_button_row,
    render_field_error,
    render_select_field,
    render_text_input,
)
from calc.ui.form import Field, Form
from calc.ui.layout import render_calculator_link, render_columns, render_projected, render_results
from calc.ui.markup import Child, tag
from calc.ui.pasted_counts import accept_pasted_matrix

_PAGE_PATH = "practica/"

TOPIC = Field("tema", "Tema", catalog.parse_topic)
VARIANT = Field("variante", "Variante", catalog.parse_variant_number, "1")
# Counts select the custom matrix, unless this flag says that a variant is displayed instead. The
# flag is read from links but never written to them.
CUSTOM_INACTIVE = Field("apartada", "Matriz propia apartada (1)", bool)
_TOPIC_OPTIONS = {
    "" if name == catalog.DEFAULT_TOPIC else name: listing.title
    for name, listing in catalog.TOPICS.items()
}


def _is_custom_active(form: Form) -> bool:
    return custom_exercise.has_counts(form) and not form[CUSTOM_INACTIVE]


def _is_concepts_active(form: Form) -> bool:
    return form.get(TOPIC) == catalog.CONCEPTS_TOPIC and not _is_custom_active(form)


def _list_variant_numbers(form: Form) -> Sequence[int]:
    if _is_concepts_active(form):
        return lesson_filter.list_question_numbers(form)
    return range(1, len(catalog.load_topic(form[TOPIC]).entries) + 1)


def _get_variant_number(form: Form) -> int:
    """Return the variant to display. A link with lessons and no variant starts at their first."""
    return _list_variant_numbers(form)[0] if form[VARIANT] == 1 else form[VARIANT]


def _find_errors(form: Form) -> Iterator[InputError]:
    if _is_custom_active(form):
        yield from custom_exercise.find_missing_counts(form)
    elif form.get(TOPIC) and (message := catalog.check_variant_number(form[TOPIC], form[VARIANT])):
        yield InputError(message, VARIANT.name)


def _build_exercise(form: Form) -> Exercise | None:
    if _is_custom_active(form):
        return custom_exercise.build_exercise(form)
    if not form.get(TOPIC) or any(_find_errors(form)):
        return None
    return catalog.build_variant(form[TOPIC], _get_variant_number(form))


def _step_variant_number(form: Form, step: int) -> str:
    """Return the next (`step` 1) or previous (-1) variant number, wrapping around."""
    if _is_custom_active(form) or not _build_exercise(form):
        return "1"
    numbers, current = _list_variant_numbers(form)[::step], _get_variant_number(form)
    return str(next((number for number in numbers if (number - current) * step > 0), numbers[0]))


def _apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    deactivate_custom = {CUSTOM_INACTIVE.name: "1" if custom_exercise.has_counts(form) else ""}
    if name == "_move":
        return deactivate_custom | {VARIANT.name: _step_variant_number(form, int(value))}
    if name == TOPIC.name:
        return deactivate_custom | {VARIANT.name: "1", LESSON_FILTER.name: ""}
    if name == VARIANT.name:
        is_filtered = form[VARIANT] and form.texts[LESSON_FILTER.name]
        if is_filtered and form[VARIANT] not in lesson_filter.list_question_numbers(form):
            # A typed number is always that question, so it lifts a filter that excludes it.
            return deactivate_custom | {LESSON_FILTER.name: ""}
        return deactivate_custom
    if name == "_own" or any(name == field.name for field in custom_exercise.FIELDS):
        activate_custom = {CUSTOM_INACTIVE.name: "", TOPIC.name: "", LESSON_FILTER.name: ""}
        return activate_custom if custom_exercise.has_counts(form) else {}
    if updated_filter := lesson_filter.apply_edit(form, name, value):
        numbers = lesson_filter.list_question_numbers(Form((LESSON_FILTER,), updated_filter))
        current = _get_variant_number(form)
        return updated_filter | {VARIANT.name: str(current if current in numbers else numbers[0])}
    return answer_sheet.apply_edit(form, name, value, _build_exercise(form))


def _list_unshared_fields(form: Form) -> list[str]:
    """A link to a variant must not reveal the teacher's matrix and statement to her students."""
    fields = () if _is_custom_active(form) else custom_exercise.FIELDS
    return [field.name for field in (*fields, CUSTOM_INACTIVE)]


def _render_picker(form: Form) -> Child:
    is_custom = _is_custom_active(form)
    topic = "" if is_custom or form.get(TOPIC) == catalog.DEFAULT_TOPIC else form.get(TOPIC)
    buttons = [
        render_button(form, label, "_move", step, data_repeats=True)
        for label, step in (("Anterior", "-1"), ("Siguiente", "1"))
    ]
    if custom_exercise.has_counts(form) and not is_custom:
        buttons.append(render_button(form, "Volver a mi matriz", "_own"))
    number_text = form.texts[VARIANT.name]
    if _is_concepts_active(form) and form[VARIANT] == 1:
        number_text = str(_get_variant_number(form))
    number = tag(
        "div",
        tag("label", VARIANT.label, for_=form.get_element_id(VARIANT.name)),
        render_text_input(
            form, VARIANT.name, "" if is_custom else number_text, inputmode="numeric"
        ),
        render_button_row(buttons, "Cambiar de variante"),
        class_="picker__variant",
    )
    choice = render_select_field(form, TOPIC, _TOPIC_OPTIONS, selected=topic)
    return tag("div", choice, number, class_="picker"), render_field_error(form, VARIANT)


def _render_solution_section(form: Form, exercise: Exercise) -> Child:
    is_expanded = answer_sheet.is_revealed(form, exercise, SOLUTION_ID)
    toggle = answer_sheet.render_reveal_button(form, SOLUTION_ID, "la solución", is_expanded)
    link = None
    if exercise.link_parameters:
        lesson = build_relative_url(_PAGE_PATH, exercise.lesson_path)
        label = "Abre estos números en la calculadora"
        link = tag(
            "p",
            render_calculator_link(label, lesson, dict(exercise.link_parameters)),
            class_="related-links",
        )
    return tag("div", toggle, class_="buttons"), (
        render_solution(exercise),
        link,
    ) if is_expanded else None


def _render_form(form: Form) -> Child:
    exercise = _build_exercise(form)
    next_button = render_button(form, "Otra pregunta", "_move", "1", id=form.get_element_id("next"))
    has_filter = _is_concepts_active(form) or LESSON_FILTER.name in form.errors
    statement_region = render_results(
        form, lambda _: exercise and render_statement(exercise), "statement"
    )
    statement_panel = tag("div", statement_region, class_="exercise__given")
    sheet = exercise and answer_sheet.render_sheet(form, exercise, _PAGE_PATH)
    solution_region = render_results(
        form,
        lambda _: exercise and _render_solution_section(form, exercise),
        "solution",
        quiet=True,
    )
    return (
        render_projected("left", _render_picker(form)),
        lesson_filter.render_filter(form) if has_filter else None,
        tag(
            "div",
            render_columns(
                render_projected("left", statement_panel),
                (sheet, solution_region),
                sticky=True,
            ),
            id=form.get_element_id("exercise"),
            data_answers=True,
        ),
        render_button_row([next_button], "Seguir") if _is_concepts_active(form) else None,
        custom_exercise.render_controls(form),
    )


CALCULATOR = accept_pasted_matrix(
    Calculator(
        "Ejercicios con corrección",
        (
            TOPIC,
            VARIANT,
            LESSON_FILTER,
            *custom_exercise.FIELDS,
            CUSTOM_INACTIVE,
            answer_sheet.SHEET_FIELD,
        ),
        _render_form,
        _apply_edit,
        custom_exercise.build_export,
        _find_errors,
        omit_from_link=_list_unshared_fields,
    ),
)
