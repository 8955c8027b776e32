"""The Python side of the browser's worker. Requests and responses are JSON.

The worker has no network. If a request needs a bundle of modules or an attached file that is not in
`RESOURCE_DIRECTORY`, the response names it; the page adds it and repeats the request.
"""

import json
import os
import sys
import zipimport
from _frozen_importlib_external import spec_from_file_location  # Not importlib: a download.
from typing import Any

from calc import progress
from calc.runner import load_calculator, run_calculator
from calc.ui.form import Attachment, ClosedDetails

RESOURCE_DIRECTORY = "/resources"


class MissingResource(BaseException):
    """Not an `Exception`, so that a library's `except ImportError` cannot catch it."""


def _get_resource_path(kind: str, *names: str) -> str:
    """Return the path of the first of `names` that exists, or raise for `names[0]`."""
    for name in names:
        if os.path.exists(path := f"{RESOURCE_DIRECTORY}/{kind}-{name}"):
            return path
    raise MissingResource(kind, names[0])


def extract_extension_spec(archive_path: str, name: str, member_path: str) -> Any:
    """Copy the shared library `member_path` out of the zip, which zipimport cannot load from."""
    path = f"/lib/{name}.so"
    with open(path, "wb") as file:
        file.write(zipimport.zipimporter(archive_path).get_data(member_path))
    return spec_from_file_location(name, path)


class BundleFinder:
    """Imports each module from a bundle that has it. One package can span several bundles."""

    def __init__(self) -> None:
        self.bundles_by_module: dict[str, list[str]] = {}
        self.extension_paths: dict[str, str] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name not in self.bundles_by_module:
            return None
        bundle_path = _get_resource_path("bundle", *self.bundles_by_module[name] or ["fallback"])
        if name in self.extension_paths:
            return extract_extension_spec(bundle_path, name, self.extension_paths[name])
        package_directory = "/".join([bundle_path, *name.split(".")[:-1]])
        return zipimport.zipimporter(package_directory).find_spec(name)


_finder = BundleFinder()


def _build_attachment(key: str, filename: str, size: int) -> Attachment:
    def read_once() -> bytes:
        path = _get_resource_path("attachment", key)
        try:
            with open(path, "rb") as file:
                return file.read()
        finally:
            os.remove(path)

    return Attachment(key, filename, size, read_once)


def build_response(request: dict[str, Any]) -> dict[str, Any]:
    attachments = {item["key"]: _build_attachment(**item) for item in request["attachments"]}
    try:
        calculator = load_calculator(request["calculator"])
        texts, edits, scope = request["texts"], request["edits"], request["scope"]
        closed = ClosedDetails(request["open"])
        response = run_calculator(calculator, texts, edits, scope, attachments, closed)
    except MissingResource as missing:
        return {"missing": dict(zip(("kind", "name"), missing.args, strict=True))}
    return response._asdict() | {"export": response.export and response.export._asdict()}


def initialize_worker() -> None:
    first_bundle = zipimport.zipimporter(_get_resource_path("bundle", "first"))
    index = json.loads(first_bundle.get_data("index.json"))
    _finder.bundles_by_module, _finder.extension_paths = index["bundles"], index["extensions"]
    # After the finders of built-in and frozen modules, and before the one for `sys.path`.
    sys.meta_path.insert(-1, _finder)
    progress.listeners.append(lambda *step: print(json.dumps(step), flush=True))


def import_bundle(bundle: str) -> str:
    """Import every module of `bundle`, and return the names of those that were not yet imported."""
    names = [name for name, bundles in _finder.bundles_by_module.items() if bundle in bundles]
    new_names = [name for name in names if name not in sys.modules]
    for name in new_names:
        __import__(name)
    return " ".join(new_names)


def handle_request(request_json: str) -> str:
    return json.dumps(build_response(json.loads(request_json)))
