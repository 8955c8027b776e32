"""Steps, values and ranges as the text that a student would write."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from calc.lessons.solver.data_fields import KINDS
from calc.metrics import expression as ex
from calc.metrics.binary import BINARY_METRICS
from calc.metrics.solver.cone import Bounds
from calc.metrics.solver.quantities import COUNTS
from calc.metrics.solver.steps import Affine, Step
from calc.metrics.values import Number
from calc.text import numbers

_OPERATORS: dict[type, str] = {ex.Sum: "+", ex.Difference: "−", ex.Product: "·", ex.Quotient: "/"}
_SUM, _FRACTION, _PRODUCT, _ATOM = range(4)
_MAX_DENOMINATOR = 1000
ASSUMED_GROUPS = {
    "total": "casos",
    "positives": "positivos reales",
    "negatives": "negativos reales",
    "predicted_positives": "casos que dan positivo",
    "predicted_negatives": "casos que dan negativo",
}

type Term = tuple[str, int]
"""A text and the precedence of its outermost operation."""


def get_label(quantity: str) -> str:
    return KINDS[quantity].label if quantity in KINDS else BINARY_METRICS[quantity].name


def get_symbol(quantity: str) -> str:
    return KINDS[quantity].symbol if quantity in KINDS else BINARY_METRICS[quantity].name


def _is_short_decimal(value: Fraction) -> bool:
    return 10**6 % value.denominator == 0


@lru_cache(maxsize=128, typed=True)
def format_amount(value: Number) -> str:
    """Format a count or a cost: in full if it is a short decimal, and otherwise after ≈."""
    if isinstance(value, float):
        return "∞" if value > 0 else "−∞"
    if value.denominator == 1:
        return numbers.format_integer(value.numerator)
    if _is_short_decimal(Fraction(value)):
        return numbers.format_exact(value)
    return numbers.format_compact(value, 4 if -10 < value < 10 else 2)


def format_range(bounds: Bounds, *, is_amount: bool) -> str:
    """
    >>> [format_range(Bounds(3, high), is_amount=True) for high in (5, math.inf)]
    ['de 3 a 5', '3 o más']
    """
    low, high = (
        format_amount(bound).removeprefix("≈ ")
        if is_amount
        else numbers.format_compact(bound, mark_approximate=False)
        for bound in bounds
    )
    if bounds.low == bounds.high:
        return f"{low}, o no definida"
    if bounds.low == -math.inf:
        return "sin límites" if bounds.high == math.inf else f"{high} o menos"
    if low == high and not is_amount:
        low, high = (numbers.format_decimal(bound, 6) for bound in bounds)
    return f"{low} o más" if bounds.high == math.inf else f"de {low} a {high}"


def _format_number(value: Fraction, *, is_count: bool) -> Term:
    """Format an operand. A rounded one starts with ≈, which `_join_equality` moves."""
    if is_count or _is_short_decimal(value):
        return format_amount(value), _ATOM
    if value.denominator < _MAX_DENOMINATOR:
        return numbers.format_exact(value), _FRACTION
    return numbers.format_compact(value, 4), _ATOM


def _parenthesize(term: Term, min_precedence: int) -> str:
    text, precedence = term
    return text if precedence >= min_precedence else f"({text})"


@lru_cache(maxsize=128)
def _format_affine(value: Affine, *, is_count: bool = True) -> Term:
    constant, slope = value
    if not slope:
        return _format_number(constant, is_count=is_count)
    coefficient = _parenthesize(_format_number(abs(slope), is_count=False), _ATOM)
    term = "x" if abs(slope) == 1 else f"{coefficient}x"
    if not constant:
        return (term, _ATOM) if slope > 0 else (f"−{term}", _SUM)
    if slope > 0 > constant:
        return f"{term} − {format_amount(-constant)}", _SUM
    return f"{format_amount(constant)} {'+' if slope > 0 else '−'} {term}", _SUM


def _format_formula(node: ex.Expression, format_symbol: Callable[[str], Term]) -> Term:
    if isinstance(node, ex.Symbol):
        return format_symbol(node.key)
    if isinstance(node, ex.Constant):
        return str(node.value), _ATOM
    precedence = _SUM if isinstance(node, ex.Sum | ex.Difference) else _PRODUCT
    left, right = (_format_formula(operand, format_symbol) for operand in node.operands)
    is_associative = isinstance(node, ex.Sum | ex.Product) and not right[0].startswith("−")
    right_text = _parenthesize(right, precedence + (not is_associative))
    return f"{_parenthesize(left, precedence)} {_OPERATORS[type(node)]} {right_text}", precedence


def _substitute_values(formula: ex.Expression, operands: Mapping[str, Affine]) -> str:
    return _format_formula(formula, lambda k: _format_affine(operands[k], is_count=k in COUNTS))[0]


def join_equality(first: str, *others: str) -> list[str]:
    """Return the parts of `first = …`. A relation is ≈ if a number on either side was rounded."""
    members = list(dict.fromkeys([first, *others]))
    parts = [first.replace("≈ ", "")]
    for previous, member in pairwise(members):
        relation = "≈ " if "≈" in previous + member else "" if member[0] in "<>" else "= "
        parts.append(relation + member.replace("≈ ", ""))
    return parts


def _format_result(step: Step) -> list[str]:
    value = step.value.constant
    if step.target in COUNTS:
        return [_format_affine(step.value)[0]]
    if _is_short_decimal(value):
        return [numbers.format_exact(value)]
    fraction = [numbers.format_exact(value)] if value.denominator < _MAX_DENOMINATOR else []
    return [*fraction, numbers.format_approximate(value)]


def format_step(step: Step) -> list[str]:
    """Return the parts of the step's text. A line may break between any two."""
    symbol = get_symbol(step.target)
    if step.rule:
        left, formula = step.rule
        in_symbols = _format_formula(formula, lambda key: (get_symbol(key), _ATOM))[0]
        in_numbers = _substitute_values(formula, step.operands)
        if step.kind == "formula":
            results = _format_result(step)
            # «4 / 7 = 4/7» says nothing new.
            results = [text for text in results if text != in_numbers.replace(" / ", "/")]
            return join_equality(symbol, in_symbols, in_numbers, *results)
        collected = _format_affine(Affine(Fraction(0), step.coefficient))[0]
        constant = format_amount(step.coefficient * step.value.constant)
        return [
            f"Como {get_symbol(left)} = {in_symbols}:",
            *join_equality(_format_affine(step.operands[left])[0], in_numbers),
            *([] if collected == "x" else [f"⇒ {' '.join(join_equality(collected, constant))}"]),
            f"⇒ {' '.join(join_equality(symbol, 'x', *_format_result(step)))}",
        ]
    amount = format_amount(step.value.constant)
    match step.kind, list(step.operands.items()):
        case "assume", _:
            return [f"No hay recuentos, así que suponemos {amount} {ASSUMED_GROUPS[step.target]}."]
        case "unknown", _:
            return [
                "Hace falta una ecuación. Llamamos x a una celda:",
                f"{symbol} = x",
            ]
        case "zero", [(cause, value)]:
            return [f"Como {get_symbol(cause)} = {value.constant},", f"solo cabe {symbol} = 0"]
        case "zero", _:
            return ["Para que ninguna celda salga negativa,", f"solo cabe {symbol} = 0"]
    return ["Al resolver juntas las ecuaciones de todos los datos,", *join_equality(symbol, amount)]
