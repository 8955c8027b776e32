"""Confidence intervals for the metrics of a multiclass matrix, whose cases may be weighted."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from calc.metrics import delta
from calc.metrics.approximations import SumTerm, compute_mover_interval, logit
from calc.metrics.binary import F1, KAPPA, MCC, PRECISION, RECALL, BinaryMetric
from calc.metrics.intervals import (
    DEFAULT_CONFIDENCE_LEVEL,
    Interval,
    compute_proportion_interval,
    compute_weighted_interval,
    compute_wilson_interval,
    expand_to_include,
)
from calc.metrics.multiclass import (
    ClassMatrix,
    ClassMetrics,
    compute_class_metrics,
    split_one_vs_rest,
    summarize_classes,
)
from calc.metrics.normal import compute_critical_value
from calc.metrics.values import Missing, Number
from calc.metrics.weighted_matrix import WeightedConfusionMatrix, compute_effective_count

_MANY_CLASSES = 5
_NO_WEIGHTED_F1_INTERVAL = Missing("undefined", "con pesos no hay un método fiable para esta cifra")

METRICS_WITH_INTERVAL = (
    "accuracy",
    "balanced_accuracy",
    "macro_precision",
    "macro_recall",
    "macro_f1",
    "weighted_f1",
    "mcc",
    "kappa",
)


class WeightedClassMatrix(NamedTuple):
    """For each cell, the sum of the cases' `weights` and the sum of their `squares`."""

    weights: ClassMatrix
    squares: ClassMatrix
    is_weighted: bool = False
    """Whether the cases differ in weight."""

    def apply_design_effect(self, design_effect: float) -> WeightedClassMatrix:
        """Return the matrix whose intervals have `design_effect` times the variance."""
        factor = Fraction(design_effect)
        squares = tuple(tuple(n and n * factor for n in row) for row in self.squares.counts)
        return self._replace(squares=self.squares._replace(counts=squares))

    def split_one_vs_rest(self) -> list[WeightedConfusionMatrix]:
        return list(map(WeightedConfusionMatrix, *map(split_one_vs_rest, self[:2])))


def compute_summary_intervals(
    matrix: WeightedClassMatrix, level: Number = DEFAULT_CONFIDENCE_LEVEL
) -> dict[str, Interval | Missing]:
    """Return the interval of each metric in `METRICS_WITH_INTERVAL`, by id."""
    scores = compute_class_metrics(matrix.weights)
    summary = summarize_classes(scores)
    intervals: dict[str, Interval | Missing] = {
        name: value for name in METRICS_WITH_INTERVAL if isinstance(value := summary[name], Missing)
    }
    is_present = [class_metrics.is_present for class_metrics in scores]
    if not any(is_present):
        return intervals
    classes, class_matrices = (
        list(compress(scores, is_present)),
        list(compress(matrix.split_one_vs_rest(), is_present)),
    )
    total = sum(class_metrics.support for class_metrics in classes)
    weights, squares = (
        [
            [float(n / scale) for n in compress(row, is_present)]
            for row in compress(grid, is_present)
        ]
        for grid, scale in ((matrix.weights.counts, total), (matrix.squares.counts, total * total))
    )
    recalls, precisions, f1s = (
        _build_terms(m, classes, class_matrices, level) for m in (RECALL, PRECISION, F1)
    )
    limits = {
        "accuracy": _compute_accuracy_interval(weights, squares, level),
        "balanced_accuracy": compute_mean_interval(
            list(compress(recalls, (c.support for c in classes)))
        ),
        "macro_precision": compute_mean_interval(precisions),
        "macro_recall": compute_mean_interval(recalls),
        "macro_f1": compute_mean_interval(f1s, delta.compute_f1_correlations(weights, squares)),
        "weighted_f1": _compute_weighted_f1_interval(weights, squares, level),
    }
    for name in {MCC.id, KAPPA.id} - intervals.keys():
        low, high = delta.compute_agreement_limits(
            name, weights, squares, compute_critical_value(level)
        )
        limits[name] = Interval(low, high)
    for name, interval in limits.items():
        if not isinstance(value := summary[name], Missing):
            intervals[name] = expand_to_include(interval, value)
    if matrix.is_weighted:
        intervals["weighted_f1"] = _NO_WEIGHTED_F1_INTERVAL
    return intervals


def _build_terms(
    metric: BinaryMetric,
    classes: list[ClassMetrics],
    class_matrices: list[WeightedConfusionMatrix],
    level: Number,
) -> list[SumTerm]:
    """Return a term of `metric` for each class; if undefined, 0 with the interval [0, 1]."""
    terms = []
    for scores, matrix in zip(classes, class_matrices, strict=True):
        value, interval = scores.values[metric.id], compute_weighted_interval(metric, matrix, level)
        terms.append(
            SumTerm(
                1,
                0 if isinstance(value, Missing) else float(value),
                Interval(0, 1) if isinstance(interval, Missing) else interval,
            )
        )
    return terms


def compute_mean_interval(
    terms: Sequence[SumTerm], correlations: delta.Grid | None = None
) -> Interval:
    """Return the MOVER interval of the mean of `terms`, one proportion for each class.

    MOVER transfers the skew of each term to the mean, whose real skew decreases with the
    number of classes. From `_MANY_CLASSES` terms, the interval also includes the normal one
    on the logit scale.
    """
    low, high = (limit / len(terms) for limit in compute_mover_interval(terms, correlations))
    mean = sum(term.value for term in terms) / len(terms)
    if len(terms) >= _MANY_CLASSES and 0 < mean < 1:
        half_width = (
            compute_mover_interval(list(map(_remove_skew, terms)), correlations).high / len(terms)
        ) - mean
        odds_factor = math.exp(-half_width / (mean * (1 - mean)))
        low = min(low, mean * odds_factor / (mean * odds_factor + 1 - mean))
        high = max(high, mean / (mean + (1 - mean) * odds_factor))
    return Interval(max(low, 0), min(high, 1))


def _remove_skew(term: SumTerm) -> SumTerm:
    """Return `term` with its Wald interval, which is derived from the odds of its Wilson limits."""
    (low, high), value, half_width = term.interval, term.value, 0.0
    if low > 0 and high < 1:
        half_width = (
            2 * value * (1 - value) * math.sinh((logit(float(high)) - logit(float(low))) / 4)
        )
    return term._replace(interval=Interval(value - half_width, value + half_width))


def _compute_accuracy_interval(weights: delta.Grid, squares: delta.Grid, level: Number) -> Interval:
    prior_weights = [sum(s) / sum(w) for w, s in zip(weights, squares, strict=True) if any(w)]
    correct = [sum(row[k] for k, row in enumerate(grid)) for grid in (weights, squares)]
    incorrect = [delta.sum_off_diagonal(grid) for grid in (weights, squares)]
    return compute_proportion_interval(
        compute_effective_count(correct[0], correct[1], prior_weights),
        compute_effective_count(incorrect[0], incorrect[1], prior_weights),
        level,
    )


def _compute_weighted_f1_interval(
    weights: delta.Grid, squares: delta.Grid, level: Number
) -> Interval:
    """Return Wilson's interval for the number of trials that has the delta method's variance."""
    value, variance = delta.compute_weighted_f1(weights, squares)
    trials = 1 / sum(map(sum, squares))
    if 0 < value < 1 and variance:
        trials = value * (1 - value) / variance
    return compute_wilson_interval(min(value, 1) * trials, trials, level)
