"""Adjacent and equivalent thresholds, and the thresholds that maximize a metric."""

import math
from fractions import Fraction

from calc.metrics.binary import BinaryMetric, compute_metric
from calc.metrics.threshold_counts import MAX_CURVE_POINTS, CurvePoint, ThresholdCounts
from calc.metrics.values import Missing, Number


def find_looser_threshold(counts: ThresholdCounts, threshold: Number) -> float | None:
    """Return the nearest score that `threshold` does not flag, or None if it flags them all."""
    index = counts.find_index(threshold) + 1
    return counts.get_threshold(index) if index < len(counts.keys) else None


def find_equivalent_threshold(counts: ThresholdCounts, threshold: Number) -> float:
    """Return the observed score, or infinity, that flags the same cases as `threshold`."""
    return counts.get_threshold(counts.find_index(threshold))


def find_stricter_threshold(counts: ThresholdCounts, threshold: Number) -> float:
    """Return the nearest threshold that flags fewer cases than `threshold`, or infinity."""
    return counts.get_threshold(max(counts.find_index(threshold) - 1, 0))


def shorten_threshold(counts: ThresholdCounts, threshold: Number) -> Fraction | float:
    """Return the number with the fewest decimals that flags the same cases as `threshold`.

    >>> shorten_threshold(ThresholdCounts.from_scores([0.4372918], [0.4218]), 0.4372918)
    Fraction(43, 100)
    """
    if math.isinf(score := find_equivalent_threshold(counts, threshold)):
        return score
    sign, index = -counts.key_sign, counts.find_index(score)
    signed_score, scale = sign * Fraction(repr(score)), 1
    while True:
        shortened = sign * Fraction(math.floor(signed_score * scale), scale)
        if counts.find_index(shortened) == index:
            return shortened
        scale *= 10


def compute_gain_curve(
    counts: ThresholdCounts, max_points: int = MAX_CURVE_POINTS
) -> list[CurvePoint]:
    """Return (proportion flagged, recall) from (0, 0) to (1, 1); no point without positives."""
    tp, fp, ratio = counts.tp, counts.fp, counts.unit_ratio
    total = tp[-1] + ratio * fp[-1]
    return [
        CurvePoint(counts.get_threshold(i), (tp[i] + ratio * fp[i]) / total, tp[i] / tp[-1])
        for i in (counts.sample_indices(max_points) if counts.positives else ())
    ]


def find_best_thresholds(counts: ThresholdCounts, metric: BinaryMetric) -> list[float]:
    """Return every threshold that maximizes `metric`, strictest first, by exhaustive search."""
    values = {
        threshold: value
        for threshold in map(counts.get_threshold, range(len(counts.keys)))
        if not isinstance(value := compute_metric(metric, counts.get_matrix(threshold)), Missing)
    }
    best = max(values.values(), default=None)
    return [threshold for threshold, value in values.items() if value == best]
