"""Ambiguity checks on rows that must not be pooled: splits, stacked models and repeated cases."""

from collections.abc import Iterator

import numpy as np

from calc.parsing.vocabulary import (
    find_split_kind,
    get_polarity,
    is_fold_header,
    is_model_name_header,
)
from calc.predictions.dataset import MAX_GROUPS, MAX_MODELS
from calc.predictions.inference import row_structure, split_evidence
from calc.predictions.inference.context import InferenceContext
from calc.predictions.inference.profiles import ColumnProfile, get_class_key
from calc.predictions.inference.questions import AmbiguousInputError, Question, Resolution
from calc.predictions.loading.classes import count_codes
from calc.predictions.loading.labels import BLANK, Labels, encode_labels
from calc.predictions.loading.mapping import Condition
from calc.text.errors import quote
from calc.text.wording import format_count, format_integer, format_quoted_list

_MAX_FULL_SCANS = 20
_MAX_FILTER_RESOLUTIONS = 8
_MIN_GROUP_SIZE = 20
_SPLIT_RANKS = {"test": 0, "validation": 1, None: 2, "training": 3}


def _list_categorical_columns(context: InferenceContext) -> list[ColumnProfile]:
    """A decimal column counts if its values repeat, as a hyperparameter's do."""
    return [
        profile
        for profile in context.unused
        if (count := len(profile.distinct_cells)) <= MAX_GROUPS
        and (2 * count <= len(profile.cells) or not profile.is_fractional)
    ]


def _build_filter_changes(context: InferenceContext, name: str, values: str) -> dict[str, object]:
    return {"row_filter": (*(context.partial.row_filter or ()), Condition(name, values))}


def _iter_group_resolutions(
    context: InferenceContext, name: str, label: str
) -> Iterator[Resolution]:
    """Offer the column `name` as the group, unless another was specified."""
    if not context.partial.group:
        yield Resolution({"group": name}, label)


def check_data_splits(context: InferenceContext) -> Question:
    """Ask which rows to evaluate if an unused column marks training, validation or test rows."""
    if context.partial.row_filter == ():
        return None
    for profile in _list_categorical_columns(context):
        header = "" if profile.role == "truth" else profile.header
        fitted_key = split_evidence.find_fitted_value(context, profile)
        leading_key = split_evidence.find_leading_value(context, profile)
        # «stress_test» may be a clinical flag, so its name counts only with a holdout share.
        needs_share = leading_key or (
            row_structure.is_flag(profile.keys) and find_split_kind(header)
        )
        if not (fitted_key or needs_share or row_structure.is_split(header, profile.keys)):
            continue
        if (labels := encode_labels(profile.column)) is None:
            continue
        if sum(map(bool, counts := count_codes(labels.codes))) < 2:
            continue
        is_named = row_structure.is_split(header, labels.keys)
        if is_named or fitted_key or (needs_share and split_evidence.has_holdout_share(counts)):
            training_key = fitted_key or ("" if is_named else leading_key)
            return _build_split_question(context, labels, counts, training_key, is_named)
    return None


def _build_split_question(
    context: InferenceContext, labels: Labels, counts: list[int], fitted_key: str, is_named: bool
) -> AmbiguousInputError:
    """`is_named` tells a split by its words from one by its values, which may be subgroups."""
    name = labels.column.name
    is_training_flag = find_split_kind(name) == "training"

    def rank_value(code: int) -> tuple[int, bool]:
        key = labels.keys[code]
        kind = "training" if get_class_key(key) == fitted_key != "" else find_split_kind(key)
        return _SPLIT_RANKS[kind], (get_polarity(key) == "yes") == is_training_flag

    values = {labels.names[c]: counts[c] for c in sorted(range(len(labels.keys)), key=rank_value)}
    values |= {"": counts[BLANK]} if counts[BLANK] else {}
    resolutions = [
        Resolution(
            _build_filter_changes(context, name, value),
            f"Solo {name} = {value}" if value else f"Solo {name} en blanco",
            (format_count(count, "fila", "filas"),),
        )
        for value, count in values.items()
    ]
    group_label = "Cada parte por separado" if is_named else "Son subgrupos: una cifra por cada uno"
    pooled = _build_filter_changes(context, name, ",".join(values))
    return AmbiguousInputError(
        f"{quote(name)} {'parece' if is_named else 'podría'} separar las filas de entrenamiento de "
        "las de prueba, y juntarlas daría un resultado optimista. ¿Qué filas se evalúan?",
        "row_filter",
        [
            *resolutions[:_MAX_FILTER_RESOLUTIONS],
            *_iter_group_resolutions(context, name, group_label),
            Resolution(
                pooled if context.partial.row_filter else {"row_filter": ()}, "Todas juntas"
            ),
        ],
    )


