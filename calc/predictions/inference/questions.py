"""`AmbiguousInputError`: a question that only the user can answer, with its possible answers."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from calc.text.errors import InputError


class Resolution(NamedTuple):
    """One possible answer, shown as `label` with a few `samples` of the values it concerns."""

    changes: Mapping[str, Any]
    """New values for `sheet`, or for attributes of `ColumnMapping` and `LoadOptions`."""
    label: str
    samples: tuple[str, ...] = ()
    answer: Mapping[str, str] = {}
    """`changes` as public options. `options.localize_error` fills it in."""


class AmbiguousInputError(InputError):
    """The data are valid but have several readings, one for each of `resolutions`.

    Several of `selectable` may be chosen together, and one of `optional` may join any answer.
    """

    def __init__(
        self,
        message: str,
        field: str,
        resolutions: Iterable[Resolution],
        selectable: Iterable[Resolution] = (),
        optional: Iterable[Resolution] = (),
    ) -> None:
        super().__init__(message, field)
        self.resolutions = tuple(resolutions)
        self.selectable, self.optional = tuple(selectable), tuple(optional)


type Question = AmbiguousInputError | None
"""The result of an ambiguity check."""
