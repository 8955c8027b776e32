"""The records that define a calculator and its exports."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from calc.text.errors import InputError
from calc.ui.form import Field, Form
from calc.ui.markup import Child


class Export(NamedTuple):
    """Text to save as a file or copy, or HTML to print in place of the page."""

    action: Literal["save", "copy", "print"]
    text: str
    filename: str = ""
    media_type: str = "text/plain"


class Calculator(NamedTuple):
    title: str
    fields: tuple[Field[Any], ...]
    view: Callable[[Form], Child]
    """Renders all controls and results. It must not modify the form."""
    edit: Callable[[Form, str, str], Mapping[str, str]] | None = None
    """Called after each edit with the control's name and value; returns the texts to update."""
    export: Callable[[Form, str], Export] | None = None
    check: Callable[[Form], Iterable[InputError] | None] | None = None
    """Raises or yields cross-field errors. It runs even if a field is invalid."""
    has_link: Callable[[Form], bool] | None = None
    """Returns false while a link could not reproduce the displayed state."""
    before_edit: Callable[[Form, str], Mapping[str, str]] | None = None
    """Like `edit`, but called with the form's state before the edit."""
    after_edits: Callable[[Form], Mapping[str, str]] | None = None
    """Called once per request, after all its edits; returns the texts to update."""
    omit_from_link: Callable[[Form], Container[str]] | None = None
    """Returns the names of the fields that do not affect the displayed state and must not be
    shared.
    """
