"""The paired comparison of the accuracy of two models."""

from functools import cached_property

import numpy as np

from calc.metrics.intervals import expand_to_include
from calc.metrics.paired import (
    PairedTable,
    compute_corrected_t_p,
    compute_difference_interval,
    compute_mcnemar_p,
)
from calc.metrics.values import Missing, Number
from calc.predictions.dataset import Indices, Mask
from calc.predictions.evaluation.dataset_statistics import DatasetStatistics
from calc.predictions.evaluation.estimate import Estimate


class AccuracyComparison:
    """`accuracy_difference` is the accuracy of A on `statistics` minus that of another model.

    `is_correct` has the masks of the cases that each classifies correctly, or the reason why no
    test applies.
    """

    def __init__(
        self,
        statistics: DatasetStatistics,
        accuracy_difference: Number,
        is_correct: tuple[Mask, Mask] | Missing,
    ) -> None:
        self._statistics, self._difference = statistics, accuracy_difference
        self._is_correct, groups = is_correct, statistics.dataset.groups
        self.has_folds = groups is not None and groups.role == "fold"

    @cached_property
    def table(self) -> PairedTable | Missing:
        if isinstance(self._is_correct, Missing):
            return self._is_correct
        a, b = self._is_correct
        both, correct_a, correct_b = (int(np.count_nonzero(mask)) for mask in (a & b, a, b))
        return PairedTable(
            both, correct_a - both, correct_b - both, len(a) - correct_a - correct_b + both
        )

    @cached_property
    def _effective_table(self) -> PairedTable | Missing:
        """`table` divided by the design effect of the difference, and rounded."""
        sample, table = self._statistics.sample, self.table
        if sample.units is None or isinstance(table, Missing):
            return table
        assert not isinstance(self._is_correct, Missing)
        design_effect = sample.compute_design_effect(np.subtract(*self._is_correct, dtype=float))
        return sample.check_unit_count() or PairedTable(*(round(n / design_effect) for n in table))

    @property
    def difference(self) -> Estimate:
        table = self._effective_table
        interval = table if isinstance(table, Missing) else compute_difference_interval(table)
        if not isinstance(interval, Missing):
            interval = expand_to_include(interval, self._difference)
        return Estimate(self._difference, interval)

    @cached_property
    def mcnemar_p(self) -> Estimate:
        table = self._effective_table
        return Estimate(table if isinstance(table, Missing) else compute_mcnemar_p(table))

    @property
    def corrected_t_p(self) -> Estimate:
        if isinstance(self._is_correct, Missing):
            return Estimate(self._is_correct)
        (a, b), groups = self._is_correct, self._statistics.dataset.groups
        assert groups

        def count_by_fold(rows: Mask) -> Indices:
            return np.bincount(groups.codes[rows], minlength=len(groups.values))

        excess = (count_by_fold(a & ~b) - count_by_fold(b & ~a)).tolist()
        differences = [
            excess[code] / size
            for code, size in enumerate(self._statistics.group_sizes)
            if size and code != groups.blank_code
        ]
        fold_count = len(differences) / self._statistics.groups_per_unit
        return Estimate(compute_corrected_t_p(differences, fold_count))
