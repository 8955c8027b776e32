"""The metrics of predicted labels and of class probabilities in a multiclass dataset."""

import math
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from calc.metrics.agreement import compute_disagreement, compute_kappa_interval
from calc.metrics.approximations import OUTLIER_PROBABILITY, SumTerm
from calc.metrics.class_intervals import (
    WeightedClassMatrix,
    compute_mean_interval,
    compute_summary_intervals,
)
from calc.metrics.intervals import (
    DEFAULT_CONFIDENCE_LEVEL,
    Interval,
    compute_proportion_interval,
    expand_to_include,
)
from calc.metrics.multiclass import (
    ClassMatrix,
    ClassMetrics,
    compute_class_metrics,
    summarize_classes,
)
from calc.metrics.values import Exact, Missing, Value, to_int_if_integral
from calc.metrics.weighted_matrix import compute_effective_count
from calc.predictions.dataset import Codes, Dataset, Floats, Indices
from calc.predictions.evaluation.areas import (
    AreaStatistics,
    compute_area_interval,
    sum_squared_terms,
)
from calc.predictions.evaluation.decisions import Decisions
from calc.predictions.evaluation.design_effect import KAPPA_EXPONENTS, compute_class_influences
from calc.predictions.evaluation.estimate import Estimate
from calc.predictions.evaluation.probabilities import estimate_log_loss, estimate_mean_loss
from calc.predictions.evaluation.ranked_scores import RankedScores
from calc.predictions.evaluation.sample import Integers, Sample

_MIN_PROBABILITY = math.ulp(1)
"""The resolution of a row that sums to 1, and the floor of scikit-learn's log loss."""
_ONE_CLASS = Missing("undefined", "hay menos de dos clases reales")


class ClassDecisions:
    """The confusion matrix of the predicted `labels`, and its metrics."""

    def __init__(self, dataset: Dataset, sample: Sample, labels: Codes) -> None:
        self._dataset, self._sample, self._labels = dataset, sample, labels

    def _compute_cells(self) -> Indices:
        cells: Indices = self._dataset.y_true * np.intp(len(self._dataset.classes)) + self._labels
        return cells

    @cached_property
    def matrix(self) -> WeightedClassMatrix:
        classes, sample = self._dataset.classes, self._sample
        size, (unit,) = len(classes), sample.weight_units
        cells = self._compute_cells()

        def scale_sums(sums: Integers | Floats, factor: Exact) -> ClassMatrix:
            rows = sums.reshape(size, size).tolist()
            counts = (tuple(to_int_if_integral(int(n) * factor) for n in row) for row in rows)
            return ClassMatrix(classes, tuple(counts))

        return WeightedClassMatrix(
            scale_sums(sample.sum_weights(cells, size * size), unit),
            scale_sums(sample.sum_squares(cells, size * size), unit * unit),
            sample.is_weighted,
        )

    @cached_property
    def classes(self) -> list[ClassMetrics]:
        return compute_class_metrics(self.matrix.weights)

    @cached_property
    def one_vs_rest(self) -> dict[int, Decisions]:
        """Of each class that is true or predicted, by code."""
        return {
            code: Decisions(
                self._sample.binarize(self._dataset.y_true == code),
                matrix,
                partial(np.equal, self._labels, code),
            )
            for code, matrix in enumerate(self.matrix.split_one_vs_rest())
            if self.classes[code].is_present
        }

    @cached_property
    def _values(self) -> dict[str, Value]:
        return summarize_classes(self.classes)

    @cached_property
    def _intervals(self) -> dict[str, Interval | Missing]:
        return compute_summary_intervals(self.matrix)

    @property
    def is_ordinal(self) -> bool:
        return self._dataset.class_order is not None

    def _adjust_matrix(self, metric_id: str) -> WeightedClassMatrix:
        """Return `matrix` with the design effect of `metric_id`."""
        if self._sample.units is None:
            return self.matrix
        order = self._dataset.class_order or range(len(self._dataset.classes))
        ordered, weights = np.ix_(order, order), np.array(self.matrix.weights.counts, np.float64)
        influences = np.empty_like(weights)
        influences[ordered] = compute_class_influences(metric_id, weights[ordered] / weights.sum())
        design_effect = self._sample.compute_design_effect(influences.take(self._compute_cells()))
        return self.matrix.apply_design_effect(design_effect)

    def estimate_metric(self, metric_id: str) -> Estimate:
        interval = self._intervals.get(metric_id)
        if self._sample.units and isinstance(interval, Interval):
            interval = compute_summary_intervals(self._adjust_matrix(metric_id))[metric_id]
        return Estimate(self._values[metric_id], interval)

    def estimate_weighted_kappa(self, metric_id: str) -> Estimate:
        order, exponent = self._dataset.class_order or (), KAPPA_EXPONENTS[metric_id]
        weights, squares = (
            [[matrix.counts[i][j] for j in order] for i in order]
            for matrix in self._adjust_matrix(metric_id)[:2]
        )
        interval = compute_kappa_interval(weights, exponent, DEFAULT_CONFIDENCE_LEVEL, squares)
        return Estimate(compute_disagreement(weights, exponent).kappa, interval)


