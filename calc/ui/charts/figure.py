"""The record that chart functions return, and the `<figure>` that callers wrap it in."""

from typing import NamedTuple

from markupsafe import Markup

from calc.ui.layout import render_note, render_scrollable
from calc.ui.markup import Child, tag

_MIN_SCALE = 0.8


class Drawing(NamedTuple):
    """A bare `<svg>` and the data that `render_figure` adds around it."""

    svg: Markup | None
    """`None` if there is nothing to draw; `caption` then gives the reason."""
    filename: str = ""
    caption: Child = None
    scroll_width: int | None = None
    """The width in pixels of a chart that scrolls on a phone instead of shrinking to fit."""


def render_save_buttons(filename: str) -> Markup:
    """Render buttons that download the first `<svg>` of the enclosing `<figure>` as `filename`."""
    buttons = [
        tag(
            "button",
            file_format,
            type="button",
            class_="link",
            aria_label=f"Descargar {file_format}",
            **{f"data_save_{file_format.lower()}": filename},
        )
        for file_format in ("SVG", "PNG")
    ]
    return tag("span", buttons, class_="save")


def render_figure(drawing: Drawing, *, save_buttons: bool = True) -> Markup:
    """Wrap `drawing` in a `<figure>` with its caption. `save_buttons` need the site's script."""
    content, filename, caption, width = drawing
    if content is None:
        return render_note(caption)
    footer = tag(
        "figcaption", caption, " ", render_save_buttons(filename) if save_buttons else None
    )
    if width is None:
        return tag("figure", content, footer, class_="figure")
    content = tag("div", content, style=f"min-width:{_MIN_SCALE * width:.0f}px")
    figure = tag("figure", render_scrollable("Gráfico ancho", content), footer, class_="figure")
    return tag("div", figure, class_="wide-figure", style=f"--width:{width}px")
