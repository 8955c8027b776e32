"""Exports a range of variants of the selected topics as a Moodle bank, worksheets or an exam,
with answer keys.
"""

from collections.abc import Iterable, Iterator
from itertools import batched

from calc.exercises import catalog
from calc.exercises.calculators import lesson_filter
from calc.exercises.calculators.exercise_exports import (
    DECIMAL_MARK,
    TitledExercise,
    build_exam_export,
    build_moodle_export,
    build_worksheet_export,
    render_decimal_mark_field,
)
from calc.exercises.calculators.lesson_filter import LESSON_FILTER
from calc.text.errors import InputError
from calc.text.wording import format_count
from calc.ui.calculator import Calculator, Export
from calc.ui.fields import (
    render_button_row,
    render_checkbox,
    render_export_button,
    render_field_row,
    render_text_field,
)
from calc.ui.form import Field, Form, group_fields
from calc.ui.layout import render_announcement, render_note, render_results
from calc.ui.markup import Child, tag

QUESTIONS_PER_FILE = 50
"""Keeps every Moodle file under 2 MB, PHP's default limit for an upload."""


def _parse_checkbox(text: str) -> bool:
    return text.strip().lower() not in ("", "0", "no")


TOPIC_FIELDS = group_fields(
    *(
        Field(name, listing.title, _parse_checkbox, "1" if name == catalog.DEFAULT_TOPIC else "")
        for name, listing in catalog.TOPICS.items()
    )
)
FIRST_VARIANT = Field("desde", "Desde la variante", catalog.parse_variant_number, "1")
LAST_VARIANT = Field("hasta", "Hasta la variante", catalog.parse_variant_number, "30")
VERSION_COUNT = Field("versiones", "Versiones del examen", catalog.parse_variant_number, "4")
CONCEPT_COUNT = Field("preguntas", "Preguntas de conceptos", catalog.parse_variant_number, "5")
_MAX_VERSION_COUNT = 200

type VariantReference = tuple[str, int]
"""A topic's name and a variant number."""


def _list_numeric_topics(form: Form) -> list[str]:
    return [
        field.name for field in TOPIC_FIELDS if form[field] and field.name in catalog.NUMERIC_TOPICS
    ]


def _has_concepts(form: Form) -> bool:
    return _parse_checkbox(form.texts[catalog.CONCEPTS_TOPIC])


def _get_range(form: Form) -> range:
    return range(form[FIRST_VARIANT], form[LAST_VARIANT] + 1)


def _find_errors(form: Form) -> Iterator[InputError]:
    if not (topics := _list_numeric_topics(form)):
        if not _has_concepts(form):
            yield InputError("Marca al menos un tema.")
        return
    shortest = min(topics, key=lambda name: len(catalog.load_topic(name).entries))
    for field in (FIRST_VARIANT, LAST_VARIANT):
        if message := catalog.check_variant_number(shortest, form[field]):
            yield InputError(message, field.name)
            return
    if not _get_range(form):
        yield InputError(
            f"No puede ser menor que la primera, la {form[FIRST_VARIANT]}.", LAST_VARIANT.name
        )


def _find_exam_error(form: Form) -> tuple[Field[int], str] | None:
    """Return the exam's invalid field and its message. It does not invalidate the form, whose
    other exports do not depend on it.
    """
    limits = {VERSION_COUNT: _MAX_VERSION_COUNT}
    if _has_concepts(form):
        limits[CONCEPT_COUNT] = len(lesson_filter.list_question_numbers(form))
    for field, limit in limits.items():
        if not 1 <= form[field] <= limit:
            return field, f"{field.label}: Escribe un número entero del 1 al {limit}."
    return None


def _list_variants(form: Form) -> list[VariantReference]:
    """Return the range of each numeric topic, then all the concepts of the selected lessons."""
    variants = [(name, n) for name in _list_numeric_topics(form) for n in _get_range(form)]
    if _has_concepts(form):
        variants += [(catalog.CONCEPTS_TOPIC, n) for n in lesson_filter.list_question_numbers(form)]
    return variants


def _split_into_files(form: Form) -> list[tuple[VariantReference, ...]]:
    return list(batched(_list_variants(form), QUESTIONS_PER_FILE))


def _list_exam_variants(form: Form) -> list[list[VariantReference]]:
    """Return each version's variants. There are fewer versions than requested if the range has
    too few variants with the same kind of statement.
    """
    by_topic = {
        name: catalog.select_similar_variants(name, _get_range(form), form[VERSION_COUNT])
        for name in _list_numeric_topics(form)
    }
    version_count = min(map(len, by_topic.values()), default=form[VERSION_COUNT])
    versions = [
        [(name, numbers[index]) for name, numbers in by_topic.items()]
        for index in range(version_count)
    ]
    if _has_concepts(form):
        from calc.exercises.topics.concepts import select_exam_questions

        for index, version in enumerate(versions):
            numbers = select_exam_questions(form[LESSON_FILTER], index, form[CONCEPT_COUNT])
            version += [(catalog.CONCEPTS_TOPIC, number) for number in numbers]
    return versions


def _build_exercises(variants: Iterable[VariantReference]) -> list[TitledExercise]:
    return [(catalog.TOPICS[name].title, catalog.build_variant(name, n)) for name, n in variants]


