"""Hatch's build hook: it puts the built site in the wheel, which then needs no Node or MkDocs."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    temporary_directory: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        self.temporary_directory = Path(tempfile.mkdtemp())
        site_directory = self.temporary_directory / "site"
        self._build_site(self.temporary_directory / "venv", site_directory)
        build_data["force_include"][str(site_directory)] = "calc/cli/site"

    def _build_site(self, venv: Path, site_directory: Path) -> None:
        """Build with the Python of `.python-version`, whichever Python is installing the package.

        The browser's bytecode must come from Pyodide's minor version, which uv finds or downloads.
        """
        # pip isolates this hook through PYTHONPATH, which would hide the packages of `venv`.
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        environment["METRICAS_DOWNLOADS"] = "0"
        python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        requirements = ["-r", "pyproject.toml", "--group", "site", "-c", "requirements.txt"]
        commands: list[list[str | Path]] = [
            ["uv", "venv", "--quiet", venv],
            ["uv", "pip", "install", "--quiet", "--python", python, *requirements],
            [python, "-m", "mkdocs", "build", "--strict", "--site-dir", site_directory],
        ]
        for command in commands:
            subprocess.run(command, cwd=self.root, env=environment, check=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.temporary_directory:
            shutil.rmtree(self.temporary_directory)
