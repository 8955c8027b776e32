"""Cohen's kappa of a square table, unweighted or weighted by the distance between categories."""

from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from calc.metrics import delta
from calc.metrics.intervals import Interval, expand_to_include
from calc.metrics.normal import compute_critical_value
from calc.metrics.values import Exact, Missing, Number

type Counts = Sequence[Sequence[Exact]]

UNWEIGHTED, LINEAR, QUADRATIC = 0, 1, 2
"""The exponents of the distance `abs(i - j)` that weights a disagreement."""

_NO_CASES = Missing("undefined", "la tabla no tiene ningún caso")
_ONE_CATEGORY = Missing("undefined", "todos los casos caen en una misma categoría")


class Disagreement(NamedTuple):
    """Weighted sums of the disagreements among `total` cases. `expected` assumes that the two
    raters are independent and keep their margins.
    """

    observed: Exact
    expected: Exact
    total: Exact

    @property
    def kappa(self) -> Fraction | Missing:
        if not self.expected:
            return _ONE_CATEGORY if self.total else _NO_CASES
        return 1 - Fraction(self.observed, self.expected)


def _build_distances(indices: Sequence[int], exponent: int) -> list[list[int]]:
    return [[abs(i - j) ** exponent if i != j else 0 for j in indices] for i in indices]


def compute_margins(counts: Counts) -> tuple[list[Exact], list[Exact]]:
    """Return the row totals and the column totals of `counts`."""
    return [sum(row) for row in counts], [sum(column) for column in zip(*counts, strict=True)]


def compute_disagreement(counts: Counts, exponent: int = UNWEIGHTED) -> Disagreement:
    """Sum the disagreements of `counts`, whose categories are in order, each weighted by its
    distance to the power `exponent`.

    >>> compute_disagreement([[45, 5], [5, 45]]).kappa
    Fraction(4, 5)
    """
    row_totals, column_totals = compute_margins(counts)
    distances = _build_distances(range(len(counts)), exponent)
    observed = sum(sum(map(mul, *rows)) for rows in zip(distances, counts, strict=True))
    by_row = (sum(map(mul, row, column_totals)) for row in distances)
    total = sum(row_totals)
    return Disagreement(observed, Fraction(sum(map(mul, by_row, row_totals)), total or 1), total)


def compute_agreement_rates(counts: Counts) -> tuple[Fraction | Missing, Fraction | Missing]:
    """Return the proportion of cases on the diagonal of `counts`, and that expected by chance."""
    observed, expected, total = compute_disagreement(counts)
    if not total:
        return _NO_CASES, _NO_CASES
    return 1 - Fraction(observed, total), 1 - Fraction(expected, total)


def compute_kappa_interval(
    counts: Counts, exponent: int, level: Number, squares: Counts | None = None
) -> Interval | Missing:
    """Return the confidence interval of the kappa of `counts`. For weighted cases, `counts` holds
    the sums of their weights and `squares` the sums of their squared weights.
    """
    kappa = compute_disagreement(counts, exponent).kappa
    if isinstance(kappa, Missing):
        return kappa
    # An unused category adds no cell, but still separates its neighbours.
    used = [k for k, totals in enumerate(zip(*compute_margins(counts), strict=True)) if any(totals)]
    weights, used_squares = (
        [[float(table[i][j]) for j in used] for i in used] for table in (counts, squares or counts)
    )
    limits = delta.compute_agreement_limits(
        "kappa",
        weights,
        used_squares,
        compute_critical_value(level),
        _build_distances(used, exponent),
    )
    return expand_to_include(Interval(*limits), kappa)
