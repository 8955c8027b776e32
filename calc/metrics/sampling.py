"""Seeded binomial sampling, which gives the same draws on every platform."""

import itertools
import math
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache

from calc.metrics import binomial


@lru_cache(maxsize=4)
def compute_binomial_cdf(trials: int, odds: float) -> list[float]:
    """Return the probability of at most 0, 1, … `trials` − 1 successes.

    >>> [round(chance * 8, 9) for chance in compute_binomial_cdf(3, odds=1)]
    [1.0, 4.0, 7.0]
    """
    # Apply the recurrence outwards from the mean, up to ten standard deviations.
    middle = int(trials * odds / (1 + odds))
    pmf = [0.0] * (trials + 1)
    pmf[middle] = binomial.compute_pmf(middle, trials - middle, odds)
    half_width = 5 * math.isqrt(trials) + 10
    for successes in range(middle, min(trials, middle + half_width)):
        pmf[successes + 1] = pmf[successes] * odds * (trials - successes) / (successes + 1)
    for successes in range(middle, max(0, middle - half_width), -1):
        pmf[successes - 1] = pmf[successes] / odds * successes / (trials - successes + 1)
    return list(itertools.accumulate(pmf[:-1]))


def _generate_uniforms(seed: int) -> Iterator[float]:
    """Yield uniform numbers in [0, 1) from the SplitMix64 generator."""
    for count in itertools.count(seed):
        bits = count * 0x9E3779B97F4A7C15 % 2**64
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            bits = (bits ^ bits >> shift) * factor % 2**64
        yield (bits ^ bits >> 31) / 2**64


def sample_binomial(trials: int, odds: float, seed: int, count: int) -> list[int]:
    """Return `count` binomial draws. Seeds that differ by less than `count` share draws."""
    cdf = compute_binomial_cdf(trials, odds)
    return [bisect(cdf, uniform) for uniform in itertools.islice(_generate_uniforms(seed), count)]
