import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from calc.metrics.agreement import (
    LINEAR,
    QUADRATIC,
    UNWEIGHTED,
    compute_agreement_rates,
    compute_disagreement,
    compute_kappa_interval,
)

SKLEARN_WEIGHTS = {UNWEIGHTED: None, LINEAR: "linear", QUADRATIC: "quadratic"}
EXAMPLE = np.array([[5, 3, 2], [1, 12, 2], [0, 4, 8]])


def compute_expected_kappa(table, exponent):
    rows, columns = np.indices(table.shape).reshape(2, -1)
    weights = SKLEARN_WEIGHTS[exponent]
    return cohen_kappa_score(rows, columns, weights=weights, sample_weight=table.ravel())


@pytest.mark.parametrize("exponent", SKLEARN_WEIGHTS)
def test_kappa_equals_scikit_learn_even_with_an_unused_category(exponent):
    generator = np.random.default_rng(exponent)
    for size in range(3, 9):
        table = generator.integers(1, 9, (size, size))
        table[1] = table[:, 1] = 0
        kappa = compute_disagreement(table.tolist(), exponent).kappa
        assert kappa == pytest.approx(compute_expected_kappa(table, exponent))
        low, high = compute_kappa_interval(table.tolist(), exponent, 0.95)
        assert low < kappa < high


@pytest.mark.parametrize("exponent", SKLEARN_WEIGHTS)
def test_the_interval_has_the_standard_error_of_the_jackknife(exponent):
    table = 200 * EXAMPLE
    steps = np.eye(9, dtype=int).reshape(9, 3, 3)
    omitted = np.array([compute_expected_kappa(np.maximum(table - s, 0), exponent) for s in steps])
    variance = table.ravel() @ (omitted - np.average(omitted, weights=table.ravel())) ** 2
    low, high = compute_kappa_interval(table.tolist(), exponent, 0.95)
    assert (high - low) / 2 == pytest.approx(1.959964 * variance**0.5, rel=0.002)


@pytest.mark.parametrize("exponent", [LINEAR, QUADRATIC])
def test_weighted_intervals_cover_the_true_kappa(exponent):
    probabilities = (EXAMPLE + 0.5) / (EXAMPLE + 0.5).sum()
    true_kappa = compute_expected_kappa(probabilities, exponent)
    tables = np.random.default_rng(1).multinomial(60, probabilities.ravel(), 1500)
    intervals = [compute_kappa_interval(t.reshape(3, 3).tolist(), exponent, 0.95) for t in tables]
    assert 0.93 <= np.mean([low <= true_kappa <= high for low, high in intervals]) <= 0.97


def test_kappa_is_undefined_without_two_categories():
    assert compute_agreement_rates([[7, 0], [0, 0]]) == (1, 1)
    for table in ([[7, 0], [0, 0]], [[0, 0], [0, 0]]):
        assert compute_kappa_interval(table, LINEAR, 0.95).kind == "undefined"