def _render_bank_section(form: Form) -> Child:
    files = _split_into_files(form)
    text = f"En total, {format_count(sum(map(len, files)), 'ejercicio', 'ejercicios')}."
    labels = ["Descargar para Moodle"]
    if len(files) > 1:
        text += f" Para Moodle van en {len(files)} archivos, de menos de 2 MB cada uno."
        labels = [f"Moodle {n} de {len(files)}" for n in range(1, len(files) + 1)]
    downloads = [
        render_export_button(form, label, str(index)) for index, label in enumerate(labels)
    ]
    sheets = (
        render_export_button(form, "Imprimir los ejercicios", "worksheet"),
        render_export_button(form, "Imprimir las soluciones", "key"),
    )
    return (
        render_note(text),
        render_announcement(text),
        render_button_row([*downloads, *sheets], "Descargar o imprimir"),
    )


def _render_exam_section(form: Form) -> Child:
    if error := _find_exam_error(form):
        return tag(
            "p", error[1], id=form.get_element_id("exam-error"), class_="error", role="alert"
        )
    version_count, contents = len(_list_exam_variants(form)), []
    if topic_count := len(_list_numeric_topics(form)):
        contents.append(format_count(topic_count, "ejercicio", "ejercicios (uno por tema)"))
    if _has_concepts(form):
        contents.append(
            f"{format_count(form[CONCEPT_COUNT], 'pregunta', 'preguntas')} de conceptos"
        )
    text = f"{format_count(version_count, 'versión', 'versiones')} de {' y '.join(contents)}."
    if version_count < form[VERSION_COUNT]:
        text += " No hay más variantes con el mismo tipo de enunciado: amplía el intervalo."
    buttons = (
        render_export_button(form, "Imprimir el examen", "exam"),
        render_export_button(form, "Imprimir la clave del examen", "exam_key"),
    )
    return render_note(text), render_button_row(buttons, "Examen")


def _render_exam_field(form: Form, field: Field[int]) -> Child:
    error = _find_exam_error(form) if form.is_valid else None
    is_invalid = error and error[0] is field
    return render_text_field(
        form,
        field,
        inputmode="numeric",
        aria_invalid="true" if is_invalid else None,
        aria_describedby=form.get_element_id("exam-error") if is_invalid else None,
    )


def _render_form(form: Form) -> Child:
    checkboxes = [render_checkbox(form, topic_field) for topic_field in TOPIC_FIELDS]
    has_concepts = _has_concepts(form)
    # The range does not apply to the concepts, which are selected by lesson.
    has_range = _list_numeric_topics(form) or not has_concepts
    range_fields = [
        render_text_field(form, field, inputmode="numeric")
        for field in ((FIRST_VARIANT, LAST_VARIANT) if has_range else ())
    ]
    exam_fields = [
        _render_exam_field(form, field)
        for field in ((VERSION_COUNT, CONCEPT_COUNT) if has_concepts else (VERSION_COUNT,))
    ]
    exam = render_results(form, _render_exam_section, "exam", quiet=True)
    has_filter = has_concepts or LESSON_FILTER.name in form.errors
    return (
        tag("fieldset", tag("legend", "Temas"), checkboxes, class_="choice choice--topics"),
        lesson_filter.render_filter(form) if has_filter else None,
        render_field_row(*range_fields, render_decimal_mark_field(form)),
        render_results(form, _render_bank_section),
        tag("div", render_field_row(*exam_fields), exam, class_="exam"),
    )


def _build_bank_export(form: Form, file_index: int) -> Export:
    files = _split_into_files(form)
    if file_index >= len(files):
        raise InputError("Ahora hay menos archivos. Vuelve a elegir cuál descargas.")
    exercises = _build_exercises(files[file_index])
    for index, (topic, number) in enumerate(files[file_index]):
        if topic == catalog.CONCEPTS_TOPIC:
            from calc.exercises.topics.concepts import get_lesson_title

            # A subcategory per lesson lets a quiz draw random questions from one lesson.
            exercises[index] = f"Conceptos/{get_lesson_title(number)}", exercises[index][1]
    name = (
        f"{form[FIRST_VARIANT]}-{form[LAST_VARIANT]}"
        if _list_numeric_topics(form)
        else catalog.CONCEPTS_TOPIC
    )
    part = f"-parte-{file_index + 1}" if len(files) > 1 else ""
    return build_moodle_export(form, exercises, name + part)


def _build_export(form: Form, export_name: str) -> Export:
    if export_name.isdigit():
        return _build_bank_export(form, int(export_name))
    is_key = export_name.endswith("key")
    if not export_name.startswith("exam"):
        return build_worksheet_export(form, _build_exercises(_list_variants(form)), is_key=is_key)
    if _find_exam_error(form):
        raise InputError("Corrige lo señalado para imprimir el examen.")
    versions = [_build_exercises(version) for version in _list_exam_variants(form)]
    return build_exam_export(form, versions, is_key=is_key)


CALCULATOR = Calculator(
    "Banco de preguntas, hojas de ejercicios y exámenes",
    (
        *TOPIC_FIELDS,
        LESSON_FILTER,
        FIRST_VARIANT,
        LAST_VARIANT,
        VERSION_COUNT,
        CONCEPT_COUNT,
        DECIMAL_MARK,
    ),
    _render_form,
    lesson_filter.apply_edit,
    export=_build_export,
    check=_find_errors,
)
