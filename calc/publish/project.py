"""Paths of the checkout, external tools and the build cache."""

import hashlib
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE = ROOT / ".cache" / "build"
SCRIPTS = ROOT / "overrides" / "scripts"
STYLES = ROOT / "overrides" / "styles"
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"

_MAX_CACHED_VERSIONS = 3
# The oldest browsers that support all that the pages use. esbuild flattens nested CSS for them.
_BROWSER_TARGETS = ["chrome111", "firefox121", "safari16.4"]


class BuildError(Exception):
    pass


def compute_digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def run_tool(name: str, *arguments: str | Path, stdin: bytes = b"") -> bytes:
    """Run the program `name` in `ROOT` and return its standard output."""
    program = shutil.which(name)
    if program is None:
        raise BuildError(f"Building the site needs `{name}` on PATH.")
    process = subprocess.run([program, *arguments], input=stdin, capture_output=True, cwd=ROOT)
    if process.returncode:
        raise BuildError(f"`{name}` failed:\n{process.stderr.decode(errors='replace')[-4000:]}")
    return process.stdout


def run_esbuild(**options: object) -> bytes:
    job = json.dumps({"target": _BROWSER_TARGETS, **options}).encode()
    return run_tool("node", Path(__file__).with_name("bundle_assets.js"), stdin=job)


def install_node_packages() -> None:
    """Run `npm ci` unless every dependency in package.json is installed at its pinned version."""
    for name, version in json.loads((ROOT / "package.json").read_bytes())["dependencies"].items():
        manifest = NODE_MODULES / name / "package.json"
        if not manifest.exists() or json.loads(manifest.read_bytes())["version"] != version:
            run_tool("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
            return


def build_cached(name: str, inputs: Iterable[bytes], build: Callable[[], bytes]) -> bytes:
    """Return the result of `build`, stored in `CACHE / name` under the digest of `inputs`."""
    path = CACHE / name / compute_digest(*inputs)
    with suppress(FileNotFoundError):
        os.utime(path)
        return path.read_bytes()
    content = build()
    path.parent.mkdir(parents=True, exist_ok=True)
    # An atomic rename, because a concurrent build may read or evict the same entries.
    temporary_path = path.with_suffix(f".{os.getpid()}")
    temporary_path.write_bytes(content)
    temporary_path.replace(path)
    with suppress(FileNotFoundError):
        versions = sorted(path.parent.glob("?" * len(path.name)), key=os.path.getmtime)
        for outdated_path in versions[:-_MAX_CACHED_VERSIONS]:
            outdated_path.unlink()
    return content
