"""Formulas as expression trees, so that one definition is both evaluated and rendered.

>>> hits, misses = Symbol("tp", "VP"), Symbol("fn", "FN")
>>> (hits / (hits + misses)).evaluate({"tp": 8, "fn": 4})
Fraction(2, 3)
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction

from calc.metrics.values import Exact, Number

type Bindings = Mapping[str, Exact]


class DivisionByZeroError(ArithmeticError):
    def __init__(self, numerator: Number) -> None:
        self.numerator = numerator


class Expression:
    def __init__(self, *operands: Expression | int) -> None:
        self.operands = tuple(Constant(o) if isinstance(o, int) else o for o in operands)
        self.symbols: frozenset[str] = frozenset().union(*(o.symbols for o in self.operands))

    def evaluate(self, bindings: Bindings) -> Number:
        return self.combine(*[operand.evaluate(bindings) for operand in self.operands])

    def combine(self, *values: Number) -> Number:
        raise NotImplementedError

    def __add__(self, other: Expression | int) -> Expression:
        return Sum(self, other)

    def __radd__(self, other: int) -> Expression:
        return Sum(other, self)

    def __sub__(self, other: Expression | int) -> Expression:
        return Difference(self, other)

    def __rsub__(self, other: int) -> Expression:
        return Difference(other, self)

    def __mul__(self, other: Expression | int) -> Expression:
        return Product(self, other)

    def __rmul__(self, other: int) -> Expression:
        return Product(other, self)

    def __truediv__(self, other: Expression | int) -> Expression:
        return Quotient(self, other)


class Constant(Expression):
    def __init__(self, value: int) -> None:
        super().__init__()
        self.value = value

    def evaluate(self, bindings: Bindings) -> Number:
        return self.value


class Symbol(Expression):
    """A variable whose value is `bindings[key]`: a cell of the matrix, or a parameter such as β."""

    def __init__(self, key: str, label: str) -> None:
        super().__init__()
        self.key, self.label = key, label
        self.symbols = frozenset([key])

    def evaluate(self, bindings: Bindings) -> Number:
        return bindings[self.key]


class Named(Expression):
    """A subformula that is rendered as `label`, as P is in 2PR/(P+R)."""

    def __init__(self, label: str, formula: Expression) -> None:
        super().__init__(formula)
        self.label = label

    def combine(self, *values: Number) -> Number:
        return values[0]


class FunctionCall(Expression):
    """`function` applied to `argument`, and rendered as `label(argument)`."""

    def __init__(
        self, label: str, function: Callable[[Number], Number], argument: Expression
    ) -> None:
        super().__init__(argument)
        self.label, self.function = label, function

    def combine(self, *values: Number) -> Number:
        return self.function(values[0])


class Sum(Expression):
    def combine(self, *values: Number) -> Number:
        return values[0] + values[1]


class Difference(Expression):
    def combine(self, *values: Number) -> Number:
        return values[0] - values[1]


class Product(Expression):
    def combine(self, *values: Number) -> Number:
        return values[0] * values[1]


class Square(Expression):
    def combine(self, *values: Number) -> Number:
        return values[0] * values[0]


class Maximum(Expression):
    def combine(self, *values: Number) -> Number:
        return max(values)


class Root(Expression):
    """The square root, which stays exact when it is rational."""

    def combine(self, *values: Number) -> Number:
        square = Fraction(values[0])
        root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
        return root if root * root == square else math.sqrt(square)


class Quotient(Expression):
    def combine(self, *values: Number) -> Number:
        numerator, denominator = values
        if denominator == 0:
            raise DivisionByZeroError(numerator)
        if not isinstance(numerator, float) and not isinstance(denominator, float):
            return Fraction(numerator, denominator)
        if numerator == 0:
            return 0
        quotient = numerator / denominator
        # An irrational quotient is never ±1, even if it rounds to that float.
        return math.nextafter(quotient, 0) if abs(quotient) == 1 else quotient
