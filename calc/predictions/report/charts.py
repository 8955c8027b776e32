"""The report's charts. Each function returns an empty list if its chart does not apply."""

import math
from collections.abc import Callable, Sequence

from calc.metrics.intervals import NO_METHOD
from calc.metrics.values import Missing, Number
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.evaluation.report import Report
from calc.predictions.evaluation.report_metrics import ReportMetric
from calc.predictions.evaluation.results import ModelResult
from calc.predictions.report.calibration_chart import draw_calibration_plot
from calc.predictions.report.confusion_chart import (
    draw_binary_confusion_matrix,
    draw_confusion_matrix,
)
from calc.predictions.report.group_chart import draw_forest_plot
from calc.predictions.report.tables import build_confusion_matrix
from calc.text.errors import truncate
from calc.ui.charts.cost import draw_cost_curve
from calc.ui.charts.curves import (
    MAX_CURVES,
    Curve,
    draw_gain_curves,
    draw_pr_curves,
    draw_roc_curves,
)
from calc.ui.charts.decision_curve import draw_decision_curves
from calc.ui.charts.figure import Drawing

MAX_DRAWN_CLASSES = 20
_LEGEND_WIDTH = 22


def _format_legend_name(report: Report, model_index: int) -> str:
    name = report.dataset.models[model_index].name
    return (
        f"{MODEL_LETTERS[model_index]} {truncate(name, _LEGEND_WIDTH)}"
        if report.models[1:]
        else name
    )


def _get_display_threshold(model: ModelResult) -> Number | None:
    return model.threshold.shortest if model.threshold else None


def _build_model_curves(report: Report) -> list[Curve]:
    """Build each model's curve, marked at its threshold or at the matrix of its labels."""
    return [
        Curve(
            _format_legend_name(report, model.model_index),
            model.counts,
            model.matrix.weights
            if model.matrix and not model.threshold
            else _get_display_threshold(model),
        )
        for model in report.models
        if model.counts
    ]


def _build_class_curves(report: Report) -> list[Curve]:
    return [
        Curve(each.subset.name, each.counts, each.matrix.weights)
        for each in report.classes[0]
        if each.subset and each.counts and each.matrix
    ]


def _draw_in_batches(
    curves: list[Curve], *draw_functions: Callable[[Sequence[Curve]], Drawing]
) -> list[Drawing]:
    starts = range(0, len(curves), MAX_CURVES)
    return [draw(curves[start : start + MAX_CURVES]) for start in starts for draw in draw_functions]


def draw_curves(report: Report) -> list[Drawing]:
    """Draw ROC and precision-recall charts, alternating: of the models or, if multiclass, of
    each class.
    """
    all_curves = (
        _build_model_curves(report) if report.dataset.is_binary else _build_class_curves(report)
    )
    return _draw_in_batches(all_curves, draw_roc_curves, draw_pr_curves)


def draw_gain(report: Report) -> list[Drawing]:
    return _draw_in_batches(_build_model_curves(report), draw_gain_curves)


def draw_matrix(report: Report, model_index: int) -> list[Drawing]:
    if matrix := report.models[model_index].matrix:
        return [draw_binary_confusion_matrix(matrix.weights, report.dataset.classes[::-1])]
    class_matrix = build_confusion_matrix(report, model_index)
    return (
        [draw_confusion_matrix(*class_matrix)]
        if class_matrix and len(class_matrix.labels) <= MAX_DRAWN_CLASSES
        else []
    )


def draw_costs(report: Report, model_index: int) -> list[Drawing]:
    result = report.models[model_index]
    if result.counts is None:
        return []
    return [draw_cost_curve(result.counts, _get_display_threshold(result), report.options.costs)]


def draw_calibration(report: Report, model_index: int) -> list[Drawing]:
    calibration = report.models[model_index].calibration
    return [draw_calibration_plot(calibration)] if calibration else []


def draw_decision_curve(report: Report) -> list[Drawing]:
    named_counts = [
        (_format_legend_name(report, each.model_index), each.counts)
        for each in report.models
        if each.counts and each.has_probabilities
    ]
    first = report.thresholds[0] if report.models[0].has_probabilities else None
    return (
        [draw_decision_curves(named_counts, first.value if first else None)] if named_counts else []
    )


def list_group_metrics(report: Report, model_index: int) -> list[ReportMetric]:
    """List the metrics that can be charted by group, the default one first."""
    default_id = "recall" if report.dataset.is_binary else "accuracy"
    metrics = [
        each for each in report.groups[model_index][0].list_metrics() if each.format != "count"
    ]
    return sorted(metrics, key=lambda metric: metric.id != default_id)


def draw_groups(report: Report, model_index: int, metric: ReportMetric) -> Drawing:
    rows = [
        (result.subset.name, result.estimate.value, result.estimate.interval or NO_METHOD)
        for result in (group.get_result(metric) for group in report.groups[model_index])
        if result.subset
    ]
    title = f"{metric.name} de {MODEL_LETTERS[model_index]}" if report.models[1:] else metric.name
    reference = None
    if report.has_pooled_headline and metric.format != "cost":
        pooled_value = report.models[model_index].get_result(metric).estimate.value
        if not isinstance(pooled_value, Missing) and math.isfinite(pooled_value):
            reference = "Todos", pooled_value
    return draw_forest_plot(title, rows, reference)
