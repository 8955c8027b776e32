"""One record for each metric of the report. Every output iterates over `REPORT_METRICS`."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from operator import methodcaller
from typing import Any, Literal, NamedTuple

from calc.metrics import binary, summaries
from calc.metrics.matrix import CELLS
from calc.metrics.record import Metric
from calc.predictions.evaluation.decisions import Decisions
from calc.predictions.evaluation.estimate import Estimate


class MetricSection(Enum):
    SIZE = "Casos"
    RULE = "Decisión"
    MAIN = "Métricas principales"
    AREAS = "Áreas"
    CROSS_VALIDATION = "Validación cruzada del umbral"
    CELLS = "Matriz de confusión"
    MORE = "Más métricas"
    COSTS = "Costes"
    CALIBRATION = "Calibración y utilidad"
    TESTS = "Frente a A"


type ValueFormat = Literal["share", "decimal", "count", "cost", "threshold", "p"]


class ReportMetric(NamedTuple):
    id: str
    name: str
    section: MetricSection
    source: str
    """The attribute of a result that supplies the metric. The metric is absent if that is None."""
    format: ValueFormat = "decimal"
    compute: Callable[[Any], Estimate] | None = None
    """Returns the estimate from the source. By default, it is the source's attribute `id`."""
    method: str = ""
    """The Spanish name of the usual method of its interval."""
    is_cited: bool = False
    """Whether the paragraph and the table of groups include it."""
    by_class: bool = False
    by_group: bool = True
    id_suffix: str = ""
    """The end of `id` that follows a model's letter, as in `roc_auc_b_se`."""


def _from_record(
    record: Metric[Any], section: MetricSection, source: str, **fields: Any
) -> ReportMetric:
    is_proportion = record.bounds == (0, 1) and record.higher_is_better
    value_format: ValueFormat = "share" if is_proportion else "decimal"
    method = record.interval.name if record.interval else ""
    return ReportMetric(
        record.id, record.name, section, source, value_format, method=method, **fields
    )


def _from_binary(record: Metric[Any], section: MetricSection, **fields: Any) -> ReportMetric:
    compute = methodcaller("estimate_metric", record)
    return _from_record(record, section, "decisions", compute=compute, **fields)


def _from_multiclass(record: Metric[Any], section: MetricSection, **fields: Any) -> ReportMetric:
    compute = methodcaller("estimate_metric", record.id)
    return _from_record(record, section, "class_decisions", compute=compute, **fields)


def _sum_cells(cells: tuple[str, ...], decisions: Decisions) -> Estimate:
    return Estimate(sum(decisions.cells[cell] for cell in cells))


_SIZE, _RULE, _MAIN = MetricSection.SIZE, MetricSection.RULE, MetricSection.MAIN
_AREAS, _MORE, _COSTS = MetricSection.AREAS, MetricSection.MORE, MetricSection.COSTS
_CALIBRATION, _TESTS = MetricSection.CALIBRATION, MetricSection.TESTS
_PooledMetric = partial(ReportMetric, by_group=False)
_CitedMetric = partial(ReportMetric, is_cited=True)
_from_cited = partial(_from_record, is_cited=True)

