"""The ROC area and the average precision with their intervals, and the test of two ROC areas.

Variances are those of DeLong, DeLong and Clarke-Pearson (1988), from each case's placement, or
with units those of Obuchowski (1997), from the sums of the placements in each unit.
"""

import math
from functools import cached_property

import numpy as np

from calc.metrics.approximations import compute_logit_interval
from calc.metrics.intervals import DEFAULT_CONFIDENCE_LEVEL, Interval, compute_wilson_interval
from calc.metrics.normal import compute_critical_value, compute_two_sided_p
from calc.metrics.values import Missing, Number, Value
from calc.predictions.dataset import Floats
from calc.predictions.evaluation.estimate import Estimate
from calc.predictions.evaluation.ranked_scores import RankedScores
from calc.predictions.evaluation.sample import Sample

NO_WEIGHTED_TEST = Missing("undefined", "la prueba no admite casos de distinto peso")
_NO_VARIANCE = Missing("undefined", "la varianza estimada es cero")
_TOO_FEW = Missing("undefined", "hacen falta al menos dos casos de cada clase")
_HEAVY_NEGATIVES = Missing("undefined", "los negativos pesan mucho más que los positivos")
_MAX_NEGATIVE_WEIGHT_RATIO = 2
"""With heavier negatives, a few false positives dominate the variance of average precision."""
_ROUNDING_VARIANCE = 1e-28
"""A smaller variance is rounding error: one tied pair among a million cases gives 1e-23."""


def sum_squared_terms(terms: Floats) -> float:
    variance = float(terms @ terms)
    return variance if variance > _ROUNDING_VARIANCE else 0


def _count_independent_cases(sample: Sample) -> Floats:
    """Return the number of units with each class, or Kish's effective number if it is weighted."""
    counts = np.array(sample.effective_unit_counts, np.float64)
    for stratum in {0, 1} - {*sample.weighted_strata} if sample.units else ():
        counts[stratum] = np.count_nonzero(sample.weights_by_unit[stratum])
    return counts


def _compute_variance(sample: Sample, terms: Floats) -> float:
    """Return the variance of an area, or of a difference of areas, from its cases' `terms`."""
    if sample.units is None:
        return sum_squared_terms(terms)
    negative, positive = (sample.sum_by_unit(terms * (sample.strata == k)) for k in (0, 1))
    # Each class's terms have its own factor √(n / (n - 1)); the covariance has that of all units.
    sizes, count = _count_independent_cases(sample), sample.units.count
    factor = count / (count - 1) / math.sqrt((sizes / (sizes - 1)).prod())
    variance = float(negative @ negative + positive @ positive + 2 * factor * negative @ positive)
    return variance if variance > _ROUNDING_VARIANCE else 0


def compute_area_interval(area: Number, variance: float | Missing) -> Interval | Missing:
    if isinstance(variance, Missing):
        return variance
    if not variance or not 0 < area < 1:
        return _NO_VARIANCE
    return compute_logit_interval(area, variance, DEFAULT_CONFIDENCE_LEVEL)


