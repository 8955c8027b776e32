"""Solves a problem: classifies its data as sufficient, insufficient or contradictory."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations, islice
from typing import Literal, NamedTuple

from calc.metrics.solver.cone import Cone, TableSet
from calc.metrics.solver.constraints import build_cone, has_scale
from calc.metrics.solver.integer_tables import NodeBudget, SearchLimitError, iterate_integer_tables
from calc.metrics.solver.quantities import (
    CELL_IDS,
    COUNTS,
    QUOTIENTS,
    Datum,
    evaluate_form,
)

MAX_TABLES = 1000
_MAX_SEARCH_NODES = 120_000
_MAX_EXISTENCE_NODES = 4000
_MAX_EXACT_SUBSETS, _MAX_ROUNDED_SUBSETS = 1500, 130
_SUGGESTED_COUNTS = ("total", "positives", "predicted_positives", "tp")
_SUGGESTED_RATES = ("prevalence", "recall", "specificity", "precision", "npv", "accuracy")


class Solution(NamedTuple):
    status: Literal["unique", "partial", "several", "impossible"]
    tables: TableSet
    """The integer tables if they were all enumerated, and otherwise a `Cone`."""
    unused: tuple[Datum, ...] = ()
    """Likelihood ratios that `tables` does not take into account."""
    conflict: tuple[Datum, ...] = ()
    """If `status` is `impossible`, a smallest subset of the data that no table fits."""


class SearchTooLargeError(Exception):
    """There are too many candidate tables. Stating the count `quantity` would narrow them."""

    def __init__(self, quantity: str) -> None:
        self.quantity = quantity


def _find_conflict(
    data: tuple[Datum, ...], is_impossible: Callable[[Sequence[Datum]], bool], max_subsets: int
) -> tuple[Datum, ...]:
    """Return a smallest impossible subset of `data`.

    If none is among the `max_subsets` smallest, return one from which no datum can be removed.
    """
    subsets = (subset for size in range(1, len(data)) for subset in combinations(data, size))
    if conflict := next(filter(is_impossible, islice(subsets, max_subsets)), None):
        return conflict
    for datum in reversed(data):
        if is_impossible(others := tuple(other for other in data if other is not datum)):
            data = others
    return data


def _is_unique(cone: Cone, data: Sequence[Datum]) -> bool:
    if all(cone.is_constant(COUNTS[cell]) for cell in CELL_IDS):
        return True
    # With rates and no scale, the shares of the total are all that can be fixed.
    return (
        not has_scale(data)
        and any(datum.quantity not in COUNTS for datum in data)
        and all(cone.is_constant(COUNTS[cell], COUNTS["total"]) for cell in CELL_IDS)
    )


def solve_exact(data: tuple[Datum, ...]) -> Solution:
    """Solve for non-negative real cells. No datum may have a tolerance.

    >>> data = {"precision": "0.4", "npv": "0.95", "prevalence": "0.1"}
    >>> solution = solve_exact(tuple(Datum(key, Fraction(text)) for key, text in data.items()))
    >>> solution.status, solution.tables.find_bounds(*QUOTIENTS["recall"]).low
    ('unique', Fraction(4, 7))
    """
    cone, unused = build_cone(data)
    if cone.is_empty():
        conflict = _find_conflict(
            data, lambda subset: build_cone(subset)[0].is_empty(), _MAX_EXACT_SUBSETS
        )
        return Solution("impossible", cone, conflict=conflict)
    return Solution("unique" if _is_unique(cone, data) else "partial", cone, unused)


def _lacks_integer_table(data: Sequence[Datum], budget: NodeBudget) -> bool:
    """Return whether it is proved, within `budget`, that no integer table fits `data`."""
    cone, unused = build_cone(data, is_integral=True)
    if cone.is_empty() or not has_scale(data):
        return cone.is_empty()
    # An unbounded search never ends, so it gets only a small share of the budget.
    node_count = budget.remaining if _is_bounded(cone) else _MAX_EXISTENCE_NODES
    share = NodeBudget(node_count := min(node_count, budget.remaining))
    try:
        return next(iterate_integer_tables(cone, unused, share), None) is None
    except SearchLimitError:
        return False
    finally:
        budget.remaining -= node_count - share.remaining


def _is_bounded(cone: Cone) -> bool:
    bounds = cone.find_bounds(COUNTS["total"])
    return bounds is not None and bounds.high < math.inf


def solve_rounded(data: tuple[Datum, ...]) -> Solution:
    """Solve for integer cells. Raise `SearchTooLargeError` if that takes too many steps.

    The status is `partial` if the data do not bound the total. Past `MAX_TABLES` it is `several`,
    with a cone that contains all the tables.
    """
    cone, unused = build_cone(data, is_integral=True)
    budget = NodeBudget(_MAX_SEARCH_NODES)
    if not cone.is_empty() and _is_bounded(cone):
        # With no scale, a bounded cone holds only the empty table.
        try:
            tables = sorted(islice(iterate_integer_tables(cone, unused, budget), MAX_TABLES + 1))
        except SearchLimitError:
            free_counts = (key for key in _SUGGESTED_COUNTS if not cone.is_constant(COUNTS[key]))
            raise SearchTooLargeError(next(free_counts)) from None
        if len(tables) > MAX_TABLES:
            return Solution("several", cone, unused)
        if tables:
            return Solution("several" if tables[1:] else "unique", TableSet(tables))
    elif not _lacks_integer_table(data, budget):
        return Solution("partial", cone, unused)
    conflict = _find_conflict(
        data, lambda subset: _lacks_integer_table(subset, budget), _MAX_ROUNDED_SUBSETS
    )
    return Solution("impossible", TableSet(()), conflict=conflict)


def list_free_quantities(tables: TableSet, data: Sequence[Datum]) -> list[str]:
    """Return the common quantities that `data` do not state and that vary among `tables`."""
    stated = {datum.quantity for datum in data}
    candidates = (*_SUGGESTED_COUNTS[:2], *_SUGGESTED_RATES, *CELL_IDS)
    return [
        quantity
        for quantity in (candidates if has_scale(data) else _SUGGESTED_RATES)
        if quantity not in stated
        and (bounds := tables.find_bounds(*QUOTIENTS[quantity]))
        and bounds.low != bounds.high
    ]


def find_missing_quantities(data: tuple[Datum, ...]) -> list[str]:
    """Return quantities whose values, added to the exact `data`, would fix the table."""
    missing: list[str] = []
    cone, _ = build_cone(data)
    while not _is_unique(cone, data):
        point = cone.build_interior_point()
        for quantity in list_free_quantities(cone, data):
            value = Fraction(*(evaluate_form(form, point) for form in QUOTIENTS[quantity]))
            extended = (*data, Datum(quantity, value))
            # The point may contradict a likelihood ratio that `quantity` makes linear.
            if not (narrowed := build_cone(extended)[0]).is_empty():
                cone, data = narrowed, extended
                missing.append(quantity)
                break
        else:
            return [*missing, *list_free_quantities(cone, data)[:1]] or ["total"]
    return missing
