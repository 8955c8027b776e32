import math
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from calc.metrics.costs import (
    Costs,
    compute_cost_curve,
    compute_theoretical_threshold,
    minimize_cost,
)
from calc.metrics.threshold_counts import ThresholdCounts

scores = st.lists(st.integers(-30, 30).map(float), max_size=90)
amounts = st.integers(0, 6).map(lambda tenths: Fraction(tenths, 10))


@given(scores, scores, amounts, amounts, st.booleans())
def test_minimum_cost_equals_exhaustive_search(positives, negatives, fp_cost, fn_cost, low):
    sign = -1 if low else 1
    keys = sorted({math.inf, *(sign * s for s in positives + negatives)}, reverse=True)
    totals = {
        sign * key: fp_cost * sum(sign * s >= key for s in negatives)
        + fn_cost * sum(sign * s < key for s in positives)
        for key in keys
    }
    min_cost = min(totals.values())
    actual = minimize_cost(
        ThresholdCounts.from_scores(positives, negatives, low), Costs(fp_cost, fn_cost)
    )
    assert actual == (
        min_cost,
        [threshold for threshold, total in totals.items() if total == min_cost],
    )


def test_a_tie_that_floats_would_hide():
    counts = ThresholdCounts.from_scores([0.9, 0.5], [0.8, 0.7, 0.6, 0.2])
    actual = minimize_cost(counts, Costs(Fraction("0.1"), Fraction("0.3")))
    assert actual == (Fraction("0.3"), [0.9, 0.5])


def test_the_costs_of_the_lesson():
    counts = ThresholdCounts.from_groups([(0.8, 8, 2), (0.4, 2, 3), (0.2, 1, 4), (0.0125, 1, 79)])
    assert [point.y for point in compute_cost_curve(counts, Costs(1, 9))] == [108, 38, 23, 18, 88]
    assert compute_theoretical_threshold(Costs(1, 9)) == Fraction(1, 10)
    assert compute_theoretical_threshold(Costs(0, 0)).kind == "undefined"
