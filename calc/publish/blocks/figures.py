"""Static confusion matrices for the lessons' prose."""

from markupsafe import Markup

from calc.metrics.matrix import CELLS, Matrix
from calc.ui.markup import tag
from calc.ui.matrix import CLINICAL_LAYOUT, render_cell_heading, render_matrix, render_matrix_table

_MEANINGS = {
    "tp": "Avisa y acierta",
    "fp": "Falsa alarma",
    "fn": "Se le escapa",
    "tn": "Descarta y acierta",
}


def render_table_figure(table: Markup) -> Markup:
    return tag("figure", table, class_="lesson-matrix", data_search_exclude=True)


def render_cell_meanings() -> Markup:
    """The four cells, each with its meaning in place of a count."""
    contents = {c.id: (render_cell_heading(c.id), tag("span", _MEANINGS[c.id])) for c in CELLS}
    return render_table_figure(render_matrix_table(contents))


def render_counts(tp: str, fp: str, fn: str, tn: str, *classes: str) -> Markup:
    """The matrix of the four counts; `?` is unknown. `classes` names the positive class, then
    the negative.
    """
    counts = Matrix(*(None if count == "?" else int(count) for count in (tp, fp, fn, tn)))
    return render_table_figure(
        render_matrix(counts, classes or ("positivo", "negativo"), as_results=False)
    )


def render_clinical_counts(*counts: str) -> Markup:
    """The matrix of `counts` (TP, FP, FN, TN), with the test result in the rows."""
    names = ("enferma", "sana")
    return render_table_figure(
        render_matrix(Matrix(*map(int, counts)), names, layout=CLINICAL_LAYOUT, as_results=False)
    )
