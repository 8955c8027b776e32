"""Cross-validation of a threshold's selection: each case is classified by a threshold that was
selected without it. Folds are stratified and seeded, and do not depend on the order of the rows.
"""

import random
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from calc.metrics.binary import BinaryMetric, compute_metric
from calc.metrics.costs import Costs
from calc.metrics.matrix import Matrix
from calc.metrics.objectives import Infeasible, ThresholdObjective, select_threshold
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Missing
from calc.predictions.dataset import Codes, Indices, Mask
from calc.predictions.evaluation.areas import AreaStatistics
from calc.predictions.evaluation.estimate import Estimate

FOLD_COUNT = 5
_MAX_REPEATS = 5
_ROW_BUDGET = 100_000
"""Rows times repeats. The more rows there are, the less the result varies between repeats."""
_SEED = 0
_TOO_FEW = Missing("undefined", "hacen falta al menos dos casos de cada clase")


def count_repeats(row_count: int) -> int:
    return max(1, min(_MAX_REPEATS, _ROW_BUDGET // row_count))


class ThresholdValidator:
    """For the scores of `areas`, out of `row_count` rows. The rows of a unit share their fold."""

    def __init__(self, areas: AreaStatistics, row_count: int) -> None:
        self._sample, self._ranked, self._counts = areas.sample, areas.ranked, areas.counts
        self._row_count = row_count
        self._last_result: tuple[ThresholdObjective, Matrix | Missing] | None = None

    def _sort_units(self) -> tuple[Indices, Mask]:
        """Return the units in an order that depends only on their contents, and in that order,
        whether each has a positive case.
        """
        sample, cells = self._sample, self._ranked.cells
        keys: list[NDArray[Any]] = [sample.integer_weights, cells, sample.strata]
        if sample.units:
            sizes = np.bincount(sample.units.codes)
            columns = (np.square(cells, dtype=np.float64), *keys)
            keys = [sample.sum_by_unit(column.astype(np.float64)) / sizes for column in columns]
        order = np.lexsort(keys)
        return order, keys[-1][order] > 0

    @cached_property
    def _folds(self) -> list[Codes]:
        """For each repeat, each case's fold."""
        (order, has_positive), rng, repeats = self._sort_units(), random.Random(_SEED), []
        for _ in range(count_repeats(self._row_count)):
            random_keys = np.frombuffer(rng.randbytes(8 * len(order)), "<u8") >> np.uint64(1)
            # The highest bit keeps each class together, so dealing the folds in turn stratifies.
            shuffled = order[
                np.argsort(random_keys | has_positive.astype(np.uint64) << np.uint64(63))
            ]
            folds = np.empty(len(order), np.uint8)
            folds[shuffled] = np.arange(len(order)) % FOLD_COUNT
            repeats.append(folds[self._sample.units.codes] if self._sample.units else folds)
        return repeats

    def compute_matrix(self, objective: ThresholdObjective) -> Matrix | Missing:
        """Return the matrix of the held-out cases under `objective`, averaged over the repeats."""
        if self._last_result is None or self._last_result[0] != objective:
            self._last_result = objective, self._validate(objective)
        return self._last_result[1]

    def _validate(self, objective: ThresholdObjective) -> Matrix | Missing:
        counts, cumulative, tp, fp = self._counts, self._ranked.cumulative, 0, 0
        for rows in (np.flatnonzero(f == fold) for f in self._folds for fold in range(FOLD_COUNT)):
            weights = np.zeros(cumulative.size, np.int64)
            np.add.at(weights, self._ranked.cells[rows], self._sample.integer_weights[rows])
            held_out = np.cumsum(weights.reshape(2, -1), axis=1)
            training_fp, training_tp = cumulative - held_out
            training = ThresholdCounts(
                counts.keys,
                training_tp.data,
                training_fp.data,
                counts.low_is_positive,
                counts.weight_units,
            )
            if training.check_both_classes():
                return _TOO_FEW
            index = counts.find_index(_select_closest(training, objective))
            tp, fp = tp + int(held_out[1, index]), fp + int(held_out[0, index])
        mean_tp, mean_fp = (
            Fraction(total, len(self._folds)) * unit
            for total, unit in zip((tp, fp), counts.weight_units, strict=True)
        )
        return Matrix(mean_tp, mean_fp, counts.positives - mean_tp, counts.negatives - mean_fp)


class CrossValidation(NamedTuple):
    """The cross-validated metrics of the threshold that `objective` selects."""

    validator: ThresholdValidator
    objective: ThresholdObjective
    costs: Costs

    def estimate_metric(self, metric: BinaryMetric) -> Estimate:
        matrix = self.validator.compute_matrix(self.objective)
        return Estimate(matrix if isinstance(matrix, Missing) else compute_metric(metric, matrix))

    @property
    def cost_cv(self) -> Estimate:
        if isinstance(matrix := self.validator.compute_matrix(self.objective), Missing):
            return Estimate(matrix)
        return Estimate(self.costs.compute_total(matrix.fp or 0, matrix.fn or 0))


def _select_closest(counts: ThresholdCounts, objective: ThresholdObjective) -> float:
    """Return the threshold for `objective` or, if it is infeasible, for the closest target."""
    threshold = select_threshold(counts, objective)
    if isinstance(threshold, Infeasible):
        assert not isinstance(threshold.best, Missing)
        return _select_closest(counts, objective._replace(target=threshold.best))
    return threshold
