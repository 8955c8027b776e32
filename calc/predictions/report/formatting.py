"""Formats a metric's value, interval and name, according to the metric's record."""

import math
from collections.abc import Iterable

from calc.metrics.intervals import Interval
from calc.metrics.values import Missing, Number
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.evaluation.report_metrics import MetricSection
from calc.predictions.evaluation.results import MetricResult
from calc.text import numbers
from calc.text.errors import quote
from calc.text.grammar import decapitalize
from calc.text.wording import format_list
from calc.ui.charts.cost import format_cost
from calc.ui.intervals import count_decimal_places, format_limits

INTERVAL_HEADING = "Intervalo del 95\u202f%"
GROUP_STATISTIC_LABELS = {
    "_mean": "Media",
    "_sd": "Desviación típica",
    "_groups": "Grupos con valor",
}
_FITTED_METRIC_IDS = ("calibration_intercept", "calibration_slope")
_RELIABLE_PLACES = 7


def format_threshold(threshold: Number) -> str:
    if math.isinf(threshold):
        return "sin avisos"
    text = numbers.format_exact(threshold)
    return text if len(text) <= 20 else numbers.format_significant(threshold, 15)


def format_value(result: MetricResult, *, mark_approximate: bool = False) -> str:
    """Format the value of `result`. If `mark_approximate` is true, prefix a rounded value with
    ≈.
    """
    (value, interval, shortest, _), value_format = result.estimate, result.metric.format
    if isinstance(value, Missing):
        return numbers.format_decimal(value)
    if result.statistic == "_groups" or value_format == "count":
        return numbers.format_compact(value, 1, mark_approximate=mark_approximate)
    if value_format == "threshold":
        return format_threshold(value if shortest is None else shortest)
    if value_format == "cost":
        return format_cost(value)
    if value_format == "p":
        return f"p {numbers.format_p_value(value)}"
    if result.metric.id in _FITTED_METRIC_IDS or result.statistic == "_sd":
        # Past these digits there is only numerical error, which would print as «< 0.0000001».
        value = round(float(value), _RELIABLE_PLACES)
    places = 3 if interval is None else count_decimal_places(interval)
    return (
        numbers.format_approximate(value, places)
        if mark_approximate
        else numbers.format_decimal(value, places)
    )


def format_interval(result: MetricResult) -> str:
    """Format the interval of `result`, or return "" if it has none."""
    interval = result.estimate.interval
    return format_limits(interval) if isinstance(interval, Interval) else ""


def format_inline_name(result: MetricResult) -> str:
    """Return the metric's name for the middle of a sentence."""
    name = result.metric.name
    return name if name.startswith(("McNemar", "DeLong", "F1")) else decapitalize(name)


def format_full_name(result: MetricResult, *, always_name_model: bool = False) -> str:
    """Return a name that is unique in the report: the metric, with its model and subset. Model A
    is named only if `always_name_model` is true.
    """
    name, letter = result.metric.name, MODEL_LETTERS[result.model_index]
    if result.metric.section is MetricSection.TESTS:
        return f"{name} (A − {letter})"
    name += f" de {letter}" if result.model_index or always_name_model else ""
    if result.statistic:
        return f"{name}: {GROUP_STATISTIC_LABELS[result.statistic].lower()}"
    if result.subset:
        preposition = "en" if result.subset.kind == "group" else "para"
        return f"{name} {preposition} {quote(result.subset.name, limit=200)}"
    return name


def explain_missing_values(results: Iterable[MetricResult]) -> list[str]:
    """Return one sentence for each cause of a missing value or interval in `results`."""
    results = list(results)
    has_several_models = any(result.model_index for result in results)
    causes: dict[str, list[str]] = {}
    for result in results:
        value, interval, *_ = result.estimate
        if isinstance(value, Missing):
            cause = f"Sin valor porque {value.reason}"
        elif isinstance(interval, Missing):
            cause = f"Sin intervalo porque {interval.reason}"
        else:
            continue
        name = format_full_name(result, always_name_model=has_several_models)
        causes.setdefault(cause, []).append(name)
    return [f"{cause}: {format_list(names, max_items=6)}." for cause, names in causes.items()]
