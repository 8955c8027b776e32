"""A monotonic transformation that miscalibrates probabilities."""

import math

from calc.metrics.values import Number


def distort_probability(probability: float, bias: Number, scale: Number) -> float:
    """Return p′ such that logit p′ = `bias` + `scale` · logit `probability`, for 0 < p < 1.

    >>> distort_probability(0.2, 0, 1), round(distort_probability(0.2, 0, 2), 4)
    (0.2, 0.0588)
    """
    odds = math.exp(bias) * (probability / (1 - probability)) ** float(scale)
    # Without rounding, the identity transformation could move 0.2 below the threshold 0.2.
    return float(f"{odds / (1 + odds):.14g}")
