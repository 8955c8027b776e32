import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta, binomtest, gamma, norm
from scipy.stats.contingency import relative_risk

from calc.metrics.binary import (
    ACCURACY,
    BINARY_METRICS,
    F1,
    LR_POSITIVE,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
    YOUDEN,
    compute_metric,
)
from calc.metrics.intervals import (
    MAX_CONFIDENCE_LEVEL,
    MIN_CONFIDENCE_LEVEL,
    compute_exact_interval,
    compute_metric_interval,
    compute_sample_size,
    compute_wilson_interval,
    count_successes_and_trials,
)
from calc.metrics.matrix import WORKED_EXAMPLE, Matrix
from calc.metrics.values import Missing

levels = st.sampled_from(
    [MIN_CONFIDENCE_LEVEL, Fraction(9, 10), Fraction(95, 100), MAX_CONFIDENCE_LEVEL]
)


def build_count_strategy(digits):
    return st.integers(0, digits).flatmap(lambda power: st.integers(0, 10**power))


@pytest.mark.parametrize(
    ("metric", "method", "limits"),
    [
        (PRECISION, compute_wilson_interval, (0.4902, 0.9433)),
        (PRECISION, compute_exact_interval, (0.4439, 0.9748)),
        (RECALL, compute_wilson_interval, (0.3906, 0.8619)),
        (RECALL, compute_exact_interval, (0.3489, 0.9008)),
        (F1, compute_wilson_interval, (0.4916, 0.8803)),
        (F1, compute_exact_interval, (0.4479, 0.9031)),
    ],
)
def test_worked_example(metric, method, limits):
    assert compute_metric_interval(metric, WORKED_EXAMPLE, method=method) == pytest.approx(
        limits, abs=5e-5
    )


def test_each_metric_uses_its_own_denominator():
    metrics = (PRECISION, RECALL, F1, ACCURACY, SPECIFICITY, NPV)
    actual = [count_successes_and_trials(metric, WORKED_EXAMPLE) for metric in metrics]
    assert actual == [(8, 10), (8, 12), (8, 14), (94, 100), (86, 88), (86, 90)]


@pytest.mark.parametrize(
    ("metric_id", "cells", "limits"),
    [
        ("lr_positive", (90, 30, 10, 170), (4.286376, 8.398702)),
        ("lr_negative", (90, 30, 10, 170), (0.065159, 0.212417)),
        ("diagnostic_or", (90, 30, 10, 170), (23.852962, 109.043062)),
        ("lr_positive", (26, 14, 15, 58), (1.930236, 5.510328)),
        ("lr_negative", (26, 14, 15, 58), (0.298805, 0.690298)),
        ("diagnostic_or", (26, 14, 15, 58), (3.030133, 17.017758)),
    ],
)
def test_ratios_match_the_r_package_epir(metric_id, cells, limits):
    actual = compute_metric_interval(BINARY_METRICS[metric_id], Matrix(*cells))
    assert actual == pytest.approx(limits, abs=1e-6)


def test_an_empty_cell_gets_half_a_case_for_the_finite_limit():
    error = (1 / 8.5 - 1 / 11 + 1 / 0.5 - 1 / 31) ** 0.5
    low = (8.5 / 11) / (0.5 / 31) * math.exp(-norm.isf(0.025) * error)
    assert compute_metric_interval(LR_POSITIVE, Matrix(8, 0, 2, 30)) == pytest.approx(
        (low, math.inf)
    )
    expected = relative_risk(10, 10, 3, 30).confidence_interval()
    assert compute_metric_interval(LR_POSITIVE, Matrix(10, 3, 0, 27)) == pytest.approx(
        tuple(expected)
    )


def test_youden_adds_the_two_wilson_intervals_in_quadrature():
    recall, specificity = (
        binomtest(k, n).proportion_ci(method="wilson") for k, n in ((56, 70), (32, 80))
    )
    down, up = (math.hypot(r - 0.8, s - 0.4) for r, s in zip(recall, specificity, strict=True))
    assert compute_metric_interval(YOUDEN, Matrix(56, 48, 14, 32)) == pytest.approx(
        (0.2 - down, 0.2 + up)
    )


