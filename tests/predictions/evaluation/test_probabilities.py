import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

from calc.metrics.calibration import compute_calibration, fit_calibration_line
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Missing
from tests.predictions.evaluation.datasets import (
    build_binary,
    build_from_classes,
    compute_estimates,
    evaluate,
    generate_binary,
)


@settings(max_examples=50)
@given(*[st.lists(st.integers(0, 20).map(lambda n: n / 20), min_size=1, max_size=30)] * 2)
def test_arrays_give_the_calibration_of_grouped_rows(positives, negatives):
    counts = ThresholdCounts.from_scores(positives, negatives)
    result = evaluate(build_from_classes(positives, negatives)).models[0]
    expected, line = compute_calibration(counts), fit_calibration_line(counts)
    assert result.calibration[:2] == pytest.approx(expected[:2])
    for actual_bin, expected_bin in zip(result.calibration.bins, expected.bins, strict=True):
        assert np.hstack(actual_bin) == pytest.approx(np.hstack(expected_bin))
    for key, value in (
        ("calibration_slope", line.slope),
        ("calibration_intercept", line.intercept),
    ):
        actual = result[key].estimate.value
        assert actual == (value if isinstance(value, Missing) else pytest.approx(value, abs=1e-9))


@pytest.mark.parametrize(
    ("size", "slope", "shift", "is_weighted"),
    [(60, 1, 0, False), (20_000, 0.3, 2, False), (20_000, 300, 0, False), (5000, -1, -9, True)],
)
def test_line_is_the_logistic_regression_on_the_logits(size, slope, shift, is_weighted):
    rng = np.random.default_rng(size)
    true_logits = rng.normal(-1, 2, size)
    y_true, logits = rng.random(size) < expit(true_logits), true_logits / slope + shift
    weights = rng.lognormal(size=size) if is_weighted else np.ones(size)
    actual = compute_estimates(build_binary(y_true, expit(logits), weights=weights))
    model = LogisticRegression(alpha=0, tol=1e-12, solver="newton-cholesky")
    expected_slope = model.fit(logits[:, None], y_true, weights).coef_.item()
    assert actual["calibration_slope"][0] == pytest.approx(expected_slope, rel=1e-8)
    offset = brentq(lambda a: weights @ (expit(a + logits) - y_true), -50, 50)
    assert actual["calibration_intercept"][0] == pytest.approx(offset, abs=1e-8)
    if not is_weighted:
        design = np.column_stack([np.ones(size), logits])
        variances = model.predict_proba(logits[:, None]).prod(axis=1)
        error = np.linalg.inv(design.T * variances @ design)[1, 1] ** 0.5
        expected = norm.interval(0.95, expected_slope, error)
        assert actual["calibration_slope"][1] == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore:::sklearn")
def test_slight_overlap_among_many_cases_has_a_slope():
    negatives, positives = np.linspace(0.3, 0.5001, 3000), np.linspace(0.4999, 0.7, 3000)
    dataset = build_from_classes(positives, negatives)
    model = LogisticRegression(alpha=0, tol=1e-12, solver="newton-cholesky", max_iter=500)
    expected = model.fit(logit(dataset.models[0].scores)[:, None], dataset.y_true).coef_.item()
    assert compute_estimates(dataset)["calibration_slope"][0] == pytest.approx(expected, rel=1e-5)


def test_line_matches_r(shared):
    table = pd.read_csv(shared / "data" / "two_class_example.csv")
    actual = compute_estimates(build_binary(table.truth == "Class1", table.Class1))
    # R's glm takes its standard errors from the weights of the last iteration but one.
    assert actual["calibration_slope"][1] == pytest.approx((0.627179, 0.897650), abs=5e-6)
    assert actual["calibration_intercept"][1] == pytest.approx((-0.686177, -0.056905), abs=1e-6)


def test_probability_of_zero_or_one_keeps_the_line():
    dataset = generate_binary(1, size=300, score_count=1)
    y_true, scores = dataset.y_true, dataset.models[0].scores

    def compute_slope(*extra_cases):
        labels, probabilities = np.column_stack([[y_true, scores], *extra_cases])
        return compute_estimates(build_binary(labels, probabilities))["calibration_slope"][0]

    assert compute_slope((1, 1), (0, 0)) == pytest.approx(compute_slope(), rel=0.002)
    assert 0 < compute_slope((0, 1)) < compute_slope() - 0.05
