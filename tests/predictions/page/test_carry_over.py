"""Which choices hold after a change of table, and what the page says of the others."""

import re

import pytest

from tests.predictions.tables.test_source import build_workbook
from tests.support.predictions_page import PageSession

SCORES = "real,p\n1,0.9\n1,0.6\n0,0.6\n1,0.3\n0,0.2\n0,0.1\n"
MEASUREMENTS = "real,ferritina\n1,10\n1,20\n0,30\n1,40\n0,50\n0,60\n"


def get_dropped_choices(page):
    match = re.search(r"no vale para estos datos: (.*?»)\.", page.text)
    return match[1] if match else ""


@pytest.mark.parametrize(
    "choices",
    [
        {"umbral": "0.3"},
        {"_umbral": "2"},
        {"objetivo": "exhaustividad", "prevalencia": "1 %", "coste_fn": "7"},
        {"sentido": "bajo", "umbral": "0.3"},
    ],
)
def test_settings_hold_for_a_corrected_renamed_or_pasted_table(choices):
    page = PageSession(SCORES).edit(**choices)
    expected = page.values
    assert expected["threshold"] == 0.3
    assert page.upload(SCORES).values == expected
    assert page.upload(SCORES, "otro.csv").values == expected
    assert page.paste(SCORES).values == expected
    assert not get_dropped_choices(page)


def test_slider_threshold_is_optimistic_only_on_its_own_sheet():
    rows = [["real", "p"], [1, 0.9], [0, 0.6], [1, 0.3], [0, 0.1]]
    page = PageSession(build_workbook(una=rows, otra=rows)).edit(hoja="una").edit(_umbral="1")
    assert "optimista" in page.text
    assert page.edit(hoja="otra").values["threshold"] == 0.3
    assert "optimista" not in page.text
    assert "optimista" in page.edit(hoja="una").text


@pytest.mark.parametrize(
    ("choices", "next_table", "expected"),
    [
        ({"umbral": "25"}, SCORES, "umbral «25»"),
        ({"sentido": "bajo"}, MEASUREMENTS.replace("ferritina", "pcr"), "sentido «bajo»"),
        ({"objetivo": "f1"}, "real,pred\n1,1\n0,1\n0,0\n", "objetivo «Mayor F1»"),
        ({"prevalencia": "0.1"}, "real,pred\na,a\nb,b\nc,a\n", "en la población «0.1»"),
        ({"puntuacion": "ferritina"}, SCORES, "puntuación «ferritina»"),
    ],
)
def test_inapplicable_choice_is_dropped_and_named(choices, next_table, expected):
    page = PageSession(MEASUREMENTS).edit(**choices).upload(next_table)
    assert get_dropped_choices(page).endswith(expected)
    assert page.values == PageSession(next_table).values
    assert not get_dropped_choices(page.upload(next_table))


def test_row_filter_is_dropped_only_if_the_table_lacks_its_rows():
    table = "real,p,split\n1,0.9,train\n0,0.2,train\n1,0.4,test\n0,0.3,test\n0,0.1,test\n"
    page = PageSession(table).submit_answer(filtro="split=test")
    assert page.upload(table, "otro.csv").values["rows"] == 3
    assert page.upload(SCORES).values["rows"] == 6
    assert get_dropped_choices(page) == "filas que se evalúan «split=test»"


def test_examples_threshold_is_dropped_but_one_typed_with_the_file_is_kept():
    page = PageSession().edit(umbral="0.3", prevalencia="0.1").upload(SCORES)
    assert (page.values["threshold"], page.values["prevalence"]) == (0.5, 0.1)
    assert get_dropped_choices(page) == "umbral «0.3»"
    assert page.edit(_ejemplo="fraude", umbral="0.3").values["threshold"] == 0.3
    assert not get_dropped_choices(page)
