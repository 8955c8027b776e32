"""The report as one self-contained HTML file, with no script, external resource or data row."""

import math
from collections.abc import Iterator
from itertools import batched, starmap

from markupsafe import Markup

from calc.predictions.report.chapters import MATRIX_TITLE, build_chapters
from calc.predictions.report.html import MetricRenderer
from calc.predictions.report.metadata import list_metadata
from calc.predictions.report.methods import describe_interval_methods, list_conventions
from calc.predictions.report.origin import describe_origin
from calc.predictions.report.paragraph import format_findings
from calc.predictions.report.tables import ReportTable
from calc.predictions.report.warnings import list_warnings
from calc.predictions.service import EvaluationRun
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.markup import Child, join, tag
from calc.ui.palette import COLORS

TITLE = "Informe de evaluación"
_MAX_TABLE_COLUMNS = 8
"""Wider tables are split, since a printed page cannot scroll."""
_TEXT, _MUTED, _GRID, _ACCENT = (
    COLORS[color_name].light for color_name in ("text", "muted", "grid", "accent")
)
_STYLE = Markup(f"""
.informe{{max-width:52rem;margin:auto;padding:1rem;background:#fff;color:{_TEXT};
font:15px/1.45 system-ui,"Segoe UI",Arial,sans-serif;overflow-wrap:break-word}}
.informe h1{{font-size:1.6em;margin:0 0 .5em}}
.informe h2{{font-size:1.15em;margin:1.4em 0 .5em;color:{_ACCENT};break-after:avoid}}
.informe dl{{display:grid;grid-template-columns:auto 1fr;gap:.1em 1em}}
.informe dt{{color:{_MUTED}}}
.informe dd{{margin:0;min-width:0}}
.informe .pictures{{display:flex;flex-wrap:wrap;gap:.5em 4%}}
.informe .pictures>div{{flex:0 1 21rem;min-width:0;break-inside:avoid}}
.informe figure{{margin:0}}
.informe svg{{max-width:100%;height:auto}}
.informe [data-halo]{{stroke:{COLORS["paper"].light};stroke-width:3px;paint-order:stroke}}
.informe :is(figcaption,.note,small){{color:{_MUTED};font-size:.85em}}
.informe .scrollable{{overflow-x:auto}}
.informe table{{width:100%;margin:.8em 0 .2em;border-collapse:collapse;font-size:.88em;
font-variant-numeric:tabular-nums}}
.informe caption{{font-weight:700;text-align:left;break-after:avoid}}
.informe :is(th,td){{padding:.2em .4em;border-bottom:1px solid {_GRID};text-align:right}}
.informe tr>:first-child{{text-align:left}}
.informe tbody th{{font-weight:400}}
.informe td small{{display:inline-block}}
.informe tr{{break-inside:avoid}}
@media print{{.informe{{max-width:none;padding:0;font-size:9.5pt}}
.informe .scrollable{{overflow:visible}}
.informe th{{max-width:7.5em}}
.informe tr>th:first-child{{max-width:16em}}
.informe .report-table{{break-inside:avoid}}
.informe .pictures>div{{flex-basis:48%}}
.informe .wide-figure div{{min-width:0!important}}}}
""")


def _split_wide_table(table: ReportTable) -> Iterator[ReportTable]:
    columns = range(1, len(table.header))
    width = math.ceil(len(columns) / math.ceil(len(columns) / _MAX_TABLE_COLUMNS))
    for column_indices in batched(columns, width):
        yield table.select_columns(column_indices)


def _render_chart(model_name: str, drawing: Drawing) -> Markup:
    return tag(
        "div", model_name and tag("b", model_name), render_figure(drawing, save_buttons=False)
    )


def _render_chapters(run: EvaluationRun) -> Iterator[Child]:
    renderer = MetricRenderer(is_interactive=False)
    for title, tables, draw in build_chapters(run.report):
        charts = draw()
        if title == MATRIX_TITLE and len(charts) == len(tables):
            tables = []
        if charts or tables:
            yield tag("h2", title)
            yield tag("div", starmap(_render_chart, charts), class_="pictures") if charts else None
            yield [
                renderer.render_table(part) for table in tables for part in _split_wide_table(table)
            ]


def _render_body(run: EvaluationRun) -> Markup:
    methods = describe_interval_methods(run.report.iterate_results()), *list_conventions(run.report)
    metadata = [*list_metadata(run), ("Tabla", run.table_description)]
    article = tag(
        "article",
        tag("h1", TITLE),
        tag("p", tag("b", f"Origen: {describe_origin(run)}.")),
        [tag("p", text) for text in format_findings(run)],
        [tag("p", tag("b", "Aviso. "), text) for text in list_warnings(run)],
        _render_chapters(run),
        tag("h2", "Métodos"),
        tag("p", " ".join(methods)),
        tag("h2", "Qué se leyó"),
        tag("dl", [(tag("dt", name), tag("dd", text)) for name, text in metadata]),
        class_="informe",
        lang="es",
    )
    return join(tag("style", _STYLE), article)


def render_document(run: EvaluationRun) -> str:
    head = Markup(
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'
        "<style>@page{margin:15mm}</style>"
    )
    page = tag(
        "html", tag("head", head, tag("title", TITLE)), tag("body", _render_body(run)), lang="es"
    )
    return f"<!doctype html>\n{page}\n"
