"""The layout of a lesson's opening calculator: a few results above a picture to drag."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from calc.text.errors import InputError
from calc.text.number_parsing import parse_count
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.fields import render_field_error, render_slider
from calc.ui.form import Field, Form
from calc.ui.layout import render_projected, render_results
from calc.ui.markup import Child, tag

WIDTH = 340


class SliderTrack(NamedTuple):
    """The slider over a picture of `WIDTH` by `height`. Lengths are in the picture's units."""

    height: int
    left: float
    right: float
    """The x coordinates of positions 0 and `max_position`."""
    handle_y: float
    max_position: int

    def to_x(self, position: float) -> float:
        return self.left + (self.right - self.left) * position / self.max_position

    def parse_position(self, text: str) -> int:
        if (position := parse_count(text)) > self.max_position:
            raise InputError(f"Debe estar entre 0 y {self.max_position}.")
        return position


def render_opening(
    form: Form,
    field: Field[int],
    track: SliderTrack,
    *,
    value_text: str,
    draw: Callable[[Form], Drawing],
    render_tiles: Callable[[Form], Child],
) -> Markup:
    """Render the tiles, then the picture under a slider that holds `field`. `value_text` is what
    screen readers announce for the slider's position.
    """
    position = form.get(field) or 0
    slider = render_slider(form, field.name, field.label, position, track.max_position, value_text)
    picture = render_results(form, lambda _: render_figure(draw(form)), "picture", quiet=True)
    geometry = (
        f"--width:{WIDTH};--height:{track.height};--left:{track.left};"
        f"--right:{WIDTH - track.right};--top:0;--bottom:0;--handle-y:{track.handle_y}"
    )
    content = tag(
        "div",
        render_results(form, render_tiles, quiet=True),
        tag("div", tag("div", picture, slider), class_="stage", style=geometry),
        render_field_error(form, field),
        class_="draggable",
    )
    return render_projected("left", content)
