"""The results paragraph, worded for a thesis or a paper."""

import math
from collections.abc import Callable, Iterable
from typing import cast

from calc.metrics.values import Missing
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.evaluation.report import EQUAL_COSTS, Report
from calc.predictions.evaluation.report_metrics import MetricSection
from calc.predictions.evaluation.results import ComparisonResult, MetricResult, MetricSet
from calc.predictions.report import metadata
from calc.predictions.report.formatting import (
    format_inline_name,
    format_interval,
    format_threshold,
    format_value,
)
from calc.predictions.report.methods import (
    describe_cross_validation_design,
    describe_interval_methods,
)
from calc.predictions.report.origin import describe_origin
from calc.predictions.report.tables import format_model_suffix, pair_cross_validated_results
from calc.predictions.service import EvaluationRun
from calc.text import numbers
from calc.text.errors import quote
from calc.text.wording import format_count, format_list, format_quoted_list

_CELL_NAMES = {
    "tp": ("verdadero positivo", "verdaderos positivos"),
    "fp": ("falso positivo", "falsos positivos"),
    "fn": ("falso negativo", "falsos negativos"),
    "tn": ("verdadero negativo", "verdaderos negativos"),
}
_SUMMARY_METRIC_IDS = ("accuracy", "roc_auc", "macro_roc_auc", "quadratic_kappa")
"""The metrics cited for each model after the first, and for each group that is not pooled."""


def format_paragraph(run: EvaluationRun) -> str:
    """Return the findings, followed by the methods of the intervals that they cite."""
    report = run.report
    if report.has_pooled_headline:
        metric_sets = *report.models, *report.comparisons
        cited = [result for each in metric_sets for result in _list_cited_results(each)]
    else:
        cited = [result for group in report.groups[0] for result in _list_summary_results(group)]
    return " ".join([*format_findings(run), describe_interval_methods(cited)]).strip()


def format_findings(run: EvaluationRun) -> list[str]:
    """Return one short paragraph for each subject."""
    subjects: list[list[Callable[[EvaluationRun], str]]] = [
        [_describe_sample, describe_weighting, _describe_decisions, _describe_threshold_choice],
        [_describe_metrics, _describe_cross_validation, _describe_costs],
        [_describe_other_models],
        [_describe_group_summary],
    ]
    if not run.report.has_pooled_headline:
        subjects = [
            [_describe_sample, describe_weighting, _describe_threshold_choice],
            [_describe_each_group],
        ]
    texts = (" ".join(filter(None, (describe(run) for describe in each))) for each in subjects)
    return list(filter(None, texts))


def _list_cited_results(metric_set: MetricSet) -> list[MetricResult]:
    return [
        metric_set.get_result(metric)
        for metric in metric_set.list_metrics()
        if metric.is_cited and metric.section is not MetricSection.CROSS_VALIDATION
    ]


def _list_summary_results(metric_set: MetricSet) -> list[MetricResult]:
    metrics = metric_set.list_metrics()
    return [metric_set.get_result(metric) for metric in metrics if metric.id in _SUMMARY_METRIC_IDS]


def _format_with_interval(result: MetricResult) -> str:
    value, text = result.estimate.value, format_value(result)
    if isinstance(value, Missing):
        return f"{text} ({value.reason})"
    return f"{text} (IC del 95\u202f%: {limits})" if (limits := format_interval(result)) else text


def _format_results(results: Iterable[MetricResult]) -> str:
    return "; ".join(f"{format_inline_name(r)}, {_format_with_interval(r)}" for r in results)


