"""Cumulative true and false positives at every threshold, and the curves and areas over them.

>>> counts = ThresholdCounts.from_groups([(0.8, 8, 2), (0.4, 2, 3), (0.2, 1, 4), (0.0125, 1, 79)])
>>> counts.get_matrix(Fraction(2, 5))
Matrix(tp=10, fp=5, fn=2, tn=83)
>>> counts.compute_roc_auc(), counts.compute_average_precision()
(Fraction(657, 704), Fraction(2521, 3600))
"""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, repeat
from operator import add, mul, truediv
from typing import Any, NamedTuple

from calc.metrics.matrix import Matrix
from calc.metrics.values import Exact, Missing, Number, Value, to_int_if_integral
from calc.metrics.weighted_matrix import compute_class_factors

MAX_CURVE_POINTS = 400
_MAX_EXACT_STEPS = 32
"""With more terms, the denominator of an exact average precision is too long to be useful."""

NO_POSITIVES = Missing("undefined", "no hay ningún positivo real")
NO_NEGATIVES = Missing("undefined", "no hay ningún negativo real")


class OperatingPoint(NamedTuple):
    """A threshold and the weight that it flags in each class. An infinite one flags nothing."""

    threshold: float
    tp: Exact
    fp: Exact


class CurvePoint(NamedTuple):
    threshold: float
    x: float
    y: float


class RecallSteps(NamedTuple):
    """The indices i at which `tp` increases, the only ones that add to an area, as columns."""

    tp: Sequence[int]
    tp_increase: Sequence[int]
    fp: Sequence[int]
    previous_fp: Sequence[int]
    """`fp[i - 1]`."""


