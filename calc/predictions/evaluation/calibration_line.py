"""The calibration slope and intercept of many cases, with their Wald intervals."""

import math

import numpy as np

from calc.metrics.calibration import find_logit_limit, fit_calibration_line
from calc.metrics.intervals import DEFAULT_CONFIDENCE_LEVEL, Interval
from calc.metrics.logistic import LogisticSums
from calc.metrics.normal import compute_critical_value
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Missing
from calc.predictions.dataset import Floats
from calc.predictions.evaluation.estimate import Estimate
from calc.predictions.evaluation.sample import Sample

_CHUNK_SIZE = 8192
"""Chunks that fit in the processor's cache make an iteration about three times faster."""


def estimate_calibration_line(
    sample: Sample, probabilities: Floats, counts: ThresholdCounts
) -> tuple[Estimate, Estimate]:
    """Return the slope and the intercept of `probabilities`, whose counts are `counts`."""
    limit = find_logit_limit(counts)
    with np.errstate(divide="ignore"):
        logits = np.clip(np.log(probabilities / (1 - probabilities)), -limit, limit)
    regression = _LogisticRegression(sample, logits)
    slope, intercept, free_intercept = fit_calibration_line(counts, regression.compute_sums)
    return regression.estimate_coefficient(free_intercept, slope), regression.estimate_coefficient(
        intercept, None
    )


class _LogisticRegression:
    """Of the classes of `sample` on `logits`."""

    def __init__(self, sample: Sample, logits: Floats) -> None:
        self._sample, self._logits = sample, logits
        self._signs: Floats = 2.0 * sample.strata - 1

    def _compute_errors(self, intercept: float, slope: float, rows: slice) -> Floats:
        """Return the fitted probability of the class that each of `rows` does not have."""
        margins = self._signs[rows] * (intercept + slope * self._logits[rows])
        errors: Floats = 1 / (1 + np.exp(np.minimum(margins, 700)))
        return errors

    def compute_sums(self, intercept: float, slope: float) -> LogisticSums:
        sums = np.zeros(len(LogisticSums._fields))
        for start in range(0, len(self._logits), _CHUNK_SIZE):
            rows = slice(start, start + _CHUNK_SIZE)
            x, errors = self._logits[rows], self._compute_errors(intercept, slope, rows)
            weighted = self._sample.proportions[rows] * errors
            residuals, variances = weighted * self._signs[rows], weighted * (1 - errors)
            sums += (
                residuals.sum(),
                residuals @ x,
                variances.sum(),
                variances @ x,
                variances * x @ x,
            )
        return LogisticSums(*sums.tolist())

    def estimate_coefficient(
        self, intercept: float | Missing, slope: float | Missing | None
    ) -> Estimate:
        """Return `slope` with its interval or, if it is None and so fixed at 1, `intercept`."""
        sample, value = self._sample, intercept if slope is None else slope
        if isinstance(value, Missing):
            return Estimate(value, value)
        assert not isinstance(intercept, Missing)
        if reason := sample.check_normal_approximation():
            return Estimate(value, reason)
        errors = self._compute_errors(intercept, 1 if slope is None else value, slice(None))
        informations = sample.proportions * errors * (1 - errors)
        # The coefficient moves by the sum of these leverages times the weighted residuals.
        leverages = np.ones(len(errors))
        if slope is not None:
            leverages = self._logits - informations @ self._logits / informations.sum()
        leverages /= informations * leverages @ leverages
        influences = self._signs * errors * leverages
        # The variance that the fit expects. Without weights it is the inverse of the information.
        expected, typical = informations * np.square(leverages), sample.typical_proportions
        variance = float(expected.sum() * typical[0])
        if sample.is_weighted:
            same_class, other_class = typical.take(sample.strata), typical[::-1].take(sample.strata)
            variance = float(expected @ (errors * same_class + (1 - errors) * other_class))
            sandwich = float(np.square(sample.proportions * influences).sum())
            variance = max(variance - sandwich, 0) + sample.compute_variance(influences)
        variance *= sample.compute_design_effect(influences)
        margin = compute_critical_value(DEFAULT_CONFIDENCE_LEVEL) * math.sqrt(variance)
        return Estimate(value, Interval(value - margin, value + margin))
