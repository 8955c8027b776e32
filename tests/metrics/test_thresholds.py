import math
from fractions import Fraction
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score

from calc.metrics.binary import ACCURACY, F1
from calc.metrics.examples import build_fraud_example, build_smooth_example
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import (
    compute_gain_curve,
    find_best_thresholds,
    find_equivalent_threshold,
    find_looser_threshold,
    find_stricter_threshold,
    shorten_threshold,
)
from tests.support.chart_fixtures import expand_to_cases

scores = st.lists(st.integers(-4, 4).map(float), min_size=1, max_size=8)


@given(scores, scores, st.booleans(), st.integers(-10, 10))
def test_neighbours_are_the_adjacent_cuts(positives, negatives, low, halves):
    counts = ThresholdCounts.from_scores(positives, negatives, low)
    thresholds = [point.threshold for point in counts.get_operating_points()]
    index = thresholds.index(find_equivalent_threshold(counts, halves / 2))
    assert counts.get_matrix(thresholds[index]) == counts.get_matrix(halves / 2)
    assert find_stricter_threshold(counts, halves / 2) == thresholds[max(index - 1, 0)]
    assert find_looser_threshold(counts, halves / 2) == [*thresholds, None][index + 1]


@pytest.mark.parametrize(("metric", "oracle"), [(ACCURACY, accuracy_score), (F1, f1_score)])
@pytest.mark.parametrize(
    "counts", [build_fraud_example(), build_smooth_example()], ids=["table", "smooth"]
)
def test_best_cuts_are_those_that_scikit_learn_scores_highest(counts, metric, oracle):
    y_true, values = expand_to_cases(counts)
    thresholds = [math.inf, *sorted(set(values), reverse=True)]
    metric_values = {
        point: oracle(y_true, [value >= point for value in values]) for point in thresholds
    }
    best = max(metric_values.values())
    assert find_best_thresholds(counts, metric) == [
        point for point in thresholds if metric_values[point] > best - 1e-12
    ]


@given(
    st.lists(st.floats(-1e3, 1e3) | st.floats(0, 1), min_size=2, max_size=6),
    st.booleans(),
    st.data(),
)
def test_the_shortest_threshold_makes_the_same_cut_and_no_shorter_one_does(values, low, data):
    counts = ThresholdCounts.from_scores(values[:1], values[1:], low)
    score = data.draw(st.sampled_from(values))
    short = shorten_threshold(counts, score)
    assert counts.get_matrix(short) == counts.get_matrix(score)
    scale = next(10**places for places in count() if (short * 10**places).denominator == 1) // 10
    for rounded in (math.floor, math.ceil) if scale else ():
        assert counts.get_matrix(Fraction(rounded(short * scale), scale)) != counts.get_matrix(
            score
        )


def test_the_gain_curve_of_the_lesson():
    points = [(x, 12 * y) for _, x, y in compute_gain_curve(build_fraud_example())]
    assert points == [(0, 0), (0.1, 8), (0.15, 10), (0.2, 11), (1, 12)]