_MAIN_BINARY = (
    _from_binary(binary.PRECISION, _MAIN, is_cited=True, by_class=True),
    _from_binary(binary.RECALL, _MAIN, is_cited=True, by_class=True),
    _from_binary(binary.SPECIFICITY, _MAIN, is_cited=True),
    _from_binary(binary.F1, _MAIN, is_cited=True, by_class=True),
    _from_binary(binary.ACCURACY, _MAIN, is_cited=True),
    _from_binary(binary.BASELINE_ACCURACY, _MAIN),
)
_CV_SUFFIX = " con validación cruzada"
_CrossValidatedMetric = partial(
    _PooledMetric, section=MetricSection.CROSS_VALIDATION, source="cross_validation", is_cited=True
)
_BINARY = (
    ReportMetric("rows", "Casos", _SIZE, "row_count", "count", Estimate),
    _PooledMetric("units", "Casos independientes", _SIZE, "unit_count", "count", Estimate),
    ReportMetric(
        "positives", "Positivos", _SIZE, "positive_count", "count", Estimate, by_class=True
    ),
    _PooledMetric(
        "threshold", "Umbral", _RULE, "threshold", "threshold", methodcaller("to_estimate")
    ),
    ReportMetric(
        "flagged", "Avisos", _RULE, "decisions", "count", partial(_sum_cells, ("tp", "fp"))
    ),
    *_MAIN_BINARY,
    *(
        ReportMetric(
            c.id, c.name, MetricSection.CELLS, "decisions", "count", partial(_sum_cells, (c.id,))
        )
        for c in CELLS
    ),
    # A new binary metric reaches the report without a line here.
    *(
        _from_binary(record, _MORE)
        for record in binary.BINARY_METRICS.values()
        if record.id not in [m.id for m in _MAIN_BINARY] and "beta" not in record.formula.symbols
    ),
    ReportMetric("cost", "Coste total", _COSTS, "cost", "cost", Estimate),
    *(
        _CrossValidatedMetric(
            f"{record.id}_cv",
            record.name + _CV_SUFFIX,
            format="share",
            compute=methodcaller("estimate_metric", record),
        )
        for record in (binary.RECALL, binary.SPECIFICITY, binary.PRECISION)
    ),
    _CrossValidatedMetric("cost_cv", "Coste total" + _CV_SUFFIX, format="cost"),
    _from_cited(summaries.ROC_AUC, _AREAS, "areas", by_class=True),
    _from_cited(summaries.AVERAGE_PRECISION, _AREAS, "areas", by_class=True),
    _PooledMetric("roc_auc_se", "Error estándar del área ROC", _MORE, "areas", id_suffix="_se"),
    _PooledMetric("min_cost", "Coste mínimo en estos datos", _COSTS, "score_costs", "cost"),
    _PooledMetric("min_cost_threshold", "Corte más barato", _COSTS, "score_costs", "threshold"),
    _PooledMetric(
        "habit_cost", "Coste con el umbral habitual", _COSTS, "probability_costs", "cost"
    ),
    _PooledMetric("theoretical_threshold", "Umbral teórico", _COSTS, "probability_costs"),
    _from_cited(summaries.BRIER, _CALIBRATION, "probabilities"),
    _from_record(summaries.LOG_LOSS, _CALIBRATION, "probabilities"),
    ReportMetric("ece", "Error de calibración esperado", _CALIBRATION, "probabilities"),
    _from_cited(summaries.CALIBRATION_SLOPE, _CALIBRATION, "probabilities", by_group=False),
    _from_cited(summaries.CALIBRATION_INTERCEPT, _CALIBRATION, "probabilities", by_group=False),
    _from_record(summaries.NET_BENEFIT, _CALIBRATION, "probability_decisions"),
)
_AVERAGES = {
    "weighted_precision": "Precisión ponderada",
    "weighted_recall": "Exhaustividad ponderada",
    "micro_precision": "Precisión micro",
    "micro_recall": "Exhaustividad micro",
    "micro_f1": "F1 micro",
}
_MULTICLASS = (
    _from_multiclass(binary.ACCURACY, _MAIN, is_cited=True),
    _from_multiclass(binary.BALANCED_ACCURACY, _MAIN, is_cited=True),
    _from_multiclass(summaries.MACRO_F1, _MAIN, is_cited=True),
    _from_multiclass(summaries.WEIGHTED_F1, _MAIN, is_cited=True),
    *(
        _from_cited(
            record,
            _MAIN,
            "ordinal_decisions",
            compute=methodcaller("estimate_weighted_kappa", record.id),
        )
        for record in (summaries.LINEAR_KAPPA, summaries.QUADRATIC_KAPPA)
    ),
    _from_multiclass(binary.BASELINE_ACCURACY, _MORE),
    _from_multiclass(binary.KAPPA, _MORE, is_cited=True),
    _from_multiclass(binary.MCC, _MORE),
    _from_multiclass(summaries.MACRO_PRECISION, _MORE),
    _from_multiclass(summaries.MACRO_RECALL, _MORE),
    *(
        ReportMetric(
            key, name, _MORE, "class_decisions", "share", methodcaller("estimate_metric", key)
        )
        for key, name in _AVERAGES.items()
    ),
    _from_cited(summaries.MACRO_ROC_AUC, _AREAS, "class_probabilities"),
    _from_record(summaries.MACRO_AVERAGE_PRECISION, _AREAS, "class_probabilities"),
    _from_record(summaries.TOP2_ACCURACY, _MORE, "class_probabilities"),
    _from_cited(summaries.LOG_LOSS, _MORE, "class_probabilities"),
    _from_record(summaries.BRIER, _MORE, "class_probabilities"),
)
_TANGO, _DELONG, _HOLM = "el método de Tango", "el método de DeLong", "con la corrección de Holm"
_COMPARISONS = (
    _CitedMetric("difference", "Diferencia de exactitud", _TESTS, "accuracy_test", method=_TANGO),
    _CitedMetric("mcnemar_p", "Prueba exacta de McNemar", _TESTS, "accuracy_test", "p"),
    _CitedMetric("mcnemar_p_holm", f"McNemar {_HOLM}", _TESTS, "mcnemar_p_holm", "p", Estimate),
    _CitedMetric(
        "corrected_t_p", "Prueba t corregida de Nadeau y Bengio", _TESTS, "fold_test", "p"
    ),
    _CitedMetric(
        "roc_auc_difference", "Diferencia de áreas ROC", _TESTS, "area_test", method=_DELONG
    ),
    ReportMetric("delong_z", "Estadístico z de DeLong", _TESTS, "area_test"),
    _CitedMetric("delong_p", "Prueba pareada de DeLong", _TESTS, "area_test", "p"),
    _CitedMetric("delong_p_holm", f"DeLong {_HOLM}", _TESTS, "delong_p_holm", "p", Estimate),
)
REPORT_METRICS = [*_BINARY, *_MULTICLASS, *_COMPARISONS]
