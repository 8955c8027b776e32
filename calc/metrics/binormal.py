"""A marker that is normally distributed in each class, and the effect of a threshold on it."""

import math
from typing import NamedTuple

from calc.metrics.normal import compute_critical_value, compute_density, compute_upper_tail
from calc.metrics.values import Number


class Normal(NamedTuple):
    mean: Number
    deviation: Number

    def standardize(self, value: Number) -> Number:
        """Return the z-score of `value`, which is exact if the arguments are fractions."""
        return (value - self.mean) / self.deviation

    def compute_density(self, value: float) -> float:
        return compute_density(float(self.standardize(value))) / self.deviation


class BinormalRates(NamedTuple):
    """Each rate comes from its own tail, so a small one keeps its relative precision."""

    recall: float
    fnr: float
    fpr: float
    specificity: float


def compute_quantile(probability: Number) -> float:
    """Return the z such that P(Z < z) = `probability`, which must be strictly between 0 and 1.

    >>> round(compute_quantile(0.05), 6)
    -1.644854
    """
    level = 2 * probability - 1
    return math.copysign(compute_critical_value(abs(level)), level) if level else 0.0


class Binormal(NamedTuple):
    """The means must differ. A value is predicted positive on the side of the positive mean."""

    negative: Normal
    positive: Normal

    @property
    def direction(self) -> int:
        """1 if high values are positive, and -1 if low values are."""
        return 1 if self.positive.mean > self.negative.mean else -1

    def compute_rates(self, threshold: Number) -> BinormalRates:
        """
        >>> rates = Binormal(Normal(90, 8), Normal(120, 10)).compute_rates(105)
        >>> round(rates.recall, 6), round(rates.specificity, 6)
        (0.933193, 0.969604)
        """
        negative_z, positive_z = (self.direction * float(n.standardize(threshold)) for n in self)
        return BinormalRates(
            *map(compute_upper_tail, (positive_z, -positive_z, negative_z, -negative_z))
        )

    def compute_roc_auc(self) -> float:
        separation = abs(float(self.positive.mean - self.negative.mean))
        deviation = math.hypot(self.negative.deviation, self.positive.deviation)
        return compute_upper_tail(-separation / deviation)

    def compute_threshold_for_recall(self, recall: Number) -> float:
        mean, deviation = self.positive
        return mean - self.direction * deviation * compute_quantile(recall)

    def compute_threshold_for_specificity(self, specificity: Number) -> float:
        mean, deviation = self.negative
        return mean + self.direction * deviation * compute_quantile(specificity)

    def find_optimal_threshold(self, fp_weight: float = 1, fn_weight: float = 1) -> float | None:
        """Return the threshold that minimizes `fp_weight * fpr + fn_weight * fnr`, or `None` if
        predicting one class for every case does better. Equal weights maximize Youden's index.
        """
        if not (fp_weight and fn_weight):
            return None
        # In z-scores of the negative class, with positives above, the weighted densities cross at
        # the roots of a·z² + 2b·z + c. The loss has its local minimum where that turns positive.
        distance = abs(float(self.negative.standardize(self.positive.mean)))
        ratio = float(self.positive.deviation / self.negative.deviation)
        log_odds = math.log(fn_weight) - math.log(fp_weight) - math.log(ratio)
        a, b, c = ratio**2 - 1, distance, 2 * ratio**2 * log_odds - distance**2
        if (discriminant := b * b - a * c) < 0:
            return None
        z = -c / (b + math.sqrt(discriminant))
        threshold = self.negative.mean + self.direction * self.negative.deviation * z
        rates = self.compute_rates(threshold)
        beats_none = fn_weight * rates.recall > fp_weight * rates.fpr
        beats_all = fp_weight * rates.specificity > fn_weight * rates.fnr
        return threshold if beats_none and beats_all else None
