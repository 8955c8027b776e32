"""The losses and the calibration of the probabilities of the positive class."""

import math
from functools import cached_property

import numpy as np

from calc.metrics.approximations import INFINITE_LOSS, OUTLIER_PROBABILITY, compute_loss_interval
from calc.metrics.binary import PRECISION
from calc.metrics.calibration import Calibration, build_bins
from calc.metrics.intervals import DEFAULT_CONFIDENCE_LEVEL, Interval
from calc.metrics.weighted_matrix import WeightedConfusionMatrix
from calc.predictions.dataset import Floats, Mask
from calc.predictions.evaluation.areas import AreaStatistics
from calc.predictions.evaluation.calibration_line import estimate_calibration_line
from calc.predictions.evaluation.decisions import Decisions
from calc.predictions.evaluation.estimate import Estimate
from calc.predictions.evaluation.sample import Sample


def estimate_mean_loss(
    sample: Sample, losses: Floats, outlier_loss: float, max_loss: float = math.inf
) -> Estimate:
    """Return the weighted mean of `losses`. `outlier_loss` is the loss at `OUTLIER_PROBABILITY`."""
    mean = float(sample.proportions @ losses) + 0.0
    if reason := sample.check_normal_approximation():
        return Estimate(mean, reason)
    design_effect = sample.compute_design_effect(losses)
    low, high = compute_loss_interval(
        mean,
        sample.compute_variance(losses - mean) * design_effect,
        outlier_loss * float(sample.typical_proportions.max()) * design_effect,
        DEFAULT_CONFIDENCE_LEVEL,
    )
    return Estimate(mean, Interval(low, min(high, max_loss)))


def estimate_log_loss(sample: Sample, likelihoods: Floats, floor: float = 0) -> Estimate:
    """`likelihoods` has each true class's probability; a positive one counts as `floor` or more."""
    if not likelihoods.min():
        return Estimate(math.inf, INFINITE_LOSS)
    losses = -np.log(np.maximum(likelihoods, floor))
    return estimate_mean_loss(sample, losses, -math.log(OUTLIER_PROBABILITY))


class ProbabilityStatistics:
    """For `areas` whose scores are probabilities."""

    def __init__(self, areas: AreaStatistics) -> None:
        self._sample, self._ranked, self._counts = areas.sample, areas.ranked, areas.counts

    @cached_property
    def brier(self) -> Estimate:
        losses = np.square(self._ranked.scores - self._sample.strata)
        return estimate_mean_loss(self._sample, losses, (1 - OUTLIER_PROBABILITY) ** 2, 1)

    @cached_property
    def log_loss(self) -> Estimate:
        return estimate_log_loss(
            self._sample, np.abs(1 - self._sample.strata - self._ranked.scores)
        )

    @property
    def ece(self) -> Estimate:
        return Estimate(self.calibration.expected_error)

    @cached_property
    def calibration(self) -> Calibration:
        sample, ranked = self._sample, self._ranked
        size = ranked.cumulative.size
        case_counts = np.bincount(ranked.cells, minlength=size).reshape(2, -1)
        weights = np.bincount(ranked.cells, sample.proportions, size).reshape(2, -1).sum(axis=0)

        def summarize(start: int, stop: int) -> tuple[int, float, WeightedConfusionMatrix]:
            in_bin = weights[start:stop]
            mean = abs(float(in_bin @ ranked.keys[start:stop])) / (float(in_bin.sum()) or 1)

            def flag_cases() -> Mask:
                ranks = ranked.cells % len(ranked.keys)
                return (ranks >= start) & (ranks < stop)

            decisions = Decisions(sample, ranked.get_matrix(sample, start, stop), flag_cases)
            return int(case_counts[:, start:stop].sum()), mean, decisions.adjust_matrix(PRECISION)

        brier, log_loss = self.brier.value, self.log_loss.value
        assert isinstance(brier, float) and isinstance(log_loss, float)
        return Calibration(brier, log_loss, build_bins(self._counts, summarize))

    @cached_property
    def _line(self) -> tuple[Estimate, Estimate]:
        return estimate_calibration_line(self._sample, self._ranked.scores, self._counts)

    @property
    def calibration_slope(self) -> Estimate:
        return self._line[0]

    @property
    def calibration_intercept(self) -> Estimate:
        return self._line[1]
