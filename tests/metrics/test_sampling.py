import numpy as np
import pytest
from scipy import stats

from calc.metrics.sampling import compute_binomial_cdf, sample_binomial
from calc.metrics.selection_bias import compute_expected_best_accuracy, compute_max_tail_probability


@pytest.mark.parametrize(("trials", "odds"), [(1, 1), (12, 2), (50, 1), (1200, 2), (5000, 1)])
def test_the_distribution_is_scipys_and_the_draws_follow_it(trials, odds):
    distribution = stats.binom(trials, odds / (1 + odds))
    assert compute_binomial_cdf(trials, odds) == pytest.approx(
        distribution.cdf(range(trials)), abs=1e-12
    )
    draws = sample_binomial(trials, odds, seed=1, count=4000)
    assert np.mean(draws) == pytest.approx(
        distribution.mean(), abs=4 * distribution.std() / 4000**0.5
    )
    assert np.std(draws) == pytest.approx(distribution.std(), rel=0.05)


@pytest.mark.parametrize(("models", "cases"), [(1, 7), (2, 1), (20, 50), (20, 500), (200, 5000)])
def test_best_random_model_matches_scipy(models, cases):
    correct_counts = np.arange(cases + 1)
    cdf = stats.binom.cdf(correct_counts, cases, 0.5) ** models
    mean = correct_counts @ np.diff(cdf, prepend=0) / cases
    assert compute_expected_best_accuracy(models, cases) == pytest.approx(mean, abs=1e-10)
    for correct_count in (0, 1, cases // 2 + 1, cases):
        expected = 1 - cdf[correct_count - 1] if correct_count else 1
        assert compute_max_tail_probability(correct_count, cases, models) == pytest.approx(
            expected, abs=1e-9
        )
