"""The report's unrounded values, as a flat dictionary and as CSV."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

from calc.metrics.binary import F1, YOUDEN, compute_metric
from calc.metrics.intervals import Interval
from calc.metrics.matrix import CELLS
from calc.metrics.values import Missing, Value
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.evaluation.report import Report
from calc.predictions.evaluation.report_metrics import MetricSection
from calc.predictions.evaluation.results import MetricResult
from calc.predictions.report.formatting import format_full_name
from calc.predictions.report.metadata import list_metadata
from calc.predictions.report.origin import describe_origin
from calc.predictions.report.tables import (
    THRESHOLD_METRICS,
    build_confusion_matrix,
    build_matrix_table,
)
from calc.predictions.service import EvaluationRun
from calc.text import numbers
from calc.text.errors import InputError, quote

MAX_EXPORTED_THRESHOLDS = 5000

type FlatReport = dict[str, float | str | None]


def get_loading_counts(run: EvaluationRun) -> dict[str, int]:
    """Return the public counts that come from loading the table, not from evaluating it."""
    matrix = None if run.report.dataset.is_binary else build_confusion_matrix(run.report, 0)
    classes = matrix.labels if matrix else run.load_result.classes
    return {"skipped_rows": run.load_result.skipped_row_count, "classes": len(classes)}


def build_flat_report(run: EvaluationRun) -> FlatReport:
    def to_json_number(value: Value) -> float | None:
        if isinstance(value, Missing) or math.isinf(value):
            return None
        return int(value) if value == int(value) and -(2**53) < value < 2**53 else float(value)

    dataset = run.report.dataset
    flat = {
        key: to_json_number(value)
        for result in run.report.iterate_results()
        for key, value in result.flatten()
    }
    return {
        "positive": dataset.classes[1] if dataset.is_binary else None,
        **get_loading_counts(run),
        **flat,
    }


def _format_number(value: Value) -> str:
    if isinstance(value, Missing) or math.isinf(value):
        return numbers.format_decimal(value if isinstance(value, Missing) else math.inf)
    return numbers.serialize_value(value).replace(".", numbers.get_decimal_mark())


def _escape_formulas(text: str) -> str:
    """Escape formula characters after a delimiter: a spreadsheet that expects the other
    delimiter starts a cell there.
    """
    return re.sub(r'([;,][\s"]*)(?=[=+@-])', r"\1'", text)


def _write_csv(rows: Iterable[Sequence[str]]) -> str:
    """Write `rows` as CSV. No cell may start with the reader's text, which could be a formula."""
    rows = list(rows)
    width, output = max(map(len, rows)), io.StringIO()
    writer = csv.writer(output, delimiter=";" if numbers.get_decimal_mark() == "," else ",")
    writer.writerows([*map(_escape_formulas, row), *[""] * (width - len(row))] for row in rows)
    # Without the byte-order mark, Excel garbles the accents.
    return f"\ufeff{output.getvalue()}"


def _format_row_name(report: Report, result: MetricResult) -> str:
    is_size = result.metric.section is MetricSection.SIZE
    name = format_full_name(result, always_name_model=len(report.models) > 1 and not is_size)
    is_pooled = not (result.subset and result.subset.kind == "group")
    return name + " (mezcla los grupos)" * (is_pooled and not report.has_pooled_headline)


def format_csv(run: EvaluationRun) -> str:
    report = run.report
    rows = [["Dato", "Valor", "Límite inferior (95 %)", "Límite superior (95 %)", "Clave"]]
    for result in report.iterate_results():
        value, interval, *_ = result.estimate
        limits = map(_format_number, interval) if isinstance(interval, Interval) else ("", "")
        name = _format_row_name(report, result)
        rows.append([name, _format_number(value), *limits, result.format_key()])
    rows += [[name, text.replace(numbers.THIN_SPACE, "")] for name, text in list_metadata(run)]
    for model in range(len(report.models)) if report.has_pooled_headline else ():
        if matrix := build_confusion_matrix(report, model):
            table = build_matrix_table(report, model, matrix)
            rows += [[], [table.caption, *table.header[1:]]]
            for row, weights in zip(table.rows, matrix.counts, strict=True):
                rows.append([str(row[0]), *map(_format_number, weights)])
    return _write_csv(rows)


def format_thresholds_csv(run: EvaluationRun) -> str:
    """Return a CSV row for each distinct score of each model, evenly sampled past
    `MAX_EXPORTED_THRESHOLDS`.
    """
    report, metrics = run.report, (*THRESHOLD_METRICS, F1, YOUDEN)
    if not any(model.counts for model in report.models):
        raise InputError("La tabla de cortes necesita una puntuación.", "puntuacion")
    names = [*(cell.abbreviation for cell in CELLS), *(metric.name for metric in metrics)]
    rows = [["Modelo", "Umbral", "Avisos", *names, "Coste", "Origen"]]
    for letter, model, predictions in zip(
        MODEL_LETTERS, report.models, report.dataset.models, strict=False
    ):
        if (counts := model.counts) is None:
            continue
        origin = f"{describe_origin(run)}, modelo {quote(predictions.name)}"
        for threshold, tp, fp in counts.get_operating_points(MAX_EXPORTED_THRESHOLDS)[1:]:
            matrix = counts.get_matrix(threshold)
            cost = report.options.costs.compute_total(fp, matrix.fn or 0)
            rates = (compute_metric(metric, matrix) for metric in metrics)
            values = threshold, tp + fp, *(weight or 0 for weight in matrix), *rates, cost
            rows.append([letter, *map(_format_number, values), origin])
    return _write_csv(rows)
