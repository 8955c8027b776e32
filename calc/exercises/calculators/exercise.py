"""Checks a lesson's own exercise: `exercise` for the first lesson, `exercise:TOPIC` for the
others.
"""

from collections.abc import Callable
from functools import cache, partial

from calc.exercises.calculators import answer_sheet
from calc.exercises.exercise import Exercise
from calc.exercises.matrix_exercise import EXAMPLE
from calc.exercises.rendering.feedback import build_relative_url
from calc.exercises.rendering.statement import render_statement
from calc.ui.calculator import Calculator
from calc.ui.form import Form
from calc.ui.layout import render_columns, render_note, render_projected
from calc.ui.markup import Child, tag


def _build_checker(exercise: Exercise, view: Callable[[Form], Child]) -> Calculator:
    edit = partial(answer_sheet.apply_edit, exercise=exercise)
    return Calculator("Comprueba tus respuestas", (answer_sheet.SHEET_FIELD,), view, edit)


def _render_answers(form: Form, exercise: Exercise, query: str = "") -> Child:
    url = build_relative_url(exercise.lesson_path, f"practica/{query}#calculadora")
    practice_link = tag("p", tag("a", "Más ejercicios como este", href=url), class_="related-links")
    return answer_sheet.render_sheet(form, exercise, exercise.lesson_path), practice_link


def _render_first_lesson(form: Form) -> Child:
    statement_panel = (
        render_statement(EXAMPLE),
        render_note("Una pregunta más: ¿qué puedes decir de la exactitud?"),
    )
    return render_columns(
        render_projected("left", statement_panel), _render_answers(form, EXAMPLE), sticky=True
    )


CALCULATOR = _build_checker(EXAMPLE, _render_first_lesson)


@cache
def build_calculator(topic: str) -> Calculator:
    from calc.exercises.catalog import build_example

    exercise = build_example(topic)._replace(title="")

    def render_form(form: Form) -> Child:
        # The lesson's prose has the statement, so this copy shows only when embedded or projected.
        statement_panel = render_projected(
            "left", tag("div", render_statement(exercise), class_="exercise__restated")
        )
        return statement_panel, tag(
            "div", _render_answers(form, exercise, f"?tema={topic}"), class_="exercise__sheet"
        )

    return _build_checker(exercise, render_form)
