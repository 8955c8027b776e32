"""Page object for a calculator in the browser, addressed by its public names."""

import unicodedata
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.site import ROOT

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PHONE = {"width": 360, "height": 740}
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
PROJECTOR = {"width": 1280, "height": 720}

_GET_OFFSCREEN_REASON = """(element) => {
  if (!element.checkVisibility({ visibilityProperty: true })) return "hidden";
  const { left, right, top, bottom } = element.getBoundingClientRect();
  if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
    return `off screen: x ${left} to ${right}, y ${top} to ${bottom}`;
  }
  const floats = (other) =>
    other &&
    !other.contains(element) &&
    (/sticky|fixed/.test(getComputedStyle(other).position) || floats(other.parentElement));
  const cover = [top + 2, (top + bottom) / 2, bottom - 2]
    .map((y) => document.elementFromPoint((left + right) / 2, y))
    .find((other) => !element.contains(other) && floats(other));
  return cover ? `under ${cover.outerHTML.slice(0, 80)}` : "";
}"""

# Text that is fading in, as the header's title does after a scroll, has little contrast.
_TRANSITIONS_END = """async () => {
  await new Promise((done) => setTimeout(done, 150));
  const fading = document.getAnimations().filter((each) => each instanceof CSSTransition);
  await Promise.allSettled(fading.map((each) => each.finished));
}"""


def extract_pdf_texts(pdf):
    """Return each page's text, with the ligatures that some fonts have expanded to letters."""
    pages = PdfReader(BytesIO(pdf)).pages
    return [" ".join(page.extract_text().translate(_LIGATURES).split()) for page in pages]


_OPEN_ALL_DETAILS = """() => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  return !document.querySelector('[data-lazy], [data-state="busy"]');
}"""


class CalculatorPage:
    def __init__(self, page, server, scope="calculadora"):
        self.page, self.server, self.scope = page, server, scope
        self.root = page.locator(f"#{scope}")

    def get_calculator(self, scope):
        """The calculator with the id `scope` on the same page."""
        return CalculatorPage(self.page, self.server, scope)

    def open(self, address=""):
        self.page.goto(self.server.url + address)
        return self

    def wait_until_idle(self):
        """Wait until every visible calculator is initialized and has no pending request."""
        waiting = '.calculator:not([data-live]):visible, [data-state="busy"], progress:visible'
        expect(self.page.locator(waiting)).to_have_count(0)
        return self

    def get_field(self, name):
        prefix = "" if self.scope == "calculadora" else f"{self.scope}."
        return self.root.locator(f'[name="{prefix}{name}"]')

    def wait_for_state(self, state="ready", timeout_seconds=60):
        expect(self.root).to_have_attribute("data-state", state, timeout=timeout_seconds * 1000)
        return self

    def fill(self, state="ready", **texts):
        for name, text in texts.items():
            self.get_field(name).fill(str(text))
        return self.wait_for_state(state)

    def press(self, label, state="ready"):
        self.root.get_by_role("button", name=label, exact=True).click()
        return self.wait_for_state(state)

    def swipe(self, x, y, dx, dy):
        """Drag a finger by (`dx`, `dy`) from the viewport position (`x`, `y`)."""
        session = self.page.context.new_cdp_session(self.page)
        for step in range(11):
            point = {"x": x + dx * step / 10, "y": y + dy * step / 10}
            event = {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
            session.send("Input.dispatchTouchEvent", event)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def get_result(self, result_id):
        return self.root.locator(f'[data-result="{result_id}"]')

    def get_value(self, result_id):
        """A float, or the word `undefined` or `unknown`, or a verdict."""
        text = self.get_result(result_id).get_attribute("data-value")
        return text if text.isalpha() and text != "inf" else float(text)

    def download(self, button):
        """Presses a button, given by its label or as a locator, and returns the saved bytes."""
        if isinstance(button, str):
            button = self.root.get_by_role("button", name=button, exact=True)
        with self.page.expect_download() as saved:
            button.click()
        return saved.value.path().read_bytes()

    def copy_to_clipboard(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()
        expect(self.page.locator(".copy-notice")).to_have_text("Copiado.")
        return self.page.evaluate("navigator.clipboard.readText()")

    def open_details(self):
        # A lazy `details` element is rendered when it opens, and may then contain another.
        self.page.wait_for_function(_OPEN_ALL_DETAILS, polling=50)

    def print_pages(self):
        """The text of each page of the printed PDF."""
        return extract_pdf_texts(self.page.pdf())

    def wait_for_transitions(self):
        self.page.evaluate(_TRANSITIONS_END)

    def find_accessibility_violations(self):
        self.page.evaluate(AXE)
        self.wait_for_transitions()
        report = self.page.evaluate("tags => axe.run({runOnly: tags})", WCAG_22_AA)
        return [
            (rule["id"], node["html"][:200], node["failureSummary"][-200:])
            for rule in report["violations"]
            for node in rule["nodes"]
        ]

    def get_readout(self, name):
        """The value labelled `name` in the sticky readout of the phone layout."""
        entry = self.root.locator(".readout p").filter(has=self.page.get_by_text(name, exact=True))
        return entry.locator("b")

    def find_offscreen_elements(self, *locators):
        """Map each of `locators` that is hidden, off screen or covered to the reason."""
        reasons = {str(each): each.evaluate(_GET_OFFSCREEN_REASON) for each in locators}
        return {locator: reason for locator, reason in reasons.items() if reason}

    def assert_on_screen(self, *locators):
        unseen = self.find_offscreen_elements(*locators)
        assert not unseen, unseen

    def assert_share_screen(self, control, *outputs):
        """Assert that some scroll position shows `control` and all `outputs` at once."""
        attempts = []
        for block in ("center", "start", "end"):
            control.evaluate("(each, block) => each.scrollIntoView({ block })", block)
            attempts.append(self.find_offscreen_elements(control, *outputs))
            if not attempts[-1]:
                return
        raise AssertionError(attempts)

    def start_projection(self):
        """Press «Proyectar» and return the calculator's font size in pixels."""
        self.root.get_by_role("button", name="Proyectar").click()
        expect(self.root).to_have_attribute("data-projected", "")
        return self.root.locator("form").evaluate("f => parseFloat(getComputedStyle(f).fontSize)")

    def has_horizontal_scroll(self):
        self.page.evaluate(_TRANSITIONS_END)
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
