"""The standard normal distribution."""

import math
from functools import lru_cache

from calc.metrics.values import Number


def compute_density(z: float) -> float:
    return math.exp(-z * z / 2) / math.sqrt(math.tau)


def compute_upper_tail(z: float) -> float:
    """Return P(Z > `z`), with full relative precision far into the tail."""
    return math.erfc(z / math.sqrt(2)) / 2


def compute_two_sided_p(z: float) -> float:
    """
    >>> round(compute_two_sided_p(-1.96), 4)
    0.05
    """
    return 2 * compute_upper_tail(abs(z))


@lru_cache(maxsize=16)
def compute_critical_value(level: Number) -> float:
    """Return the z such that P(-z < Z < z) = `level`.

    >>> round(compute_critical_value(0.95), 6)
    1.959964
    """
    tail = float(1 - level) / 2
    # The logarithm of the tail is concave and this initial value is above the root, so Newton's
    # method converges monotonically.
    z = math.sqrt(-2 * math.log(tail))
    step = -1.0
    while step < -1e-12:
        step = math.log(compute_upper_tail(z) / tail) * compute_upper_tail(z) / compute_density(z)
        z += step
    return z
