"""Collects the source of every module that the browser can import, and compiles it."""

import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from calc.publish.project import PYODIDE, ROOT, BuildError, build_cached
from calc.publish.question_data import build_question_module
from calc.publish.runtime.archives import Files, read_zip, write_zip

# Pure-Python dependencies, copied from the build's environment.
LIBRARIES = ("markupsafe",)
_HOST_ONLY_PATHS = ("calc/cli/", "calc/downloads.py", "calc/publish/")
# The worker has no network, processes, terminal or bridge to JavaScript.
_UNUSABLE_STDLIB_PREFIXES = (
    *("asyncio", "email", "ftplib", "http", "imaplib", "mailbox", "smtplib", "wsgiref", "xmlrpc"),
    *("concurrent", "multiprocessing", "_pyrepl", "doctest", "pdb", "pydoc", "unittest"),
    *("_pyodide", "pyodide", "ctypes"),
)
# No docstrings, no traceback columns, and a fixed timestamp: 1980, the earliest that zip allows.
_COMPILER_ENVIRONMENT = {
    "PYTHONOPTIMIZE": "2",
    "PYTHONNODEBUGRANGES": "1",
    "SOURCE_DATE_EPOCH": "315532800",
}


def _read_package(directory: Path) -> Files:
    paths = sorted(directory.rglob("*.py"))
    return {path.relative_to(directory.parent).as_posix(): path.read_bytes() for path in paths}


def load_project_sources() -> Files:
    sources = _read_package(ROOT / "calc") | build_question_module()
    return {path: sources[path] for path in sources if not path.startswith(_HOST_ONLY_PATHS)}


def load_library_sources() -> Files:
    """Read Pyodide's standard library and the packages in `LIBRARIES`."""
    sources = {
        path: source
        for path, source in read_zip((PYODIDE / "python_stdlib.zip").read_bytes()).items()
        if path.endswith(".py") and not path.startswith(_UNUSABLE_STDLIB_PREFIXES)
        # The codecs whose tables cjk_tables.py removes.
        if b"import _multibytecodec" not in source
    }
    for library in LIBRARIES:
        spec = importlib.util.find_spec(library)
        assert spec and spec.origin
        sources |= _read_package(Path(spec.origin).parent)
    return sources


def get_pyodide_info(key: str) -> str:
    """Return the `python` version or the `abi_version` of the installed Pyodide."""
    return str(json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"][key])


def validate_compiler(host_version: tuple[int, int] = sys.version_info[:2]) -> None:
    """`pyodide py-compile` writes the bytecode of `host_version` without checking the target."""
    target_version = get_pyodide_info("python")
    if tuple(map(int, target_version.split(".")[:2])) != host_version:
        raise BuildError(
            f"Pyodide runs Python {target_version}, so it cannot load bytecode compiled by Python "
            f"{host_version[0]}.{host_version[1]}. Run `make build`, which selects the version."
        )


def _run_compiler(source_archive: bytes) -> bytes:
    command = [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent"]
    with tempfile.TemporaryDirectory() as directory:
        (path := Path(directory) / "modules.zip").write_bytes(source_archive)
        subprocess.run([*command, directory], env=os.environ | _COMPILER_ENVIRONMENT, check=True)
        return path.read_bytes()


def compile_sources(name: str, sources: Files) -> Files:
    """Replace each `.py` file of `sources` by a `.pyc`, using the build cache's entry `name`."""
    validate_compiler()
    archive = write_zip(sources)
    inputs = [archive, repr(_COMPILER_ENVIRONMENT).encode()]
    return read_zip(build_cached(f"bytecode/{name}", inputs, lambda: _run_compiler(archive)))
