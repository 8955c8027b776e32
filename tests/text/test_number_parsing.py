from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calc.text.errors import InputError
from calc.text.number_parsing import parse_amount, parse_count, parse_decimal, parse_proportion

VALID_INPUTS = [
    (
        parse_count,
        1000,
        ["1000", "1 000", "1\u00a0000", "1\u202f000", "1.000", "1,000", "1.000,00"],
    ),
    (parse_count, 8, [" 8 ", "8.0", "8,00", "08"]),
    (parse_count, 10**15, ["1 000 000 000 000 000"]),
    (
        parse_proportion,
        Fraction(3, 4),
        ["0,75", "0.75", ",75", "0'75", "75 %", "75%", "3/4", "0.750"],
    ),
    (parse_proportion, Fraction(1, 100_000), ["1/100 000", "1e-5", "0,001 %", "1 de cada 100000"]),
    (parse_amount, Fraction(3, 2), ["1,5", "1.50", "1.5000"]),
    (parse_amount, 1_500_000, ["1.500.000", "1 500 000", "1,500,000.00"]),
    (parse_decimal, Fraction(-3, 2), ["-1.500", "−1,5", "-15e-1"]),
]


@pytest.mark.parametrize(("parse", "value", "texts"), VALID_INPUTS)
def test_common_formats_are_parsed(parse, value, texts):
    assert [parse(text) for text in texts] == [value] * len(texts)


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_count, "1,5", "decimales"),
        (parse_count, "0.800", "decimales"),
        (parse_count, "-3", "negativo"),
        (parse_count, "1_000", "no es un recuento"),
        (parse_count, "1.000,000 000", "no es un recuento"),
        (parse_count, "1.000,000", "no es un recuento"),
        (parse_count, "10 00", "no es un recuento"),
        (parse_count, "٣", "no es un recuento"),
        (parse_count, "1000000000000001", "máximo"),
        (parse_count, "9" * 100_000, "demasiado largo"),
        (parse_proportion, "75", "75 %"),
        (parse_proportion, "nan", "no es una proporción"),
        (parse_proportion, "1/0", "entre 0"),
        (parse_proportion, "1/1.000", "dos formas"),
        (parse_proportion, "101 %", "entre 0 y 1"),
        (parse_proportion, "1e-999", "proporción"),
        (parse_amount, "1.500", "¿Es 1500 o 1.5?"),
        (parse_amount, "-1", "negativo"),
        (parse_amount, "", "Falta"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_error_message_names_the_cause(parse, text, cause):
    with pytest.raises(InputError) as error_info:
        parse(text)
    assert cause in str(error_info.value)


@given(st.integers(0, 10**15), st.sampled_from(["", " ", ".", ",", "\u2009"]))
def test_grouped_count_round_trips(count, separator):
    assert parse_count(f"{count:,}".replace(",", separator)) == count


@given(st.text() | st.text("0123456789.,' %/e-+", max_size=12))
def test_any_text_gives_value_in_range_or_input_error(text):
    for parse, maximum in [(parse_count, 10**15), (parse_amount, 10**15), (parse_proportion, 1)]:
        with suppress(InputError):
            assert 0 <= parse(text) <= maximum
