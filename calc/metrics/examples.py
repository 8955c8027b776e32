"""The invented, calibrated scores of the lessons. In both sets, 12 % of the cases are positive."""

import math
from functools import cache

from calc.metrics.threshold_counts import ThresholdCounts

FRAUD_GROUPS = ((0.8, 8, 2), (0.4, 2, 3), (0.2, 1, 4), (0.0125, 1, 79))
"""Rows of (score, frauds, legitimate operations)."""

_SMOOTH_CASE_COUNT = 1000
_CENTRE, _SCALE = -3.52, 1.4


@cache
def build_fraud_example() -> ThresholdCounts:
    return ThresholdCounts.from_groups(FRAUD_GROUPS)


@cache
def build_smooth_example() -> ThresholdCounts:
    """Build scores in whole thousandths, at evenly spaced quantiles of logistic log odds.

    A case is positive whenever the cumulative sum of the scores passes an integer, so every
    range of scores is calibrated without random sampling.
    """
    positives: list[float] = []
    negatives: list[float] = []
    cumulative_thousandths = 500
    for rank in range(_SMOOTH_CASE_COUNT):
        quantile = math.log((rank + 0.5) / (_SMOOTH_CASE_COUNT - rank - 0.5))
        thousandths = round(1000 / (1 + math.exp(-_CENTRE - _SCALE * quantile)))
        thousandths = min(max(thousandths, 1), 999)
        cumulative_thousandths += thousandths
        (positives if cumulative_thousandths // 1000 > len(positives) else negatives).append(
            thousandths / 1000
        )
    return ThresholdCounts.from_scores(positives, negatives)
