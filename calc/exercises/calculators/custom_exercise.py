"""An exercise built from a teacher's matrix: its fields, its check for undetectable mistakes and
its exports.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from calc.exercises.calculators.exercise_exports import (
    DECIMAL_MARK,
    build_moodle_export,
    build_worksheet_export,
    render_decimal_mark_field,
)
from calc.exercises.exercise import Exercise
from calc.exercises.key import find_undetectable_mistakes
from calc.exercises.matrix_exercise import build_matrix_exercise
from calc.exercises.rendering.text import format_text
from calc.metrics.matrix import Matrix
from calc.text.errors import InputError
from calc.text.wording import format_list
from calc.ui.calculator import Export
from calc.ui.class_names import CLASSES, get_class_names
from calc.ui.count_fields import COUNT_FIELDS
from calc.ui.fields import render_button_row, render_export_button, render_text_area
from calc.ui.form import Field, Form
from calc.ui.layout import render_details, render_note, render_results, render_takeaway
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_class_names_field, render_matrix_input

MAX_STATEMENT_LENGTH = 1000
_TITLE = "Matriz propia"
_EXPORT_LABELS = {
    "worksheet": "Imprimir el ejercicio",
    "key": "Imprimir su solución",
    "moodle": "Descargarlo para Moodle",
}


def _parse_statement(text: str) -> str:
    if len(text) > MAX_STATEMENT_LENGTH:
        raise InputError(f"Tiene {len(text)} caracteres, y caben {MAX_STATEMENT_LENGTH}.")
    # A control character would make the whole Moodle file invalid.
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text).strip()


COUNTS = tuple(field._replace(default="") for field in COUNT_FIELDS)
STATEMENT = Field("enunciado", "Enunciado", _parse_statement)
FIELDS: tuple[Field[Any], ...] = (*COUNTS, CLASSES, STATEMENT, DECIMAL_MARK)


def has_counts(form: Form) -> bool:
    return any(form.texts[field.name].strip() for field in COUNTS)


def find_missing_counts(form: Form) -> Iterator[InputError]:
    for field in COUNTS[:3]:
        if not form.texts[field.name].strip():
            yield InputError("Falta. Solo VN puede quedar en blanco.", field.name)


def build_exercise(form: Form) -> Exercise | None:
    if not form.is_valid or any(find_missing_counts(form)):
        return None
    matrix = Matrix(*(form[field] for field in COUNTS))
    exercise = build_matrix_exercise(matrix, _TITLE, form[STATEMENT], get_class_names(form))
    return exercise._replace(is_synthetic=False)


@lru_cache(maxsize=4)
def _render_undetectable_mistakes(exercise: Exercise) -> Child:
    names_by_question: dict[str, list[str]] = {}
    for question, mistake in find_undetectable_mistakes(exercise):
        names_by_question.setdefault(format_text(question.label), []).append(mistake.name)
    if not names_by_question:
        return render_note("Con estos números, ningún error típico da la respuesta correcta.")
    items = [
        tag("li", f"{label}: coincide con {format_list(names)}.")
        for label, names in names_by_question.items()
    ]
    warning = "Con estos números, hay errores típicos que dan la respuesta correcta y puntuarían:"
    return render_takeaway(warning), tag("ul", items, class_="derivation")


def render_controls(form: Form) -> Child:
    exercise = build_exercise(form)

    def render_tools(form: Form) -> Child:
        buttons = [
            render_export_button(form, label, export_name)
            for export_name, label in _EXPORT_LABELS.items()
        ]
        return exercise and (
            _render_undetectable_mistakes(exercise),
            render_button_row(buttons, "Imprimir o descargar tu ejercicio"),
        )

    return render_details(
        form,
        "own",
        "Usar una matriz propia",
        render_matrix_input(form, COUNTS, classes=get_class_names(form)),
        render_note("Deja VN en blanco si no quieres darlo."),
        render_class_names_field(form),
        render_text_area(form, STATEMENT, "Sale encima de la matriz.", rows=3, spellcheck="true"),
        render_decimal_mark_field(form),
        render_results(form, render_tools, "own-tools", quiet=True),
    )


def build_export(form: Form, export_name: str) -> Export:
    if not (exercise := build_exercise(form)):
        raise InputError("Escribe VP, FP y FN para tener un ejercicio que exportar.")
    if export_name == "moodle":
        return build_moodle_export(form, [("Matrices propias", exercise)], "matriz-propia")
    return build_worksheet_export(
        form, [("Métricas de clasificación", exercise)], is_key=export_name == "key"
    )
