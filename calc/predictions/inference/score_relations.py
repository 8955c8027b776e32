"""Tests of how a column of scores relates to a column of labels."""

import math
from typing import Literal

import numpy as np

from calc.parsing.vocabulary import is_logit_header, is_percentage_header, is_probability_header
from calc.predictions.dataset import Floats, Mask
from calc.predictions.loading.mapping import ScoreUnit

_MAX_CLASS_SAMPLE = 2000


def infer_score_unit(header: str, values: Floats) -> ScoreUnit:
    """Infer the unit from `values`. Outside 0 to 1, `header` tells a probability from a marker.

    >>> [infer_score_unit("prob_logit", np.array(v)) for v in ([0.1, 0.9], [-2, 3], [20, 90])]
    ['probability', 'logit', 'percentage']
    """
    minimum, maximum = np.fmin.reduce(values), np.fmax.reduce(values)
    if minimum >= 0 and maximum <= 1:
        return "probability"
    half = np.count_nonzero(~np.isnan(values)) / 2
    unit_count = np.count_nonzero((values >= 0) & (values <= 1))
    # «Logit» also names a model, whose probabilities may include a few invalid values.
    if is_logit_header(header) and not is_probability_header(header):
        return "logit"
    if is_logit_header(header) and minimum < 0 and unit_count < 1.8 * half:
        return "logit"
    if not is_probability_header(header):
        return "other"
    percentage_count = np.count_nonzero((values > 1) & (values <= 100))
    if percentage_count > half or (percentage_count and is_percentage_header(header)):
        return "percentage"
    return "probability" if unit_count >= half else "other"


def is_confidence_range(probabilities: Floats, class_count: int) -> bool:
    """Whether `probabilities` could be those of the likeliest class: from 1/K to 1."""
    minimum, maximum = np.fmin.reduce(probabilities), np.fmax.reduce(probabilities)
    return bool(1 / max(class_count, 2) - 0.005 <= minimum <= maximum <= 1)


def find_threshold_side(scores: Floats, is_selected: Mask) -> Literal["high", "low"] | None:
    """Return on which side of some threshold exactly the selected rows lie. Ties are allowed.

    >>> find_threshold_side(np.array([0.1, 0.4, 0.9]), np.array([True, True, False]))
    'low'
    """
    selected, others = np.compress(is_selected, scores), np.compress(~is_selected, scores)
    if selected.min(initial=math.inf) >= others.max(initial=-math.inf):
        return "high"
    return "low" if selected.max() <= others.min() else None


def compute_rank_z(scores: Floats, is_selected: Mask) -> float:
    """Return the Mann-Whitney z of the selected rows' `scores` against the others: positive if the
    ROC area exceeds 0.5. Large classes are subsampled, and NaN is ignored.
    """
    is_number = ~np.isnan(scores)
    selected, others = (
        np.sort(scores[rows[:: len(rows) // _MAX_CLASS_SAMPLE + 1]])
        for rows in map(np.flatnonzero, (is_selected & is_number, ~is_selected & is_number))
    )
    if not (pair_count := len(selected) * len(others)):
        return 0
    doubled_wins = np.searchsorted(others, selected) + np.searchsorted(others, selected, "right")
    area = int(doubled_wins.sum(dtype=np.int64)) / (2 * pair_count)
    return (area - 0.5) / math.sqrt((len(selected) + len(others) + 1) / (12 * pair_count))
