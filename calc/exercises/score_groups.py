"""Scores with their counts of positives and negatives, shared by several topics."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import batched
from typing import NamedTuple

from calc.exercises.exercise import ExerciseTable
from calc.exercises.scenarios import ExerciseScenario
from calc.metrics.values import Exact


class ScoreCounts(NamedTuple):
    score: Fraction
    positives: int
    negatives: int


def parse_groups(numbers: Sequence[int]) -> list[ScoreCounts]:
    """Split `numbers` into (score in hundredths, positives, negatives) triples, in descending
    order of score.
    """
    return [ScoreCounts(Fraction(score, 100), *counts) for score, *counts in batched(numbers, 3)]


def count_predicted_positives(groups: Sequence[ScoreCounts], threshold: Exact) -> tuple[int, int]:
    """Return `(tp, fp)` when scores of at least `threshold` are predicted positive."""
    selected = [group for group in groups if group.score >= threshold]
    return sum(group.positives for group in selected), sum(group.negatives for group in selected)


def build_score_table(
    groups: Sequence[ScoreCounts], scenario: ExerciseScenario, heading: str = "Puntuación"
) -> ExerciseTable:
    header = heading, scenario.positive_noun.capitalize(), scenario.negative_noun.capitalize()
    return ExerciseTable(header, tuple(groups))


def format_link_parameter(groups: Sequence[ScoreCounts]) -> tuple[str, str]:
    """
    >>> format_link_parameter(parse_groups([70, 7, 3, 5, 1, 19]))
    ('puntuaciones', '0.7,7,3;0.05,1,19')
    """
    rows = [f"{float(score)},{positives},{negatives}" for score, positives, negatives in groups]
    return "puntuaciones", ";".join(rows)
