"""The work on a dataset that no threshold or cost changes. Reports share it between edits."""

from functools import cached_property

import numpy as np

from calc.metrics.values import Exact
from calc.metrics.weighted_matrix import compute_class_factors
from calc.predictions.dataset import Dataset, ModelPredictions
from calc.predictions.evaluation.areas import AreaComparison, AreaStatistics
from calc.predictions.evaluation.cross_validation import ThresholdValidator
from calc.predictions.evaluation.decisions import Decisions
from calc.predictions.evaluation.multiclass import ClassDecisions, ClassProbabilities
from calc.predictions.evaluation.probabilities import ProbabilityStatistics
from calc.predictions.evaluation.ranked_scores import RankedScores
from calc.predictions.evaluation.sample import Sample
from calc.progress import report_progress


class ModelStatistics:
    """The statistics that `predictions` allow; the others are None. Each is computed lazily.

    `dataset` has the rows of positive weight, out of `row_count`.
    `original` is the same model before its classes were reweighted, and lends its sorted scores.
    """

    def __init__(
        self,
        dataset: Dataset,
        sample: Sample,
        predictions: ModelPredictions,
        row_count: int,
        original: ModelStatistics | None = None,
    ) -> None:
        self.sample, self.predictions, self._row_count = sample, predictions, row_count
        self.areas = self.probabilities = self.class_decisions = self.class_probabilities = None
        if predictions.scores is not None:
            if original and original.areas:
                ranked = original.areas.ranked
            else:
                ranked = RankedScores(sample, predictions.scores, predictions.low_is_positive)
            self.areas = AreaStatistics(sample, ranked)
            if predictions.scale == "probability" and not predictions.low_is_positive:
                self.probabilities = ProbabilityStatistics(self.areas)
        if predictions.labels is not None and not dataset.is_binary:
            self.class_decisions = ClassDecisions(dataset, sample, predictions.labels)
        if predictions.probabilities is not None:
            self.class_probabilities = ClassProbabilities(
                dataset.y_true, sample, predictions.probabilities
            )

    @cached_property
    def label_decisions(self) -> Decisions | None:
        if self.predictions.labels is None or self.class_decisions:
            return None
        is_flagged = self.predictions.labels == 1
        return Decisions(self.sample, self.sample.count_matrix(is_flagged), lambda: is_flagged)

    @cached_property
    def validator(self) -> ThresholdValidator:
        assert self.areas
        return ThresholdValidator(self.areas, self._row_count)

    def apply_threshold(self, threshold: float) -> Decisions:
        assert self.areas
        ranked, index = self.areas.ranked, self.areas.counts.find_index(threshold)
        matrix = ranked.get_matrix(self.sample, 1, index + 1)
        return Decisions(self.sample, matrix, lambda: ranked.flag_cases(threshold), threshold)


class DatasetStatistics:
    """The statistics of every model of `dataset`. `cases` has its rows of positive weight."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = self.cases = dataset
        if dataset.weights is not None and not dataset.weights.all():
            self.cases = dataset.select_rows(dataset.weights > 0)
        self.class_counts: list[int] = np.bincount(
            dataset.y_true, minlength=len(dataset.classes)
        ).tolist()
        self.sample = Sample.from_dataset(self.cases)
        self.models = [
            ModelStatistics(self.cases, self.sample, m, dataset.row_count)
            for m in self.cases.models
        ]

    @cached_property
    def group_sizes(self) -> list[int]:
        groups = self.dataset.groups
        return np.bincount(groups.codes, minlength=len(groups.values)).tolist() if groups else []

    @cached_property
    def groups_per_unit(self) -> float:
        """The mean number of named groups that a unit is in: for folds, the number of repeats."""
        groups, units = self.dataset.groups, self.dataset.units
        if groups is None or units is None:
            return 1
        counts = np.zeros(units.count, np.uint8)
        for code in {*range(len(groups.values))} - {groups.blank_code}:
            # A unit with several rows in the group is incremented once.
            counts[units.codes[groups.codes == code]] += 1
        return float(counts[counts > 0].mean()) if counts.any() else 1

    @cached_property
    def tuning(self) -> DatasetStatistics | None:
        return DatasetStatistics(self.dataset.tuning) if self.dataset.tuning else None

    @cached_property
    def groups(self) -> list[DatasetStatistics]:
        if (groups := self.dataset.groups) is None:
            return []
        report_progress("Separando los grupos", 0.8)
        ends = np.cumsum(self.group_sizes)[:-1]
        rows_by_group = np.split(np.argsort(groups.codes, kind="stable"), ends)
        return [DatasetStatistics(self.dataset.select_rows(rows)) for rows in rows_by_group]

    @cached_property
    def area_comparisons(self) -> dict[int, AreaComparison]:
        """Of A against each other model with scores, by its index."""
        first, has_weights = self.models[0].areas, self.dataset.weights is not None
        return {
            index: AreaComparison(first, model.areas, has_weights)
            for index, model in enumerate(self.models)
            if index and first and model.areas
        }

    def reweight(self, factors: tuple[Exact, Exact], is_fixed: bool) -> list[ModelStatistics]:
        sample = self.sample.reweight(*factors, is_fixed)
        return [
            ModelStatistics(self.cases, sample, m.predictions, self.dataset.row_count, m)
            for m in self.models
        ]


class ReweightedStatistics:
    """The models of `original` at `prevalence`, or at their own if it is None.

    A group is reweighted by the factors of the whole dataset, so it keeps its own prevalence.
    """

    def __init__(self, original: DatasetStatistics, prevalence: Exact | None) -> None:
        self.original, self.prevalence, self.models = original, prevalence, original.models
        self._factors = None
        if prevalence is not None and all(original.sample.totals):
            negatives, positives = original.sample.totals
            self._factors = compute_class_factors(positives, negatives, prevalence)
            self.models = original.reweight(self._factors, is_fixed=True)

    @cached_property
    def tuning_models(self) -> list[ModelStatistics]:
        """The models on the rows that select their thresholds."""
        tuning = self.original.tuning
        return ReweightedStatistics(tuning, self.prevalence).models if tuning else self.models

    @cached_property
    def models_by_group(self) -> list[list[ModelStatistics]]:
        return [
            group.reweight(self._factors, is_fixed=False) if self._factors else group.models
            for group in self.original.groups
        ]
