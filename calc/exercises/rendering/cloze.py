"""Formats a question as a gap in Moodle's Cloze syntax, in which the first matching option wins.

Numbers use SHORTANSWER gaps that list both decimal marks, because a NUMERICAL gap accepts
only the mark of the student's language.
"""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from markupsafe import escape

from calc.exercises.answers import MISSING_VALUE_PATTERNS
from calc.exercises.checker import NEAR_MISS_NOTE
from calc.exercises.exercise import ChoiceQuestion, Exercise, Mistake, NumericQuestion
from calc.exercises.key import (
    NEAR_MISS_DISTANCE,
    compute_accepted_thousandths,
    compute_expected_value,
    compute_mistake_results,
    compute_table_values,
    evaluate_formula,
)
from calc.exercises.rendering.answer_text import format_integer_ratio
from calc.exercises.rendering.text import format_text, select_decimal_count
from calc.exercises.rounding_tolerance import to_thousandths
from calc.metrics.expression import Bindings
from calc.metrics.values import Missing, Number
from calc.text import numbers

_CORRECT_FEEDBACK = "Correcta."
_ROUNDING_FEEDBACK = "Correcta, aunque se desvía."
_FORMAT_FEEDBACK = "Escribe un solo número, con tres decimales."
_NO_MATCH_FEEDBACK = (
    "No coincide con ningún error típico. Repasa las cuentas y escribe tres decimales."
)
_NUMBER_EXPECTED_FEEDBACK = {
    "undefined": "Ningún denominador vale 0.",
    "unknown": "No falta ningún dato.",
}
_MISSING_EXPECTED_FEEDBACK = {
    "undefined": "El denominador vale 0.",
    "unknown": "Al enunciado le falta un dato.",
}
# `0.437*` must not match «0.437 o 9.876», so responses with a second number are rejected first.
_SECOND_NUMBER_PATTERNS = (
    *("*.*.*", "*.*,*", "*,*.*", "*,*,*"),
    *("* * *", "*/*", "*;*", "*o*", "*y*", "*%*%"),
)
_CLOZE_SYNTAX = re.compile(r"[{}~\\]|(?<!&)#")


def escape_cloze(html: str) -> str:
    """Escape the characters of `html` that Moodle would parse as Cloze syntax."""
    return _CLOZE_SYNTAX.sub(lambda match: f"&#{ord(match[0])};", str(html))


def _format_options(
    answers: Iterable[str], feedback: str, *, is_correct: bool = False
) -> list[str]:
    grade_prefix, escaped_feedback = "=" if is_correct else "%0%", escape_cloze(escape(feedback))
    return [f"{grade_prefix}{answer}#{escaped_feedback}" for answer in answers]


def _generate_numerals(
    units: int, decimal_count: int, *, allow_bare: bool = False
) -> Iterator[str]:
    """Yield `units` / 10**`decimal_count` with each decimal mark and minus sign. `allow_bare`
    adds forms like «.5».
    """
    integer_part, fractional_part = divmod(abs(units), 10**decimal_count)
    starts = (integer_part, "") if allow_bare and not integer_part else (integer_part,)
    for sign in ("-", numbers.MINUS) if units < 0 else ("",):
        if not decimal_count:
            yield f"{sign}{integer_part}"
            continue
        for start in starts:
            yield from (f"{sign}{start}{mark}{fractional_part:0{decimal_count}}" for mark in ".,")


def _generate_patterns(
    units: int, decimal_count: int, *, allow_short: bool, allow_bare: bool = False
) -> Iterator[str]:
    """Yield each numeral followed by any text. `allow_short` adds those without trailing zeros."""
    yield from (f"{x}*" for x in _generate_numerals(units, decimal_count, allow_bare=allow_bare))
    while allow_short and decimal_count and not units % 10:
        units, decimal_count = units // 10, decimal_count - 1
        yield from _generate_numerals(units, decimal_count, allow_bare=allow_bare)


def _list_literal_answers(
    exercise: Exercise, question: NumericQuestion, expected: Number
) -> list[str]:
    """Return the correct answers that the patterns with a trailing wildcard cannot cover."""
    # Moodle displays the first correct option as the answer.
    displayed = numbers.format_fixed(expected, select_decimal_count(question, expected))
    answers = [displayed, displayed.replace(numbers.THIN_SPACE, " ")]
    fractions = [format_integer_ratio(exercise, question)]
    if isinstance(expected, Fraction):
        fractions.append(str(expected).replace("-", numbers.MINUS))
    for fraction in filter(None, fractions):
        for signed in (fraction.replace(numbers.MINUS, "-"), fraction):
            answers += signed, signed.replace("/", " / ")
    for numeral in _generate_numerals(to_thousandths(expected), 3):
        answers += f"{numeral}.", *(f"*{sign}{numeral}" for sign in ("=", "= ", "≈", "≈ "))
    return list(dict.fromkeys(answers))


