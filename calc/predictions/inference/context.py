"""`InferenceContext`: the columns' roles, inferred lazily in the order in which checks run."""

from functools import cached_property

import numpy as np

from calc.parsing.vocabulary import MISSING_MARKERS, infer_header_role, is_group_header
from calc.predictions.dataset import MODEL_LETTERS, Codes, Indices, Mask
from calc.predictions.inference import row_structure
from calc.predictions.inference.class_columns import resolve_class_columns
from calc.predictions.inference.model_columns import ModelFinder
from calc.predictions.inference.profiles import ColumnProfile
from calc.predictions.inference.questions import AmbiguousInputError
from calc.predictions.inference.score_relations import infer_score_unit
from calc.predictions.inference.truth_column import (
    build_missing_truth_error,
    find_truth_candidates,
    validate_indicator_columns,
)
from calc.predictions.loading.labels import Labels, encode_labels, parse_labels
from calc.predictions.loading.long_format import split_by_model
from calc.predictions.loading.mapping import (
    ClassColumn,
    ColumnMapping,
    LoadOptions,
    ModelMapping,
    get_model_field,
    rename_columns,
)
from calc.predictions.loading.row_filters import match_tuning_filter, select_used_rows
from calc.predictions.tables.columns import encode_identifiers
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote

_MAX_PAIRING_CANDIDATES = 4


