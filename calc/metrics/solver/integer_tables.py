"""Enumeration of the integer tables inside a cone, within a budget of search nodes."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, count

from calc.metrics.solver.cone import Cone, reduce_vector
from calc.metrics.solver.quantities import (
    CELL_IDS,
    COUNTS,
    LIKELIHOOD_RATIOS,
    UNIT,
    Datum,
    Vector,
    build_excess_form,
    combine_vectors,
    evaluate_form,
)
from calc.metrics.values import Number

_CELL_FORMS = [COUNTS[cell] for cell in CELL_IDS]


class SearchLimitError(Exception):
    """The search used up its `NodeBudget`."""


class NodeBudget:
    """A limit on work that, unlike a timeout, gives the same result on every machine."""

    def __init__(self, node_count: int) -> None:
        self.remaining = node_count

    def consume(self, node_count: int = 1) -> None:
        self.remaining -= node_count
        if self.remaining < 0:
            raise SearchLimitError


def compute_ratio_terms(quantity: str, table: Vector) -> tuple[int, int]:
    """Return the numerator and the denominator of the likelihood ratio `quantity` in `table`."""
    a, b = (table[CELL_IDS.index(cell)] for cell in LIKELIHOOD_RATIOS[quantity])
    tp, fp, fn, tn, _ = table
    return a * (fp + tn), b * (tp + fn)


def _compute_width(cone: Cone, index: int) -> Number:
    bounds = cone.find_bounds(_CELL_FORMS[index])
    return bounds.high - bounds.low if bounds and bounds.high < math.inf else math.inf


def _order_cells(cone: Cone) -> list[int]:
    """Return the cells' indices, each with the narrowest range once the previous ones are fixed."""
    point, remaining, order = cone.build_interior_point(), [0, 1, 2, 3], []
    while len(remaining) > 1:
        widths = [_compute_width(cone, index) for index in remaining]
        order.append(index := remaining.pop(widths.index(min(widths))))
        value = Fraction(point[index], point[-1])
        cone = cone.add_equation(build_excess_form(_CELL_FORMS[index], UNIT, value))
    return order + remaining


def _project_inequalities(cone: Cone, order: Sequence[int]) -> list[list[Vector]]:
    """Return, for each cell in `order`, the inequalities that bound it given the previous cells.

    This is Fourier-Motzkin elimination. An inequality is redundant, and is dropped, if it is active
    at no ray of `cone`.
    """
    active_rays = {
        form: sum(1 << ray for ray, mask in enumerate(cone.active_masks) if mask >> index & 1)
        for index, form in enumerate(cone.inequalities)
    }
    levels: list[list[Vector]] = []
    for index in reversed(order):
        forms = [form for form, rays in active_rays.items() if rays]
        levels.insert(0, [form for form in forms if form[index]])
        projected = {form: active_rays[form] for form in forms if not form[index]}
        upper_bounds = [form for form in forms if form[index] < 0]
        for lower in forms if len(levels) < len(order) - 1 else ():
            for upper in upper_bounds if lower[index] > 0 else ():
                if rays := active_rays[lower] & active_rays[upper]:
                    form = combine_vectors(lower[index], upper, -upper[index], lower)
                    projected[reduce_vector(form)] = rays
        active_rays = projected
    # The rays give the first cell's range, which spares the largest elimination.
    first = _CELL_FORMS[order[0]]
    bounds = cone.find_bounds(first)
    assert bounds, "the cone is not empty"
    levels[0] = [combine_vectors(1, first, -math.ceil(bounds.low), UNIT)]
    if bounds.high < math.inf:
        levels[0].append(combine_vectors(-1, first, math.floor(bounds.high), UNIT))
    return levels


def _fits_ratio(table: Vector, ratio: Datum) -> bool:
    numerator, denominator = compute_ratio_terms(ratio.quantity, table)
    return abs(Fraction(numerator, denominator) - ratio.value) <= ratio.tolerance


def iterate_integer_tables(
    cone: Cone, ratios: Sequence[Datum], budget: NodeBudget
) -> Iterator[Vector]:
    """Yield each integer table of `cone` that fits the likelihood `ratios`.

    `cone` must be non-empty and built with `is_integral`. Raise `SearchLimitError` once `budget`
    is used up.
    """
    order = _order_cells(cone)
    levels = _project_inequalities(cone, order)

    def extend_table(table: Vector, depth: int) -> Iterator[Vector]:
        index, low, high = order[depth], 0, None
        budget.consume(1 + len(levels[depth]) // 4)
        for form in levels[depth]:
            rest, coefficient = evaluate_form(form, table), form[index]
            if coefficient > 0:
                low = max(low, -(rest // coefficient))
            elif high is None or rest // -coefficient < high:
                high = rest // -coefficient
        # Tables are densest in the middle of a range, so a large set reaches its limit sooner.
        middle = low if high is None else (low + high + 1) // 2
        values = count(low) if high is None else chain(range(middle, high + 1), range(low, middle))
        for value in values if high is None or low <= high else ():
            extended = (*table[:index], value, *table[index + 1 :])
            if depth < len(order) - 1:
                yield from extend_table(extended, depth + 1)
            else:
                budget.consume(1 + 2 * len(ratios))
                if all(_fits_ratio(extended, ratio) for ratio in ratios):
                    yield extended

    return extend_table(UNIT, 0)
