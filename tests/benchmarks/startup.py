"""From navigation to the first computed result, beside Pyodide 314.0.8 as shipped.

Both come from the same gzipping host over one shared 10 Mbit/s line. A first visit has a new
browser profile; a cached one is a new tab in it. Runs alternate, and the medians are shown.
"""

import shutil
import statistics
import tempfile

from tests.benchmarks.harness import print_header, print_row
from tests.support.server import StaticServer
from tests.support.site import ROOT, get_chromium_options

RUNS = 5
BITS_PER_SECOND = 10_000_000
# Enough for the browser to write its code caches.
_CACHE_FILL_MS = 3000
# The site registers its service worker after it has filled the runtime cache.
_WAIT_FOR_OFFLINE_CACHE = """async () => {
  if (document.querySelector(".calculator")) await navigator.serviceWorker.ready;
}"""

_BASELINE_PAGE = """<!doctype html><p id="calculadora"></p><script>
new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => {
  calculadora.textContent = data;
  calculadora.dataset.state = "ready";
};</script>"""
_BASELINE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("30 / (30 + 10)"));"""
_RECORD_FIRST_RESULT = """window.firstResult = new Promise((done, fail) => {
  setTimeout(fail, 30000, new Error("no result"));
  new MutationObserver(() => {
    if (!document.querySelector('#calculadora[data-state="ready"]')) return;
    done([performance.now(), Date.now() / 1000]);
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
});"""


def _build_baseline_site(site_directory):
    shutil.copytree(ROOT / "node_modules/pyodide", site_directory)
    (site_directory / "index.html").write_text(_BASELINE_PAGE)
    (site_directory / "worker.js").write_text(_BASELINE_WORKER)
    return site_directory


def _time_visit(context, url, wait_ms):
    page = context.new_page()
    page.goto(url, wait_until="commit")
    milliseconds, result_timestamp = page.evaluate("firstResult")
    page.evaluate(_WAIT_FOR_OFFLINE_CACHE)
    page.wait_for_timeout(wait_ms)
    page.close()
    return milliseconds / 1000, result_timestamp


def _time_first_and_cached_visits(bench, site_directory, address):
    with (
        StaticServer(site_directory, BITS_PER_SECOND) as server,
        tempfile.TemporaryDirectory() as profile,
    ):
        server.compress_files()
        context = bench.playwright.chromium.launch_persistent_context(
            profile, **get_chromium_options()
        )
        context.add_init_script(_RECORD_FIRST_RESULT)
        context.pages[0].wait_for_timeout(1000)
        first, result_timestamp = _time_visit(context, server.url + address, _CACHE_FILL_MS)
        megabytes = sum(size for sent_at, size in server.sent if sent_at <= result_timestamp) / 1e6
        cached, _ = _time_visit(context, server.url + address, 0)
        context.close()
    return megabytes, first, cached


def run(bench):
    visits = {
        "Pyodide 314.0.8 as shipped": (_build_baseline_site(bench.scratch / "baseline"), ""),
        "First lesson": (bench.site, "?vp=30&fp=10&fn=60&vn="),
        "Threshold lesson": (bench.site, "umbral/?umbral=0.2"),
        "Predictions": (bench.site, "predicciones/?umbral=0.2"),
    }
    runs = {name: [] for name in visits}
    for _ in range(int(bench.part or RUNS)):
        for name, visit in visits.items():
            runs[name].append(_time_first_and_cached_visits(bench, *visit))
    medians = {
        name: list(map(statistics.median, zip(*rows, strict=True))) for name, rows in runs.items()
    }
    _, baseline_first, baseline_cached = next(iter(medians.values()))
    print_header("Page", "Download", "First visit", "Sooner", "Cached", "Sooner")
    for name, (megabytes, first, cached) in medians.items():
        first_cells = f"{first:.2f} s", f"{baseline_first / first:.2f}x"
        cached_cells = f"{cached:.2f} s", f"{baseline_cached / cached:.2f}x"
        print_row(name, f"{megabytes:.2f} MB", *first_cells, *cached_cells)
