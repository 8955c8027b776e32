"""The metrics and costs of a binary model's decisions."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from calc.metrics.binary import BinaryMetric, compute_metric
from calc.metrics.calibration import compute_net_benefit, compute_net_benefit_interval
from calc.metrics.costs import Costs, compute_cost, compute_theoretical_threshold, minimize_cost
from calc.metrics.intervals import compute_weighted_interval, select_interval_rule
from calc.metrics.matrix import Matrix
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import shorten_threshold
from calc.metrics.values import Exact, Missing, Number
from calc.metrics.weighted_matrix import WeightedConfusionMatrix
from calc.predictions.dataset import Floats, Mask
from calc.predictions.evaluation.design_effect import compute_cell_influences, compute_design_effect
from calc.predictions.evaluation.estimate import Estimate
from calc.predictions.evaluation.sample import Sample


class AppliedThreshold(NamedTuple):
    value: float
    shortest: Number
    """As it was typed, or the shortest number that flags the same cases."""

    def to_estimate(self) -> Estimate:
        return Estimate(self.value, shortest=self.shortest)


class Decisions:
    """The `matrix` of `sample`, at `threshold` or from predicted labels.

    `flag_cases` returns the mask of the flagged cases, which most reports never need.
    """

    def __init__(
        self,
        sample: Sample,
        matrix: WeightedConfusionMatrix,
        flag_cases: Callable[[], Mask],
        threshold: float | None = None,
    ) -> None:
        self._sample, self.matrix = sample, matrix
        self.flag_cases, self._threshold = flag_cases, threshold

    @cached_property
    def cells(self) -> dict[str, Exact]:
        return {cell: weight or 0 for cell, weight in self.matrix.weights._asdict().items()}

    def compute_cost(self, costs: Costs) -> Exact:
        return costs.compute_total(self.cells["fp"], self.cells["fn"])

    @cached_property
    def _cells_by_unit(self) -> Floats:
        """Of shape (4, unit count): each unit's proportion of the total weight in each cell."""
        sample, units = self._sample, self._sample.units
        assert units
        codes = sample.compute_cells(self.flag_cases()) * np.intp(units.count) + units.codes
        sums = np.bincount(codes, sample.proportions, 4 * units.count)
        return sums.astype(np.float64, copy=False).reshape(4, -1)

    def _apply_design_effect(
        self, evaluate: Callable[[Any], Number], used_cells: Collection[str]
    ) -> WeightedConfusionMatrix:
        """Return `matrix` with the design effect of the metric that `evaluate` computes."""
        if self._sample.units is None:
            return self.matrix
        total = sum(self.cells.values())
        proportions = np.array([weight / total for weight in self.cells.values()], np.float64)
        squares = np.array([(square or 0) / total**2 for square in self.matrix.squares], np.float64)
        influences = compute_cell_influences(
            evaluate, used_cells, proportions, self.matrix.is_prevalence_fixed
        )
        design_effect = compute_design_effect(
            influences @ self._cells_by_unit,
            np.abs(influences) @ self._cells_by_unit,
            float(np.square(influences) @ squares),
        )
        return self.matrix.apply_design_effect(design_effect)

    def adjust_matrix(self, metric: BinaryMetric) -> WeightedConfusionMatrix:
        """Return the matrix from which the interval of `metric` is computed."""
        return self._apply_design_effect(metric.formula.evaluate, metric.formula.symbols)

    def estimate_metric(self, metric: BinaryMetric) -> Estimate:
        value = compute_metric(metric, self.matrix.weights)
        if metric.interval is None:
            return Estimate(value)
        method = select_interval_rule(metric.interval, self.matrix).name
        interval = compute_weighted_interval(metric, self.adjust_matrix(metric))
        return Estimate(value, interval, method=method)

    @property
    def net_benefit(self) -> Estimate:
        assert self._threshold is not None
        tp, fp, total = self.cells["tp"], self.cells["fp"], sum(self.cells.values())
        value = compute_net_benefit(tp, fp, total, self._threshold)
        if isinstance(value, Missing):
            return Estimate(value, value)
        odds = self._threshold / (1 - self._threshold)
        matrix = self._apply_design_effect(
            lambda cells: cells["tp"] - odds * cells["fp"], Matrix._fields
        )
        return Estimate(value, compute_net_benefit_interval(matrix, self._threshold))


class CostAnalysis(NamedTuple):
    """The total of `costs` at other thresholds of `counts`."""

    counts: ThresholdCounts
    costs: Costs

    @property
    def min_cost(self) -> Estimate:
        return Estimate(minimize_cost(self.counts, self.costs).cost)

    @property
    def min_cost_threshold(self) -> Estimate:
        strictest = minimize_cost(self.counts, self.costs).thresholds[0]
        return Estimate(strictest, shortest=shorten_threshold(self.counts, strictest))

    @property
    def habit_cost(self) -> Estimate:
        return Estimate(compute_cost(self.counts, 0.5, self.costs))

    @property
    def theoretical_threshold(self) -> Estimate:
        return Estimate(compute_theoretical_threshold(self.costs))
