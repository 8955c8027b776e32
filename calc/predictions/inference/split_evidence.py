"""Value tests for a data split whose header and values contain no split word."""

import math
from collections.abc import Sequence

import numpy as np

from calc.parsing.vocabulary import split_words
from calc.predictions.dataset import Floats, Mask
from calc.predictions.inference.context import InferenceContext
from calc.predictions.inference.profiles import ColumnProfile

_MAX_VALUES = 3
_SIGNIFICANCE = 0.001
_MIN_CLASS_SIZE = 8
_MIN_Z = 4
_MIN_ERROR_GAP = 0.1
_MIN_ERROR_RATIO = 2.5
_MAX_CLASS_SHARE_GAP = 0.2
_MAX_SCORE_CUTS = 4
_MIN_LAYOUT_ROWS = 50
_HOLDOUT_SHARES = (0.1, 0.15, 0.2, 0.25, 0.3, 1 / 3, 0.4)


def find_fitted_value(context: InferenceContext, profile: ColumnProfile) -> str:
    """Return the class key of the majority value of `profile` if the first model performs so much
    better on its rows, as on training rows, that chance cannot explain it.
    """
    if profile is context.group or not 1 < len(profile.classes) <= _MAX_VALUES:
        return ""
    for key in profile.classes:
        is_part = profile.class_keys == key
        if is_part.mean() < 0.5 or len(set(context.truth.class_keys[is_part])) < 2:
            continue
        if _is_error_free(context, is_part) or (
            profile.role is None and _has_performance_gap(context, is_part)
        ):
            return key
    return ""


def _is_error_free(context: InferenceContext, is_part: Mask) -> bool:
    model, y_true = context.models[0], context.truth.class_keys
    if model.labels:
        is_error = context.profiles[model.labels].class_keys != y_true
    elif model.scores and len(context.truth.classes) == 2:
        scores = context.profiles[model.scores].numbers
        is_high = y_true == y_true[is_part][scores[is_part].argmax()]
        is_error = (scores > scores[is_part & ~is_high].max()) != is_high
    else:
        return False
    # A column that marks the hits themselves leaves nothing but errors in its other rows.
    is_mixed = not is_error[is_part].any() and is_error[~is_part].mean() < 0.9
    return bool(is_mixed and (1 - is_part.mean()) ** np.count_nonzero(is_error) < _SIGNIFICANCE)


def _has_performance_gap(context: InferenceContext, is_part: Mask) -> bool:
    """Compare the balanced error, or 1 - AUC, of the rows `is_part` with that of the others."""
    model, truth = context.models[0], context.truth
    classes = [truth.class_keys == key for key in sorted(truth.classes)]
    # A split preserves the class shares; a feature or another model's prediction does not.
    if any(abs(c[is_part].mean() - c[~is_part].mean()) > _MAX_CLASS_SHARE_GAP for c in classes):
        return False
    parts = (is_part, ~is_part)
    if model.scores and len(classes) == 2:
        scores = context.profiles[model.scores].numbers
        # Confidence bands are a function of the score, so they always differ in performance.
        if np.count_nonzero(np.diff(is_part[np.argsort(scores)])) <= _MAX_SCORE_CUTS:
            return False
        samples = [[scores[rows & c & ~np.isnan(scores)] for c in classes] for rows in parts]
        if min(len(sample) for pair in samples for sample in pair) < _MIN_CLASS_SIZE:
            return False
        (error, variance), (other_error, other_variance) = (_estimate_auc(*p) for p in samples)
        if error > 0.5:
            error, other_error = 1 - error, 1 - other_error
    elif model.labels:
        is_error = context.profiles[model.labels].class_keys != truth.class_keys
        classes = [c for c in classes if min((c & rows).sum() for rows in parts) >= _MIN_CLASS_SIZE]
        if len(classes) < 2 or is_error[~is_part].mean() >= 0.9:
            return False
        (error, variance), (other_error, other_variance) = (
            _estimate_balanced_error([is_error[rows & c] for c in classes]) for rows in parts
        )
    else:
        return False
    min_gap = max(_MIN_ERROR_GAP, _MIN_Z * math.sqrt(variance + other_variance))
    return other_error - error > min_gap and other_error > _MIN_ERROR_RATIO * error


def _estimate_auc(first: Floats, second: Floats) -> tuple[float, float]:
    """Return the probability that a score of `first` exceeds one of `second`, and its variance."""
    placements = [
        (np.searchsorted(others, scores) + np.searchsorted(others, scores, "right"))
        / (2 * len(others))
        for scores, others in ((first, np.sort(second)), (second, np.sort(first)))
    ]
    return float(placements[0].mean()), sum(float(p.var(ddof=1)) / len(p) for p in placements)


def _estimate_balanced_error(errors_by_class: Sequence[Mask]) -> tuple[float, float]:
    count = len(errors_by_class)
    variance = sum(float(errors.var(ddof=1)) / len(errors) for errors in errors_by_class)
    return sum(float(errors.mean()) for errors in errors_by_class) / count, variance / count**2


def has_holdout_share(counts: Sequence[int]) -> bool:
    """Whether the smaller of two non-zero `counts` is a conventional holdout share, to one row.

    >>> has_holdout_share([455, 114]), has_holdout_share([35, 25])
    (True, False)
    """
    sizes = list(filter(None, counts))
    return len(sizes) == 2 and any(abs(min(sizes) - s * sum(sizes)) < 1 for s in _HOLDOUT_SHARES)


def find_leading_value(context: InferenceContext, profile: ColumnProfile) -> str:
    """Return the class key of the first rows if `profile` is a flag, or a term and its negation,
    in two runs with the longer first: the layout of concatenated training and test rows.
    """
    if profile is context.group or profile.role or len(profile.distinct_cells) != 2:
        return ""
    endings = sorted(("".join(split_words(key)[-1:]) for key in profile.keys), key=len)
    is_negation = len(endings) == 2 and endings[0].isalpha() and endings[1].endswith(endings[0])
    if not (is_negation or profile.classes == {"yes", "no"}):
        return ""
    keys, y_true = profile.class_keys, context.truth.class_keys
    is_first = keys == keys[0]
    size = int(np.count_nonzero(is_first))
    if not (_MIN_LAYOUT_ROWS <= len(keys) < 2 * size and is_first[:size].all()):
        return ""
    return str(keys[0]) if min(len(set(y_true[:size])), len(set(y_true[size:]))) > 1 else ""
