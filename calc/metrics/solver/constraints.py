"""Translation of a problem's data into a cone of tables."""

import math
from collections.abc import Sequence
from fractions import Fraction

from calc.metrics.solver.cone import Cone, build_orthant
from calc.metrics.solver.quantities import (
    COUNTS,
    LIKELIHOOD_RATIOS,
    QUOTIENTS,
    TABLE_IDS,
    UNIT,
    Datum,
    Vector,
    build_excess_form,
    list_positive_forms,
    scale_vector,
)


def _restrict_quotient(
    cone: Cone, quotient: tuple[Vector, Vector], low: Fraction, high: Fraction
) -> Cone:
    cone = cone.add_inequality(build_excess_form(*quotient, low))
    return cone.add_inequality(scale_vector(-1, build_excess_form(*quotient, high)))


def _add_datum(cone: Cone, quotient: tuple[Vector, Vector], datum: Datum) -> Cone:
    _, value, tolerance = datum
    return _restrict_quotient(cone, quotient, value - tolerance, value + tolerance)


def _add_ratio_pair(cone: Cone, positive: Fraction, negative: Fraction) -> Cone:
    """Add both likelihood ratios, which fix sensitivity and specificity unless they are equal."""
    if positive == negative:
        # The ratios are equal only at 1. Any other value leaves no table.
        return cone.add_equation(UNIT)
    specificity = (positive - 1) / (positive - negative)
    cone = cone.add_equation(build_excess_form(*QUOTIENTS["specificity"], specificity))
    return cone.add_equation(build_excess_form(*QUOTIENTS["recall"], positive * (1 - specificity)))


def _add_ratios(cone: Cone, ratios: Sequence[Datum]) -> tuple[Cone, tuple[Datum, ...]]:
    exact = {ratio.quantity: ratio.value for ratio in ratios if not ratio.tolerance}
    if len(exact) == 2 and set(exact.values()) != {1}:
        return _add_ratio_pair(cone, exact["lr_positive"], exact["lr_negative"]), ()
    for ratio in ratios:
        quotient = cone.linearize_ratio(ratio.quantity)
        if exact.get(ratio.quantity) == 0:
            quotient = QUOTIENTS[LIKELIHOOD_RATIOS[ratio.quantity][0]]
        if quotient:
            others = [other for other in ratios if other is not ratio]
            return _add_ratios(_add_datum(cone, quotient, ratio), others)
    return cone, tuple(ratios)


def _round_counts_inwards(cone: Cone) -> Cone:
    """Cut off values that no integer table has: a count within 84.5 to 85.5 becomes 85."""
    for quantity in TABLE_IDS:
        if cone.is_empty() or not (bounds := cone.find_bounds(COUNTS[quantity])):
            break
        low = Fraction(math.ceil(bounds.low))
        if bounds.high == math.inf:
            cone = cone.add_inequality(build_excess_form(*QUOTIENTS[quantity], low))
        else:
            high = Fraction(math.floor(bounds.high))
            cone = _restrict_quotient(cone, QUOTIENTS[quantity], low, high)
    return cone


def has_scale(data: Sequence[Datum]) -> bool:
    """Return whether `data` hold a positive count. If not, multiples of a solution also fit."""
    return any(datum.quantity in COUNTS and datum.value for datum in data)


def build_cone(
    data: Sequence[Datum], *, is_integral: bool = False
) -> tuple[Cone, tuple[Datum, ...]]:
    """Return the tables that fit `data`, and the likelihood ratios that were left out as nonlinear.

    If `is_integral`, the cone may omit tables with fractional cells.
    """
    positive_forms = [form for datum in data for form in list_positive_forms(datum.quantity)]
    cone = build_orthant(positive_forms)
    for datum in data:
        if datum.quantity in QUOTIENTS:
            cone = _add_datum(cone, QUOTIENTS[datum.quantity], datum)
    if is_integral and has_scale(data):
        for form in positive_forms:
            cone = cone.add_inequality(build_excess_form(form, UNIT, Fraction(1)))
        cone = _round_counts_inwards(cone)
    return _add_ratios(cone, [datum for datum in data if datum.quantity in LIKELIHOOD_RATIOS])
