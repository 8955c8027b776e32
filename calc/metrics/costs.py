"""The cost of the errors at each threshold. Costs are exact, so that ties are detected.

>>> counts = ThresholdCounts.from_groups([(0.8, 8, 2), (0.4, 2, 3), (0.2, 1, 4), (0.0125, 1, 79)])
>>> compute_cost(counts, 0.5, Costs(fp=1, fn=9))
38
>>> minimize_cost(counts, Costs(fp=1, fn=9))
CostMinimum(cost=18, thresholds=[0.2])
"""

from fractions import Fraction
from typing import NamedTuple

from calc.metrics.threshold_counts import MAX_CURVE_POINTS, CurvePoint, ThresholdCounts
from calc.metrics.values import Exact, Missing, Number

_BRANCHING_FACTOR = 4


class Costs(NamedTuple):
    """The non-negative cost of one false positive and of one false negative."""

    fp: Exact
    fn: Exact

    def compute_total(self, false_positives: Exact, false_negatives: Exact) -> Exact:
        return self.fp * false_positives + self.fn * false_negatives


class CostMinimum(NamedTuple):
    cost: Exact
    thresholds: list[float]
    """Every threshold with that cost, strictest first."""


def compute_theoretical_threshold(costs: Costs) -> Fraction | Missing:
    """Return the threshold that minimizes `costs` for calibrated probabilities."""
    if not costs.fp + costs.fn:
        return Missing("undefined", "ningún error cuesta nada")
    return Fraction(costs.fp) / (costs.fp + costs.fn)


def compute_cost(counts: ThresholdCounts, threshold: Number, costs: Costs) -> Exact:
    _, tp, fp = counts.get_operating_point(threshold)
    return costs.compute_total(fp, counts.positives - tp)


def compute_cost_curve(
    counts: ThresholdCounts, costs: Costs, max_points: int = MAX_CURVE_POINTS
) -> list[CurvePoint]:
    """Return (threshold, total cost) for drawing, from the threshold that flags nothing."""
    tp, fp, (positive_unit, negative_unit) = counts.tp, counts.fp, counts.weight_units
    fn_cost, fp_cost = float(costs.fn * positive_unit), float(costs.fp * negative_unit)
    return [
        CurvePoint(x := counts.get_threshold(i), x, fp_cost * fp[i] + fn_cost * (tp[-1] - tp[i]))
        for i in counts.sample_indices(max_points)
    ]


def minimize_cost(counts: ThresholdCounts, costs: Costs) -> CostMinimum:
    # Only the last costs are cached: a report and its charts need them at every threshold edit.
    cached_costs, minimum = counts.cache.get(CostMinimum, (None, None))
    if cached_costs == costs and isinstance(minimum, CostMinimum):
        return minimum
    thresholds = list(map(counts.get_threshold, find_min_cost_indices(counts, costs)))
    minimum = CostMinimum(compute_cost(counts, thresholds[0], costs), thresholds)
    counts.cache[CostMinimum] = costs, minimum
    return minimum


def find_min_cost_indices(counts: ThresholdCounts, costs: Costs) -> list[int]:
    """Return the indices of `counts` at which the total of `costs` is lowest, in order.

    Branch and bound: no index in a range has fewer false positives than the first or more true
    positives than the last, so a million thresholds take a few thousand evaluations.
    """
    tp, fp, last = counts.tp, counts.fp, len(counts.tp) - 1
    fn_cost, fp_cost = costs.fn * counts.weight_units[0], costs.fp * counts.weight_units[1]
    # Integers in the same ratio. Totals are relative to that of flagging nothing.
    tp_gain, fp_loss = (
        Fraction(fn_cost, fp_cost).as_integer_ratio() if fp_cost else (fn_cost > 0, 0)
    )
    best, starts, size = 0, [0], 1
    while size <= last:
        size *= _BRANCHING_FACTOR
    while size > 1:
        parent_size, size = size, size // _BRANCHING_FACTOR
        starts = [i for s in starts for i in range(s, min(s + parent_size, last + 1), size)]
        best = min(best, *[fp_loss * fp[i] - tp_gain * tp[i] for i in starts])
        starts = [
            i for i in starts if fp_loss * fp[i] - tp_gain * tp[min(i + size - 1, last)] <= best
        ]
    return starts
