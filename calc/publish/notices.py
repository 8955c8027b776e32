"""Collects the licence texts of the libraries that the site distributes, from their packages."""

import json
from importlib.metadata import distribution

from calc.publish.project import NODE_MODULES, ROOT, BuildError
from calc.publish.runtime.bytecode import LIBRARIES
from calc.publish.runtime.numpy_wheel import load_numpy_wheel


def _read_license(package: str) -> str:
    """Include the licences of what `package` vendors, such as the theme's icons."""
    files = distribution(package).files or []
    texts = [file.read_text("utf-8") for file in files if file.name.startswith("LICEN")]
    if not texts:
        raise BuildError(f"The package {package} has no licence file to publish.")
    return "\n".join(texts)


def _read_numpy_license() -> str:
    """Read the browser's wheel, whose vendored code differs from that of the installed one."""
    wheel = load_numpy_wheel()
    prefixes = ("LICENSE", "numpy/_core/")
    paths = [path for path in wheel if path.partition("/licenses/")[2].startswith(prefixes)]
    return "\n".join(wheel[path].decode() for path in sorted(paths))


def _read_xz_notice() -> str:
    """The package has no licence file, so use its manifest and its script's header comment."""
    directory = NODE_MODULES / "xz-decompress"
    manifest = json.loads((directory / "package.json").read_bytes())
    header = (directory / manifest["main"]).read_text("utf-8").partition("*/")[0]
    return f"(c) {manifest['author']}. License: {manifest['license']}\n{header}*/\n"


def build_license_notices() -> bytes:
    texts = {
        "Métricas de clasificación": (ROOT / "LICENSE").read_text("utf-8"),
        "morphdom": (NODE_MODULES / "morphdom" / "LICENSE").read_text("utf-8"),
        "xz-decompress": _read_xz_notice(),
        "numpy": _read_numpy_license(),
    } | {name: _read_license(name) for name in (*LIBRARIES, "mkdocs-material")}
    notices = "\n\n".join(f"=== {name} ===\n\n{text}" for name, text in texts.items())
    # The byte order mark declares the encoding, which a static host does not.
    return notices.encode("utf-8-sig")
