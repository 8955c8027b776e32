"""Inference of the column that holds the true classes."""

from collections.abc import Sequence

import numpy as np

from calc.parsing.vocabulary import (
    find_model_words,
    is_explicit_truth_header,
    is_fold_header,
    is_model_name_header,
    split_words,
)
from calc.predictions.inference.profiles import ColumnProfile
from calc.predictions.inference.row_structure import has_split_values
from calc.predictions.inference.score_relations import compute_rank_z, find_threshold_side
from calc.predictions.loading.label_sets import build_multilabel_error
from calc.text.errors import InputError
from calc.text.wording import format_quoted_list

_MIN_TRUTH_Z = 2.5
_MIN_RIVAL_Z = 2
_MIN_RIVAL_MULTICLASS_Z = 3
_MAX_RIVAL_CLASSES = 10


def find_truth_candidates(
    unassigned: Sequence[ColumnProfile], predictions: Sequence[ColumnProfile]
) -> list[ColumnProfile]:
    """Return the columns among `unassigned` that could be the truth, the likeliest first.

    `predictions` are the label columns that are already assigned to models.
    """
    possible = [profile for profile in unassigned if not _has_other_role(profile)]
    named = [profile for profile in possible if is_named_truth(profile, unassigned)]
    if len(named) == 1:
        return named
    predictions = predictions or [
        profile
        for profile in unassigned
        if profile.role == "prediction"
        and profile.has_labels
        and not is_model_name_header(profile.header)
    ]
    labeled = [profile for profile in possible if profile.has_labels]
    candidates = [profile for profile in labeled if _fits_predictions(profile, predictions)]
    if not predictions and len(candidates) > 1:
        candidates = _filter_by_score(candidates, unassigned)
    return sorted(candidates or labeled, key=lambda p: (max(len(p.classes), 2), p.role != "truth"))


def _filter_by_score(
    candidates: list[ColumnProfile], unassigned: Sequence[ColumnProfile]
) -> list[ColumnProfile]:
    """Return the one binary column named like «label» if the scores separate its classes and no
    other candidate's. Otherwise return all `candidates`.
    """
    named = [profile for profile in candidates if profile.role == "truth"]
    scores = [p for p in unassigned if p.role == "score" and p.is_fractional]
    if len(named) != 1 or len(named[0].classes) != 2 or not scores:
        return candidates
    [truth] = named
    is_first_class = truth.class_keys == min(truth.classes)
    # With a confidence or an exact threshold, «label» may be the predicted class.
    if any(
        p.has_confidence_range(2) or find_threshold_side(p.numbers, is_first_class) for p in scores
    ):
        return candidates

    def compute_separation(profile: ColumnProfile) -> float:
        masks = [profile.class_keys == key for key in profile.classes]
        return max((abs(compute_rank_z(p.numbers, m)) for p in scores for m in masks), default=0)

    separation = compute_separation(truth)
    has_rival = any(
        compute_separation(p)
        > max(separation / 3, _MIN_RIVAL_MULTICLASS_Z if len(p.classes) > 2 else _MIN_RIVAL_Z)
        for p in candidates
        if p is not truth and len(p.classes) <= _MAX_RIVAL_CLASSES
    )
    return named if separation > _MIN_TRUTH_Z and not has_rival else candidates


def is_named_truth(profile: ColumnProfile, others: Sequence[ColumnProfile]) -> bool:
    """Whether it is named like «y_true», or like «Churn» beside «Prediction (Churn)»."""
    words = split_words(profile.header)
    return is_explicit_truth_header(profile.header) or any(
        words == [w for w in split_words(other.header) if w not in find_model_words(other.header)]
        for other in others
        if other.role == "prediction" and words
    )


def validate_indicator_columns(candidates: Sequence[ColumnProfile]) -> None:
    """Refuse `candidates` named like «true_gato» and «true_perro» if a row has several ones."""
    indicators = [p for p in candidates if p.role == "truth" and p.classes <= {"yes", "no"}]
    prefixes = {tuple(split_words(profile.header)[:-1]) for profile in indicators}
    if len(indicators) < 2 or len(prefixes) > 1 or not all(prefixes):
        return
    if np.sum([profile.class_keys == "yes" for profile in indicators], axis=0).max() > 1:
        names = format_quoted_list([profile.name for profile in indicators])
        raise build_multilabel_error(f"{names} tienen más de un 1 en la misma fila", "truth")


def build_missing_truth_error() -> InputError:
    return InputError(
        "Ninguna columna parece tener la clase real de cada caso, y sin ella no se puede evaluar "
        "el modelo. Añádela a la tabla o, si ya está, elígela.",
        "truth",
    )


def _has_other_role(profile: ColumnProfile) -> bool:
    is_output = profile.role == "prediction" or (profile.role == "score" and profile.is_numeric)
    return is_output or is_fold_header(profile.header)


def _fits_predictions(profile: ColumnProfile, predictions: Sequence[ColumnProfile]) -> bool:
    """The predictions may give the same classes other names, so an equal class count fits too."""
    if profile.role == "truth" or any(each.has_classes_of(profile) for each in predictions):
        return True
    count = len(profile.classes)
    has_same_count = not predictions or count in (len(each.classes) for each in predictions)
    return count > 1 and has_same_count and not has_split_values(profile.keys)
