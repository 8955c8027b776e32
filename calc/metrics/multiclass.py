"""The metrics of a confusion matrix with any number of classes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from calc.metrics.binary import F1, KAPPA, MCC, PRECISION, RECALL, compute_metric
from calc.metrics.expression import DivisionByZeroError, Root, Symbol
from calc.metrics.matrix import Matrix
from calc.metrics.values import Exact, Missing, Value

MAX_CLASSES = 100
CLASS_METRICS = (PRECISION, RECALL, F1)

_NO_CASES = Missing("undefined", "la matriz no tiene ningún caso")
_CORRELATION = Symbol("covariance", "") / Root(Symbol("variances", ""))


class ClassMatrix(NamedTuple):
    """`counts[i][j]` is the count or weight of the cases of true class i predicted as class j."""

    labels: tuple[str, ...]
    counts: tuple[tuple[Exact, ...], ...]

    def transpose(self) -> ClassMatrix:
        return ClassMatrix(self.labels, tuple(zip(*self.counts, strict=True)))


class ClassMetrics(NamedTuple):
    """The one-vs-rest matrix and metrics of the class `label`."""

    label: str
    cells: Matrix
    tp: Exact
    support: Exact
    predicted: Exact
    values: dict[str, Value]
    """Precision, recall and F1, by id."""

    @property
    def is_present(self) -> bool:
        return bool(self.support or self.predicted)


def split_one_vs_rest(matrix: ClassMatrix) -> list[Matrix]:
    supports = [sum(row) for row in matrix.counts]
    predictions = [sum(column) for column in zip(*matrix.counts, strict=True)]
    total = sum(supports)
    return [
        Matrix(
            row[k],
            predicted_total - row[k],
            true_total - row[k],
            total - true_total - predicted_total + row[k],
        )
        for k, (row, true_total, predicted_total) in enumerate(
            zip(matrix.counts, supports, predictions, strict=True)
        )
    ]


def compute_class_metrics(matrix: ClassMatrix) -> list[ClassMetrics]:
    classes = []
    for label, cells in zip(matrix.labels, split_one_vs_rest(matrix), strict=True):
        tp, fp, fn, _ = (count or 0 for count in cells)
        values = {metric.id: compute_metric(metric, cells) for metric in CLASS_METRICS}
        classes.append(ClassMetrics(label, cells, tp, tp + fn, tp + fp, values))
    return classes


def _compute_average(
    classes: Sequence[ClassMetrics], metric_id: str, weights: Sequence[Exact]
) -> Value:
    """Average `metric_id` over `classes` with `weights`, counting an undefined value as 0.

    Omitting it would reward a model that never predicts a class.
    """
    if not any(weights):
        return _NO_CASES
    # Adding Fractions would reduce the sum at every step.
    numerator: Exact = 0
    denominator = 1
    for metrics, weight in zip(classes, weights, strict=True):
        if not isinstance(value := metrics.values[metric_id], Missing):
            value_numerator, value_denominator = value.as_integer_ratio()
            numerator = numerator * value_denominator + weight * value_numerator * denominator
            denominator *= value_denominator
    return Fraction(numerator, denominator * sum(weights))


def summarize_classes(classes: Sequence[ClassMetrics]) -> dict[str, Value]:
    """Return every metric of the whole matrix, by id. Classes that never occur are omitted.

    >>> matrix = ClassMatrix(("a", "b", "c"), ((86, 2, 0), (1, 6, 1), (3, 0, 1)))
    >>> summary = summarize_classes(compute_class_metrics(matrix))
    >>> [round(float(summary[name]), 3) for name in ("macro_f1", "weighted_f1", "micro_f1")]
    [0.683, 0.924, 0.93]
    """
    supports = [metrics.support for metrics in classes]
    total, correct = sum(supports), sum(metrics.tp for metrics in classes)
    accuracy = Fraction(correct, total) if total else _NO_CASES
    summary: dict[str, Value] = {
        "accuracy": accuracy,
        "baseline_accuracy": Fraction(max(supports), total) if total else _NO_CASES,
        "balanced_accuracy": _compute_average(
            classes, RECALL.id, [support > 0 for support in supports]
        ),
    }
    for metric in CLASS_METRICS:
        summary[f"macro_{metric.id}"] = _compute_average(
            classes, metric.id, [c.is_present for c in classes]
        )
        summary[f"weighted_{metric.id}"] = _compute_average(classes, metric.id, supports)
        # Each error is one class's false positive and another's false negative.
        summary[f"micro_{metric.id}"] = accuracy
    return summary | _compute_mcc_and_kappa(classes, total, correct)


def _compute_mcc_and_kappa(
    classes: Sequence[ClassMetrics], total: Exact, correct: Exact
) -> dict[str, Value]:
    if not total:
        return {MCC.id: _NO_CASES, KAPPA.id: _NO_CASES}
    pair_count = total * total
    chance_agreement = sum(metrics.support * metrics.predicted for metrics in classes)
    covariance = correct * total - chance_agreement
    true_variance = pair_count - sum(metrics.support**2 for metrics in classes)
    predicted_variance = pair_count - sum(metrics.predicted**2 for metrics in classes)
    mcc: Value
    try:
        mcc = _CORRELATION.evaluate(
            {"covariance": covariance, "variances": true_variance * predicted_variance}
        )
    except DivisionByZeroError:
        mcc = Missing("undefined", "la realidad o las predicciones tienen una sola clase")
    if chance_agreement == pair_count:
        return {MCC.id: mcc, KAPPA.id: Missing("undefined", KAPPA.undefined_when)}
    return {MCC.id: mcc, KAPPA.id: Fraction(covariance, pair_count - chance_agreement)}
