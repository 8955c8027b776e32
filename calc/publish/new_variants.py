"""Generates entries to append to a topic: `python -m calc.publish.new_variants TOPIC COUNT`."""

import random
import sys
import textwrap
from collections import Counter
from fractions import Fraction

from calc.exercises import catalog
from calc.exercises.exercise import ChoiceQuestion, Exercise, NumericQuestion
from calc.exercises.key import (
    compute_accepted_thousandths,
    compute_hand_thousandths,
    compute_mistake_results,
    evaluate_formula,
    find_undetectable_mistakes,
)
from calc.metrics.values import Missing

MIN_MISTAKE_DISTANCE = Fraction(11, 1000)
"""The minimum distance from a mistake to the answer. It exceeds 0.01, so two decimals still
distinguish them.
"""


def is_discriminating(exercise: Exercise) -> bool:
    """Return whether every known mistake is graded incorrect and every rounding route correct."""
    bindings = dict(exercise.bindings)
    questions = [
        question for question in exercise.questions if isinstance(question, NumericQuestion)
    ]
    expected_values = [
        (question, evaluate_formula(question.formula, bindings)) for question in questions
    ]
    numeric = [
        (question, expected)
        for question, expected in expected_values
        if not isinstance(expected, Missing)
    ]
    for question, expected in numeric:
        # A small answer, such as a p-value, gets a proportional margin.
        margin = min(MIN_MISTAKE_DISTANCE, abs(Fraction(expected)) / 10)
        if any(
            -margin < mistake_result.value - expected < margin
            for mistake_result in compute_mistake_results(question, bindings)
        ):
            return False
    if any(
        compute_hand_thousandths(q, bindings) - compute_accepted_thousandths(q, bindings)
        for q, _ in numeric
    ):
        return False
    return not any(find_undetectable_mistakes(exercise))


def _list_correct_choices(exercise: Exercise) -> list[tuple[str, str]]:
    return [(q.id, q.correct_key) for q in exercise.questions if isinstance(q, ChoiceQuestion)]


def generate_entries(name: str, count: int) -> list[str]:
    """Generate `count` entries with distinct numbers. No option is correct in much over half of
    them.
    """
    topic = catalog.load_topic(name)
    if not topic.sample_entry:
        raise ValueError(f"The variants of topic {name!r} are written by hand.")
    rng = random.Random(len(topic.entries))
    used_numbers = [
        catalog.parse_entry(entry)[1] for entry in (topic.example_entry, *topic.entries)
    ]
    choice_counts: Counter[tuple[str, str]] = Counter()
    entries: list[str] = []
    while len(entries) < count:
        proposal = topic.sample_entry(rng, len(topic.entries) + len(entries))
        if not proposal or list(proposal[1]) in used_numbers:
            continue
        key, numbers = proposal
        exercise = topic.build_exercise(key, numbers)
        choices = _list_correct_choices(exercise)
        if all(
            choice_counts[choice] <= len(entries) / 2 + 2 for choice in choices
        ) and is_discriminating(exercise):
            used_numbers.append(list(numbers))
            choice_counts.update(choices)
            entries.append(key + ",".join(map(str, numbers)))
    return entries


if __name__ == "__main__":
    print(textwrap.fill(" ".join(generate_entries(sys.argv[1], int(sys.argv[2]))), width=100))
