"""The classes that the true and the predicted label columns share."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from calc.metrics.multiclass import MAX_CLASSES
from calc.parsing.vocabulary import (
    BINARY_PAIRS,
    MISSING_MARKERS,
    NO,
    YES,
    get_polarity,
    normalize_label,
)
from calc.predictions.dataset import Codes, Mask
from calc.predictions.loading.label_sets import validate_single_labels
from calc.predictions.loading.labels import BLANK, Labels, build_continuous_error, count_decimals
from calc.text.errors import InputError, quote
from calc.text.wording import format_quoted_list


class Classes(NamedTuple):
    names: list[str]
    keys: list[str]
    code_by_key: dict[str, int]
    """Maps every key found, synonyms included, to an index in `names` and `keys`."""

    def recode_labels(self, labels: Labels) -> Codes:
        lookup = np.full(BLANK + 1, BLANK, dtype=np.uint8)
        lookup[: len(labels.keys)] = [self.code_by_key[key] for key in labels.keys]
        return lookup.take(labels.codes)

    def find_code(self, label: str) -> int | None:
        """Where the classes are a yes and a no, «1» finds «sí»."""
        key = normalize_label(label)
        if key in self.code_by_key or not (polarity := get_polarity(key)):
            return self.code_by_key.get(key, self.code_by_key.get(key.swapcase()))
        codes = [code for code, other in enumerate(self.keys) if get_polarity(other) == polarity]
        is_boolean = all(get_polarity(other) or other in MISSING_MARKERS for other in self.keys)
        return codes[0] if len(codes) == 1 and is_boolean else None

    def list_spellings(self, columns: Iterable[Labels]) -> list[list[str]]:
        """Return the distinct spellings of each class in `columns`."""
        spellings: list[dict[str, None]] = [{} for _ in self.keys]
        for labels in columns:
            for key, spelling in labels.spellings:
                spellings[self.code_by_key[key]][spelling] = None
        return list(map(list, spellings))


def merge_classes(columns: Mapping[str, Labels], extra_labels: Iterable[str] = ()) -> Classes:
    """Merge the label `columns`, keyed by field with the truth first, and `extra_labels`."""
    truth, *predictions = columns.values()
    pairs = [pair for c in columns.values() for pair in zip(c.keys, c.names, strict=True)]
    # «1» and «sí» are one class unless the numbers form a scale. Beside another no, -1 is not one.
    has_synonyms = all(not key.isdigit() or get_polarity(key) for key, _ in pairs)
    is_minus_one_distinct = any(
        "-1" in labels.keys and len(NO.intersection(labels.keys)) > 1 for labels in columns.values()
    )
    # «S» and «s» are one class beside «N», but not among the letters of an alphabet.
    lowercase_keys = {key.casefold() for key, _ in pairs} - MISSING_MARKERS
    is_known_pair = any(lowercase_keys <= set(pair) for pair in BINARY_PAIRS)
    classes, code_by_meaning = Classes([], [], {}), dict[str, int]()
    for key, name in [*pairs, *((normalize_label(name), name) for name in extra_labels)]:
        is_synonym = has_synonyms and not (key == "-1" and is_minus_one_distinct)
        meaning = (is_synonym and get_polarity(key)) or (key.casefold() if is_known_pair else key)
        if meaning not in code_by_meaning:
            code_by_meaning[meaning] = len(classes.keys)
            classes.names.append(name)
            classes.keys.append(key)
        classes.code_by_key[key] = code_by_meaning[meaning]
    for field, labels in zip(list(columns)[1:], predictions, strict=True):
        validate_single_labels(list(dict.fromkeys([*truth.keys, *labels.keys])), field)
        _validate_common_labels(classes, truth, labels, field)
    if len(classes.keys) > MAX_CLASSES:
        raise InputError(
            f"Entre la clase real y las predicciones hay más de {MAX_CLASSES} clases, que es el "
            "máximo.",
            list(columns)[-1],
        )
    return classes


def _validate_common_labels(classes: Classes, truth: Labels, predicted: Labels, field: str) -> None:
    foreign = [key for key in predicted.keys if key not in truth.keys]
    if 2 * count_decimals(foreign) >= len(predicted.keys) > 0 and not count_decimals(truth.keys):
        raise build_continuous_error(predicted.column, field)
    true_codes, predicted_codes = (
        {classes.code_by_key[key] for key in labels.keys if key not in MISSING_MARKERS}
        for labels in (truth, predicted)
    )
    if not true_codes or not predicted_codes or true_codes & predicted_codes:
        return
    # A sample of positives may be missed entirely, but «sí» against «0» shows that it was.
    keys = [classes.keys[code] for code in true_codes | predicted_codes]
    if len(keys) > 2 or not find_binary_pair(keys):
        raise InputError(
            f"Las columnas {quote(truth.column.name)} y {quote(predicted.column.name)} no "
            f"comparten ninguna etiqueta: una tiene {format_quoted_list(truth.names)}, y la otra, "
            f"{format_quoted_list(predicted.names)}. Escribe las clases igual en las dos.",
            field,
        )


def find_binary_pair(keys: Sequence[str]) -> tuple[str, str] | None:
    """Return the conventional `(positive, negative)` pair among `keys`, if there is just one."""
    pairs = [(yes, no) for yes in keys if yes in YES for no in keys if no in NO]
    by_lowercase = {key.casefold(): key for key in keys}
    pairs += [
        (by_lowercase[yes], by_lowercase[no])
        for yes, no in BINARY_PAIRS
        if {yes, no} <= by_lowercase.keys()
    ]
    pairs += [(key, f"no{gap}{key}") for key in keys for gap in " _-" if f"no{gap}{key}" in keys]
    return pairs[0] if len(pairs) == 1 else None


def get_natural_sort_key(key: str) -> tuple[int, int, str]:
    digits = key.removeprefix("-")
    return (0, int(key), "") if digits.isdecimal() and len(digits) < 20 else (1, 0, key)


def match_codes(codes: Codes, selected: Collection[int]) -> Mask:
    lookup = np.zeros(BLANK + 1, dtype=np.bool_)
    lookup[list(selected)] = True
    return lookup.take(codes)


def count_codes(codes: Codes) -> list[int]:
    """Return the number of rows with each code, from 0 to `BLANK`."""
    counts: list[int] = np.bincount(codes, minlength=BLANK + 1).tolist()
    return counts


def renumber_codes(codes: Codes, order: Sequence[int]) -> Codes:
    """Replace each of `codes` with its index in `order`."""
    lookup = np.zeros(BLANK + 1, dtype=np.uint8)
    lookup[list(order)] = np.arange(len(order), dtype=np.uint8)
    return lookup.take(codes)
