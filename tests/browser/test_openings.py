"""A lesson's first screen, and the menu's way to its calculator."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import PHONE
from tests.support.site import PAGES, ROOT

LAPTOP = {"width": 1366, "height": 768}
LESSONS = [
    address
    for address in PAGES
    if "{#intuicion}" in (ROOT / "docs" / f"{address[:-1] or 'index'}.md").read_text("utf-8")
]


@pytest.mark.parametrize("address", LESSONS)
def test_the_key_picture_is_on_the_first_screen_with_no_script(new_reader, address):
    reader = new_reader(viewport=LAPTOP, java_script_enabled=False).open(address)
    summary, picture = (
        reader.page.locator(each) for each in ("#resumen", ".key-picture, .draggable")
    )
    assert picture.count() == 1
    beside, drawn = summary.bounding_box(), picture.bounding_box()
    assert drawn["x"] >= beside["x"] + beside["width"]
    assert drawn["y"] + drawn["height"] <= LAPTOP["height"]
    assert picture.locator("svg, table").first.bounding_box()["height"] > 120

    reader.page.set_viewport_size(PHONE)
    above, drawn = summary.bounding_box(), picture.bounding_box()
    assert drawn["y"] >= above["y"] + above["height"]
    assert 0 <= drawn["x"] < drawn["x"] + drawn["width"] <= PHONE["width"]
    assert drawn["y"] + drawn["height"] <= PHONE["height"]


@pytest.mark.parametrize(
    ("address", "scope", "field", "result_id", "dragged", "stepped"),
    [
        ("", "red", "tamano", "precision", 21 / 60, 21 / 59),
        ("umbral/", "arrastra", "posicion", "cost", 207, 198),
        ("curvas/", "construye", "paso", "partial_area", 0.78, 0.58),
    ],
)
def test_opening_follows_a_finger_and_the_keyboard_on_the_first_screen(
    new_reader, address, scope, field, result_id, dragged, stepped
):
    reader = new_reader(viewport=PHONE, has_touch=True, is_mobile=True).open(address)
    opening = reader.wait_until_idle().get_calculator(scope)
    slider, picture = opening.get_field(field), opening.root.locator("svg")
    track, before = slider.bounding_box(), picture.bounding_box()
    thumb_width, fraction = 48, slider.evaluate("input => input.value / input.max")
    x = track["x"] + thumb_width / 2 + fraction * (track["width"] - thumb_width)
    opening.swipe(x, track["y"] + track["height"] / 2, PHONE["width"] - 2 - x, 0)
    expect(opening.get_result(result_id)).to_have_attribute("data-value", str(dragged))
    assert picture.bounding_box() == before
    opening.assert_on_screen(picture, opening.get_result(result_id))
    slider.press("ArrowLeft")
    expect(opening.get_result(result_id)).to_have_attribute("data-value", str(stepped))
    assert not reader.has_horizontal_scroll()


def test_the_menu_numbers_every_lesson_and_leads_straight_to_a_calculator(new_reader):
    reader = new_reader(viewport=PHONE).open("glosario/")
    numbered = reader.page.locator(".course__lessons > li > a")
    links = numbered.evaluate_all("links => links.map(a => [a.firstChild.textContent, a.href])")
    assert [number for number, _ in links] == [str(number) for number in range(1, len(LESSONS) + 1)]
    assert {link.removeprefix(reader.server.url) for _, link in links} == set(LESSONS)

    reader.page.get_by_role("button", name="Menú").press("Enter")
    reader.page.get_by_text("Solo quiero calcular").press("Enter")
    reader.page.get_by_role("link", name="La tabla 2×2").click()
    expect(reader.page.locator("h1")).to_contain_text("prueba diagnóstica")
    expect(reader.get_field("vn")).to_be_in_viewport()
