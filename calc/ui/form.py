"""A calculator's fields, and the form that parses their texts."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, NamedTuple, cast

from calc.text.errors import InputError

MAIN_SCOPE = "calculadora"


class Field[T](NamedTuple):
    """One input of a calculator. `name` is public: it is the control's name and the URL
    parameter.
    """

    name: str
    label: str
    parse: Callable[[str], T]
    default: str = ""
    in_link: bool = True
    group: tuple[str, ...] = ()
    """Field names. If a link specifies any of them but not this field, this field is blank
    instead of `default`.
    """


def group_fields[T](*fields: Field[T]) -> tuple[Field[T], ...]:
    """Make `fields` one group, so that a link's values are never mixed with their defaults."""
    names = tuple(field.name for field in fields)
    return tuple(field._replace(group=names) for field in fields)


def fill_defaults(fields: Iterable[Field[Any]], specified: Mapping[str, str]) -> dict[str, str]:
    """Return a text for each of `fields`: the one in `specified`, or else its default.

    >>> pair = group_fields(Field("a", "A", str, "1"), Field("b", "B", str, "2"))
    >>> fill_defaults(pair, {}), fill_defaults(pair, {"a": "7"})
    ({'a': '1', 'b': '2'}, {'a': '7', 'b': ''})
    """
    return {
        field.name: specified.get(
            field.name, "" if specified.keys() & field.group else field.default
        )
        for field in fields
    }


def build_private_field(name: str, label: str = "") -> Field[str]:
    """Build a plain text field that is excluded from links."""
    return Field(name, label, str, in_link=False)


class Attachment(NamedTuple):
    """A selected file or a long pasted text. `key` changes whenever the content may have
    changed.
    """

    key: str
    filename: str
    size: int
    read: Callable[[], bytes]


def build_choice_parser(*options: str) -> Callable[[str], str]:
    """Build a parser that accepts only `options`. Other values come only from hand-written
    links.
    """

    def parse_choice(text: str) -> str:
        if (choice := text.strip().lower()) not in options:
            raise InputError(f"Elige una de estas opciones: {', '.join(options)}.")
        return choice

    return parse_choice


def allow_blank[T](parse: Callable[[str], T]) -> Callable[[str], T | None]:
    """Wrap `parse` so that a blank text gives `None`."""
    return lambda text: parse(text) if text.strip() else None


class ClosedDetails:
    """Contains every `<details>` id except `open_ids`, including ids that are not rendered yet."""

    def __init__(self, open_ids: Container[str]) -> None:
        self._open_ids = open_ids

    def __contains__(self, element_id: object) -> bool:
        return element_id not in self._open_ids


class Form:
    """Parses `texts` with `fields`. `form[field]` is the parsed value, which exists for every
    field if `form.is_valid`.
    """

    def __init__(
        self,
        fields: Iterable[Field[Any]],
        texts: Mapping[str, str],
        scope: str = MAIN_SCOPE,
        attachments: Mapping[str, Attachment] | None = None,
        closed_ids: Container[str] = (),
    ) -> None:
        self.scope = scope
        self._closed_ids = closed_ids
        self.texts: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        self._values: dict[str, object] = {}
        self._attachments = attachments or {}
        for field in fields:
            text = self.texts[field.name] = texts.get(field.name, field.default)
            try:
                self._values[field.name] = field.parse(text)
            except InputError as error:
                self.errors[field.name] = str(error)

    def __getitem__[T](self, field: Field[T]) -> T:
        return cast("T", self._values[field.name])

    def get[T](self, field: Field[T]) -> T | None:
        """Return the parsed value of `field`, or `None` if its text is invalid."""
        return cast("T | None", self._values.get(field.name))

    @property
    def is_valid(self) -> bool:
        return not self.errors

    def find_attachment(self, field: Field[str]) -> Attachment | None:
        """Return the attachment whose key is the text of `field`. Clearing the text detaches it."""
        return self._attachments.get(self.texts[field.name])

    def is_closed(self, name: str) -> bool:
        """Return whether the page reports the `<details>` element `name` as closed."""
        return self.get_element_id(name) in self._closed_ids

    def get_control_name(self, name: str) -> str:
        return name if self.scope == MAIN_SCOPE else f"{self.scope}.{name}"

    def get_element_id(self, name: str) -> str:
        return f"{self.scope}-{name}"
