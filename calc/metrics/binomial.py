"""Binomial probabilities, in a time that does not grow with the counts.

The success probability p is passed as `odds`, p/(1-p), which keeps its relative precision
both near 0 and near 1.
"""

import math

from calc.metrics import normal

MAX_SUMMED_COUNT = 3000
"""If successes and failures both exceed this, the saddlepoint formula has six correct digits."""


def _compute_stirling_error(count: int) -> float:
    """Return ln(`count`!) minus Stirling's approximation of it."""
    if count < 30:
        stirling = count * math.log(count) - count + math.log(math.tau * count) / 2
        return math.lgamma(count + 1) - stirling
    square = float(count) ** 2
    return (1 / 12 - (1 / 360 - (1 / 1260 - 1 / 1680 / square) / square) / square) / count


def _compute_divergence(count: int, expected: float, excess: float) -> float:
    """Return count·ln(count/expected) - excess, where `excess` is `count` - `expected`."""
    ratio = excess / (count + expected)
    if abs(ratio) > 0.02:
        return count * math.log(count / expected) - excess
    # The two terms nearly cancel here, so use the series of their difference.
    square = ratio * ratio
    series = 1 / 3 + square * (1 / 5 + square * (1 / 7 + square * (1 / 9 + square / 11)))
    return excess * ratio + 2 * count * ratio * square * series


def _compute_deviation(successes: int, failures: int, odds: float) -> tuple[float, float]:
    """Return `successes` minus its expected value at `odds`, and the log-likelihood ratio."""
    expected_failures = (successes + failures) / (1 + odds)
    excess = (successes - failures * odds) / (1 + odds)
    return excess, (
        _compute_divergence(successes, expected_failures * odds, excess)
        + _compute_divergence(failures, expected_failures, -excess)
    )


def compute_pmf(successes: int, failures: int, odds: float) -> float:
    """Return the probability of exactly `successes` and `failures`, without large factorials.

    >>> round(compute_pmf(2, 2, odds=1), 12)
    0.375
    """
    trials = successes + failures
    if not successes or not failures:
        return math.exp(-trials * math.log1p(1 / odds if successes else odds))
    correction = (
        _compute_stirling_error(trials)
        - _compute_stirling_error(successes)
        - _compute_stirling_error(failures)
    )
    standard_deviation = math.sqrt(math.tau * successes * failures / trials)
    return (
        math.exp(correction - _compute_deviation(successes, failures, odds)[1]) / standard_deviation
    )


def compute_upper_tail(successes: int, failures: int, odds: float) -> float:
    """Return the probability of `successes` or more in `successes + failures` trials.

    >>> round(compute_upper_tail(8, 1, odds=1) * 512, 9)
    10.0
    """
    if not successes:
        return 1.0
    if min(successes, failures) > MAX_SUMMED_COUNT:
        return _compute_saddlepoint_tail(successes, failures + 1, odds)
    if failures * odds > successes + 1:
        # Below the mode the terms grow, so sum the opposite tail instead.
        return 1 - compute_upper_tail(failures + 1, successes - 1, 1 / odds)
    term = total = 1.0
    numerator, denominator = float(failures), float(successes)
    while term > 1e-14:
        denominator += 1.0
        term *= numerator * odds / denominator
        numerator -= 1.0
        total += term
    return total * compute_pmf(successes, failures, odds)


def _compute_saddlepoint_tail(a: int, b: int, odds: float) -> float:
    """Approximate the Beta(`a`, `b`) distribution function by Lugannani and Rice's formula."""
    excess, log_ratio = _compute_deviation(a, b, odds)
    standard_deviation = math.sqrt(a * b / (a + b))
    root = math.copysign(math.sqrt(2 * log_ratio), excess)
    # At the mean the correction is ∞ - ∞, so use its limit.
    skew = (
        standard_deviation / excess - 1 / root
        if abs(root) > 1e-5
        else (b - a) / (a + b) / (3 * standard_deviation)
    )
    return normal.compute_upper_tail(root) + normal.compute_density(root) * skew


def solve_odds_for_tail(successes: int, failures: int, tail: float, initial_odds: float) -> float:
    """Return the odds at which `compute_upper_tail` equals `tail`. Requires `successes` ≥ 1."""
    odds, step = initial_odds, 1.0
    standard_deviation = math.sqrt(successes * (failures + 1) / (successes + failures))
    # ln(tail) is concave in ln(odds), so Newton's method converges from any initial value.
    # Convergence is quadratic: after a step of 1e-6 standard deviations the error is negligible.
    while abs(step) * standard_deviation > 1e-6:
        current_tail = compute_upper_tail(successes, failures, odds)
        slope = successes / (1 + odds) * compute_pmf(successes, failures, odds) / current_tail
        step = math.log(tail / current_tail) / slope
        odds *= math.exp(step)
    return odds
