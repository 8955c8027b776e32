"""Everything that the page shows about one set of data, computed once per edit."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from calc.lessons.solver.data_fields import MODE, ROUNDED, list_data
from calc.metrics.solver.cone import Bounds
from calc.metrics.solver.constraints import has_scale
from calc.metrics.solver.estimates import QuantityEstimate, estimate_quantities
from calc.metrics.solver.quantities import COUNTS, Datum
from calc.metrics.solver.solution import Solution, solve_exact, solve_rounded
from calc.metrics.solver.steps import Step, derive_rates, derive_table, select_base
from calc.ui.form import Form


class Analysis(NamedTuple):
    data: tuple[Datum, ...]
    is_rounded: bool
    solution: Solution
    estimates: Mapping[str, QuantityEstimate] = {}
    """Empty if the solution is `impossible`."""
    base: str | None = None
    """The count whose size is assumed in `values` and `table_steps`."""
    values: Mapping[str, Fraction] = {}
    table_steps: tuple[Step, ...] = ()
    rate_steps: Mapping[str, Step] = {}

    def is_stated(self, quantity: str) -> bool:
        """Return whether the exact value of `quantity` is one of the data."""
        return any(datum.quantity == quantity and not datum.tolerance for datum in self.data)


def _round_bounds_inwards(estimate: QuantityEstimate) -> QuantityEstimate:
    if not estimate.bounds:
        return estimate
    low, high = estimate.bounds
    bounds = Bounds(math.ceil(low), high if high == math.inf else math.floor(high))
    return (
        QuantityEstimate(Fraction(bounds.low))
        if bounds.low == bounds.high
        else QuantityEstimate(estimate.value, bounds)
    )


@lru_cache(maxsize=2)
def _analyze_data(data: tuple[Datum, ...], is_rounded: bool) -> Analysis:
    solution = solve_rounded(data) if is_rounded else solve_exact(data)
    if solution.status == "impossible":
        return Analysis(data, is_rounded, solution)
    stated = {datum.quantity: datum.value for datum in data if not datum.tolerance}
    estimates = estimate_quantities(solution.tables)
    estimates |= {quantity: QuantityEstimate(value) for quantity, value in stated.items()}
    base, steps = None, tuple[Step, ...]()
    if is_rounded:
        estimates |= {key: _round_bounds_inwards(estimates[key]) for key in COUNTS}
        counts = {key: estimates[key].value for key in COUNTS}
        values = stated | {key: n for key, n in counts.items() if isinstance(n, Fraction)}
    else:
        base = None if has_scale(data) else select_base(solution.tables, data)
        steps, values = derive_table(solution.tables, data, base)
    # A rate found on the way to the table is explained too, so it is derived again.
    inputs = {key: value for key, value in values.items() if key in COUNTS or key in stated}
    return Analysis(
        data, is_rounded, solution, estimates, base, values, steps, derive_rates(inputs)
    )


def analyze_form(form: Form) -> Analysis:
    """Analyze the valid `form`. Raise `SearchTooLargeError` if its rounded data are too loose."""
    is_rounded = form[MODE] == ROUNDED
    return _analyze_data(list_data(form, is_rounded=is_rounded), is_rounded)
