"""The curves lesson's opening: a ROC curve that grows as the threshold passes ten scores."""

from fractions import Fraction
from itertools import pairwise

from calc.lessons.shared.opening import WIDTH, SliderTrack, render_opening
from calc.metrics.binary import FPR, RECALL
from calc.text import numbers
from calc.ui.calculator import Calculator
from calc.ui.charts import svg
from calc.ui.charts.figure import Drawing
from calc.ui.form import Field, Form
from calc.ui.layout import render_announcement
from calc.ui.markup import Child, tag
from calc.ui.metric import render_bar, render_tile, render_tiles

POSITIVES = (0.9, 0.8, 0.6, 0.5, 0.3)
NEGATIVES = (0.7, 0.5, 0.4, 0.2, 0.1)

_SCORES = sorted({*POSITIVES, *NEGATIVES}, reverse=True)
_COUNTS = [
    (sum(score >= threshold for score in NEGATIVES), sum(score >= threshold for score in POSITIVES))
    for threshold in (1, *_SCORES)
]
"""The false and true positives after each step."""
_LEFT, _TOP, _RIGHT, _BOTTOM = 44, 26, 318, 126
_ROW_TOP, _ROW_BOTTOM = 150, 204
_TRACK = SliderTrack(height=230, left=22, right=318, handle_y=216, max_position=len(_SCORES))

STEP = Field("paso", "Puntuaciones con aviso", _TRACK.parse_position, "4")
"""The number of distinct scores that are at or above the threshold."""


def _to_pixel(fp: float, tp: float) -> svg.Point:
    return (
        _LEFT + (_RIGHT - _LEFT) * fp / len(NEGATIVES),
        _BOTTOM - (_BOTTOM - _TOP) * tp / len(POSITIVES),
    )


def _describe_step(step: int) -> str:
    if not step:
        return "Sin avisos, la curva está en el origen"
    score = _SCORES[step - 1]
    if score in POSITIVES and score in NEGATIVES:
        return "Entran dos empatados: va en diagonal"
    return f"Entra un {'positivo: la curva sube' if score in POSITIVES else 'negativo: avanza'}"


def _draw_axes() -> Child:
    columns = [f"M{_to_pixel(fp, 0)[0]:.1f},{_TOP}V{_BOTTOM}" for fp in range(len(NEGATIVES) + 1)]
    rows = [f"M{_LEFT},{_to_pixel(0, tp)[1]:.1f}H{_RIGHT}" for tp in range(len(POSITIVES) + 1)]
    rotation = f"translate(20 {(_TOP + _BOTTOM) / 2}) rotate(-90)"
    return tag(
        "g",
        svg.draw_path("".join(columns + rows), "grid"),
        svg.draw_path(f"M{_LEFT},{_TOP}V{_BOTTOM}H{_RIGHT}", "muted"),
        svg.draw_text((_LEFT - 8, _BOTTOM + 14), "0", "muted", "end"),
        svg.draw_text((_LEFT - 8, _TOP + 9), "1", "muted", "end"),
        svg.draw_text((_RIGHT, _BOTTOM + 16), "1", "muted", "middle"),
        svg.draw_text(((_LEFT + _RIGHT) / 2, _BOTTOM + 16), FPR.name, "muted", "middle"),
        svg.draw_text((0, 0), RECALL.name, "muted", "middle", transform=rotation),
        font_size=12,
    )


def _draw_curve(step: int) -> Child:
    """Draw the curve up to `step`, each segment in the color of its case; dot the rest."""
    points = [_to_pixel(*counts) for counts in _COUNTS]
    area = f"{svg.build_polyline_path(points[: step + 1])}V{_BOTTOM}z"
    segments = [
        svg.draw_path(
            svg.build_polyline_path([start, end]),
            "tp" if start[0] == end[0] else "fp" if start[1] == end[1] else "text",
            4,
        )
        for start, end in pairwise(points[: step + 1])
    ]
    tip = svg.build_circles_path([points[step]], 5)
    return (
        tag("path", d=area, opacity=0.22, **svg.build_paint_attributes("accent")),
        svg.draw_path(svg.build_polyline_path(points[step:]), "muted", 1.5, "2 4"),
        tag("g", segments, stroke_linecap="round"),
        tag("path", d=tip, stroke_width=2, **svg.build_paint_attributes("text", "paper")),
    )


