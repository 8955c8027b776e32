"""Formatting of counts and lists inside a Spanish sentence."""

import re
from collections import Counter
from collections.abc import Sequence

from calc.text.errors import quote, truncate

# Maps a conjunction to the pattern of a following word that changes it, and its replacement.
# «hielo» and «ion» start with a consonant sound, so they do not.
_CONJUNCTION_VARIANTS = {"y": (r"h?[ií](?![aeo])", "e"), "o": (r"h?[oó]|8|11$", "u")}


def format_integer(count: int) -> str:
    return f"{count:,}".replace(",", "\u202f").replace("-", "−")


def format_count(count: int, singular: str, plural: str) -> str:
    """Format `count` followed by the `singular` or `plural` noun. Whole millions take «de».

    >>> [format_count(n, "caso", "casos").replace("\\u202f", " ") for n in (1, 0, 2_000_000)]
    ['1 caso', '0 casos', '2 000 000 de casos']
    """
    separator = " de " if count and not count % 10**6 else " "
    return f"{format_integer(count)}{separator}{singular if count == 1 else plural}"


def format_list(items: Sequence[str], max_items: int | None = None, conjunction: str = "y") -> str:
    """Join `items` with commas and `conjunction`. Items beyond `max_items` are only counted.

    >>> format_list("abc"), format_list("abcd", max_items=2)
    ('a, b y c', 'a, b y 2 más')
    >>> format_list(["F1"]), format_list(["precisión", "F1", "VPN"])
    ('F1', 'precisión, F1 y VPN')
    >>> format_list(["pendiente", "intercepto"]), format_list(["agua", "hielo"])
    ('pendiente e intercepto', 'agua y hielo')
    >>> format_list("7O", conjunction="o")
    '7 u O'
    """
    omitted_count = 0 if max_items is None else len(items) - max_items
    *first, last = (
        [*items[:max_items], f"{format_integer(omitted_count)} más"]
        if omitted_count > 0
        else items or [""]
    )
    pattern, replacement = _CONJUNCTION_VARIANTS.get(conjunction, ("", conjunction))
    conjunction = replacement if re.match(pattern, last.strip("«»").lower()) else conjunction
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def truncate_uniquely(names: Sequence[str]) -> dict[str, str]:
    """Map each of `names` to its truncated form, or to itself if truncation would collide."""
    truncated = {name: truncate(name) for name in names}
    occurrences = Counter(truncated.values())
    return {name: name if occurrences[text] > 1 else text for name, text in truncated.items()}


def format_quoted_list(labels: Sequence[str], max_items: int = 5, conjunction: str = "y") -> str:
    """Like `format_list`, with each of `labels` quoted."""
    return format_list([quote(label) for label in labels], max_items, conjunction)
