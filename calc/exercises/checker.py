"""Grades answers and matches incorrect ones against known mistakes."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from calc.exercises.answers import REQUIRED_DECIMALS, MissingKind, TypedNumber, parse_answer
from calc.exercises.exercise import (
    ChoiceQuestion,
    ErrorPattern,
    Exercise,
    NumericQuestion,
    Text,
    list_steps,
)
from calc.exercises.key import (
    NEAR_MISS_DISTANCE,
    MistakeResult,
    compute_accepted_thousandths,
    compute_expected_value,
    compute_mistake_results,
    compute_table_values,
    evaluate_formula,
)
from calc.exercises.rounding_tolerance import to_thousandths
from calc.metrics.expression import Bindings
from calc.metrics.values import Exact, Missing, Number
from calc.text.errors import InputError

# Larger answers are not carried forward: they could make a square root's argument negative.
_MAX_CARRIED_VALUE = 10**6
_NEAR_MISS_TOLERANCE = Fraction(NEAR_MISS_DISTANCE, 1000)
_TRUNCATED_NOTE = (
    "Los decimales están cortados, no redondeados: mira el siguiente antes de quitarlo."
)
_ROUNDING_DRIFT_NOTE = (
    "Se desvía un poco, como cuando se redondea a cada paso. Mejor redondea solo al final."
)
_CARRIED_ERROR_NOTE = (
    "Es lo que sale de tus respuestas anteriores: la fórmula está bien aplicada, y el fallo viene "
    "de ellas."
)
_COMPOUND_ERROR_NOTE = "Además, parte de tus respuestas anteriores, que hay que revisar."
_MORE_DECIMALS_NOTE = "Vas bien, pero faltan cifras: escribe tres decimales o la fracción."
_OVER_ROUNDED_NOTE = "Si solo has redondeado de más, escribe tres decimales."
NEAR_MISS_NOTE = "Estás muy cerca. Revisa el redondeo: arrastra más decimales en cada paso."
_OUT_OF_RANGE_NOTE = "Este valor va de 0 a 1."
_NUMBER_EXPECTED_NOTES = {
    "undefined": "«No definida» se reserva para cuando el denominador vale 0.",
    "unknown": "El enunciado da todos los datos que hacen falta.",
}
_MISSING_EXPECTED_NOTES = {
    "undefined": "Mira cuánto vale el denominador antes de dividir.",
    "unknown": "¿Tienes todos los recuentos que pide la fórmula?",
}


class Verdict(NamedTuple):
    """A `pending` answer may be correct, but must be written in another format to be graded."""

    status: Literal["correct", "incorrect", "pending", "unreadable"]
    note: Text = ""
    matches: tuple[MistakeResult, ...] = ()
    link: str = ""
    """The link of the selected option."""


class GradingResult(NamedTuple):
    verdicts: dict[str, Verdict]
    pattern: ErrorPattern | None = None
    """The error pattern that several incorrect answers match together."""


def _is_accepted(question: NumericQuestion, typed: TypedNumber, bindings: Bindings) -> bool:
    if typed.decimals < REQUIRED_DECIMALS:
        values = compute_table_values(question, bindings)
        return any(typed.is_rounding_of(value, REQUIRED_DECIMALS) for value in values)
    first_decimals = to_thousandths(typed.value, truncate=True)
    return first_decimals in compute_accepted_thousandths(question, bindings, typed.value)


def _match_mistakes(
    question: NumericQuestion, typed: TypedNumber, bindings: Bindings
) -> tuple[MistakeResult, ...]:
    mistake_results = compute_mistake_results(question, bindings)
    exact_matches = tuple(result for result in mistake_results if typed.matches(result.value))
    return exact_matches or tuple(
        result
        for result in mistake_results
        if any(map(typed.matches, result.compute_rounded_values(typed.value)))
    )


def _grade_if_correct(
    question: NumericQuestion, typed: TypedNumber, expected: Number, bindings: Bindings
) -> Verdict | None:
    if typed.is_rounding_of(expected, max(typed.decimals, REQUIRED_DECIMALS)):
        return Verdict("correct")
    if not _is_accepted(question, typed, bindings):
        return None
    if typed.is_truncation_of(expected, typed.decimals):
        return Verdict("correct", _TRUNCATED_NOTE)
    # For very small values, only the extra decimals distinguish a mistake from the answer.
    if typed.decimals > REQUIRED_DECIMALS and any(
        typed.matches(wrong.value) for wrong in compute_mistake_results(question, bindings)
    ):
        return None
    return Verdict("correct", _ROUNDING_DRIFT_NOTE)


def _is_possible_bare_percentage(typed: TypedNumber) -> bool:
    return typed.notation == "decimal" and 1 < abs(typed.value) <= 100


def _suggest_percentage(typed: TypedNumber) -> str:
    return f"¿Querías escribir {float(typed.value):g} %? Entonces añade el signo."


def _check_percent_sign(typed: TypedNumber, expected: Number) -> str:
    """Return a hint if adding or removing the percent sign would make `typed` match `expected`."""
    with_sign = TypedNumber(typed.value / 100, "percentage", typed.decimals + 2)
    if _is_possible_bare_percentage(typed) and with_sign.matches(expected):
        return _suggest_percentage(typed)
    without_sign = TypedNumber(typed.value * 100, "decimal", typed.decimals - 2)
    if typed.notation == "percentage" and without_sign.matches(expected):
        return "¿Sobra el signo %? Con él, tu número vale cien veces menos."
    return ""


def _is_carried_error(
    question: NumericQuestion, typed: TypedNumber, student_bindings: Bindings
) -> bool:
    """Return whether a correct formula gives `typed` from the earlier answers in
    `student_bindings`.
    """
    for formula in (question.formula, *question.alternative_formulas):
        value = evaluate_formula(formula, student_bindings)
        if isinstance(value, Missing) or not any(
            step.key in student_bindings for step in list_steps(formula)
        ):
            continue
        single_formula_question = question._replace(
            formula=formula, alternative_formulas=(), standard_routes=()
        )
        if typed.matches(value) or _is_accepted(single_formula_question, typed, student_bindings):
            return True
    return False


def _diagnose_error(
    question: NumericQuestion, typed: TypedNumber, bindings: Bindings, earlier_errors: Bindings
) -> Verdict:
    matches = _match_mistakes(question, typed, bindings)
    student_bindings = {**bindings, **earlier_errors}
    if earlier_errors and _is_carried_error(question, typed, student_bindings):
        return Verdict("incorrect", _CARRIED_ERROR_NOTE, matches)
    if (
        earlier_errors
        and not matches
        and (matches := _match_mistakes(question, typed, student_bindings))
    ):
        return Verdict("incorrect", _COMPOUND_ERROR_NOTE, matches)
    if matches or not question.is_proportion or 0 <= typed.value <= 1:
        return Verdict("incorrect", "", matches)
    if typed.value > 1 and _is_possible_bare_percentage(typed):
        return Verdict("incorrect", f"{_OUT_OF_RANGE_NOTE} {_suggest_percentage(typed)}")
    return Verdict("incorrect", _OUT_OF_RANGE_NOTE)


def _grade_number(
    question: NumericQuestion, typed: TypedNumber, bindings: Bindings, earlier_errors: Bindings
) -> Verdict:
    """Grade `typed`. `earlier_errors` maps question ids to earlier answers that were not
    correct.
    """
    expected = evaluate_formula(question.formula, bindings)
    if isinstance(expected, Missing):
        if typed.value == compute_expected_value(question, bindings):
            return Verdict("correct", "Sale lo mismo valga lo que valga el dato que falta.")
        matches = _match_mistakes(question, typed, bindings) if expected.kind == "unknown" else ()
        return Verdict("incorrect", _MISSING_EXPECTED_NOTES[expected.kind], matches)
    if correct := _grade_if_correct(question, typed, expected, bindings):
        return correct
    verdict = _diagnose_error(question, typed, bindings, earlier_errors)
    # Not dividing by 100 cases is a known mistake that looks like a missing percent sign.
    if hint := _check_percent_sign(typed, expected):
        return verdict._replace(note=hint) if verdict.matches else Verdict("pending", hint)
    if typed.decimals == 2 and typed.matches(expected):
        return Verdict("pending", _MORE_DECIMALS_NOTE)
    if typed.decimals == 1 and typed.is_rounding_of(expected, 1):
        if not verdict.matches:
            return Verdict("pending", _MORE_DECIMALS_NOTE)
        return verdict._replace(note=f"{verdict.note} {_OVER_ROUNDED_NOTE}".strip())
    distance = abs(to_thousandths(typed.value, truncate=True) - to_thousandths(expected))
    is_near = distance <= NEAR_MISS_DISTANCE or typed.is_within(_NEAR_MISS_TOLERANCE, expected)
    if is_near and not (verdict.matches or verdict.note):
        return Verdict("incorrect", NEAR_MISS_NOTE)
    return verdict


def _is_missing_kind(missing_kind: MissingKind, value: object) -> bool:
    return isinstance(value, Missing) and value.kind == missing_kind


def _grade_missing_value(
    question: NumericQuestion, missing_kind: MissingKind, bindings: Bindings
) -> Verdict:
    if _is_missing_kind(missing_kind, evaluate_formula(question.formula, bindings)):
        return Verdict("correct")
    if any(
        _is_missing_kind(missing_kind, evaluate_formula(formula, bindings))
        for formula in question.alternative_formulas
    ):
        return Verdict("incorrect", "Por ese camino no sale, pero con los recuentos sí.")
    return Verdict("incorrect", _NUMBER_EXPECTED_NOTES[missing_kind])


def _grade_choice(question: ChoiceQuestion, key: str) -> Verdict:
    for option in question.options:
        if option.key == key:
            status: Literal["correct", "incorrect"] = (
                "correct" if key == question.correct_key else "incorrect"
            )
            return Verdict(status, option.explanation, link=option.link)
    return Verdict("unreadable", "Elige una de las opciones.")


def _matches_pattern(
    pattern: ErrorPattern,
    incorrect_answers: Mapping[str, TypedNumber | MissingKind],
    bindings: Bindings,
) -> bool:
    def matches_value(answer: TypedNumber | MissingKind | None, value: Number | Missing) -> bool:
        if isinstance(value, Missing):
            return answer == value.kind == "undefined"
        return isinstance(answer, TypedNumber) and answer.matches(value)

    return all(
        matches_value(incorrect_answers.get(key), evaluate_formula(formula, bindings))
        for key, formula in pattern.answers
    )


def grade_answers(exercise: Exercise, texts: Mapping[str, str]) -> GradingResult:
    """Grade `texts`, which maps question ids to typed answers. A blank answer gets no verdict.

    >>> from calc.exercises.matrix_exercise import EXAMPLE
    >>> verdicts = grade_answers(EXAMPLE, {"recall": "?", "f1": "0,542"}).verdicts
    >>> verdicts["recall"].status, [match.mistake.name for match in verdicts["f1"].matches]
    ('unreadable', ['la media aritmética'])
    """
    bindings = dict(exercise.bindings)
    verdicts: dict[str, Verdict] = {}
    incorrect_answers: dict[str, TypedNumber | MissingKind] = {}
    earlier_errors: dict[str, Exact] = {}
    for question in exercise.questions:
        if not (text := texts.get(question.id, "").strip()):
            continue
        if isinstance(question, ChoiceQuestion):
            verdicts[question.id] = _grade_choice(question, text)
            continue
        try:
            answer = parse_answer(text)
        except InputError as error:
            verdicts[question.id] = Verdict("unreadable", str(error))
            continue
        if isinstance(answer, TypedNumber):
            verdict = _grade_number(question, answer, bindings, earlier_errors)
            if verdict.status != "correct" and 0 <= answer.value <= _MAX_CARRIED_VALUE:
                earlier_errors[question.id] = answer.value
        else:
            verdict = _grade_missing_value(question, answer, bindings)
        verdicts[question.id] = verdict
        if verdict.status == "incorrect":
            incorrect_answers[question.id] = answer
    return GradingResult(
        verdicts,
        next(
            (p for p in exercise.patterns if _matches_pattern(p, incorrect_answers, bindings)), None
        ),
    )
