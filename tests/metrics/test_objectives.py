import math
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calc.metrics.binary import F1, PRECISION, RECALL, SPECIFICITY, YOUDEN, compute_metric
from calc.metrics.costs import Costs
from calc.metrics.objectives import Infeasible, ThresholdObjective, select_threshold
from calc.metrics.threshold_counts import NO_NEGATIVES, NO_POSITIVES, ThresholdCounts

cases = st.lists(st.tuples(st.integers(-9, 9), st.sampled_from([1, 1, 2, 5])), min_size=1)


@given(cases, cases, st.booleans(), st.fractions(0, 1, max_denominator=10))
def test_each_objective_equals_exhaustive_search(positives, negatives, low, share):
    groups = [(s, n, 0) for s, n in positives] + [(s, 0, n) for s, n in negatives]
    counts = ThresholdCounts.from_groups(groups, low).reweight(Fraction(3, 10), 1)
    matrices = {
        point.threshold: counts.get_matrix(point.threshold)
        for point in counts.get_operating_points()
    }

    def find_best(score, is_allowed=lambda _: True):
        """`max` keeps the first of those that tie, which is the strictest."""
        thresholds = [point for point, matrix in matrices.items() if is_allowed(matrix)]
        return max(thresholds, key=lambda point: score(matrices[point]), default=None)

    precisions = {m: compute_metric(PRECISION, m) for m in matrices.values() if m.tp}
    total = counts.positives + counts.negatives
    at_capacity = find_best(lambda m: m.tp + m.fp, lambda m: m.tp + m.fp <= share * total)
    precise = find_best(lambda m: m.tp, lambda m: precisions.get(m, -1) >= share)
    expected = {
        ThresholdObjective("cost", costs=Costs(share, 1)): find_best(
            lambda m: -share * m.fp - m.fn
        ),
        ThresholdObjective("youden"): find_best(lambda m: compute_metric(YOUDEN, m)),
        ThresholdObjective("f1"): find_best(lambda m: compute_metric(F1, m)),
        ThresholdObjective("recall", share): find_best(
            lambda _: 0, lambda m: compute_metric(RECALL, m) >= share
        ),
        ThresholdObjective("specificity", share): find_best(
            lambda m: m.tp, lambda m: compute_metric(SPECIFICITY, m) >= share
        ),
        ThresholdObjective("precision", share): Infeasible(max(precisions.values()))
        if precise is None
        else precise,
        ThresholdObjective("capacity", share * total): at_capacity,
        ThresholdObjective("capacity_share", share): at_capacity,
    }
    assert {objective: select_threshold(counts, objective) for objective in expected} == expected


def test_a_goal_that_needs_an_absent_class_names_it():
    assert select_threshold(
        ThresholdCounts.from_scores([], [1]), ThresholdObjective("f1")
    ) == Infeasible(NO_POSITIVES)
    assert select_threshold(
        ThresholdCounts.from_scores([1], []), ThresholdObjective("youden")
    ) == Infeasible(NO_NEGATIVES)
    assert (
        select_threshold(ThresholdCounts.from_scores([], [1, 1]), ThresholdObjective("capacity", 1))
        == math.inf
    )


@pytest.mark.parametrize(
    ("objective", "point"),
    [
        (ThresholdObjective("youden"), (0.22, 26, 14)),
        (ThresholdObjective("f1"), (0.22, 26, 14)),
        (ThresholdObjective("recall", Fraction(9, 10)), (0.08, 37, 56)),
        (ThresholdObjective("specificity", Fraction(9, 10)), (0.44, 16, 7)),
        (ThresholdObjective("precision", Fraction(7, 10)), (0.48, 14, 3)),
        (ThresholdObjective("capacity", 30), (0.33, 19, 11)),
    ],
)
def test_the_cuts_of_a_published_marker(shared, objective, point):
    table = pd.read_csv(shared / "data" / "asah.csv")
    counts = ThresholdCounts.from_scores(
        *(table.s100b[table.outcome == name] for name in ("Poor", "Good"))
    )
    assert counts.get_operating_point(select_threshold(counts, objective)) == point
