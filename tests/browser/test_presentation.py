"""A calculator outside its lesson: projected, embedded in another site, or printed."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.reader import PROJECTOR, CalculatorPage
from tests.support.server import StaticServer
from tests.support.site import CALCULATORS, DISTINCT_CALCULATORS

MAIN = [address for address, _, scope in CALCULATORS if scope == "calculadora"]
KINDS = {name.partition(":")[0]: (address, scope) for address, name, scope in DISTINCT_CALCULATORS}
_GET_OVERFLOW = """(box) => Math.max(
  box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth
)"""
_MEASURE_AT_WIDTH = """async (root, width) => {
  while (innerWidth !== width) await new Promise(requestAnimationFrame);
  return root.getBoundingClientRect().bottom;
}"""


@pytest.mark.parametrize("address", [*MAIN, "predicciones/?ejemplo=estudio"])
def test_a_projected_calculator_fits_the_screen_in_large_type(new_reader, address):
    reader = new_reader(viewport=PROJECTOR).open(address).wait_until_idle()
    assert reader.start_projection() >= 20
    assert reader.root.locator("fieldset").first.evaluate(_GET_OVERFLOW) <= 1
    for kind in ("svg, table, .guide__recommendation", "input, button[name]"):
        displayed = reader.root.locator(kind).filter(visible=True).all()
        assert displayed, kind
        reader.assert_on_screen(*displayed)
    expect(reader.page.locator("h1:visible, header:visible")).to_have_count(0)
    assert reader.find_accessibility_violations() == []


def test_projecting_ends_where_it_began_with_the_new_numbers(new_reader):
    reader = new_reader(viewport=PROJECTOR).open("umbral/")
    start = reader.root.get_by_role("button", name="Proyectar")
    leave = reader.root.get_by_role("button", name="Salir")
    for threshold, stop_projection in (
        ("0.2", lambda: leave.press("Escape")),
        ("0.4", leave.click),
    ):
        size = reader.start_projection()
        reader.fill("invalid", umbral="x").assert_on_screen(reader.root.get_by_role("alert"))
        expect(reader.fill(umbral="0.5").root.locator("form")).to_have_css(
            "font-size", f"{size:g}px"
        )
        reader.fill(umbral=threshold)
        stop_projection()
        expect(start).to_be_focused()
        reader.assert_on_screen(start)
        expect(reader.get_field("umbral")).to_have_value(threshold)
        assert f"umbral={threshold}" in reader.page.url


def open_embedded(reader, host_site):
    snippet = reader.copy_to_clipboard("Copiar para incrustar")
    post = host_site.site_directory / f"{reader.scope}.html"
    post.write_text(f"<meta charset=utf-8>{snippet}", "utf-8")
    reader.page.goto(host_site.url + post.name)
    frame = reader.page.frame_locator("iframe")
    expect(frame.locator(f"#{reader.scope}[data-live] form")).to_be_in_viewport()
    expect(frame.locator('progress:visible, [data-state="busy"]')).to_have_count(0)
    return frame


@pytest.mark.parametrize(("address", "scope"), KINDS.values(), ids=KINDS)
def test_embedded_calculator_is_alone_and_fits_its_frame_at_every_width(
    reader, tmp_path, address, scope
):
    with StaticServer(tmp_path) as host_site:
        frame = open_embedded(reader.open(f"{address}#{scope}").get_calculator(scope), host_site)
        expect(frame.locator('h1:visible, header:visible, [data-state="failed"]')).to_have_count(0)
        expect(frame.locator(".calculator:visible")).to_have_count(1)
        # The host's column, not its window, sets the width.
        for width in (*range(300, 1000, 52), 320, 360, 632, 634, 636, 680):
            reader.page.evaluate("width => { document.body.style.width = `${width}px`; }", width)
            frame_size = reader.page.locator("iframe").bounding_box()
            content_height = frame.locator(f"#{scope}").evaluate(
                _MEASURE_AT_WIDTH, frame_size["width"]
            )
            assert 0.8 * frame_size["height"] < content_height <= frame_size["height"], width


def test_an_embedded_calculators_links_lead_to_the_lesson_with_its_numbers(reader, tmp_path):
    with StaticServer(tmp_path) as host_site:
        frame = open_embedded(reader.open().fill(vp=30, fp=10), host_site)
        expect(frame.locator('#calculadora [data-result="precision"]')).to_have_text("0.750")
        frame.locator('[name="fp"]').fill("30")
        with reader.page.context.expect_page() as opened:
            frame.get_by_role("link", name="Abrir la lección completa").click()
        lesson = opened.value
        expect(lesson.locator('#calculadora [data-result="precision"]')).to_have_text("0.500")
        expect(lesson.locator("h1")).to_be_visible()
        expect(lesson.locator('[name="fp"]')).to_be_in_viewport()

        frame = open_embedded(reader.open().get_calculator("respuestas"), host_site)
        frame.locator('[name$="r_precision"]').fill("0.333")
        frame.get_by_role("button", name="Comprobar").click()
        with reader.page.context.expect_page() as opened:
            frame.get_by_role("link", name="Repásalo en la lección").first.click()
        expect(opened.value.locator("h1")).to_be_visible()
        expect(opened.value.locator(":target")).to_be_in_viewport()


def test_a_printed_lesson_has_the_current_numbers_and_no_controls(reader):
    printed = " ".join(reader.open().fill(vp=321, fp=123).print_pages())
    assert all(text in printed for text in ("321", "0.723", "Peces en la red", "Ejercicio"))
    assert not any(
        text in printed for text in ("Copiar enlace", "SVG", "Glosario", "Ver la solución")
    )


def test_an_answer_key_is_printed_only_when_it_was_asked_for(reader):
    page = reader.page
    page.add_init_script("window.print = () => {};")
    reader.open("umbral/").page.locator('.course a[href$="practica/"]').click()
    expect(reader.get_calculator("lote").root).to_be_attached()
    reader.open_details()
    reader.get_calculator("lote").press("Imprimir las soluciones")
    key = reader.print_pages()
    page.go_back()
    expect(page.locator("h1").first).to_contain_text("Umbral")
    assert "Umbral y costes" in reader.print_pages()[0] and "Umbral y costes" not in key[0]


def test_the_page_of_predictions_prints_its_report_and_never_an_earlier_one(reader):
    page = reader.page
    page.add_init_script("window.print = () => { window.wasPrinted = true; };")
    reader.open("predicciones/?ejemplo=modelos").fill(umbral="0.31")
    saved = page.context.new_page()
    saved.set_content(reader.download("Descargar informe").decode())
    report = CalculatorPage(saved, reader.server).print_pages()
    deadline = time.monotonic() + 10
    while (printed := reader.print_pages()) != report and time.monotonic() < deadline:
        page.wait_for_timeout(300)
    assert printed == report

    immediate_text = " ".join(reader.fill(umbral="0.47").print_pages())
    assert "0.47" in immediate_text and not re.search(r"[Uu]mbral (de )?0\.31\b", immediate_text)
    assert re.search(r"[Uu]mbral (de )?0\.31\b", " ".join(report))
    reader.fill(umbral="0.53").page.keyboard.press("Control+p")
    page.wait_for_function("() => window.wasPrinted")
    printed = " ".join(reader.print_pages())
    assert "0.53" in printed and printed.split()[:3] == report[0].split()[:3]