class AreaStatistics:
    """The areas of the scores `ranked`, with the weights of `sample`."""

    def __init__(self, sample: Sample, ranked: RankedScores) -> None:
        self.sample, self.ranked = sample, ranked
        self.counts = ranked.build_counts(sample)

    @property
    def area(self) -> Value:
        return self.counts.compute_roc_auc()

    def compute_terms(self) -> Floats | Missing:
        """Return each case's term in the error of `area`."""
        sample, sizes = self.sample, _count_independent_cases(self.sample)
        if reason := sample.check_unit_count():
            return reason
        if sizes.min() < 2 or isinstance(self.area, Missing):
            return _TOO_FEW
        scales = np.sqrt(sizes / (sizes - 1)) / np.array(sample.integer_totals, np.float64)
        terms = self.ranked.compute_placements()
        terms -= float(self.area)
        terms *= scales.take(sample.strata) * sample.integer_weights
        return terms

    @cached_property
    def variance(self) -> float | Missing:
        terms = self.compute_terms()
        return terms if isinstance(terms, Missing) else _compute_variance(self.sample, terms)

    @cached_property
    def roc_auc(self) -> Estimate:
        if isinstance(self.area, Missing):
            return Estimate(self.area, self.area)
        reason = self.sample.check_normal_approximation()
        return Estimate(self.area, reason or compute_area_interval(self.area, self.variance))

    @property
    def roc_auc_se(self) -> Estimate:
        variance = self.variance
        return Estimate(variance if isinstance(variance, Missing) else math.sqrt(variance))

    @cached_property
    def average_precision(self) -> Estimate:
        """Its interval is that of a proportion of the positives (Boyd, Eng and Page 2013)."""
        area = self.counts.compute_average_precision()
        if isinstance(area, Missing):
            return Estimate(area, area)
        negative_weight, positive_weight = self.sample.typical_proportions
        if negative_weight > _MAX_NEGATIVE_WEIGHT_RATIO * positive_weight * (1 + 1e-12):
            return Estimate(area, _HEAVY_NEGATIVES)
        size = self.sample.effective_sizes[1] / self._compute_precision_design_effect(float(area))
        if not 0 < float(area) < 1:
            return Estimate(area, compute_wilson_interval(float(area) * size, size))
        variance = area * (1 - area) / size
        return Estimate(area, compute_logit_interval(area, variance, DEFAULT_CONFIDENCE_LEVEL))

    def _compute_precision_design_effect(self, average_precision: float) -> float:
        sample = self.sample
        if sample.units is None:
            return 1
        if average_precision == 1:
            return sample.effective_sizes[1] / sample.effective_unit_counts[1]
        fp, tp = self.ranked.cumulative * np.array([[self.counts.unit_ratio], [1]])
        flagged = np.where(tp + fp > 0, tp + fp, 1)
        increases, precision = np.diff(tp, prepend=0) / flagged, tp / flagged
        # A case changes the precision at its own threshold and at every looser one.
        influences = np.cumsum((increases * [-precision, 1 - precision])[:, ::-1], axis=1)[:, ::-1]
        influences[1] += precision - average_precision
        return sample.compute_design_effect(influences.take(self.ranked.cells))


class AreaComparison:
    """DeLong's paired test of the ROC area of `first` minus that of `second`."""

    def __init__(self, first: AreaStatistics, second: AreaStatistics, has_weights: bool) -> None:
        self._first, self._second, self._has_weights = first, second, has_weights

    @cached_property
    def _difference(self) -> Value:
        a, b = self._first.area, self._second.area
        return a if isinstance(a, Missing) else b if isinstance(b, Missing) else a - b

    @cached_property
    def _standard_error(self) -> float | Missing:
        if self._has_weights:
            return NO_WEIGHTED_TEST
        if isinstance(self._difference, Missing):
            return self._difference
        a, b = self._first.compute_terms(), self._second.compute_terms()
        if isinstance(a, Missing):
            return a
        assert not isinstance(b, Missing)
        return math.sqrt(_compute_variance(self._first.sample, a - b)) or _NO_VARIANCE

    @property
    def roc_auc_difference(self) -> Estimate:
        difference, error = self._difference, self._standard_error
        if isinstance(error, Missing):
            return Estimate(difference, error)
        assert not isinstance(difference, Missing)
        margin = compute_critical_value(DEFAULT_CONFIDENCE_LEVEL) * error
        return Estimate(
            difference, Interval(max(difference - margin, -1), min(difference + margin, 1))
        )

    @property
    def delong_z(self) -> Estimate:
        difference, error = self._difference, self._standard_error
        if isinstance(error, Missing):
            return Estimate(error)
        assert not isinstance(difference, Missing)
        return Estimate(difference / error)

    @property
    def delong_p(self) -> Estimate:
        if not isinstance(z := self.delong_z.value, Missing):
            return Estimate(compute_two_sided_p(float(z)))
        # Two models that rank the cases identically show no difference at all.
        return Estimate(1 if z == _NO_VARIANCE and not self._difference else z)
