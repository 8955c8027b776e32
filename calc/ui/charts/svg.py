"""SVG elements in pixel coordinates. Each has its light-theme color as an attribute, so a saved
chart needs no style sheet, and a class through which the page applies the active theme.
"""

from collections.abc import Iterable

from markupsafe import Markup

from calc.ui.markup import Attribute, Child, tag
from calc.ui.palette import COLORS

type Point = tuple[float, float]

FONT_SIZE = 13


def build_paint_attributes(
    fill: str | None = None, stroke: str | None = None
) -> dict[str, Attribute]:
    """Return the attributes that fill and stroke an element with the named palette colors."""
    classes = [f"{role}-{color}" for role, color in (("fill", fill), ("stroke", stroke)) if color]
    return {
        "fill": COLORS[fill].light if fill else "none",
        "stroke": COLORS[stroke].light if stroke else None,
        "class_": " ".join(classes),
    }


def build_polyline_path(points: Iterable[Point]) -> str:
    """Return the path data of a line through `points`."""
    return "M" + " ".join([f"{x:.1f},{y:.1f}" for x, y in points])


def draw_path(path_data: str, color: str, width: float = 1, dashes: str | None = None) -> Markup:
    return tag(
        "path",
        d=path_data,
        stroke_width=width,
        stroke_dasharray=dashes,
        **build_paint_attributes(stroke=color),
    )


def draw_rectangle(
    corner: Point, width: float, height: float, color: str, opacity: float = 1
) -> Markup:
    x, y = corner
    return tag(
        "rect",
        x=x,
        y=y,
        width=width,
        height=height,
        opacity=opacity,
        **build_paint_attributes(color),
    )


def draw_text(
    position: Point,
    content: str,
    color: str = "text",
    anchor: str = "start",
    *,
    bold: bool = False,
    **attributes: Attribute,
) -> Markup:
    """`position` is on the baseline; `anchor` is `start`, `middle` or `end`."""
    weight = "bold" if bold else None
    attributes |= build_paint_attributes(color)
    return tag(
        "text",
        content,
        x=position[0],
        y=position[1],
        text_anchor=anchor,
        font_weight=weight,
        **attributes,
    )


def build_circles_path(points: Iterable[Point], radius: float) -> str:
    """Return the path data of a circle at each of `points`. The page patches one path of many
    shapes much faster than many elements.
    """
    arc = f"a{radius},{radius} 0 1 0 "
    shape = f"m{-radius},0{arc}{2 * radius},0{arc}{-2 * radius},0z"
    return "".join([f"M{x:.1f},{y:.1f}{shape}" for x, y in points])


def build_triangles_path(points: Iterable[Point], radius: float) -> str:
    shape = f"m0,{-radius}l{radius},{1.8 * radius:.1f}h{-2 * radius}z"
    return "".join([f"M{x:.1f},{y:.1f}{shape}" for x, y in points])


def draw_cases(cell_id: str, points: Iterable[Point], radius: float = 4) -> Markup:
    """Draw the cases of the confusion-matrix cell `cell_id` at `points`: circles for actual
    positives, triangles for actual negatives, filled if predicted positive.
    """
    build_path = build_circles_path if cell_id in ("tp", "fn") else build_triangles_path
    paint = build_paint_attributes(cell_id if cell_id in ("tp", "fp") else None, cell_id)
    return tag("path", d=build_path(points, radius), stroke_width=min(1.5, radius / 2.5), **paint)


def draw_svg(width: int, height: int, title: str, description: str, *marks: Child) -> Markup:
    """Return the `<svg>` element. `title` and `description` form its accessible name."""
    return tag(
        "svg",
        draw_rectangle((0, 0), width, height, "paper"),
        draw_text((6, 17), title, bold=True),
        marks,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family="system-ui, Segoe UI, Arial, sans-serif",
        font_size=FONT_SIZE,
        stroke_linejoin="round",
        role="img",
        aria_label=f"{title}. {description}" if title else description,
    )
