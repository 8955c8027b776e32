"""The report's tables, as records that the page, the terminal and the exports each format."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from calc.metrics.binary import LIFT, PRECISION, RECALL, SPECIFICITY, compute_metric
from calc.metrics.multiclass import ClassMatrix
from calc.metrics.objectives import Infeasible, ThresholdObjective, select_threshold
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import shorten_threshold
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.evaluation.report import Report
from calc.predictions.evaluation.report_metrics import MetricSection, ReportMetric
from calc.predictions.evaluation.results import MetricResult, MetricSet, ModelResult
from calc.predictions.report.formatting import (
    GROUP_STATISTIC_LABELS,
    INTERVAL_HEADING,
    explain_missing_values,
    format_interval,
    format_threshold,
    format_value,
)
from calc.text import numbers
from calc.text.errors import quote
from calc.text.wording import truncate_uniquely

THRESHOLD_METRICS = (RECALL, SPECIFICITY, PRECISION, LIFT)
_FLAGGED_PERCENTAGES = (1, 2, 5, 10, 20, 30, 40, 50, 75, 100)
_MAX_GROUP_COLUMNS = 4
"""Up to this many splits or models stand side by side, which is narrower on a phone."""
_SECTIONS_WITH_OWN_TABLE = (MetricSection.SIZE, MetricSection.CROSS_VALIDATION, MetricSection.TESTS)


class MetricCell(NamedTuple):
    result: MetricResult
    content: Literal["value", "interval", "both"] = "both"


type ReportCell = str | MetricCell


class ReportTable(NamedTuple):
    caption: str
    header: list[str]
    rows: list[list[ReportCell]]
    """The first cell of each row is its heading."""

    @property
    def notes(self) -> list[str]:
        cells = (cell for row in self.rows for cell in row if isinstance(cell, MetricCell))
        return explain_missing_values(cell.result for cell in cells if cell.content != "interval")

    def select_columns(self, column_indices: Sequence[int]) -> ReportTable:
        """Return a table with the heading column and the columns at `column_indices`."""
        indices = [0, *column_indices]
        rows = [[row[index] for index in indices] for row in self.rows]
        return ReportTable(self.caption, [self.header[index] for index in indices], rows)

    def transpose(self, corner: str) -> ReportTable:
        """Swap rows and columns, with `corner` as the first heading."""
        headings, *rows = zip(self.header, *self.rows, strict=True)
        header = [corner, *map(format_cell, headings[1:])]
        return ReportTable(self.caption, header, [list(row) for row in rows])


def format_cell(cell: ReportCell) -> str:
    if isinstance(cell, str):
        return cell
    limits = "" if cell.content == "value" else format_interval(cell.result)
    if cell.content == "interval":
        return limits
    return f"{format_value(cell.result)} ({limits})" if limits else format_value(cell.result)


def _quote_uniquely(names: Sequence[str]) -> list[str]:
    short_names = truncate_uniquely(list(dict.fromkeys(names)))
    return [quote(short_names[name], limit=200) for name in names]


def format_model_names(report: Report) -> list[str]:
    names = _quote_uniquely([model.name for model in report.dataset.models])
    return [f"{letter} {name}" for letter, name in zip(MODEL_LETTERS, names, strict=False)]


def format_model_suffix(report: Report, model_index: int) -> str:
    """Return a caption suffix that names the model, or "" if the report has only one."""
    return f", de {format_model_names(report)[model_index]}" if report.models[1:] else ""


def _build_side_by_side_rows(
    metric_sets: Sequence[MetricSet], sections: Iterable[MetricSection]
) -> list[list[ReportCell]]:
    """Build a row for each metric, with a column for each of `metric_sets`."""
    rows: dict[str, list[ReportCell]] = {}
    for section in sections:
        for column, metric_set in enumerate(metric_sets, 1):
            for result in metric_set.list_results(section):
                empty_row: list[ReportCell] = [result.metric.name, *["—"] * len(metric_sets)]
                rows.setdefault(result.metric.id, empty_row)[column] = MetricCell(result)
    return list(rows.values())


def build_metrics_table(report: Report, caption: str, *sections: MetricSection) -> ReportTable:
    """Build a table with a column for each model or, for one model, its values and intervals."""
    if report.models[1:]:
        header = ["Cifra", *format_model_names(report)]
        return ReportTable(caption, header, _build_side_by_side_rows(report.models, sections))
    results = report.models[0].list_results(*sections)
    rows: list[list[ReportCell]] = [
        [result.metric.name, MetricCell(result, "value"), MetricCell(result, "interval")]
        for result in results
    ]
    table = ReportTable(caption, ["Cifra", "Valor", INTERVAL_HEADING], rows)
    has_intervals = any(result.estimate.interval for result in results)
    return table if has_intervals else table.select_columns([1])


def build_all_metrics_table(report: Report) -> ReportTable:
    sections = (section for section in MetricSection if section not in _SECTIONS_WITH_OWN_TABLE)
    return build_metrics_table(report, "Todas las cifras", *sections)


def pair_cross_validated_results(model: ModelResult) -> list[tuple[MetricResult, MetricResult]]:
    """Return `(apparent, cross_validated)` for each metric of a threshold chosen on these cases."""
    results = model.list_results(MetricSection.CROSS_VALIDATION)
    return [(model[result.metric.id.removesuffix("_cv")], result) for result in results]


def build_cross_validation_tables(report: Report) -> list[ReportTable]:
    return [
        ReportTable(
            f"El umbral en casos nuevos{format_model_suffix(report, model.model_index)}",
            ["Cifra", "Aparente", "Validación cruzada"],
            [
                [apparent.metric.name, format_value(apparent), MetricCell(validated)]
                for apparent, validated in pairs
            ],
        )
        for model in report.models
        if (pairs := pair_cross_validated_results(model))
    ]


def build_comparison_tables(report: Report) -> list[ReportTable]:
    """Build the table of each model against A, or none if no test applies."""
    header = ["Cifra", *(f"A − {MODEL_LETTERS[each.model_index]}" for each in report.comparisons)]
    rows = _build_side_by_side_rows(report.comparisons, [MetricSection.TESTS])
    return [ReportTable("Cada modelo frente a A", header, rows)] if rows else []


def _build_subset_rows(
    subsets: Sequence[ModelResult], metrics: Sequence[ReportMetric]
) -> list[list[ReportCell]]:
    names = _quote_uniquely([each.subset.name for each in subsets if each.subset])
    return [
        [name, *(MetricCell(subset.get_result(metric)) for metric in metrics)]
        for name, subset in zip(names, subsets, strict=True)
    ]


def build_class_tables(report: Report) -> list[ReportTable]:
    """Build the table of each class against the rest, for each multiclass model."""
    class_tables = []
    for model_index, classes in enumerate(report.classes):
        if classes:
            metrics = classes[0].list_metrics()
            names = ["Casos" if m.section is MetricSection.SIZE else m.name for m in metrics]
            caption = f"Cada clase frente al resto{format_model_suffix(report, model_index)}"
            rows = _build_subset_rows(classes, metrics)
            class_tables.append(ReportTable(caption, ["Clase", *names], rows))
    return class_tables


def _build_group_summary_rows(
    report: Report, model_index: int, metrics: Sequence[ReportMetric], padding: int
) -> list[list[ReportCell]]:
    """Build the rows of the mean, the deviation and, if some group lacks a value, their count."""
    summaries = (report.summarize_groups(model_index, metric) for metric in metrics)
    means, deviations, counts = zip(*summaries, strict=True)
    is_complete = all(each.estimate.value == len(report.groups[model_index]) for each in counts)
    return [
        [GROUP_STATISTIC_LABELS[results[0].statistic], *[""] * padding, *map(MetricCell, results)]
        for results in (means, deviations, *([] if is_complete else [counts]))
    ]


def build_groups_table(
    report: Report, model_index: int, selected_metric: ReportMetric | None = None
) -> ReportTable:
    """Build a table of each group's size and `selected_metric`, or all cited metrics by default."""
    assert report.dataset.groups
    groups, sizes = report.groups[model_index], report.groups[0][0].list_metrics(MetricSection.SIZE)
    cited = [metric for metric in groups[0].list_metrics() if metric.is_cited]
    metrics = [selected_metric] if selected_metric else cited
    size_rows = _build_subset_rows(report.groups[0], sizes)
    metric_rows = _build_subset_rows(groups, metrics)
    rows = [left + right[1:] for left, right in zip(size_rows, metric_rows, strict=True)]
    if report.has_pooled_headline:
        rows += _build_group_summary_rows(report, model_index, metrics, len(sizes))
    caption = f"Por {quote(report.dataset.groups.name)}{format_model_suffix(report, model_index)}"
    table = ReportTable(caption, ["Grupo", *(metric.name for metric in (*sizes, *metrics))], rows)
    is_headline = not (report.has_pooled_headline or selected_metric)
    return table.transpose("Cifra") if is_headline and len(rows) <= _MAX_GROUP_COLUMNS else table


