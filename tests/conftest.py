"""Settings and outside truth that every test can use."""

import json

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.support.site import ROOT, build_site, copy_project, find_prebuilt_site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The directory of third-party data, which lies beside the project and never in it."""
    directory = ROOT.parent / "shared"
    if not directory.is_dir():
        pytest.skip("the public data sets are read from ../shared, which is absent")
    return directory


@pytest.fixture(scope="session")
def cases():
    """Inputs on which other metric tools went wrong, by id."""
    records = json.loads((ROOT / "tests/support/cases.json").read_text("utf-8"))["cases"]
    return {case["id"]: case for case in records}


@pytest.fixture(scope="session")
def build_once(tmp_path_factory, worker_id):
    """A function that calls `build(directory)` once for `name`, across parallel workers."""
    base_directory = tmp_path_factory.getbasetemp()

    def get_or_build(name, build):
        directory = (base_directory if worker_id == "master" else base_directory.parent) / name
        with FileLock(directory.with_suffix(".lock")):
            if not (directory / "service-worker.js").exists():
                build(directory)
        return directory

    return get_or_build


@pytest.fixture(scope="session")
def site(build_once):
    """The directory of the built site."""
    return find_prebuilt_site() or build_once("site", build_site)


@pytest.fixture(scope="session")
def variant_site(build_once, tmp_path_factory):
    """A later deployment: its Python and first lesson differ, and its profile is only start-up."""

    def build_variant(directory):
        project = copy_project(tmp_path_factory.mktemp("variant_project"))
        for path, old, new in [
            (project / "calc/lessons/confusion/calculator.py", "Más métricas", "Otras métricas"),
            (project / "docs/index.md", "## Intuición", "## Una idea"),
        ]:
            path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        build_site(directory, project, METRICAS_PROFILE="startup", METRICAS_DOWNLOADS="0")

    return build_once("variant_site", build_variant)
