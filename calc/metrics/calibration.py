"""Calibration of the probabilities of the positive class, and their net benefit.

Every `counts` here has at least one case and satisfies `has_probabilities`.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from calc.metrics import logistic
from calc.metrics.approximations import SumTerm, compute_mover_interval, logit
from calc.metrics.intervals import DEFAULT_CONFIDENCE_LEVEL, Interval, compute_proportion_interval
from calc.metrics.matrix import Matrix
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Exact, Missing, Number, Value
from calc.metrics.weighted_matrix import NormalizedConfusionMatrix, WeightedConfusionMatrix

BIN_COUNT = 10
_MIN_LOGIT_LIMIT = logit(0.995)
"""From 0.995, a probability rounds to 1 with two decimals."""
DECISION_THRESHOLDS = tuple(percent / 100 for percent in range(1, 100))

_CERTAIN = Missing("undefined", "todas las probabilidades son 0 o 1")
_CONSTANT = Missing("undefined", "todas las probabilidades son iguales")
_SEPARATED = Missing("undefined", "las probabilidades de las dos clases no se solapan")
_NO_CONVERGENCE = Missing("undefined", "las probabilidades son demasiado extremas para ajustarla")


class CalibrationBin(NamedTuple):
    """The probabilities in (`low`, `high`], as in scikit-learn. The first bin also has 0."""

    low: float
    high: float
    case_count: int
    weight: Exact
    positive_weight: Exact
    mean_probability: float
    interval: Interval
    """Of `observed_rate`. Like `mean_probability`, it is meaningless in an empty bin."""

    @property
    def observed_rate(self) -> Fraction:
        return Fraction(self.positive_weight, self.weight)


class Calibration(NamedTuple):
    brier: float
    log_loss: float
    """Infinite if an observed outcome had probability 0: probabilities are not clipped."""
    bins: tuple[CalibrationBin, ...]

    @property
    def expected_error(self) -> float:
        total = sum(bin_.weight for bin_ in self.bins)
        error = math.fsum(
            abs(bin_.observed_rate - bin_.mean_probability) * (bin_.weight / total)
            for bin_ in self.bins
            if bin_.case_count
        )
        # Without float error, a decimal tie such as 0.0505 is displayed the same in any row order.
        return round(error, 14)


def has_probabilities(counts: ThresholdCounts) -> bool:
    return counts.is_in_unit_interval and not counts.low_is_positive


def build_bins(
    counts: ThresholdCounts,
    summarize: Callable[[int, int], tuple[int, float, WeightedConfusionMatrix]],
) -> tuple[CalibrationBin, ...]:
    """Divide `counts` into `BIN_COUNT` bins of equal width.

    `summarize(start, stop)` describes the cases at those indices of `counts`: their number, their
    mean probability, and the matrix in which only they are flagged.
    """
    bins = []
    for low, high in pairwise([-1, *(edge / BIN_COUNT for edge in range(1, BIN_COUNT + 1))]):
        start, stop = (bisect_left(counts.keys, -edge) for edge in (high, low))
        case_count, mean, matrix = summarize(start, stop)
        normalized, (tp, fp, _, _) = NormalizedConfusionMatrix(matrix), matrix.weights
        interval = compute_proportion_interval(
            normalized.compute_effective_count(["tp"]), normalized.compute_effective_count(["fp"])
        )
        weight = (tp or 0) + (fp or 0)
        bins.append(CalibrationBin(max(low, 0), high, case_count, weight, tp or 0, mean, interval))
    return tuple(bins)


def _iterate_groups(counts: ThresholdCounts) -> Iterator[tuple[bool, float, float]]:
    """Yield (outcome, probability, proportion of the total weight) for each non-empty group."""
    total = counts.positives + counts.negatives
    for previous, point in pairwise(map(counts.get_point, range(len(counts.keys)))):
        for outcome, weight in ((True, point.tp - previous.tp), (False, point.fp - previous.fp)):
            if weight:
                yield outcome, point.threshold, float(weight / total)


def compute_calibration(counts: ThresholdCounts) -> Calibration:
    """Return the losses and the bins of a short, unweighted table.

    >>> compute_calibration(ThresholdCounts.from_scores([0.5, 1.0], [0.0, 0.5])).brier
    0.125
    """
    tp, fp = counts.tp, counts.fp

    def summarize(start: int, stop: int) -> tuple[int, float, WeightedConfusionMatrix]:
        positives, negatives = tp[stop - 1] - tp[start - 1], fp[stop - 1] - fp[start - 1]
        matrix = Matrix(positives, negatives, tp[-1] - positives, fp[-1] - negatives)
        size = positives + negatives
        total = sum(
            counts.get_threshold(i) * (tp[i] + fp[i] - tp[i - 1] - fp[i - 1])
            for i in range(start, stop)
        )
        return size, total / (size or 1), WeightedConfusionMatrix.from_counts(matrix)

    likelihoods = [(p if y else 1 - p, weight) for y, p, weight in _iterate_groups(counts)]
    return Calibration(
        math.fsum(weight * (y - p) ** 2 for y, p, weight in _iterate_groups(counts)),
        math.fsum(weight * abs(math.log(p)) if p else math.inf for p, weight in likelihoods),
        build_bins(counts, summarize),
    )


class CalibrationLine(NamedTuple):
    """The logistic regression of the outcome on the logit of the probability."""

    slope: float | Missing
    intercept: float | Missing
    """With the slope fixed at 1."""
    free_intercept: float = 0
    """Of the fit that gives `slope`."""


def find_logit_limit(counts: ThresholdCounts) -> float:
    """Return the logit that stands for a probability of 1, and whose negative stands for 0.

    Such a probability was rounded, so it takes twice the most extreme odds of the others.
    """
    ends = (counts.get_threshold(i) for i in (1, 2, -2, -1) if abs(i) < len(counts.keys))
    return max([_MIN_LOGIT_LIMIT, *(abs(logit(p)) + math.log(2) for p in ends if 0 < p < 1)])


def _compute_finite_logit(probability: float, limit: float) -> float:
    return logit(probability) if 0 < probability < 1 else math.copysign(limit, probability - 0.5)


def fit_calibration_line(
    counts: ThresholdCounts, compute_sums: logistic.SumFunction | None = None
) -> CalibrationLine:
    """Fit the line to `counts`. A large table passes its own, vectorized `compute_sums`.

    >>> line = fit_calibration_line(ThresholdCounts.from_groups([(0.9, 3, 1), (0.1, 1, 3)]))
    >>> round(line.slope, 9), abs(round(line.intercept, 9))
    (0.5, 0.0)
    """
    lowest, highest = counts.score_range
    is_certain = len(counts.keys) - 1 == (lowest == 0) + (highest == 1)
    if reason := counts.check_both_classes() or (_CERTAIN if is_certain else None):
        return CalibrationLine(reason, reason)
    low, high = (_compute_finite_logit(p, find_logit_limit(counts)) for p in (lowest, highest))
    compute_sums = compute_sums or _build_sum_function(counts)
    base = math.log(counts.tp[-1] / counts.fp[-1]) - math.log(counts.unit_ratio)
    offset = logistic.fit_intercept(compute_sums, base - high, base - low, 0)
    intercept = _NO_CONVERGENCE if offset is None else offset
    # Without overlap, one class is complete by the first threshold that flags the other.
    tp, fp = counts.tp, counts.fp
    if any(bisect_left(a, a[-1]) <= bisect_left(b, 1) for a, b in ((tp, fp), (fp, tp))):
        return CalibrationLine(_CONSTANT if lowest == highest else _SEPARATED, intercept)
    if (line := logistic.fit_line(compute_sums, base, 0)) is None:
        return CalibrationLine(_NO_CONVERGENCE, intercept)
    return CalibrationLine(line[1], intercept, line[0])


def _build_sum_function(counts: ThresholdCounts) -> logistic.SumFunction:
    limit = find_logit_limit(counts)
    groups = [
        (y, _compute_finite_logit(p, limit), weight) for y, p, weight in _iterate_groups(counts)
    ]

    def compute_sums(intercept: float, slope: float) -> logistic.LogisticSums:
        terms = []
        for y, x, weight in groups:
            sign = 1 if y else -1
            error = 1 / (1 + math.exp(min(sign * (intercept + slope * x), 700)))
            residual, variance = weight * sign * error, weight * error * (1 - error)
            terms.append((residual, residual * x, variance, variance * x, variance * x * x))
        return logistic.LogisticSums(*map(math.fsum, zip(*terms, strict=True)))

    return compute_sums


def compute_net_benefit(tp: Exact, fp: Exact, total: Exact, threshold: Number) -> Value:
    """Return (`tp` - `fp` · odds of `threshold`) / `total`.

    >>> compute_net_benefit(11, 9, 100, Fraction(1, 10))
    Fraction(1, 10)
    """
    if not total:
        return Missing("undefined", "no hay ningún caso")
    if not 0 <= threshold < 1:
        return Missing("undefined", "el umbral no es una probabilidad menor que 1")
    return Fraction(tp, total) - Fraction(fp, total) * threshold / (1 - threshold)


def compute_net_benefit_interval(
    matrix: WeightedConfusionMatrix, threshold: Number, level: Number = DEFAULT_CONFIDENCE_LEVEL
) -> Interval | Missing:
    """Return the MOVER interval from the proportions of true and of false positives."""
    tp, fp, fn, tn = (weight or 0 for weight in matrix.weights)
    total = tp + fp + fn + tn
    if isinstance(value := compute_net_benefit(tp, fp, total, threshold), Missing):
        return value
    if reason := matrix.check_class_imbalance():
        return reason
    count, terms = NormalizedConfusionMatrix(matrix).compute_effective_count, []
    for cell, complement, gain in (("tp", "fn", 1), ("fp", "tn", -threshold / (1 - threshold))):
        others = [complement] if matrix.is_prevalence_fixed else {*Matrix._fields} - {cell}
        weight = getattr(matrix.weights, cell)
        trials = weight + sum(getattr(matrix.weights, other) for other in others)
        interval = compute_proportion_interval(count([cell]), count(others), level)
        terms.append(SumTerm(float(gain * (trials / total)), weight / (trials or 1), interval))
    # The two proportions are multinomial, and so negatively correlated.
    correlation = 0.0
    if tp and fp and not matrix.is_prevalence_fixed:
        correlation = -math.sqrt(Fraction(tp * fp, (total - tp) * (total - fp)))
    return compute_mover_interval(terms, [[1, correlation], [correlation, 1]])


class DecisionCurvePoint(NamedTuple):
    """The net benefit of the `model` and of flagging all cases. That of flagging none is 0."""

    threshold: float
    model: float
    flag_all: float


def compute_decision_curve(counts: ThresholdCounts) -> list[DecisionCurvePoint]:
    """Return the net benefits at each of `DECISION_THRESHOLDS`."""
    ratio = counts.unit_ratio
    total = counts.tp[-1] + ratio * counts.fp[-1]

    def compute_benefit(threshold: float, index: int) -> float:
        return (counts.tp[index] - ratio * counts.fp[index] * threshold / (1 - threshold)) / total

    return [
        DecisionCurvePoint(t, compute_benefit(t, counts.find_index(t)), compute_benefit(t, -1))
        for t in DECISION_THRESHOLDS
    ]
