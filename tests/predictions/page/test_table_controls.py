"""The choices about a table, as they pass from one edit of /predicciones/ to the next."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calc.predictions.page import fields
from calc.predictions.page.examples import EXAMPLE_TITLES
from tests.predictions.tables.test_source import build_workbook
from tests.support.predictions_page import PageSession
from tests.support.rendered import extract_text

AMBIGUOUS_TABLE = "sexo,enfermo,p\n1,1,0.9\n1,0,0.2\n0,1,0.6\n0,0,0.3\n"


@pytest.mark.parametrize("name", EXAMPLE_TITLES)
def test_an_example_needs_no_answer(name):
    assert PageSession().edit(_ejemplo=name).state == "ready"


def test_answer_persists_only_for_a_corrected_file():
    page = PageSession(AMBIGUOUS_TABLE)
    assert "data-result" not in page.html
    assert page.submit_answer(real="enfermo").upload(AMBIGUOUS_TABLE + "1,1,0.7\n").state == "ready"
    assert page.loaded.columns["real"] == "enfermo"
    assert page.upload("real,pred\n1,1\n0,1\n").loaded.columns == {
        "real": "real",
        "prediccion": "pred",
    }


def test_no_weights_applies_to_one_table_only():
    weighted = "real,p,sample_weight\n1,0.9,1\n0,0.2,5\n"
    page = PageSession(weighted).submit_answer(peso="")
    assert page.upload(weighted + "0,0.4,5\n").state == "ready"
    assert page.upload(weighted.replace(",p,", ",prob,")).loaded.error.field == "peso"


def test_choices_persist_across_sheets_and_reloads():
    rows = [["a", "b", "p"], ["gato", "x", 0.9], ["perro", "y", 0.2], ["gato", "y", 0.6]]
    workbook_bytes = build_workbook(una=rows, otra=rows[:3])
    page = PageSession(workbook_bytes).edit(hoja="una").submit_answer(real="a")
    page.submit_answer(positivo="gato").edit(hoja="otra")
    assert page.upload(workbook_bytes).get_cells() == [1, 0, 0, 1]
    assert page.upload(build_workbook(tercera=rows)).get_cells() == [2, 0, 0, 1]
    assert page.upload("real,p\n1,0.9\n0,0.2\n").loaded.load_result.dataset.classes == ("0", "1")


def test_three_of_five_columns_can_be_checked_as_models():
    rows = [
        f"{n % 2},"
        + ",".join(f"{(n * k) % 17 + 9 * (n % 2)}.5" for k in range(2, 7))
        + f",{'NS'[n // 10]}"
        for n in range(20)
    ]
    page = PageSession("\n".join(["real,urea,sodio,calcio,hierro,zinc,sede", *rows]))
    assert "Marca al menos una" in page.edit(_marcadas="").text
    page.edit(_marcar_0="1", _marcar_1="1", _marcar_2="1", _marcar_4="1").edit(_marcar_1="")
    dataset = page.edit(respuesta_opcional="0", _marcadas="").loaded.load_result.dataset
    assert [model.name for model in dataset.models] == ["urea", "calcio", "zinc"]
    assert dataset.groups.name == "sede"


def test_changing_one_model_leaves_the_others_and_closes_the_gap():
    page = PageSession().edit(_ejemplo="estudio").edit(puntuacion_b="")
    cases = page.loaded.load_result.dataset
    assert [model.name for model in cases.models] == ["prob. bosque", "prob. reglas"]
    assert cases.groups and not page.edit(grupo="").loaded.load_result.dataset.groups
    assert len(page.edit(_olvidar="").loaded.load_result.dataset.models) == 3


def test_further_selectors_need_unassigned_columns():
    assert PageSession("real,p\n1,0.9\n0,0.2\n").list_selectors() == [
        "real",
        "positivo",
        "puntuacion",
        "prediccion",
    ]
    selectors = PageSession("real,p,x\n1,0.9,3\n0,0.2,4\n").list_selectors()
    assert selectors[4:6] == ["puntuacion_b", "prediccion_b"]
    assert selectors[6:] == ["grupo", "peso", "recuento", "filtro", "modelo", "caso"]


def test_direction_applies_to_one_positive_label():
    page = PageSession("real,p\n1,0.9\n0,0.2\n0,0.3\n").edit(positivo="0")
    assert "data-result" not in page.html
    assert page.submit_answer(sentido="bajo").state == "ready" and page.texts["sentido"] == "bajo"
    assert page.edit(positivo="1").state == "ready" and page.texts["sentido"] == "alto"
    assert page.edit(positivo="0").submit_answer(sentido="alto").state == "ready"


def test_a_third_class_is_agreed_to_for_one_table_only():
    table_with_typo = "real,pred\n1,1\n0,0\n0,11\n"
    page = PageSession(table_with_typo).submit_answer(positivo="(ninguna)")
    assert page.loaded.classes == ("0", "1", "11")
    assert page.upload(table_with_typo).state == "invalid"


def test_class_order_persists_after_another_choice():
    page = PageSession("real,p0,p1,centro\nSí,0.9,0.1,a\nno,0.2,0.8,b\n")
    page.submit_answer(probabilidades="p0=Sí,p1=no").edit(grupo="centro").edit(prediccion="")
    assert list(page.loaded.load_result.dataset.models[0].scores) == [0.9, 0.2]


def test_the_summary_names_the_columns_of_the_probabilities():
    assert "Modelo: «0, 1, 2»." in extract_text(
        PageSession("real,0,1,2\n0,.8,.1,.1\n1,.1,.8,.1\n2,.1,.1,.8").html
    )


def test_long_names_are_truncated_uniquely():
    names = [f"{'resultado ' * 4}{tag}{' de la muestra' * 3}" for tag in "AB"]
    page = PageSession(f"{','.join(names)},p\n1,0,0.9\n0,0,0.2\n0,1,0.3\n")
    question = extract_text(page.html.split('class="question"')[1])
    assert all(name in question for name in names)


def test_invalid_rows_are_paginated():
    page = PageSession("real,p\n" + "1,0.9\n0,0.2\n1,\n" * 250)
    assert "Línea 301," in page.html and "Línea 304," not in page.html
    assert "Línea 751," in page.edit(primer_error="200").html


_COLUMNS = [
    "id",
    "grupo",
    "fraude real",
    "prob. red",
    "p legítima",
    "clase real",
    "",
    fields.CLASS_PROBABILITIES_OPTION,
]
_FIELDS = ["real", "puntuacion", "prediccion", "puntuacion_b", "puntuacion_c", "grupo", "peso"]


@settings(max_examples=25)
@given(
    st.sampled_from(["estudio", "probabilidades"]),
    st.lists(st.tuples(st.sampled_from(_FIELDS), st.sampled_from(_COLUMNS)), max_size=3),
)
def test_any_choice_gives_a_report_or_a_visible_message(example, edits):
    page = PageSession().edit(_ejemplo=example)
    for field, name in edits:
        page.edit(**{field: name})
        assert page.state == "ready" or 'role="alert"' in page.html
