"""`metricas servir` and `metricas construir`. Imports are deferred, so that `evaluar` starts
quickly.
"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_PACKAGED_SITE = Path(__file__).with_name("site")
_CHECKOUT = Path(__file__).parents[2]


@contextmanager
def _open_built_site() -> Iterator[Path]:
    """Yield the site's directory: the one packaged in the wheel or, in a checkout, a temporary
    build.
    """
    if _PACKAGED_SITE.is_dir():
        yield _PACKAGED_SITE
        return
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory() as build_directory:
        command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir"]
        if subprocess.run([*command, build_directory], cwd=_CHECKOUT).returncode:
            sys.exit("No se pudo construir el sitio.")
        yield Path(build_directory)


def _serve_site(options: argparse.Namespace) -> int:
    from calc.cli.local_server import build_local_server

    with _open_built_site() as site:
        try:
            server = build_local_server(site, options.puerto)
        except OSError, OverflowError:
            sys.exit(f"No se puede usar el puerto {options.puerto}. Elige otro con --puerto.")
        print(f"El curso está en http://127.0.0.1:{server.server_port}/", flush=True)
        print("Pulsa Ctrl+C para terminar.", flush=True)
        with server:
            try:
                server.serve_forever()
            except KeyboardInterrupt:
                return 0
    return 0


def _write_site(options: argparse.Namespace) -> int:
    import shutil

    from calc.downloads import write_downloads

    output_directory: Path = options.carpeta
    try:
        is_previous_build = (output_directory / "service-worker.js").exists() and (
            output_directory / "glosario"
        ).is_dir()
        has_visible_files = output_directory.exists() and any(
            p.name[0] != "." for p in output_directory.iterdir()
        )
        if has_visible_files and not is_previous_build:
            sys.exit(
                f"La carpeta «{output_directory}» ya tiene otros archivos. Elige una nueva o vacía."
            )
        with _open_built_site() as site:
            for source in (path for path in site.rglob("*") if path.is_file()):
                destination = output_directory / source.relative_to(site)
                destination.parent.mkdir(parents=True, exist_ok=True)
                # Without the permissions: an installed package may be read-only or private.
                shutil.copyfile(source, destination)
            write_downloads(site, output_directory)
    except OSError as error:
        sys.exit(f"No se puede escribir en «{output_directory}»: {error.strerror}.")
    print(f"El sitio está en «{output_directory}».")
    print(f"Para subirlo a Moodle, usa «{output_directory / 'descargas' / 'sitio.zip'}».")
    return 0


def add_parsers(commands: Any) -> None:
    serve = commands.add_parser("servir", help="abre el curso en este equipo, sin conexión")
    serve.add_argument("--puerto", type=int, default=8000, help="8000 si no lo indicas")
    serve.set_defaults(run=_serve_site)
    write = commands.add_parser(
        "construir", help="escribe el sitio en una carpeta, para publicarlo"
    )
    write.add_argument("carpeta", type=Path, metavar="CARPETA", help="nueva, vacía o con el sitio")
    write.set_defaults(run=_write_site)
