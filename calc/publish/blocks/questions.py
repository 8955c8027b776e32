"""A lesson's conceptual questions, as HTML that needs no script.

Radio buttons select the visible question, and each option is a `details` element with its reason.
"""

from typing import Any

from markupsafe import Markup

from calc.exercises.lesson_titles import format_lesson_path
from calc.exercises.rendering.feedback import build_relative_url, format_link_label
from calc.publish.project import BuildError
from calc.publish.question_data import load_questions
from calc.ui.markup import Child, tag

type Record = dict[str, Any]

_LETTERS = "abcd"


def _render_option(option: Record, letter: str, group_name: str, page_path: str) -> Markup:
    status, heading = (
        ("correct", "Correcta.") if option["correct"] else ("incorrect", "Incorrecta.")
    )
    link: Child = None
    if option["link"]:
        url = build_relative_url(page_path, option["link"])
        link = " ", tag("a", format_link_label(option["link"]), href=url), "."
    feedback = tag("p", tag("b", heading), " ", option["reason"], link, class_="verdict__head")
    return tag(
        "details",
        tag("summary", tag("b", f"{letter})"), " ", tag("span", option["text"])),
        feedback,
        name=group_name,
        class_=f"quiz__option verdict--{status}",
    )


def _render_question(question: Record, position: int, page_path: str) -> Markup:
    group_name = f"pregunta-{question['number']}"
    options = [
        _render_option(option, letter, group_name, page_path)
        for letter, option in zip(_LETTERS, question["options"], strict=False)
    ]
    text = tag("p", tag("b", f"{position}. "), question["text"])
    return tag("div", text, options, class_="quiz__question")


def _format_key(questions: list[Record]) -> str:
    answers = [
        f"{position} {letter}"
        for position, question in enumerate(questions, 1)
        for letter, option in zip(_LETTERS, question["options"], strict=False)
        if option["correct"]
    ]
    return f"Respuestas: {', '.join(answers)}."


def render_quiz(lesson: str) -> Markup:
    """Render the questions that have `in_lesson` in the file of `lesson`, a page's stem."""
    questions = [
        item for item in load_questions() if item["lesson"] == lesson and item["in_lesson"]
    ]
    if not questions:
        raise BuildError(f"{lesson}.toml: ninguna pregunta lleva «in_lesson = true».")
    page_path = format_lesson_path(lesson)
    tabs = [
        tag(
            "label",
            tag(
                "input",
                type="radio",
                name=f"preguntas-{lesson}",
                checked=position == 1,
                aria_label=f"Pregunta {position}",
            ),
            str(position),
        )
        for position in range(1, len(questions) + 1)
    ]
    practice_url = f"practica/?tema=conceptos&lecciones={lesson}#calculadora"
    navigation = tag(
        "div",
        tag(
            "div",
            tag("span", "Pregunta", aria_hidden="true"),
            tabs,
            role="radiogroup",
            aria_label="Pregunta",
        ),
        tag("a", "Más preguntas", href=build_relative_url(page_path, practice_url)),
        class_="quiz__tabs",
    )
    rendered = [_render_question(item, n, page_path) for n, item in enumerate(questions, 1)]
    key = tag("p", _format_key(questions), class_="quiz__key")
    return tag(
        "div", navigation, tag("div", rendered), key, class_="quiz", data_search_exclude=True
    )
