"""`evaluate_dataset`, the one call behind the page, the command and the library."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from calc.metrics.costs import Costs
from calc.metrics.objectives import Infeasible, ThresholdObjective, select_threshold
from calc.metrics.paired import apply_holm_correction
from calc.metrics.thresholds import shorten_threshold
from calc.metrics.values import Exact, Missing, Number
from calc.predictions.dataset import Dataset, Mask
from calc.predictions.evaluation.areas import NO_WEIGHTED_TEST
from calc.predictions.evaluation.comparison import AccuracyComparison
from calc.predictions.evaluation.cross_validation import CrossValidation
from calc.predictions.evaluation.dataset_statistics import (
    DatasetStatistics,
    ModelStatistics,
    ReweightedStatistics,
)
from calc.predictions.evaluation.decisions import AppliedThreshold
from calc.predictions.evaluation.report_metrics import ReportMetric
from calc.predictions.evaluation.results import (
    ComparisonResult,
    MetricResult,
    ModelResult,
    Subset,
    summarize_results,
)
from calc.progress import report_progress

EQUAL_COSTS = Costs(1, 1)
_DEFAULT_THRESHOLDS = {"probability": 0.5, "logit": 0.0}


class EvaluationOptions(NamedTuple):
    """With no threshold or objective, a model decides by its labels or by its scale's default."""

    threshold: Number | None = None
    """For A and for each model on A's scale. Infinity flags no case."""
    objective: ThresholdObjective | None = None
    """Selects a threshold for each model."""
    costs: Costs = EQUAL_COSTS
    prevalence: Exact | None = None
    """Strictly between 0 and 1. It requires a binary dataset with cases of both classes."""


def evaluate_dataset(
    dataset: Dataset, options: EvaluationOptions, previous_report: Report | None = None
) -> Report:
    """Evaluate every model in `dataset` with `options`.

    If `previous_report` has the same `dataset` object, reuse the work that `options` do not affect.

    >>> import numpy as np
    >>> from calc.predictions.dataset import ModelPredictions
    >>> model = ModelPredictions("p", scores=np.array([0.9, 0.4, 0.6, 0.1]), scale="probability")
    >>> dataset = Dataset(("no", "sí"), True, np.array([1, 1, 0, 0], np.uint8), (model,))
    >>> evaluate_dataset(dataset, EvaluationOptions()).models[0]["roc_auc"].estimate.value
    Fraction(3, 4)
    """
    if previous_report is None or previous_report.dataset is not dataset:
        report_progress("Ordenando los casos", 0.5)
        return Report(ReweightedStatistics(DatasetStatistics(dataset), options.prevalence), options)
    if previous_report.options == options:
        return previous_report
    statistics = previous_report.statistics
    if statistics.prevalence != options.prevalence:
        statistics = ReweightedStatistics(statistics.original, options.prevalence)
    return Report(statistics, options)


