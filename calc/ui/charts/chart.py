"""Charts with labelled axes, drawn in data coordinates. The default width suits a phone."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.charts.labels import Box, LabelLayout, estimate_text_width
from calc.ui.charts.svg import Point
from calc.ui.markup import Child, join, tag

_CHARACTER_WIDTH = 7.2
_THUMB_HEIGHT = 12
WIDTH = 340
TOP_MARGIN, RIGHT_MARGIN, BOTTOM_MARGIN = 34.0, 16.0, 42.0
PLOT_LEFT = 55
"""The left edge of the plot area of every chart that has a slider over it."""


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    log: bool = False

    def normalize(self, value: float) -> float:
        """Map `value` to [0, 1] along the axis, clamping values outside the range."""
        value = min(max(value, self.low), self.high)
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def _format_tick(value: float) -> str:
    if abs(value) >= 1e4 and value == int(value) and abs(value) < 1e7:
        return numbers.format_integer(int(value))
    return numbers.format_significant(value, 10 if abs(value) < 1e7 else 4)


def build_linear_axis(label: str, low: float, high: float, max_steps: int = 5) -> Axis:
    """Build an axis that covers `low` to `high` in about `max_steps` steps and ends on round
    numbers.

    >>> [text for _, text in build_linear_axis("Coste", 0, 108).ticks]
    ['0', '25', '50', '75', '100', '125']
    """
    if high - low <= 1e-9 * max(abs(low), abs(high)) or high - low < 1e-300:
        high = low + max(1, abs(low))
    min_step = high / max_steps - low / max_steps
    unit = 10.0 ** math.floor(math.log10(min_step))
    step = next(unit * size for size in (1, 2, 2.5, 5, 10) if unit * size >= min_step * (1 - 1e-9))
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    values = [float(f"{index * step:.12g}") for index in range(first, last + 1)]
    return Axis(label, values[0], values[-1], [(value, _format_tick(value)) for value in values])


def build_unit_axis(label: str) -> Axis:
    return build_linear_axis(label, 0, 1)


def _draw_x_tick_labels(x: Axis, left: float, right: float, baseline: float) -> Child:
    marks = []
    for value, text in x.ticks:
        # The last tick label may be wider than the right margin.
        max_x = right + RIGHT_MARGIN - 1 - estimate_text_width(text) / 2
        pixel_x = min(left + x.normalize(value) * (right - left), max_x)
        marks.append(svg.draw_text((pixel_x, baseline), text, "muted", "middle"))
    return marks


def _draw_axes(x: Axis, y: Axis, plot: Box, height: int) -> Markup:
    left, top, right, bottom = plot
    x_positions = [left + x.normalize(value) * (right - left) for value, _ in x.ticks]
    y_ticks = [(bottom - y.normalize(value) * (bottom - top), text) for value, text in y.ticks]
    grid = [f"M{position:.1f},{top}V{bottom}" for position in x_positions]
    grid += [f"M{left:.1f},{position:.1f}H{right}" for position, _ in y_ticks]
    rotation = f"translate(14 {(top + bottom) / 2}) rotate(-90)"
    # A single group lets the DOM patcher skip the axes while they are unchanged.
    return tag(
        "g",
        svg.draw_path("".join(grid), "grid"),
        svg.draw_path(f"M{left:.1f},{top}V{bottom}H{right}", "muted"),
        _draw_x_tick_labels(x, left, right, bottom + 16),
        [
            svg.draw_text((left - 5, position + 4), text, "muted", "end")
            for position, text in y_ticks
        ],
        svg.draw_text(((left + right) / 2, height - 7), x.label, anchor="middle"),
        svg.draw_text((0, 0), y.label, anchor="middle", transform=rotation),
    )


class Chart:
    """A plot whose elements are painted in the order in which they are added. `left` is the
    minimum left margin, for charts that must align with a slider or with each other.
    """

    def __init__(
        self, title: str, x: Axis, y: Axis, height: int = 270, width: int = WIDTH, left: float = 0
    ) -> None:
        self.title, self.x, self.y, self.width, self.height = title, x, y, width, height
        max_tick_length = max((len(text) for _, text in y.ticks), default=0)
        self.left = max(left, (26 if y.label else 12) + _CHARACTER_WIDTH * max_tick_length)
        self.right, self.top, self.bottom = width - RIGHT_MARGIN, TOP_MARGIN, height - BOTTOM_MARGIN
        plot = Box(self.left, self.top, self.right, self.bottom)
        self.marks: list[Child] = [_draw_axes(x, y, plot, height)]
        self._label_layout = LabelLayout(
            Box(self.left + 3, self.top - 11, width - 2, self.bottom - 2)
        )
        self._placed_labels: list[Child] = []

    def copy(self) -> Chart:
        """Return a copy to draw on, so that a chart of the static elements can be cached."""
        clone = object.__new__(Chart)
        clone.__dict__.update(self.__dict__)
        clone.marks, clone._placed_labels = [*self.marks], [*self._placed_labels]
        clone._label_layout = self._label_layout.copy()
        return clone

    def to_pixel(self, x: float, y: float) -> Point:
        """Convert data coordinates to pixels."""
        return (
            self.left + self.x.normalize(x) * (self.right - self.left),
            self.bottom - self.y.normalize(y) * (self.bottom - self.top),
        )

    def _to_pixels(self, points: Iterable[Point]) -> list[Point]:
        """Apply `to_pixel` to `points`. The linear case is inlined because it dominates an
        edit's time.
        """
        if self.x.log or self.y.log:
            return [self.to_pixel(x, y) for x, y in points]
        (_, x0, x1, *_), (_, y0, y1, *_) = self.x, self.y
        left, bottom = self.left, self.bottom
        x_scale, y_scale = (self.right - left) / (x1 - x0), (bottom - self.top) / (y1 - y0)
        return [
            (
                left + x_scale * ((x0 if x < x0 else x1 if x > x1 else x) - x0),
                bottom - y_scale * ((y0 if y < y0 else y1 if y > y1 else y) - y0),
            )
            for x, y in points
        ]

    def add(self, *marks: Child) -> None:
        self.marks.append(join(marks))

    def add_line(
        self,
        points: Iterable[Point],
        color: str,
        width: float = 2.5,
        dashes: str | None = None,
        *,
        shaded: bool = False,
    ) -> None:
        """Add a line through `points`. If `shaded`, tint the area under it."""
        if not (pixels := self._to_pixels(points)):
            return
        path = svg.build_polyline_path(pixels)
        if shaded:
            outline = f"{path}V{self.bottom}H{pixels[0][0]:.1f}z"
            self.add(tag("path", d=outline, opacity=0.12, **svg.build_paint_attributes(color)))
        self.add(svg.draw_path(path, color, width, dashes))
        self._label_layout.lines.append(pixels)

    def add_dot(
        self, x: float, y: float, color: str, radius: float = 5, *, hollow: bool = False
    ) -> None:
        center = [self.reserve_marker(x, y, radius)]
        if hollow:
            self.add(svg.draw_path(svg.build_circles_path(center, radius), color, 2))
        else:
            self.add(svg.draw_path(svg.build_circles_path(center, radius / 2), color, radius))

    def reserve_marker(self, x: float, y: float, radius: float) -> Point:
        """Exclude a marker of `radius` at (`x`, `y`) from label placement, and return its pixel
        position.
        """
        pixel_x, pixel_y = self.to_pixel(x, y)
        self._label_layout.occupied_boxes.append(
            Box(pixel_x - radius, pixel_y - radius, pixel_x + radius, pixel_y + radius)
        )
        return pixel_x, pixel_y

    def add_x_tick_labels(self, baseline: float) -> None:
        self.add(_draw_x_tick_labels(self.x, self.left, self.right, baseline))

    def reserve_slider_track(self) -> None:
        """Exclude the strip above the x axis, where a slider's thumb moves, from label
        placement.
        """
        self._label_layout.bounds = self._label_layout.bounds._replace(
            bottom=self.bottom - _THUMB_HEIGHT
        )

    def add_drop_line(self, x: float, y: float, color: str) -> None:
        """Add a vertical line from (`x`, `y`) to the x axis, with gaps at the labels placed so
        far.
        """
        pixel_x, pixel_y = self.to_pixel(x, y)
        crossed = [
            box for box in self._label_layout.occupied_boxes if box.left < pixel_x < box.right
        ]
        path, start = "", pixel_y
        for top, bottom in [*sorted((b.top, b.bottom) for b in crossed), (self.bottom, 0)]:
            if top > start:
                path += f"M{pixel_x:.1f},{start:.1f}V{top:.1f}"
            start = max(start, bottom)
        self.add(svg.draw_path(path, color))
        self._label_layout.lines.append([(pixel_x, pixel_y), (pixel_x, self.bottom)])

    def place_label(self, x: float, y: float, text: str, color: str = "text") -> None:
        """Add `text` at the nearest position to (`x`, `y`) that avoids the lines, dots and
        labels so far, with a leader if it is far. Placed labels are painted last.
        """
        if placement := self._label_layout.place_label(self.to_pixel(x, y), text):
            box, leader_points = placement
            center = (box.left + box.right) / 2, box.bottom - 3
            label = svg.draw_text(center, text, color, "middle", bold=True, data_halo="")
            data = svg.build_polyline_path(leader_points) if leader_points else ""
            leader = tag(
                "path",
                d=data,
                stroke_width=0.8,
                data_leader="",
                **svg.build_paint_attributes(stroke=color),
            )
            self._placed_labels.append(join(leader, label))

    def add_label(
        self,
        x: float,
        y: float,
        text: str,
        color: str = "text",
        anchor: str = "start",
        offset: Point = (0, 0),
    ) -> None:
        """Add `text` at `offset` pixels from (`x`, `y`), clamped to the plot and with a halo."""
        pixel_x, pixel_y = self.to_pixel(x, y)
        length = _CHARACTER_WIDTH * len(text)
        anchor_offset = {"start": 0, "middle": length / 2, "end": length}[anchor]
        pixel_x = max(
            min(pixel_x + offset[0], self.width - length + anchor_offset),
            self.left + anchor_offset + 2,
        )
        position = pixel_x, min(max(pixel_y + offset[1], self.top - 2), self.bottom - 4)
        self.add(svg.draw_text(position, text, color, anchor, bold=True, data_halo=""))

    def draw(self, filename: str, description: str, *caption: Child) -> Drawing:
        """`description` is the text alternative: what the chart shows, with its numbers."""
        marks = self.marks, self._placed_labels
        element = svg.draw_svg(self.width, self.height, self.title, description, marks)
        return Drawing(element, filename, caption)

    def render_figure(self, filename: str, description: str, *caption: Child) -> Markup:
        """Shorthand for a chart that only appears in a calculator, with its save buttons."""
        return render_figure(self.draw(filename, description, *caption))
