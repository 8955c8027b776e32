"""What must hold on every page, and for every calculator."""

import json
import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from calc.runner import load_calculator, run_calculator
from calc.ui.form import ClosedDetails
from tests.support.runtime import get_python_worker
from tests.support.server import StaticServer
from tests.support.site import DISTINCT_CALCULATORS, PAGES

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1366, "height": 768}
ZOOMED = {"width": 683, "height": 330}


def assert_prints_cleanly(page):
    """Assert that no printed page is blank or has a dark background."""
    for sheet in PdfReader(BytesIO(page.pdf(format="A4", print_background=True))).pages:
        assert sheet.extract_text().strip()
        color, side = [1], 0
        for operands, operator in sheet.get_contents().operations:
            if operator == b"rg":
                color = operands
            elif operator == b"re":
                side = min(operands[2:])
            elif operator == b"f" and max(color) < 0.5:
                assert side < 400
            elif operator == b"m":
                side = 0


@pytest.mark.parametrize("address", PAGES)
@pytest.mark.parametrize(("theme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_a_page_is_accessible_fits_and_prints(new_reader, address, theme, viewport):
    reader = new_reader(color_scheme=theme, viewport=viewport).open(address).wait_until_idle()
    if theme == "dark":
        assert_prints_cleanly(reader.page)
    reader.open_details()
    assert reader.find_accessibility_violations() == []
    # 320 px is also a desktop at 400 % zoom, and 683 px is one at 200 %.
    for width in (320, 683, viewport["width"]):
        reader.page.set_viewport_size({"width": width, "height": viewport["height"]})
        assert not reader.has_horizontal_scroll(), width
    if (text_fields := reader.root.locator('input[type="text"]:visible')).count():
        text_fields.first.fill("x" * 70)
        expect(reader.page.get_by_role("alert").first).to_be_visible()
        assert reader.find_accessibility_violations() == []
        assert not reader.has_horizontal_scroll()


_RECORD_FOCUS_ERRORS = """() => {
  window.focusErrors = [];
  addEventListener("keyup", () => {
    const focused = document.activeElement;
    const [box] = focused.getClientRects();
    window.hasLapped ||= focused === document.body;
    if (window.hasLapped) return;
    const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    const found = document.elementsFromPoint(x, y)[0];
    // The skip link slides in, and the theme's switch shows its focus on its label.
    if (!focused.contains(found) && !focused.matches(".md-skip, .md-option")) {
      focusErrors.push(`${focused.outerHTML.slice(0, 90)} at ${y} is under ${found?.className}`);
    }
  });
}"""


@pytest.mark.parametrize("address", PAGES)
def test_keyboard_focus_is_visible_at_double_zoom(new_reader, address):
    reader = new_reader(viewport=ZOOMED).open(address).wait_until_idle()
    reader.page.evaluate(_RECORD_FOCUS_ERRORS)
    for key in ("Tab", "Shift+Tab"):
        reader.page.evaluate("hasLapped = false")
        while not reader.page.evaluate("hasLapped"):
            reader.page.keyboard.press(key)
    assert reader.page.evaluate("focusErrors") == []


def test_the_policy_refuses_another_host(reader, site):
    policies = {
        re.search('"Content-Security-Policy" content="[^"]+"', page.read_text("utf-8"))[0]
        for page in site.rglob("index.html")
    }
    assert len(policies) == 1
    with StaticServer(site) as other:
        reader.open().wait_until_idle()
        attempt = "url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')"
        targets = [reader.page, get_python_worker(reader)]
        assert {each.evaluate(attempt, other.url) for each in targets} == {"refused"}
        assert other.requests == []


_RECORD_ANSWERS = """
const send = Worker.prototype.postMessage;
window.exchanges = [];
Worker.prototype.postMessage = function (message) {
  if (message[0] === "handleRequest") {
    const request = structuredClone(message[1]);
    const note = ({ data }) => data.result && exchanges.push([request, JSON.parse(data.result)]);
    this.addEventListener("message", note, { once: true });
  }
  send.call(this, message);
};"""
_SET_TEXT = """(control, text) => {
  control.value = text;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}"""
_PATCHED_AND_PARSED = """(root) => {
  const own = ([{ scope, edits }]) => scope === root.id && edits[0] && edits[0][0] !== "_export";
  const fresh = document.createElement("fieldset");
  fresh.innerHTML = exchanges.findLast((pair) => own(pair) && pair[1].html)[1].html;
  const describe = (element) => [
    element.localName,
    element.childElementCount ? "" : element.textContent,
    [...element.attributes]
      .filter(({ name }) => !["open", "data-marked"].includes(name))
      .map(({ name, value }) => `${name}=${value}`)
      .sort(),
  ];
  const bodies = [root.querySelector("fieldset"), fresh];
  return bodies.map((body) => [...[...body.querySelectorAll("*")].map(describe), body.textContent]);
}"""
_NUMBER = re.compile(r"\d+(?:\.\d+(?:e-?\d+)?)?")
_FLOAT = re.compile(r'data-value="(-?\d+\.\d+(?:e-?\d+)?)"')


@pytest.mark.parametrize(("address", "name", "scope"), DISTINCT_CALCULATORS)
def test_the_trimmed_runtime_gives_the_native_output(reader, address, name, scope):
    """Every field gets good, huge and bad texts, and every button is pressed."""
    reader.page.add_init_script(_RECORD_ANSWERS + "window.print = () => {};")
    reader = reader.open(address).wait_until_idle().get_calculator(scope)
    reader.open_details()
    idle = reader.page.locator(f'#{scope}:is([data-state="ready"], [data-state="invalid"])')
    for button in reader.root.locator("button[name]").element_handles()[:12]:
        if button.is_visible() and button.is_enabled():
            button.click()
            expect(idle).to_be_attached()
    reader.open_details()
    defaults = {field.name: field.default for field in load_calculator(name).fields}
    # An answer is a control without a field of its own.
    if (answers := reader.root.locator('input[type="text"][name*=".r_"]')).count():
        defaults[answers.first.get_attribute("name").removeprefix(f"{scope}.")] = ""
    for control_name, default in defaults.items():
        control = reader.get_field(control_name)
        if control.count() and control.get_attribute("type") in ("text", "range"):
            for text in ("7", "0", "0,3", "999999999999", "<b>ñ", default):
                reader.open_details()
                control.evaluate(_SET_TEXT, text)
                expect(idle).to_be_attached()
                patched, parsed = reader.root.evaluate(_PATCHED_AND_PARSED)
                assert patched == parsed

    exchanges = reader.page.evaluate("JSON.stringify(exchanges)")
    answered = [pair for pair in json.loads(exchanges) if "html" in pair[1]]
    assert len(answered) > 3
    for request, answer in answered:
        calculator = load_calculator(request["calculator"])
        arguments = {key: request[key] for key in ("texts", "edits", "scope")}
        native = run_calculator(calculator, **arguments, closed_ids=ClosedDetails(request["open"]))
        # The two C libraries may differ in the last bits of a logarithm.
        assert _FLOAT.sub("", answer["html"]) == _FLOAT.sub("", native.html)
        floats = [list(map(float, _FLOAT.findall(html))) for html in (answer["html"], native.html)]
        assert floats[0] == pytest.approx(floats[1], rel=1e-9)
        assert (answer["export"] is None) == (native.export is None)
        if native.export:
            actual, expected = answer["export"], native.export._asdict()
            texts = [export.pop("text") for export in (actual, expected)]
            assert (_NUMBER.sub("", texts[0]), actual) == (
                _NUMBER.sub("", texts[1]),
                expected,
            )
            floats = [list(map(float, _NUMBER.findall(text))) for text in texts]
            assert floats[0] == pytest.approx(floats[1], rel=1e-9)


def test_details_stay_open_when_the_field_that_opened_them_is_emptied(reader):
    reader.open("umbral/?puntuaciones=0.7,7,3;0.3,3,7").wait_for_state().fill(puntuaciones="")
    expect(reader.get_field("puntuaciones")).to_be_focused()
    reader.assert_on_screen(reader.get_field("puntuaciones"))
