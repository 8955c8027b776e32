"""Inference of probability columns, one per class, as `predict_proba` returns them."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from calc.parsing.vocabulary import is_logit_header, split_words
from calc.predictions.inference.profiles import ColumnProfile
from calc.predictions.inference.questions import AmbiguousInputError, Resolution
from calc.predictions.loading.classes import get_natural_sort_key
from calc.predictions.loading.mapping import ClassColumn, ModelMapping, ScoreUnit
from calc.predictions.loading.scales import get_sum_tolerance
from calc.text.errors import InputError
from calc.text.wording import format_quoted_list

type ProfileByClass = dict[str, ColumnProfile]

_TOTALS: dict[ScoreUnit, int] = {"probability": 1, "percentage": 100}


def split_class_suffix(name: str, classes: Sequence[str]) -> tuple[str, str] | None:
    """Return the leading words of `name`, and the one of `classes` in which it ends.

    >>> split_class_suffix("P (Churn=No)", ["Yes", "No"])
    ('p churn', 'No')
    >>> split_class_suffix("p_no_spam", ["spam", "no spam"])
    ('p', 'no spam')
    """
    name = name.rstrip(")]").removesuffix(".0")
    words = split_words(name)
    suffixes = [(label, split_words(label)) for label in classes]
    matches = [(label, end) for label, end in suffixes if end and words[-len(end) :] == end]
    if not matches:
        return None
    label, suffix = max(matches, key=lambda m: (len(m[1]), name.endswith(m[0]), len(m[0])))
    return " ".join(words[: -len(suffix)]), label


def infer_class_unit(profiles: Sequence[ColumnProfile]) -> ScoreUnit | None:
    """Return the unit in which most rows sum to a whole, or "logit" for columns named so."""
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.sum([profile.numbers for profile in profiles], axis=0)
    sums, tolerance = sums[~np.isnan(sums)], get_sum_tolerance(len(profiles))
    for unit, total in _TOTALS.items():
        if 2 * np.count_nonzero(np.abs(sums / total - 1) <= tolerance) >= len(sums) > 0:
            return unit
    are_named = all(is_logit_header(profile.header) for profile in profiles)
    return "logit" if are_named and not all(p.is_within_unit for p in profiles) else None


def group_by_prefix(
    profiles: Iterable[ColumnProfile], classes: Sequence[str]
) -> dict[str, ProfileByClass]:
    """Group the numeric columns whose names end in one of `classes` by their leading words."""
    groups: dict[str, ProfileByClass] = {}
    for profile in profiles:
        if (parts := split_class_suffix(profile.name, classes)) and profile.is_numeric:
            groups.setdefault(parts[0], {}).setdefault(parts[1], profile)
    return groups


def _find_absent_classes(
    matched: ProfileByClass, others: Sequence[ColumnProfile]
) -> ProfileByClass:
    """Return the numeric columns named like those `matched`, by the class that their name implies.
    A model has a column for a class even if no case belongs to it.
    """
    label, first = next(iter(matched.items()))
    prefix, _, suffix = first.name.rpartition(label) if label in first.name else ("", "", "")
    words = split_words(prefix)
    return {
        p.name.removeprefix(prefix).removesuffix(suffix): p
        for p in others
        if split_words(p.name)[: len(words)] == words and p not in matched.values() and p.is_numeric
    }


def _keep_fitting_columns(matched: ProfileByClass, extra: ProfileByClass) -> ProfileByClass:
    """Return the columns of `extra` that can join `matched` while rows sum to at most 1."""
    sums = np.sum([profile.numbers for profile in matched.values()], axis=0)
    max_sum, fitting = 1 + get_sum_tolerance(len(matched) + len(extra)), {}
    for label, profile in extra.items():
        if profile.is_within_unit and np.mean(sums + profile.numbers > max_sum) < 0.05:
            fitting[label], sums = profile, sums + profile.numbers
    return fitting


def _build_model(by_class: ProfileByClass, unit: ScoreUnit, is_explicit: bool) -> ModelMapping:
    columns = (ClassColumn(p.name, label, is_explicit) for label, p in by_class.items())
    return ModelMapping(probabilities=tuple(columns), unit=unit)


def find_class_columns(
    unassigned: Sequence[ColumnProfile], classes: Sequence[str]
) -> list[ModelMapping]:
    """Return a model for each set of columns whose names end in `classes` and that sum to 1."""
    models = []
    for prefix, matched in group_by_prefix(unassigned, classes).items():
        is_named = all(profile.role in ("score", "prediction") for profile in matched.values())
        # «Partner_Yes» and «Partner_No» also sum to 1, but hold only 0 and 1.
        if not is_named and not any(profile.is_fractional for profile in matched.values()):
            continue
        extra = _find_absent_classes(matched, unassigned)
        if not (is_named and prefix):
            extra = _keep_fitting_columns(matched, extra) if len(matched) == len(classes) else {}
        # A class without a column beside a column without a class may be numbered differently.
        if extra and len(matched) < len(classes):
            continue
        for columns in (matched, matched | extra):
            if len(columns) > 1 and (unit := infer_class_unit(list(columns.values()))):
                models.append(_build_model(columns, unit, is_explicit=False))
                break
    return models


def resolve_class_columns(
    columns: Sequence[ClassColumn], profiles: Mapping[str, ColumnProfile], classes: Sequence[str]
) -> ModelMapping | AmbiguousInputError:
    """Give each of the specified `columns` its stated class, or else the one in its name."""
    members = [profiles[column.name] for column in columns]
    names = format_quoted_list([column.name for column in columns])
    if (unit := infer_class_unit(members) if members[1:] else "probability") is None:
        raise InputError(
            f"En la mayoría de las filas, {names} no suman 1. Comprueba que no falte ninguna "
            "clase. Si son puntuaciones, elige una sola y su clase positiva.",
            "probabilities",
        )
    # An option lists its columns between commas, so it states a class without its own.
    full_labels = {label.replace(",", ""): label for label in classes}
    matched: ProfileByClass = {}
    for column, profile in zip(columns, members, strict=True):
        if column.label:
            matched[full_labels.get(column.label, column.label)] = profile
        elif parts := split_class_suffix(column.name, classes):
            matched[parts[1]] = profile
    if matched and len(matched) < len(members) and matched.keys() >= set(classes):
        matched |= _find_absent_classes(matched, members)
    if len(matched) == len(members):
        return _build_model(matched, unit, any(column.is_explicit for column in columns))
    if len(classes) == len(members):
        return build_class_order_question(members, classes)
    raise InputError(
        f"No se sabe a qué clase corresponde cada probabilidad: hay {names} para "
        f"{format_quoted_list(classes)}. Haz que el nombre de cada columna termine en su clase.",
        "probabilities",
    )


def build_class_order_question(
    profiles: Sequence[ColumnProfile], classes: Sequence[str]
) -> AmbiguousInputError:
    """R and scikit-learn sort «Sí» and «no», or «2» and «10», differently: offer both orders."""
    orders = [sorted(classes, key=lambda c: get_natural_sort_key(c.casefold())), sorted(classes)]
    if len(classes) == 2:
        orders.append(orders[0][::-1])
    resolutions = []
    for order in dict.fromkeys(map(tuple, orders)):
        by_class = dict(zip(order, profiles, strict=True))
        model = _build_model(by_class, "probability", is_explicit=True)
        samples = tuple(f"{profile.name}: {label}" for label, profile in by_class.items())
        resolutions.append(Resolution({"models": (model,)}, ", ".join(order), samples[:4]))
    return AmbiguousInputError(
        f"Los nombres de {format_quoted_list([profile.name for profile in profiles])} no dicen de "
        "qué clase es cada probabilidad. ¿En qué orden van las clases? Si es otro, haz que cada "
        "nombre termine en su clase.",
        "probabilities",
        resolutions,
    )
