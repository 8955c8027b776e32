"""Tests of how a column organizes the rows: data splits, stacked models, repeated cases, folds."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from operator import eq, ne

import numpy as np

from calc.parsing.vocabulary import (
    find_split_kind,
    get_polarity,
    is_bare_split_term,
    is_fold_header,
    is_model_name_header,
    is_split_header,
    is_unit_header,
)
from calc.predictions.dataset import MAX_GROUPS, MAX_MODELS, Codes, Floats, Indices
from calc.predictions.inference.profiles import ColumnProfile
from calc.predictions.loading.labels import BLANK, Labels, count_decimals
from calc.predictions.loading.mapping import GroupRole
from calc.predictions.tables.columns import encode_identifiers

_MAX_SPLIT_VALUES = 8
_MIN_BLOCK_SIZE = 4
_MIN_UNIT_COUNT = 8
_MAX_UNIT_SIZE = 50
_MAX_DISTINCT_SHARE = 0.8
"""A column with a greater share of distinct values is essentially unique."""
_MAX_FULL_SCANS = 4
_MIN_TRUTH_AGREEMENT = 0.9
_MIN_EXPECTED_CHANGES = 12
_MAX_CHANGE_RATIO = 0.15
_MIN_CODE_ALTERNATIONS = 3
_MIN_CORRELATION_Z = 2.5
_DATE_OR_TIME = re.compile(
    r"(\d{4}[-/.]\d\d?([-/.]\d\d?)?|\d\d?[-/.](\d\d?|[a-z]{3})[-/.]\d{2,4}|\d\d?:\d\d(:\d\d)?)"
    r"([ t].*)?"
)


def has_split_values(keys: Collection[str]) -> bool:
    """Whether at least half of a column's label `keys` are words for training, validation or test.

    >>> has_split_values(["entreno", "prueba"]), has_split_values(["train", "car", "bus"])
    (True, False)
    """
    if not 0 < len(keys) <= _MAX_SPLIT_VALUES:
        return False
    kinds = [find_split_kind(key) for key in keys]
    # A free-text note such as «repetir la prueba» counts only beside a contrasting split.
    if "training" in kinds or (all(kinds) and len(set(kinds)) > 1):
        return 2 * sum(map(bool, kinds)) >= len(keys)
    return 2 * sum(map(is_bare_split_term, keys)) >= len(keys)


def is_flag(keys: Collection[str]) -> bool:
    return len(keys) <= 2 and all(get_polarity(key) or len(key) == 1 for key in keys)


def is_split(header: str, keys: Collection[str]) -> bool:
    """Whether a column holds split words, is a flag named for a split, or is called «split»."""
    return (
        has_split_values(keys)
        or (is_flag(keys) and (is_bare_split_term(header) or find_split_kind(header) == "training"))
        or (is_split_header(header) and len(keys) <= MAX_GROUPS)
    )


def is_numbered(keys: Collection[str]) -> bool:
    """Whether `keys` differ only by an integer, as the names of folds and repetitions do."""
    patterns = {re.sub("[0-9]+", "#", key) for key in keys}
    return len(patterns) == 1 < len(keys) and not count_decimals(list(keys))


def has_block_layout(profile: ColumnProfile) -> bool:
    """Whether the sampled values are balanced, and come in long runs or take turns. This spares a
    large table a full pass over every categorical column.
    """
    cells, count = profile.cells, len(profile.distinct_cells)
    is_balanced = max(Counter(cells).values()) <= min(2 / count, 0.75) * len(cells)
    has_runs = sum(map(ne, cells, cells[1:])) <= len(cells) / 4
    takes_turns = sum(map(eq, cells, cells[count:])) >= 0.9 * (len(cells) - count)
    return is_balanced and (has_runs or takes_turns)


def has_same_cases(blocks: Labels, identifiers: Indices, y_true: Codes) -> bool:
    """Whether 80 % of the `identifiers` occur equally often in every one of the `blocks`, and with
    the same true labels. A patient's two eyes share an identifier, but not their labels.
    """
    is_valid = (blocks.codes != BLANK) & (identifiers >= 0)
    shape = int(identifiers.max()) + 1, len(blocks.keys)
    if shape[1] < 2 or not 0 < math.prod(shape) <= 2 * len(identifiers):
        return False
    cells = identifiers[is_valid] * shape[1] + blocks.codes[is_valid]
    counts = np.bincount(cells, minlength=math.prod(shape)).reshape(shape)
    is_shared = counts.min(axis=1) == counts.max(axis=1)
    if is_shared.mean() < 0.8:
        return False
    label_sums = np.bincount(cells, y_true[is_valid], math.prod(shape)).reshape(shape)[is_shared]
    return bool(np.mean(np.ptp(label_sums, axis=1) == 0) >= _MIN_TRUTH_AGREEMENT)


def find_shared_sequence(blocks: Labels, y_true: Codes) -> Codes | None:
    """Return the sequence of true labels that every one of the `blocks` has, if there is one."""
    sizes = np.bincount(blocks.codes, minlength=BLANK + 1)[: len(blocks.keys)]
    size, count = int(sizes.max(initial=0)), len(sizes)
    if count < 2 or sizes.min() < size or size < _MIN_BLOCK_SIZE or count > max(size, MAX_MODELS):
        return None
    sequences = y_true[np.argsort(blocks.codes, kind="stable")][: size * count].reshape(count, size)
    first: Codes = sequences[0]
    return first if (sequences == first).all() and first.min() < first.max() else None


def has_correlated_outputs(blocks: Labels, sequence: Codes, outputs: Floats) -> bool:
    """Whether the `outputs` of the first two `blocks`, which share the true labels `sequence`,
    correlate within the classes, as those of two models on the same cases do.
    """
    sizes = np.maximum(np.bincount(sequence), 1)
    first, second = (
        values - (np.bincount(sequence, values) / sizes)[sequence]
        for values in (
            np.nan_to_num(outputs[blocks.codes == c], posinf=0, neginf=0) for c in (0, 1)
        )
    )
    scale = math.sqrt((first @ first) * (second @ second) / len(sequence))
    return bool(abs(first @ second) > _MIN_CORRELATION_Z * scale)


def infer_group_role(
    groups: Labels, y_true: Codes, units: Indices | None, sequence: Codes | None
) -> GroupRole:
    """`units` are the codes of the case identifier, and `sequence` the true labels that every
    group repeats, if any.
    """
    name, keys = groups.column.name, groups.keys
    if has_split_values(keys):
        return "split"
    if is_fold_header(name) or all(re.search("fold|pliegue", key) for key in keys):
        return "fold"
    if is_model_name_header(name):
        return "model"
    if units is not None and has_same_cases(groups, units, y_true):
        return "group" if is_numbered(keys) else "model"
    # Stratified folds of sorted or alternating labels also share their sequence.
    if sequence is not None and not (is_numbered(keys) and is_regular(sequence)):
        return "model"
    sizes = np.bincount(groups.codes)
    if is_numbered(keys) and len(sizes) == len(keys) > 2 and sizes.max() - sizes.min() <= 1:
        return "fold"
    return "split" if is_split(name, keys) else "group"


def is_sorted(labels: Codes) -> bool:
    """Whether each class of `labels` forms a single run."""
    return bool(np.count_nonzero(labels[1:] != labels[:-1]) < np.count_nonzero(np.bincount(labels)))


def is_regular(sequence: Codes) -> bool:
    """Whether the labels of `sequence` are sorted or cyclic."""
    class_count = int(np.count_nonzero(np.bincount(sequence)))
    return is_sorted(sequence) or bool((sequence[class_count:] == sequence[:-class_count]).all())


def find_repeated_identifier(
    profiles: Sequence[ColumnProfile], y_true: Codes
) -> tuple[ColumnProfile, Indices] | None:
    """Return the finest of `profiles` that identifies cases and repeats, with its codes."""
    candidates = [profile for profile in profiles if _is_identifier_candidate(profile, y_true)]
    candidates.sort(key=lambda profile: profile.role != "index")
    matches = []
    for profile in candidates[:_MAX_FULL_SCANS]:
        rows = profile.sample_rows
        # Most identifiers are unique, which this shows without storing every value.
        if len(profile.distinct_cells) == len(rows) == profile.column.count_occurrences(rows):
            continue
        codes = encode_identifiers(profile.column)
        if _is_repeated_identifier(profile, codes, y_true, is_sample=False):
            matches.append((profile, codes))
    return max(matches, key=lambda match: int(match[1].max()), default=None)


def _is_identifier_candidate(profile: ColumnProfile, y_true: Codes) -> bool:
    count = len(profile.distinct_cells)
    if profile.role not in (None, "index") or profile.is_fractional:
        return False
    if profile.role == "index" or count > _MAX_DISTINCT_SHARE * len(profile.cells):
        return True
    code_by_cell = {cell: code for code, cell in enumerate(profile.distinct_cells)}
    codes = np.array([code_by_cell[c] if c.strip() else -1 for c in profile.cells], dtype=np.intp)
    return _is_repeated_identifier(profile, codes, y_true[profile.sample_rows], is_sample=True)


def _is_repeated_identifier(
    profile: ColumnProfile, codes: Indices, y_true: Codes, is_sample: bool
) -> bool:
    """Without a header that says so, the values must look like cases rather than a feature."""
    sample_y_true = y_true if is_sample else y_true[profile.sample_rows]
    codes, y_true = codes[codes >= 0], y_true[codes >= 0]
    sizes = np.bincount(codes)
    row_count, count = len(codes), int(np.count_nonzero(sizes))
    if count == row_count or count < 2:
        return False
    if profile.role == "index" or (is_unit_header(profile.header) and count > 2):
        return True
    if count < _MIN_UNIT_COUNT or count > _MAX_DISTINCT_SHARE * row_count:
        return False
    class_shares = np.bincount(y_true) / row_count
    agreement = float(class_shares @ class_shares)
    is_subclass = count > 2 * np.count_nonzero(class_shares)
    # Two-digit numbers that do not start at 0 or 1 may be a measurement, such as an age.
    if (
        profile.is_numeric
        and 1 < np.fmin.reduce(profile.numbers) < np.fmax.reduce(profile.numbers) < 100
    ):
        # Unlike a code, a measurement that determines the class also orders it.
        ordered = sample_y_true[np.argsort(profile.numbers)]
        return bool(
            is_subclass
            and np.count_nonzero(ordered[1:] != ordered[:-1]) >= _MIN_CODE_ALTERNATIONS
            and _has_clustered_truth(codes, y_true, agreement)
        )
    if all(map(_DATE_OR_TIME.fullmatch, profile.keys)):
        return not is_sorted(y_true) and _has_clustered_truth(codes, y_true, agreement)
    chance = agreement ** (row_count - count)
    if is_subclass and has_constant_truth(codes, y_true) and (is_sample or chance < 0.01):
        return True
    is_serial = not profile.is_numeric and is_numbered(profile.keys)
    is_contiguous = np.count_nonzero(codes[1:] != codes[:-1]) < count
    has_equal_sizes = sizes.min() == sizes.max()
    is_small = is_sample or row_count <= _MAX_UNIT_SIZE * count
    return bool(is_small and (is_serial or is_contiguous or has_equal_sizes))


def _has_clustered_truth(codes: Indices, y_true: Codes, agreement: float) -> bool:
    """Whether rows with equal `codes` almost never differ in `y_true`, given the probability
    `agreement` that two random rows do not.
    """
    order = np.argsort(codes, kind="stable")
    is_same_code = np.diff(codes[order]) == 0
    expected = np.count_nonzero(is_same_code) * (1 - agreement)
    changes = np.count_nonzero(is_same_code & (np.diff(y_true[order]) != 0))
    return bool(expected >= _MIN_EXPECTED_CHANGES and changes <= _MAX_CHANGE_RATIO * expected)


def has_constant_truth(codes: Indices, y_true: Codes) -> bool:
    """Whether the rows with equal non-negative `codes` have the same true label, blanks aside."""
    is_valid = (codes >= 0) & (y_true != BLANK)
    codes, y_true = codes[is_valid], y_true[is_valid]
    label_by_code = np.zeros(codes.max(initial=0) + 1, dtype=np.uint8)
    label_by_code[codes] = y_true
    return bool((label_by_code[codes] == y_true).all())