def build_confusion_matrix(report: Report, model_index: int) -> ClassMatrix | None:
    """Return a model's confusion matrix, without the classes that never occur. If binary, the
    positive class is first.
    """
    model = report.models[model_index]
    if model.matrix:
        tp, fp, fn, tn = (weight or 0 for weight in model.matrix.weights)
        return ClassMatrix(report.dataset.classes[::-1], ((tp, fn), (fp, tn)))
    if (decisions := model.class_decisions) is None:
        return None
    labels, counts = decisions.matrix.weights
    codes = [code for code, scores in enumerate(decisions.classes) if scores.is_present]
    rows = tuple(tuple(counts[actual][predicted] for predicted in codes) for actual in codes)
    return ClassMatrix(tuple(labels[code] for code in codes), rows)


def _format_weight(weight: Fraction | float) -> str:
    return numbers.format_compact(weight, 1, mark_approximate=False)


def build_matrix_table(report: Report, model_index: int, matrix: ClassMatrix) -> ReportTable:
    """Build a table whose headings all name their axis, so that a copy cannot be transposed."""
    labels = _quote_uniquely(matrix.labels)
    rows: list[list[ReportCell]] = [
        [f"Real {label}", *map(_format_weight, counts)]
        for label, counts in zip(labels, matrix.counts, strict=True)
    ]
    caption = f"Matriz de confusión{format_model_suffix(report, model_index)}"
    return ReportTable(caption, ["", *(f"Predicho {label}" for label in labels)], rows)