class InferenceContext:
    """A property may be read only after the checks of the properties that it uses have passed."""

    def __init__(self, source: Table, partial: ColumnMapping, options: LoadOptions) -> None:
        self.source, self._partial, self.options = source, partial, options

    @cached_property
    def partial(self) -> ColumnMapping:
        """What was specified, with exact column names."""
        mapping = rename_columns(
            self._expand_vector_column(self._partial),
            lambda name, field: self.source.get_column(name, field).name,
        )
        for field, names in _list_assignments(mapping).items():
            if field not in ("truth", "row_filter") and mapping.truth in names:
                message = f"{quote(mapping.truth or '')} ya es la clase real. Elige otra columna."
                raise InputError(message, field)
        return mapping

    def _expand_vector_column(self, mapping: ColumnMapping) -> ColumnMapping:
        """A column of vectors was read as `name[0]`, `name[1]`…, and its name stands for them."""
        if not mapping.models:
            return mapping
        first, *others = mapping.models
        name = ",".join(column.name for column in first.probabilities or ()) or first.scores
        entries = [
            ClassColumn(c.name) for c in self.source.columns if c.name.startswith(f"{name}[")
        ]
        if not entries or entries[0].name != f"{name}[0]":
            return mapping
        scores = first.scores if first.probabilities else None
        first = first._replace(scores=scores, probabilities=tuple(entries))
        return mapping._replace(models=(first, *others))

    @cached_property
    def table(self) -> Table:
        """The rows that will be loaded."""
        return select_used_rows(self.source, self.partial, self.options)

    @cached_property
    def model_blocks(self) -> list[Indices]:
        """The rows of each model of a long table; empty for any other table."""
        name = self.partial.model_name
        return split_by_model(self.table, name).rows if name else []

    @cached_property
    def _case_rows(self) -> Mask:
        mask = ~match_tuning_filter(self.table, self.partial)
        if self.model_blocks:
            is_first_model = np.zeros_like(mask)
            is_first_model[self.model_blocks[0]] = True
            mask = mask & is_first_model if (mask & is_first_model).any() else is_first_model
        return mask

    @cached_property
    def cases(self) -> Table:
        """The evaluated rows of the first model, which the profiles describe."""
        return self.table.select_rows(self._case_rows)

    @cached_property
    def profiles(self) -> dict[str, ColumnProfile]:
        rows, has_headers = self.cases.get_sample_rows(), self.cases.origin != "memory"
        return {c.name: ColumnProfile(c, rows, c.name * has_headers) for c in self.cases.columns}

    @cached_property
    def has_specified_models(self) -> bool:
        """Specifying one column of a model specifies all the columns to evaluate."""
        return any(model.column_names for model in self.partial.models)

    @cached_property
    def _unassigned(self) -> list[ColumnProfile]:
        assignments = _list_assignments(self.partial._replace(row_filter=None, tuning_filter=()))
        names = {name for names in assignments.values() for name in names}
        return [profile for name, profile in self.profiles.items() if name not in names]

    @cached_property
    def truth_candidates(self) -> list[ColumnProfile]:
        self._validate_empty_columns()
        if self.partial.truth:
            return [self.profiles[self.partial.truth]]
        predictions = [self.profiles[m.labels] for m in self.partial.models if m.labels]
        candidates = find_truth_candidates(self._unassigned, predictions)
        if self.partial.truth is None:
            self._validate_truth_is_unassigned(predictions)
        if not candidates or self.partial.truth == "":
            raise build_missing_truth_error()
        validate_indicator_columns(candidates)
        return candidates

    def _validate_truth_is_unassigned(self, predictions: list[ColumnProfile]) -> None:
        """Assigning the evident truth to another field must not make another column the truth."""
        for field in ("unit", "group", "model_name", "weight", "frequency"):
            profile = self.profiles.get(getattr(self.partial, field) or "")
            if profile is None or profile.role != "truth":
                continue
            if find_truth_candidates([*self._unassigned, profile], predictions) == [profile]:
                raise InputError(
                    f"{quote(profile.name)} parece la clase real. Elige otra columna, o indica "
                    "cuál tiene la clase real.",
                    field,
                )

    def _validate_empty_columns(self) -> None:
        """No column may be inferred in place of one that has the expected header and no data."""
        if not (empty := set(map(infer_header_role, self.source.empty_column_names))):
            return
        filled = {profile.role for profile in self.profiles.values()}
        outputs = {"score", "prediction"}
        if not self.partial.truth and "truth" in empty - filled:
            raise InputError(self.source.describe_empty_columns(), "truth")
        if not self.has_specified_models and empty & outputs and not filled & outputs:
            raise InputError(self.source.describe_empty_columns(), get_model_field("scores"))

    @property
    def truth(self) -> ColumnProfile:
        return self.truth_candidates[0]

    @cached_property
    def _truth_labels(self) -> Labels:
        return parse_labels(self.table, self.truth.name, "truth")

    @cached_property
    def classes(self) -> list[str]:
        """The names of the true classes."""
        pairs = zip(self._truth_labels.keys, self._truth_labels.names, strict=True)
        return [name for key, name in pairs if key not in MISSING_MARKERS]

    @cached_property
    def y_true(self) -> Codes:
        """The truth's codes for the rows of `cases`."""
        return self._truth_labels.codes[self._case_rows]

    @cached_property
    def group_candidates(self) -> list[ColumnProfile]:
        """The columns named as a group, if no group was specified."""
        return [
            profile
            for profile in self._unassigned
            if self.partial.group is None
            and profile is not self.truth
            and is_group_header(profile.header)
        ]

    @cached_property
    def group(self) -> ColumnProfile | None:
        if self.partial.group:
            return self.profiles[self.partial.group]
        usable = [
            profile
            for profile in self.group_candidates
            if len(profile.distinct_cells) > 1
            and encode_labels(self.table.get_column(profile.name))
        ]
        return usable[0] if len(usable) == 1 else None

    @cached_property
    def model_candidates(self) -> list[ColumnProfile]:
        conditions = (*(self.partial.row_filter or ()), *self.partial.tuning_filter)
        names = {self.truth.name, self.group and self.group.name, *(c.column for c in conditions)}
        return [profile for profile in self._unassigned if profile.name not in names]

    @cached_property
    def model_finder(self) -> ModelFinder:
        partial = self.partial._replace(group=self.group.name) if self.group else self.partial
        return ModelFinder(self.model_candidates, self.truth, self.classes, partial)

    @cached_property
    def model_proposal(self) -> list[ModelMapping] | AmbiguousInputError:
        if not self.has_specified_models:
            return self.model_finder.find_models()
        first, *others = _validate_model_order(self.partial.models)
        if first.probabilities:
            resolved = resolve_class_columns(first.probabilities, self.profiles, self.classes)
            if isinstance(resolved, AmbiguousInputError):
                return resolved
            first = first._replace(probabilities=resolved.probabilities, unit=resolved.unit)
        return [first, *others]

    @cached_property
    def models(self) -> list[ModelMapping]:
        assert isinstance(self.model_proposal, list)
        if self.partial.model_name and self.model_proposal[1:]:
            raise InputError(
                f"Los modelos ya los distingue {quote(self.partial.model_name)}: elige una sola "
                "puntuación o clase predicha, la misma para todos.",
                "model_name",
            )
        return [self._complete_model(*pair) for pair in enumerate(self.model_proposal)]

    def _complete_model(self, index: int, model: ModelMapping) -> ModelMapping:
        if not model.scores:
            return model
        scores, positive_label = self.profiles[model.scores], self.partial.positive_label
        if model.labels and not positive_label and len(self.classes) > 2:
            # With several classes, a single score is of no use beside the labels.
            count = len(self.profiles[model.labels].classes)
            is_confidence = count > 2 and scores.has_confidence_range(len(self.classes))
            if is_confidence or positive_label == "" or self.partial.class_order:
                return model._replace(scores=None)
        column = self.table.get_column(model.scores)
        numbers = self.table.get_numbers(column, get_model_field("scores", index))
        return model._replace(unit=infer_score_unit(scores.header, numbers.values))

    @cached_property
    def unused(self) -> list[ColumnProfile]:
        """The columns with no role, and the group if it was only inferred."""
        names = {self.truth.name, *(name for model in self.models for name in model.column_names)}
        names |= {condition.column for condition in self.partial.row_filter or ()}
        return [profile for profile in self._unassigned if profile.name not in names]

    @cached_property
    def repeated_identifier(self) -> tuple[ColumnProfile, Indices] | None:
        """The specified unit, or else an unused identifier that repeats, with its codes."""
        if name := self.partial.unit:
            return self.profiles[name], encode_identifiers(self.profiles[name].column)
        unused = [profile for profile in self.unused if profile is not self.group]
        return row_structure.find_repeated_identifier(unused, self.y_true) if unused else None

    def find_repeated_sequence(self, blocks: Labels) -> Codes | None:
        """Return the true labels that all `blocks` share, unless row order alone explains them."""
        sequence = row_structure.find_shared_sequence(blocks, self.y_true)
        if sequence is None or not row_structure.is_regular(sequence):
            return sequence
        has_unique_identifier = not self.repeated_identifier and any(
            p.is_identifier and len(p.distinct_cells) == len(p.cells) for p in self.unused
        )
        if not has_unique_identifier and not row_structure.is_sorted(self.y_true):
            return sequence
        model = self.models[0]
        column = self.cases.get_column(model.column_names[-1])
        if model.scores or model.probabilities:
            outputs = self.cases.get_numbers(column, get_model_field("scores")).values
        else:
            outputs = encode_identifiers(column).astype(np.float64)
        return sequence if row_structure.has_correlated_outputs(blocks, sequence, outputs) else None

    def _find_pairing_identifier(self) -> str:
        """Return the unused column that best matches the cases of a long table's models."""
        if len(self.model_blocks) < 2:
            return ""
        candidates = [
            profile
            for profile in self.unused
            if profile.role in (None, "index")
            and not profile.is_fractional
            and (profile.role or 2 * len(profile.distinct_cells) > len(profile.cells))
        ]
        candidates.sort(key=lambda profile: profile.role is None)
        ranks = {}
        for profile in candidates[:_MAX_PAIRING_CANDIDATES]:
            codes = encode_identifiers(self.table.get_column(profile.name))
            first, second = (
                np.bincount(codes[rows] + 1, minlength=codes.max() + 2) > 0
                for rows in self.model_blocks[:2]
            )
            is_consistent = row_structure.has_constant_truth(codes, self._truth_labels.codes)
            is_shared = 2 * np.count_nonzero(first & second) > min(first.sum(), second.sum())
            if is_shared and (is_consistent or profile.role):
                ranks[profile.name] = is_consistent, int(first.sum())
        return max(ranks, key=ranks.__getitem__, default="")

    @cached_property
    def column_mapping(self) -> ColumnMapping:
        """`partial` with every column's role filled in."""
        mapping = self.partial._replace(
            truth=self.truth.name,
            models=tuple(self.models),
            group=self.group.name if self.group else "",
            identifier=self._find_pairing_identifier(),
        )
        if self.group and (groups := encode_labels(self.group.column)):
            units = self.repeated_identifier[1] if self.repeated_identifier else None
            sequence = self.find_repeated_sequence(groups)
            return mapping._replace(
                group_role=row_structure.infer_group_role(groups, self.y_true, units, sequence)
            )
        return mapping


def _list_assignments(mapping: ColumnMapping) -> dict[str, list[str]]:
    """Return the column names that `mapping` specifies, by field."""
    assignments: dict[str, list[str]] = {}

    def record_name(name: str, field: str) -> str:
        assignments.setdefault(field, []).append(name)
        return name

    rename_columns(mapping, record_name)
    return assignments


def _validate_model_order(specified: tuple[ModelMapping, ...]) -> list[ModelMapping]:
    """Return the `specified` models without the trailing empty ones; refuse any other gap."""
    models = list(specified)
    if models[0].scores and models[0].probabilities:
        raise InputError(
            "Un modelo lleva una puntuación o una probabilidad por clase, no las dos cosas.",
            "probabilities",
        )
    while not models[-1].column_names:
        models.pop()
    for index, model in enumerate(models):
        if not model.column_names:
            raise InputError(
                f"Hay un modelo {MODEL_LETTERS[len(models) - 1]}, pero falta el "
                f"{MODEL_LETTERS[index]}. Elige los modelos por orden.",
                get_model_field("scores", index),
            )
    return models
