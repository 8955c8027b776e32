"""The service worker: the course offline, and from one deployment to the next."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.runtime import PRIMARY, wait_until
from tests.support.site import PAGES

IS_CONTROLLED = "() => navigator.serviceWorker.controller?.state === 'activated'"
ENABLE_SAVE_DATA = "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
_DELETE_CACHES = """async (prefix) => {
  for (const name of await caches.keys()) if (name.startsWith(prefix)) await caches.delete(name);
}"""
_LIST_CACHED_URLS = """async () => {
  const names = (await caches.keys()).filter((name) => name.startsWith("metricas"));
  const keys = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return keys.flat().map((key) => key.url);
}"""


@pytest.fixture
def returning_reader(new_reader):
    reader = new_reader(service_workers="allow").open("?vp=30&fp=2&fn=4&vn=86").wait_for_state()
    reader.page.wait_for_function(IS_CONTROLLED)
    return reader


def go_offline(reader):
    reader.server.is_down = True
    reader.page.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")


def wait_for_full_cache(reader):
    """Wait for every file of the runtime except the fallback bundle, which is never precached."""
    expected = {path.name for path in reader.server.site_directory.glob("assets/*/*.xz")}

    def is_full():
        names = {url.rpartition("/")[2] for url in reader.page.evaluate(_LIST_CACHED_URLS)}
        return expected - names == {"fallback.xz"}

    wait_until(reader, is_full)


def test_every_page_works_offline_after_one_slow_visit_without_the_runtime_cache(new_reader):
    """With latency, the runtime cache is filled while the service worker is still installing."""
    reader = new_reader(service_workers="allow")
    reader.server.latency_seconds = 0.15
    reader.open().page.wait_for_function(IS_CONTROLLED)
    wait_for_full_cache(reader)
    reader.page.evaluate(_DELETE_CACHES, "python")
    go_offline(reader)
    for address in PAGES:
        reader.open(address)
        expect(reader.page.locator("h1")).to_be_visible()
        expect(reader.page.locator(".calculator:not([data-live])")).to_have_count(0)
        expect(reader.page.locator("progress:visible")).to_have_count(0)
        expect(reader.page.locator('[data-state="failed"]')).to_have_count(0)
    assert reader.open("umbral?umbral=0.2").wait_for_state().get_value("cost") == 18
    reader.page.get_by_role("textbox", name="Búsqueda").press_sequentially("recall")
    expect(reader.page.locator(".md-search-result__link").first).to_be_visible()


def test_a_visit_refills_caches_that_another_site_deleted(returning_reader):
    reader = returning_reader
    wait_for_full_cache(reader)
    reader.page.evaluate(_DELETE_CACHES, "")
    wait_for_full_cache(reader.open())
    go_offline(reader)
    assert reader.open("umbral/?umbral=0.2").wait_for_state().get_value("cost") == 18


def test_obsolete_copies_on_the_origin_are_evicted_and_live_ones_are_not(new_reader):
    """Moodle serves every revision of a resource. Resource 9 is another course's live copy."""
    reader = new_reader(service_workers="allow")
    old, new, other = (
        f"/pluginfile.php/{resource}/mod_resource/content/{revision}/"
        for resource, revision in [(23, 9), (23, 10), (9, 1)]
    )
    reader.server.prefixes += [old, new, other]
    origin = reader.server.url.removesuffix("/curso/")
    reader.page.goto(f"{origin}{old}licencias/")
    reader.page.wait_for_function(IS_CONTROLLED)
    names = [f"python {path}" for path in (old, other, "/curso/", "/retirado/")] + ["ajena /x/"]
    reader.page.evaluate("(names) => Promise.all(names.map((name) => caches.open(name)))", names)

    def list_cached_sites():
        return {name.split()[1] for name in reader.page.evaluate("caches.keys()")}

    reader.page.goto(f"{origin}{new}licencias/")
    wait_until(reader, lambda: list_cached_sites() == {new, other, "/curso/", "/x/"})
    scopes = "async () => (await navigator.serviceWorker.getRegistrations()).map((r) => r.scope)"
    assert reader.page.evaluate(scopes) == [origin + new]