def build_matrix_tables(report: Report) -> list[ReportTable]:
    return [
        build_matrix_table(report, index, matrix)
        for index in range(len(report.models))
        if (matrix := build_confusion_matrix(report, index))
    ]


def _build_threshold_rows(counts: ThresholdCounts) -> list[list[ReportCell]]:
    shares = (Fraction(percentage, 100) for percentage in _FLAGGED_PERCENTAGES)
    thresholds = (select_threshold(counts, ThresholdObjective("capacity_share", s)) for s in shares)
    rows: list[list[ReportCell]] = []
    for threshold in dict.fromkeys(thresholds):
        assert not isinstance(threshold, Infeasible)
        _, tp, fp = counts.get_operating_point(threshold)
        if flagged := tp + fp:
            share = Fraction(flagged) / (counts.positives + counts.negatives)
            percentage = numbers.format_percent(share, mark_approximate=False)
            values = (compute_metric(m, counts.get_matrix(threshold)) for m in THRESHOLD_METRICS)
            heading = format_threshold(shorten_threshold(counts, threshold))
            amount = f"{_format_weight(flagged)} ({percentage})"
            rows.append([heading, amount, *map(numbers.format_decimal, values)])
    return rows


def build_threshold_tables(report: Report) -> list[ReportTable]:
    """Build each model's table of the operating points that flag fixed shares of the cases."""
    header = ["Umbral", "Avisos", *(metric.name for metric in THRESHOLD_METRICS)]
    return [
        ReportTable(
            f"Algunos cortes{format_model_suffix(report, model.model_index)}",
            header,
            _build_threshold_rows(model.counts),
        )
        for model in report.models
        if model.counts
    ]
