"""The types of a computed value: exact, approximate, or missing with a reason."""

from fractions import Fraction
from typing import Literal, NamedTuple


class Missing(NamedTuple):
    """The absence of a value: "undefined" is 0/0, and "unknown" needs an unspecified count."""

    kind: Literal["undefined", "unknown"]
    reason: str


type Exact = int | Fraction
type Number = int | Fraction | float
"""A float is an approximation, or infinity; the other two are exact."""
type Value = Number | Missing


def to_int_if_integral(value: Exact) -> Exact:
    """Return `value` as an int if it is one: ints add faster, and are displayed as counts."""
    return value.numerator if value.denominator == 1 else value
