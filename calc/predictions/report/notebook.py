"""The report in a notebook: the matrix, the main metrics and two curves, with the rest folded.

An untrusted notebook strips `<style>` and `<svg>`, so the markup has neither: tables take the
notebook's own theme, and each chart is an `<img>` with its own background.
"""

from base64 import b64encode
from collections.abc import Iterator

from markupsafe import Markup

from calc.predictions.evaluation.report import Report
from calc.predictions.evaluation.report_metrics import MetricSection
from calc.predictions.report import tables
from calc.predictions.report.chapters import (
    CURVES_TITLE,
    GROUPS_TITLE,
    MATRIX_TITLE,
    NamedDrawing,
    build_chapters,
)
from calc.predictions.report.metadata import describe_decision_rule, list_metadata
from calc.predictions.report.methods import list_conventions
from calc.predictions.report.origin import describe_origin
from calc.predictions.report.paragraph import (
    describe_unpooled_groups,
    describe_weighting,
    format_paragraph,
)
from calc.predictions.report.tables import ReportTable, format_cell
from calc.predictions.report.warnings import list_warnings
from calc.predictions.service import EvaluationRun
from calc.text.errors import quote
from calc.text.wording import format_count
from calc.ui.markup import Child, tag

_MAX_UNFOLDED_CLASSES = 10
_MAX_HEADLINE_METRICS = 7
_BLOCK_STYLE = "display:inline-block;vertical-align:top;margin:0 1.5em 0.5em 0;max-width:100%"


def _render_table(table: ReportTable) -> Markup:
    head = tag("thead", tag("tr", [tag("th", text) for text in table.header]))
    rows = [
        tag("tr", tag("th", format_cell(heading)), [tag("td", format_cell(c)) for c in cells])
        for heading, *cells in table.rows
    ]
    notes = [tag("p", tag("small", note), style="max-width:36em") for note in table.notes]
    content = tag("b", table.caption), tag("table", head, tag("tbody", rows)), notes
    return tag("div", content, style=_BLOCK_STYLE)


def _render_chart(named_drawing: NamedDrawing) -> Child:
    model_name, drawing = named_drawing
    if drawing.svg is None:
        return tag("p", drawing.caption)
    address = f"data:image/svg+xml;base64,{b64encode(drawing.svg.encode()).decode()}"
    image = tag("img", src=address, alt=f"Gráfico: {drawing.filename.replace('-', ' ')}")
    return tag("div", model_name and tag("div", tag("b", model_name)), image, style=_BLOCK_STYLE)


def _render_details(title: str, *content: Child) -> Markup:
    return tag("details", tag("summary", title, style="display:list-item;cursor:pointer"), content)


def _build_headline_tables(report: Report) -> list[ReportTable]:
    """Build the tables of the main cited metrics and the area, and of the tests between models."""
    sections = MetricSection.RULE, MetricSection.MAIN, MetricSection.AREAS
    cited_names = {
        metric.name
        for model in report.models
        for metric in model.list_metrics(*sections)
        if metric.is_cited or (metric.id == "threshold" and report.models[1:])
    }
    table = tables.build_metrics_table(report, MetricSection.MAIN.value, *sections)
    rows = [row for row in table.rows if row[0] in cited_names][:_MAX_HEADLINE_METRICS]
    return [
        table._replace(rows=rows),
        *tables.build_cross_validation_tables(report),
        *tables.build_comparison_tables(report),
    ]


def _describe_run(run: EvaluationRun) -> str:
    report = run.report
    parts = [f"{format_count(report.dataset.row_count, 'caso', 'casos')} ({describe_origin(run)})."]
    if report.dataset.is_binary:
        parts.append(f"Clase positiva: {quote(report.dataset.classes[1])}.")
    if not report.models[1:]:
        parts.append(f"Predicción: {describe_decision_rule(run, 0)}.")
    if not report.has_pooled_headline:
        parts.append(describe_unpooled_groups(report))
    return " ".join([*parts, describe_weighting(run)]).strip()


def _render_chapters(report: Report) -> Iterator[Child]:
    headline_tables = _build_headline_tables(report) if report.has_pooled_headline else []
    headline_charts: list[NamedDrawing] = []
    details = []
    for title, chapter_tables, draw in build_chapters(report):
        drawings = [] if title == MATRIX_TITLE else draw()
        is_small_matrix = (
            title == MATRIX_TITLE
            and len(chapter_tables) <= 2
            and len(report.dataset.classes) <= _MAX_UNFOLDED_CLASSES
        )
        if is_small_matrix or (title == GROUPS_TITLE and not report.has_pooled_headline):
            headline_tables, chapter_tables = chapter_tables + headline_tables, []
        if title == CURVES_TITLE:
            headline_charts, drawings = drawings[:2], drawings[2:]
        chapter_tables = [table for table in chapter_tables if table not in headline_tables]
        if drawings or chapter_tables:
            content = map(_render_chart, drawings), map(_render_table, chapter_tables)
            details.append(_render_details(title, content))
    yield tag("div", map(_render_table, headline_tables))
    yield tag("div", map(_render_chart, headline_charts))
    yield details


def render_notebook_output(run: EvaluationRun) -> Markup:
    metadata = [tag("li", tag("b", f"{label}: "), text) for label, text in list_metadata(run)]
    return tag(
        "div",
        tag("p", _describe_run(run)),
        [tag("p", tag("b", "Aviso. "), text) for text in list_warnings(run)],
        _render_chapters(run.report),
        _render_details(
            "Párrafo y métodos",
            tag("p", format_paragraph(run)),
            tag("p", " ".join(list_conventions(run.report))),
            tag("ul", metadata),
        ),
        lang="es",
        # MathJax would otherwise typeset the text between two dollar signs of the reader's labels.
        class_="tex2jax_ignore mathjax_ignore",
    )