def _list_correct_options(
    exercise: Exercise, question: NumericQuestion, expected: Number
) -> list[str]:
    bindings = dict(exercise.bindings)
    table_values = compute_table_values(question, bindings)
    percentages, approximations, unspaced = [], [], []
    for units in sorted(compute_accepted_thousandths(question, bindings)):
        is_exact, *table_matches = (abs(1000 * x - units) <= 0.5 for x in (expected, *table_values))
        allow_short = is_exact or any(table_matches)
        feedback = _CORRECT_FEEDBACK if is_exact else _ROUNDING_FEEDBACK
        if abs(units) <= 1000:
            patterns = [
                text + ending
                for text in _generate_patterns(units, 1, allow_short=allow_short)
                for ending in (("%",) if text.endswith("*") else ("%", " %"))
            ]
            percentages += _format_options(patterns, feedback, is_correct=True)
        patterns = [*_generate_patterns(units, 3, allow_short=allow_short)]
        approximations += _format_options((f"≈ {x}" for x in patterns), feedback, is_correct=True)
        patterns = [
            *(f"≈{x}" for x in patterns),
            *_generate_patterns(units, 3, allow_short=allow_short, allow_bare=True),
        ]
        unspaced += _format_options(patterns, feedback, is_correct=True)
    literals = _list_literal_answers(exercise, question, expected)
    return [
        *_format_options(literals, _CORRECT_FEEDBACK, is_correct=True),
        *_list_phrase_options(evaluate_formula(question.formula, bindings)),
        *_format_options(_SECOND_NUMBER_PATTERNS, _FORMAT_FEEDBACK),
        *percentages,
        # Without this option, `0.437*` would match «0.437 %».
        *_format_options(["*%"], _FORMAT_FEEDBACK),
        *approximations,
        *_format_options(["* *"], _FORMAT_FEEDBACK),
        *unspaced,
    ]


def _list_mistake_options(question: NumericQuestion, bindings: Bindings) -> list[str]:
    mistakes_by_thousandths: dict[int, list[Mistake]] = {}
    rounded = set()
    for result in compute_mistake_results(question, bindings):
        rounded.add(to_thousandths(result.value))
        for units in sorted(result.compute_likely_thousandths()):
            mistakes_by_thousandths.setdefault(units, []).append(result.mistake)
    options = []
    for units, mistakes in mistakes_by_thousandths.items():
        feedback = " ".join(
            f"Coincide con {mistake.name}. {mistake.explanation}" for mistake in mistakes
        )
        allow_short = units in rounded or not question.is_proportion
        options += _format_options(_generate_patterns(units, 3, allow_short=allow_short), feedback)
    return options


def _list_near_miss_options(
    question: NumericQuestion, expected: Number, bindings: Bindings
) -> list[str]:
    """Return feedback for answers that are close, have two decimals or lack the percent sign."""
    center = to_thousandths(expected)
    window = range(center - NEAR_MISS_DISTANCE, center + NEAR_MISS_DISTANCE + 1)
    near = [
        pattern
        for units in sorted({*window} - compute_accepted_thousandths(question, bindings))
        for pattern in _generate_patterns(units, 3, allow_short=False)
    ]
    misformatted = [*_generate_numerals(to_thousandths(expected, scale=100), 2)]
    if question.is_proportion:
        misformatted += _generate_numerals(center, 1)
    return _format_options(near, NEAR_MISS_NOTE) + _format_options(misformatted, _FORMAT_FEEDBACK)


def _list_phrase_options(value: Number | Missing) -> list[str]:
    """Return an option for every phrase. An input is as wide as its longest option, so listing
    them only where `value` is missing would reveal the answer.
    """
    options = []
    for kind, patterns in MISSING_VALUE_PATTERNS.items():
        if not isinstance(value, Missing):
            options += _format_options(patterns, _NUMBER_EXPECTED_FEEDBACK[kind])
        elif kind == value.kind:
            options += _format_options(patterns, _CORRECT_FEEDBACK, is_correct=True)
        else:
            options += _format_options(patterns, _MISSING_EXPECTED_FEEDBACK[value.kind])
    return options


def _list_short_answer_options(exercise: Exercise, question: NumericQuestion) -> list[str]:
    bindings = dict(exercise.bindings)
    value = evaluate_formula(question.formula, bindings)
    expected = compute_expected_value(question, bindings)
    options, fallback_feedback = [], _NO_MATCH_FEEDBACK
    if isinstance(value, Missing):
        phrase = numbers.MISSING_WORDS[value.kind]
        options = _format_options([phrase], _CORRECT_FEEDBACK, is_correct=True)
        fallback_feedback = _MISSING_EXPECTED_FEEDBACK[value.kind]
    mistakes = _list_mistake_options(question, bindings)
    if isinstance(expected, Missing):
        options += _list_phrase_options(value) + mistakes
    else:
        options += _list_correct_options(exercise, question, expected) + mistakes
        options += _list_near_miss_options(question, expected, bindings)
    return options + _format_options(["*"], fallback_feedback)


def format_gap(exercise: Exercise, question: NumericQuestion | ChoiceQuestion) -> str:
    if isinstance(question, NumericQuestion):
        return f"{{1:SHORTANSWER:{'~'.join(_list_short_answer_options(exercise, question))}}}"
    options = [
        _format_options(
            [escape_cloze(escape(format_text(option.label)))],
            format_text(option.explanation),
            is_correct=option.key == question.correct_key,
        )[0]
        for option in question.options
    ]
    return f"{{1:MULTICHOICE_V:{'~'.join(options)}}}"
