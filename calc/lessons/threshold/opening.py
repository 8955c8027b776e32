"""The threshold lesson's opening: a line to drag across some cases, with its errors and cost."""

from calc.lessons.shared.opening import WIDTH, SliderTrack, render_opening
from calc.metrics.matrix import Matrix
from calc.text import numbers
from calc.ui.calculator import Calculator
from calc.ui.charts import svg
from calc.ui.charts.figure import Drawing
from calc.ui.form import Field, Form
from calc.ui.layout import render_announcement
from calc.ui.markup import Child, tag
from calc.ui.metric import render_bar, render_tile, render_tiles

# Invented counts in 20 score bins of width 0.05. The threshold moves between bins.
POSITIVES = (0, 1, 0, 0, 1, 0, 1, 1, 1, 1, 2, 1, 2, 2, 3, 2, 2, 1, 1, 1)
NEGATIVES = (5, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0)
FP_COST, FN_COST = 1, 9

_BIN_COUNT = len(POSITIVES)
_PLOT_TOP, _BASELINE_Y, _AXIS_Y = 24, 84, 174
_TRACK = SliderTrack(height=214, left=22, right=318, handle_y=_AXIS_Y, max_position=_BIN_COUNT)
_DOT_PITCH, _DOT_RADIUS = 14, 5.2

POSITION = Field("posicion", "Umbral", _TRACK.parse_position, "10")
"""The number of bins below the threshold."""


def compute_matrix(position: int) -> Matrix:
    tp, fp = sum(POSITIVES[position:]), sum(NEGATIVES[position:])
    return Matrix(tp, fp, sum(POSITIVES) - tp, sum(NEGATIVES) - fp)


def _count_errors(position: int) -> tuple[int, int, int]:
    """Return the false positives, the false negatives and their cost."""
    fp, fn = sum(NEGATIVES[position:]), sum(POSITIVES[:position])
    return fp, fn, FP_COST * fp + FN_COST * fn


def _format_threshold(position: int) -> str:
    return numbers.format_significant(position / _BIN_COUNT)


def _draw_dots(cell_id: str, counts: tuple[int, ...], bins: range, direction: int) -> Child:
    """Draw the cases of `bins`. Each error has a halo, so that the errors stand out."""
    centers = [
        (_TRACK.to_x(index + 0.5), _BASELINE_Y + direction * (row + 0.7) * _DOT_PITCH)
        for index in bins
        for row in range(counts[index])
    ]
    if cell_id in ("tp", "tn"):
        return tag("g", svg.draw_cases(cell_id, centers, _DOT_RADIUS), opacity=0.75)
    halos = svg.build_circles_path(centers, _DOT_RADIUS + 4)
    return (
        tag("path", d=halos, opacity=0.22, **svg.build_paint_attributes(cell_id)),
        svg.draw_cases(cell_id, centers, _DOT_RADIUS),
    )


def _draw_axis() -> Child:
    ticks = [
        svg.draw_text(
            (_TRACK.to_x(index), _AXIS_Y + 29), _format_threshold(index), "muted", "middle"
        )
        for index in (0, _BIN_COUNT)
    ]
    return (
        svg.draw_path(f"M{_TRACK.left},{_BASELINE_Y}H{_TRACK.right}", "grid"),
        svg.draw_path(f"M{_TRACK.left},{_AXIS_Y + 5}v-5H{_TRACK.right}v5", "muted", 1.5),
        ticks,
        svg.draw_text((WIDTH / 2, _AXIS_Y + 29), "Puntuación del modelo", "muted", "middle"),
    )


def _draw_cases(form: Form) -> Drawing:
    position = form[POSITION]
    x, below, above = _TRACK.to_x(position), range(position), range(position, _BIN_COUNT)
    heading = f"Avisa desde {_format_threshold(position)} →"
    marks = (
        svg.draw_rectangle((x, _PLOT_TOP), WIDTH - x, _AXIS_Y - _PLOT_TOP, "accent", 0.12),
        _draw_axis(),
        _draw_dots("fn", POSITIVES, below, -1),
        _draw_dots("tp", POSITIVES, above, -1),
        _draw_dots("tn", NEGATIVES, below, 1),
        _draw_dots("fp", NEGATIVES, above, 1),
        svg.draw_path(f"M{x:.1f},{_PLOT_TOP}V{_AXIS_Y}", "accent", 2.5),
        svg.draw_text((min(x, WIDTH - 150), 17), heading, "accent", bold=True),
        svg.draw_text((_TRACK.left + 4, 50), "Fraudes", bold=True, data_halo=""),
        svg.draw_text((_TRACK.right - 4, 132), "Legítimas", anchor="end", bold=True, data_halo=""),
    )
    tp, fp, fn, tn = compute_matrix(position)
    description = (
        f"Operaciones ordenadas por su puntuación, con el umbral en {_format_threshold(position)}. "
        f"Fraudes con aviso: {tp}; sin aviso: {fn}. Legítimas con aviso: {fp}; sin aviso: {tn}."
    )
    caption = "Casos inventados.", tag("b", " Arrastra.", class_="drag-hint")
    return Drawing(svg.draw_svg(WIDTH, _TRACK.height, "", description, marks), "umbral", caption)


def _render_errors(form: Form) -> Child:
    fp, fn, cost = _count_errors(form[POSITION])
    all_costs = [_count_errors(position)[-1] for position in range(_BIN_COUNT + 1)]
    hint = "¡El mínimo!" if cost == min(all_costs) else "Puede bajar"
    tiles = (
        ("fn", "Se escapan", fn, sum(POSITIVES), f"× {FN_COST} de coste"),
        ("fp", "Falsas alarmas", fp, sum(NEGATIVES), f"× {FP_COST} de coste"),
        ("cost", "Coste", cost, max(all_costs), hint),
    )
    return (
        render_tiles(
            render_tile(
                result_id,
                name,
                value,
                render_bar(value / maximum),
                tag("small", detail),
                content=str(value),
                data_color=result_id,
            )
            for result_id, name, value, maximum, detail in tiles
        ),
        render_announcement(f"Se escapan: {fn}. Falsas alarmas: {fp}. Coste: {cost}. {hint}"),
    )


def _render_view(form: Form) -> Child:
    value_text = _format_threshold(form.get(POSITION) or 0)
    return render_opening(
        form, POSITION, _TRACK, value_text=value_text, draw=_draw_cases, render_tiles=_render_errors
    )


CALCULATOR = Calculator("Busca el umbral más barato", (POSITION,), _render_view)
