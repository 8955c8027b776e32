"""The range of results that a formula gives when its intermediate values are rounded."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product

from calc.exercises.exercise import IntermediateStep, TabulatedStep, list_steps
from calc.metrics.expression import Bindings, DivisionByZeroError, Expression
from calc.metrics.values import Number

type RoundingMode = Callable[[Number], Number]


def to_thousandths(value: Number, *, truncate: bool = False, scale: int = 1000) -> int:
    """Return `value` in units of 1/`scale`, rounded half away from zero or truncated.

    >>> to_thousandths(Fraction(9, 16)), to_thousandths(Fraction(-9, 16), truncate=True)
    (563, -562)
    """
    numerator, denominator = value.as_integer_ratio()
    magnitude = (2 * scale * abs(numerator) + (0 if truncate else denominator)) // (2 * denominator)
    return magnitude if numerator >= 0 else -magnitude


def _build_rounding_mode(*, truncate: bool = False, scale: int = 1000) -> RoundingMode:
    def round_value(value: Number) -> Number:
        if isinstance(value, int):
            return value
        return Fraction(to_thousandths(value, truncate=truncate, scale=scale), scale)

    return round_value


_ROUND_TO_THOUSANDTHS = _build_rounding_mode()
_ROUND_TO_FOUR_DECIMALS = _build_rounding_mode(scale=10_000)
_OTHER_ROUNDING_MODES = _build_rounding_mode(truncate=True), _ROUND_TO_FOUR_DECIMALS
_ROUND_TO_HUNDREDTHS = _build_rounding_mode(scale=100)
_TABLE_ROUNDING_MODES: tuple[RoundingMode, ...] = (
    _ROUND_TO_HUNDREDTHS,
    _build_rounding_mode(truncate=True, scale=100),
    # Textbooks give 1.6449 as 1.645, and that as 1.65.
    lambda value: _ROUND_TO_HUNDREDTHS(_ROUND_TO_THOUSANDTHS(value)),
    _ROUND_TO_THOUSANDTHS,
    _ROUND_TO_FOUR_DECIMALS,
)


def _unwrap_step(node: Expression, bindings: Bindings) -> Expression:
    return node.formula if isinstance(node, IntermediateStep) and node.key not in bindings else node


def _evaluate_rounded(
    node: Expression, bindings: Bindings, rounding_mode: RoundingMode, round_all: bool
) -> Number:
    """Evaluate `node`, rounding named steps, or every operation if `round_all` is true."""
    if isinstance(node, TabulatedStep):
        return node.evaluate(bindings)
    inner = _unwrap_step(node, bindings)
    if not inner.operands:
        return rounding_mode(inner.evaluate(bindings))
    value = inner.combine(
        *[_evaluate_rounded(part, bindings, rounding_mode, round_all) for part in inner.operands]
    )
    return rounding_mode(value) if round_all or inner is not node else value


def _evaluate_with_modes(
    formula: Expression, bindings: Bindings, *rounding_modes: RoundingMode
) -> list[Number]:
    values = []
    for rounding_mode, round_all in product(rounding_modes, (False, True)):
        try:
            values.append(_evaluate_rounded(formula, bindings, rounding_mode, round_all))
        except DivisionByZeroError:
            continue
    return values


def _compute_bounds(node: Expression, bindings: Bindings) -> set[Number]:
    """Return the minimum and maximum of `node` when each operation is either exact or rounded."""
    if isinstance(node, TabulatedStep):
        return {node.evaluate(bindings)}
    node = _unwrap_step(node, bindings)
    values = [] if node.operands else [node.evaluate(bindings)]
    if node.operands:
        for operands in product(*[_compute_bounds(part, bindings) for part in node.operands]):
            try:
                values.append(node.combine(*operands))
            except DivisionByZeroError:
                continue
    if not values:
        return set()
    low, high = min(values), max(values)
    return {min(low, _ROUND_TO_THOUSANDTHS(low)), max(high, _ROUND_TO_THOUSANDTHS(high))}


def list_table_bindings(formula: Expression, bindings: Bindings) -> list[Bindings]:
    """Return `bindings`, then a copy for each way of reading the tabulated steps of `formula`."""
    steps = [step for step in list_steps(formula) if isinstance(step, TabulatedStep)]
    if not steps:
        return [bindings]
    readings = {
        tuple((step.key, Fraction(rounding_mode(step.evaluate(bindings)))) for step in steps): None
        for rounding_mode in _TABLE_ROUNDING_MODES
    }
    return [bindings, *({**bindings, **dict(reading)} for reading in readings)]


def compute_route_thousandths(routes: tuple[Expression, ...], bindings: Bindings) -> set[int]:
    """Return the thousandths that `routes` give with their named steps at three decimals, or with
    four decimals throughout.
    """
    values = [
        value
        for route in routes
        for value in (
            _evaluate_rounded(route, bindings, _ROUND_TO_THOUSANDTHS, round_all=False),
            *_evaluate_with_modes(route, bindings, _ROUND_TO_FOUR_DECIMALS),
        )
    ]
    return {to_thousandths(x, truncate=truncate) for x in values for truncate in (False, True)}


def compute_rounded_results(formula: Expression, bindings: Bindings) -> list[Number]:
    """Evaluate `formula` twice: with its named steps rounded, and with every operation rounded."""
    return _evaluate_with_modes(formula, bindings, _ROUND_TO_THOUSANDTHS)


def compute_rounding_range(formulas: tuple[Expression, ...], bindings: Bindings) -> range:
    """Return the range of thousandths that `formulas` give under every rounding mode.

    >>> from calc.metrics.expression import Symbol
    >>> third = Symbol("one", "") / 3
    >>> compute_rounding_range((third * 6,), {"one": 1})
    range(1998, 2001)
    """
    values = [
        value
        for formula in formulas
        for value in (
            *_compute_bounds(formula, bindings),
            *_evaluate_with_modes(formula, bindings, *_OTHER_ROUNDING_MODES),
        )
    ]
    candidates = [
        to_thousandths(value, truncate=truncate) for value in values for truncate in (False, True)
    ]
    return range(min(candidates), max(candidates) + 1) if candidates else range(0)
