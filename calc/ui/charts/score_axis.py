"""The score axis, and the formatting of scores and thresholds."""

import math

from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import find_equivalent_threshold, shorten_threshold
from calc.metrics.values import Number
from calc.text import numbers
from calc.text.wording import format_list
from calc.ui.charts.chart import Axis, build_linear_axis, build_unit_axis

_MAX_LISTED, _LEADING_COUNT = 40, 3
_SHORT_DIGITS, _MAX_LABEL_DIGITS = 4, 9
"""In significant digits."""


def build_score_axis(ranking: ThresholdCounts, label: str) -> Axis:
    if ranking.is_in_unit_interval and ranking.score_range[1] > 0.1:
        return build_unit_axis(label)
    low, high = ranking.score_range
    axis = build_linear_axis(label, low, high)
    if max(len(text) for _, text in axis.ticks) <= 5:
        return axis
    return axis._replace(ticks=[axis.ticks[0], axis.ticks[-1]])


def serialize_score(score: Number) -> str:
    """Format `score` with all its digits, so that a field or link gives the same predictions
    when parsed.

    >>> serialize_score(0.25), serialize_score(3.0)
    ('0.25', '3')
    """
    return repr(float(score)).removesuffix(".0")


def _has_max_digits(digits: int, score: Number) -> bool:
    return float(f"{float(score):.{digits}g}") == float(score)


def simplify_threshold(ranking: ThresholdCounts, threshold: Number) -> Number:
    """If `threshold` is an observed score with many digits, return the shortest number that
    gives the same predictions; otherwise return it unchanged.
    """
    if _has_max_digits(_SHORT_DIGITS, threshold) or find_equivalent_threshold(
        ranking, threshold
    ) != float(threshold):
        return threshold
    return shorten_threshold(ranking, threshold)


def format_score(score: Number) -> str:
    """Format `score` for display, rounding it if it has more than `_MAX_LABEL_DIGITS`
    significant digits.

    >>> format_score(0.0125), format_score(-1 / 3), format_score(0.9999999)
    ('0.0125', '≈ −0.3333', '0.9999999')
    """
    if _has_max_digits(_MAX_LABEL_DIGITS, score):
        return numbers.format_significant(score, _MAX_LABEL_DIGITS)
    return f"≈ {numbers.format_significant(score, _SHORT_DIGITS)}"


def format_threshold_label(threshold: Number) -> str:
    return "sin avisos" if math.isinf(threshold) else f"umbral {format_score(threshold)}"


def format_threshold_list(thresholds: list[float], ranking: ThresholdCounts) -> str:
    """Format `thresholds` as a Spanish list. A long list gives its first items, a count and its
    last item.

    >>> format_threshold_list([math.inf, 0.9, 0.5], ThresholdCounts.from_scores([0.9], [0.5]))
    'no avisar nunca, 0.9 y 0.5'
    """

    def format_threshold(threshold: float) -> str:
        if math.isinf(threshold):
            return "no avisar nunca"
        return format_score(simplify_threshold(ranking, threshold))

    listed = thresholds if len(thresholds) <= _MAX_LISTED else thresholds[:_LEADING_COUNT]
    names = [*map(format_threshold, listed)]
    if omitted_count := len(thresholds) - len(listed):
        names.append(
            f"{numbers.format_integer(omitted_count)} más, hasta {format_threshold(thresholds[-1])}"
        )
    return format_list(names)
