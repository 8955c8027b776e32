"""Builds HTML, SVG and MathML elements. Every string is escaped unless it is already `Markup`."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

type Child = str | Iterable[Child] | None
type Attribute = str | float | bool | None

_VOID_ELEMENTS = frozenset(["br", "col", "hr", "input", "wbr"])
# `Markup(text)` runs Python code, which would add a tenth to the time of an edit.
_new_unescaped = str.__new__
# MarkupSafe has no C extension in the browser, and most strings recur on the next edit.
_escape_cached = lru_cache(maxsize=4096)(escape)


def _collect_parts(children: Iterable[Child], parts: list[str]) -> list[str]:
    for child in children:
        if type(child) is Markup:
            parts.append(child)
        elif isinstance(child, str):
            parts.append(_escape_cached(child))
        elif child:
            _collect_parts(child, parts)
    return parts


# Nearly every attribute recurs on the next edit; the cache cuts an edit's time by a quarter.
@lru_cache(maxsize=4096, typed=True)
def _format_attribute(keyword: str, value: Attribute) -> str:
    name = keyword.rstrip("_").replace("_", "-")
    if value is None or value is False:
        return ""
    if value is True:
        return f" {name}"
    return f' {name}="{round(value, 2) if isinstance(value, float) else escape(value)}"'


def join(*children: Child) -> Markup:
    return _new_unescaped(Markup, "".join(_collect_parts(children, [])))


def tag(name: str, /, *children: Child, **attributes: Attribute) -> Markup:
    """Render the element `name`. `class_` becomes `class` and `data_x` becomes `data-x`; `None`
    and `False` omit an attribute.

    >>> print(tag("p", "a < b", [tag("br")], class_="note", data_n=2, hidden=False))
    <p class="note" data-n="2">a &lt; b<br></p>
    """
    opening = name
    if attributes:
        opening += "".join(map(_format_attribute, attributes, attributes.values()))
    if name in _VOID_ELEMENTS:
        return _new_unescaped(Markup, f"<{opening}>")
    parts = _collect_parts(children, [f"<{opening}>"])
    parts.append(f"</{name}>")
    return _new_unescaped(Markup, "".join(parts))
