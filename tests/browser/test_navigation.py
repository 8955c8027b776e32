"""Moving through the course keeps Python running and the right numbers in place."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import PHONE


def test_python_starts_once_and_history_restores_each_page(reader):
    workers = []
    reader.page.on("worker", lambda worker: workers.append(worker.url))
    reader.open().fill(vp=30, fp=10, fn=60, vn=900)
    reader.page.get_by_role("link", name="cambiar su prevalencia").click()
    expect(reader.page.locator("h1")).to_contain_text("Prevalencia")
    assert reader.wait_for_state().get_value("precision") == 0.75
    expect(reader.root).to_be_in_viewport()
    at_half = reader.fill(prevalencia="50 %").get_value("precision")

    reader.page.go_back()
    expect(reader.get_field("fn")).to_have_value("60")
    assert reader.wait_for_state().get_value("f1") == 6 / 13
    reader.page.go_forward()
    expect(reader.get_field("prevalencia")).to_have_value("50 %")
    assert reader.wait_for_state().get_value("precision") == at_half
    # A first visit starts one worker on the primary module, and later one on the full module.
    assert sum(url.startswith("blob:") for url in workers) in (1, 2)


def test_the_menu_leads_back_to_what_was_typed(reader):
    reader.open().fill(vp=30)
    menu = reader.page.locator(".course")
    menu.get_by_role("link", name="Glosario").click()
    expect(reader.page.locator("h1")).to_contain_text("Glosario")
    menu.get_by_role("link", name="Métricas de clasificación").click()
    expect(reader.get_field("vp")).to_have_value("30")
    assert "vp=30" in reader.page.url


def test_back_within_a_page_restores_its_earlier_numbers(reader):
    reader.open("?vp=1&fp=2#solucion").wait_for_state()
    reader.page.get_by_role("link", name="Abre estos números").click()
    expect(reader.get_result("precision")).to_have_text("0.750")
    reader.page.go_back()
    expect(reader.get_field("vp")).to_have_value("1")
    assert reader.wait_for_state().get_value("precision") == 1 / 3


def test_back_after_a_reload_shows_the_page_of_the_address(reader):
    reader.open().fill(vp=30)
    reader.page.locator(".md-footer__link--next").click()
    expect(reader.page.locator("h1")).to_contain_text("Prevalencia")
    reader.page.reload()
    reader.page.go_back()
    expect(reader.get_result("precision")).to_have_attribute("data-value", "0.9375")


def test_the_phone_menu_works_by_keyboard_and_closes(new_reader):
    reader = new_reader(viewport={"width": 360, "height": 640}).open("?vp=1").wait_for_state()
    reader.page.get_by_role("button", name="Menú").press("Enter")
    reader.page.keyboard.press("Tab")
    assert reader.page.evaluate("!!document.activeElement.closest('.md-sidebar--primary')")
    reader.page.locator(".md-sidebar--primary").get_by_role("link", name="Glosario").press("Enter")
    expect(reader.page.locator("h1")).to_contain_text("Glosario")
    expect(reader.page.locator("h1")).to_be_focused()
    expect(reader.page.locator("#__drawer")).not_to_be_checked()
    expect(reader.page).to_have_title("Glosario - Métricas de clasificación")


def test_the_theme_follows_the_system_before_python_and_then_the_readers_choice(new_reader):
    reader = new_reader(color_scheme="dark")
    reader.server.failures["primary.wasm"] = "held"
    body = reader.open().page.locator("body")
    assert body.get_attribute("data-md-color-scheme") == "slate"
    reader.server.released.set()
    reader.fill(vp=9).page.wait_for_function("() => window.document$")
    reader.page.get_by_title("Cambiar al tema claro").click()
    expect(body).to_have_attribute("data-md-color-scheme", "default")
    reader.page.reload()
    assert body.get_attribute("data-md-color-scheme") == "default"


def test_a_search_result_on_a_phone_stays_at_its_section(new_reader):
    reader = new_reader(viewport=PHONE, is_mobile=True, has_touch=True, service_workers="allow")
    page = reader.open("umbral/#ejercicio").wait_until_idle().page
    # A cached page arrives while the search is still closing.
    page.wait_for_function("() => navigator.serviceWorker.controller")
    for query, anchor in (("valor p", "valor-p"), ("umbral", "umbral")):
        page.get_by_role("button", name="Buscar").tap()
        expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
        page.locator(".md-search__input").fill(query)
        page.keyboard.press("End")
        reader.wait_for_transitions()
        page.locator(f'.md-search-result a[href$="glosario/#{anchor}"]').tap()
        expect(page.locator(f"#{anchor}")).to_be_focused()
        reader.wait_for_transitions()
        screen_y = page.locator(f"#{anchor}").evaluate(
            "target => target.getBoundingClientRect().top - visualViewport.offsetTop"
        )
        assert 48 <= screen_y < 100
    page.go_back()
    page.go_back()
    expect(page.locator("#ejercicio")).to_be_in_viewport()


def test_the_phone_menu_closes_on_a_repeated_link_and_on_back(new_reader):
    page = new_reader(viewport=PHONE).open("umbral/").page
    section = page.locator(".course").get_by_role("link", name="Calculadora", exact=True)
    for step in (section.click, section.click, page.go_back):
        page.get_by_role("button", name="Menú").click()
        step()
        expect(section).to_be_hidden()


def test_back_restores_the_scroll_position_after_an_edit_and_after_a_reload(reader):
    page = reader.open("umbral/#calculadora").fill(umbral="0.2").page
    onward = page.locator(".md-footer__link--next")

    def leave_and_return(*steps):
        onward.scroll_into_view_if_needed()
        height = onward.bounding_box()["y"]
        onward.click()
        expect(page.locator("h1")).to_contain_text("Curvas")
        for step in (*steps, page.go_back):
            step()
        expect(reader.wait_for_state().get_field("umbral")).to_have_value("0.2")
        assert onward.bounding_box()["y"] == pytest.approx(height, abs=30)

    leave_and_return()
    leave_and_return(page.reload)
    page.reload()
    expect(reader.wait_for_state().page.locator(".md-footer")).to_be_in_viewport()


def test_links_to_sections_and_history_keep_the_file_and_its_choices(reader):
    page = reader.open("predicciones/?ejemplo=modelos").wait_for_state().page
    page.locator(".md-sidebar--secondary a").last.click()
    content = b"real,p\n1,0.9\n0,0.6\n1,0.4\n0,0.1\n"
    reader.get_field("archivo").set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": content}
    )
    expect(reader.get_result("rows")).to_have_text("4")
    reader.fill(umbral="0.3")
    expect(reader.root.get_by_role("button", name="Copiar enlace")).to_be_hidden()
    assert "?" not in page.url
    for step in (page.go_back, page.go_forward):
        step()
        assert (reader.wait_for_state().get_value("rows"), reader.get_value("tp")) == (4, 2)

    page.locator("h1").evaluate("h => h.innerHTML = '<a href=\"?ejemplo=modelos\">Ejemplo</a>'")
    page.locator("h1 a").click()
    expect(reader.get_result("rows")).not_to_have_text("4")
    page.go_back()
    expect(reader.get_result("rows")).to_have_text("4")
    assert reader.wait_for_state().get_value("tp") == 2
