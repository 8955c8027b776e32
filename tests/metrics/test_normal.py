import pytest
from scipy.stats import norm

from calc.metrics.normal import compute_critical_value, compute_two_sided_p


@pytest.mark.parametrize("level", [0.01, 0.5, 0.8, 0.9, 0.95, 0.99, 0.9999, 1 - 1e-12])
def test_critical_value_matches_scipy(level):
    assert compute_critical_value(level) == pytest.approx(norm.isf((1 - level) / 2), rel=1e-12)


@pytest.mark.parametrize("z", [0, -0.3, 1.96, 8, -30])
def test_p_matches_scipy_far_into_the_tail(z):
    assert compute_two_sided_p(z) == pytest.approx(2 * norm.sf(abs(z)), rel=1e-12, abs=0)
