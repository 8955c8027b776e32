from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calc.metrics.record import Frequency
from calc.text import numbers
from calc.ui.metric import format_natural_frequency


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(5, 16), "≈ 0.313"),
        (Fraction(3, 4), "0.750"),
        (1, "1.000"),
        (0, "0.000"),
        (Fraction(-1, 3), "≈ −0.333"),
        (Fraction(9999, 10_000), "0.9999"),
        (Fraction(1, 30_000), "≈ 0.000033"),
        (1 - Fraction(1, 10**15), "> 0.9999999"),
        (Fraction(-1, 10**15), "> −0.0000001"),
    ],
)
def test_format_approximate(value, text):
    assert numbers.format_approximate(value) == text


@given(st.integers(5, 9_994))
def test_rounding_is_half_up(numerator):
    expected = (Decimal(numerator) / 10_000).quantize(Decimal("0.001"), ROUND_HALF_UP)
    assert numbers.format_decimal(Fraction(numerator, 10_000)) == str(expected)


@given(st.integers(2, 10**15))
def test_values_near_zero_or_one_are_not_rounded_to_them(denominator):
    for value in (Fraction(1, denominator), 1 - Fraction(1, denominator)):
        assert 0 < float(numbers.format_decimal(value).lstrip("<> ")) < 1
        assert numbers.format_percent(value).lstrip("≈ ")[:-2] not in ("0", "100")


@pytest.mark.parametrize(
    ("proportion", "text"),
    [
        (0, "De cada 10 avisos, ninguno es cierto."),
        (Fraction(1, 10), "De cada 10 avisos, 1 es cierto."),
        (Fraction(3, 1000), "De cada 1 000 avisos, 3 son ciertos."),
        (Fraction(9999, 10_000), "De cada 10 000 avisos, 9 999 son ciertos."),
        (Fraction(1, 10**9), "De cada 1 000 000 de avisos, menos de 1 es cierto."),
    ],
)
def test_natural_frequency(proportion, text):
    sentence = format_natural_frequency(proportion, Frequency("avisos", "es cierto", "son ciertos"))
    assert sentence.replace(numbers.THIN_SPACE, " ") == text


@pytest.mark.parametrize(
    "value", [0, 10, 0.25, Fraction(-12345, 10), Fraction(1, 3), Fraction(1, 10**9), Fraction(1, 5)]
)
def test_decimal_comma_changes_only_the_mark_inside_its_context(value):
    formatters = [
        *(
            numbers.format_decimal,
            numbers.format_approximate,
            numbers.format_compact,
            numbers.format_percent,
        ),
        *(numbers.format_p_value, numbers.format_exact, numbers.format_significant),
    ]
    with numbers.use_decimal_mark(","):
        with_comma, serialized = (
            [formatter(value) for formatter in formatters],
            numbers.serialize_value(value),
        )
    assert with_comma == [formatter(value).replace(".", ",") for formatter in formatters]
    assert (serialized, numbers.get_decimal_mark()) == (numbers.serialize_value(value), ".")
