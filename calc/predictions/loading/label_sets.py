"""Detection of multilabel data, in which a cell holds a set of labels."""

import re
from collections.abc import Collection

from calc.parsing.vocabulary import is_numeric_text
from calc.text.errors import InputError, quote

_COLLECTION = re.compile(r"(c|list|set)?(\[.*[, ].*\]|\{.*\}|\(.*,.*\)|\[\]|\(\))")
_HALF_OPEN_INTERVAL = re.compile(r"\(.*\]|\[.*\)")
_SEPARATORS = "|;,+/& "
_WEAK_SEPARATORS = "+/& "
"""These also occur inside the name of one class, as «A/B», so one such label proves nothing."""


def find_label_set(keys: Collection[str]) -> str | None:
    """Return one of the label `keys` that is a list, or that splits into other labels.

    >>> find_label_set(["a", "b", "b|a"]), find_label_set(["no", "no spam", "spam"])
    ('b|a', None)
    """
    # The first bin of a binned variable is written [0,5], beside (5,10].
    if not any(map(_HALF_OPEN_INTERVAL.fullmatch, keys)):
        for key in filter(_COLLECTION.fullmatch, keys):
            return key
    known = {key.casefold() for key in keys}
    for separator in _SEPARATORS:
        parts_by_key = {
            key: frozenset(map(str.strip, key.casefold().split(separator)))
            for key in keys
            if separator in key and not (separator == "," and _is_decimal(key, known))
        }
        sets = list(parts_by_key.values())
        matches = [
            key
            for key, parts in parts_by_key.items()
            if len(parts) > 1 and "" not in parts and (parts <= known or sets.count(parts) > 1)
        ]
        if len(matches) > (separator in _WEAK_SEPARATORS):
            return matches[0]
    return None


def _is_decimal(key: str, known: Collection[str]) -> bool:
    """«1,2» is a set of labels only beside «2,1», or a longer list such as «1,2,3»."""
    is_reversed = ",".join(key.split(",")[::-1]) in known
    has_longer_list = any(other.count(",") > 1 for other in known)
    return is_numeric_text(key) and " " not in key and not is_reversed and not has_longer_list


def build_multilabel_error(detail: str, field: str) -> InputError:
    return InputError(
        f"Hay casos con varias etiquetas a la vez: {detail}. Aquí cada caso debe tener una sola "
        "clase. Evalúa cada etiqueta por separado, con una columna de 0 y 1.",
        field,
    )


def validate_single_labels(keys: Collection[str], field: str) -> None:
    if example := find_label_set(keys):
        raise build_multilabel_error(f"por ejemplo, {quote(example)}", field)
