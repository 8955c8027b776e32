"""Parses and serializes class names, in the comma-separated form that links use."""

from typing import NamedTuple

from calc.text.errors import InputError, quote

MAX_NAME_LENGTH = 60

# A comma or semicolon inside an item is escaped as its full-width form.
_ESCAPE = str.maketrans(",;", "，；")
_UNESCAPE = str.maketrans("，；", ",;")
# Control characters could reverse the surrounding text or make an SVG file invalid.
_UNPRINTABLE = dict.fromkeys(
    [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], " "
) | {0xFFFE: " ", 0xFFFF: " "}


class ClassNames(NamedTuple):
    positive: str
    negative: str


DEFAULT_CLASS_NAMES = ClassNames("positivo", "negativo")


def serialize_list(items: tuple[str, ...]) -> str:
    return ",".join([item.translate(_ESCAPE) for item in items])


def parse_list(text: str) -> tuple[str, ...]:
    return tuple([item.translate(_UNESCAPE).strip() for item in text.split(",")])


def parse_names(text: str) -> tuple[str, ...]:
    """
    >>> parse_names("gato, perro"), parse_names("gato; perro"), parse_names(" ")
    (('gato', 'perro'), ('gato', 'perro'), ())
    """
    return parse_list(text.translate(_UNPRINTABLE).replace(";", ",")) if text.strip() else ()


def validate_labels(labels: tuple[str, ...]) -> None:
    for index, label in enumerate(labels):
        if len(label) > MAX_NAME_LENGTH:
            raise InputError(f"{quote(label)} tiene más de {MAX_NAME_LENGTH} caracteres.")
        if label in labels[:index]:
            raise InputError(f"Hay dos clases llamadas {quote(label)}. Cambia una.")


def parse_class_names(text: str) -> ClassNames:
    """Parse «positive, negative». A missing name takes its default, so partial input is valid.

    >>> parse_class_names("Enferma")
    ClassNames(positive='Enferma', negative='negativo')
    """
    positive, negative, *others = (*parse_names(text), "", "")
    if any(others):
        raise InputError("Escribe solo dos nombres: el de la clase positiva y el de la negativa.")
    names = ClassNames(
        positive or DEFAULT_CLASS_NAMES.positive, negative or DEFAULT_CLASS_NAMES.negative
    )
    validate_labels(names)
    return names
