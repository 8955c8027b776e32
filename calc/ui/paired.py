"""The conclusion of a comparison of two models on the same cases."""

from calc.metrics.intervals import Interval
from calc.metrics.paired import (
    PairedTable,
)
from calc.metrics.values import Number


def format_conclusion(table: PairedTable, interval: Interval, p: Number, level: Number) -> str:
    """Return the conclusion. It names a better model only if both `p` and `interval` are
    significant at `level`.
    """
    if not table.disagreements:
        return "Los dos modelos aciertan y fallan los mismos casos: nada los distingue aquí."
    leader, other = "AB" if table.only_a > table.only_b else "BA"
    significant_count = (p <= 1 - level) + (interval.low > 0 or interval.high < 0)
    if significant_count == 2:
        return f"{leader} acierta más que {other}, y el azar difícilmente explica esa ventaja."
    if significant_count == 1:
        return (
            f"La ventaja de {leader} está en el límite: el intervalo y la prueba exacta no "
            "coinciden. Hacen falta más casos para decidir."
        )
    if table.only_a == table.only_b:
        return "Empatan en estos casos, lo que no demuestra que sean igual de exactos."
    return (
        f"{leader} acierta más en estos casos, pero el azar basta para explicarlo. "
        "Eso no demuestra que sean igual de exactos."
    )
