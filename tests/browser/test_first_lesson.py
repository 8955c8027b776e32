"""The reader's path through the first lesson."""

import xml.etree.ElementTree as ET

from playwright.sync_api import expect


def test_typing_the_exercise_gives_its_answers(reader):
    reader.open().fill(vp=30, fp=10, fn=60, vn="")
    displayed = [
        reader.get_result(key).inner_text() for key in ("precision", "recall", "f1", "accuracy")
    ]
    assert displayed == ["0.750", "≈ 0.333", "≈ 0.462", "no se puede saber"]
    expect(reader.root.locator("[aria-live]")).to_contain_text("F1: 0.462")


def test_focus_caret_and_open_details_persist_across_edits_and_errors(reader):
    reader.open().root.get_by_text("Más métricas").click()
    reader.fill(vp=19)
    reader.page.keyboard.press("ArrowLeft")
    reader.page.keyboard.type("x")
    reader.wait_for_state("invalid")
    expect(reader.root.get_by_role("alert")).to_contain_text("VP: «1x9»")
    reader.page.keyboard.press("Backspace")
    reader.page.keyboard.type("234", delay=5)
    reader.wait_for_state()
    expect(reader.get_field("vp")).to_have_value("12349")
    expect(reader.get_field("vp")).to_be_focused()
    expect(reader.get_result("mcc")).to_be_visible()
    assert reader.get_value("precision") == 12349 / 12351


def test_pointing_at_or_focusing_a_metric_marks_its_cells(reader):
    def get_marked_cells():
        return reader.root.locator(".cell").evaluate_all("all => all.map(c => c.dataset.marked)")

    reader.open().get_result("precision").hover()
    assert get_marked_cells() == ["numerator denominator", "", "denominator", ""]
    reader.root.locator(".tile", has_text="Exhaustividad").first.focus()
    assert get_marked_cells() == ["numerator denominator", "denominator", "", ""]


def test_presets_and_the_copied_link_restore_numbers(reader, new_reader):
    reader.open("?otro=1").fill(vp=5).press("Nunca avisa")
    expect(reader.get_field("vp")).to_have_value("0")
    assert reader.get_value("precision") == "undefined"
    reader.fill(vn="")
    link = reader.copy_to_clipboard("Copiar enlace")
    assert link == f"{reader.server.url}?vp=0&fp=0&fn=12&vn=&beta=1#calculadora"
    expect(reader.page).to_have_url(f"{reader.server.url}?otro=1&vp=0&fp=0&fn=12&vn=&beta=1")
    other = new_reader()
    other.page.goto(link)
    assert (other.wait_for_state().get_value("recall"), other.get_value("accuracy")) == (
        0,
        "unknown",
    )


def test_a_preset_restores_a_field_whose_markup_did_not_change(reader):
    reader.open().fill(vp=5).press("Ejemplo resuelto")
    expect(reader.get_field("vp")).to_have_value("8")


def test_the_net_follows_the_keyboard_and_has_its_own_parameter(reader):
    net = reader.open("?red.tamano=4&tamano=50").get_calculator("red").wait_for_state()
    assert net.get_value("precision") == 1
    net.get_field("tamano").press("End")
    assert net.wait_for_state().get_value("recall") == 1
    assert "red.tamano=60" in reader.page.url
    assert ET.fromstring(net.download("Descargar SVG")).tag == "{http://www.w3.org/2000/svg}svg"
    reader.wait_for_state("static")


def test_the_whole_task_can_be_done_by_keyboard(reader):
    reader.open("#calculadora").page.wait_for_selector("#calculadora[data-live]")
    keyboard = reader.page.keyboard
    for _ in range(5):
        keyboard.press("Tab")
        if reader.get_field("vp").evaluate("field => field === document.activeElement"):
            break
    for count in ("30", "60", "10"):
        keyboard.type(count)
        keyboard.press("Tab")
    keyboard.press("Delete")
    assert (reader.wait_for_state().get_value("f1"), reader.get_value("accuracy")) == (
        6 / 13,
        "unknown",
    )


def test_a_link_to_the_solution_opens_it(reader):
    answer = reader.page.get_by_text("Respuesta.", exact=True)
    reader.open()
    expect(answer).to_be_hidden()
    reader.open("#solucion")
    expect(answer).to_be_visible()


def test_without_scripts_the_example_is_whole_and_cannot_go_stale(new_reader):
    reader = new_reader(java_script_enabled=False).open("?vp=1")
    expect(reader.get_result("f1")).to_be_visible()
    expect(reader.get_result("f1")).to_have_text("≈ 0.727")
    expect(reader.get_field("vp")).to_have_value("8")
    expect(reader.get_field("vp")).to_be_disabled()


def test_on_a_phone_a_field_stays_put_when_the_results_above_it_vanish(new_reader):
    reader = new_reader(viewport={"width": 360, "height": 740}).open("#calculadora-more")
    height = reader.fill(beta=2).get_field("beta").bounding_box()["y"]
    assert abs(reader.fill("invalid", beta="").get_field("beta").bounding_box()["y"] - height) < 2
