"""The lessons on a diagnostic test, on calibration and on validation, as a phone shows them."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.support.figures import find_label_collisions
from tests.support.reader import PHONE
from tests.support.rendered import run


def get_chart(reader, title):
    return reader.root.locator(f'svg[aria-label^="{title}"]')


def test_a_clinician_goes_from_a_table_to_a_paragraph(new_reader):
    reader = new_reader(viewport=PHONE).open("diagnostico/").fill(vp=44, fp=12, fn=6, vn=138)
    expect(reader.get_result("lr_positive")).to_have_text("11.0")
    figures = [reader.get_result(key) for key in ("recall_high", "npv", "lr_negative_high")]
    reader.assert_share_screen(reader.get_field("vn"), reader.get_field("vp"), *figures)

    slider = reader.get_field("_preprueba-barra")
    slider.focus()
    for _ in range(3):
        slider.press("ArrowLeft")
    expect(reader.get_field("preprueba")).to_have_value("10 %")
    assert reader.wait_for_state().get_value("post_positive") == 0.55
    reader.assert_share_screen(
        slider, get_chart(reader, "Nomograma"), reader.get_result("post_negative")
    )

    reader.root.get_by_text("Un párrafo para tu informe").click()
    assert "tras un positivo sería del 55.0" in reader.copy_to_clipboard("Copiar el párrafo")


def test_miscalibration_raises_the_cost_and_not_the_area(new_reader):
    reader = new_reader(viewport=PHONE).open("calibracion/").press("Exagerado")
    assert (reader.get_value("cost"), reader.get_value("roc_auc")) == (23, 657 / 704)
    outputs = (
        get_chart(reader, "Calibración"),
        reader.get_result("cost"),
        reader.get_result("roc_auc"),
    )
    reader.assert_share_screen(
        reader.get_field("_sesgo-barra"), reader.get_field("exceso"), *outputs
    )

    assert reader.fill(umbral="0.5").get_value("net_benefit") == pytest.approx(0.06)
    curve = get_chart(reader, "Curva de decisión")
    reader.assert_share_screen(
        reader.get_field("_umbral-barra"), curve, reader.get_result("net_benefit")
    )


def test_the_selected_model_scores_lower_on_new_cases(new_reader):
    reader = new_reader(viewport=PHONE).open("validacion/")
    expect(reader.get_result("new_accuracy")).to_have_text("sin medir")
    reader.press("Medir con casos nuevos")
    assert (reader.get_value("best_accuracy"), reader.get_value("new_accuracy")) == (0.64, 0.5)
    controls = reader.get_field("_casos-barra"), reader.get_field("_medir")
    reader.assert_share_screen(
        *controls, get_chart(reader, "20 modelos"), reader.get_result("new_accuracy")
    )


def test_labels_do_not_overlap_or_leave_their_chart(reader):
    tables = [(90, 30, 10, 170), (5, 5, 5, 5), (9, 0, 0, 9), (1, 9, 9, 1), (10**6, 1, 1, 10**6)]
    outcomes = [
        run("diagnosis", vp=tp, fp=fp, fn=fn, vn=tn, preprueba=pretest)
        for tp, fp, fn, tn in tables
        for pretest in ("", "0", "0.001 %", "1 %", "99 %", "1")
    ]
    outcomes += [
        run("calibration", sesgo=bias, exceso=excess, umbral=threshold, clases="W" * 50)
        for bias, excess, threshold in itertools.product((-5, 0, 2), (0.1, 1, 5), (0.01, 0.3, 0.99))
    ]
    outcomes += [
        run("validation", modelos=models, casos=cases, nuevos=retest)
        for models, cases, retest in itertools.product((1, 200), (1, 50, 5000), (0, 1))
    ]
    assert find_label_collisions(reader.page, "".join(outcome.html for outcome in outcomes)) == []
