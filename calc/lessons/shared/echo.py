"""Echoes how an ambiguous number was parsed."""

from fractions import Fraction

from calc.text import numbers
from calc.ui.form import Field, Form


def format_percentage_hint[T: Fraction | None](form: Form, field: Field[T]) -> str | None:
    """Return a hint with the value of `field` as a percentage, since a bare 1 or 0,5 may have
    been meant as 1 % or 0.5 %.
    """
    proportion: Fraction | None = form.get(field)
    if not proportion or "%" in form.texts[field.name]:
        return None
    return f"Leído: {numbers.format_percent(proportion, 3)}"
