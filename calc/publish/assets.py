"""Builds the site's script, style sheet and runtime, each at a path that has its content's hash."""

import base64
import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

from calc.publish.notices import build_license_notices
from calc.publish.project import SCRIPTS, STYLES, compute_digest, install_node_packages, run_esbuild
from calc.publish.runtime.archives import compress_xz
from calc.publish.runtime.bundles import build_runtime
from calc.publish.runtime.modules import FALLBACK_BUNDLE, NUMPY_BUNDLE
from calc.ui.palette import COLORS

# Files that no lesson needs: the service worker stores them after all others.
_DEFERRED_FILE = re.compile(r"(predictions|numpy|zipfile|xml)[^/]*\.xz$")
_UNCACHED_SUFFIXES = (".xml", ".gz", "404.html", "service-worker.js", f"/{FALLBACK_BUNDLE}.xz")


class Assets(NamedTuple):
    files: dict[str, bytes]
    script_path: str
    style_sheet_path: str


def _bundle_script(name: str, module_format: str = "iife", **constants: object) -> bytes:
    define = {key: json.dumps(value) for key, value in constants.items()}
    return run_esbuild(entryPoints=[str(SCRIPTS / name)], format=module_format, define=define)


def _build_palette_css() -> str:
    light = "".join(f"--{name}:{color.light};" for name, color in COLORS.items())
    dark = "".join(f"--{name}:{color.dark};" for name, color in COLORS.items())
    classes = "".join(
        f".{prefix}-{name}{{{attribute}:var(--{name})}}"
        for name in COLORS
        for prefix, attribute in (("ink", "color"), ("fill", "fill"), ("stroke", "stroke"))
    )
    return f':root{{{light}}}@media screen{{[data-md-color-scheme="slate"]{{{dark}}}}}{classes}'


def _bundle_style_sheet() -> bytes:
    """Concatenate the shared sheets and then each page's, which can therefore override them."""
    sheets = [*sorted(STYLES.glob("*.css")), *sorted(STYLES.glob("pages/*.css"))]
    css = _build_palette_css() + "".join(sheet.read_text("utf-8") for sheet in sheets)
    return run_esbuild(stdin={"contents": css, "loader": "css"})


def build_assets() -> Assets:
    install_node_packages()
    files = {"avisos/bibliotecas.txt": build_license_notices()}

    def add_file(filename: str, content: bytes) -> str:
        path = f"assets/{compute_digest(content)}/{filename}"
        files[path] = content
        return path

    runtime = build_runtime()
    manifest: dict[str, dict[str, object]] = {}
    runtime_files = runtime.files | {"worker.js": _bundle_script("runtime/worker.js")}
    for name, content in sorted(runtime_files.items()):
        compressed = compress_xz(name, content)
        path = add_file(f"{name}.xz", compressed)
        manifest[name] = {"path": f"../../{path}", "size": len(compressed)}
        if name == NUMPY_BUNDLE or name in runtime.numpy_dependents:
            manifest[name]["usesNumpy"] = True
    script = _bundle_script(
        "main.js", "esm", RUNTIME_FILES=manifest, FULL_MODULE_DIGEST=runtime.full_module_digest
    )
    return Assets(files, add_file("main.js", script), add_file("site.css", _bundle_style_sheet()))


def is_published(path: str) -> bool:
    """False for script and style sources, source maps, and search rules for other languages."""
    if path.startswith("assets/javascripts/lunr/"):
        return path.endswith(("lunr.es.min.js", "lunr.stemmer.support.min.js"))
    return not (path.startswith(("scripts/", "styles/")) or path.endswith(".map"))


def write_service_worker(site_directory: Path, script_path: str) -> None:
    """Call this once the files to cache are final, because it lists each with its digest."""
    digests = {}
    for file in sorted(path for path in site_directory.rglob("*") if path.is_file()):
        path = file.relative_to(site_directory).as_posix()
        if not path.endswith(_UNCACHED_SUFFIXES):
            checksum = base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
            digests[path.removesuffix("index.html")] = f"sha256-{checksum}"
    script = _bundle_script(
        "site/service-worker.js",
        SITE_FILES=digests,
        DEFERRED_FILES=[path for path in digests if _DEFERRED_FILE.search(path)],
        SITE_SCRIPT=script_path,
        SITE_VERSION=compute_digest(json.dumps(digests).encode()),
    )
    (site_directory / "service-worker.js").write_bytes(script)
