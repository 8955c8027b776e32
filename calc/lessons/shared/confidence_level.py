"""The confidence level field."""

from fractions import Fraction

from calc.metrics.intervals import MAX_CONFIDENCE_LEVEL, MIN_CONFIDENCE_LEVEL
from calc.text.errors import InputError
from calc.text.number_parsing import parse_ratio
from calc.ui.form import Field


def parse_level(text: str) -> Fraction:
    """Parse a confidence level. A bare number above 1, such as 95, is a percentage.

    >>> {parse_level(text) for text in ("95 %", "95", "0,95")}
    {Fraction(19, 20)}
    """
    level = parse_ratio(text)
    if level > 1 and "%" not in text:
        level /= 100
    if not MIN_CONFIDENCE_LEVEL <= level <= MAX_CONFIDENCE_LEVEL:
        raise InputError("Debe estar entre 50 % y 99.99 %.")
    return level


LEVEL = Field("nivel", "Nivel de confianza", parse_level, "95 %")
