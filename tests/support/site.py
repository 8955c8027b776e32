"""Builds the site and opens Chromium, for tests and benchmarks alike."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = ["" if path.stem == "index" else f"{path.stem}/" for path in sorted(ROOT.glob("docs/*.md"))]
CALCULATORS = [
    (address, name, scope or "calculadora")
    for address in PAGES
    for name, scope in re.findall(
        r"^::: calculator ([\w:]+) ?(\w*)$",
        (ROOT / "docs" / f"{address[:-1] or 'index'}.md").read_text("utf-8"),
        re.MULTILINE,
    )
]
# The lessons' exercises are one calculator with different topics.
DISTINCT_CALCULATORS = list({entry[1].partition(":")[0]: entry for entry in CALCULATORS}.values())


def copy_project(directory):
    """Copy the sources and the build cache to `directory`, and link the Node packages."""
    for name in ("calc", "metricas", "docs", "overrides", ".cache/build"):
        if (ROOT / name).exists():
            shutil.copytree(
                ROOT / name, directory / name, ignore=shutil.ignore_patterns("__pycache__")
            )
    for name in ("mkdocs.yml", "package.json", "LICENSE"):
        shutil.copy(ROOT / name, directory)
    (directory / "node_modules").symlink_to(ROOT / "node_modules")
    return directory


def build_site(directory, project=ROOT, **environment):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", str(directory)]
    process = subprocess.run(
        command, cwd=project, env=os.environ | environment, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stderr
    return Path(directory)


def find_prebuilt_site():
    """Return the directory in `METRICAS_SITE`, where `make` has already built the site."""
    directory = os.environ.get("METRICAS_SITE")
    return Path(directory) if directory else None


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def get_chromium_options():
    """With no Chromium on PATH, Playwright uses its own."""
    return {"executable_path": find_chromium(), "args": ["--disable-quic"]}
