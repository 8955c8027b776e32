"""Inference of the columns that hold the models' outputs, when none was specified."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from calc.parsing.vocabulary import (
    find_model_words,
    has_only_role_words,
    is_count_header,
    is_logit_header,
    is_probability_header,
    is_weight_header,
    split_words,
)
from calc.predictions.dataset import MAX_MODELS
from calc.predictions.inference.class_columns import (
    build_class_order_question,
    find_class_columns,
    group_by_prefix,
    infer_class_unit,
)
from calc.predictions.inference.profiles import ColumnProfile, get_class_key
from calc.predictions.inference.questions import AmbiguousInputError, Resolution
from calc.predictions.inference.row_structure import has_split_values
from calc.predictions.inference.score_relations import compute_rank_z, find_threshold_side
from calc.predictions.loading.mapping import ColumnMapping, ModelMapping, get_model_field
from calc.text.errors import InputError, quote

type Profiles = Mapping[str, ColumnProfile]

_MAX_SUGGESTED_GROUP_VALUES = 30
_MAX_SUGGESTED_GROUPS = 4
_CLEAR_Z = 3.5
_MIN_ROWS_PER_LABEL = 5


def can_produce_labels(model: ModelMapping, labels: ColumnProfile, profiles: Profiles) -> bool:
    """Whether `labels` could derive from the scores or the class probabilities of `model`."""
    if model.scores:
        scores = profiles[model.scores]
        return _has_threshold(scores, labels) or scores.has_confidence_range(len(labels.classes))
    columns = model.probabilities or ()
    numbers = np.array([profiles[column.name].numbers for column in columns])
    is_beaten = numbers < numbers.max(axis=0)
    is_argmax = not any(
        is_beaten[index][labels.class_keys == get_class_key(column.label)].any()
        for index, column in enumerate(columns)
    )
    return (is_argmax and len(columns) > 1) or (
        len(columns) <= 2 and _has_threshold(profiles[columns[0].name], labels)
    )


def _has_threshold(scores: ColumnProfile, labels: ColumnProfile) -> bool:
    is_valid = ~np.isnan(scores.numbers) & (labels.class_keys != "")
    numbers, keys = scores.numbers[is_valid], labels.class_keys[is_valid]
    sides = [find_threshold_side(numbers, keys == key) for key in set(keys)]
    return not sides or "high" in sides


def is_possible_model(profile: ColumnProfile, truth: ColumnProfile) -> bool:
    """Whether an unused column is named, scaled or associated with `truth` as a model's is."""
    if profile.role == "truth" or profile.is_identifier or len(profile.keys) < 2:
        return False
    if profile.has_classes_of(truth):
        hits = np.mean(profile.class_keys == truth.class_keys)
        is_generic = profile.is_numeric or profile.classes <= {"yes", "no"}
        margin = 1.5 / len(truth.cells) ** 0.5
        chance = sum(
            np.mean(profile.class_keys == key) * np.mean(truth.class_keys == key)
            for key in truth.classes
        )
        return profile.role == "prediction" or not is_generic or bool(hits > chance + margin)
    if not profile.is_numeric:
        return False
    if _is_named_score(profile, truth) or (profile.is_fractional and profile.is_within_unit):
        return True
    is_first_class = truth.class_keys == min(truth.classes, default="")
    return (
        len(truth.classes) == 2 and abs(compute_rank_z(profile.numbers, is_first_class)) > _CLEAR_Z
    )


def _is_rating(profile: ColumnProfile, truth: ColumnProfile) -> bool:
    """Whether its numbers rate the cases, if only from 1 to 5, rather than encode the classes."""
    has_more_values = len(profile.classes) > max(len(truth.classes), 2)
    is_scale = profile.is_numeric and has_more_values and not profile.has_classes_of(truth)
    return profile.is_fractional or is_scale


def _has_all_classes(profile: ColumnProfile, truth: ColumnProfile) -> bool:
    """A scale from 0 to 5 looks like the labels 0 and 1 with a few typos."""
    return profile.has_labels and truth.classes <= profile.classes


def _is_named_score(profile: ColumnProfile, truth: ColumnProfile) -> bool:
    """«CreditScore» or «EstimatedSalary» is a feature; «score_rf» from 0 to 1 is a score."""
    if profile.role == "prediction":
        is_score = _is_rating(profile, truth) and not _has_all_classes(profile, truth)
    else:
        is_score = profile.role == "score" and profile.is_numeric
    tests = (has_only_role_words, is_probability_header, is_logit_header)
    return is_score and (any(test(profile.header) for test in tests) or profile.is_within_unit)


