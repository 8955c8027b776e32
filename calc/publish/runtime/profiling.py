"""Records which functions of the interpreter the lessons' calculators execute."""

import os
import re
from collections import defaultdict
from itertools import cycle
from typing import Any
from urllib.parse import parse_qsl

from calc.publish.project import ROOT
from calc.publish.runtime.archives import Files
from calc.publish.runtime.modules import FIRST_BUNDLE
from calc.publish.runtime.node import run_node_script
from calc.publish.runtime.splitting import instrument_module
from calc.runner import get_module_name, load_calculator, run_calculator
from calc.ui.form import MAIN_SCOPE

_CALCULATOR_BLOCK = re.compile(r"^::: calculator (\w+)(?: (\w+))?$", re.MULTILINE)
_LINK_WITH_QUERY = re.compile(r"\]\((\w+\.md)?\?([^)#]+)")
_SELECT = re.compile(r'<select[^>]* name="([^"]+)"(.*?)</select>', re.DOTALL)
_SAMPLE_TEXTS = ("7", "0,25", "", "0", "12.5 %", "x", "1 000 000", "1/3")


def _collect_links() -> dict[str, list[dict[str, str]]]:
    """Map each calculator in docs/ to the query parameters of the links that lead to it."""
    pages = {path.name: path.read_text("utf-8") for path in sorted(ROOT.glob("docs/*.md"))}
    queries_by_page = defaultdict(set)
    for page, markdown in pages.items():
        for target, query in _LINK_WITH_QUERY.findall(markdown):
            queries_by_page[target or page].add(query)
    links: dict[str, list[dict[str, str]]] = defaultdict(list)
    for page, markdown in pages.items():
        for name, scope in _CALCULATOR_BLOCK.findall(markdown):
            queries = [] if scope else sorted(queries_by_page[page])
            links[name] += [dict(parse_qsl(query, keep_blank_values=True)) for query in queries]
    return links


def _build_requests(name: str, links: list[dict[str, str]]) -> list[dict[str, Any]]:
    """Return requests for the calculator `name`: its example, `links`, each option of each
    `<select>`, and valid and invalid texts.
    """
    calculator = load_calculator(name)
    html = run_calculator(calculator).html
    field_names = [field.name for field in calculator.fields if field.in_link]
    edits = list(zip(cycle(field_names), _SAMPLE_TEXTS))
    for field_name, options in _SELECT.findall(html):
        edits += [(field_name, value) for value in re.findall(r'value="(\w+)">', options)]
    variations: list[dict[str, Any]] = [
        {"open": re.findall(r'<details[^>]* id="([^"]+)"', html)},
        *({"texts": texts} for texts in links),
        *({"edits": [edit]} for edit in edits),
    ]
    example = {"calculator": name, "scope": MAIN_SCOPE, "texts": {}, "edits": [], "open": []}
    return [example | {"attachments": []} | variation for variation in ({}, *variations)]


def profile_functions(runtime: Files, excluded_bundles: set[str]) -> set[int]:
    """Return the indices of the function bodies that run for the calculators in docs/.

    The calculators in `excluded_bundles` are skipped. With `METRICAS_PROFILE=startup`, which tests
    set, all of them are, so that every request traps on the primary module.
    """
    sessions: list[object] = [{"bundleNames": [FIRST_BUNDLE], "requests": []}]
    if os.environ.get("METRICAS_PROFILE") != "startup":
        for name, links in _collect_links().items():
            bundle = get_module_name(name)
            if bundle not in excluded_bundles:
                names = [FIRST_BUNDLE, bundle] if bundle in runtime else [FIRST_BUNDLE]
                sessions.append({"bundleNames": names, "requests": _build_requests(name, links)})
    files = runtime | {"pyodide.wasm": instrument_module(runtime["pyodide.wasm"])}
    return set(run_node_script("profile_functions.js", files, sessions))
