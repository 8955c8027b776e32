"""Formats an exercise's text with the current decimal mark."""

import re
from typing import NamedTuple

from calc.exercises.exercise import NumericQuestion, Text
from calc.metrics.values import Exact, Missing, Value
from calc.text import numbers


class _TemplateValue(NamedTuple):
    value: str | Exact

    def __format__(self, style: str) -> str:
        if isinstance(self.value, str) and style == "prose":
            return re.sub(r"(?<=[0-9])\.(?=[0-9])", numbers.get_decimal_mark(), self.value)
        if isinstance(self.value, str):
            return self.value
        return (
            numbers.format_percent(self.value) if style == "%" else numbers.format_exact(self.value)
        )


def format_text(text: Text | Exact) -> str:
    """
    >>> from fractions import Fraction
    >>> from calc.exercises.exercise import build_text
    >>> with numbers.use_decimal_mark(","):
    ...     format_text(build_text("Desde {cut}.", cut=Fraction(1, 4)))
    ...     format_text("Apartado 1.2 {a}")
    'Desde 0,25.'
    'Apartado 1.2 {a}'
    """
    if isinstance(text, tuple):
        return text.template.format_map(
            {name: _TemplateValue(value) for name, value in text.values}
        )
    return format(_TemplateValue(text))


def select_decimal_count(question: NumericQuestion, value: Value) -> int:
    """Return 0 for an integer amount, such as a cost, and 3 otherwise."""
    return 0 if not (question.is_proportion or isinstance(value, Missing) or value % 1) else 3
