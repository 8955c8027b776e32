"""Large files, beside a whole pandas and scikit-learn script.

The browser is timed from choosing the file, with Python already started, until the report is laid
out. Runs alternate, and their medians are shown. Memory is each process's peak; for the page, less
the libraries that it shares. `ONLY=scale.two,study` runs only those of `shapes.SHAPES`.
"""

import json
import math
import os
import statistics
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.benchmarks.harness import compute_p95, print_header, print_row, time_edits
from tests.benchmarks.shapes import SHAPES, write_table
from tests.support.reader import CalculatorPage
from tests.support.server import StaticServer

RUNS = 3

_SCRIPT = (Path(__file__).with_name("reference.py"),)
_COMMAND = ("-c", "from calc.cli.main import main; exit(main())", "evaluar", "--json")
# A child starts with its parent's peak memory, so the parent must be a small one.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""
_START_TIMER = """() => {
  const root = document.getElementById("calculadora");
  window.elapsed = new Promise((done) => {
    const begin = () => {
      const start = performance.now();
      new MutationObserver(() => {
        if (root.dataset.state === "busy") return;
        root.getBoundingClientRect();
        done((performance.now() - start) / 1000);
      }).observe(root, { attributeFilter: ["data-state"] });
    };
    for (const type of ["change", "click"]) {
      root.addEventListener(type, begin, { capture: true, once: true });
    }
  });
}"""


def _time_process(*arguments):
    """Run Python with `arguments`, and return its seconds, its peak megabytes and the JSON that
    it prints.
    """
    # Without cached bytecode, pandas and scikit-learn would be compiled anew in every run.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = sys.executable, "-c", _LAUNCHER, sys.executable, *arguments
    output = subprocess.check_output(command, env=environment, text=True, stderr=subprocess.DEVNULL)
    printed, _, usage = output.rstrip().rpartition("\n")
    return *map(float, usage.split()), json.loads(printed)


def _measure_renderer_megabytes():
    sizes = [0]
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                memory = process.memory_info()
                sizes.append((memory.rss - getattr(memory, "shared", 0)) / 1e6)
    return max(sizes)


@contextmanager
def _sample_memory():
    samples, finished = [_measure_renderer_megabytes()], threading.Event()

    def watch():
        while not finished.wait(0.1):
            samples.append(_measure_renderer_megabytes())

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield samples
    finally:
        finished.set()
        watcher.join()
        samples.append(_measure_renderer_megabytes())


def _time_page_action(page, action):
    page.evaluate(_START_TIMER)
    action()
    return page.evaluate("elapsed")


def _time_browser(bench, server, shape, path, area, with_edits):
    """Return the seconds to the report, the peak megabytes, and the milliseconds of each
    threshold edit.
    """
    page = bench.browser.new_page(service_workers="block")
    reader = CalculatorPage(page, server).open("predicciones/?decimal=punto").wait_for_state()
    page.wait_for_timeout(1000)
    with _sample_memory() as memory:
        seconds = _time_page_action(page, lambda: reader.get_field("archivo").set_input_files(path))
        if shape.button:
            seconds += _time_page_action(page, reader.get_field(shape.button).first.click)
    assert math.isclose(area, reader.get_value("roc_auc" if shape.model_count else "macro_roc_auc"))
    edit_times = time_edits(page, "calculadora", "_umbral", range(20, 380, 6)) if with_edits else []
    page.close()
    return seconds, max(memory), edit_times


def _measure_shape(bench, server, shape):
    path, runs = write_table(shape, bench.scratch), []
    for run in range(1, RUNS + 1):
        *script, expected = _time_process(*_SCRIPT, path)
        *command, results = _time_process(*_COMMAND, *shape.options, path)
        area = results["roc_auc" if shape.model_count else "macro_roc_auc"]
        assert math.isclose(area, expected["area"])
        with_edits = shape.time_edits and run == RUNS
        *browser, edit_times = _time_browser(bench, server, shape, path, area, with_edits)
        runs.append((expected["imports"], *script, *command, *browser))
    imports, *medians = map(statistics.median, zip(*runs, strict=True))
    (reference, *ours), memory = medians[::2], medians[1::2]
    print_row(
        shape.title,
        f"{shape.row_count:,}",
        f"{reference:.2f} s ({imports:.2f})",
        *(f"{seconds:.2f} s, {reference / seconds:.1f}x" for seconds in ours),
        " / ".join(f"{megabytes:.0f}" for megabytes in memory),
        f"{statistics.median(edit_times):.1f} ms ({compute_p95(edit_times):.1f})"
        if edit_times
        else "",
    )


def run(bench):
    timed = "Script (its imports)", "Command", "Browser"
    print_header("Table", "Rows", *timed, "Peak MB of the three", "Move the threshold (p95)")
    with StaticServer(bench.site) as server:
        for name in bench.part.split(",") if bench.part else SHAPES:
            _measure_shape(bench, server, SHAPES[name])
