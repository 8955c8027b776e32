"""The context that every benchmark receives, and helpers to time edits and print tables."""

import statistics
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, Playwright

_TIME_EDITS = """async ([scope, name, texts]) => {
  const root = document.getElementById(scope);
  const times = [];
  for (const text of texts) {
    await new Promise((next) => requestAnimationFrame(() => setTimeout(next, 30)));
    const control = root.querySelector(`[name="${name}"]`);
    control.focus();
    const answered = new Promise((done) => {
      const observer = new MutationObserver(() => {
        if (root.dataset.state === "busy") return;
        observer.disconnect();
        done();
      });
      observer.observe(root, { attributeFilter: ["data-state"] });
    });
    const start = performance.now();
    control.value = text;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    await answered;
    root.getBoundingClientRect();
    times.push(performance.now() - start);
    if (root.dataset.state !== "ready") throw new Error(`${name}=${text}: ${root.dataset.state}`);
  }
  return times;
}"""


class Bench(NamedTuple):
    playwright: Playwright
    browser: Browser
    site: Path
    scratch: Path
    part: str | None
    """The text after the dot in the benchmark's name on the command line."""


def time_edits(page, scope, control, texts):
    """Milliseconds from each input event until the answer is on the page and laid out."""
    return page.evaluate(_TIME_EDITS, [scope, control, [str(text) for text in texts]])


def compute_p95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells):
    print_row(*cells)
    print("|" + "---|" * len(cells))
