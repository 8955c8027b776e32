"""`ColumnProfile`: what a column's header and a sample of its cells reveal."""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calc.metrics.multiclass import MAX_CLASSES
from calc.parsing.vocabulary import (
    MISSING_MARKERS,
    clean_cell,
    get_polarity,
    infer_header_role,
    is_numeric_text,
    normalize_label,
)
from calc.predictions.dataset import Floats, Indices
from calc.predictions.inference.questions import Resolution
from calc.predictions.inference.score_relations import infer_score_unit, is_confidence_range
from calc.predictions.loading.labels import count_decimals
from calc.predictions.tables.columns import Column, NumberColumn
from calc.predictions.tables.header import get_default_name
from calc.predictions.tables.numbers import detect_decimal_mark, parse_chunk

_SHOWN_VALUE_COUNT = 4
_SHOWN_VALUE_LENGTH = 14


def get_class_key(cell: str) -> str:
    """Return what the spellings and synonyms of a class share, or "" for a missing value."""
    key = normalize_label(cell).casefold()
    return "" if key in MISSING_MARKERS else get_polarity(key) or key


class ColumnProfile:
    """Lazily describes `column` from its `sample_rows`, which all profiles of a table share.

    `header` is the name as a hint of the column's role. It is empty for an array, whose argument
    states its role.
    """

    def __init__(self, column: Column, sample_rows: Indices, header: str) -> None:
        self.column, self.name, self.sample_rows = column, column.name, sample_rows
        self.header, self.role = header, infer_header_role(header) if header else None

    @cached_property
    def cells(self) -> list[str]:
        return self.column.get_cells(self.sample_rows)

    @cached_property
    def distinct_cells(self) -> list[str]:
        return list(dict.fromkeys(self.cells))

    @cached_property
    def keys(self) -> list[str]:
        """The first distinct label keys: enough to tell classes from other values."""
        keys = dict.fromkeys(map(normalize_label, self.distinct_cells[: MAX_CLASSES * 3 // 2]))
        return [key for key in keys if key and key not in MISSING_MARKERS]

    @cached_property
    def classes(self) -> frozenset[str]:
        return frozenset(map(get_class_key, self.keys))

    @cached_property
    def class_keys(self) -> NDArray[np.object_]:
        """`get_class_key` of each sampled cell."""
        key_by_cell = {cell: get_class_key(cell) for cell in self.distinct_cells}
        return np.array([key_by_cell[cell] for cell in self.cells], dtype=np.object_)

    @cached_property
    def numbers(self) -> Floats:
        """The sampled cells as numbers, with NaN for any other."""
        if isinstance(self.column, NumberColumn) and not self.column.texts:
            values = self.column.values[self.sample_rows].astype(np.float64)
        else:
            chunk = "\n".join(self.cells)
            values = parse_chunk(chunk, detect_decimal_mark([chunk]).mark)
        numbers: Floats = np.where(np.isfinite(values), values, np.nan)
        return numbers

    @property
    def is_within_unit(self) -> bool:
        return bool(np.fmin.reduce(self.numbers) >= 0 and np.fmax.reduce(self.numbers) <= 1)

    def has_confidence_range(self, class_count: int) -> bool:
        is_percentage = infer_score_unit(self.header, self.numbers) == "percentage"
        return is_confidence_range(self.numbers / (100 if is_percentage else 1), class_count)

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * sum(map(is_numeric_text, self.keys)) >= len(self.keys) > 0

    @cached_property
    def is_fractional(self) -> bool:
        """A few decimals among labels are invalid cells, not evidence of scores."""
        text = "".join(self.cells)
        if not (mark_count := text.count(".") + text.count(",")) and "%" not in text:
            return False
        min_count = 3 if 10 * mark_count < len(self.cells) else 1
        return self.is_numeric and count_decimals(self.keys) >= min_count

    @cached_property
    def is_identifier(self) -> bool:
        """Whether it is named as one, or has no role and a different value in every row."""
        if self.is_fractional or self.role is not None:
            return self.role == "index" and not self.is_fractional
        is_unique = len(self.distinct_cells) == len(self.cells) > 3
        return is_unique and (self.name == get_default_name(1) or not self.is_numeric)

    @property
    def has_labels(self) -> bool:
        return not (self.is_fractional or self.is_identifier) and len(self.keys) <= MAX_CLASSES

    def has_classes_of(self, other: ColumnProfile) -> bool:
        """Whether most of its cells, or of its values if numeric, are classes of `other`."""
        if not self.has_labels:
            return False
        if self.classes <= {"yes", "no"} >= other.classes:
            return True
        # By cells, a scale from 0 to 5 could pass for the labels 0 and 1.
        keys = self.classes if self.is_numeric else list(filter(None, self.class_keys))
        return 2 * sum(key in other.classes for key in keys) > len(keys)

    def build_resolution(self, changes: Mapping[str, Any], label: str = "") -> Resolution:
        """Return an answer that shows this column's first values, and by default its name."""
        values = islice(filter(None, map(clean_cell, self.distinct_cells)), _SHOWN_VALUE_COUNT)
        length = _SHOWN_VALUE_LENGTH
        samples = (f"{value[:length]}…" if value[length + 1 :] else value for value in values)
        return Resolution(changes, label or self.name, tuple(samples))
