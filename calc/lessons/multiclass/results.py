"""Rendering of per-class metrics and of their averages."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from markupsafe import Markup

from calc.metrics import binary
from calc.metrics.multiclass import CLASS_METRICS, ClassMetrics
from calc.metrics.summaries import MACRO_F1, WEIGHTED_F1
from calc.metrics.values import Exact, Missing, Value
from calc.text import numbers
from calc.text.errors import quote
from calc.text.wording import format_count, format_quoted_list
from calc.ui.hyphenation import render_hyphenated
from calc.ui.layout import render_data_table, render_note
from calc.ui.markup import Child, join, tag
from calc.ui.metric import (
    format_interpretation,
    render_bar,
    render_result,
    render_tile,
    render_tiles,
)

type Summary = Mapping[str, Value]

FURTHER_METRICS = (binary.BALANCED_ACCURACY, binary.BASELINE_ACCURACY, binary.MCC, binary.KAPPA)

_AVERAGES = {"macro": "Macro", "weighted": "Ponderado", "micro": "Micro"}
_TILE_RESULT_IDS = (MACRO_F1.id, WEIGHTED_F1.id)
# An average gets a warning only past this ratio of class sizes, or this difference in F1.
_MIN_SIZE_RATIO, _MIN_F1_DIFFERENCE = Fraction(3, 2), Fraction(1, 20)


def find_lowest_f1_class(classes: Sequence[ClassMetrics]) -> ClassMetrics:
    """Return the class with the lowest defined F1."""
    values = [scores.values[binary.F1.id] for scores in classes]
    sort_keys = [2 if isinstance(value, Missing) else value for value in values]
    return classes[sort_keys.index(min(sort_keys))]


def _format_support(support: Exact) -> str:
    """Format `support`, which may be fractional if cases are weighted."""
    if support.denominator == 1:
        return format_count(int(support), "caso", "casos")
    return f"{numbers.format_compact(support, 1)} casos"


def _format_interpretations(
    classes: Sequence[ClassMetrics], summary: Summary
) -> tuple[str, str, str]:
    total = sum(scores.support for scores in classes)
    if not total:
        reason = format_interpretation(binary.ACCURACY, summary["accuracy"])
        return reason, reason, reason
    worst, largest = find_lowest_f1_class(classes), max(classes, key=lambda scores: scores.support)
    present = [scores for scores in classes if scores.is_present]
    smallest = min(present, key=lambda scores: scores.support)
    if smallest.support == largest.support:
        macro = "Todas las clases pesan igual."
        weighted = "Coincide con el macro, porque todas las clases tienen los mismos casos."
    elif largest.support < _MIN_SIZE_RATIO * smallest.support:
        macro = "Todas las clases pesan igual."
        weighted = "Queda cerca del macro, porque las clases tienen tamaños parecidos."
    else:
        macro = (
            f"Oculta los tamaños: {quote(smallest.label)}, con "
            f"{_format_support(smallest.support)}, pesa "
            f"igual que {quote(largest.label)}, con {numbers.format_compact(largest.support, 1)}."
        )
        smallest_weight, largest_weight = (
            numbers.format_percent(Fraction(scores.support, total), mark_approximate=False)
            for scores in (smallest, largest)
        )
        weighted = (
            f"Oculta las clases pequeñas: {quote(smallest.label)} pesa un {smallest_weight} y "
            f"{quote(largest.label)}, un {largest_weight}."
        )
    if summary["accuracy"] == 1:
        return macro, weighted, "El modelo acierta todos los casos."
    lowest, accuracy = worst.values[binary.F1.id], summary["accuracy"]
    assert not isinstance(lowest, Missing) and not isinstance(accuracy, Missing), "there are cases"
    if accuracy - lowest < _MIN_F1_DIFFERENCE:
        micro = (
            "Ninguna clase queda muy por debajo: el F1 más bajo "
            f"es {numbers.format_decimal(lowest)}."
        )
    else:
        micro = (
            f"Oculta dónde están los fallos: {quote(worst.label)} tiene un F1 de "
            f"{numbers.format_decimal(lowest)}."
        )
    return macro, weighted, micro


def render_average_tiles(classes: Sequence[ClassMetrics], summary: Summary) -> Markup:
    """Render the results `macro_f1`, `weighted_f1` and `accuracy`."""
    names = {MACRO_F1.id: MACRO_F1.name, WEIGHTED_F1.id: WEIGHTED_F1.name}
    names["accuracy"] = "F1 micro = exactitud"
    interpretations = zip(names.items(), _format_interpretations(classes, summary), strict=True)
    return render_tiles(
        [
            render_tile(key, name, summary[key], render_bar(summary[key]), render_note(text))
            for (key, name), text in interpretations
        ],
        wide=True,
    )


def _render_caveats(classes: Sequence[ClassMetrics]) -> Child:
    groups = {
        "Sin ninguna predicción: {}. Su precisión no está definida y cuenta como 0 en los "
        "promedios.": [scores for scores in classes if scores.support and not scores.predicted],
        "Sin ningún caso real: {}. Su exhaustividad no está definida: cuenta como 0 en el promedio "
        "macro y no entra en la exactitud equilibrada.": [
            scores for scores in classes if scores.predicted and not scores.support
        ],
        "Fuera de los promedios, por no tener casos ni predicciones: {}.": [
            scores for scores in classes if not scores.is_present
        ],
    }
    labels = {text: [scores.label for scores in group] for text, group in groups.items()}
    return [
        render_note(text.format(format_quoted_list(names)))
        for text, names in labels.items()
        if names
    ]


def _render_average_cell(result_id: str, value: Value) -> Child:
    display_text = numbers.format_decimal(value)
    return (
        display_text
        if result_id in _TILE_RESULT_IDS
        else render_result(result_id, value, display_text)
    )


def render_class_report(classes: Sequence[ClassMetrics], summary: Summary) -> Markup:
    """Render a row for each class and each average, as in scikit-learn's
    `classification_report`.
    """
    rows: list[list[Child]] = [
        [
            render_hyphenated(scores.label),
            *[
                (numbers.format_decimal(value), render_bar(value))
                for value in scores.values.values()
            ],
            numbers.format_compact(scores.support, 1),
        ]
        for scores in classes
    ]
    total = numbers.format_compact(sum(scores.support for scores in classes), 1)
    for prefix, name in _AVERAGES.items():
        ids = [f"{prefix}_{metric.id}" for metric in CLASS_METRICS]
        cells = [_render_average_cell(key, summary[key]) for key in ids]
        rows.append([render_hyphenated(name), *cells, total])
    header = ("Clase", "Precisión", "Exhaus\u00adtividad", "F1", "Soporte")
    table = render_data_table("Métricas por clase y sus promedios", header, rows, copy=True)
    return join(tag("div", table, class_="class-report"), _render_caveats(classes))


def render_further_tiles(summary: Summary) -> Markup:
    """Render the results `balanced_accuracy`, `baseline_accuracy`, `mcc` and `kappa`."""
    interpretations = {
        binary.BALANCED_ACCURACY.id: "Es la media de la exhaustividad de las clases reales.",
        binary.MCC.id: "Vale 1 si todo se acierta y 0 si equivale al azar.",
    }
    items = []
    for metric in FURTHER_METRICS:
        value = summary[metric.id]
        interpretation = None if isinstance(value, Missing) else interpretations.get(metric.id)
        items.append(
            render_tile(
                metric.id,
                metric.name,
                value,
                render_note(interpretation or format_interpretation(metric, value)),
            )
        )
    return render_tiles(items, wide=True)
