"""Confidence intervals for proportions and for the metrics of a binary matrix."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from calc.metrics import binomial, delta
from calc.metrics.binary import RECALL, SPECIFICITY, BinaryMetric, build_bindings, compute_metric
from calc.metrics.expression import DivisionByZeroError
from calc.metrics.matrix import Matrix
from calc.metrics.normal import compute_critical_value
from calc.metrics.record import MOVER, IntervalRule
from calc.metrics.values import Missing, Number
from calc.metrics.weighted_matrix import (
    CELLS_BY_TRUE_CLASS,
    EffectiveCount,
    NormalizedConfusionMatrix,
    WeightedConfusionMatrix,
)

DEFAULT_CONFIDENCE_LEVEL = Fraction(95, 100)
MIN_CONFIDENCE_LEVEL = Fraction(1, 2)
MAX_CONFIDENCE_LEVEL = Fraction(9999, 10_000)

NO_METHOD = Missing("undefined", "no hay un método fiable para esta cifra")


class Interval(NamedTuple):
    low: Number
    high: Number


type IntervalMethod = Callable[[Any, Any, Number], Interval]
"""A function of (successes, trials ≥ 1, confidence level) that returns an interval."""


def clamp_below_one(value: float) -> float:
    """Clamp `value`, which is mathematically below 1, to the largest float below 1."""
    return min(value, math.nextafter(1, 0))


def expand_to_include(interval: Interval, value: Number) -> Interval:
    """Expand `interval` to include `value`, which rounding or pseudo-cases can leave outside."""
    return Interval(min(interval.low, value), max(interval.high, value))


def _build_from_lower_odds(
    compute_lower_odds: Callable[[Any, Any, Number], float],
    successes: float,
    trials: float,
    level: Number,
) -> Interval:
    """Build an interval from a lower limit of the odds: the upper limit is that of the failures."""
    failures = trials - successes
    return Interval(
        clamp_below_one(1 / (1 + 1 / compute_lower_odds(successes, failures, level)))
        if successes
        else 0,
        clamp_below_one(1 / (1 + compute_lower_odds(failures, successes, level)))
        if failures
        else 1,
    )


def _compute_wilson_odds(successes: float, failures: float, level: Number) -> float:
    # This root of Wilson's equation, solved for the odds, has no cancellation.
    z, trials, product = compute_critical_value(level), successes + failures, successes * failures
    root_term = z * math.sqrt(trials * (z * z * trials + 4 * product))
    return 2 * successes * successes / (2 * product + z * z * trials + root_term)


def _compute_exact_odds(successes: int, failures: int, level: Number) -> float:
    initial_odds = _compute_wilson_odds(successes - 0.5, failures + 0.5, level)
    return binomial.solve_odds_for_tail(successes, failures, float(1 - level) / 2, initial_odds)


def compute_wilson_interval(
    successes: float, trials: float, level: Number = DEFAULT_CONFIDENCE_LEVEL
) -> Interval:
    """Return Wilson's score interval for `successes` out of `trials`.

    >>> [round(limit, 4) for limit in compute_wilson_interval(8, 12)]
    [0.3906, 0.8619]
    """
    return _build_from_lower_odds(_compute_wilson_odds, successes, trials, level)


# Cached because editing one cell leaves the counts of several metrics unchanged.
@lru_cache(maxsize=64)
def compute_exact_interval(
    successes: int, trials: int, level: Number = DEFAULT_CONFIDENCE_LEVEL
) -> Interval:
    """Return the Clopper-Pearson interval, whose coverage is never below `level`.

    >>> [round(limit, 4) for limit in compute_exact_interval(8, 12)]
    [0.3489, 0.9008]
    """
    return _build_from_lower_odds(_compute_exact_odds, successes, trials, level)


def compute_proportion_interval(
    successes: EffectiveCount,
    failures: EffectiveCount,
    level: Number = DEFAULT_CONFIDENCE_LEVEL,
    method: IntervalMethod = compute_wilson_interval,
) -> Interval:
    """Return the interval of the proportion of the weight that `successes` have.

    It is the interval of the effective counts, with its odds multiplied by the ratio of their
    unit weights.
    """
    interval = method(successes.size, successes.size + failures.size, level)
    return _scale_odds(interval, successes.unit / failures.unit)


def _scale_odds(interval: Interval, factor: float) -> Interval:
    if factor == 1:
        return interval
    return Interval(
        *(
            p if p in (0, 1) else clamp_below_one(factor * p / (factor * p + (1 - p)))
            for p in interval
        )
    )


def _split_cells(metric: BinaryMetric) -> tuple[frozenset[str], frozenset[str]]:
    """Return the ids of the success cells and of the failure cells. F1 has those of Jaccard's J."""
    successes, trials = (operand.symbols for operand in metric.formula.operands)
    return successes, trials - successes


def count_successes_and_trials(metric: BinaryMetric, matrix: Matrix) -> tuple[int, int]:
    """Return the (successes, trials) in `matrix` on which the interval of `metric` is based."""
    successes, failures = (sum(getattr(matrix, c) for c in cells) for cells in _split_cells(metric))
    return successes, successes + failures


def _apply_proportion_rule(
    metric: BinaryMetric, matrix: NormalizedConfusionMatrix, level: Number, method: IntervalMethod
) -> Interval:
    successes, failures = map(matrix.compute_effective_count, _split_cells(metric))
    return compute_proportion_interval(successes, failures, level, method)


