"""The report's chapters in reading order, for the text, Markdown, HTML and notebook outputs."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from calc.predictions.evaluation.report import Report
from calc.predictions.evaluation.report_metrics import MetricSection
from calc.predictions.report import charts, tables
from calc.predictions.report.tables import ReportTable
from calc.ui.charts.figure import Drawing

MATRIX_TITLE, CURVES_TITLE, GROUPS_TITLE = "Matriz de confusión", "Curvas", "Grupos"

type NamedDrawing = tuple[str, Drawing]
"""A chart and the name of its model, which is empty if the chart says it or there is only one."""


class Chapter(NamedTuple):
    title: str
    tables: list[ReportTable]
    draw: Callable[[], list[NamedDrawing]] = list
    """Draws the chapter's charts. Text outputs never call it."""


def _add_empty_names(drawings: list[Drawing]) -> list[NamedDrawing]:
    return [("", drawing) for drawing in drawings]


def draw_per_model(
    report: Report, draw: Callable[[Report, int], list[Drawing]]
) -> list[NamedDrawing]:
    names = tables.format_model_names(report) if report.models[1:] else [""]
    return [(name, drawing) for index, name in enumerate(names) for drawing in draw(report, index)]


def _build_groups_chapter(report: Report) -> Chapter:
    indices = range(len(report.models))
    return Chapter(
        GROUPS_TITLE,
        [tables.build_groups_table(report, index) for index in indices],
        lambda: _add_empty_names(
            [
                charts.draw_groups(report, i, charts.list_group_metrics(report, i)[0])
                for i in indices
            ]
        ),
    )


def build_chapters(report: Report) -> Iterator[Chapter]:
    if not report.has_pooled_headline:
        yield _build_groups_chapter(report)
        return
    if matrix_tables := tables.build_matrix_tables(report):
        yield Chapter(
            MATRIX_TITLE, matrix_tables, lambda: draw_per_model(report, charts.draw_matrix)
        )
    yield Chapter(
        "Cifras",
        [
            *tables.build_cross_validation_tables(report),
            tables.build_all_metrics_table(report),
            *tables.build_comparison_tables(report),
            *tables.build_class_tables(report),
        ],
    )
    yield Chapter(CURVES_TITLE, [], lambda: _add_empty_names(charts.draw_curves(report)))
    if report.dataset.groups:
        yield _build_groups_chapter(report)
    yield Chapter(
        "Cortes y costes",
        tables.build_threshold_tables(report),
        lambda: (
            _add_empty_names(charts.draw_gain(report)) + draw_per_model(report, charts.draw_costs)
        ),
    )
    yield Chapter(
        MetricSection.CALIBRATION.value,
        [],
        lambda: (
            draw_per_model(report, charts.draw_calibration)
            + _add_empty_names(charts.draw_decision_curve(report))
        ),
    )
