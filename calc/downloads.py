"""Builds the files in a site's `descargas/`: the package's wheel, and the site as a zip for Moodle.

Neither can contain itself, so the wheel's site lacks both and `metricas` rebuilds them.
"""

import base64
import hashlib
import io
import re
import zipfile
from importlib.metadata import distribution
from pathlib import Path

DOWNLOADS_DIRECTORY = "descargas"

_PACKAGE_ROOT = Path(__file__).parents[1]
_PACKAGED_SITE = "calc/cli/site/"
_EXCLUDED_FROM_WHEEL = ("calc/publish/", "calc/worker.py", _PACKAGED_SITE)
_WHEEL_METADATA = (
    "Wheel-Version: 1.0\nGenerator: metricas\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
)
# A part of a page that refers to a download, and what replaces it in the zip, which has none.
_DOWNLOAD_REGION = re.compile(rb"<!-- if downloads -->.*?<!-- else (.*?) -->", re.DOTALL)


def _read_tree(directory: Path, root: Path) -> dict[str, bytes]:
    paths = (path for path in directory.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(paths)}


def _write_archive(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            is_compressed = path.endswith(".xz")
            archive.writestr(
                entry, content, zipfile.ZIP_STORED if is_compressed else zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()


def _format_record_line(path: str, content: bytes) -> str:
    checksum = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{path},sha256={checksum},{len(content)}\n"


def _build_wheel(site_files: dict[str, bytes]) -> tuple[str, bytes]:
    """Pack the running code and `site_files` with the installed metadata. Return name and bytes."""
    package = distribution("metricas-de-clasificacion")
    stem = f"metricas_de_clasificacion-{package.version}"
    files = {
        path: content
        for name in ("calc", "metricas")
        for path, content in _read_tree(_PACKAGE_ROOT / name, _PACKAGE_ROOT).items()
        if not path.startswith(_EXCLUDED_FROM_WHEEL)
    }
    files |= {_PACKAGED_SITE + path: content for path, content in site_files.items()}
    licenses = [f"licenses/{name}" for name in package.metadata.get_all("License-File", [])]
    for name in ("METADATA", "entry_points.txt", *licenses):
        files[f"{stem}.dist-info/{name}"] = (package.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL_METADATA.encode()
    record_path = f"{stem}.dist-info/RECORD"
    record = "".join(map(_format_record_line, files, files.values())) + f"{record_path},,\n"
    return f"{stem}-py3-none-any.whl", _write_archive(files | {record_path: record.encode()})


def build_downloads(site_directory: Path) -> dict[str, bytes]:
    """Return the downloads for the site in `site_directory`, by their path in it."""
    site_files = {
        path: content
        for path, content in _read_tree(site_directory, site_directory).items()
        if not path.startswith(f"{DOWNLOADS_DIRECTORY}/")
    }
    wheel_name, wheel = _build_wheel(site_files)
    zip_files = {
        path: _DOWNLOAD_REGION.sub(rb"\1", content) if path.endswith(".html") else content
        for path, content in site_files.items()
    }
    return {
        f"{DOWNLOADS_DIRECTORY}/{wheel_name}": wheel,
        f"{DOWNLOADS_DIRECTORY}/sitio.zip": _write_archive(zip_files),
    }


def write_downloads(site_directory: Path, output_directory: Path) -> None:
    (output_directory / DOWNLOADS_DIRECTORY).mkdir(exist_ok=True)
    for path, content in build_downloads(site_directory).items():
        (output_directory / path).write_bytes(content)
