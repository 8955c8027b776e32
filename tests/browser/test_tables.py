"""From a file to its report on /predicciones/: questions, faulty rows and the fold of columns."""

import pytest
from playwright.sync_api import expect

from tests.predictions.tables.test_source import build_workbook
from tests.predictions.test_other_tools import EXPECTED, SAMPLES, parse_arguments
from tests.support.reader import PHONE


def upload(reader, name, content=None):
    data = (SAMPLES / name).read_bytes() if content is None else content
    before = reader.root.locator("#calculadora-lectura").text_content()
    reader.get_field("archivo").set_input_files({"name": name, "mimeType": "", "buffer": data})
    expect(reader.root.locator("#calculadora-lectura")).not_to_have_text(before)
    return reader.wait_until_idle()


def get_answer_buttons(reader):
    return reader.root.get_by_role("group", name="Respuestas").get_by_role("button")


def test_each_sample_gives_its_report_or_stops_with_no_result(reader):
    reader.open("predicciones/").wait_until_idle()
    reader.root.locator("#calculadora-columnas > summary").click()
    for name, expected in EXPECTED.items():
        # Going through an example forgets what was chosen for the previous file.
        reader.get_field("_ejemplo").select_option("clases")
        upload(reader.wait_for_state(), name)
        if reader.root.get_attribute("data-state") == "invalid":
            assert expected["must"] != "read", name
            expect(reader.root.get_by_role("alert")).to_be_visible()
            expect(reader.root.locator("[data-result]")).to_have_count(0)
            for field, value in parse_arguments(
                expected.get("answer") or expected.get("options", [])
            ).items():
                if value is not True:
                    reader.get_field(field).select_option(value)
                elif reader.get_field(field).count():
                    reader.get_field(field).check()
                reader.wait_until_idle()
        else:
            assert expected["must"] in ("read", "read_or_ask"), name
        for key, value in expected.get("right", {}).items():
            assert reader.wait_for_state().get_value(key) == pytest.approx(value), (name, key)


def test_a_table_of_frequencies_and_a_change_of_positive_class_take_one_answer_each(reader):
    reader.open("predicciones/").wait_until_idle()
    upload(reader, "n.csv", b"real,p,n\n1,0.9,40\n1,0.2,10\n0,0.8,5\n0,0.1,145\n")
    get_answer_buttons(reader).first.click()
    assert (reader.wait_for_state().get_value("tp"), reader.get_value("tn")) == (40, 145)
    reader.root.locator("#calculadora-columnas > summary").click()
    reader.get_field("positivo").select_option("0")
    get_answer_buttons(reader).filter(has_text="Los bajos").click()
    assert (reader.wait_for_state().get_value("tp"), reader.get_value("tn")) == (145, 40)


def test_on_a_phone_a_question_takes_one_tap_and_a_clear_file_none(new_reader):
    reader = new_reader(viewport=PHONE).open("predicciones/#calculadora").wait_until_idle()
    upload(reader, "groundtruth.csv")
    reader.assert_share_screen(
        reader.root.locator(".button--file"), reader.get_readout("Precisión")
    )
    upload(reader, "feature_as_truth_spss.csv")
    expect(get_answer_buttons(reader)).to_have_text(
        ["sexo 1 · 0", "enfermo 1 · 0", "Ninguna: la tabla no tiene la clase real"]
    )
    reader.assert_share_screen(
        reader.root.locator(".button--file"), get_answer_buttons(reader).last
    )
    assert reader.find_accessibility_violations() == []
    get_answer_buttons(reader).nth(1).press("Enter")
    assert reader.wait_for_state().get_value("tp") == 4
    assert reader.root.evaluate("root => root.contains(document.activeElement)")

    rows = [["sexo", "enfermo", "p"], *[[1, 1, 0.9], [1, 0, 0.2], [0, 0, None]] * 120]
    upload(reader, "libro.xlsx", build_workbook(todo=rows, parte=rows[:3]))
    reader.press("todo", "invalid")
    reader.root.get_by_text("Ver todas").click()
    reader.press("Siguientes", "invalid")
    expect(reader.root.get_by_text("Fila 361, columna «p»")).to_be_attached()
    assert reader.find_accessibility_violations() == [] and not reader.has_horizontal_scroll()
    reader.get_field("hoja").select_option("parte")
    assert reader.wait_for_state().get_value("roc_auc") == 1
