"""The binary confusion matrix and the names of its cells."""

from typing import NamedTuple

from calc.metrics.values import Exact


class Matrix(NamedTuple):
    """Counts, weights or expected proportions. `None` is a count that was not specified."""

    tp: Exact | None
    fp: Exact | None
    fn: Exact | None
    tn: Exact | None


class Cell(NamedTuple):
    id: str
    abbreviation: str
    name: str


CELLS = (
    Cell("tp", "VP", "Verdaderos positivos"),
    Cell("fp", "FP", "Falsos positivos"),
    Cell("fn", "FN", "Falsos negativos"),
    Cell("tn", "VN", "Verdaderos negativos"),
)
CELL_BY_ID = {cell.id: cell for cell in CELLS}

WORKED_EXAMPLE = Matrix(8, 2, 4, 86)
