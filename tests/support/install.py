"""Installs the browsers and tools named on the command line, or says how to install them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.site import ROOT, find_chromium

TOOLS = ROOT / ".cache" / "tools"
UV = shutil.which("uv", path=ROOT / ".cache/uv/bin") or shutil.which("uv")
LATEST_PYTHON = "3.15"


def find_tool(name):
    return shutil.which(name) or shutil.which(name, path=TOOLS / "bin")


def _try_command(*command):
    return subprocess.run(command, stdin=subprocess.DEVNULL).returncode == 0


def _install_from_debian(*packages):
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    install_command = ["apt-get", "install", "-qq", "--yes", *packages]
    return _try_command("apt-get", "update", "-qq") and _try_command(*install_command)


def _install_from_conda_forge(package):
    action = "install" if (TOOLS / "conda-meta").is_dir() else "create"
    options = ["--quiet", "--yes", "--prefix", TOOLS, "--channel", "conda-forge"]
    return shutil.which("micromamba") and _try_command("micromamba", action, *options, package)


def _has_playwright_chromium():
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def ensure_chromium():
    """Install Chromium and put it on PATH, or run `.venv/bin/playwright install chromium`."""
    return (
        find_chromium()
        or _has_playwright_chromium()
        or _install_from_debian("chromium", "fonts-dejavu-core")
        or _try_command(sys.executable, "-m", "playwright", "install", "chromium")
    )


def ensure_firefox():
    """Install Firefox and geckodriver, and put both on PATH."""
    browser = (
        find_tool("firefox") or find_tool("firefox-esr") or _install_from_debian("firefox-esr")
    )
    return browser and (find_tool("geckodriver") or _install_from_conda_forge("geckodriver"))


def ensure_webkit():
    """Install WebKitWebDriver and Xvfb (on Debian: webkit2gtk-driver and xvfb)."""
    is_installed = find_tool("WebKitWebDriver") and find_tool("Xvfb")
    return is_installed or _install_from_debian("webkit2gtk-driver", "xvfb")


def ensure_actionlint():
    """Install actionlint and put it on PATH."""
    return find_tool("actionlint") or _install_from_conda_forge("actionlint")


def ensure_hunspell():
    """Install hunspell and its es_ES dictionary (on Debian: hunspell and hunspell-es)."""
    is_installed = find_tool("hunspell") and _try_command("hunspell", "-d", "es_ES", "-l")
    return is_installed or _install_from_debian("hunspell", "hunspell-es")


def find_latest_python():
    """Search from outside the project, where version managers ignore its `.python-version`."""
    command = [UV, "python", "find", "--no-project", "--system", LATEST_PYTHON]
    environment = {
        key: value for key, value in os.environ.items() if key not in ("PYENV_DIR", "PYENV_VERSION")
    }
    process = subprocess.run(
        command, cwd=ROOT.anchor, env=environment, capture_output=True, text=True
    )
    return process.stdout.strip()


def ensure_latest_python():
    """Install Python 3.15 and put `python3.15` on PATH."""
    return find_latest_python() or _try_command(UV, "python", "install", "--no-bin", LATEST_PYTHON)


def ensure_libreoffice():
    """Install LibreOffice Calc and put `soffice` on PATH (on Debian: libreoffice-calc-nogui)."""
    packages = ("--no-install-recommends", "libreoffice-calc-nogui")
    return find_tool("soffice") or _install_from_debian(*packages)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        ensure_tool = globals()[f"ensure_{name}"]
        if not ensure_tool():
            sys.exit(f"Cannot find or install {name}. {ensure_tool.__doc__}")
