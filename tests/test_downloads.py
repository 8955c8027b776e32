"""The wheel and the zip in a site's `descargas/`."""

import re
import zipfile


def test_the_zip_has_the_whole_site_and_no_reference_to_a_download(site):
    files = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    with zipfile.ZipFile(site / "descargas/sitio.zip") as archive:
        assert set(archive.namelist()) == {path for path in files if "descargas/" not in path}
        pages = {name: archive.read(name).decode() for name in files if name.endswith(".html")}
    assert [name for name in pages if re.search(r"descargas/\S+\.(zip|whl)", pages[name])] == []
    assert "Esta copia del curso no incluye el paquete" in pages["python/index.html"]


def test_the_wheel_has_the_licenses_and_neither_the_build_nor_the_downloads(site):
    [wheel] = site.glob("descargas/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        [license_path] = [name for name in names if name.endswith("/licenses/LICENSE")]
        assert b"MIT" in archive.read(license_path)
    assert [name for name in names if re.search("publish/|descargas/|calc/worker", name)] == []
