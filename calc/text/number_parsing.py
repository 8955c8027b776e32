"""Parsers for numbers as typed in Spain and Latin America, independent of the browser's locale."""

import re
from fractions import Fraction

from calc.text.errors import InputError, quote

MAX_COUNT = 10**15
MAX_LENGTH = 40

_GROUPED_NUMBER = re.compile(
    r"([1-9][0-9]{0,2}([ .,])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?"
)
_DECIMAL = re.compile(r"([0-9]*)(?:[.,]([0-9]*))?(?:[eE]([+-]?[0-9]{1,3}))?")
_MARK_TRANSLATION = str.maketrans({"'": ",", "’": ",", "´": ",", "−": "-"})


def normalize_number_text(text: str) -> str:
    """Normalize the spaces, minus signs and apostrophe decimal marks in `text`. Raise
    `InputError` if it is blank or longer than `MAX_LENGTH`.
    """
    text = text.strip()
    if len(text) > MAX_LENGTH:
        raise InputError(f"Es demasiado largo: escribe como mucho {MAX_LENGTH} caracteres.")
    if not text:
        raise InputError("Falta este valor.")
    return " ".join(text.translate(_MARK_TRANSLATION).split())


def parse_count(text: str) -> int:
    """Parse a non-negative integer, with optional thousands separators.

    >>> [parse_count(text) for text in ("1000", "1 000", "1.000", "1,000", "8,00")]
    [1000, 1000, 1000, 1000, 8]
    """
    normalized = normalize_number_text(text)
    # Spreadsheets add «.0» or «,00». Three zeros could be a group, so they are never decimals.
    if ungrouped := re.fullmatch(r"([0-9]+)(?:[.,]0{0,2}|[.,]0{4,})?", normalized):
        count = int(ungrouped[1])
    elif (grouped := _GROUPED_NUMBER.fullmatch(normalized)) and grouped[3] in (None, "0", "00"):
        count = int(grouped[1].replace(grouped[2], ""))
    elif re.fullmatch(r"- ?[0-9][0-9 .,]*", normalized):
        raise InputError("Un recuento no puede ser negativo.")
    elif re.fullmatch(r"[0-9]*[.,][0-9]+", normalized):
        raise InputError(f"{quote(text.strip())} tiene decimales, y los casos se cuentan enteros.")
    else:
        raise InputError(f"{quote(text.strip())} no es un recuento. Escríbelo como 25 o 1 000.")
    if count > MAX_COUNT:
        raise InputError("Es demasiado grande: el máximo es 10¹⁵.")
    return count


def parse_optional_count(text: str) -> int | None:
    """Parse a count, or return `None` (unknown, not 0) if `text` is blank."""
    return parse_count(text) if text.strip() else None


def parse_decimal(text: str) -> Fraction:
    """Parse a signed number, such as a score, whose point or comma is always the decimal mark.

    >>> parse_decimal("-1,500"), parse_decimal("1e-3")
    (Fraction(-3, 2), Fraction(1, 1000))
    """
    normalized = normalize_number_text(text)
    match = _DECIMAL.fullmatch(normalized[1:] if normalized[0] in "+-" else normalized)
    if not match or not (match[1] or match[2]):
        raise InputError(f"{quote(text.strip())} no es un número. Escríbelo como 0.75 o 0,75.")
    decimals = match[2] or ""
    value = int(match[1] + decimals) * Fraction(10) ** (int(match[3] or 0) - len(decimals))
    if value and not Fraction(1, 10**300) <= value <= 10**300:
        raise InputError(f"{quote(text.strip())} tiene un exponente demasiado extremo.")
    return -value if normalized[0] == "-" else value


def parse_amount(text: str) -> Fraction:
    """Parse a non-negative number, such as a cost, that may have both thousands separators and
    decimals.

    >>> parse_amount("1,5"), parse_amount("1.500,25"), parse_amount("0.125")
    (Fraction(3, 2), Fraction(6001, 4), Fraction(1, 8))
    """
    normalized = normalize_number_text(text)
    if ambiguous := re.fullmatch(r"([1-9][0-9]{0,2})[.,]([0-9]{3})", normalized):
        integer_part, last_digits = ambiguous.groups()
        trimmed = f"{integer_part}.{last_digits}".rstrip("0").rstrip(".")
        decimal = f"{integer_part}.{last_digits}0" if last_digits[-1] != "0" else trimmed
        raise InputError(
            f"{quote(normalized)} se puede leer de dos formas. ¿Es "
            f"{integer_part}{last_digits} o {decimal}? "
            "Escríbelo de una de esas maneras."
        )
    if grouped := _GROUPED_NUMBER.fullmatch(normalized):
        text = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}"
    amount = parse_decimal(text)
    validate_amount(amount)
    return amount


def validate_amount(amount: Fraction) -> None:
    if amount < 0:
        raise InputError("No puede ser negativo.")
    if amount > MAX_COUNT:
        raise InputError("Es demasiado grande: el máximo es 10¹⁵.")
    if 0 < amount < Fraction(1, MAX_COUNT):
        raise InputError("Es demasiado pequeño: el mínimo, aparte de 0, es 10⁻¹⁵.")


def parse_ratio(text: str) -> Fraction:
    """Parse a decimal, a percentage or a fraction of any magnitude.

    >>> {parse_ratio(text) for text in ("0,75", ",75", "0'75", "75 %", "3/4", "3 de cada 4")}
    {Fraction(3, 4)}
    """
    normalized = normalize_number_text(text)
    if normalized.endswith("%") and len(normalized) > 1:
        return parse_decimal(normalized[:-1]) / 100
    parts = re.split(r"/| de cada | de | en ", normalized)
    if len(parts) == 2 and all(part.strip() for part in parts):
        numerator, denominator = map(parse_amount, parts)
        if denominator == 0:
            raise InputError(f"{quote(normalized)} divide entre 0.")
        return numerator / denominator
    try:
        return parse_decimal(normalized)
    except InputError:
        raise InputError(
            f"{quote(text.strip())} no es una proporción. Escríbela como 0.75, 75 % o 3/4."
        ) from None


def parse_proportion(text: str) -> Fraction:
    """Parse a ratio in the range 0 to 1."""
    value = parse_ratio(text)
    if 1 < value <= 100 and _DECIMAL.fullmatch(normalize_number_text(text)):
        raise InputError(f"Debe estar entre 0 y 1. ¿Querías escribir {text.strip()} %?")
    if not 0 <= value <= 1:
        raise InputError("Debe estar entre 0 y 1, es decir, entre 0 % y 100 %.")
    return value
