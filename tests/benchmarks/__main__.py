"""`make bench`, or `make bench ONLY="startup edits.confusion"`.

Each module here that has `run(bench)` is a benchmark. It prints its own Markdown table.
"""

import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.harness import Bench
from tests.support.site import build_site, find_prebuilt_site, get_chromium_options

selected = dict(name.partition(".")[::2] for name in sys.argv[1:])
with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    site = find_prebuilt_site() or build_site(Path(scratch) / "site")
    browser = playwright.chromium.launch(**get_chromium_options())
    print(f"Chromium {browser.version}")
    for module_info in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module_info.name != "__main__" and (not selected or module_info.name in selected):
            module = importlib.import_module(f"tests.benchmarks.{module_info.name}")
            if hasattr(module, "run"):
                print(f"\n## {module.__doc__.splitlines()[0]}\n", flush=True)
                module.run(
                    Bench(playwright, browser, site, Path(scratch), selected.get(module_info.name))
                )
