"""Two models on the same cases: the difference in accuracy, its interval and its test."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from calc.metrics import binomial
from calc.metrics.intervals import DEFAULT_CONFIDENCE_LEVEL, Interval, clamp_below_one
from calc.metrics.normal import compute_critical_value
from calc.metrics.values import Missing, Number, Value

_MAX_EXACT_DISAGREEMENTS = 200
_NO_CASES = Missing("undefined", "la tabla no tiene ningún caso")


class PairedTable(NamedTuple):
    """The number of cases that both models, only A, only B and neither classify correctly."""

    both: int
    only_a: int
    only_b: int
    neither: int

    @property
    def total(self) -> int:
        return sum(self)

    @property
    def disagreements(self) -> int:
        return self.only_a + self.only_b

    @property
    def correct_a(self) -> int:
        return self.both + self.only_a

    @property
    def correct_b(self) -> int:
        return self.both + self.only_b


def compute_accuracy_difference(table: PairedTable) -> Fraction | Missing:
    """Return the accuracy of A minus that of B."""
    return Fraction(table.only_a - table.only_b, table.total) if table.total else _NO_CASES


def compute_mcnemar_p(table: PairedTable) -> Number:
    """Return the p-value of McNemar's exact two-sided test on the disagreements in `table`.

    >>> compute_mcnemar_p(PairedTable(86, 8, 1, 5))
    Fraction(5, 128)
    """
    fewer, more = sorted((table.only_a, table.only_b))
    if more - fewer <= 1:
        return 1
    if table.disagreements > _MAX_EXACT_DISAGREEMENTS:
        return 2 * binomial.compute_upper_tail(more, fewer, odds=1)
    outcome_count = sum(math.comb(table.disagreements, count) for count in range(fewer + 1))
    return Fraction(2 * outcome_count, 2**table.disagreements)


def compute_corrected_t_p(differences: Sequence[float], fold_count: float) -> Value:
    """Return the two-sided p-value of Nadeau and Bengio's (2003) corrected t-test.

    `differences` has a value for each fold of each repeat of `fold_count`-fold cross-validation.
    """
    if fold_count <= 1:
        return Missing("undefined", "hacen falta al menos dos pliegues con casos distintos")
    if len(set(differences)) == 1:
        return Missing("undefined", "la varianza estimada es cero") if differences[0] else 1
    size = len(differences)
    mean = math.fsum(differences) / size
    variance = math.dist(differences, [mean] * size) ** 2 / (size - 1)
    t_squared = mean * mean / ((1 / size + 1 / (fold_count - 1)) * variance)
    return _compute_beta_cdf((size - 1) / (size - 1 + t_squared), (size - 1) / 2, 0.5)


def _compute_beta_cdf(x: float, a: float, b: float) -> float:
    """Return the regularized incomplete beta function, by its series (DLMF 8.17.8)."""
    if x > (a + 1) / (a + b + 2) + 1e-9:
        return 1 - _compute_beta_cdf(1 - x, b, a)
    term, total, index = 1.0, 1.0, 0
    while term > 1e-16:
        term *= x * (a + b + index) / (a + 1 + index)
        total, index = total + term, index + 1
    beta = math.exp(math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b))
    return math.pow(x, a) * math.pow(1 - x, b) * total / (a * beta)


def apply_holm_correction(p_values: Sequence[Value]) -> list[Value]:
    """Apply Holm's correction to `p_values`. A `Missing` one does not count as a test.

    >>> apply_holm_correction([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    sorted_tests = sorted(
        (p, index) for index, p in enumerate(p_values) if not isinstance(p, Missing)
    )
    corrected = list(p_values)
    running_max: Number = 0
    for rank, (p, index) in enumerate(sorted_tests):
        corrected[index] = running_max = max(running_max, min(1, (len(sorted_tests) - rank) * p))
    return corrected


# Cached because the visible and the screen-reader text both need it, and each limit is a bisection.
@lru_cache(maxsize=1)
def compute_difference_interval(
    table: PairedTable, level: Number = DEFAULT_CONFIDENCE_LEVEL
) -> Interval | Missing:
    """Return Tango's score interval for the difference in accuracy, the paired form of Wilson's.

    >>> [round(limit, 3) for limit in compute_difference_interval(PairedTable(1, 1, 7, 12))]
    [-0.517, -0.026]
    """
    if not table.total:
        return _NO_CASES
    z = compute_critical_value(level)
    return Interval(
        -_find_upper_limit(table.only_b, table.only_a, table.total, z),
        _find_upper_limit(table.only_a, table.only_b, table.total, z),
    )


def _compute_null_variance(rate_a: float, rate_b: float, difference: float) -> float:
    """Return the maximum-likelihood variance of one case's difference, given its mean
    `compute_accuracy_difference`.
    """
    if difference < 0:
        rate_a, rate_b, difference = rate_b, rate_a, -difference
    linear = (2 - rate_a + rate_b) * difference - rate_a - rate_b
    quadratic = difference * (1 - difference)
    return (math.sqrt(linear * linear + 8 * rate_b * quadratic) - linear) / 2 + quadratic


def _find_upper_limit(only_a: int, only_b: int, total: int, z: float) -> Number:
    if only_a == total:
        return 1
    rate_a, rate_b, observed = only_a / total, only_b / total, (only_a - only_b) / total
    variance_factor = z * z / total
    # No variance exceeds 1, which bounds the search.
    inside, outside = observed, min(1, observed + math.sqrt(variance_factor))
    while outside - inside > 1e-13 * (outside - observed):
        middle = (inside + outside) / 2
        if middle in (inside, outside):
            break
        if (middle - observed) ** 2 <= variance_factor * _compute_null_variance(
            rate_a, rate_b, middle
        ):
            inside = middle
        else:
            outside = middle
    return clamp_below_one(outside)
