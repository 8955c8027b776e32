"""Reference confidence limits from SciPy, for the claims in the lessons."""

from scipy.stats import binomtest

from tests.support.claims import format_decimal


def compute_limits(successes, trials, method="wilson"):
    return tuple(binomtest(successes, trials).proportion_ci(method=method))


def format_range(bounds):
    return " a ".join(map(format_decimal, bounds))
