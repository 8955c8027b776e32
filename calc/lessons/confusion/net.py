"""The first lesson's opening: a boat pulls a net through fish (positives) and rubbish."""

import math

from calc.lessons.shared.opening import WIDTH, SliderTrack, render_opening
from calc.metrics.binary import F1, PRECISION, RECALL, compute_metric
from calc.metrics.matrix import Matrix
from calc.ui.calculator import Calculator
from calc.ui.charts import svg
from calc.ui.charts.figure import Drawing
from calc.ui.form import Field, Form
from calc.ui.layout import render_announcement
from calc.ui.markup import Child, tag
from calc.ui.metric import format_screen_reader_text, render_bar, render_tile, render_tiles

SEA = "FFFFFrFFFrFFrFrFFrrFrFrrFrrFrrrFrrrrFrrrrrFrrrrrrrrFrrrrrrrr"
"""The cases from left to right, the order in which the net catches them: fish (F), rubbish (r)."""

_SURFACE_Y, _NET_TOP, _NET_BOTTOM, _FLOOR_Y = 34, 43, 163, 170
_TRACK = SliderTrack(
    height=214, left=28, right=312, handle_y=_NET_BOTTOM - 4, max_position=len(SEA)
)
_NET_LEFT = 6
_CLEARANCE = 12
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2
_CELL_NAMES = {
    "tp": "Peces en la red (VP)",
    "fp": "Basura en la red (FP)",
    "fn": "Peces en el mar (FN)",
    "tn": "Basura en el mar (VN)",
}
_FISH = "m8,0q-6,-8 -13,-1l-4,-3.5v9l4,-3.5q7,7 13,-1z"
_BOAT = "m-17,-8h36l-7,11h-25zm8,0v-9h12l4,9zm3,-9v-6h4v6z"
_WAVES = f"M0,{_SURFACE_Y}" + "q8.5,-4 17,0t17,0" * (WIDTH // 34)
_MESH_COLUMNS, _MESH_ROWS = 12, 8

SIZE = Field("tamano", "Tamaño de la red", _TRACK.parse_position, "20")


def compute_matrix(size: int) -> Matrix:
    """Count the cases inside and outside a net that holds the first `size` of `SEA`."""
    inside, outside = SEA[:size], SEA[size:]
    return Matrix(inside.count("F"), inside.count("r"), outside.count("F"), outside.count("r"))


def _locate_cases(size: int) -> dict[str, list[svg.Point]]:
    """Map each cell to its cases' positions: a Fibonacci lattice, which spreads them evenly,
    opened at the mouth of the net so that no case appears half caught.
    """
    positions: dict[str, list[svg.Point]] = {cell_id: [] for cell_id in _CELL_NAMES}
    for index, case in enumerate(SEA):
        is_caught = index < size
        x = _TRACK.to_x(index + 0.5) + (-_CLEARANCE if is_caught else _CLEARANCE)
        depth = (index * _GOLDEN_RATIO + 0.3) % 1
        y = _NET_TOP + 9 + depth * (_NET_BOTTOM - _NET_TOP - 18)
        inside, outside = ("tp", "fn") if case == "F" else ("fp", "tn")
        positions[inside if is_caught else outside].append((x, y))
    return positions


def _draw_cases(cell_id: str, positions: list[svg.Point]) -> Child:
    if cell_id in ("fp", "tn"):
        return svg.draw_cases(cell_id, positions, 5)
    path = "".join(f"M{x:.1f},{y:.1f}{_FISH}" for x, y in positions)
    paint = svg.build_paint_attributes("tp" if cell_id == "tp" else "paper", cell_id)
    return tag("path", d=path, stroke_width=1.4, **paint)


def _draw_net(mouth_x: float) -> Child:
    """Draw the net, whose mesh stretches up to `mouth_x`, and the boat above its mouth."""
    width, height = mouth_x - _NET_LEFT, _NET_BOTTOM - _NET_TOP
    dx, dy = width / _MESH_COLUMNS / 2, height / _MESH_ROWS / 2
    mesh = "".join(
        f"M{_NET_LEFT},{_NET_TOP + (2 * row + 1) * dy}l"
        + f"{dx:.2f},{sign * dy} {dx:.2f},{-sign * dy} " * _MESH_COLUMNS
        for row in range(_MESH_ROWS)
        for sign in (1, -1)
    )
    boat = f"M{mouth_x:.1f},{_SURFACE_Y}{_BOAT}"
    return (
        svg.draw_rectangle((_NET_LEFT, _NET_TOP), width, height, "accent", 0.1),
        tag("g", svg.draw_path(mesh, "accent", 0.7), opacity=0.35),
        svg.draw_path(
            f"M{mouth_x:.1f},{_NET_TOP}H{_NET_LEFT}v{height}H{mouth_x:.1f}", "accent", 1.5
        ),
        svg.draw_path(f"M{mouth_x:.1f},{_SURFACE_Y}V{_NET_BOTTOM}", "accent", 2.5),
        tag("path", d=boat, **svg.build_paint_attributes("accent")),
    )


def _draw_sea(form: Form) -> Drawing:
    water = svg.build_paint_attributes("tp")
    marks: list[Child] = [
        tag("path", d=f"{_WAVES}V{_FLOOR_Y}H0z", opacity=0.09, **water),
        _draw_net(_TRACK.to_x(form[SIZE])),
    ]
    counts = []
    for index, (cell_id, positions) in enumerate(_locate_cases(form[SIZE]).items()):
        x, y = 14 + 162 * (index // 2), _FLOOR_Y + 13 + 18 * (index % 2)
        counts.append(f"{_CELL_NAMES[cell_id]}: {len(positions)}")
        legend = svg.draw_text((x + 12, y + 4), counts[-1], cell_id, font_size=11)
        marks += [_draw_cases(cell_id, [*positions, (x, y)]), legend]
    description = f"La red y el mar. {'. '.join(counts)}."
    caption = "La red es el modelo.", tag("b", " Arrástrala.", class_="drag-hint")
    return Drawing(
        svg.draw_svg(WIDTH, _TRACK.height, "", description, marks), "red-de-pesca", caption
    )


def _render_metrics(form: Form) -> Child:
    matrix = compute_matrix(form[SIZE])
    tp, fp, fn, _ = (count or 0 for count in matrix)
    details = {
        PRECISION: f"{tp} de {tp + fp} capturas",
        RECALL: f"{tp} de {tp + fn} peces",
        F1: "Reúne las dos",
    }
    tiles = []
    for metric, detail in details.items():
        value = compute_metric(metric, matrix)
        tiles.append(
            render_tile(metric.id, metric.name, value, render_bar(value), tag("small", detail))
        )
    return render_tiles(tiles), render_announcement(format_screen_reader_text((*details,), matrix))


def _render_view(form: Form) -> Child:
    value_text = f"{form.get(SIZE) or 0} de {len(SEA)}"
    return render_opening(
        form, SIZE, _TRACK, value_text=value_text, draw=_draw_sea, render_tiles=_render_metrics
    )


CALCULATOR = Calculator("La red de pesca", (SIZE,), _render_view)
