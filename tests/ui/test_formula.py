from fractions import Fraction

import pytest

from calc.metrics.expression import Symbol
from calc.ui.formula import render_steps
from tests.support.rendered import extract_text

A, B = Symbol("a", "a"), Symbol("b", "b")


@pytest.mark.parametrize(
    ("formula", "a", "b", "expected"),
    [
        (A * B, 19, 6, "a · b = 19 · 6 = 114"),
        (A / B, 3, 7, "a b = 3 7 ≈ 0.429"),
        (A / B, 6, 6, "a b = 6 6 = 1.000"),
        (A, Fraction(81, 100), 0, "a = 0.81 = 0.810"),
    ],
)
def test_steps_are_distinct_and_integers_have_no_decimals(formula, a, b, expected):
    bindings = {"a": a, "b": b}
    assert extract_text(render_steps(formula, bindings, formula.evaluate(bindings))) == expected
