import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.calibration import calibration_curve

from calc.metrics.calibration import (
    compute_calibration,
    compute_decision_curve,
    compute_net_benefit,
    fit_calibration_line,
    has_probabilities,
)
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Missing

probabilities = st.lists(st.integers(1, 99).map(lambda n: n / 100), min_size=1, max_size=40)


@given(probabilities, probabilities)
def test_calibration_matches_scikit_learn(positives, negatives):
    y_true, scores = [1] * len(positives) + [0] * len(negatives), positives + negatives
    actual = compute_calibration(ThresholdCounts.from_scores(positives, negatives))
    assert actual.brier == pytest.approx(metrics.brier_score_loss(y_true, scores))
    assert actual.log_loss == pytest.approx(metrics.log_loss(y_true, scores))
    observed, predicted = calibration_curve(y_true, scores, n_bins=10, strategy="uniform")
    filled = [group for group in actual.bins if group.case_count]
    assert [group.observed_rate for group in filled] == pytest.approx(observed)
    assert [group.mean_probability for group in filled] == pytest.approx(predicted)


def test_zero_and_one_fall_in_the_end_bins_and_nothing_is_clipped():
    actual = compute_calibration(ThresholdCounts.from_scores([0.92, 0.94, 1.0], [1.0, 0.0, 0.04]))
    assert [group.case_count for group in actual.bins] == [2, 0, 0, 0, 0, 0, 0, 0, 0, 4]
    assert actual.expected_error == pytest.approx(0.15)
    assert actual.log_loss == math.inf
    assert compute_calibration(ThresholdCounts.from_scores([1.0], [0.0])).log_loss == 0


def test_only_rising_scores_from_zero_to_one_are_probabilities():
    assert has_probabilities(ThresholdCounts.from_scores([1.0], [0.0]))
    assert not has_probabilities(ThresholdCounts.from_scores([1.5], [0.0]))
    assert not has_probabilities(ThresholdCounts.from_scores([0.1], [0.9], low_is_positive=True))


@pytest.mark.parametrize(
    ("positives", "negatives", "reason", "has_intercept"),
    [
        ([1, 0], [0], "son 0 o 1", False),
        ([], [0.4], "ningún positivo", False),
        ([0.4, 0.9], [0.1, 0.4], "no se solapan", True),
        ([0.3], [0.3, 0.3], "iguales", True),
    ],
)
def test_missing_slope_has_a_reason(positives, negatives, reason, has_intercept):
    line = fit_calibration_line(ThresholdCounts.from_scores(positives, negatives))
    assert reason in line.slope.reason
    assert isinstance(line.intercept, Missing) != has_intercept


def test_net_benefit_matches_dcurves(shared):
    table = pd.read_csv(shared / "data" / "two_class_example.csv")
    counts = ThresholdCounts.from_scores(
        *(table.Class1[table.truth == name] for name in ("Class1", "Class2"))
    )
    curve = {threshold: benefits for threshold, *benefits in compute_decision_curve(counts)}
    published = {0.1: (0.479556, 0.462222), 0.2: (0.4535, 0.395), 0.8: (0.268, -1.42)}
    for threshold, benefits in published.items():
        assert curve[threshold] == pytest.approx(benefits, abs=1e-6)
        _, tp, fp = counts.get_operating_point(threshold)
        assert compute_net_benefit(tp, fp, len(table), threshold) == pytest.approx(
            curve[threshold][0]
        )
