"""The options of `metricas evaluar`. This module imports no NumPy, so `--help` starts quickly."""

import argparse
from typing import Any, NamedTuple


class _Option(NamedTuple):
    metavar: str | None
    help: str
    choices: tuple[str, ...] | None = None


_DIRECTIONS = ("alto", "bajo")
_LATER_LETTERS = "cdefgh"
_COLUMN_OPTIONS = {
    "real": _Option("COLUMNA", "la clase real"),
    "puntuacion": _Option("COLUMNA", "la puntuación o la probabilidad"),
    "prediccion": _Option("COLUMNA", "la clase predicha"),
    "puntuacion_b": _Option("COLUMNA", "la puntuación de otro modelo; siguen -c, -d… hasta -h"),
    "prediccion_b": _Option("COLUMNA", "la clase que predice otro modelo; siguen -c… hasta -h"),
    **{
        f"{name}_{letter}": _Option("COLUMNA", argparse.SUPPRESS)
        for letter in _LATER_LETTERS
        for name in ("puntuacion", "prediccion")
    },
    "probabilidades": _Option("COLUMNAS", "una por clase, con comas: p_a,p_b o p0=a,p1=b"),
    "grupo": _Option("COLUMNA", "el grupo o el pliegue"),
    "peso": _Option("COLUMNA", "el peso de cada caso"),
    "recuento": _Option("COLUMNA", "cuántos casos iguales representa cada fila"),
    "modelo": _Option("COLUMNA", "el nombre del modelo, si la tabla apila las filas de varios"),
    "caso": _Option("COLUMNA", "el paciente o el ejemplo, si ocupa varias filas"),
}
_ROW_OPTIONS = {
    "hoja": _Option("NOMBRE", "la hoja del libro XLSX"),
    "filtro": _Option("COLUMNA=VALOR", "evalúa solo esas filas, como split=test"),
    "ocultas": _Option(None, "qué hacer con las filas que la hoja oculta", ("incluir", "excluir")),
}
_DECISION_OPTIONS = {
    "positivo": _Option("CLASE", "la clase que se quiere detectar"),
    "ordinal": _Option("CLASES", "el orden de las clases, como leve,moderado,grave"),
    "sentido": _Option(None, "qué puntuaciones indican la clase positiva", _DIRECTIONS),
    "sentido_b": _Option(None, "lo mismo, solo para B; siguen -c… hasta -h", _DIRECTIONS),
    **{f"sentido_{each}": _Option(None, argparse.SUPPRESS, _DIRECTIONS) for each in _LATER_LETTERS},
    "umbral": _Option("NÚMERO", "la puntuación desde la que un caso es positivo"),
    "objetivo": _Option(
        "NOMBRE",
        "elige el umbral: youden, f1, coste, exhaustividad, especificidad, precision o avisos",
    ),
    "meta": _Option("NÚMERO", "el valor que piden los cuatro últimos objetivos"),
    "ajuste": _Option("COLUMNA=VALOR", "elige el umbral en esas filas, que no se evalúan"),
    "coste_fp": _Option("NÚMERO", "el coste de un falso positivo (1, si no se dice)"),
    "coste_fn": _Option("NÚMERO", "el coste de un falso negativo (1, si no se dice)"),
    "prevalencia": _Option("NÚMERO", "la prevalencia en la población, si no es la de la tabla"),
}
_OUTPUT_OPTIONS = {
    "decimal": _Option(None, "el signo decimal (el de la tabla, si no se dice)", ("punto", "coma")),
}
_FLAG_HELP = {
    "omitir": "omite y cuenta las filas con errores",
    "resto": "cuenta como negativas las demás clases, y como fallo una predicción como «none»",
}
_FORMAT_HELP = {
    "json": "un objeto JSON plano, sin redondear",
    "csv": "una tabla CSV, sin redondear",
    "markdown": "el informe en Markdown",
    "html": "el informe con sus gráficos, en un solo archivo",
    "cortes": "una tabla CSV con las cifras de cada umbral",
    "errores": "la lista de todas las filas con errores",
}
FLAG_NAMES = tuple(_FLAG_HELP)
OPTION_NAMES = (*_ROW_OPTIONS, *_COLUMN_OPTIONS, *_DECISION_OPTIONS, *_OUTPUT_OPTIONS, *FLAG_NAMES)
DEFAULT_FORMAT = "texto"


def format_flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _add_group(parser: argparse.ArgumentParser, title: str, options: dict[str, _Option]) -> Any:
    group = parser.add_argument_group(title)
    for name, option in options.items():
        group.add_argument(format_flag(name), **option._asdict())
    return group


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(formato=DEFAULT_FORMAT)
    parser.add_argument("archivo", metavar="ARCHIVO", help="la tabla; «-» lee la entrada estándar")
    _add_group(parser, "columnas", _COLUMN_OPTIONS)
    row_group = _add_group(parser, "filas", _ROW_OPTIONS)
    for name, text in _FLAG_HELP.items():
        row_group.add_argument(format_flag(name), action="store_const", const="1", help=text)
    _add_group(parser, "decisión", _DECISION_OPTIONS)
    formats = _add_group(parser, "salida", _OUTPUT_OPTIONS).add_mutually_exclusive_group()
    for name, text in _FORMAT_HELP.items():
        formats.add_argument(
            format_flag(name), action="store_const", const=name, dest="formato", help=text
        )
