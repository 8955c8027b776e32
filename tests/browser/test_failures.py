"""After any failure, the reader gets the right result, or a message and a retry."""

import pytest
from playwright.sync_api import expect

from tests.support.runtime import (
    PRIMARY,
    get_python_worker,
    overwrite_cache_entry,
    snapshot_contains,
    wait_for_snapshot,
)

FAILURE_MESSAGE = '[data-status="failure"]'


def crash_on_next_edit(reader, crash_script="close()"):
    get_python_worker(reader).evaluate(f"""() => {{
      const handler = onmessage;
      onmessage = (event) => (event.data[1]?.edits?.length ? {crash_script} : handler(event));
    }}""")


def assert_retry_succeeds(reader, expected_message):
    reader.wait_for_state("failed")
    expect(reader.root.locator(FAILURE_MESSAGE)).to_contain_text(expected_message)
    expect(reader.get_result("precision")).to_be_hidden()
    expect(reader.get_field("vp")).to_have_value("30")
    reader.server.failures.clear()
    assert reader.press("Reintentar").get_value("precision") == 30 / 32


def test_edits_made_while_python_loads_are_answered(reader):
    reader.server.failures[PRIMARY] = "held"
    reader.open("?fp=10").wait_for_state("busy")
    expect(reader.get_field("fp")).to_have_value("10")
    expect(reader.get_result("precision")).to_be_hidden()
    expect(reader.root.get_by_role("progressbar")).to_be_visible()
    reader.fill("busy", vp=30)
    assert "vp=30&fp=10" in reader.copy_to_clipboard("Copiar enlace")
    reader.server.released.set()
    assert reader.wait_for_state().get_value("precision") == 0.75
    assert reader.get_calculator("red").wait_for_state("static").get_value("precision") == 0.7


@pytest.mark.parametrize("file", [PRIMARY, "pyodide.asm.mjs"])
def test_a_missing_cut_or_altered_file(reader, file):
    reader.server.failures[file] = "missing"
    reader.open().get_field("vp").fill("30")
    for failure, message in [("cut", "Falta"), ("altered", "incompleto")]:
        expect(reader.wait_for_state("failed").root.locator(FAILURE_MESSAGE)).to_contain_text(
            message
        )
        reader.server.failures[file] = failure
        with reader.page.expect_response(f"**/{file}.xz"):
            reader.press("Reintentar", "failed")
    assert_retry_succeeds(reader, "dañado")


def test_a_missing_bundle_of_a_later_lesson(reader):
    reader.server.failures["calc.lessons.intervals.calculator"] = "missing"
    reader.open("intervalos/?vp=30&fp=2&fn=4&vn=86").wait_for_state("failed")
    reader.server.failures.clear()
    assert reader.press("Reintentar").get_value("precision_high") > 0.9


def test_a_slow_bundle_blocks_no_other_calculator(reader):
    reader.server.failures["calc.lessons.confusion.net"] = "held"
    with reader.page.expect_request("**/calc.lessons.confusion.net.xz"):
        reader.open()
    reader.get_field("vp").fill("30")
    assert reader.wait_for_state(timeout_seconds=10).get_value("precision") == 30 / 32


def test_files_with_a_wrong_media_type_load(reader):
    reader.server.failures |= dict.fromkeys(
        [PRIMARY, "pyodide.asm.mjs", "stdlib", "first"], "mistyped"
    )
    assert reader.open().fill(vp=30).get_value("precision") == 30 / 32


def test_a_stalled_download_is_reported(new_reader):
    reader = new_reader(timeouts={"download": 3000})
    reader.server.failures[PRIMARY] = "stalled"
    reader.open().get_field("vp").fill("30")
    assert_retry_succeeds(reader, "se ha detenido")


def test_a_download_that_progresses_may_outlast_the_timeout(new_reader):
    reader = new_reader(timeouts={"download": 3000})
    reader.server.bits_per_second = 3_500_000
    reader.open("?vp=30&fp=2&fn=4&vn=86").wait_for_state()
    assert reader.page.evaluate("performance.now()") > 3500
    assert reader.get_value("precision") == 30 / 32


@pytest.mark.parametrize("crash_script", ["close()", "setTimeout(() => { throw 'fault' })"])
def test_a_worker_crash_during_a_request(reader, crash_script):
    reader.open("?vp=9&fp=2&fn=4&vn=86").wait_for_state()
    crash_on_next_edit(reader, crash_script)
    reader.get_field("vp").fill("30")
    assert_retry_succeeds(reader, "se detuvo")