class ClassProbabilities:
    """The metrics of `probabilities`, which has one row for each class.

    A class with no true case has no areas, and is left out of their means.
    """

    def __init__(self, y_true: Codes, sample: Sample, probabilities: Floats) -> None:
        self._y_true, self._sample, self._probabilities = y_true, sample, probabilities

    @cached_property
    def areas(self) -> list[AreaStatistics]:
        """Of each class against the rest."""
        samples = (
            self._sample.binarize(self._y_true == k) for k in range(len(self._probabilities))
        )
        return [
            AreaStatistics(sample, RankedScores(sample, scores))
            for sample, scores in zip(samples, self._probabilities, strict=True)
        ]

    @property
    def _present_areas(self) -> list[AreaStatistics]:
        return [areas for areas in self.areas if areas.counts.positives]

    @cached_property
    def _macro_roc_auc(self) -> tuple[Estimate, float]:
        """The estimate, and the mean correlation of the classes' areas, which share their cases."""
        classes = self._present_areas
        values = [areas.area for areas in classes if not isinstance(areas.area, Missing)]
        if not values:
            return Estimate(_ONE_CLASS, _ONE_CLASS), 1
        mean, total_terms, errors = sum(values) / Fraction(len(values)), np.zeros(1), []
        for areas in classes:
            if isinstance(terms := areas.compute_terms(), Missing):
                return Estimate(mean, terms), 1
            if reason := areas.sample.check_normal_approximation():
                return Estimate(mean, reason), 1
            terms = self._sample.sum_by_unit(terms)
            total_terms = total_terms + terms
            errors.append(math.sqrt(sum_squared_terms(terms)))
        variance, independent = sum_squared_terms(total_terms), math.sumprod(errors, errors)
        max_covariance = sum(errors) ** 2 - independent
        correlation = (variance - independent) / max_covariance if max_covariance > 0 else 0
        interval = compute_area_interval(mean, variance / len(classes) ** 2)
        return Estimate(mean, interval), min(max(correlation, 0), 1)

    @property
    def macro_roc_auc(self) -> Estimate:
        return self._macro_roc_auc[0]

    @cached_property
    def macro_average_precision(self) -> Estimate:
        estimates = [areas.average_precision for areas in self._present_areas]
        values = [e.value for e in estimates if not isinstance(e.value, Missing)]
        mean, terms = sum(values) / Fraction(len(values)), []
        for value, (_, interval, *_) in zip(values, estimates, strict=True):
            if not isinstance(interval, Interval):
                return Estimate(mean, interval)
            terms.append(SumTerm(1, value, interval))
        size, correlation = range(len(terms)), self._macro_roc_auc[1]
        correlations = [[1 if i == j else correlation for j in size] for i in size]
        return Estimate(mean, expand_to_include(compute_mean_interval(terms, correlations), mean))

    @cached_property
    def _likelihoods(self) -> Floats:
        likelihoods: Floats = self._probabilities[self._y_true, np.arange(len(self._y_true))]
        return likelihoods

    @cached_property
    def log_loss(self) -> Estimate:
        return estimate_log_loss(self._sample, self._likelihoods, _MIN_PROBABILITY)

    @cached_property
    def brier(self) -> Estimate:
        """Summed over the classes, so from 0 to 2."""
        losses = np.zeros(len(self._y_true))
        for code, probabilities in enumerate(self._probabilities):
            losses += np.square(probabilities - (self._y_true == code))
        return estimate_mean_loss(self._sample, losses, 2 * (1 - OUTLIER_PROBABILITY) ** 2, 2)

    @cached_property
    def top2_accuracy(self) -> Estimate:
        """Classes that tie with the true one share the positions left among the first two."""
        sample, stride = self._sample, len(self._probabilities) + 1
        higher = (self._probabilities > self._likelihoods).sum(axis=0, dtype=np.uint8)
        tied = (self._probabilities == self._likelihoods).sum(axis=0, dtype=np.uint8)
        codes = np.minimum(2 - np.minimum(higher, 2), tied) * np.intp(stride) + tied
        scores = [Fraction(left, ties or 1) for left in range(3) for ties in range(stride)]
        weights = sample.sum_weights(codes, len(scores)).tolist()
        squares = sample.sum_squares(codes, len(scores))
        correct = sum(score * weight for score, weight in zip(scores, weights, strict=True))
        float_scores = np.array(scores, np.float64)
        squares *= sample.compute_design_effect(float_scores.take(codes))
        correct_squares, total = float(float_scores @ squares), sum(weights)
        all_squares = float(squares.sum())
        prior_weights = [all_squares / total]
        interval = compute_proportion_interval(
            compute_effective_count(float(correct), correct_squares, prior_weights),
            compute_effective_count(
                float(total - correct), max(all_squares - correct_squares, 0), prior_weights
            ),
        )
        value = Fraction(correct, total)
        return Estimate(value, expand_to_include(interval, value))
