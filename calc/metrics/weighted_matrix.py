"""A binary matrix of weighted cases, with the sums of squares that its intervals need."""

import math
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from calc.metrics.matrix import Matrix
from calc.metrics.values import Exact, Missing

CELLS_BY_TRUE_CLASS = (("tp", "fn"), ("fp", "tn"))
_NEGLIGIBLE_CLASS = Missing("undefined", "una clase no pesa casi nada")


class EffectiveCount(NamedTuple):
    """Kish's effective size: weighted cases are as informative as `size` of weight `unit`."""

    size: float
    unit: float


def compute_effective_count(
    weight: float, squares: float, prior_weights: Sequence[float]
) -> EffectiveCount:
    """Return the effective size of cases whose weights sum to `weight`, and squared to `squares`.

    The unit weight includes one unobserved case for each of `prior_weights`, because observing
    only a few light cases does not rule out heavy ones.
    """
    unit = (squares + math.sumprod(prior_weights, prior_weights)) / (weight + sum(prior_weights))
    return EffectiveCount(weight / unit, unit)


class WeightedConfusionMatrix(NamedTuple):
    """For each cell, the sum of the cases' `weights` and the sum of their `squares`."""

    weights: Matrix
    squares: Matrix
    is_prevalence_fixed: bool = False
    """Whether the class proportions were specified, and so have no sampling error."""

    @classmethod
    def from_counts(cls, counts: Matrix) -> WeightedConfusionMatrix:
        return cls(counts, counts)

    def apply_design_effect(self, design_effect: float) -> WeightedConfusionMatrix:
        """Return the matrix whose intervals have `design_effect` times the variance."""
        factor = Fraction(design_effect)
        return self._replace(squares=Matrix(*((square or 0) * factor for square in self.squares)))

    def check_class_imbalance(self) -> Missing | None:
        return check_class_imbalance(
            *(_sum_matrix_cells(self.weights, row) for row in CELLS_BY_TRUE_CLASS)
        )


class NormalizedConfusionMatrix:
    """`source` in floats, scaled to a total weight of 1, from which intervals are computed."""

    def __init__(self, source: WeightedConfusionMatrix) -> None:
        self.source = source
        self._is_unweighted = source.weights == source.squares
        weights, squares = ([float(n or 0) for n in m] for m in (source.weights, source.squares))
        total = sum(weights)
        self.weights = {c: n / total for c, n in zip(Matrix._fields, weights, strict=True)}
        self._squares = {c: n / total**2 for c, n in zip(Matrix._fields, squares, strict=True)}
        self.typical_weights: dict[str, float] = {}
        """By cell, the weighted mean weight of its true class, or of all cases if it is empty."""
        for row in CELLS_BY_TRUE_CLASS:
            weight, square = self._sum_cells(row if any(self._sum_cells(row)) else Matrix._fields)
            self.typical_weights |= dict.fromkeys(row, square / weight)

    def _sum_cells(self, cells: Collection[str]) -> tuple[float, float]:
        weights, squares = self.weights, self._squares
        return math.fsum([weights[c] for c in cells]), math.fsum([squares[c] for c in cells])

    def compute_effective_count(self, cells: Collection[str]) -> EffectiveCount:
        """Return the effective size of `cells` together: an exact count for unweighted cases."""
        if self._is_unweighted and isinstance(
            count := _sum_matrix_cells(self.source.weights, cells), int
        ):
            return EffectiveCount(count, self.typical_weights["tp"])
        prior_weights = [self.typical_weights[cell] for cell in sorted(cells)]
        return compute_effective_count(*self._sum_cells(cells), prior_weights)

    def compute_effective_squares(self) -> dict[str, float]:
        """Return, by cell, the sum of the squared weights of its effective cases."""
        return {c: w * self.compute_effective_count([c]).unit for c, w in self.weights.items()}


def _sum_matrix_cells(matrix: Matrix, cells: Iterable[str]) -> Exact:
    return sum(getattr(matrix, cell) or 0 for cell in cells)


def check_class_imbalance(positives: Exact, negatives: Exact) -> Missing | None:
    """Return a reason if one class weighs too little, relative to the other, for any interval."""
    lighter, heavier = sorted((positives, negatives))
    return _NEGLIGIBLE_CLASS if 0 < lighter * 10**20 < heavier else None


def compute_class_factors(
    positives: Exact, negatives: Exact, prevalence: Exact
) -> tuple[Exact, Exact]:
    """Return the factors for each class's weights that give `prevalence` and the same total."""
    total = Fraction(positives + negatives)
    return prevalence * total / positives, (1 - prevalence) * total / negatives
