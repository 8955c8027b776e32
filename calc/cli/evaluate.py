"""`metricas evaluar`: the report of /predicciones/, for a file on disk."""

import argparse
import shlex
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from calc.cli.evaluate_options import DEFAULT_FORMAT, FLAG_NAMES, OPTION_NAMES, format_flag
from calc.predictions.inference.questions import AmbiguousInputError
from calc.predictions.loading.row_errors import InvalidRowsError
from calc.predictions.options import combine_answers
from calc.predictions.report.formats import format_report
from calc.predictions.report.origin import describe_origin, format_file_name
from calc.predictions.report.warnings import list_terminal_warnings
from calc.predictions.service import EvaluationRun, evaluate_table, load_predictions, parse_settings
from calc.predictions.tables.limits import COMMAND_LINE_LIMITS, MEGABYTE
from calc.predictions.tables.source import read_table
from calc.text.errors import InputError, quote, truncate

_STANDARD_INPUT = "-"
_MACHINE_FORMATS = ("json", "csv", "cortes")


def run_evaluate(arguments: argparse.Namespace) -> int:
    texts = {name: text for name in OPTION_NAMES if (text := getattr(arguments, name)) is not None}
    try:
        output = _evaluate(arguments, texts)
    except InputError as error:
        print(*_format_error(error, arguments, texts), sep="\n", file=sys.stderr)
        return 1
    # As bytes, since a redirected Windows console would refuse «≥» and double the CSV's line ends.
    sys.stdout.buffer.write(output.encode())
    return 0


def _evaluate(arguments: argparse.Namespace, texts: Mapping[str, str]) -> str:
    # Validate the options before reading a large file.
    parse_settings(texts)
    path = arguments.archivo
    table = read_table(_read_file(path), texts.get("hoja", ""), COMMAND_LINE_LIMITS)
    if arguments.formato == "errores":
        try:
            rows = load_predictions(table, texts).skipped_rows
        except InvalidRowsError as error:
            rows = error.rows
        return "".join(f"{row}\n" for row in rows)
    name = "entrada estándar" if path == _STANDARD_INPUT else format_file_name(Path(path).name)
    run = evaluate_table(table, texts)._replace(source_name=name)
    output = format_report(run, arguments.formato)
    if arguments.formato in _MACHINE_FORMATS:
        print(*_iterate_notes(run, texts), sep="\n", file=sys.stderr)
    return output


def _read_file(path: str) -> bytes:
    try:
        if path == _STANDARD_INPUT:
            return sys.stdin.buffer.read(COMMAND_LINE_LIMITS.megabytes * MEGABYTE + 1)
        COMMAND_LINE_LIMITS.validate_size(Path(path).stat().st_size)
        return Path(path).read_bytes()
    except FileNotFoundError:
        raise InputError(f"No existe el archivo «{path}».") from None
    except OSError:
        raise InputError(
            f"No se puede leer «{path}»: es una carpeta, falta permiso o lo bloquea otro programa."
        ) from None


def _iterate_notes(run: EvaluationRun, texts: Mapping[str, str]) -> Iterator[str]:
    """Yield the source, the inferred columns and the warnings, which JSON cannot hold."""
    yield f"Origen: {describe_origin(run)}."
    yield f"Tabla: {run.table_description}"
    for option, column_name in run.load_result.columns.items():
        if option not in texts:
            yield f"Se usa {format_flag(option)} {quote(column_name)}."
    for warning in list_terminal_warnings(run):
        yield f"Aviso: {warning}"


def _format_options(texts: Mapping[str, str]) -> list[str]:
    words = []
    for name, text in texts.items():
        flag = format_flag(name)
        if name in FLAG_NAMES:
            words += [flag] if text else []
        else:
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return words


def _format_question(
    question: AmbiguousInputError, arguments: argparse.Namespace, texts: Mapping[str, str]
) -> Iterator[str]:
    """Yield the question, and a command line for each answer."""
    output = [] if arguments.formato == DEFAULT_FORMAT else [format_flag(arguments.formato)]

    def format_answer(title: str, answer: Mapping[str, str]) -> str:
        options = _format_options({**texts, **answer})
        command = shlex.join(["metricas", "evaluar", arguments.archivo, *options, *output])
        return f"\n  {title}\n    {command}"

    yield str(question)
    for each in question.resolutions:
        samples = ", ".join(truncate(sample, 20) for sample in each.samples)
        yield format_answer(f"{each.label}: {samples}" if samples else each.label, each.answer)
    if len(question.selectable) > 2:
        first, second = question.selectable[:2]
        title = f"Varias, como {quote(first.label)} y {quote(second.label)}; siguen -c, -d…"
        yield format_answer(title, combine_answers([first.answer, second.answer]))
    if question.optional:
        additions = [shlex.join(_format_options(each.answer)) for each in question.optional]
        yield f"\nPara separar por grupos, añade {' o '.join(additions)}"


def _format_invalid_rows(error: InvalidRowsError) -> Iterator[str]:
    yield f"Error: {error.summary}"
    yield from (f"  {detail}" for detail in error.details)
    if error.count > len(error.details):
        yield "Para verlas todas, usa --errores."
    alternative = " o añade --omitir para evaluar las demás filas" if error.can_skip else ""
    yield f"Corrige el archivo{alternative}."
    if error.can_use_one_vs_rest:
        yield f"Para {error.one_vs_rest_effect}, añade --resto."


def _format_error(
    error: InputError, arguments: argparse.Namespace, texts: Mapping[str, str]
) -> Iterator[str]:
    if isinstance(error, AmbiguousInputError):
        yield from _format_question(error, arguments, texts)
    elif isinstance(error, InvalidRowsError):
        yield from _format_invalid_rows(error)
    else:
        yield f"Error: {error}" + (f" (opción {format_flag(error.field)})" if error.field else "")