class Report:
    """The results of every model. Each metric is computed when it is first requested."""

    def __init__(self, statistics: ReweightedStatistics, options: EvaluationOptions) -> None:
        self.statistics, self.options, self._original = statistics, options, statistics.original
        self.dataset = self._original.dataset
        self.infeasible: dict[int, Infeasible] = {}
        """The models that meet the objective at no threshold, by index. They have no decisions."""
        self.thresholds = list(map(self._select_threshold, range(len(statistics.models))))
        self.models = [
            self._build_result(index, model, self._original)
            for index, model in enumerate(statistics.models)
        ]

    @property
    def positives(self) -> int:
        """The number of positive rows of a binary dataset."""
        return self._original.class_counts[1]

    @property
    def is_weighted(self) -> bool:
        return self.dataset.weights is not None or self.options.prevalence is not None

    @property
    def has_pooled_headline(self) -> bool:
        """False if the groups are splits or models, whose pooled metrics mean nothing."""
        return self.dataset.groups is None or self.dataset.groups.role not in ("split", "model")

    @property
    def is_cross_validated(self) -> bool:
        """Whether the true classes of the evaluated rows selected the thresholds."""
        objective = self.options.objective
        uses_classes = objective is not None and not objective.kind.startswith("capacity")
        return uses_classes and self.dataset.tuning is None

    def _select_threshold(self, index: int) -> AppliedThreshold | None:
        model, specified = self.statistics.models[index], self.options.threshold
        if model.areas is None:
            return None
        counts = model.areas.counts
        if self.options.objective:
            tuning = self.statistics.tuning_models[index].areas
            assert tuning
            selected = select_threshold(tuning.counts, self.options.objective)
            if isinstance(selected, Infeasible):
                self.infeasible[index] = selected
                return None
            shortest = shorten_threshold(tuning.counts, selected)
            # The shorter number can flag other cases among rows that did not select it.
            is_equivalent = counts.find_index(shortest) == counts.find_index(selected)
            return AppliedThreshold(
                selected, shortest if is_equivalent else Fraction(repr(selected))
            )
        if specified == math.inf and self._has_first_scale(model):
            return AppliedThreshold(counts.flag_none_threshold, math.inf)
        if specified is not None and self._has_first_scale(model):
            return AppliedThreshold(float(specified), specified)
        default = _DEFAULT_THRESHOLDS.get(model.predictions.scale)
        if default is None or model.predictions.labels is not None:
            return None
        return AppliedThreshold(default, default)

    def _has_first_scale(self, model: ModelStatistics) -> bool:
        """Return whether `model` has the scale of the first model with scores.

        Two measurements have the same scale if their ranges overlap in at least half their union.
        """
        pair = next(each for each in self.statistics.models if each.areas), model
        if (scales := {each.predictions.scale for each in pair}) != {"other"}:
            return len(scales) == 1
        ranges = (each.areas.counts.score_range for each in pair if each.areas)
        lows, highs = zip(*ranges, strict=True)
        return bool(2 * (min(highs) - max(lows)) >= max(highs) - min(lows))

    def _build_result(
        self,
        index: int,
        model: ModelStatistics,
        rows: DatasetStatistics,
        subset: Subset | None = None,
    ) -> ModelResult:
        """Return the result of `model`, the one at `index`, on `rows`."""
        decisions = None
        if threshold := self.thresholds[index]:
            decisions = model.apply_threshold(threshold.value)
        elif index not in self.infeasible:
            decisions = model.label_decisions
        cross_validation, objective = None, self.options.objective
        if objective and threshold and self.is_cross_validated and not subset:
            cross_validation = CrossValidation(model.validator, objective, self.options.costs)
        original_areas = rows.models[index].areas
        return ModelResult(
            index,
            model.sample,
            subset,
            costs=self.options.costs,
            row_count=None if index else rows.dataset.row_count,
            positive_count=rows.class_counts[1] if self.dataset.is_binary and not index else None,
            unit_count=rows.dataset.units.count if rows.dataset.units and not index else None,
            threshold=threshold,
            cross_validation=cross_validation,
            decisions=decisions,
            areas=model.areas,
            sample_counts=original_areas.counts if original_areas else None,
            probabilities=model.probabilities,
            class_decisions=model.class_decisions,
            class_probabilities=model.class_probabilities,
        )

    def _find_correct(self, index: int) -> Mask:
        """Return the mask of the cases that the model at `index` classifies correctly."""
        cases, decisions = self._original.cases, self.models[index].decisions
        y_pred = decisions.flag_cases() if decisions else cases.models[index].labels
        is_correct: Mask = cases.y_true == y_pred
        return is_correct

    def _compare_accuracies(self) -> dict[int, AccuracyComparison]:
        accuracies = {
            model.model_index: value
            for model in self.models
            if (model.decisions or model.class_decisions)
            and not isinstance(value := model["accuracy"].estimate.value, Missing)
        }
        if (first := accuracies.pop(0, None)) is None or not accuracies:
            return {}
        if self.is_weighted:
            return {
                i: AccuracyComparison(self._original, first - a, NO_WEIGHTED_TEST)
                for i, a in accuracies.items()
            }
        first_is_correct = self._find_correct(0)
        return {
            index: AccuracyComparison(
                self._original, first - accuracy, (first_is_correct, self._find_correct(index))
            )
            for index, accuracy in accuracies.items()
        }

    @cached_property
    def comparisons(self) -> list[ComparisonResult]:
        """Of model A against each of the others."""
        if len(self.models) < 2:
            return []
        accuracy_tests, area_tests = self._compare_accuracies(), self._original.area_comparisons
        mcnemar_holm, delong_holm = (
            dict(zip(p_values, apply_holm_correction([*p_values.values()]), strict=True))
            if len(p_values) > 1
            else {}
            for p_values in (
                {index: test.mcnemar_p.value for index, test in accuracy_tests.items()},
                {index: test.delong_p.value for index, test in area_tests.items()},
            )
        )
        return [
            ComparisonResult(
                index,
                self._original.sample,
                accuracy_test=accuracy_tests.get(index),
                area_test=area_tests.get(index),
                mcnemar_p_holm=mcnemar_holm.get(index),
                delong_p_holm=delong_holm.get(index),
            )
            for index in range(1, len(self.models))
        ]

    @cached_property
    def groups(self) -> list[list[ModelResult]]:
        """By model and then by group. All the groups of a model share its threshold."""
        results: list[list[ModelResult]] = [[] for _ in self.models]
        if groups := self.dataset.groups:
            for value, rows, models in zip(
                groups.values, self._original.groups, self.statistics.models_by_group, strict=True
            ):
                subset = Subset("group", value, f"{groups.name}={value}")
                for index, model in enumerate(models):
                    results[index].append(self._build_result(index, model, rows, subset))
        return results

    @cached_property
    def classes(self) -> list[list[ModelResult]]:
        """By model and then by class: each true or predicted class against the rest."""
        return [list(self._iterate_classes(model)) for model in self.models]

    def _iterate_classes(self, model: ModelResult) -> Iterator[ModelResult]:
        if model.class_decisions is None:
            return
        probabilities = model.class_probabilities
        for code, decisions in model.class_decisions.one_vs_rest.items():
            name = self.dataset.classes[code]
            yield ModelResult(
                model.model_index,
                model.sample,
                Subset("class", name, name),
                costs=EQUAL_COSTS,
                positive_count=self._original.class_counts[code],
                decisions=decisions,
                areas=probabilities.areas[code] if probabilities else None,
            )

    def summarize_groups(
        self, model_index: int, metric: ReportMetric
    ) -> tuple[MetricResult, MetricResult, MetricResult]:
        """Return the mean, the standard deviation and the count of `metric` over named groups."""
        assert self.dataset.groups
        results = [
            group.get_result(metric)
            for code, group in enumerate(self.groups[model_index])
            if code != self.dataset.groups.blank_code
        ]
        return summarize_results(metric, model_index, results)

    def iterate_results(self) -> Iterator[MetricResult]:
        for metric_set in (*self.models, *self.comparisons):
            yield from metric_set.list_results()
        for index, (classes, groups) in enumerate(zip(self.classes, self.groups, strict=True)):
            for subset_result in (*classes, *groups):
                yield from subset_result.list_results()
            for metric in groups[0].list_metrics() if groups else ():
                if metric.format != "count":
                    yield from self.summarize_groups(index, metric)
