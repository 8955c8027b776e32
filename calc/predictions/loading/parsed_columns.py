"""`ParsedColumns`: the mapped columns as typed arrays, with their classes and invalid cells."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from calc.parsing.vocabulary import MISSING_MARKERS, normalize_label
from calc.predictions.dataset import Codes, Indices, Mask
from calc.predictions.loading.classes import (
    count_codes,
    get_natural_sort_key,
    match_codes,
    merge_classes,
)
from calc.predictions.loading.labels import BLANK, parse_labels
from calc.predictions.loading.mapping import ColumnMapping, LoadOptions, get_model_field
from calc.predictions.loading.non_data_rows import find_non_data_rows
from calc.predictions.loading.row_errors import RowError, combine_errors
from calc.predictions.loading.scales import parse_frequencies, parse_model_numbers, parse_weights
from calc.predictions.tables.columns import encode_identifiers
from calc.predictions.tables.table import Table
from calc.text.errors import quote


class PositiveClass(NamedTuple):
    name: str
    code: int | None
    """`None` if no row has this class."""


class ParsedColumns:
    """`labels` and `codes` are keyed by field, with the truth first; `numbers`, by model index."""

    def __init__(self, table: Table, mapping: ColumnMapping, options: LoadOptions) -> None:
        self.table, self.mapping, self.options = table, mapping, options
        self.labels = {"truth": parse_labels(table, mapping.truth or "", "truth")}
        self.numbers = {}
        for index, model in enumerate(mapping.models):
            if model.labels:
                field = get_model_field("labels", index)
                self.labels[field] = parse_labels(table, model.labels, field)
            if model.scores or model.probabilities:
                self.numbers[index] = parse_model_numbers(table, model, index)
        self.weights = parse_weights(table, mapping.weight) if mapping.weight else None
        self.frequencies = (
            parse_frequencies(table, mapping.frequency) if mapping.frequency else None
        )
        declared = [c.label for model in mapping.models for c in model.probabilities or ()]
        self.classes = merge_classes(self.labels, [*declared, *mapping.class_order])
        self.codes = {f: self.classes.recode_labels(labels) for f, labels in self.labels.items()}
        self.y_true = self.codes["truth"]
        self.declared_codes = set(map(self.classes.find_code, [*declared, *mapping.class_order]))
        """The classes that have a probability column or a position in the class order."""
        true_keys = self.labels["truth"].keys
        self.missing_codes = [
            code
            for code, key in enumerate(self.classes.keys)
            if key in mapping.missing_labels or (key in MISSING_MARKERS and key not in true_keys)
        ]
        """«NA» can be a true class, but not one that only the predictions have."""
        score_errors = [error for numbers in self.numbers.values() for error in numbers.errors]
        self.non_data_errors = list(
            find_non_data_rows(
                table, [*self.labels.values()], score_errors if self.numbers else None
            )
        )
        self.errors = [*self.non_data_errors, *self._find_cell_errors()]

    @property
    def predictions(self) -> list[Codes]:
        return list(self.codes.values())[1:]

    def find_predictions(self, model_index: int) -> Codes | None:
        return self.codes.get(get_model_field("labels", model_index))

    @cached_property
    def unit_codes(self) -> Indices | None:
        name = self.mapping.unit
        return encode_identifiers(self.table.get_column(name, "unit")) if name else None

    def _find_cell_errors(self) -> Iterator[RowError]:
        for field, codes in self.codes.items():
            counts_as_miss = self.options.one_vs_rest and field != "truth"
            rows = codes == BLANK
            if self.missing_codes and not counts_as_miss:
                rows |= match_codes(codes, self.missing_codes)
            if rows.any():
                yield RowError(rows, self.labels[field].column, format_invalid_label)
        for numbers in filter(None, (*self.numbers.values(), self.weights, self.frequencies)):
            yield from numbers.errors
        if self.unit_codes is not None and (rows := self.unit_codes < 0).any():
            yield RowError(rows, self.table.get_column(self.mapping.unit or ""), str)

    def build_class_errors(
        self, invalid_codes: Collection[int], format_message: Callable[[str], str]
    ) -> Iterator[RowError]:
        """Yield an error for the cells of each label column that hold one of `invalid_codes`."""
        for field, codes in self.codes.items():
            if invalid_codes and (rows := match_codes(codes, invalid_codes)).any():
                yield RowError(rows, self.labels[field].column, format_message)

    @cached_property
    def valid_rows(self) -> Mask:
        return ~combine_errors(self.errors, self.table.row_count)

    @cached_property
    def class_counts(self) -> list[list[int]]:
        """For each label column, the number of valid rows by code."""
        columns = self.codes.values()
        return [count_codes(c[self.valid_rows] if self.errors else c) for c in columns]

    @cached_property
    def present_classes(self) -> dict[int, str]:
        """The classes of the valid rows, in display order: a final «Total» is not one."""
        codes = range(len(self.classes.keys))
        present = {code for code in codes if any(counts[code] for counts in self.class_counts)}
        return self.sort_classes(present - set(self.missing_codes))

    def sort_classes(self, codes: Iterable[int]) -> dict[int, str]:
        """Return the names of `codes`, by code, in display order."""
        names, keys, _ = self.classes
        return {c: names[c] for c in sorted(codes, key=lambda c: get_natural_sort_key(keys[c]))}

    def find_positive_class(self, label: str) -> PositiveClass:
        code = self.classes.find_code(label)
        return PositiveClass(label if code is None else self.classes.names[code], code)


def format_invalid_label(cell: str) -> str:
    if normalize_label(cell) in MISSING_MARKERS:
        return f"{quote(cell)} parece un dato ausente, no una clase"
    return f"{quote(cell)} no es una clase"
