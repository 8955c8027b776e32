"""Renders printable worksheets, exams and answer keys."""

from collections.abc import Iterable, Sequence
from itertools import batched

from markupsafe import Markup

from calc.exercises.exercise import ChoiceQuestion, Exercise, NumericQuestion
from calc.exercises.rendering.answer_text import format_answer
from calc.exercises.rendering.pagination import PAGE_HEIGHT_MM, estimate_height, paginate
from calc.exercises.rendering.statement import render_data
from calc.exercises.rendering.text import format_text
from calc.metrics.matrix import CELLS
from calc.ui.markup import Child, join, tag
from calc.ui.matrix import render_matrix_table

_CREDIT = "«Métricas de clasificación», 2027. CC BY 4.0."
MISSING_DATA_INSTRUCTION = "Si falta algún dato para responder, escribe «no se puede saber»."
_COURSE_TITLE = "Métricas de clasificación"


def format_credit(exercise: Exercise) -> str:
    return f"{_CREDIT} Los datos son inventados." if exercise.is_synthetic else _CREDIT


def _render_blank(label: str) -> Markup:
    return tag("p", label, ":", class_="handout__blank")


def _render_choice(question: ChoiceQuestion) -> Markup:
    if not question.prompt:
        options = [tag("span", f"{o.key}) ", format_text(o.label)) for o in question.options]
        return tag("p", options, class_="handout__choice handout__choice--stacked")
    spaced = [(" ", tag("span", format_text(option.label))) for option in question.options]
    return tag("p", format_text(question.prompt), tag("br"), spaced, class_="handout__choice")


def _render_exercise(exercise: Exercise, heading: str) -> Markup:
    data, text = render_data(exercise), format_text(exercise.statement)
    if exercise.derivation:
        data = render_matrix_table({cell.id: None for cell in CELLS}, exercise.classes)
        text += " Completa primero la matriz."
    blanks = [
        _render_blank(format_text(question.label))
        for question in exercise.questions
        if isinstance(question, NumericQuestion)
    ]
    work = tag("div", data and tag("div", data), tag("div", blanks), class_="handout__work")
    choices = [_render_choice(q) for q in exercise.questions if isinstance(q, ChoiceQuestion)]
    return tag(
        "section", tag("h2", heading), tag("p", text, class_="exercise__text"), work, choices
    )


def _render_instructions(exercises: Sequence[Exercise]) -> Markup:
    sentences = {
        "Responde con tres decimales.": any(item.has_numeric_questions for item in exercises),
        "Donde haya opciones, marca solo una.": any(
            isinstance(question, ChoiceQuestion)
            for item in exercises
            for question in item.questions
        ),
        MISSING_DATA_INSTRUCTION: any(item.may_lack_data for item in exercises),
    }
    return tag("p", " ".join(sentence for sentence, applies in sentences.items() if applies))


def _render_page(title: Child, content: Child, credit: str) -> Markup:
    heading, footer = tag("h1", title), tag("p", credit, class_="note")
    return tag("div", heading, _render_blank("Nombre"), content, footer, class_="handout")


def render_worksheets(topic: str, exercises: Sequence[Exercise]) -> Markup:
    """Render `exercises` of one topic, the same number on each page. Each page has its own
    heading, so pages can go to different students.
    """
    page_size = max(1, int(PAGE_HEIGHT_MM // max(map(estimate_height, exercises))))
    return join(
        _render_page(
            topic,
            (_render_instructions(page), [_render_exercise(item, item.title) for item in page]),
            format_credit(page[0]),
        )
        for page in batched(exercises, page_size)
    )


def render_exam(versions: Sequence[Sequence[Exercise]]) -> Markup:
    """Render `versions`, omitting variant numbers so that students cannot look up the solutions.

    With several versions, each has an even page count and so starts a sheet in duplex printing.
    """
    rendered = []
    page_ranges = paginate(versions)
    for number, exercises in enumerate(versions, 1):
        pages: list[Child] = [
            [_render_exercise(exercises[index], f"Ejercicio {index + 1}") for index in indices]
            for indices in page_ranges
        ]
        pages[0] = _render_instructions(exercises), pages[0]
        if len(pages) % 2 and len(versions) > 1:
            pages.append(tag("h2", "Espacio para tus cuentas"))
        for page_number, content in enumerate(pages, 1):
            page_label = tag("small", f"Página {page_number} de {len(pages)}")
            title = f"{_COURSE_TITLE}: versión {number} ", page_label
            rendered.append(_render_page(title, content, format_credit(exercises[0])))
    return join(rendered)


def _format_key_answer(exercise: Exercise, question: NumericQuestion | ChoiceQuestion) -> str:
    answer = format_answer(exercise, question)
    if isinstance(question, ChoiceQuestion) and not question.prompt:
        return f"{question.correct_key}) {answer}"
    return answer


def _render_key_row(exercise: Exercise, heading: str) -> Child:
    answers = [(format_text(q.label), _format_key_answer(exercise, q)) for q in exercise.questions]
    if exercise.matrix:
        counts = zip(CELLS, exercise.matrix, strict=True)
        cells = [f"{cell.abbreviation} {'?' if n is None else n}" for cell, n in counts]
        answers.insert(0, ("Matriz", ", ".join(cells)))
    items = [(tag("span", label, ": ", tag("b", answer)), " ") for label, answer in answers]
    return tag("tr", tag("th", heading, scope="row"), tag("td", items))


def render_answer_key(groups: Iterable[tuple[str, Iterable[tuple[str, Exercise]]]]) -> Markup:
    """Render `groups` of (title, entries), where each entry is (heading, exercise)."""
    tables = [
        (
            tag("h2", title),
            tag("table", [_render_key_row(e, name) for name, e in item], class_="handout__key"),
        )
        for title, item in groups
    ]
    heading = tag("h1", f"{_COURSE_TITLE}: soluciones")
    return tag("div", heading, tables, tag("p", _CREDIT, class_="note"), class_="handout")