def test_a_cached_start_downloads_no_runtime_and_its_snapshot_has_no_input(reader):
    intervals_module = "lessons/intervals/calculator.py"
    wait_for_snapshot(reader.open("?vp=27182818&fp=1&fn=1&vn=1").wait_for_state())
    assert not snapshot_contains(reader, intervals_module)
    requested = []
    reader.page.on("request", lambda request: requested.append(request.url.rpartition("/")[2]))
    reader.open("intervalos/?vp=8&fp=2&fn=4&vn=27182818&metodo=exacto").wait_for_state()
    assert reader.get_value("recall_low") == pytest.approx(0.3489, abs=1e-4)
    assert "calc.lessons.intervals.calculator.xz" in requested
    assert not {f"{PRIMARY}.xz", "secondary.patch.xz", "stdlib.xz", "first.xz"} & set(requested)

    wait_for_snapshot(reader, intervals_module)
    assert not snapshot_contains(reader, "27182818")
    assert reader.open("umbral/?umbral=0.2").wait_for_state().get_value("cost") == 18


@pytest.mark.parametrize(
    ("name", "damaged_bytes"),
    [
        ("snapshot", "bytes.slice(0, -4096)"),
        ("snapshot", "bytes.fill(0, 4e6)"),
        ("pyodide.wasm", "bytes.slice(0, 1e6)"),
        ("pyodide.asm.mjs", "bytes.slice(0, 0)"),
        ("stdlib", "bytes.fill(0)"),
    ],
)
def test_a_damaged_cache_entry_causes_no_visible_failure(reader, name, damaged_bytes):
    overwrite_cache_entry(wait_for_snapshot(reader.open()), name, damaged_bytes)
    assert reader.open("intervalos/?metodo=exacto").wait_for_state().get_value("recall_low") > 0.34


def test_a_failed_export_is_not_repeated_by_the_next_edit(reader):
    downloads = []
    reader.page.on("download", lambda download: downloads.append(download))
    assignments = reader.open("practica/#moodle").get_calculator("lote")
    assignments.root.get_by_role("textbox").first.fill("3")
    assignments.wait_for_state()
    crash_on_next_edit(reader)
    assignments.root.get_by_role("button", name="Moodle").click()
    assignments.wait_for_state("failed").root.get_by_role("textbox").first.fill("2")
    assignments.wait_for_state().page.wait_for_timeout(500)
    assert downloads == []


def test_the_404_page_links_to_the_course_at_any_depth(reader):
    link = reader.open("umbral/no/existe").page.get_by_role("link", name="primera lección")
    expect(link).to_have_attribute("href", reader.server.url)
    link.click()
    expect(reader.get_field("vp")).to_be_visible()


def test_a_malformed_link_shows_errors_and_injects_no_markup(reader):
    reader.open(
        f"?vp={'9' * 5000}&fp=<img src=x onerror=alert(1)>&fn=%ff%00&red.tamano=999&__proto__=1"
    )
    reader.wait_for_state("invalid").get_calculator("red").wait_for_state("invalid")
    expect(reader.root.get_by_role("alert")).to_have_count(3)
    expect(reader.root.locator("img, [data-result]")).to_have_count(0)
    assert reader.press("Ejemplo resuelto").get_value("precision") == 0.8


def test_a_thousand_rapid_edits_end_on_the_last(reader):
    reader.open("?vp=1&fp=2&fn=4&vn=86").wait_for_state()
    response_count = reader.get_field("vp").evaluate("""async (field) => {
      let answers = 0;
      addEventListener("calculator:answered", () => answers++);
      for (let count = 1; count <= 1000; count++) {
        field.value = count;
        field.dispatchEvent(new Event("input", { bubbles: true }));
        if (count % 10 === 0) await new Promise((next) => setTimeout(next));
      }
      return answers;
    }""")
    assert reader.wait_for_state().get_value("precision") == 1000 / 1002
    assert response_count <= 101
    expect(reader.page).to_have_url(f"{reader.server.url}?vp=1000&fp=2&fn=4&vn=86&beta=1")


def test_a_reload_never_pairs_typed_numbers_with_the_example(reader):
    reader.open().fill(vp=30).page.reload()
    assert reader.wait_for_state().get_value("precision") == 30 / 32
    expect(reader.get_field("vp")).to_have_value("30")
