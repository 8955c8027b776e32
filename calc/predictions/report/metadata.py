"""Describes what was evaluated: the data, each model's decision rule, and the options."""

import math
from collections.abc import Iterator

from calc.metrics.objectives import ThresholdObjective
from calc.metrics.thresholds import shorten_threshold
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.evaluation.results import ModelResult
from calc.predictions.options import MODEL_OPTIONS
from calc.predictions.report.formatting import format_threshold
from calc.predictions.report.origin import describe_origin
from calc.predictions.service import EvaluationRun
from calc.text import numbers
from calc.text.errors import quote
from calc.text.wording import format_list, format_quoted_list

type Metadata = tuple[str, str]
"""A label and its text. No text starts with the reader's characters, so each is safe in a CSV."""

_MAX_LISTED_TIES = 10
_OBJECTIVE_TEMPLATES = {
    "youden": "el mayor índice de Youden",
    "f1": "el mayor F1",
    "cost": "el menor coste",
    "recall": "una exhaustividad de al menos {}",
    "specificity": "una especificidad de al menos {}",
    "precision": "una precisión de al menos {}",
    "capacity": "un número de avisos de hasta {}",
    "capacity_share": "avisos en el {} de los casos como mucho",
}
_COLUMN_LABELS = {
    "modelo": "Modelos",
    "caso": "Casos repetidos",
    "grupo": "Grupos",
    "peso": "Pesos",
}


def format_objective(objective: ThresholdObjective) -> str:
    """Format `objective` as the object of «para lograr»."""
    target = numbers.format_exact(objective.target)
    if objective.kind == "capacity_share":
        target = f"{numbers.format_exact(objective.target * 100)}\u202f%"
    return _OBJECTIVE_TEMPLATES[objective.kind].format(target)


def _get_model_columns(run: EvaluationRun, model_index: int) -> list[str]:
    """Return the names of a model's score and label columns, "" for one that it lacks."""
    columns = run.load_result.columns
    options = MODEL_OPTIONS[0 if "modelo" in columns else model_index]
    return [columns.get(option, "") for option in options]


def describe_decision_rule(run: EvaluationRun, model_index: int) -> str:
    """Describe how the model at `model_index` predicts a class."""
    report = run.report
    predictions, threshold = report.dataset.models[model_index], report.thresholds[model_index]
    score_column, label_column = _get_model_columns(run, model_index)
    name = quote(score_column or predictions.name)
    if threshold and math.isinf(threshold.value):
        rule = "no marcar ningún caso"
    elif threshold:
        operator = "≤" if predictions.low_is_positive else "≥"
        rule = f"{name} {operator} {format_threshold(threshold.shortest)}"
    elif model_index in report.infeasible or predictions.labels is None:
        rule = f"la puntuación {name}, sin umbral"
    else:
        rule = f"la columna {quote(label_column)}" if label_column else "la clase más probable"
    return f"{quote(predictions.name)}, con {rule}" if "modelo" in run.load_result.columns else rule


def format_minimum_cost_thresholds(model: ModelResult) -> str:
    """Format the thresholds that tie for the minimum cost, up to `_MAX_LISTED_TIES`."""
    counts, minimum = model.counts, model.cost_minimum
    if counts is None or minimum is None:
        return ""
    listed, omitted = minimum.thresholds[:_MAX_LISTED_TIES], minimum.thresholds[_MAX_LISTED_TIES:]
    texts = [format_threshold(shorten_threshold(counts, threshold)) for threshold in listed]
    return format_list(texts + [""] * len(omitted), max_items=_MAX_LISTED_TIES)


def list_negative_labels(run: EvaluationRun) -> list[str]:
    return [name for name in run.load_result.classes if name != run.report.dataset.classes[1]]


def list_ordered_classes(run: EvaluationRun) -> list[str]:
    """Return the classes from the lowest grade up, or nothing if they have no order."""
    dataset = run.report.dataset
    return [dataset.classes[index] for index in dataset.class_order or ()]


def _iterate_data_metadata(run: EvaluationRun) -> Iterator[Metadata]:
    dataset, result = run.report.dataset, run.load_result
    yield "Origen", describe_origin(run)
    yield "Casos evaluados", numbers.format_integer(dataset.row_count)
    if result.skipped_row_count:
        yield "Filas omitidas", numbers.format_integer(result.skipped_row_count)
    yield "Clase real", f"la columna {quote(result.columns['real'])}"
    if dataset.is_binary:
        yield "Clase positiva", quote(dataset.classes[1], limit=200)
        yield "Positivos reales", numbers.format_integer(run.report.positives)
        if negative_labels := list_negative_labels(run):
            yield "Clase negativa", format_quoted_list(negative_labels)
    if ordered_classes := list_ordered_classes(run):
        yield "Orden de clases", " < ".join(map(quote, ordered_classes))
    for option, label in _COLUMN_LABELS.items():
        if option in result.columns:
            yield label, f"la columna {quote(result.columns[option])}"


def _describe_model(run: EvaluationRun, index: int) -> str:
    predictions, text = run.report.dataset.models[index], describe_decision_rule(run, index)
    if run.report.thresholds[index]:
        return text
    if predictions.probabilities is not None:
        return f"{text}; una probabilidad por clase"
    if predictions.labels is not None and predictions.scores is not None:
        text += f"; puntuación, {quote(_get_model_columns(run, index)[0] or predictions.name)}"
    return text + ", con los valores bajos como positivos" * predictions.low_is_positive


def _iterate_decision_metadata(run: EvaluationRun) -> Iterator[Metadata]:
    report, options = run.report, run.report.options
    letters = MODEL_LETTERS[: len(report.models)] if report.models[1:] else [""]
    for index, letter in enumerate(letters):
        yield f"Modelo {letter}" if letter else "Predicción", _describe_model(run, index)
    if options.objective:
        yield "Objetivo", format_objective(options.objective)
    if tuning_rows := run.load_result.applied.get("ajuste"):
        yield "Elección del umbral", f"en las filas con {quote(tuning_rows)}, que no se evalúan"
    elif run.is_optimistic and any(report.thresholds):
        yield "Elección del umbral", "en los casos evaluados, así que sus cifras son optimistas"
    if options.prevalence is not None:
        yield "Prevalencia fijada", numbers.format_exact(options.prevalence)
    if report.dataset.is_binary:
        fp_cost, fn_cost = map(numbers.format_exact, options.costs)
        yield "Costes", f"{fp_cost} por falso positivo y {fn_cost} por falso negativo"
    for letter, model in zip(letters, report.models, strict=True):
        if report.has_pooled_headline and (thresholds := format_minimum_cost_thresholds(model)):
            yield "Corte más barato" + f" de {letter}" * bool(letter), thresholds


def list_metadata(run: EvaluationRun) -> list[Metadata]:
    return [*_iterate_data_metadata(run), *_iterate_decision_metadata(run)]
