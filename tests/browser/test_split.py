"""Results do not depend on the profile. `make test-profile` runs every calculator test this way."""

import pytest
from playwright.sync_api import expect

from tests.support.runtime import PRIMARY, SECONDARY, wait_for_snapshot


@pytest.fixture
def unprofiled_reader(new_reader, variant_site):
    """A reader of a site on which every request traps until the secondary part arrives."""
    reader = new_reader(timeouts={"download": 3000})
    reader.server.site_directory = variant_site
    return reader


def test_lessons_respond_without_the_secondary_part(reader):
    reader.server.failures[SECONDARY] = "missing"
    assert reader.open("?vp=30&fp=10&fn=60&vn=").wait_for_state().get_value("precision") == 0.75
    assert reader.fill("invalid", vp="x").fill(vp=10).get_value("precision") == 0.5
    assert reader.open("umbral/?umbral=0.2").wait_for_state().get_value("cost") == 18
    assert not any("numpy" in path for path, _ in reader.server.requests)


def test_a_trap_waits_for_the_secondary_part_and_loses_no_edit(new_reader, variant_site):
    reader = new_reader()
    reader.server.site_directory = variant_site
    reader.server.failures[SECONDARY] = "held"
    with reader.page.expect_request(f"**/{SECONDARY}.xz"):
        reader.open("?vp=1&fp=10&fn=60&vn=5")
    reader.fill("busy", vp=30)
    expect(reader.get_result("precision")).to_be_hidden()
    expect(reader.root.get_by_role("progressbar")).to_be_visible()
    reader.server.released.set()
    assert reader.wait_for_state().get_value("precision") == 0.75
    assert reader.get_calculator("red").wait_for_state("static")

    wait_for_snapshot(reader)
    reader.server.failures |= dict.fromkeys([PRIMARY, SECONDARY], "missing")
    reader.page.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    assert reader.open("?vp=6&fp=2&fn=4&vn=86").wait_for_state().get_value("precision") == 0.75


def test_each_failure_of_the_secondary_part_has_a_message_and_a_retry(unprofiled_reader):
    reader = unprofiled_reader
    message = reader.root.locator('[data-status="failure"]')
    reader.server.failures[SECONDARY] = "missing"
    reader.open().get_field("vp").fill("30")
    expect(message).to_contain_text("Falta")
    for failure, text in [("cut", "incompleto"), ("stalled", "detenido"), ("altered", "dañado")]:
        reader.server.failures[SECONDARY] = failure
        with reader.page.expect_response(f"**/{SECONDARY}.xz"):
            reader.press("Reintentar", "failed")
        expect(message).to_contain_text(text)
    reader.server.failures.clear()
    assert reader.press("Reintentar").get_value("precision") == 30 / 32