def _describe_sample(run: EvaluationRun) -> str:
    dataset, skipped_count = run.report.dataset, run.load_result.skipped_row_count
    subject = (
        f"El modelo A ({quote(dataset.models[0].name)})" if dataset.models[1:] else "El modelo"
    )
    size = format_count(dataset.row_count, "caso", "casos")
    if units := dataset.units:
        size = format_count(dataset.row_count, "observación", "observaciones")
        size += f" de {format_count(units.count, 'caso', 'casos')}, según {quote(units.name)}"
    text = f"{subject} se evaluó con n = {size} (origen: {describe_origin(run)})"
    if skipped_count:
        rows = format_count(skipped_count, "fila", "filas")
        text += f", tras omitir {rows} con datos ausentes o no válidos"
    if ordered_classes := metadata.list_ordered_classes(run):
        classes = format_quoted_list(ordered_classes, max_items=12)
        return f"{text}. Las clases fueron, de menor a mayor, {classes}."
    if not dataset.is_binary:
        classes = format_quoted_list(run.load_result.classes, max_items=12)
        return f"{text}. Las clases fueron {classes}."
    noun = ("observación", "observaciones") if units else ("caso", "casos")
    positives = format_count(run.report.positives, *noun)
    text += f". La clase positiva fue {quote(dataset.classes[1], limit=200)} ({positives})"
    negatives = metadata.list_negative_labels(run)
    return f"{text}, frente a {format_quoted_list(negatives)}." if negatives else f"{text}."


def describe_weighting(run: EvaluationRun) -> str:
    """Describe the case weights and the target prevalence, or return "" if there are none."""
    prevalence, column = run.report.options.prevalence, run.load_result.columns.get("peso")
    text = f"Cada caso contó según su peso en {quote(column)}. " if column else ""
    if prevalence is not None:
        text += (
            f"Las cifras se llevaron a una prevalencia de {numbers.format_exact(prevalence)}, "
            "suponiendo que la sensibilidad y la especificidad se mantienen."
        )
    return text.strip()


def _describe_decisions(run: EvaluationRun) -> str:
    report, model = run.report, run.report.models[0]
    if model.matrix is None:
        return ""
    if (threshold := model.threshold) is None:
        text = "Con las clases que predijo el modelo, sin aplicar ningún umbral,"
    elif math.isinf(threshold.value):
        text = "Sin marcar ningún caso como positivo,"
    else:
        comparison = "menor" if report.dataset.models[0].low_is_positive else "mayor"
        text = (
            f"Al considerar positiva toda puntuación {comparison} o igual que el umbral "
            f"{format_threshold(threshold.shortest)},"
        )
    if report.options.objective and threshold:
        text += f" elegido para lograr {metadata.format_objective(report.options.objective)},"
    counts = [
        format_count(value, singular, plural)
        if isinstance(value := model[cell].estimate.value, int)
        else f"{format_value(model[cell])} {plural}"
        for cell, (singular, plural) in _CELL_NAMES.items()
    ]
    return f"{text} {'se estimaron' if report.is_weighted else 'hubo'} {format_list(counts)}."


def _describe_threshold_choice(run: EvaluationRun) -> str:
    if tuning := run.report.dataset.tuning:
        rows = format_count(tuning.row_count, "fila", "filas")
        condition = quote(run.load_result.applied["ajuste"])
        return f"El umbral se eligió aparte, en {rows} con {condition}."
    if run.is_optimistic and any(run.report.thresholds):
        return "El umbral se eligió con estos mismos casos, así que el resultado es optimista."
    return ""


def _describe_metrics(run: EvaluationRun) -> str:
    model = run.report.models[0]
    is_low = model.counts and model.counts.low_is_positive
    direction = ", con las puntuaciones bajas como positivas," if is_low else ""
    text = f"Los resultados{direction} fueron: {_format_results(_list_cited_results(model))}."
    if model.list_metrics(MetricSection.MAIN):
        baseline = _format_with_interval(model["baseline_accuracy"])
        text += f" Responder siempre con la clase mayoritaria daría una exactitud de {baseline}."
    return text


def _format_cross_validated_results(report: Report, model_index: int) -> str:
    return "; ".join(
        f"{format_inline_name(apparent)}, {_format_with_interval(validated)}"
        for apparent, validated in pair_cross_validated_results(report.models[model_index])
    )


def _describe_cross_validation(run: EvaluationRun) -> str:
    if not (results := _format_cross_validated_results(run.report, 0)):
        return ""
    design = describe_cross_validation_design(run.report)
    return f"Con validación cruzada de la elección del umbral ({design}) se obtuvo: {results}."


