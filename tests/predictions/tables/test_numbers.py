import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calc.predictions.tables.source import read_table
from calc.text.errors import InputError


def parse_cells(cells, delimiter="\t"):
    rows = "".join(f"1{delimiter}{cell}\n" for cell in cells)
    table = read_table(f"real{delimiter}puntuación\n{rows}")
    return table.get_numbers(table.columns[1])


def find_invalid_rows(cells):
    return np.flatnonzero(np.isnan(parse_cells(cells).values)).tolist()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,5", ",25", "1", "1,5E-3"], [0.5, 0.25, 1, 0.0015]),
        (["7%", "12,5 %", "100\xa0%"], [0.07, 0.125, 1]),
        (["0'75", "1’5"], [0.75, 1.5]),
        (["7%", "0.3"], [0.07, 0.3]),
        (["−0.5", " +2 ", "1e2"], [-0.5, 2, 100]),
        (["1.234,5", "2.000", "850"], [1234.5, 2000, 850]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1.234.567", "1.200", "3"], [1234567, 1200, 3]),
        (["1 234,5", "0,5"], [1234.5, 0.5]),
        (["1.234", "0.125", "2"], [1.234, 0.125, 2]),
        (["1.234", "2.500"], [1.234, 2.5]),
    ],
)
def test_the_column_determines_the_decimal_mark(cells, values):
    assert list(parse_cells(cells).values) == values


@pytest.mark.parametrize(
    "cell", ["nan", "inf", "1_0", "1e999", "", "1 2", "0x1", "٣", "1.2.3", "e"]
)
def test_what_float_takes_or_nearly_takes_is_no_score(cell):
    assert find_invalid_rows(["0.5", cell, "0.25"]) == [1]


def test_a_cell_that_breaks_with_its_column_is_explained():
    assert "lleva punto decimal" in parse_cells(["0,5", "0,7", "0.2"]).format_error("0.2")
    assert find_invalid_rows(["0,5", "0,7", "0.2"]) == [2]
    assert find_invalid_rows(["50%", "30"]) == [1]
    assert "signo %" in parse_cells(["50%", "30"]).format_error("30")


def test_thousands_or_decimals_is_asked_unless_the_delimiter_tells():
    with pytest.raises(InputError, match=r"Línea 3, columna «puntuación»: en «1\.200»"):
        parse_cells(["850", "1.200"], ";")
    assert list(parse_cells(["2", "1.200"], ",").values) == [2, 1.2]
    assert list(parse_cells(["2", "1,200"], ";").values) == [2, 1.2]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.booleans())
def test_every_float_comes_back_exactly_on_either_path(values, has_invalid_cell):
    cells = [repr(value).replace(".", ",") for value in values] + ["NA"] * has_invalid_cell
    assert [v for v in parse_cells(cells, ";").values if not math.isnan(v)] == values


def test_full_width_digits_beside_a_blank_are_read():
    assert find_invalid_rows(["０.５", "", "0.25"]) == [1]


def test_a_row_of_units_does_not_make_percentages_of_the_column():
    assert find_invalid_rows(["(%)", "30", "85"]) == [0]


def test_a_number_that_a_spreadsheet_grouped_is_not_reported_as_a_decimal_comma():
    numbers = parse_cells(["0.5", "123.456.789", "0.25"], ";")
    assert "repite el signo decimal" in numbers.format_error("123.456.789")
