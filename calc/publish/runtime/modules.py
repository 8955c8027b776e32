"""Assigns modules to bundles, by tracing what each entry point imports on the real runtime."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from calc.publish.runtime.archives import Files, write_zip
from calc.publish.runtime.node import run_node_script
from calc.runner import get_module_name
from calc.ui.form import MAIN_SCOPE

STDLIB_BUNDLE = "stdlib"
FIRST_BUNDLE = "first"
NUMPY_BUNDLE = "numpy"
FALLBACK_BUNDLE = "fallback"

_FIRST_CALCULATOR = get_module_name("confusion")
# By module, the imports that C code and libraries make only when called. Listing one here puts it
# in that module's bundle; an unlisted one costs a download of `FALLBACK_BUNDLE`, so fails offline.
_LAZY_IMPORTS = {
    "calc.worker": "import heapq, warnings",
    "calc.predictions.tables": """
import linecache, encodings.ascii, encodings.cp1252, encodings.latin_1, encodings.utf_8_sig
import encodings.utf_16, encodings.utf_16_be, encodings.utf_16_le, encodings.utf_32
""",
    "numpy": "import linecache, numpy.dtypes, numpy.ma, numpy.rec, numpy.strings",
    "zipfile": "import encodings.cp437",
    "xml.etree.ElementTree": "import pyexpat, encodings.utf_16",
}


class _EntryPoint(NamedTuple):
    """`bundle` gets what `code` imports after `setup`, unless another entry point has already
    imported the module `unless_imported`.
    """

    bundle: str
    code: str
    setup: str = ""
    unless_imported: str = ""


def convert_path_to_module_name(path: str) -> str:
    """
    >>> [convert_path_to_module_name(path) for path in ("json/__init__.pyc", "a/b.cpython-314.so")]
    ['json', 'a.b']
    """
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def find_main_bundle(page_html: str) -> str:
    """Return the bundle of the main calculator in `page_html`, or "" if there is none.

    >>> find_main_bundle('<section id="calculadora" class="calculator" data-calculator="curves">')
    'calc.lessons.curves.calculator'
    """
    pattern = rf'<section(?=[^>]* id="{MAIN_SCOPE}")[^>]* data-calculator="(\w+)'
    match = re.search(pattern, page_html)
    return get_module_name(match[1]) if match else ""


def _is_calculator(tree: ast.Module) -> bool:
    assignments = [node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    names = [node for each in assignments for node in ast.walk(each) if isinstance(node, ast.Name)]
    return any(name.id == "CALCULATOR" for name in names)


def _build_example_entry_point(module: str) -> _EntryPoint:
    code = f"import calc.worker, {module} as module; calc.worker.run_calculator(module.CALCULATOR)"
    return _EntryPoint(module, code)


def _iter_function_imports(module: str, tree: ast.Module) -> Iterator[_EntryPoint]:
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        for node in ast.walk(function):
            if isinstance(node, ast.Import | ast.ImportFrom):
                target = getattr(node, "module", node.names[0].name)
                yield _EntryPoint(target, ast.unparse(node), setup=f"import {module}")


def _trace_imports(
    pyodide: Files, modules: Files, entry_points: list[_EntryPoint]
) -> list[set[str]]:
    """Return the paths that `entry_points[0]` imports, then those that each other one adds."""
    job = {
        "entryPoints": [entry_point._asdict() for entry_point in entry_points],
        "lazyImports": _LAZY_IMPORTS,
        "extensionPaths": {convert_path_to_module_name(p): p for p in modules if p.endswith(".so")},
    }
    files = pyodide | {"library.zip": write_zip(modules)}
    return [set(paths) for paths in run_node_script("trace_imports.js", files, job)]


class BundlePlan(NamedTuple):
    paths_by_bundle: dict[str, set[str]]
    numpy_dependents: set[str]


def plan_bundles(pyodide: Files, project_sources: Files, modules: Files) -> BundlePlan:
    """Distribute the paths of `modules`, the compiled project and libraries, among bundles.

    Each calculator has one bundle with all that its example imports beyond `STDLIB_BUNDLE` and
    `FIRST_BUNDLE`. These overlap, so that a lesson makes one request. Imports inside functions, and
    modules that are imported only by name, have on-demand bundles, which do not overlap.
    """
    trees = {
        convert_path_to_module_name(path): ast.parse(code) for path, code in project_sources.items()
    }
    calculators = [
        _build_example_entry_point(name) for name in trees if _is_calculator(trees[name])
    ]
    on_demand = [
        *sorted({each for name in trees for each in _iter_function_imports(name, trees[name])}),
        *(_EntryPoint(name, f"import {name}", unless_imported=name) for name in trees),
    ]
    first = _build_example_entry_point(_FIRST_CALCULATOR)
    numpy = _EntryPoint(NUMPY_BUNDLE, "import numpy")
    first_paths, numpy_paths, *traces = _trace_imports(
        pyodide, modules, [first, numpy, *calculators, *on_demand]
    )

    bundles: dict[str, set[str]] = defaultdict(set)
    for path in first_paths:
        # Separate, so that `STDLIB_BUNDLE` stays cached when the project changes.
        bundles[FIRST_BUNDLE if path.startswith("calc/") else STDLIB_BUNDLE].add(path)
    for entry_point, paths in zip(calculators, traces, strict=False):
        bundles[entry_point.bundle] |= paths
    assigned_paths: set[str] = set()
    on_demand_traces = zip(on_demand, traces[len(calculators) :], strict=True)
    # Smallest first, so that a shared dependency is not absorbed by a larger bundle that uses it.
    for entry_point, paths in sorted(on_demand_traces, key=lambda pair: len(pair[1])):
        bundles[entry_point.bundle] |= paths - assigned_paths
        assigned_paths |= paths

    numpy_dependents = {name for name in bundles if "numpy/__init__.pyc" in bundles[name]}
    for name in numpy_dependents:
        bundles[name] -= numpy_paths
    # Self-contained, because an import of NumPy that stops for a missing bundle cannot be repeated.
    bundles[NUMPY_BUNDLE] = numpy_paths
    return BundlePlan({name: paths for name, paths in bundles.items() if paths}, numpy_dependents)