def check_stacked_models(context: InferenceContext) -> Question:
    """Ask whether blocks of rows with the same cases are models or repetitions."""
    partial = context.partial
    if partial.model_name == "" or (partial.model_name and partial.unit is not None):
        return None
    columns = [
        profile
        for profile in _list_categorical_columns(context)
        if len(profile.distinct_cells) > 1 and not is_fold_header(profile.header)
    ]
    if not columns:
        return None
    identifier, codes = context.repeated_identifier or (None, None)
    is_fully_sampled = len(context.truth.cells) == context.cases.row_count
    columns = [
        profile
        for profile in sorted(columns, key=lambda p: not is_model_name_header(p.header))
        if profile is not identifier
        and (
            identifier
            or is_fully_sampled
            or is_model_name_header(profile.header)
            or row_structure.has_block_layout(profile)
        )
    ]
    for profile in columns[:_MAX_FULL_SCANS]:
        if (blocks := encode_labels(profile.column)) is None or len(blocks.keys) < 2:
            continue
        if is_model_name_header(profile.header):
            return _build_stack_question(context, blocks, identifier)
        # With a specified unit, numbered blocks are its repetitions.
        if partial.unit and row_structure.is_numbered(blocks.keys):
            continue
        if codes is not None and row_structure.has_same_cases(blocks, codes, context.y_true):
            return _build_stack_question(context, blocks, identifier)
        if context.find_repeated_sequence(blocks) is not None:
            return _build_stack_question(context, blocks, None)
    return None


def _build_stack_question(
    context: InferenceContext, blocks: Labels, identifier: ColumnProfile | None
) -> AmbiguousInputError:
    name, resolutions = blocks.column.name, []
    model_name = context.partial.model_name or ""
    if model_name:
        # Only one column can name the models, so a second one is resolved by a filter.
        resolutions += [
            Resolution(_build_filter_changes(context, name, value), f"Evalúa solo {name} = {value}")
            for value in blocks.names[:_MAX_FILTER_RESOLUTIONS]
        ]
    elif len(blocks.keys) <= MAX_MODELS:
        samples = tuple(blocks.names[:4])
        resolutions.append(Resolution({"model_name": name}, "Modelos: compáralos", samples))
    if identifier:
        changes = {"unit": identifier.name, "model_name": model_name}
        label = f"Repeticiones: cada {identifier.name} es un solo caso"
        resolutions.append(Resolution(changes, label))
    elif not model_name:
        first = blocks.names[next(code for code in blocks.codes if code != BLANK)]
        label = f"Repeticiones: evalúa solo {name} = {first}"
        resolutions.append(Resolution(_build_filter_changes(context, name, first), label))
    return AmbiguousInputError(
        f"Los mismos casos parecen repetirse para cada valor de {quote(name)}: "
        f"{format_quoted_list(blocks.names, max_items=3)}. ¿Qué son?",
        "row_filter" if model_name else "model_name",
        [
            *resolutions,
            *_iter_group_resolutions(context, name, "Grupos: una cifra por cada uno"),
            Resolution(
                {"model_name": model_name, "unit": context.partial.unit or ""},
                "Casos distintos: van todos juntos",
            ),
        ],
    )


def check_repeated_cases(context: InferenceContext) -> Question:
    """Ask whether the rows that share a value of an unused identifier are one unit."""
    if context.partial.unit is not None or not context.repeated_identifier:
        return None
    profile, codes = context.repeated_identifier
    count, row_count = int(codes.max()) + 1, int(np.count_nonzero(codes >= 0))
    if context.group and context.column_mapping.group_role == "model":
        # Models are never pooled, so only repetition within a model matters.
        groups = encode_labels(context.group.column)
        if groups and np.bincount(codes[codes >= 0]).max() <= len(groups.keys):
            return None
    name = profile.name
    is_group_like = count <= MAX_MODELS or row_count / _MIN_GROUP_SIZE >= count <= MAX_GROUPS
    group = _iter_group_resolutions(context, name, "No: son grupos o pliegues")
    return AmbiguousInputError(
        f"{quote(name)} se repite: tiene {format_integer(count)} valores en "
        f"{format_count(row_count, 'fila', 'filas')}. ¿Son del mismo caso las filas que lo "
        "comparten?",
        "unit",
        [
            profile.build_resolution(
                {"unit": name}, "Sí: los intervalos cuentan cada caso una vez"
            ),
            *(group if is_group_like else ()),
            Resolution({"unit": ""}, "No: cada fila es un caso independiente"),
        ],
    )
