"""Finds a datum by any of its names, in a query that may also hold its value."""

import re
from functools import cache
from typing import NamedTuple

from calc.lessons.solver.data_fields import KINDS
from calc.metrics.solver.quantities import find_proportion

_MAX_QUERY_LENGTH = 90
_MIN_PREFIX_LENGTH = 3
_PLAIN_CHARACTERS = str.maketrans("áéíóúü−–", "aeiouu--")
_STOP_WORDS = frozenset(
    [
        "de",
        "del",
        "el",
        "la",
        "los",
        "las",
        "un",
        "una",
        "es",
        "son",
        "hay",
        "que",
        "y",
        "con",
        "numero",
    ]
)
_RESULT_WORDS = re.compile(r"\b(?:tests?|pruebas?|resultados?|dan?|dio|dieron)\b")
_NUMBER = r"[.,]?[0-9](?:[0-9.,'’]| ?/ ?| (?=[0-9])| de (?:cada )?(?=[0-9]))*(?: ?%)?"
_QUERY_PATTERNS = (
    re.compile(r"(?P<name>.*?)(?P<value>)[\s=:]*"),
    re.compile(rf"(?P<name>.+?)(?:\s*[=:]\s*|\s)(?P<value>{_NUMBER})"),
    re.compile(rf"(?P<value>{_NUMBER})\s+(?P<name>.+)"),
)
_EVENT_PATTERNS = {
    "positives": r"[ed]|enferm[oa]",
    "negatives": r"s|san[oa]|(?:no|¬)(?:[ed]|enferm[oa])|[ed]\^?c|ē",
    "predicted_positives": r"t?\+|positiv[oa]",
    "predicted_negatives": r"t?-|negativ[oa]",
}
_COMMON_COUNTS = ("total", "positives", "negatives", "predicted_positives")
_COMMON_RATES = ("prevalence", "recall", "specificity", "precision")

type Stems = tuple[str, ...]


class SearchResult(NamedTuple):
    quantities: tuple[str, ...]
    """The matches, best first."""
    value: str = ""
    """The number in the query, if any."""
    is_unambiguous: bool = False
    """Whether the query names the first match and no other."""


def _extract_stems(text: str) -> Stems:
    """Split `text` into words without accents, gender or number.

    >>> _extract_stems("RV+") == _extract_stems("rv positiva")
    True
    """
    normalized = re.sub(
        r"\b(pre|pos)t?[- ]?(?=test|prueba)", r"\1", text.lower().translate(_PLAIN_CHARACTERS)
    )
    normalized = _RESULT_WORDS.sub("dan", re.sub(r"(?<=\w)-(?=[a-z])", " ", normalized))
    words = re.findall(r"\w+", normalized.replace("+", " positivo ").replace("-", " negativo "))
    return tuple(re.sub(r"(?<=...)[aeo]s?$", "", word) for word in words if word not in _STOP_WORDS)


@cache
def _build_index() -> list[tuple[str, Stems]]:
    return [
        (key, _extract_stems(name)) for key, kind in KINDS.items() for name in kind.list_names()
    ]


def _parse_event(text: str) -> str | None:
    return next((key for key, name in _EVENT_PATTERNS.items() if re.fullmatch(name, text)), None)


def _parse_probability(name: str) -> str | None:
    """Return the proportion that `name` writes as a probability, such as P(E) or P(+|E)."""
    compact = name.lower().translate(_PLAIN_CHARACTERS).replace(" ", "")
    if not (match := re.fullmatch(r"pr?\(([^|/]+)(?:[|/](.+))?\)", compact)):
        return None
    event, group = _parse_event(match[1]), _parse_event(match[2]) if match[2] else "total"
    return find_proportion(event, group) if event and group else None


def _count_matches(stems: Stems, name: Stems) -> int:
    return sum(any(word.startswith(stem) for word in name) for stem in stems)


def _match_all_words(stems: Stems, value: str) -> SearchResult:
    ranked = sorted(
        (name != stems, len(name), index, quantity)
        for index, (quantity, name) in enumerate(_build_index())
        if _count_matches(stems, name) == len(stems)
    )
    quantities = tuple(dict.fromkeys(entry[-1] for entry in ranked))
    candidates = {quantity for is_partial, *_, quantity in ranked if not is_partial}
    if not candidates and min(map(len, stems)) >= _MIN_PREFIX_LENGTH:
        candidates = {key for _, size, _, key in ranked if size == len(stems)} or set(quantities)
    return SearchResult(quantities, value, len(candidates) == 1)


def _suggest_quantities(stems: Stems, value: str) -> SearchResult:
    """Suggest the names that share most words with `stems`, then the commonest for `value`."""
    words = tuple(stem for stem in stems if len(stem) >= _MIN_PREFIX_LENGTH)
    ranked = sorted(
        (-count, len(name), index, quantity)
        for index, (quantity, name) in enumerate(_build_index())
        if (count := _count_matches(words, name))
    )
    is_rate = re.search(r"[%/]|de|^0?[.,]", value)
    common = () if not value else _COMMON_RATES if is_rate else _COMMON_COUNTS
    return SearchResult(tuple(dict.fromkeys([*(entry[-1] for entry in ranked), *common])), value)


def search_data(query: str) -> SearchResult:
    """
    >>> search_data("recall del 90 %")
    SearchResult(quantities=('recall',), value='90 %', is_unambiguous=True)
    """
    query, suggestion = " ".join(query.split()), SearchResult(())
    for pattern in _QUERY_PATTERNS if len(query) <= _MAX_QUERY_LENGTH else ():
        if not (match := pattern.fullmatch(query)) or not (stems := _extract_stems(match["name"])):
            continue
        if quantity := _parse_probability(match["name"]):
            return SearchResult((quantity,), match["value"], is_unambiguous=True)
        if (result := _match_all_words(stems, match["value"])).quantities:
            return result
        if not suggestion.value:
            suggestion = _suggest_quantities(stems, match["value"])
    return suggestion
