import re

import pytest

from calc.exercises import catalog
from tests.support.moodle import parse_cloze_questions
from tests.support.rendered import extract_text, get_alerts, run, run_link


def run_export(export_name, **texts):
    return run("assignments", [("_export", export_name)], **texts)


def test_the_bank_holds_the_range_of_each_ticked_topic():
    export = run_export("0", desde=5, hasta=7, umbral=1).export
    assert (export.action, export.filename) == ("save", "metricas-moodle-5-7.xml")
    assert re.findall(r"Variante (\d+)", export.text) == ["5", "6", "7"] * 2
    assert "/Umbral y costes<" in export.text


def test_a_long_range_is_split_into_files():
    response = run_export("19", hasta=995)
    assert "Moodle 20 de 20" in response.html
    assert response.export.filename == "metricas-moodle-1-995-parte-20.xml"
    assert len(parse_cloze_questions(response.export.text)) == 45
    assert run_export("19", hasta=30).export is None


def test_the_worksheet_has_no_answers_and_the_key_has_them():
    sheet, key = (
        run_export(export_name, desde=37, hasta=37).export for export_name in ("worksheet", "key")
    )
    assert sheet.action == key.action == "print"
    assert "240 pagos en total" in sheet.text
    assert not re.search(r"0\.\d{3}|205", sheet.text)
    assert "VP 17, FP 14, FN 4, VN 205 Precisión: 17/31 ≈ 0.548 Exhaustividad:" in extract_text(
        key.text
    )


def test_an_exam_hides_the_variants_that_its_key_names():
    texts = {
        "matriz": "",
        "umbral": 1,
        "comparar": 1,
        "desde": 7,
        "versiones": 3,
        "decimal": "coma",
    }
    exam, key = (
        extract_text(run_export(export_name, **texts).export.text)
        for export_name in ("exam", "exam_key")
    )
    assert re.findall(r"versión \d|Página \d de \d|Ejercicio \d", exam)[6:12] == [
        *("versión 2", "Página 1 de 2", "Ejercicio 1", "Ejercicio 2"),
        *("versión 2", "Página 2 de 2"),
    ]
    assert exam.count("McNemar") == exam.count("Coste con 0,5") == 3
    assert not re.search("Variante|≈", exam)
    assert re.findall(r"Variante (\d+)", key) == ["7", "7", "11", "8", "12", "9"]
    assert re.search(r"Umbral teórico: 2/\d+ [=≈] 0,\d{3}", key)


@pytest.mark.parametrize(("first", "expected"), [(1, [1, 5, 8, 12]), (6, [6, 13, 20, 27])])
def test_exam_versions_have_the_same_kind_of_statement(first, expected):
    key = run_export("exam_key", desde=first).export.text
    assert re.findall(r"Variante (\d+)", key) == [str(number) for number in expected]
    exercises = [catalog.build_variant("matriz", number) for number in expected]
    assert len({(bool(item.derivation), item.matrix.tn is None) for item in exercises}) == 1


def test_short_range_gives_fewer_versions_and_says_why():
    text = extract_text(run("assignments", desde=5, hasta=8).html)
    assert "2 versiones de 1 ejercicio" in text
    assert "amplía el intervalo" in text


@pytest.mark.parametrize("texts", [{"versiones": ""}, {"conceptos": 1, "preguntas": 999}])
def test_invalid_exam_field_blocks_only_the_exam(texts):
    response = run_export("0", **texts)
    assert response.export
    assert "Imprimir los ejercicios" in response.html
    assert "número entero del 1 al" in get_alerts(response)[0]
    assert response.html.count('aria-invalid="true"') == 1
    assert run_export("exam", **texts).export is None


def test_a_link_that_ticks_a_topic_ticks_no_other():
    assert run_link("assignments", umbral=1).texts["matriz"] == ""


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"desde": 9, "hasta": 3}, "menor que la primera"),
        ({"hasta": 5000}, "del 1 al 1000"),
        ({"hasta": 201, "curvas": 1}, "del 1 al 200"),
        ({"matriz": ""}, "al menos un tema"),
        ({"conceptos": 1, "lecciones": "x"}, "No hay preguntas de «x»"),
        ({"decimal": "x"}, "«coma»"),
    ],
)
def test_invalid_options_export_nothing(texts, cause):
    response = run_export("0", **texts)
    assert (response.state, response.export) == ("invalid", None)
    assert cause in get_alerts(response)[0]
