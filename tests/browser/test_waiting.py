"""Interactions while Python is loading or busy."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import PHONE
from tests.support.runtime import PRIMARY

# Simulates a file that takes minutes: the command that adds it gets no response.
_BLOCK_LARGE_FILE = """
const send = Worker.prototype.postMessage;
window.blockedReadCount = 0;
Worker.prototype.postMessage = function (message) {
  if (message[0] === "addResource" && message[1].content.name === "enorme.csv") {
    blockedReadCount += 1;
  }
  else send.call(this, message);
};"""


def test_a_double_click_is_one_press_except_on_a_stepping_button(reader):
    page = reader.open("multiclase/?matriz=1,0,0,0;0,2,0,0;0,0,3,0;0,0,0,4").wait_for_state().page
    remove_buttons = reader.root.locator('[name="_remove"]')
    for delay_ms in (0, 150):
        remove_buttons.first.dblclick(delay=delay_ms)
        assert reader.wait_for_state() and remove_buttons.count() == 3
        reader.press("Deshacer")
        expect(remove_buttons).to_have_count(4)

    filenames = []
    page.on("download", lambda download: filenames.append(download.suggested_filename))
    reader.open("umbral/?umbral=0.1").wait_for_state()
    with page.expect_download():
        reader.root.get_by_role("button", name="Descargar SVG").first.dblclick()
    picture = reader.download(reader.root.get_by_role("button", name="Descargar PNG").first)
    assert picture.startswith(b"\x89PNG") and int.from_bytes(picture[16:20]) > 1200
    assert [name[-3:] for name in filenames] == ["svg", "png"]
    reader.root.get_by_role("button", name="Corte siguiente").dblclick()
    assert reader.wait_for_state().get_value("tp") == 8

    page.locator(".md-footer__link--next").dblclick(delay=200)
    expect(page.locator("h1")).to_be_focused()
    expect(page.locator("h1")).to_contain_text("Curvas")


def test_a_link_copied_before_python_starts_has_the_numbers_of_the_last_press(reader):
    reader.server.failures[PRIMARY] = "held"
    reader.open().press("Nunca avisa", "busy").press("Copiar enlace", "busy")
    notice = reader.page.locator(".copy-notice")
    expect(notice).to_contain_text("Se copiará")
    reader.server.released.set()
    expect(notice).to_have_text("Copiado.")
    assert "vp=0&fp=0&fn=12&vn=88" in reader.page.evaluate("navigator.clipboard.readText()")


def test_a_partial_link_shows_no_count_of_the_example_while_python_loads(reader):
    reader.server.failures[PRIMARY] = "held"
    expect(reader.open("?vp=30&fp=10&fn=60").wait_for_state("busy").get_field("vn")).to_have_value(
        ""
    )
    assert "vp=30&fp=10&fn=60&vn=&" in reader.copy_to_clipboard("Copiar enlace")


@pytest.mark.parametrize(
    ("failure", "state", "part"), [("held", "busy", "text"), ("missing", "failed", "retry")]
)
def test_the_status_is_on_screen_beside_the_pressed_button(new_reader, failure, state, part):
    reader = new_reader(viewport=PHONE)
    reader.server.failures[PRIMARY] = failure
    reader.open("practica/").root.locator('[name^="r_"]').last.fill("0.5")
    reader.press("Comprobar", state)
    check = reader.root.get_by_role("button", name="Comprobar")
    reader.assert_on_screen(check, reader.root.locator(f'[data-status="{part}"]'))


def test_a_cancelled_file_is_not_reread_and_blocks_no_other_request(reader):
    page = reader.page
    page.add_init_script(_BLOCK_LARGE_FILE)

    def choose_file(name, blocked_count):
        file = {"name": name, "mimeType": "", "buffer": b"real,p\n1,0.9\n0,0.6\n"}
        reader.get_field("archivo").set_input_files(file)
        page.wait_for_function("(count) => blockedReadCount === count", arg=blocked_count)

    def open_lesson(lesson):
        page.locator(".course").get_by_role("link", name=lesson, exact=True).last.click()
        expect(page.locator("h1")).to_contain_text(lesson)

    reader.open("predicciones/").wait_until_idle()
    choose_file("enorme.csv", 1)
    reader.press("Cancelar", "failed")
    open_lesson("Umbral y costes")
    reader.fill(umbral="0.2").page.go_back()
    expect(reader.root.locator('[data-status="failure"]')).to_contain_text("cancelado")
    reader.get_field("_ejemplo").select_option("modelos")
    assert reader.wait_for_state().page.evaluate("blockedReadCount") == 1

    choose_file("enorme.csv", 2)
    choose_file("breve.csv", 2)
    assert reader.wait_for_state().get_value("rows") == 2
    choose_file("enorme.csv", 3)
    open_lesson("Umbral y costes")
    assert reader.fill(umbral="0.5").get_value("tp") == 8
    page.go_back()
    page.wait_for_function("() => blockedReadCount === 4")
