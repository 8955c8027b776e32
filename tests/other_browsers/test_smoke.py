"""Smoke tests in Firefox and WebKit, on the real runtime. Run with `make test-browsers`."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.install import find_tool
from tests.support.server import StaticServer


def _start_firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = find_tool("firefox") or find_tool("firefox-esr")
    with webdriver.Firefox(options, webdriver.FirefoxService(find_tool("geckodriver"))) as driver:
        yield driver


def _start_webkit():
    command = [find_tool("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            environment = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(find_tool("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            xvfb.terminate()


class SeleniumPage:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server

    def wait_for_element(self, selector):
        return self.wait_until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def wait_until(self, condition):
        return WebDriverWait(self.driver, 60, 0.05).until(lambda _: condition())

    def open(self, address):
        self.driver.get(self.server.url + address)
        self.wait_for_element("#calculadora[data-live]")

    def click_when_displayed(self, selector):
        """Retry while the element is hidden or is being replaced, as search results are."""
        errors = (ElementNotInteractableException, StaleElementReferenceException)
        wait = WebDriverWait(self.driver, 60, 0.05, ignored_exceptions=errors)
        wait.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector).click() is None)

    def scroll_into_view(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def type_texts(self, **texts):
        for name, text in texts.items():
            field = self.scroll_into_view(self.wait_for_element(f'#calculadora [name="{name}"]'))
            field.send_keys(Keys.END + Keys.BACKSPACE * 12 + text)

    def copy_to_clipboard(self, text):
        """Copy `text` with the keyboard, which needs no clipboard permission."""
        script = """const source = document.body.appendChild(document.createElement("textarea"));
            source.value = arguments[0];
            return source;"""
        source = self.driver.execute_script(script, text)
        source.send_keys(Keys.CONTROL, "a")
        source.send_keys(Keys.CONTROL, "c")

    def get_result_text(self, result_id):
        return self.wait_for_element(
            f'#calculadora[data-state="ready"] [data-result="{result_id}"]'
        ).text


@pytest.fixture(scope="module", params=[_start_firefox, _start_webkit], ids=["firefox", "webkit"])
def driver(request):
    yield from request.param()


@pytest.fixture
def reader(driver, site):
    driver.set_window_size(1300, 900)
    with StaticServer(site) as server:
        yield SeleniumPage(driver, server)


def test_inputs_follow_a_link_and_are_restored_on_back(reader):
    reader.open("")
    reader.type_texts(vp="30", fp="10", fn="60", vn="")
    assert [reader.get_result_text(key) for key in ("precision", "recall", "f1", "accuracy")] == [
        "0.750",
        "≈ 0.333",
        "≈ 0.462",
        "no se puede saber",
    ]
    reader.driver.execute_script("window.samePage = true")
    reader.scroll_into_view(
        reader.driver.find_element(By.LINK_TEXT, "ver su incertidumbre")
    ).click()
    limit = reader.wait_for_element(
        '#calculadora[data-state="ready"] [data-result="precision_low"]'
    )
    assert limit.get_attribute("data-value").startswith("0.598")
    reader.driver.back()
    reader.wait_for_element('[name="beta"]')
    assert reader.get_result_text("f1") == "≈ 0.462"
    assert reader.driver.execute_script("return window.samePage")


def test_invalid_field_is_reported_and_inputs_survive_a_reload(reader):
    reader.open("")
    reader.type_texts(vp="1,5")
    assert (
        "decimales"
        in reader.wait_for_element('#calculadora[data-state="invalid"] [role="alert"]').text
    )
    reader.type_texts(vp="6")
    reader.wait_until(lambda: "vp=6&" in reader.driver.current_url)
    reader.driver.refresh()
    assert reader.get_result_text("precision") == "0.750"


def test_threshold_changes_the_cost(reader):
    reader.open("umbral/?umbral=0.5")
    assert reader.get_result_text("cost") == "38"
    reader.type_texts(umbral="0,2")
    assert reader.get_result_text("cost") == "18"


def test_a_chosen_file_is_evaluated(reader, tmp_path):
    table = tmp_path / "datos.csv"
    table.write_bytes("real;puntuación\nsí;0,9\nno;0,8\nsí;0,7\nno;0,1\n".encode("cp1252"))
    reader.open("predicciones/")
    reader.wait_for_element('[name="archivo"]').send_keys(str(table))
    assert reader.get_result_text("roc_auc") == "0,750"


def test_another_lesson_works_offline_after_one_visit(reader):
    reader.open("")
    reader.wait_until(
        lambda: reader.driver.execute_script("return !!navigator.serviceWorker.controller")
    )
    reader.server.is_down = True
    reader.open("comparar/?ambos=86&solo_a=8&solo_b=1&ninguno=5")
    assert reader.get_result_text("mcnemar_p") == "≈ 0.039"


def test_pasted_counts_land_as_the_grid_shows_them(reader):
    reader.open("diagnostico/?vp=1&fp=1&fn=1&vn=1")
    reader.copy_to_clipboard("90\t30\n10\t170")
    cell = reader.scroll_into_view(reader.wait_for_element('#calculadora [name="vp"]'))
    cell.send_keys(Keys.CONTROL, "v")
    reader.scroll_into_view(reader.wait_for_element('[name="_positive"][value="0"]')).click()
    assert reader.get_result_text("recall").startswith("90.0")
    assert reader.get_result_text("specificity").startswith("85.0")


def test_search_in_a_narrow_window_scrolls_to_the_result(reader):
    reader.driver.set_window_size(500, 800)
    reader.open("umbral/")
    reader.click_when_displayed('button[for="__search"]')
    reader.wait_for_element("body[data-md-scrolllock]")
    reader.wait_for_element(".md-search__input").send_keys("valor p")
    reader.click_when_displayed('.md-search-result a[href$="glosario/#valor-p"]')
    target = reader.wait_for_element("#valor-p")
    reader.wait_until(lambda: reader.driver.execute_script("return !document.getAnimations()[0]"))
    get_top = "return arguments[0].getBoundingClientRect().top"
    assert 48 <= reader.driver.execute_script(get_top, target) < 100
