"""Design effects: how many times dependence within units multiplies a metric's variance.

A case's term is its weight times its influence on the metric. With independent rows the variance
is the sum of the squared terms; with units, it is the sum of the squares of each unit's total.
An interval for independent rows applies to units once its variance is multiplied by their ratio.
"""

from collections.abc import Callable, Collection, Mapping

import numpy as np

from calc.metrics.agreement import LINEAR, QUADRATIC, UNWEIGHTED
from calc.metrics.expression import DivisionByZeroError
from calc.metrics.matrix import Matrix
from calc.metrics.values import Number
from calc.predictions.dataset import Floats

KAPPA_EXPONENTS = {"kappa": UNWEIGHTED, "linear_kappa": LINEAR, "quadratic_kappa": QUADRATIC}
_MIN_DESIGN_EFFECT = 0.5
"""A lower estimate is more likely to be noise than a negative correlation within units."""
_MIN_INFLUENTIAL_UNITS = 5
_RELATIVE_STEP = 1e-6
NEGLIGIBLE_INFLUENCE = 1e-7


def compute_design_effect(unit_terms: Floats, absolute_terms: Floats, row_variance: float) -> float:
    """`unit_terms` and `absolute_terms` have each unit's sum of terms and of their magnitudes.

    If a few units dominate the variance, assume that no terms cancel within a unit.
    """
    if not row_variance:
        return 1
    bounds = np.square(absolute_terms) / row_variance
    upper_bound = float(bounds.sum())
    if upper_bound**2 < _MIN_INFLUENTIAL_UNITS * float(bounds @ bounds):
        return max(upper_bound, 1)
    return max(float(unit_terms @ unit_terms) / row_variance, _MIN_DESIGN_EFFECT)


def compute_cell_influences(
    evaluate: Callable[[Mapping[str, float]], Number],
    used_cells: Collection[str],
    proportions: Floats,
    is_prevalence_fixed: bool,
) -> Floats:
    """Return the influence on a binary metric of a case in each cell, by numerical derivatives.

    `evaluate` computes the metric from `used_cells`, whose weights are in `proportions`. Where the
    metric is at a bound and no case moves it, every case in those cells has the influence 1.
    """
    cells, influences = dict(zip(Matrix._fields, proportions.tolist(), strict=True)), np.zeros(4)
    try:
        for index, (cell, weight) in enumerate(cells.items()):
            if step := weight * _RELATIVE_STEP:
                above, below = (evaluate(cells | {cell: weight + s}) for s in (step, -step))
                influences[index] = (above - below) / (2 * step)
    except DivisionByZeroError:
        influences[:] = 0
    for stratum in ([0, 2], [1, 3]) if is_prevalence_fixed else ([0, 1, 2, 3],):
        weights = proportions[stratum]
        influences[stratum] -= influences[stratum] @ weights / (weights.sum() or 1)
    if np.abs(influences) @ proportions < NEGLIGIBLE_INFLUENCE:
        return np.array([cell in used_cells for cell in cells], np.float64)
    return influences


def compute_class_influences(metric_id: str, proportions: Floats) -> Floats:
    """Return the influence on a multiclass metric of a case in each cell of `proportions`, up to
    a constant and a scale. MCC takes those of kappa, which it approximates closely.
    """
    size = len(proportions)
    is_correct, correct = np.eye(size), proportions.diagonal()
    true, predicted = proportions.sum(axis=1), proportions.sum(axis=0)

    def divide_safely(numerator: Floats, denominator: Floats) -> Floats:
        return numerator / np.where(denominator > 0, denominator, 1)

    influences: Floats
    match metric_id:
        case "accuracy":
            influences = is_correct
        case "balanced_accuracy" | "macro_recall":
            influences = divide_safely(is_correct - divide_safely(correct, true), true).T
        case "macro_precision":
            influences = divide_safely(is_correct - divide_safely(correct, predicted), predicted)
        case "macro_f1" | "weighted_f1":
            f1 = divide_safely(2 * correct, true + predicted)
            is_weighted = metric_id == "weighted_f1"
            by_column = divide_safely(
                (is_correct - f1) * (true if is_weighted else 1), true + predicted
            )
            influences = by_column + by_column.T + is_weighted * f1[:, None]
        case _:
            grades = np.arange(size, dtype=np.float64)
            exponent = KAPPA_EXPONENTS.get(metric_id, UNWEIGHTED)
            distances = np.abs(grades[:, None] - grades) ** exponent * (1 - is_correct)
            ratio = (distances * proportions).sum() / (true @ distances @ predicted or 1)
            influences = distances - ratio * ((distances @ predicted)[:, None] + distances @ true)
    return influences
