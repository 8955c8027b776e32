"""Formats a question's correct answer as plain text."""

from calc.exercises.exercise import ChoiceQuestion, Exercise, NumericQuestion
from calc.exercises.key import evaluate_formula
from calc.exercises.rendering.text import format_text, select_decimal_count
from calc.metrics.expression import Quotient
from calc.metrics.values import Missing
from calc.text import numbers


def format_answer(exercise: Exercise, question: NumericQuestion | ChoiceQuestion) -> str:
    """Format the correct answer, preceded by its fraction if it is a ratio of integers.

    >>> from calc.exercises.matrix_exercise import EXAMPLE
    >>> format_answer(EXAMPLE, EXAMPLE.questions[2])
    '60/130 ≈ 0.462'
    """
    if isinstance(question, ChoiceQuestion):
        return format_text(question.correct_option.label)
    value = evaluate_formula(question.formula, dict(exercise.bindings))
    if isinstance(value, Missing):
        return numbers.format_decimal(value)
    if ratio := format_integer_ratio(exercise, question):
        return " ".join([ratio, *numbers.format_relation_and_digits(value)])
    return numbers.format_approximate(value, select_decimal_count(question, value))


def format_integer_ratio(exercise: Exercise, question: NumericQuestion) -> str:
    """Return the unreduced answer, such as «60/130», or "" if it is not a ratio of integers."""
    parts = [evaluate_formula(part, dict(exercise.bindings)) for part in question.formula.operands]
    if isinstance(question.formula, Quotient) and all(isinstance(part, int) for part in parts):
        return "/".join(map(str, parts)).replace("-", numbers.MINUS)
    return ""