class ModelFinder:
    """Finds models among the `unassigned` columns. `classes` are the names of the true classes."""

    def __init__(
        self,
        unassigned: Sequence[ColumnProfile],
        truth: ColumnProfile,
        classes: Sequence[str],
        partial: ColumnMapping,
    ) -> None:
        self._truth, self._classes, self._partial = truth, classes, partial
        self._profiles = {profile.name: profile for profile in unassigned}
        self._declined = partial.models[0] if partial.models else ModelMapping()
        """Each of its attributes is `None`, or empty if the user declined that kind of column."""

    @cached_property
    def _class_models(self) -> list[ModelMapping]:
        return find_class_columns(list(self._profiles.values()), self._classes)

    @cached_property
    def _single_columns(self) -> list[ColumnProfile]:
        names = {name for model in self._class_models for name in model.column_names}
        return [profile for name, profile in self._profiles.items() if name not in names]

    @cached_property
    def _data_columns(self) -> list[ColumnProfile]:
        singles = self._single_columns
        return [p for p in singles if not p.is_identifier and not has_split_values(p.keys)]

    def find_models(self) -> list[ModelMapping] | AmbiguousInputError:
        """Return the columns named as scores or predictions, or else the only column left."""
        truth, declined, class_models = self._truth, self._declined, self._class_models
        if self._has_sibling_truths():
            return self.build_question(self._list_usable_models(split_class_models=True))
        is_ordinal = bool(self._partial.class_order)
        labeled = [
            profile
            for profile in self._single_columns
            if (profile.role == "prediction" or (is_ordinal and profile.role == "score"))
            and profile.has_classes_of(truth)
            and declined.labels is None
        ]
        scores = [p for p in self._single_columns if _is_named_score(p, truth) and p not in labeled]
        if not class_models and declined.probabilities is None:
            # «p0» and «p1» that sum to 1 are one model, but nothing says which class «p0» is.
            columns = [
                profile for profile in scores or self._single_columns if profile.is_fractional
            ]
            if len(columns) == len(self._classes) > 1 and infer_class_unit(columns):
                return build_class_order_question(columns, self._classes)
        is_multiclass = len(truth.classes) > 2 and not self._partial.positive_label
        if declined.scores is not None:
            scored = []
        elif class_models and declined.probabilities is None:
            scored = class_models
        elif is_multiclass and any(len(labels.classes) > 2 for labels in labeled):
            scored = []
        else:
            scores = scores or self._find_label_source(labeled)
            scored = [ModelMapping(scores=profile.name) for profile in scores]
        if not (models := self._pair_labels(scored, labeled)):
            return self._find_only_column()
        # «score_0» and «score_1» may be one model or two; only one model can have class columns.
        prefixes = group_by_prefix(
            [self._profiles[m.scores] for m in scored if m.scores], self._classes
        )
        has_class_suffixes = any(len(columns) > 1 for columns in prefixes.values())
        has_several_class_models = is_multiclass and class_models[1:] and scored
        if has_class_suffixes or has_several_class_models or not self._are_alike(models):
            return self.build_question(models)
        return models

    def _find_label_source(self, labeled: Sequence[ColumnProfile]) -> list[ColumnProfile]:
        """Return the only decimal column that one threshold turns into the only binary labels."""
        if len(labeled) != 1 or not len(labeled[0].classes) == len(self._truth.classes) == 2:
            return []
        [labels] = labeled
        if min(np.sum(labels.class_keys == key) for key in labels.classes) < _MIN_ROWS_PER_LABEL:
            return []
        sources = [
            profile
            for profile in self._data_columns
            if profile.role in (None, "score")
            and profile.is_fractional
            and len(profile.keys) > 2
            and not np.isnan(profile.numbers).any()
            and _has_threshold(profile, labels)
        ]
        return sources if len(sources) == 1 else []

    def _has_sibling_truths(self) -> bool:
        """Whether «true_perro» stands beside the truth «true_gato», each with its own score."""
        prefix = split_words(self._truth.header)[:-1]
        return bool(prefix) and any(
            profile.role == self._truth.role == "truth"
            and split_words(profile.header)[:-1] == prefix
            for profile in self._single_columns
        )

    def _pair_labels(
        self, scored: list[ModelMapping], labeled: list[ColumnProfile]
    ) -> list[ModelMapping]:
        """Join labels to a scored model if each is the other's only fit."""
        fits = [
            (model, labels.name)
            for model in scored
            for labels in labeled
            if can_produce_labels(model, labels, self._profiles)
        ]
        pairs = {
            model: name
            for model, name in fits
            if sum(model is other or name == other_name for other, other_name in fits) == 1
        }
        unpaired = [ModelMapping(labels=p.name) for p in labeled if p.name not in pairs.values()]
        return [model._replace(labels=pairs.get(model)) for model in scored] + unpaired

    def _are_alike(self, models: Sequence[ModelMapping]) -> bool:
        """Whether `models` differ only by a tag in their names, not by kind or scale."""
        kinds = {
            (
                *map(bool, (model.labels, model.scores, model.probabilities)),
                *find_model_words(model.column_names[-1])[:1],
                self._profiles[model.scores].is_within_unit if model.scores else model.unit,
            )
            for model in models
        }
        return len(kinds) == 1 and len(models) <= MAX_MODELS

    def _list_usable_models(self, split_class_models: bool = False) -> list[ModelMapping]:
        """Return whatever could be a model's output, the likeliest first."""
        class_models, columns = self._class_models, self._data_columns
        if split_class_models:
            names = [name for model in class_models for name in model.column_names]
            class_models, columns = [], [*map(self._profiles.__getitem__, names), *columns]
        labels = [profile for profile in columns if profile.has_classes_of(self._truth)]
        scores = [profile for profile in columns if profile.is_numeric and profile not in labels]
        models = [
            *class_models,
            *(ModelMapping(scores=profile.name) for profile in scores if profile.is_within_unit),
            *(ModelMapping(labels=profile.name) for profile in labels),
            *(
                ModelMapping(scores=profile.name)
                for profile in scores
                if not profile.is_within_unit
            ),
        ]
        if not models:
            raise InputError(
                "Ninguna columna tiene puntuaciones, ni las mismas clases que "
                f"{quote(self._truth.name)}. Añade una con lo que dijo el modelo.",
                get_model_field("scores"),
            )
        return models

    def _find_only_column(self) -> list[ModelMapping] | AmbiguousInputError:
        if len(self._data_columns) == 1 and not self._class_models:
            [profile] = self._data_columns
            scores, labels = ModelMapping(scores=profile.name), ModelMapping(labels=profile.name)
            is_score = _is_rating(profile, self._truth)
            is_declined = (self._declined.scores if is_score else self._declined.labels) is not None
            if not (
                is_declined or is_weight_header(profile.header) or is_count_header(profile.header)
            ):
                if not (is_score and _has_all_classes(profile, self._truth)):
                    return [scores if is_score else labels]
                return AmbiguousInputError(
                    f"¿Qué hay en {quote(profile.name)}?",
                    get_model_field("scores"),
                    [
                        profile.build_resolution({"models": (scores,)}, "Una puntuación"),
                        profile.build_resolution({"models": (labels,)}, "La clase predicha"),
                    ],
                )
        return self.build_question(self._list_usable_models())

    def build_question(self, models: Sequence[ModelMapping]) -> AmbiguousInputError:
        """Ask which of `models`, or of the other possible models, to evaluate."""
        names = {name for model in models for name in model.column_names}
        others = [
            ModelMapping(labels=p.name) if p.has_classes_of(self._truth) else ModelMapping(p.name)
            for p in self._data_columns
            if p.name not in names and is_possible_model(p, self._truth)
        ]
        singles = {m: build_model_resolution(m, self._profiles) for m in (*models, *others)}
        resolutions = list(singles.values())
        if 1 < len(models) <= MAX_MODELS and not any(model.probabilities for model in models[1:]):
            label = "Cada una es un modelo: compáralos"
            samples = tuple(model.column_names[-1] for model in models) if others else ()
            resolutions.append(Resolution({"models": tuple(models)}, label, samples))
        resolutions += self._suggest_confidence_model(models)
        selectable = [each for model, each in singles.items() if not model.probabilities]
        return AmbiguousInputError(
            "¿Qué columna tiene lo que dijo el modelo?",
            get_model_field("scores"),
            resolutions,
            selectable if selectable[1:] else (),
            self._suggest_groups(),
        )

    def _suggest_confidence_model(self, models: Sequence[ModelMapping]) -> list[Resolution]:
        """Offer multiclass labels and a score within 0 to 1 as one model."""
        if len(models) != 2 or len(self._truth.classes) <= 2 or self._partial.positive_label:
            return []
        scores, labels = models[0].scores, models[1].labels
        if not (scores and labels and self._profiles[scores].is_within_unit):
            return []
        label = "Un solo modelo: la clase predicha y su confianza"
        changes = {"models": (ModelMapping(scores, labels),), "positive_label": ""}
        return [Resolution(changes, label, (labels, scores))]

    def _suggest_groups(self) -> list[Resolution]:
        candidates = [
            profile
            for profile in self._data_columns
            if self._partial.group is None
            and profile.has_labels
            and profile.role is None
            and 1 < len(profile.keys) <= min(_MAX_SUGGESTED_GROUP_VALUES, len(profile.cells) / 2)
            and not is_possible_model(profile, self._truth)
        ]
        candidates.sort(key=lambda profile: profile.is_numeric)
        return [p.build_resolution({"group": p.name}) for p in candidates[:_MAX_SUGGESTED_GROUPS]]


def build_model_resolution(model: ModelMapping, profiles: Profiles) -> Resolution:
    names = model.column_names
    return profiles[names[0]].build_resolution({"models": (model,)}, ", ".join(names))