class ThresholdCounts:
    """`tp[i]` and `fp[i]` are the integer weights that the threshold of `keys[i]` flags.

    A threshold flags the scores at or above it, or at or below it if `low_is_positive`. It is
    rounded to a float first, so a typed 0.3 equals a 0.3 read from a file.

    `keys` has one entry for each distinct score, signed so that it ascends from the strictest
    threshold to the loosest. `keys[0]` is -inf and flags nothing. `weight_units` has the weight
    of the integer 1 in `tp` and in `fp`, so that every sum is exact. A large table passes a
    vectorized `compute_steps`.
    """

    def __init__(
        self,
        keys: Sequence[float],
        tp: Sequence[int],
        fp: Sequence[int],
        low_is_positive: bool = False,
        weight_units: tuple[Exact, Exact] = (1, 1),
        compute_steps: Callable[[], RecallSteps] | None = None,
    ) -> None:
        self.keys, self.tp, self.fp, self.weight_units = keys, tp, fp, weight_units
        self.low_is_positive, self._compute_steps = low_is_positive, compute_steps
        self.key_sign = 1 if low_is_positive else -1
        self.flag_none_threshold = self.get_threshold(0)
        _, self.positives, self.negatives = self.get_point(-1)
        self.cache: dict[object, Any] = {}
        """Results that a report needs again after each edit, by their arguments."""

    @classmethod
    def from_groups(
        cls, groups: Iterable[tuple[Number, int, int]], low_is_positive: bool = False
    ) -> ThresholdCounts:
        """Count `groups`, rows of (score, positive cases, negative cases) in any order."""
        positives, negatives = Counter[float](), Counter[float]()
        for score, positive_count, negative_count in groups:
            key = float(score) if low_is_positive else -float(score)
            positives[key] += positive_count
            negatives[key] += negative_count
        keys = [-math.inf, *sorted(positives + negatives)]
        tp, fp = (list(accumulate(each[key] for key in keys)) for each in (positives, negatives))
        return cls(keys, tp, fp, low_is_positive)

    @classmethod
    def from_scores(
        cls, positives: Iterable[float], negatives: Iterable[float], low_is_positive: bool = False
    ) -> ThresholdCounts:
        """Count one case for each score in `positives` and in `negatives`."""
        groups = [(score, 1, 0) for score in positives] + [(score, 0, 1) for score in negatives]
        return cls.from_groups(groups, low_is_positive)

    def reweight(self, positive_factor: Exact, negative_factor: Exact) -> ThresholdCounts:
        """Multiply the weights of each class by its factor. A factor of 0 removes the class."""
        units = (
            to_int_if_integral(self.weight_units[0] * (positive_factor or 1)),
            to_int_if_integral(self.weight_units[1] * (negative_factor or 1)),
        )
        if positive_factor and negative_factor:
            return ThresholdCounts(
                self.keys, self.tp, self.fp, self.low_is_positive, units, self._compute_steps
            )
        remaining = self.tp if positive_factor else self.fp
        indices = [0, *_find_increases(remaining)]
        counts, zeros = [remaining[i] for i in indices], [0] * len(indices)
        tp, fp = (counts, zeros) if positive_factor else (zeros, counts)
        return ThresholdCounts([self.keys[i] for i in indices], tp, fp, self.low_is_positive, units)

    def reweight_to_prevalence(self, prevalence: Exact) -> ThresholdCounts:
        """Reweight to `prevalence`, keeping the total weight. Requires both classes."""
        return self.reweight(*compute_class_factors(self.positives, self.negatives, prevalence))

    @property
    def prevalence(self) -> Fraction:
        return Fraction(self.positives, self.positives + self.negatives)

    @property
    def score_range(self) -> tuple[float, float]:
        """The lowest and the highest score. Requires at least one case."""
        ends = self.get_threshold(1), self.get_threshold(-1)
        return min(ends), max(ends)

    @property
    def is_in_unit_interval(self) -> bool:
        lowest, highest = self.score_range
        return lowest >= 0 and highest <= 1

    @cached_property
    def unit_ratio(self) -> float:
        """The weight unit of `fp` divided by that of `tp`, clamped to the range of a float."""
        ratio = Fraction(self.weight_units[1], self.weight_units[0])
        return max(float(min(ratio, Fraction(10**280))), 1e-280)

    def find_index(self, threshold: Number) -> int:
        """Return the index of the key that flags the same cases as `threshold`."""
        return bisect_right(self.keys, self.key_sign * float(threshold)) - 1

    def get_threshold(self, index: int) -> float:
        # Adding 0.0 turns -0.0 into 0.0.
        return self.key_sign * self.keys[index] + 0.0

    def get_point(self, index: int) -> OperatingPoint:
        return OperatingPoint(
            self.get_threshold(index),
            to_int_if_integral(self.tp[index] * self.weight_units[0]),
            to_int_if_integral(self.fp[index] * self.weight_units[1]),
        )

    def get_operating_point(self, threshold: Number) -> OperatingPoint:
        return self.get_point(self.find_index(threshold))._replace(threshold=float(threshold))

    def get_matrix(self, threshold: Number) -> Matrix:
        _, tp, fp = self.get_operating_point(threshold)
        return Matrix(
            tp, fp, to_int_if_integral(self.positives - tp), to_int_if_integral(self.negatives - fp)
        )

    def sample_indices(self, max_points: int) -> Sequence[int]:
        """Return every index or, with over `max_points` scores, a subset for drawing.

        The subset is spaced evenly over the weight of each class, so its ROC curve is within
        about 4 / `max_points` of the full one.
        """
        if len(self.keys) <= max_points + 1:
            return range(len(self.keys))
        if max_points not in self.cache:
            last = max(max_points // 4, 1)
            indices = {
                bisect_left(cumulative, 1 + (cumulative[-1] - 1) * step // last)
                for cumulative in (self.tp, self.fp)
                if cumulative[-1]
                for step in range(last + 1)
            }
            self.cache[max_points] = [0, *sorted(indices)]
        sampled: list[int] = self.cache[max_points]
        return sampled

    def get_operating_points(self, max_points: int = MAX_CURVE_POINTS) -> list[OperatingPoint]:
        """Return the points of `sample_indices`, from the one that flags nothing."""
        return list(map(self.get_point, self.sample_indices(max_points)))

    def check_both_classes(self) -> Missing | None:
        """Return the reason why the ROC curve is undefined, or None if both classes have cases."""
        if not self.positives:
            return NO_POSITIVES
        return None if self.negatives else NO_NEGATIVES

    def _build_steps(self) -> RecallSteps:
        if self._compute_steps:
            return self._compute_steps()
        tp, fp, indices = self.tp, self.fp, _find_increases(self.tp)
        return RecallSteps(
            [tp[i] for i in indices],
            [tp[i] - tp[i - 1] for i in indices],
            [fp[i] for i in indices],
            [fp[i - 1] for i in indices],
        )

    def compute_roc_auc(self) -> Fraction | Missing:
        """Return the proportion of positive-negative pairs in the right order; a tie is half."""
        return self.check_both_classes() or self._roc_auc

    @cached_property
    def _roc_auc(self) -> Fraction:
        _, increases, fp, previous_fp = self._build_steps()
        twice_inverted = int(math.sumprod(increases, map(add, fp, previous_fp)))
        return 1 - Fraction(twice_inverted, 2 * self.tp[-1] * self.fp[-1])

    def compute_average_precision(self) -> Value:
        """Return the step sum of precision over recall: exact for few steps, else a float."""
        return self._average_precision if self.positives else NO_POSITIVES

    @cached_property
    def _average_precision(self) -> Number:
        (tp, increases, fp, _), total = self._build_steps(), self.tp[-1]
        if len(tp) <= _MAX_EXACT_STEPS:
            ratio = Fraction(self.weight_units[1], self.weight_units[0])
            terms = zip(increases, tp, fp, strict=True)
            return sum(Fraction(increase * t, total) / (t + ratio * f) for increase, t, f in terms)
        if not fp[-1]:
            return 1
        scaled_fp = fp if self.unit_ratio == 1 else map(mul, fp, repeat(self.unit_ratio))
        return math.sumprod(increases, map(truediv, tp, map(add, tp, scaled_fp))) / total

    def compute_roc_curve(self, max_points: int = MAX_CURVE_POINTS) -> list[CurvePoint]:
        """Return (FPR, recall) from (0, 0) to (1, 1), or no point if a class is absent."""
        if self.check_both_classes():
            return []
        tp, fp = self.tp, self.fp
        return [
            CurvePoint(self.get_threshold(i), fp[i] / fp[-1], tp[i] / tp[-1])
            for i in self.sample_indices(max_points)
        ]

    def compute_pr_curve(self, max_points: int = MAX_CURVE_POINTS) -> list[CurvePoint]:
        """Return (recall, precision) of each threshold that flags a case; none without positives.

        In a step plot, a point's precision holds from the previous recall, or 0, to its own.
        """
        tp, fp, ratio = self.tp, self.fp, self.unit_ratio
        return [
            CurvePoint(self.get_threshold(i), tp[i] / tp[-1], tp[i] / (tp[i] + ratio * fp[i]))
            for i in (self.sample_indices(max_points)[1:] if self.positives else ())
        ]


def _find_increases(cumulative: Sequence[int]) -> list[int]:
    return [i for i in range(1, len(cumulative)) if cumulative[i] > cumulative[i - 1]]
