"""The answer controls and their verdicts, shared by every calculator that presents an exercise.

The questions depend on the exercise, so their controls are not form fields. One private field
stores the sheet's state with the exercise's identity; the state is discarded when the
exercise changes.
"""

import json
from functools import lru_cache
from typing import NamedTuple

from calc.exercises.checker import GradingResult, grade_answers
from calc.exercises.exercise import ChoiceQuestion, Exercise, NumericQuestion
from calc.exercises.rendering.answer_text import format_answer
from calc.exercises.rendering.feedback import render_board, render_summary, render_verdict
from calc.exercises.rendering.statement import render_correct_calculation
from calc.exercises.rendering.text import format_text
from calc.text.numbers import MISSING_WORDS
from calc.ui.fields import render_button, render_button_row, render_text_input
from calc.ui.form import Form, build_private_field
from calc.ui.layout import (
    render_announcement,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
    render_unprojected,
)
from calc.ui.markup import Child, tag

SHEET_FIELD = build_private_field("hoja")
SOLUTION_ID = "solucion"
_NO_ANSWERS_MESSAGE = "Da al menos una respuesta."


class AnswerSheetState(NamedTuple):
    exercise_identity: str
    answers: dict[str, str]
    """Keyed by question id."""
    checked_ids: list[str]
    """Ids of the questions whose answer, even a blank one, has not changed since «Comprobar»."""
    revealed_ids: list[str]
    projected_id: str = ""
    """The question whose steps are shown in projection mode, which has room for only one."""


def _load_state(form: Form, exercise: Exercise) -> AnswerSheetState:
    identity = f"{exercise.lesson_path}{exercise.title}{exercise.bindings}"
    saved = AnswerSheetState(*json.loads(form[SHEET_FIELD])) if form[SHEET_FIELD] else None
    return (
        saved
        if saved and saved.exercise_identity == identity
        else AnswerSheetState(identity, {}, [], [])
    )


def _format_control_name(question: NumericQuestion | ChoiceQuestion) -> str:
    return f"r_{(isinstance(question, NumericQuestion) and question.control_suffix) or question.id}"


def apply_edit(form: Form, name: str, value: str, exercise: Exercise | None) -> dict[str, str]:
    if not exercise:
        return {}
    sheet = _load_state(form, exercise)
    ids_by_control = {
        _format_control_name(question): question.id for question in exercise.questions
    }
    if name == "_answer":
        name, _, value = value.partition("=")
    if name in ids_by_control:
        checked = [item for item in sheet.checked_ids if item != ids_by_control[name]]
        sheet = sheet._replace(
            answers=sheet.answers | {ids_by_control[name]: value}, checked_ids=checked
        )
    elif name == "_check":
        sheet = sheet._replace(checked_ids=list(ids_by_control.values()), projected_id="")
    elif name == "_reveal":
        revealed_ids = sorted({*sheet.revealed_ids} ^ {value})
        projected_id = value if value in revealed_ids else ""
        sheet = sheet._replace(revealed_ids=revealed_ids, projected_id=projected_id)
    elif name == "_project":
        sheet = sheet._replace(projected_id="" if value == sheet.projected_id else value)
    else:
        return {}
    return {SHEET_FIELD.name: json.dumps(sheet)}


def is_revealed(form: Form, exercise: Exercise, part_id: str) -> bool:
    return part_id in _load_state(form, exercise).revealed_ids


def render_reveal_button(
    form: Form,
    part_id: str,
    noun: str,
    is_expanded: bool,
    *,
    control: str = "_reveal",
    prefix: str = "ver",
) -> Child:
    return render_button(
        form,
        f"{'Ocultar' if is_expanded else 'Ver'} {noun}",
        control,
        part_id,
        id=form.get_element_id(f"{prefix}-{part_id}"),
        aria_expanded=str(is_expanded).lower(),
    )


def _render_projected_only(*content: Child) -> Child:
    return tag("div", content, class_="projected-only")


@lru_cache(maxsize=8)
def _grade_and_render(
    exercise: Exercise, texts: tuple[tuple[str, str], ...], page_path: str
) -> tuple[GradingResult, dict[str, Child]]:
    """Grade `texts` and render each verdict. Cached, because the other verdicts stay visible
    while one answer is edited.
    """
    grading = grade_answers(exercise, dict(texts))
    return grading, {
        question.id: render_verdict(exercise, question, grading.verdicts[question.id], page_path)
        for question in exercise.questions
        if question.id in grading.verdicts
    }


