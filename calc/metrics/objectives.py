"""Selecting a threshold by an objective. Among equally good thresholds, the strictest wins.

>>> counts = ThresholdCounts.from_groups([(0.8, 8, 2), (0.4, 2, 3), (0.2, 1, 4), (0.0125, 1, 79)])
>>> select_threshold(counts, ThresholdObjective("recall", Fraction(9, 10)))
0.2
>>> select_threshold(counts, ThresholdObjective("precision", Fraction(9, 10)))
Infeasible(best=Fraction(4, 5))
"""

import math
from bisect import bisect_left, bisect_right
from fractions import Fraction
from typing import Literal, NamedTuple

from calc.metrics.costs import Costs, find_min_cost_indices
from calc.metrics.threshold_counts import NO_NEGATIVES, NO_POSITIVES, ThresholdCounts
from calc.metrics.values import Exact, Missing

type ObjectiveKind = Literal[
    "cost", "youden", "f1", "recall", "specificity", "precision", "capacity", "capacity_share"
]


class ThresholdObjective(NamedTuple):
    kind: ObjectiveKind
    target: Exact = 0
    """The minimum recall, specificity or precision, or the maximum weight or proportion flagged."""
    costs: Costs = Costs(1, 1)


class Infeasible(NamedTuple):
    best: Fraction | Missing
    """The highest value of the objective's metric at any threshold, or why it is undefined."""


def select_threshold(counts: ThresholdCounts, objective: ThresholdObjective) -> float | Infeasible:
    """Return the observed score, or `flag_none_threshold`, that best meets `objective`."""
    index = _select_index(counts, objective)
    return index if isinstance(index, Infeasible) else counts.get_threshold(index)


def _select_index(counts: ThresholdCounts, objective: ThresholdObjective) -> int | Infeasible:
    tp, fp, target = counts.tp, counts.fp, objective.target
    match objective.kind:
        case "cost":
            return find_min_cost_indices(counts, objective.costs)[0]
        case "capacity":
            return _fill_capacity(counts, target)
        case "capacity_share":
            return _fill_capacity(counts, target * (counts.positives + counts.negatives))
        case "youden" | "specificity" if not counts.negatives:
            return Infeasible(NO_NEGATIVES)
        case _ if not counts.positives:
            return Infeasible(NO_POSITIVES)
        case "youden":
            return find_min_cost_indices(counts, Costs(counts.positives, counts.negatives))[0]
        case "f1":
            return _maximize_f1(counts)
        case "recall":
            return bisect_left(tp, math.ceil(target * tp[-1]))
        case "specificity":
            return bisect_left(tp, tp[bisect_right(fp, math.floor((1 - target) * fp[-1])) - 1])
    return _maximize_recall_at_precision(counts, target)


def _maximize_f1(counts: ThresholdCounts) -> int:
    """Dinkelbach's method: F1 exceeds f exactly where the cost at (f, 2 - f) is lower."""
    f1, index = Fraction(0), bisect_left(counts.tp, counts.tp[-1])
    while True:
        _, tp, fp = counts.get_point(index)
        previous_f1, f1 = f1, Fraction(2 * tp, tp + fp + counts.positives)
        if f1 in (previous_f1, 1):
            return index
        index = find_min_cost_indices(counts, Costs(f1, 2 - f1))[0]


def _maximize_recall_at_precision(counts: ThresholdCounts, target: Exact) -> int | Infeasible:
    tp, fp, index = counts.tp, counts.fp, len(counts.tp) - 1
    if target:
        positive_unit, negative_unit = counts.weight_units
        fp_per_tp = Fraction((1 - target) * positive_unit, target * negative_unit)
        numerator, denominator = fp_per_tp.as_integer_ratio()
        # A stricter threshold has no more true positives, so it allows no more false positives.
        while fp[index] > (max_fp := tp[index] * numerator // denominator):
            index = bisect_right(fp, max_fp, 0, index) - 1
    if tp[index]:
        return bisect_left(tp, tp[index])
    return Infeasible(_maximize_precision(counts))


def _maximize_precision(counts: ThresholdCounts) -> Fraction:
    """Dinkelbach's method: precision exceeds p exactly where the cost at (p, 1 - p) is lower."""
    precision = counts.prevalence
    while index := find_min_cost_indices(counts, Costs(precision, 1 - precision))[0]:
        _, tp, fp = counts.get_point(index)
        precision = Fraction(tp, tp + fp)
    return precision


def _fill_capacity(counts: ThresholdCounts, capacity: Exact) -> int:
    indices = range(len(counts.keys))
    return bisect_right(indices, capacity, key=lambda i: sum(counts.get_point(i)[1:])) - 1