def _draw_score_row(step: int) -> Child:
    """Draw the cases by descending score; those left of the threshold are predicted positive."""
    centers: dict[str, list[svg.Point]] = {cell_id: [] for cell_id in ("tp", "fp", "fn", "tn")}
    labels = []
    for index, score in enumerate(_SCORES):
        x = _TRACK.to_x(index + 0.5)
        if score in POSITIVES:
            centers["tp" if index < step else "fn"].append((x, _ROW_TOP + 11))
        if score in NEGATIVES:
            centers["fp" if index < step else "tn"].append((x, _ROW_TOP + 29))
        label = numbers.format_significant(score)
        labels.append(svg.draw_text((x, _ROW_BOTTOM - 5), label, anchor="middle"))
    x, height = _TRACK.to_x(step), _ROW_BOTTOM - _ROW_TOP
    return (
        svg.draw_rectangle((0, _ROW_TOP), x, height, "accent", 0.12),
        [svg.draw_cases(cell_id, points, 5.5) for cell_id, points in centers.items()],
        tag("g", labels, font_size=12),
        svg.draw_path(f"M{_TRACK.left},{_TRACK.handle_y}H{_TRACK.right}", "grid", 3),
        svg.draw_path(f"M{x:.1f},{_ROW_TOP}V{_TRACK.handle_y}", "accent", 2.5),
    )


def _draw_construction(form: Form) -> Drawing:
    step = form[STEP]
    fp, tp = _COUNTS[step]
    description = (
        f"Curva ROC de {len(POSITIVES)} positivos y {len(NEGATIVES)} negativos, ordenados de mayor "
        f"a menor puntuación. Positivos con aviso: {tp}. Negativos con aviso: {fp}."
    )
    marks = _draw_axes(), _draw_curve(step), _draw_score_row(step)
    element = svg.draw_svg(WIDTH, _TRACK.height, _describe_step(step), description, marks)
    caption = "● positivo ▲ negativo.", tag("b", " Arrastra.", class_="drag-hint")
    return Drawing(element, "curva-roc-paso-a-paso", caption)


def _render_rates(form: Form) -> Child:
    fp, tp = _COUNTS[form[STEP]]
    segments = pairwise(_COUNTS[: form[STEP] + 1])
    squares = sum(Fraction((x1 - x0) * (y0 + y1), 2) for (x0, y0), (x1, y1) in segments)
    rates = (
        ("recall", RECALL.name, "tp", tp, len(POSITIVES), "positivos"),
        ("fpr", "Tasa de FP", "fp", fp, len(NEGATIVES), "negativos"),
        (
            "partial_area",
            "Área cubierta",
            None,
            squares,
            len(POSITIVES) * len(NEGATIVES),
            "casillas",
        ),
    )
    tiles, summary = [], []
    for result_id, name, color, count, total, noun in rates:
        value, detail = Fraction(count, total), f"{numbers.format_exact(count)} de {total} {noun}"
        details = render_bar(value), tag("small", detail)
        content = numbers.format_exact(value)
        tiles.append(
            render_tile(result_id, name, value, details, content=content, data_color=color)
        )
        summary.append(f"{name}: {content}.")
    return render_tiles(tiles), render_announcement(" ".join(summary))


def _render_view(form: Form) -> Child:
    step = form.get(STEP) or 0
    value_text = _describe_step(step)
    if step:
        value_text = f"Umbral {numbers.format_significant(_SCORES[step - 1])}. {value_text}"
    return render_opening(
        form,
        STEP,
        _TRACK,
        value_text=value_text,
        draw=_draw_construction,
        render_tiles=_render_rates,
    )


CALCULATOR = Calculator("La curva ROC, caso a caso", (STEP,), _render_view)
