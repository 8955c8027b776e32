"""The true classes and weights of the evaluated cases, and sums and variances over them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from calc.metrics.matrix import Matrix
from calc.metrics.values import Exact, Missing, to_int_if_integral
from calc.metrics.weighted_matrix import WeightedConfusionMatrix, check_class_imbalance
from calc.predictions.dataset import Codes, Dataset, Floats, Mask, Units
from calc.predictions.evaluation.design_effect import NEGLIGIBLE_INFLUENCE, compute_design_effect

type Integers = NDArray[np.int64]

MIN_EFFECTIVE_SIZE = 30
_TOO_UNEVEN = Missing(
    "undefined", f"con estos pesos, una clase equivale a menos de {MIN_EFFECTIVE_SIZE} casos"
)
MIN_UNIT_COUNT = 10
_TOO_FEW_UNITS = Missing("undefined", f"hay menos de {MIN_UNIT_COUNT} casos independientes")
_FLOAT_DIGITS, _INT64_DIGITS = 15, 18


def quantize_weights(weights: Floats) -> tuple[Integers, Exact]:
    """Return positive `weights` as integers and their unit, so that sums are exact in any order.

    Decimals are kept as typed, down to about 10⁻¹² of the largest weight.

    >>> integers, unit = quantize_weights(np.array([0.1, 0.3]))
    >>> [integer * unit for integer in integers.tolist()]
    [Fraction(1, 10), Fraction(3, 10)]
    """
    largest = float(weights.max()) if len(weights) else 1
    if (weights == largest).all():
        return np.ones(len(weights), np.int64), to_int_if_integral(Fraction(str(largest)))
    digits = min(_FLOAT_DIGITS, _INT64_DIGITS - len(str(len(weights))))
    decimals = digits - math.floor(math.log10(largest)) - 1
    if decimals > 0 and (weights == np.rint(weights)).all():
        decimals = 0
    integers = np.maximum(np.rint(weights * 10.0**decimals), 1).astype(np.int64)
    return integers, to_int_if_integral(Fraction(10) ** -decimals)


@dataclass(frozen=True, eq=False)
class Sample:
    """Case i has the weight `integer_weights[i] * weight_units[strata[i]]`, which is positive.

    The strata of a binary sample are its classes, 0 and 1, so that another prevalence changes
    only `weight_units`. A multiclass sample has one stratum.
    """

    strata: Codes
    integer_weights: Integers
    weight_units: tuple[Exact, ...]
    units: Units | None = None
    """None if every unit is one row."""
    is_prevalence_fixed: bool = False

    @classmethod
    def from_dataset(cls, dataset: Dataset) -> Sample:
        strata = dataset.y_true if dataset.is_binary else np.zeros_like(dataset.y_true)
        integers = np.broadcast_to(np.int64(1), dataset.row_count)
        weight_units: list[Exact] = [1, 1] if dataset.is_binary else [1]
        if dataset.weights is not None:
            integers = integers.copy()
            for stratum in range(len(weight_units)):
                rows = np.flatnonzero(strata == stratum)
                integers[rows], weight_units[stratum] = quantize_weights(dataset.weights[rows])
        units = dataset.units if dataset.units and dataset.units.count < dataset.row_count else None
        return cls(strata, integers, tuple(weight_units), units)

    def reweight(self, positive: Exact, negative: Exact, is_prevalence_fixed: bool) -> Sample:
        """Multiply the weights of each class of a binary sample by its factor."""
        units = self.weight_units[0] * negative, self.weight_units[1] * positive
        return replace(self, weight_units=units, is_prevalence_fixed=is_prevalence_fixed)

    def binarize(self, is_positive: Mask) -> Sample:
        """Return the one-vs-rest sample of a multiclass one."""
        return replace(self, strata=is_positive.view(np.uint8), weight_units=self.weight_units * 2)

    def sum_weights(self, codes: NDArray[np.integer], size: int) -> Integers:
        """Sum the integer weights by code, for `codes` below `size`."""
        sums = np.zeros(size, np.int64)
        np.add.at(sums, codes, self.integer_weights)
        return sums

    def sum_squares(self, codes: NDArray[np.integer], size: int) -> Floats:
        """Sum the squares of the integer weights by code, for `codes` below `size`."""
        squares = np.square(self.integer_weights, dtype=np.float64)
        return np.bincount(codes, squares, size).astype(np.float64, copy=False)

    @cached_property
    def has_unit_weights(self) -> bool:
        return bool(self.integer_weights.max(initial=1) == 1)

    @cached_property
    def sizes(self) -> list[int]:
        """The number of cases in each stratum."""
        return [int(np.count_nonzero(self.strata == k)) for k in range(len(self.weight_units))]

    @cached_property
    def integer_totals(self) -> list[int]:
        if self.has_unit_weights:
            return self.sizes
        return list(map(int, self.sum_weights(self.strata, len(self.weight_units))))

    @cached_property
    def totals(self) -> list[Exact]:
        """The weight of each stratum."""
        return [n * unit for n, unit in zip(self.integer_totals, self.weight_units, strict=True)]

    @cached_property
    def effective_sizes(self) -> list[float]:
        """Kish's effective number of cases in each stratum."""
        if self.has_unit_weights:
            return list(self.sizes)
        squares = self.sum_squares(self.strata, len(self.weight_units)).tolist()
        return [n * n / (s or 1) for n, s in zip(self.integer_totals, squares, strict=True)]

    @cached_property
    def weighted_strata(self) -> list[int]:
        """The strata whose cases differ in weight."""
        pairs = enumerate(zip(self.sizes, self.integer_totals, strict=True))
        return [stratum for stratum, (size, total) in pairs if size != total]

    @property
    def is_weighted(self) -> bool:
        """Whether any two cases differ in weight."""
        return bool(self.weighted_strata) or (all(self.sizes) and len({*self.weight_units}) > 1)

    @cached_property
    def _integer_proportions(self) -> Floats:
        total = sum(self.totals)
        return np.array([max(float(min(unit / total, 1)), 1e-280) for unit in self.weight_units])

    @cached_property
    def proportions(self) -> Floats:
        """Each case's proportion of the total weight."""
        proportions: Floats = self.integer_weights * self._integer_proportions.take(self.strata)
        return proportions

    @cached_property
    def typical_proportions(self) -> Floats:
        """For each stratum, the weighted mean of its cases' `proportions`."""
        sizes = np.maximum(self.effective_sizes, 1)
        typical: Floats = (
            self._integer_proportions * np.array(self.integer_totals, np.float64) / sizes
        )
        return typical

    def check_normal_approximation(self) -> Missing | None:
        """Return a reason if the weights make a normal interval unreliable."""
        if any(self.effective_unit_counts[k] < MIN_EFFECTIVE_SIZE for k in self.weighted_strata):
            return _TOO_UNEVEN
        return check_class_imbalance(*self.totals) if self.totals[1:] else None

    def check_unit_count(self) -> Missing | None:
        """Return a reason if there are too few units to estimate a variance between them."""
        return _TOO_FEW_UNITS if self.units and self.units.count < MIN_UNIT_COUNT else None

    def sum_by_unit(self, values: Floats) -> Floats:
        if self.units is None:
            return values
        return np.bincount(self.units.codes, values).astype(np.float64, copy=False)

    @cached_property
    def weights_by_unit(self) -> list[Floats]:
        """For each stratum, each unit's sum of integer weights."""
        weights = self.integer_weights.astype(np.float64)
        return [self.sum_by_unit(weights * (self.strata == k)) for k in range(len(self.totals))]

    @cached_property
    def effective_unit_counts(self) -> list[float]:
        """Kish's effective number of units in each stratum."""
        if self.units is None:
            return self.effective_sizes
        return [float(w.sum() ** 2 / (w @ w or 1)) for w in self.weights_by_unit]

    def compute_design_effect(self, influences: Floats) -> float:
        """Return the design effect of the weighted mean of `influences`; 1 without units."""
        if self.units is None:
            return 1
        centred = influences - self.proportions @ influences
        if self.is_prevalence_fixed:
            centred = self.centre_within_strata(influences)
        terms = self.proportions * centred
        if np.abs(terms).sum() <= NEGLIGIBLE_INFLUENCE * (self.proportions @ np.abs(influences)):
            terms = self.proportions
        return compute_design_effect(
            self.sum_by_unit(terms), self.sum_by_unit(np.abs(terms)), float(terms @ terms)
        )

    def centre_within_strata(self, values: Floats) -> Floats:
        """Subtract from each of `values` the weighted mean of its stratum."""
        sums = np.bincount(self.strata, self.integer_weights * values, len(self.weight_units))
        means: Floats = sums / np.array([total or 1 for total in self.integer_totals], np.float64)
        return values - means[self.strata]

    def compute_variance(self, influences: Floats) -> float:
        """Return the variance of the weighted mean of centred `influences` of independent rows."""
        if self.is_prevalence_fixed:
            influences = self.centre_within_strata(influences)
        terms = self.proportions * influences
        return float(terms @ terms)

    def build_matrix(
        self, weights: Sequence[int], squares: Sequence[float]
    ) -> WeightedConfusionMatrix:
        """Scale the sums of integer `weights` and of their `squares`, as TP, FP, FN and TN."""
        units = self.weight_units[::-1] * 2
        return WeightedConfusionMatrix(
            Matrix(*[to_int_if_integral(n * u) for n, u in zip(weights, units, strict=True)]),
            Matrix(
                *[to_int_if_integral(int(n) * u * u) for n, u in zip(squares, units, strict=True)]
            ),
            self.is_prevalence_fixed,
        )

    def count_matrix(self, is_flagged: Mask) -> WeightedConfusionMatrix:
        cells = self.compute_cells(is_flagged)
        return self.build_matrix(
            self.sum_weights(cells, 4).tolist(), self.sum_squares(cells, 4).tolist()
        )

    def compute_cells(self, is_flagged: Mask) -> Codes:
        """Return each case's cell, as an index into (TP, FP, FN, TN)."""
        cells: Codes = 3 - 2 * is_flagged.view(np.uint8) - self.strata
        return cells