def _apply_jaccard_rule(
    metric: BinaryMetric, matrix: NormalizedConfusionMatrix, level: Number, method: IntervalMethod
) -> Interval:
    """Return the interval of F1, whose odds are twice those of the proportion J = TP/(TP+FP+FN)."""
    return _scale_odds(_apply_proportion_rule(metric, matrix, level, method), 2)


def _apply_mover_rule(
    metric: BinaryMetric, matrix: NormalizedConfusionMatrix, level: Number, method: IntervalMethod
) -> Interval:
    """Move recall and specificity to their limits in turn, and add the changes in quadrature."""
    tp, fp, fn, tn = matrix.weights.values()
    positives, negatives = tp + fn, fp + tn
    recalls, specificities = (
        _apply_proportion_rule(m, matrix, level, method) for m in (RECALL, SPECIFICITY)
    )

    def compute_shift(**changed_cells: float) -> float:
        cells: dict[str, Any] = {"tp": tp, "fp": fp, "fn": fn, "tn": tn} | changed_cells
        try:
            return metric.formula.evaluate(cells) - value
        except DivisionByZeroError:
            return 0

    value = float(metric.formula.evaluate(build_bindings(matrix.source.weights)))
    shifts = [
        [compute_shift(tp=limit * positives, fn=(1 - limit) * positives) for limit in recalls],
        [
            compute_shift(tn=limit * negatives, fp=(1 - limit) * negatives)
            for limit in specificities
        ],
    ]
    down, up = (
        math.hypot(*[select_side(0, *pair) for pair in shifts]) for select_side in (min, max)
    )
    return Interval(max(value - down, metric.bounds[0]), min(value + up, metric.bounds[1]))


def _apply_log_rule(
    metric: BinaryMetric, matrix: NormalizedConfusionMatrix, level: Number, _: IntervalMethod
) -> Interval:
    assert metric.interval
    low, high = delta.compute_log_limits(metric.interval, matrix, compute_critical_value(level))
    value = compute_metric(metric, matrix.source.weights)
    assert not isinstance(value, Missing)
    return expand_to_include(Interval(low, high), value)


def _apply_fisher_rule(
    metric: BinaryMetric, matrix: NormalizedConfusionMatrix, level: Number, _: IntervalMethod
) -> Interval:
    weights, squares = (
        [[s[cell] for cell in row] for row in CELLS_BY_TRUE_CLASS]
        for s in (matrix.weights, matrix.compute_effective_squares())
    )
    low, high = delta.compute_agreement_limits(
        metric.id, weights, squares, compute_critical_value(level)
    )
    value = metric.formula.evaluate(build_bindings(matrix.source.weights))
    return expand_to_include(Interval(low, clamp_below_one(high)), value)


_RULES = {
    "proportion": _apply_proportion_rule,
    "jaccard": _apply_jaccard_rule,
    "mover": _apply_mover_rule,
    "log": _apply_log_rule,
    "fisher": _apply_fisher_rule,
}


def compute_metric_interval(
    metric: BinaryMetric,
    matrix: Matrix,
    level: Number = DEFAULT_CONFIDENCE_LEVEL,
    method: IntervalMethod = compute_wilson_interval,
) -> Interval | Missing:
    """Return the interval of `metric` on the counts in `matrix`, by the rule in its record.

    `method` is used wherever that rule is based on proportions.

    >>> from calc.metrics.binary import F1
    >>> [round(limit, 4) for limit in compute_metric_interval(F1, Matrix(8, 2, 4, None))]
    [0.4916, 0.8803]
    """
    if isinstance(value := compute_metric(metric, matrix), Missing):
        return value
    if metric.interval is None:
        return NO_METHOD
    return _RULES[metric.interval.kind](
        metric,
        NormalizedConfusionMatrix(WeightedConfusionMatrix.from_counts(matrix)),
        level,
        method,
    )


def compute_weighted_interval(
    metric: BinaryMetric, matrix: WeightedConfusionMatrix, level: Number = DEFAULT_CONFIDENCE_LEVEL
) -> Interval | Missing:
    """Return the interval of `metric` on weighted cases. Scaling all weights does not change it."""
    if isinstance(value := compute_metric(metric, matrix.weights), Missing):
        return value
    if metric.interval is None:
        return NO_METHOD
    if reason := matrix.check_class_imbalance():
        return reason
    if matrix.is_prevalence_fixed and metric.higher_is_better is None:
        return Missing("undefined", "la prevalencia se ha fijado, no se ha estimado")
    return _RULES[select_interval_rule(metric.interval, matrix).kind](
        metric, NormalizedConfusionMatrix(matrix), level, compute_wilson_interval
    )


def select_interval_rule(
    default_rule: IntervalRule, matrix: WeightedConfusionMatrix
) -> IntervalRule:
    """Return the rule for `matrix`. At a fixed prevalence only recall and specificity are
    random.
    """
    return MOVER if matrix.is_prevalence_fixed and default_rule.kind != "log" else default_rule


def compute_sample_size(
    expected: Number, margin: Number, level: Number = DEFAULT_CONFIDENCE_LEVEL
) -> int:
    """Return the fewest trials whose Wilson interval at `expected` is at most 2·`margin` wide.

    >>> compute_sample_size(Fraction(2, 3), Fraction(5, 100))
    339
    """
    variance, square = float(expected * (1 - expected)), float(margin) ** 2
    root = math.sqrt(variance * variance + square * (1 - 4 * variance))
    return max(
        1, math.ceil(compute_critical_value(level) ** 2 * ((variance + root) / (2 * square) - 1))
    )
