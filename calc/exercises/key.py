"""Computes a question's correct value, its accepted values and the value of each mistake."""

from collections.abc import Iterator
from typing import NamedTuple

from calc.exercises.exercise import Exercise, Mistake, NumericQuestion
from calc.exercises.rounding_tolerance import (
    compute_rounded_results,
    compute_rounding_range,
    compute_route_thousandths,
    list_table_bindings,
    to_thousandths,
)
from calc.metrics.expression import Bindings, DivisionByZeroError, Expression
from calc.metrics.values import Missing, Number, Value

MAX_DRIFT = 6
"""In thousandths. Intermediate rounding that drifts further, as it can for very small values, is
not accepted.
"""
NEAR_MISS_DISTANCE = 2
"""In thousandths. An incorrect answer this close that matches no mistake gets a rounding hint."""


def _is_far(value: Number, near: Number | None) -> bool:
    """Return whether no rounding of `value`, even to two decimals, can be typed as `near`.
    Skipping such values avoids evaluating their rounding modes.
    """
    return near is not None and abs(to_thousandths(value) - to_thousandths(near)) > MAX_DRIFT + 12


class MistakeResult(NamedTuple):
    mistake: Mistake
    bindings: Bindings
    value: Number

    def compute_rounded_values(self, near: Number | None = None) -> list[Number]:
        """Return the mistake's values when read from a table, and under intermediate rounding
        within `MAX_DRIFT`. With `near`, values far from it may be omitted.
        """
        formula, values = self.mistake.formula, []
        for bindings in list_table_bindings(formula, self.bindings):
            center = self.value if bindings is self.bindings else formula.evaluate(bindings)
            if _is_far(center, near):
                continue
            results = compute_rounded_results(formula, bindings)
            values += [x for x in results if abs(to_thousandths(x - center)) <= MAX_DRIFT]
        return values

    def compute_likely_thousandths(self) -> set[int]:
        """Return the thousandths that a student who makes the mistake is likely to type."""
        rounded = {to_thousandths(value) for value in (self.value, *self.compute_rounded_values())}
        return rounded | {to_thousandths(self.value, truncate=True)}


def evaluate_formula(formula: Expression, bindings: Bindings) -> Value:
    if not formula.symbols <= bindings.keys():
        return Missing("unknown", "falta un dato")
    try:
        return formula.evaluate(bindings)
    except DivisionByZeroError:
        return Missing("undefined", "el denominador vale 0")


def compute_expected_value(question: NumericQuestion, bindings: Bindings) -> Value:
    """Return the correct value. A missing count is ignored if the value does not depend on it."""
    missing_symbols = question.formula.symbols - bindings.keys()
    trial_bindings = [
        {**bindings, **dict.fromkeys(missing_symbols, guess)}
        for guess in range(3 if missing_symbols else 0)
    ]
    values = {evaluate_formula(question.formula, guess) for guess in trial_bindings}
    return values.pop() if len(values) == 1 else evaluate_formula(question.formula, bindings)


def compute_hand_thousandths(question: NumericQuestion, bindings: Bindings) -> set[int]:
    """Return the thousandths that the lesson's formulas can give, however far they drift."""
    formulas = (question.formula, *question.alternative_formulas)
    computable = tuple(formula for formula in formulas if formula.symbols <= bindings.keys())
    return set(compute_rounding_range(computable, bindings))


def compute_accepted_thousandths(
    question: NumericQuestion, bindings: Bindings, near: Number | None = None
) -> set[int]:
    """Return the thousandths that the first three decimals of a correct answer can be. With
    `near`, those far from it may be omitted.
    """
    accepted: set[int] = set()
    for reading in list_table_bindings(question.formula, bindings):
        expected = compute_expected_value(question, reading)
        if not isinstance(expected, Missing) and not _is_far(expected, near):
            center = to_thousandths(expected)
            candidates = compute_hand_thousandths(question, reading) or {center}
            candidates |= compute_route_thousandths(question.standard_routes, reading)
            accepted.update(units for units in candidates if abs(units - center) <= MAX_DRIFT)
    return accepted


def compute_table_values(question: NumericQuestion, bindings: Bindings) -> list[Number]:
    """Return the answers that result from reading the question's tabulated steps in a table."""
    _, *readings = list_table_bindings(question.formula, bindings)
    return [question.formula.evaluate(reading) for reading in readings]


def compute_mistake_results(question: NumericQuestion, bindings: Bindings) -> list[MistakeResult]:
    values = [
        (mistake, evaluate_formula(mistake.formula, bindings)) for mistake in question.mistakes
    ]
    return [MistakeResult(m, bindings, v) for m, v in values if not isinstance(v, Missing)]


def find_undetectable_mistakes(exercise: Exercise) -> Iterator[tuple[NumericQuestion, Mistake]]:
    """Yield the mistakes of `exercise` whose value would be graded as correct."""
    bindings = dict(exercise.bindings)
    for question in exercise.questions:
        if isinstance(question, NumericQuestion):
            accepted = compute_accepted_thousandths(question, bindings)
            for result in compute_mistake_results(question, bindings):
                # Rounding every mistake would triple the time of an edit to a custom matrix.
                distances = (abs(to_thousandths(result.value) - units) for units in accepted)
                is_near = any(distance <= MAX_DRIFT for distance in distances)
                if is_near and accepted & result.compute_likely_thousandths():
                    yield question, result.mistake
