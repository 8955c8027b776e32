"""What may make a report misleading. Only `list_terminal_warnings` quotes the table's rows."""

import math
from collections.abc import Iterator

from calc.metrics.values import Missing
from calc.predictions.evaluation.report import Report
from calc.predictions.evaluation.results import ModelResult
from calc.predictions.service import EvaluationRun
from calc.text import numbers
from calc.text.errors import quote
from calc.text.wording import format_quoted_list
from calc.ui.charts.score_axis import format_score


def list_warnings(run: EvaluationRun) -> list[str]:
    report = run.report
    messages = [*run.load_result.notes, *_check_class_sizes(report)]
    for model in report.models:
        for check in (_check_threshold, _check_direction, _check_unpredicted_classes):
            messages += check(report, model)
    return messages


def list_terminal_warnings(run: EvaluationRun) -> list[str]:
    """Return the warnings plus the first skipped rows, which shareable outputs must not contain."""
    rows = run.load_result.skipped_rows
    details = rows.get_first_messages()
    ellipsis = " …" if rows.count > len(details) else ""
    return [*list_warnings(run), *([f"{' '.join(details)}{ellipsis}"] if details else [])]


def _check_class_sizes(report: Report) -> Iterator[str]:
    dataset = report.dataset
    if dataset.is_binary and report.positives in (0, dataset.row_count):
        subject = "Todos los casos son" if report.positives else "Ningún caso es"
        yield f"{subject} de la clase {quote(dataset.classes[1])}: falta una de las dos clases."


def _check_threshold(report: Report, model: ModelResult) -> Iterator[str]:
    """Yield why `model` has no confusion matrix, or that its threshold is out of range."""
    predictions, threshold = report.dataset.models[model.model_index], model.threshold
    name = quote(predictions.name)
    if (infeasible := report.infeasible.get(model.model_index)) is not None:
        best = numbers.format_decimal(infeasible.best)
        yield f"Ningún umbral de {name} alcanza la meta: llega hasta {best}."
    elif threshold is None and predictions.labels is None:
        if report.options.threshold is None:
            yield (
                f"{name} no es una probabilidad y no tiene un umbral natural. "
                "Para ver su matriz, da un umbral o un objetivo."
            )
        else:
            yield (
                f"El umbral no vale para {name}, que está en otra escala. "
                "Con un objetivo, cada modelo recibe el suyo."
            )
    elif threshold and model.counts and predictions.scale == "other":
        lowest, highest = model.counts.score_range
        if math.isfinite(threshold.value) and not lowest <= threshold.value <= highest:
            yield (
                f"El umbral queda fuera de los valores de {name}, que van de "
                f"{format_score(lowest)} a {format_score(highest)}."
            )


def _check_direction(report: Report, model: ModelResult) -> Iterator[str]:
    if model.counts is None or isinstance(area := model.counts.compute_roc_auc(), Missing):
        return
    if area < 0.5:
        name = quote(report.dataset.models[model.model_index].name)
        yield (
            f"El área ROC de {name} es menor que {numbers.format_exact(0.5)}. Comprueba la clase "
            "positiva y si la indican las puntuaciones altas o las bajas."
        )


def _check_unpredicted_classes(report: Report, model: ModelResult) -> Iterator[str]:
    if model.class_matrix is None:
        return
    labels, counts = model.class_matrix.weights
    unpredicted = [
        label
        for index, label in enumerate(labels)
        if any(counts[index]) and not any(row[index] for row in counts)
    ]
    if unpredicted:
        name = quote(report.dataset.models[model.model_index].name)
        subject = f"El modelo {name}" if report.models[1:] else "El modelo"
        yield (
            f"{subject} nunca predice {format_quoted_list(unpredicted, conjunction='ni')}: "
            "en los promedios, esa precisión cuenta como 0."
        )
