"""What a solution says about each quantity: its value if that is fixed, and otherwise its range."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from calc.metrics import binary
from calc.metrics.binary import BinaryMetric, compute_metric
from calc.metrics.matrix import Matrix
from calc.metrics.solver.cone import Bounds, Cone, TableSet, find_quotient_bounds
from calc.metrics.solver.integer_tables import compute_ratio_terms
from calc.metrics.solver.quantities import (
    COUNTS,
    LIKELIHOOD_RATIOS,
    MARGIN_IDS,
    QUOTIENTS,
    UNIT,
    Vector,
    scale_vector,
)
from calc.metrics.values import Missing, Value

UNKNOWN = Missing("unknown", "los datos no lo fijan")
UNDEFINED = Missing("undefined", "su denominador vale 0")
NONLINEAR_METRICS = (
    binary.LR_POSITIVE,
    binary.LR_NEGATIVE,
    binary.BALANCED_ACCURACY,
    binary.YOUDEN,
    binary.DIAGNOSTIC_OR,
    binary.MCC,
    binary.KAPPA,
)
_INTERIOR_SAMPLE_COUNT = 3


class QuantityEstimate(NamedTuple):
    value: Value
    bounds: Bounds | None = None
    """The range of an unknown `value`. Equal bounds mean that it may also be 0/0."""


def estimate_quotient(tables: TableSet, numerator: Vector, denominator: Vector) -> QuantityEstimate:
    if not (bounds := tables.find_bounds(numerator, denominator)):
        return QuantityEstimate(UNDEFINED)
    if bounds.low == bounds.high and not tables.can_be_zero(denominator):
        return QuantityEstimate(bounds.low)
    return QuantityEstimate(UNKNOWN, bounds)


def _iterate_samples(tables: TableSet) -> Iterator[Vector]:
    """Yield tables among which a metric is constant only if it is in all of `tables`.

    In a cone they are generic interior points, and a table for each margin that can be 0.
    """
    if not isinstance(tables, Cone):
        yield from tables.points
        return
    is_ray = sum(any(point[:-1]) for point in tables.points) <= 1
    yield from map(tables.build_interior_point, range(1 if is_ray else _INTERIOR_SAMPLE_COUNT))
    for margin in MARGIN_IDS:
        if tables.can_be_zero(COUNTS[margin]):
            yield tables.select_zeros(COUNTS[margin]).build_interior_point()


def _is_same_value(first: Value, second: Value) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return math.isclose(first, second, rel_tol=1e-14)
    return first == second


def _find_ratio_bounds(tables: TableSet, quantity: str) -> Bounds | None:
    if not isinstance(tables, Cone):
        terms = [compute_ratio_terms(quantity, table) for table in tables.points]
        return find_quotient_bounds(*zip(*terms, strict=True))
    quotient = tables.linearize_ratio(quantity)
    return tables.find_bounds(*quotient) if quotient else None


def _estimate_nonlinear(
    tables: TableSet, samples: Sequence[Matrix], metric: BinaryMetric
) -> QuantityEstimate:
    first = compute_metric(metric, samples[0])
    if all(_is_same_value(first, compute_metric(metric, sample)) for sample in samples[1:]):
        return QuantityEstimate(first)
    is_ratio = metric.id in LIKELIHOOD_RATIOS
    return QuantityEstimate(UNKNOWN, _find_ratio_bounds(tables, metric.id) if is_ratio else None)


def estimate_quantities(tables: TableSet) -> dict[str, QuantityEstimate]:
    """Estimate each of `QUOTIENTS` and `NONLINEAR_METRICS` over the non-empty `tables`."""
    samples = [Matrix(*point[:-1]) for point in _iterate_samples(tables)]
    return {
        **{key: estimate_quotient(tables, *quotient) for key, quotient in QUOTIENTS.items()},
        **{metric.id: _estimate_nonlinear(tables, samples, metric) for metric in NONLINEAR_METRICS},
    }


def estimate_costs(
    tables: TableSet, costs: Sequence[Fraction]
) -> tuple[QuantityEstimate, QuantityEstimate]:
    """Return the total cost and the cost per case, for the `costs` of TP, FP, FN and TN."""
    scale = math.lcm(*(cost.denominator for cost in costs))
    form = (*(int(cost * scale) for cost in costs), 0)
    total_cost = estimate_quotient(tables, form, scale_vector(scale, UNIT))
    return total_cost, estimate_quotient(tables, form, scale_vector(scale, COUNTS["total"]))