@pytest.mark.parametrize("method", [compute_wilson_interval, compute_exact_interval])
@given(st.builds(Matrix, *[build_count_strategy(1) | build_count_strategy(15)] * 4), levels)
def test_every_record_gets_limits_around_its_value_or_a_reason(method, matrix, level):
    for metric in BINARY_METRICS.values():
        value, actual = (
            compute_metric(metric, matrix),
            compute_metric_interval(metric, matrix, level, method),
        )
        if isinstance(value, Missing) or metric.interval is None:
            assert actual.reason
        else:
            assert metric.bounds[0] <= actual.low <= value + 1e-15, metric.id
            assert value - 1e-15 <= actual.high <= metric.bounds[1], metric.id


def test_a_missing_value_has_no_interval():
    assert compute_metric_interval(ACCURACY, Matrix(8, 2, 4, None)).kind == "unknown"
    assert compute_metric_interval(PRECISION, Matrix(0, 0, 12, 88)).kind == "undefined"


@given(build_count_strategy(9), build_count_strategy(9), levels)
def test_wilson_matches_scipy(successes, failures, level):
    trials = successes + failures or 1
    expected = binomtest(successes, trials).proportion_ci(float(level), "wilson")
    assert compute_wilson_interval(successes, trials, level) == pytest.approx(
        tuple(expected), rel=1e-9, abs=0
    )


@pytest.mark.parametrize("successes", [1, 2, 8, 100, 3000, 3001, 10**5, 10**7])
@pytest.mark.parametrize("failures", [1, 4, 100, 3000, 3001, 10**6, 10**8])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.9999])
def test_exact_matches_scipy(successes, failures, level):
    tail = (1 - level) / 2
    expected = beta.ppf(tail, successes, failures + 1), beta.isf(tail, successes + 1, failures)
    actual = compute_exact_interval(successes, successes + failures, level)
    assert actual == pytest.approx(expected, rel=1e-8, abs=0)


@pytest.mark.parametrize("successes", [1, 7, 3000, 10**5])
def test_rare_successes_converge_to_poisson_limits(successes):
    expected = gamma.ppf(0.025, successes), gamma.isf(0.025, successes + 1)
    actual = [limit * 10**15 for limit in compute_exact_interval(successes, 10**15)]
    assert actual == pytest.approx(expected, rel=1e-8)


def test_largest_counts_converge_to_normal_limits():
    margin = norm.isf(0.025) * (0.25 * 0.75 / (4 * 10**15)) ** 0.5
    low, high = compute_exact_interval(10**15, 4 * 10**15)
    assert (0.25 - low, high - 0.25) == pytest.approx((margin, margin), rel=1e-6, abs=0)


@pytest.mark.parametrize("method", [compute_wilson_interval, compute_exact_interval])
@given(
    st.tuples(*[build_count_strategy(16)] * 4), levels, st.sampled_from([PRECISION, F1, ACCURACY])
)
def test_limits_hold_the_value_and_touch_0_or_1_only_with_it(method, cells, level, metric):
    matrix = Matrix(*cells) if any(cells[:2]) else Matrix(1, *cells[1:])
    value = compute_metric(metric, matrix)
    low, high = compute_metric_interval(metric, matrix, level, method)
    assert 0 <= low <= value + 1e-15
    assert value - 1e-15 <= high <= 1
    assert (low == 0, high == 1) == (value == 0, value == 1)


@given(st.floats(0, 1), st.floats(0.001, 0.4), levels)
def test_planned_size_is_the_first_that_meets_the_margin(expected, margin, level):
    def compute_half_width(trials):
        low, high = compute_wilson_interval(expected * trials, trials, level)
        return (high - low) / 2

    expected = round(expected, 6)
    trials = compute_sample_size(expected, margin, level)
    assert compute_half_width(trials) <= margin
    assert trials == 1 or compute_half_width(trials - 1) > margin
