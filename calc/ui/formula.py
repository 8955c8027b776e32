"""Renders a formula as MathML: symbolic, with values substituted, and step by step."""

import math
from fractions import Fraction
from functools import cache, lru_cache

from markupsafe import Markup

from calc.metrics import expression as ex
from calc.metrics.matrix import CELL_BY_ID
from calc.metrics.values import Missing, Number, Value
from calc.text import numbers
from calc.ui.markup import Child, tag

_PLUS, _MINUS, _TIMES, _COMMA = (tag("mo", sign) for sign in "+−·,")
_OPEN, _CLOSE = (tag("mo", bracket, stretchy="false") for bracket in "()")
_TWO = tag("mn", "2")


def render_fraction(numerator: Child, denominator: Child) -> Markup:
    return tag("mfrac", tag("mrow", numerator), tag("mrow", denominator))


def render_exact_number(value: Number) -> Markup:
    """Render `value` as an integer, a decimal of up to three places, or else a fraction."""
    if isinstance(value, Fraction) and 1000 % value.denominator:
        return tag("mfrac", map(_render_integer, value.as_integer_ratio()))
    return tag("mn", numbers.format_compact(value))


@lru_cache(maxsize=256)
def _render_integer(count: int, css_class: str | None = None) -> Markup:
    return tag("mn", numbers.format_integer(count), class_=css_class)


def _render_symbol(symbol: ex.Symbol, bindings: ex.Bindings | None) -> Markup:
    css_class = f"ink-{symbol.key}" if symbol.key in CELL_BY_ID else None
    if bindings is None:
        return tag("mi", symbol.label, class_=css_class)
    value = bindings.get(symbol.key)
    if isinstance(value, int):
        return _render_integer(value, css_class)
    return tag(
        "mrow", tag("mn", "?") if value is None else render_exact_number(value), class_=css_class
    )


def _render_parenthesized(node: ex.Expression, bindings: ex.Bindings | None) -> Child:
    rendered = _render_expression(node, bindings)
    return (_OPEN, rendered, _CLOSE) if isinstance(node, ex.Sum | ex.Difference) else rendered


def _render_expression(node: ex.Expression, bindings: ex.Bindings | None) -> Child:
    if isinstance(node, ex.Symbol):
        return _render_symbol(node, bindings)
    if isinstance(node, ex.Constant):
        return _render_integer(node.value)
    first, last = node.operands[0], node.operands[-1]
    match node:
        case ex.Sum():
            return _render_expression(first, bindings), _PLUS, _render_expression(last, bindings)
        case ex.Quotient():
            return render_fraction(
                _render_expression(first, bindings), _render_expression(last, bindings)
            )
        case ex.Product():
            return (
                _render_parenthesized(first, bindings),
                _TIMES,
                _render_parenthesized(last, bindings),
            )
        case ex.Difference():
            return (
                _render_expression(first, bindings),
                _MINUS,
                _render_parenthesized(last, bindings),
            )
        case ex.Square():
            return tag("msup", tag("mrow", _render_parenthesized(first, bindings)), _TWO)
        case ex.Root():
            return tag("msqrt", _render_expression(first, bindings))
        case ex.Maximum():
            arguments = (
                _render_expression(first, bindings),
                _COMMA,
                _render_expression(last, bindings),
            )
            return tag("mi", "máx"), _OPEN, arguments, _CLOSE
        case ex.FunctionCall():
            argument = _render_expression(first, bindings)
            return tag("mi", node.label, mathvariant="normal"), _OPEN, argument, _CLOSE
        case ex.Named():
            return (
                tag("mi", node.label)
                if bindings is None
                else _render_parenthesized(first, bindings)
            )
    raise TypeError(f"no way to draw {type(node).__name__}")


def render_math(*parts: Child) -> Markup:
    return tag("math", parts, displaystyle="true")


@cache
def render_symbolic(formula: ex.Expression) -> Markup:
    return render_math(_render_expression(formula, None))


def _render_step(*parts: Child, relation: str = "=") -> Markup:
    return render_math(tag("mo", relation), parts)


def _render_fraction_steps(
    formula: ex.Expression, bindings: ex.Bindings, value: Value
) -> list[Markup]:
    """Render the steps that show the evaluated numerator and denominator, then lowest terms."""
    pairs = []
    if isinstance(formula, ex.Quotient) and formula.symbols <= bindings.keys():
        try:
            pair = tuple(operand.evaluate(bindings) for operand in formula.operands)
        except ex.DivisionByZeroError:
            return []
        if not any(isinstance(part, float) or part != int(part) for part in pair):
            pairs.append(tuple(map(int, pair)))
    if formula.operands and isinstance(value, Fraction) and value.denominator > 1:
        pairs.append(value.as_integer_ratio())
    return [_render_step(render_fraction(*map(_render_integer, pair))) for pair in pairs]


def render_steps(formula: ex.Expression, bindings: ex.Bindings, value: Value) -> Markup:
    """Render the derivation of `value` from `formula` and `bindings`. Each step is a separate
    `<math>` element, so that the line can wrap.
    """
    step_elements = [render_symbolic(formula), _render_step(_render_expression(formula, bindings))]
    step_elements += _render_fraction_steps(formula, bindings, value)
    if not isinstance(value, Missing) and value != math.inf:
        relation, digits = numbers.format_relation_and_digits(value)
        # «114.000» would be read as thousands.
        if relation == "=" and not value % 1 and abs(int(value)) > 1:
            digits = numbers.format_integer(int(value))
        step_elements.append(_render_step(tag("mn", digits), relation=relation))
    return tag("p", list(dict.fromkeys(step_elements)), class_="steps")