def test_precaching_starts_only_after_the_first_result(new_reader):
    reader = new_reader(service_workers="allow")
    reader.server.failures[PRIMARY] = "held"
    reader.open("?vp=30&fp=2&fn=4&vn=86").page.wait_for_timeout(1500)
    assert not any(
        "service-worker" in path or "umbral" in path for path, _ in reader.server.requests
    )
    reader.server.released.set()
    reader.wait_for_state().page.wait_for_function(IS_CONTROLLED)
    assert [path.endswith(".wasm.xz") for path, _ in reader.server.requests].count(True) == 1


def test_lessons_are_cached_before_numpy_even_if_the_host_alters_pages(new_reader):
    reader = new_reader(service_workers="allow")
    reader.server.injected_html = b"<!-- served by a host -->"
    reader.server.failures["numpy"] = "held"
    reader.open().page.wait_for_function(IS_CONTROLLED)
    reader.server.released.set()
    wait_for_full_cache(reader)
    go_offline(reader)
    assert reader.open("umbral/?umbral=0.2").wait_for_state().get_value("cost") == 18


def test_save_data_disables_precaching(new_reader):
    reader = new_reader(service_workers="allow")
    reader.page.add_init_script(ENABLE_SAVE_DATA)
    reader.open("?vp=30&fp=2&fn=4&vn=86").wait_for_state().page.wait_for_timeout(1500)
    assert not any("service-worker" in path for path, _ in reader.server.requests)


def test_the_service_worker_sends_no_query_to_the_host(returning_reader):
    reader = returning_reader
    reader.open("?vp=271828&fp=2&fn=4&vn=86").wait_for_state()
    assert not any("271828" in path for path, _ in reader.server.requests)


def test_a_new_deployment_replaces_the_old_and_reuses_unchanged_files(
    returning_reader, variant_site
):
    reader = returning_reader
    server, page = reader.server, reader.page
    wait_for_full_cache(reader)
    server.site_directory, server.requests = variant_site, []
    # The open tab stays on its own deployment, lazy bundles included.
    reader.fill(vp=31)
    expect(reader.root.get_by_text("Más métricas")).to_be_visible()

    reader.open("?vp=32&fp=2&fn=4&vn=86").wait_for_state()
    expect(page.locator("#intuicion")).to_contain_text("Una idea")
    expect(reader.root.get_by_text("Otras métricas")).to_be_visible()
    page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const pending = () => registration.installing || registration.waiting;
      while (pending() || registration.active.state !== "activated")
        await new Promise((next) => setTimeout(next, 50));
    }""")
    unchanged_files = ("pyodide.asm.mjs.xz", "stdlib.xz", "numpy.xz")
    assert [path for path, _ in server.requests if path.endswith(unchanged_files)] == []

    go_offline(reader)
    assert reader.open("?vp=6&fp=2&fn=4&vn=86").wait_for_state().get_value("precision") == 0.75
    expect(reader.root.get_by_text("Otras métricas")).to_be_visible()


def test_an_open_tab_reloads_into_a_new_deployment_at_its_next_navigation(
    returning_reader, variant_site
):
    reader = returning_reader
    reader.server.site_directory = variant_site
    reader.page.evaluate("window.oldTab = true")
    reader.page.locator(".md-nav--primary a[href$='intervalos/']").click()
    expect(reader.get_result("precision_low")).to_be_attached()
    assert reader.page.evaluate("window.oldTab") is None


def test_over_plain_http_the_site_works_without_the_secure_apis(reader):
    reader.page.add_init_script("""
      for (const api of ["serviceWorker", "clipboard"]) delete Navigator.prototype[api];
      delete window.caches;""")
    assert reader.open("?vp=6&fp=2&fn=4&vn=86").wait_for_state().get_value("precision") == 0.75
    reader.root.get_by_role("button", name="Copiar enlace").click()
    expect(reader.page.get_by_label("Copia este texto")).to_have_value(re.compile(r"\?vp=6&"))
