"""Describes the statistical methods and conventions behind a report."""

from collections.abc import Iterable

from calc.metrics.intervals import Interval
from calc.predictions.evaluation.cross_validation import FOLD_COUNT, count_repeats
from calc.predictions.evaluation.report import Report
from calc.predictions.evaluation.results import MetricResult
from calc.predictions.report.formatting import format_inline_name
from calc.text.errors import quote
from calc.text.wording import format_count, format_list


def describe_cross_validation_design(report: Report) -> str:
    repeats = format_count(count_repeats(report.dataset.row_count), "repetición", "repeticiones")
    return f"{FOLD_COUNT} pliegues estratificados, {repeats}"


def describe_interval_methods(results: Iterable[MetricResult]) -> str:
    """Name the method of each interval in `results`, or return "" if there is none."""
    names_by_method: dict[str, dict[str, None]] = {}
    for result in results:
        if isinstance(result.estimate.interval, Interval):
            names = names_by_method.setdefault(result.estimate.method, {})
            names[format_inline_name(result)] = None
    uses = [f"{method} ({format_list([*names])})" for method, names in names_by_method.items()]
    return f"Para los intervalos de confianza (IC) se usó {'; '.join(uses)}." if uses else ""


def list_conventions(report: Report) -> list[str]:
    """List the methodological conventions that apply to `report`."""
    dataset = report.dataset
    independent = f"los valores de {quote(dataset.units.name)}" if dataset.units else "los casos"
    has_scores = any(m.scores is not None or m.probabilities is not None for m in dataset.models)
    test_ids = {metric.id for each in report.comparisons for metric in each.list_metrics()}
    design = describe_cross_validation_design(report)
    sentences = {
        f"Los intervalos son del 95\u202f% y suponen que {independent} son independientes.": True,
        "Con pesos, los intervalos se apoyan en los casos observados y no en la suma de los "
        "pesos.": report.is_weighted,
        "Las puntuaciones empatadas se marcan juntas, y la precisión promedio es la suma por "
        "escalones, sin interpolar.": has_scores,
        f"En la validación cruzada ({design}), cada caso se clasifica con un "
        "umbral elegido sin él.": report.is_cross_validated,
        "La calibración usa diez tramos iguales, y el intercepto se ajusta con la pendiente fijada "
        "en 1. La pérdida logarítmica es infinita si ocurrió algo que tenía probabilidad "
        "0.": any(model.has_probabilities for model in report.models),
        "Un promedio macro es la media de los valores de las clases.": not dataset.is_binary,
        "El kappa lineal penaliza cada desacuerdo según los grados que lo separan, y el "
        "cuadrático, según su cuadrado.": dataset.class_order,
        "La prueba de McNemar compara exactitudes, y la de DeLong, áreas ROC.": test_ids,
        "La prueba t corregida, de Nadeau y Bengio, compara las exactitudes de los pliegues y "
        "tiene en cuenta que comparten datos de entrenamiento.": "corrected_t_p" in test_ids,
        "La desviación típica entre grupos divide entre n − 1 y no es un intervalo de "
        "confianza.": dataset.groups and report.has_pooled_headline,
    }
    return [sentence for sentence, applies in sentences.items() if applies]