def _render_numeric_input(
    form: Form, question: NumericQuestion, text: str, is_unreadable: bool, allows_missing: bool
) -> Child:
    name, label = _format_control_name(question), format_text(question.label)
    control = render_text_input(
        form,
        name,
        text,
        inputmode="text",
        autocapitalize="none",
        enterkeyhint="go",
        aria_invalid="true" if is_unreadable else None,
        aria_describedby=form.get_element_id(f"{question.id}-verdict") if is_unreadable else None,
    )
    shortcuts = [
        render_button(
            form, item, "_answer", f"{name}={item}", aria_pressed=str(text == item).lower()
        )
        for item in MISSING_WORDS.values()
    ]
    row = (
        render_unprojected(render_button_row(shortcuts, f"{label} sin número"))
        if allows_missing
        else None
    )
    return tag(
        "div", tag("label", label, for_=form.get_element_id(name)), control, row, class_="answer"
    )


def _render_choice_input(form: Form, question: ChoiceQuestion, selected_key: str) -> Child:
    name = form.get_control_name(_format_control_name(question))
    options = [
        tag(
            "label",
            tag(
                "input",
                type="radio",
                name=name,
                value=option.key,
                checked=option.key == selected_key,
            ),
            format_text(option.label),
        )
        for option in question.options
    ]
    legend = tag("legend", format_text(question.prompt or question.label))
    css_class = "choice" if question.prompt else "choice choice--stacked"
    return tag("fieldset", legend, options, class_=css_class)


def render_sheet(form: Form, exercise: Exercise, page_path: str) -> Child:
    """Render the sheet, and the board that holds its explanations in projection mode.
    `page_path` is the path of the page that contains it.
    """
    sheet = _load_state(form, exercise)
    is_solved = SOLUTION_ID in sheet.revealed_ids
    # Only submitted answers are parsed, so a partly typed «3/4» shows no error.
    texts = tuple((key, sheet.answers[key]) for key in sheet.checked_ids if key in sheet.answers)
    grading, rendered_verdicts = _grade_and_render(exercise, texts, page_path)

    def render_feedback(question: NumericQuestion | ChoiceQuestion) -> Child:
        verdict, pattern = grading.verdicts.get(question.id), grading.pattern
        parts = [rendered_verdicts.get(question.id)]
        if pattern and pattern.answers[-1][0] == question.id:
            parts.append(render_takeaway(pattern.note))
        is_numeric = isinstance(question, NumericQuestion)
        offers_steps = is_numeric and verdict and verdict.status == "incorrect"
        if isinstance(question, NumericQuestion) and offers_steps:
            is_expanded = question.id in sheet.revealed_ids
            parts.append(render_reveal_button(form, question.id, "los pasos", is_expanded))
            if is_expanded:
                steps = render_correct_calculation(exercise, question)
                parts.append(tag("div", steps, class_="working"))
        if offers_steps or is_solved:
            answer = tag("b", format_answer(exercise, question)) if is_solved else None
            toggle = render_reveal_button(
                form,
                question.id,
                "los pasos" if is_numeric else "por qué",
                question.id == sheet.projected_id,
                control="_project",
                prefix="proyectar",
            )
            parts.append(_render_projected_only(answer, toggle))
        return parts

    def render_row(question: NumericQuestion | ChoiceQuestion) -> Child:
        text, verdict = sheet.answers.get(question.id, ""), grading.verdicts.get(question.id)
        if isinstance(question, ChoiceQuestion):
            entry = _render_choice_input(form, question, text)
        else:
            is_unreadable = bool(verdict and verdict.status == "unreadable")
            entry = _render_numeric_input(
                form, question, text, is_unreadable, exercise.may_lack_data
            )
        feedback = render_results(
            form, lambda _: render_feedback(question), f"{question.id}-verdict", quiet=True
        )
        return tag(
            "div",
            entry,
            feedback,
            id=form.get_element_id(f"{question.id}-row"),
            class_="sheet__question",
        )

    def render_overall_result(_: Form) -> Child:
        if grading.verdicts:
            return render_summary(exercise, grading)
        if len(sheet.checked_ids) == len(exercise.questions):
            return render_note(_NO_ANSWERS_MESSAGE), render_announcement(_NO_ANSWERS_MESSAGE)
        return None

    submit = render_button(
        form, "Comprobar", "_check", type="submit", class_="button button--primary"
    )
    toggle = render_reveal_button(form, SOLUTION_ID, "la solución", is_solved, prefix="proyectar")
    summary = render_results(form, render_overall_result, "summary", quiet=True)
    bar = submit, summary, _render_projected_only(toggle)
    format_note = render_note("Responde con tres decimales (0.125), un porcentaje o una fracción.")
    answers = tag(
        "div",
        render_unprojected(format_note) if exercise.has_numeric_questions else None,
        map(render_row, exercise.questions),
        tag("div", bar, id=form.get_element_id("bar"), class_="sheet__bar"),
        id=form.get_element_id("sheet"),
        class_="sheet sheet--solved" if is_solved else "sheet",
    )
    board = render_results(
        form,
        lambda _: render_board(exercise, grading, sheet.projected_id, is_solved=is_solved),
        "board",
        quiet=True,
    )
    return render_projected("right", answers, _render_projected_only(board))
