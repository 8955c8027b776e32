"""Exports exercises as a Moodle XML bank of Cloze questions, with feedback for each known
mistake.
"""

from collections.abc import Sequence

from markupsafe import Markup

from calc import progress
from calc.exercises.exercise import ChoiceQuestion, Exercise, ExerciseTable, NumericQuestion
from calc.exercises.rendering.answer_text import format_answer
from calc.exercises.rendering.cloze import escape_cloze, format_gap
from calc.exercises.rendering.handouts import MISSING_DATA_INSTRUCTION, format_credit
from calc.exercises.rendering.statement import render_table
from calc.exercises.rendering.text import format_text
from calc.metrics.matrix import CELLS
from calc.text import numbers
from calc.ui.markup import Child, join, tag

_CATEGORY = "$course$/top/Métricas de clasificación"


def _build_data_table(exercise: Exercise) -> ExerciseTable | None:
    if not exercise.matrix or exercise.derivation:
        return exercise.table
    tp, fp, fn, tn = (
        f"{cell.abbreviation} = {'?' if count is None else count}"
        for cell, count in zip(CELLS, exercise.matrix, strict=True)
    )
    positive, negative = exercise.classes
    header = "", f"Predicho: {positive}", f"Predicho: {negative}"
    return ExerciseTable(header, ((f"Real: {positive}", tp, fn), (f"Real: {negative}", fp, tn)))


def _render_question(exercise: Exercise, question: NumericQuestion | ChoiceQuestion) -> str:
    if isinstance(question, ChoiceQuestion):
        prompt = tag("p", format_text(question.prompt)) if question.prompt else ""
        return f"{escape_cloze(prompt)}<div>{format_gap(exercise, question)}</div>"
    label = escape_cloze(join(format_text(question.label)))
    return f"<p>{label}: {format_gap(exercise, question)}</p>"


def _render_question_text(exercise: Exercise) -> str:
    """Render the statement and gaps, omitting the variant number so that students cannot look up
    the solution.
    """
    data = _build_data_table(exercise)
    instructions = (
        f"Escribe solo el resultado, con tres decimales, como {numbers.format_fixed(0.125, 3)}. "
        "Vale el punto o la coma. No puntúa un resultado redondeado a menos decimales, ni un "
        "porcentaje sin el signo %. ",
        MISSING_DATA_INSTRUCTION if exercise.may_lack_data else None,
    )
    introduction = join(
        [tag("p", line) for line in format_text(exercise.statement).splitlines() if line.strip()],
        # HTML attributes keep the table legible under any Moodle theme.
        data and render_table(data, border=1, cellpadding=6),
        tag("p", instructions) if exercise.has_numeric_questions else None,
    )
    return escape_cloze(introduction) + "".join(
        _render_question(exercise, question) for question in exercise.questions
    )


def _render_general_feedback(exercise: Exercise) -> str:
    lines = list(exercise.derivation)
    for question in exercise.questions:
        if isinstance(question, NumericQuestion):
            lines += map(format_text, question.preliminary_steps)
        answer = format_answer(exercise, question).removesuffix(".")
        lines.append(f"{format_text(question.label)}: {answer}.")
        if isinstance(question, ChoiceQuestion):
            lines.append(format_text(question.correct_option.explanation))
    items = [tag("li", line) for line in dict.fromkeys(lines)]
    return str(join(tag("ul", items), tag("p", tag("small", format_credit(exercise)))))


def _render_text_element(name: str, text: str, **attributes: str) -> Markup:
    return tag(name, tag("text", text), **attributes)


def build_question_bank(exercises: Sequence[tuple[str, Exercise]]) -> str:
    """Return the XML for `exercises`, a sequence of (subcategory name, exercise) pairs."""
    entries: list[Child] = []
    current_category = None
    for index, (category, exercise) in enumerate(exercises):
        if index % 10 == 9:
            progress.report_progress("Preparando las preguntas…", index / len(exercises))
        if category != current_category:
            current_category, path = category, f"{_CATEGORY}/{category}"
            entries += (
                tag("question", _render_text_element("category", path), type="category"),
                "\n",
            )
        parts = (
            _render_text_element("name", exercise.title),
            _render_text_element("questiontext", _render_question_text(exercise), format="html"),
            _render_text_element(
                "generalfeedback", _render_general_feedback(exercise), format="html"
            ),
        )
        entries += tag("question", parts, type="cloze"), "\n"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tag("quiz", "\n", entries)}\n'
