"""The table of limits on /predicciones/, generated from the limits that the code enforces."""

from calc.metrics.multiclass import MAX_CLASSES
from calc.predictions.tables.limits import BROWSER_LIMITS, COMMAND_LINE_LIMITS, MAX_COLUMNS
from calc.text.numbers import format_integer


def format_table() -> str:
    rows = {
        "Filas": (BROWSER_LIMITS.rows, COMMAND_LINE_LIMITS.rows),
        "Tamaño, en MB": (BROWSER_LIMITS.megabytes, COMMAND_LINE_LIMITS.megabytes),
        "XLSX descomprimido, en MB": (
            BROWSER_LIMITS.unpacked_megabytes,
            COMMAND_LINE_LIMITS.unpacked_megabytes,
        ),
        "Columnas": (MAX_COLUMNS, MAX_COLUMNS),
        "Clases": (MAX_CLASSES, MAX_CLASSES),
    }
    lines = [
        f"| {name} | {' | '.join(map(format_integer, limits))} |" for name, limits in rows.items()
    ]
    return "\n".join(["| Máximo | Navegador | Línea de órdenes |", "|---|--:|--:|", *lines])
