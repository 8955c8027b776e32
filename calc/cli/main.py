"""The `metricas` command."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence

from calc.cli import evaluate_options, site_commands
from calc.cli.spanish_parser import SpanishParser

# The exit codes that a shell reports for SIGINT and SIGPIPE.
_EXIT_INTERRUPTED, _EXIT_BROKEN_PIPE = 130, 141


def _run_evaluate(arguments: argparse.Namespace) -> int:
    # Imported here, so that `--help` and the other commands do not wait for NumPy.
    from calc.cli.evaluate import run_evaluate

    return run_evaluate(arguments)


def _run(arguments: Sequence[str] | None) -> int:
    parser = SpanishParser(prog="metricas", description="Métricas de clasificación.")
    commands = parser.add_subparsers(title="órdenes", metavar="ORDEN", required=True)
    evaluate_parser = commands.add_parser(
        "evaluar",
        usage="metricas evaluar ARCHIVO [opciones]",
        help="evalúa las predicciones de un archivo CSV, TSV, XLSX o JSON Lines",
        description="Evalúa las predicciones de un archivo con un caso en cada fila. Si la tabla "
        "no deja claro qué es cada columna, lo pregunta.",
        epilog="Ejemplo: metricas evaluar datos.csv --real fraude --puntuacion prob",
    )
    evaluate_options.add_arguments(evaluate_parser)
    evaluate_parser.set_defaults(run=_run_evaluate)
    site_commands.add_parsers(commands)
    try:
        options = parser.parse_args(arguments)
        exit_code: int = options.run(options)
    finally:
        # Flush inside `main`'s handlers, so that a write error gets a Spanish message.
        sys.stdout.flush()
    return exit_code


def _discard_output() -> None:
    """Redirect stdout to the null device, or Python would flush it again at exit and print a
    traceback.
    """
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return _EXIT_INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _EXIT_BROKEN_PIPE
    except OSError as error:
        _discard_output()
        cause = "no queda espacio en el disco" if error.errno == errno.ENOSPC else error.strerror
        message = f"No se pudo escribir el resultado: {cause}."
    except MemoryError:
        message = "No hay memoria suficiente. Prueba con menos filas o menos columnas."
    print(f"Error: {message}", file=sys.stderr)
    return 1
