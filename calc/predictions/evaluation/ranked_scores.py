"""One model's scores, sorted once: its `ThresholdCounts`, and each case's position in them."""

from functools import cached_property

import numpy as np

from calc.metrics.threshold_counts import RecallSteps, ThresholdCounts
from calc.metrics.weighted_matrix import WeightedConfusionMatrix
from calc.predictions.dataset import Floats, Indices, Mask
from calc.predictions.evaluation.sample import Integers, Sample


def _rank_keys(keys: Floats) -> tuple[Floats, Indices]:
    """Return -inf followed by the distinct `keys` in order, and each key's index among them."""
    order = np.argsort(keys)
    sorted_keys = np.concatenate(([-np.inf], keys[order]))
    is_new = np.concatenate(([True], sorted_keys[1:] != sorted_keys[:-1]))
    ranks = np.empty(len(keys), np.intp)
    ranks[order] = np.cumsum(is_new[1:], dtype=np.intp)
    return sorted_keys[is_new], ranks


class RankedScores:
    """The `scores` of a binary `sample`. It serves every reweighting of that sample.

    `cumulative[y, i]` is the integer weight of class y that the threshold of `keys[i]` flags,
    and `cells` has each case's index into the flattened `cumulative`.
    """

    def __init__(self, sample: Sample, scores: Floats, low_is_positive: bool = False) -> None:
        self._sample, self.scores, self.low_is_positive = sample, scores, low_is_positive
        self.keys, ranks = _rank_keys(scores if low_is_positive else -scores)
        ranks += sample.strata * np.intp(len(self.keys))
        self.cells = ranks.astype(np.int32)
        weights = sample.sum_weights(ranks, 2 * len(self.keys)).reshape(2, -1)
        # Halves the memory of an unweighted table. Multiply these sums only as floats.
        dtype = np.int32 if sample.has_unit_weights else np.int64
        self.cumulative: Integers = np.cumsum(weights, axis=1, dtype=dtype)

    def _compute_steps(self) -> RecallSteps:
        fp, tp = self.cumulative
        previous = np.flatnonzero(tp[1:] > tp[:-1])
        step_tp = tp[1:][previous]
        columns = step_tp, step_tp - tp[previous], fp[1:][previous], fp[previous]
        return RecallSteps(*(column.data for column in columns))

    def build_counts(self, sample: Sample) -> ThresholdCounts:
        """Return the counts with the weight units of `sample`."""
        (fp, tp), (negative_unit, positive_unit) = self.cumulative, sample.weight_units
        return ThresholdCounts(
            self.keys.data,
            tp.data,
            fp.data,
            self.low_is_positive,
            (positive_unit, negative_unit),
            self._compute_steps,
        )

    @cached_property
    def _cumulative_squares(self) -> Floats | Integers:
        if self._sample.has_unit_weights:
            return self.cumulative
        squares = self._sample.sum_squares(self.cells, self.cumulative.size)
        return np.cumsum(squares.reshape(2, -1), axis=1)

    def get_matrix(self, sample: Sample, start: int, stop: int) -> WeightedConfusionMatrix:
        """Return the matrix that flags the keys from index `start`, at least 1, up to `stop`."""
        cells = []
        for cumulative in (self.cumulative, self._cumulative_squares):
            flagged = cumulative[::-1, stop - 1] - cumulative[::-1, start - 1]
            cells.append([*flagged.tolist(), *(cumulative[::-1, -1] - flagged).tolist()])
        return sample.build_matrix(*cells)

    def flag_cases(self, threshold: float) -> Mask:
        return self.scores <= threshold if self.low_is_positive else self.scores >= threshold

    def compute_placements(self) -> Floats:
        """Return, for each case, the proportion of the other class that it is ordered correctly
        against, a tie counting half. Their weighted mean in each class is the ROC area.
        """
        table = np.zeros(self.cumulative.shape)
        # The mean of two consecutive sums is the weight ranked before a key plus half its own.
        np.add(self.cumulative[::-1, 1:], self.cumulative[::-1, :-1], out=table[:, 1:], dtype=float)
        table /= 2.0 * self.cumulative[::-1, -1:]
        table[1] = 1 - table[1]
        placements: Floats = table.take(self.cells)
        return placements
