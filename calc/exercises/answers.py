"""Parses a student's answer: a number with its typed precision, or a phrase for a missing value."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from calc.metrics.values import Number
from calc.text.errors import InputError, quote
from calc.text.number_parsing import normalize_number_text, parse_ratio

type MissingKind = Literal["undefined", "unknown"]

REQUIRED_DECIMALS = 3
# Further digits are floating-point noise.
_MAX_DECIMALS = 9
_MAX_PHRASE_LENGTH = 200
MISSING_VALUE_PATTERNS: dict[MissingKind, tuple[str, ...]] = {
    "undefined": (
        *("no definid*", "no está definid*", "no esta definid*", "indefinid*", "indeterminad*"),
        *(
            "no existe*",
            "undefined",
            "nan",
            "0/0",
            "0 / 0",
            "*divi* entre 0*",
            "*divi* entre cero*",
        ),
    ),
    "unknown": (
        *("no se puede saber*", "no se puede calcular*", "no se puede determinar*"),
        *("no se puede", "no se sabe*", "desconocid*", "falta*"),
    ),
}
"""Accepted phrases in Moodle's notation, where * matches any text. The first match wins."""


class TypedNumber(NamedTuple):
    value: Fraction
    notation: Literal["decimal", "percentage", "fraction"]
    decimals: int
    """The number of decimals of `value`, ignoring trailing zeros past the third."""

    def is_within(self, tolerance: Fraction, target: Number) -> bool:
        return self.value - tolerance <= target <= self.value + tolerance

    def is_rounding_of(self, target: Number, decimals: int) -> bool:
        """Return whether `target` rounds to this value at `decimals`, with ties rounded either
        way.
        """
        return self.is_within(Fraction(1, 2 * 10**decimals), target)

    def is_truncation_of(self, target: Number, decimals: int) -> bool:
        remainder = self.value - target if target < 0 else target - self.value
        return 0 <= remainder < Fraction(1, 10**decimals)

    def matches(self, target: Number) -> bool:
        """Return whether this value is `target`, rounded or truncated to the typed precision."""
        if self.notation == "fraction":
            return self.value == target
        # One decimal would match almost any formula, so 0.5 is compared as 0.500.
        if self.decimals < 2:
            return self.is_rounding_of(target, REQUIRED_DECIMALS)
        return self.is_rounding_of(target, self.decimals) or self.is_truncation_of(
            target, self.decimals
        )


def _parse_number(typed: str) -> TypedNumber:
    # `read_ratio` takes no sign in a fraction.
    value = -parse_ratio(typed[1:]) if re.match(r"-[0-9.,]", typed) else parse_ratio(typed)
    if re.search("/| de | en ", typed):
        return TypedNumber(value, "fraction", _MAX_DECIMALS)
    percentage = typed.endswith("%")
    decimals_match = re.search(r"[.,]([0-9]*)", typed)
    typed_decimals = len(decimals_match[1] if decimals_match else "") + 2 * percentage
    significant_decimals = next(
        (n for n in range(_MAX_DECIMALS) if 10**n % value.denominator == 0), _MAX_DECIMALS
    )
    decimals = max(significant_decimals, min(typed_decimals, REQUIRED_DECIMALS))
    return TypedNumber(value, "percentage" if percentage else "decimal", decimals)


def _parse_missing_kind(text: str) -> MissingKind | None:
    normalized = " ".join(text[:_MAX_PHRASE_LENGTH].lower().split()).strip('«»"“”. ')
    for missing_kind, patterns in MISSING_VALUE_PATTERNS.items():
        if re.fullmatch("|".join(patterns).replace("*", ".*"), normalized):
            return missing_kind
    return None


def parse_answer(text: str) -> TypedNumber | MissingKind:
    """Parse `text`. In «30/40 = 0,75» the last term is the answer. A «porque…» clause is
    ignored.

    >>> parse_answer("≈ 33,3 %"), parse_answer("No está definida")
    (TypedNumber(value=Fraction(333, 1000), notation='percentage', decimals=3), 'undefined')
    """
    last_term = re.sub(r"(?i),? porque .*", "", text)
    last_term = re.split("[=≈~]", re.sub(r"(?i)por ciento", "%", last_term).replace("÷", "/"))[-1]
    if missing_kind := _parse_missing_kind(text) or _parse_missing_kind(last_term):
        return missing_kind
    typed = normalize_number_text(last_term if last_term.strip() else text)
    try:
        return _parse_number(re.sub(r"(…|\.\.\.)(?= ?%?$)|(?<=[0-9%])\.$", "", typed))
    except InputError:
        # For a fraction of two numbers, the number parser's message is more specific.
        if re.fullmatch(r"[0-9., ]+/[0-9., ]+", typed):
            raise
        raise InputError(
            f"No se entiende {quote(typed)}. Escribe el resultado como 0.125, 12.5 % o 1/8."
        ) from None
