"""Marks where a long name may break with a hyphen. Browsers often lack a Spanish dictionary."""

import re
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup

from calc.ui.markup import Child, join, tag

_MIN_PART_LENGTH = 2
_LONG_WORD = re.compile(r"([^\W\d_]{6,})")
_VOWEL = "[aeiouáéíóúü]"
_CONSONANT = "[b-df-hj-np-tv-zñ]"
_ONSET = f"(?:ch|ll|rr|[bcdfgkpt]r|[bcfgkp]l|{_CONSONANT})"
_BEFORE_SYLLABLE = re.compile(f"(?i){_VOWEL}{_CONSONANT}*?(?={_ONSET}{_VOWEL})")
# The style sheet draws the soft hyphen, so that copied text and searches do not contain it.
_BREAK_POINT = tag("span", class_="soft-hyphen")


def split_syllables(word: str) -> list[str]:
    """Split `word` before each Spanish syllable that starts with a consonant.

    >>> split_syllables("Suplantación"), split_syllables("Electrocardiograma")
    (['Su', 'plan', 'ta', 'ción'], ['Elec', 'tro', 'car', 'dio', 'gra', 'ma'])
    """
    ends = (match.end() for match in _BEFORE_SYLLABLE.finditer(word))
    indices = [0, *(end for end in ends if end >= _MIN_PART_LENGTH), len(word)]
    return [word[start:end] for start, end in pairwise(indices)]


@lru_cache(maxsize=128)
def render_hyphenated(name: str) -> Markup:
    """Render `name` so that a word is hyphenated only if it does not fit on a line of its own."""
    parts: list[Child] = []
    for index, text in enumerate(_LONG_WORD.split(name)):
        if index % 2:
            first, *others = split_syllables(text)
            syllables = first, [(_BREAK_POINT, syllable) for syllable in others]
            parts.append(tag("span", syllables, class_="word"))
        else:
            parts.append(text)
    return join(parts)