def _describe_costs(run: EvaluationRun) -> str:
    model, costs = run.report.models[0], run.report.options.costs
    if costs == EQUAL_COSTS or not model.list_metrics(MetricSection.COSTS):
        return ""
    totals = []
    if model.matrix:
        totals.append(f"el coste total fue de {format_value(model['cost'])}")
    if thresholds := metadata.format_minimum_cost_thresholds(model):
        minimum = format_value(model["min_cost"])
        totals.append(f"el mínimo en estos datos fue de {minimum} (corte: {thresholds})")
    fp_cost, fn_cost = map(numbers.format_exact, costs)
    subject = ", para el modelo A" if run.report.models[1:] else ""
    return (
        f"Con un coste de {fp_cost} por falso positivo y de {fn_cost} por falso negativo{subject}, "
        f"{format_list(totals)}."
    )


def _describe_other_models(run: EvaluationRun) -> str:
    sentences = []
    for comparison in run.report.comparisons:
        index = comparison.model_index
        sentences.append(
            f"En los mismos casos, el modelo {MODEL_LETTERS[index]} "
            f"({metadata.describe_decision_rule(run, index)}) "
            f"obtuvo: {_format_results(_list_summary_results(run.report.models[index]))}."
        )
        if results := _format_cross_validated_results(run.report, index):
            sentences.append(f"Con validación cruzada de su umbral obtuvo: {results}.")
        sentences += _describe_differences(comparison)
    return " ".join(sentences)


def _describe_differences(comparison: ComparisonResult) -> list[str]:
    """Return a sentence for each difference, with the p-values that follow its record."""
    sentences: list[str] = []
    pair = f"A − {MODEL_LETTERS[comparison.model_index]}"
    for result in _list_cited_results(comparison):
        name, value = format_inline_name(result), _format_with_interval(result)
        if result.metric.format == "p":
            sentences[-1] += f"; {name}, {value}"
        else:
            sentences.append(f"La {name} ({pair}) fue de {value}")
    return [f"{sentence}." for sentence in sentences]


def _summarize_main_metric(report: Report, model_index: int) -> tuple[MetricResult, ...]:
    """Summarize over the groups the area or, if it exists in fewer of them, the accuracy."""
    metrics = report.groups[model_index][0].list_metrics(MetricSection.AREAS, MetricSection.MAIN)
    summaries = [
        report.summarize_groups(model_index, metric)
        for metric in metrics
        if metric.id in _SUMMARY_METRIC_IDS
    ]
    return max(summaries, key=lambda summary: cast("int", summary[-1].estimate.value))


def _describe_group_summary(run: EvaluationRun) -> str:
    report = run.report
    if (groups := report.dataset.groups) is None:
        return ""
    group_count = len(groups.values) - (groups.blank_code is not None)
    summaries = []
    for index in range(len(report.models)):
        mean, deviation, defined = _summarize_main_metric(report, index)
        text = f"{format_inline_name(mean)}{format_model_suffix(report, index).removeprefix(',')}"
        text += f", {format_value(mean)} de media"
        if defined.estimate.value != group_count:
            text += f" (grupos en los que existe: {format_value(defined)})"
        summaries.append(f"{text}, con desviación típica {format_value(deviation)}")
    size = format_count(group_count, "grupo", "grupos")
    size += ", sin las filas que no tienen ninguno" * (groups.blank_code is not None)
    return f"Al separar por {quote(groups.name)} ({size}) se obtuvo: {'; '.join(summaries)}."


def describe_unpooled_groups(report: Report) -> str:
    """Explain why a report whose groups are splits or models has no overall metric."""
    groups = report.dataset.groups
    assert groups
    kind = "modelos" if groups.role == "model" else "muestras"
    return f"La columna {quote(groups.name)} distingue {kind}, así que sus filas no se juntan."


def _describe_each_group(run: EvaluationRun) -> str:
    report = run.report
    sentences = [describe_unpooled_groups(report)]
    for index, groups in enumerate(report.groups):
        subject = f"el modelo {MODEL_LETTERS[index]}" if report.models[1:] else "se"
        for group, first in zip(groups, report.groups[0], strict=True):
            assert group.subset
            sentences.append(
                f"En {quote(group.subset.name)} (n = {format_value(first['rows'])}) "
                f"{subject} obtuvo: {_format_results(_list_summary_results(group))}."
            )
    return " ".join(sentences)
