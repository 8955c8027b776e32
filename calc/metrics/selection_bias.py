"""The accuracy of the best of several models that all predict at random."""

import math

from calc.metrics import binomial
from calc.metrics.sampling import compute_binomial_cdf


def compute_max_tail_probability(
    correct_count: int, case_count: int, model_count: int = 1
) -> float:
    """Return the probability that any of `model_count` models gets `correct_count` or more
    right.

    >>> round(compute_max_tail_probability(32, 50, model_count=20), 3)
    0.483
    """
    single_tail = binomial.compute_upper_tail(correct_count, case_count - correct_count, odds=1)
    return 1.0 if single_tail >= 1 else -math.expm1(model_count * math.log1p(-single_tail))


def compute_expected_best_accuracy(model_count: int, case_count: int) -> float:
    """Return the expected maximum accuracy of `model_count` models on `case_count` cases.

    >>> round(compute_expected_best_accuracy(20, 50), 6), compute_expected_best_accuracy(1, 50)
    (0.631305, 0.5)
    """
    if model_count == 1:
        return 0.5
    return (
        1
        - math.fsum(
            [
                probability**model_count
                for probability in compute_binomial_cdf(case_count, 1)
                if probability
            ]
        )
        / case_count
    )
