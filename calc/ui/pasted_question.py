"""Renders the question that a calculator asks about a pasted matrix before showing results."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from markupsafe import Markup

from calc.text import numbers
from calc.text.errors import quote
from calc.ui.fields import render_button, render_button_row
from calc.ui.form import Form
from calc.ui.layout import render_projected, render_scrollable
from calc.ui.markup import Child, tag

if TYPE_CHECKING:
    from calc.parsing.pasted.matrix import PastedMatrix

QUESTION = "_question"
"""The key of the error that holds a question's text."""
REAL_AXIS = "_real"
"""The control that answers `WHERE_IS_REAL`, with `rows` or `columns`."""
WHERE_IS_REAL = "¿Dónde está la clase real? Los encabezados no lo dejan claro."


def _join_titles(titles: tuple[str, ...]) -> str:
    return " ".join(titles)


def _render_pasted_table(pasted: PastedMatrix) -> Markup:
    counts, rows, columns = pasted[:3]
    title_header = tag("th", _join_titles(columns.titles), colspan=len(counts), scope="colgroup")
    names = [tag("th", name, scope="col") for name in columns.names]
    has_row_names = bool(rows.names)
    head = (
        tag("tr", tag("td") if has_row_names else None, title_header) if columns.titles else None,
        tag("tr", tag("td", _join_titles(rows.titles)) if has_row_names else None, names)
        if names
        else None,
    )
    body = [
        tag(
            "tr",
            tag("th", rows.names[index], scope="row") if has_row_names else None,
            [tag("td", numbers.format_integer(count)) for count in row],
        )
        for index, row in enumerate(counts)
    ]
    table = tag("table", tag("thead", head), tag("tbody", body), class_="as-pasted")
    return render_scrollable("La matriz que has pegado", table)


def render_question(
    form: Form, pasted: PastedMatrix, answers: Iterable[Child], *after: Child
) -> Markup:
    text = form.errors[QUESTION]
    content = (
        tag("p", text, role="alert"),
        _render_pasted_table(pasted),
        render_button_row(answers, text),
    )
    panel = tag("div", content, after, class_="pasted-question", tabindex=-1, data_takes_focus=True)
    return tag("div", render_projected("left", panel), id=form.get_element_id(QUESTION))


def render_answer_button(form: Form, label: str, name: str, value: str) -> Markup:
    return render_button(form, label, name, value, class_="button button--primary")


def render_axis_answers(form: Form, pasted: PastedMatrix) -> list[Markup]:
    axes = {"rows": ("En las filas", pasted.rows), "columns": ("En las columnas", pasted.columns)}
    return [
        render_answer_button(
            form,
            f"{label}: {quote(_join_titles(axis.titles))}" if axis.titles else label,
            REAL_AXIS,
            value,
        )
        for value, (label, axis) in axes.items()
    ]
