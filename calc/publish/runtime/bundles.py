"""Assembles the runtime's files: the interpreter, its script and the bundles of bytecode."""

import json
from typing import NamedTuple

from calc.publish.project import PYODIDE, SCRIPTS, compute_digest
from calc.publish.runtime import bytecode
from calc.publish.runtime.archives import Files, write_zip
from calc.publish.runtime.cjk_tables import remove_cjk_tables
from calc.publish.runtime.linking import remove_unused_symbols
from calc.publish.runtime.modules import (
    FALLBACK_BUNDLE,
    FIRST_BUNDLE,
    STDLIB_BUNDLE,
    convert_path_to_module_name,
    plan_bundles,
)
from calc.publish.runtime.numpy_wheel import load_numpy_wheel, trim_numpy
from calc.publish.runtime.profiling import profile_functions
from calc.publish.runtime.splitting import split_module


class Runtime(NamedTuple):
    files: Files
    """Uncompressed, by the name that the page requests."""
    numpy_dependents: set[str]
    full_module_digest: str


def _build_index(bundles: dict[str, Files], fallback: Files, extensions: Files) -> bytes:
    """Map each module to the bundles that have it: its own first, then by ascending size."""
    bundles_by_module: dict[str, list[str]] = {
        convert_path_to_module_name(path): [] for path in fallback
    }
    for name in sorted(bundles, key=lambda name: (sum(map(len, bundles[name].values())), name)):
        for module in map(convert_path_to_module_name, bundles[name]):
            names = bundles_by_module.setdefault(module, [])
            names.insert(0 if module == name else len(names), name)
    for path in bundles[STDLIB_BUNDLE]:
        del bundles_by_module[convert_path_to_module_name(path)]
    index = {
        "bundles": bundles_by_module,
        "extensions": {convert_path_to_module_name(path): path for path in extensions},
    }
    return json.dumps(index, sort_keys=True, separators=(",", ":")).encode()


def _link_pyodide(extensions: Files) -> Files:
    module, script = remove_unused_symbols(
        remove_cjk_tables((PYODIDE / "pyodide.asm.wasm").read_bytes()),
        (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        (SCRIPTS / "runtime/interpreter.js").read_bytes(),
        list(extensions.values()),
    )
    return {"pyodide.wasm": module, "pyodide.asm.mjs": script}


def build_runtime() -> Runtime:
    numpy = trim_numpy(load_numpy_wheel())
    extensions = {path: numpy.pop(path) for path in list(numpy) if path.endswith(".so")}
    pyodide = _link_pyodide(extensions)
    project_sources = bytecode.load_project_sources()
    libraries = bytecode.compile_sources("libraries", bytecode.load_library_sources() | numpy)
    modules = libraries | extensions | bytecode.compile_sources("calc", project_sources)

    plan = plan_bundles(pyodide, project_sources, modules)
    bundles = {
        name: {path: modules[path] for path in paths}
        for name, paths in plan.paths_by_bundle.items()
    }
    bundles[FIRST_BUNDLE]["index.json"] = _build_index(bundles, libraries, extensions)
    bundles[FALLBACK_BUNDLE] = libraries
    files = pyodide | {name: write_zip(bundles[name]) for name in sorted(bundles)}

    profile = profile_functions(files, excluded_bundles=plan.numpy_dependents)
    full_module = files.pop("pyodide.wasm")
    files["primary.wasm"], files["secondary.patch"] = split_module(full_module, profile)
    return Runtime(files, plan.numpy_dependents, compute_digest(full_module))
