"""The project as it is run: installed on the latest Python, and under `mkdocs serve`."""

import io
import re
import socket
import subprocess
import sys
import time
import urllib.request
import zipfile
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.install import UV, find_latest_python
from tests.support.site import PAGES, ROOT, copy_project

_IMPORT_ALL_MODULES = """
import calc, importlib, metricas, pkgutil
for package in (calc, metricas):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        print(importlib.import_module(module.name).__name__)"""


@pytest.fixture(autouse=True)
def _hide_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run_command(*command, cwd):
    process = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert process.returncode == 0, process.stderr
    return process.stdout


@contextmanager
def start_process(*command, cwd):
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def install_package(source, directory):
    """Install `source` with pip in a new environment, and return its `metricas` command."""
    assert UV, "These tests need uv, which `make test` installs"
    python = find_latest_python()
    assert python, "These tests need Python 3.15, which `make test` installs"
    run_command(UV, "venv", "--python", python, "env", cwd=directory)
    pip = [sys.executable, "-m", "pip", "--python", "env"]
    run_command(*pip, "install", "--no-compile", source, cwd=directory)
    return directory / "env/bin/metricas"


def list_zip(content):
    return set(zipfile.ZipFile(io.BytesIO(content)).namelist())


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_command_serves_writes_and_evaluates(origin, site, reader, tmp_path):
    [wheel] = site.glob("descargas/*.whl")
    metricas = install_package(wheel if origin == "wheel" else f"git+{ROOT.as_uri()}", tmp_path)
    with start_process(metricas, "servir", "--puerto", "0", cwd=tmp_path) as server:
        url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        reader.page.goto(f"{url}umbral/?umbral=0.2")
        assert reader.wait_for_state().get_value("cost") == 18
        assert reader.page.goto(f"{url}no/existe/").status == 404
        reader.page.get_by_role("link", name="primera lección").click()
        expect(reader.get_field("vp")).to_be_visible()

        reader.page.goto(f"{url}python/")
        command = reader.page.locator("#orden-de-instalacion")
        expect(command).to_contain_text(url)
        served_wheel = urllib.request.urlopen(command.inner_text().split()[-1]).read()
        assert "calc/cli/site/index.html" in list_zip(served_wheel)
        reader.page.goto(f"{url}docentes/")
        assert "index.html" in list_zip(reader.download(reader.page.locator("a[href$='.zip']")))

    for _ in range(2):
        run_command(metricas, "construir", "curso", cwd=tmp_path)
    assert all((tmp_path / "curso" / page / "index.html").is_file() for page in PAGES)
    assert {path.suffix for path in tmp_path.glob("curso/descargas/*")} == {".whl", ".zip"}
    refusal = subprocess.run([metricas, "construir", "env"], cwd=tmp_path, capture_output=True)
    assert (refusal.returncode, b"otros archivos" in refusal.stderr) == (1, True)

    (tmp_path / "datos.csv").write_text("real,pred\n1,1\n0,1\n")
    report = run_command(metricas, "evaluar", "datos.csv", "--json", cwd=tmp_path)
    assert '"precision": 0.5' in report
    python = metricas.with_name("python")
    modules = run_command(python, "-c", _IMPORT_ALL_MODULES, cwd=tmp_path).split()
    assert ("calc.metrics.binary" in modules, "calc.publish" in modules) == (True, False)


def wait_until_served(url):
    for _ in range(1500):
        try:
            return urllib.request.urlopen(url).close()
        except OSError:
            time.sleep(0.2)
    raise TimeoutError(url)


def test_mkdocs_serve_reloads_edited_python(new_reader, tmp_path):
    project = copy_project(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    reader = new_reader(service_workers="allow")
    with start_process(sys.executable, "-m", "mkdocs", "serve", "-q", "-a", address, cwd=project):
        wait_until_served(f"http://{address}/")
        reader.page.goto(f"http://{address}/")
        reader.fill(vp=30)
        source = project / "calc/lessons/confusion/calculator.py"
        source.write_text(source.read_text("utf-8").replace("Más métricas", "Otras"), "utf-8")
        expect(reader.root.get_by_text("Otras")).to_be_visible(timeout=240_000)
        assert "Otras" in reader.wait_for_state().root.inner_text()
        assert b"Otras</summary>" in urllib.request.urlopen(f"http://{address}/").read()
        assert reader.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
