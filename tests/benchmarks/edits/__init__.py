"""From an edit to its result, in milliseconds.

Each module in this folder lists one calculator's `SCENARIOS`.
"""

import importlib
import pkgutil
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from tests.benchmarks.harness import compute_p95, print_header, print_row, time_edits
from tests.benchmarks.slow_cpu import throttle_renderers, time_busy_loop
from tests.support.reader import CalculatorPage
from tests.support.server import StaticServer


class Scenario(NamedTuple):
    """Opens `address` and gives the control each of the texts in turn."""

    title: str
    address: str
    control: str
    texts: Sequence[object]
    scope: str = "calculadora"
    budget_ms: int = 16


def _measure(bench, server, scenario):
    page = bench.browser.new_page(service_workers="block")
    CalculatorPage(page, server).open(scenario.address)
    edit = scenario.scope, scenario.control
    time_edits(page, *edit, scenario.texts[-1:])
    # The page switches to the full module and warms it up.
    page.wait_for_timeout(4000)
    times = time_edits(page, *edit, scenario.texts)
    baseline_time_busy_loop = time_busy_loop(page)
    with throttle_renderers(bench.browser, 4):
        slowdown = time_busy_loop(page) / baseline_time_busy_loop
        slow_times = time_edits(page, *edit, scenario.texts[:40])
    page.close()
    figures = statistics.median(times), compute_p95(times), compute_p95(slow_times)
    return *(f"{figure:.1f}" for figure in figures), f"{slowdown:.1f}x"


def run(bench):
    print_header("Scenario", "Budget", "Median", "p95", "p95, slow CPU", "Slower by")
    with StaticServer(bench.site) as server:
        for module_info in pkgutil.iter_modules(__path__):
            if not bench.part or module_info.name == bench.part:
                for scenario in importlib.import_module(f"{__name__}.{module_info.name}").SCENARIOS:
                    print_row(
                        scenario.title, scenario.budget_ms, *_measure(bench, server, scenario)
                    )
