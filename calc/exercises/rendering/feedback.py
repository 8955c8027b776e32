"""Renders verdicts, the mistakes that they match and the sheet's summary."""

from markupsafe import Markup

from calc.exercises.checker import GradingResult, Verdict
from calc.exercises.exercise import ChoiceQuestion, Exercise, NumericQuestion
from calc.exercises.key import MistakeResult
from calc.exercises.rendering.statement import (
    render_calculation,
    render_correct_calculation,
    render_derivation,
)
from calc.exercises.rendering.text import format_text
from calc.ui.layout import render_announcement
from calc.ui.markup import Child, tag

_HEADINGS = {
    "correct": "Correcta.",
    "incorrect": "Incorrecta.",
    "pending": "Casi.",
    "unreadable": "Sin corregir.",
}
_NO_MATCH_NOTE = "No coincide con ningún error típico. Repasa las cuentas o mira los pasos."


def build_relative_url(page_path: str, target: str) -> str:
    """Return the URL of `target` relative to `page_path`. Both are relative to the site's root.

    >>> build_relative_url("umbral/", "umbral/#formula"), build_relative_url("umbral/", "#formula")
    ('#formula', '../#formula')
    """
    if target.startswith(f"{page_path}#"):
        return target.removeprefix(page_path)
    return "../" * page_path.count("/") + target


def _render_review_link(
    exercise: Exercise, section: str, page_path: str, label: str = "Repásalo en la lección"
) -> Child:
    url = build_relative_url(page_path, exercise.resolve_section_url(section))
    # Answers are not persisted, so other pages open in a new tab.
    target = None if url.startswith("#") else "_blank"
    return " ", tag("a", label, href=url, target=target), "."


def format_link_label(link: str) -> str:
    return "Míralo con números" if "?" in link else "Repásalo en la lección"


def _format_note(verdict: Verdict) -> str:
    is_unexplained = verdict.status == "incorrect" and not verdict.matches
    return format_text(verdict.note) or (_NO_MATCH_NOTE if is_unexplained else "")


def _render_match(exercise: Exercise, match: MistakeResult, prefix: str, page_path: str) -> Markup:
    mistake = match.mistake
    link = _render_review_link(exercise, mistake.section, page_path)
    return tag(
        "div",
        tag("p", prefix, " ", tag("b", mistake.name), ". ", mistake.explanation, link),
        render_calculation(exercise, mistake.formula, match.bindings),
        class_="verdict__match",
    )


def render_verdict(
    exercise: Exercise, question: NumericQuestion | ChoiceQuestion, verdict: Verdict, page_path: str
) -> Markup:
    """Render `verdict`, with links relative to `page_path`."""
    is_graded = verdict.status in ("correct", "incorrect")
    heading = tag(
        "b",
        _HEADINGS[verdict.status],
        data_result=f"verdict_{question.id}" if is_graded else None,
        data_value=verdict.status if is_graded else None,
    )
    link = None
    if verdict.link:
        # An option's link is relative to the site's root even if it is only an anchor.
        root = exercise._replace(lesson_path="")
        link = _render_review_link(root, verdict.link, page_path, format_link_label(verdict.link))
    elif isinstance(question, ChoiceQuestion) and verdict.status == "incorrect":
        link = _render_review_link(exercise, question.section, page_path)
    matches = [
        _render_match(
            exercise, match, "También coincide con" if index else "Coincide con", page_path
        )
        for index, match in enumerate(verdict.matches)
    ]
    role = "alert" if verdict.status == "unreadable" else None
    note = tag("span", _format_note(verdict), link)
    head = tag("p", heading, " ", note, class_="verdict__head", role=role)
    return tag("div", head, matches, class_=f"verdict verdict--{verdict.status}")


def _render_board_entry(question: NumericQuestion | ChoiceQuestion, *content: Child) -> Markup:
    label = tag("b", format_text(question.label), ". ")
    return tag("div", label, content, class_="board__entry")


def render_board(
    exercise: Exercise, grading: GradingResult, question_id: str, *, is_solved: bool
) -> Child:
    """Render what projection mode shows under the answers: the steps of `question_id`, else
    the solution's matrix if `is_solved`, else the explanation of each verdict.
    """
    for question in exercise.questions:
        if question.id == question_id:
            if isinstance(question, NumericQuestion):
                return _render_board_entry(question, render_correct_calculation(exercise, question))
            return _render_board_entry(question, format_text(question.correct_option.explanation))
    if is_solved:
        return render_derivation(exercise)
    entries = []
    for question in exercise.questions:
        if verdict := grading.verdicts.get(question.id):
            mistakes = [match.mistake for match in verdict.matches]
            sentences = [f"Coincide con {item.name}. {item.explanation}" for item in mistakes]
            if text := " ".join([_format_note(verdict), *sentences]).strip():
                entries.append(_render_board_entry(question, text))
    return entries


def _format_screen_reader_text(label: str, verdict: Verdict) -> str:
    matches = [f"Coincide con {match.mistake.name}." for match in verdict.matches]
    return " ".join([f"{label}:", _HEADINGS[verdict.status], *matches, _format_note(verdict)])


def _format_score(exercise: Exercise, grading: GradingResult) -> str:
    correct_count = sum(verdict.status == "correct" for verdict in grading.verdicts.values())
    question_count = len(exercise.questions)
    if correct_count == question_count:
        return "Todas las respuestas son correctas."
    counts = {
        "por revisar": len(grading.verdicts) - correct_count,
        "sin comprobar": question_count - len(grading.verdicts),
    }
    rest = "".join(f", {count} {label}" for label, count in counts.items() if count)
    return f"{correct_count} de {question_count} bien{rest}."


def render_summary(exercise: Exercise, grading: GradingResult) -> Child:
    """Render the score and one status marker per answer, to go beside the submit button."""
    labeled_verdicts = [
        (format_text(question.label), grading.verdicts[question.id])
        for question in exercise.questions
        if question.id in grading.verdicts
    ]
    if len(exercise.questions) == 1:
        return render_announcement(_format_screen_reader_text(*labeled_verdicts[0]))
    markers = [
        tag("span", label, class_=f"verdict--{item.status}") for label, item in labeled_verdicts
    ]
    score, note = (
        _format_score(exercise, grading),
        grading.pattern.note if grading.pattern else "",
    )
    return (
        tag("p", score, class_="sheet__tally"),
        tag("p", markers, class_="sheet__signs", aria_hidden="true"),
        render_announcement(
            " ".join(
                [*(_format_screen_reader_text(*item) for item in labeled_verdicts), note, score]
            )
        ),
    )
