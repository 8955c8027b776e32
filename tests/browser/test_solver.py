"""The solver on a phone and on a projector."""

from playwright.sync_api import expect

from tests.support.reader import PHONE, PROJECTOR


def test_a_problem_is_entered_by_keyboard_and_its_link_reopens_it(new_reader):
    reader = new_reader(viewport=PHONE).open("resolver/").wait_until_idle()
    keyboard, query = reader.page.keyboard, reader.get_field("_query")
    reader.root.get_by_role("button", name="Empezar de cero").press("Enter")
    for text, field in (("VPP 0,40", "precision"), ("tasa base 10 %", "prevalencia")):
        expect(query).to_be_focused()
        keyboard.type(text)
        keyboard.press("Enter")
        expect(reader.get_field(field)).to_be_visible()
    expect(reader.get_result("solution")).to_contain_text("Faltan datos")
    reader.root.get_by_role("button", name="+ VPN").press("Enter")
    expect(reader.get_field("vpn")).to_be_focused()
    keyboard.type("0,95")
    expect(reader.get_result("recall")).to_have_text("≈ 0.571")
    reader.assert_share_screen(reader.get_field("vpn"), reader.root.locator(".solver-table"))

    reader.press("Ver paso a paso")
    keyboard.press("Enter")
    step = reader.root.locator(".current-step")
    expect(step).to_contain_text("Paso 2")
    reader.assert_share_screen(step, reader.root.locator(".solver-table"))

    reader.page.reload()
    assert reader.wait_for_state().get_value("specificity") == 19 / 21
    expect(reader.get_field("total")).to_have_count(0)


def test_the_projected_example_fits_with_large_type(new_reader):
    reader = new_reader(viewport=PROJECTOR).open("resolver/").wait_until_idle()
    assert reader.start_projection() >= 20
    reader.press("Ver paso a paso")
    table, step = (reader.root.locator(name) for name in (".solver-table", ".current-step"))
    reader.assert_on_screen(reader.get_field("total"), reader.get_result("f1"), table, step)
