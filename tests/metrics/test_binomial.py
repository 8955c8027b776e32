import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from calc.metrics.binomial import MAX_SUMMED_COUNT, compute_pmf, compute_upper_tail

SIZES = [1, 2, 29, 30, 500, MAX_SUMMED_COUNT, MAX_SUMMED_COUNT + 1, 10**5, 10**8]


@pytest.mark.parametrize("successes", SIZES)
@pytest.mark.parametrize("failures", SIZES)
def test_tails_match_scipy_on_both_sides_of_the_mean(successes, failures):
    trials = successes + failures
    for deviations in (-6, -2, -0.1, -1e-6, 0, 1e-4, 1, 4):
        odds = successes / (failures + 1)
        odds *= math.exp(deviations * math.sqrt(1 / successes + 1 / failures))
        # SciPy takes p, which loses digits next to 1, so it is asked about the rarer outcome.
        if odds < 1:
            expected = binom.sf(successes - 1, trials, odds / (1 + odds))
        else:
            expected = binom.cdf(failures, trials, 1 / (1 + odds))
        assert compute_upper_tail(successes, failures, odds) == pytest.approx(
            expected, rel=2e-7, abs=0
        )


@given(st.integers(0, 200), st.integers(0, 200), st.floats(0.2, 5))
def test_single_outcomes_match_scipy(successes, failures, odds):
    expected = binom.pmf(successes, successes + failures, odds / (1 + odds))
    assert compute_pmf(successes, failures, odds) == pytest.approx(expected, rel=1e-10, abs=0)
