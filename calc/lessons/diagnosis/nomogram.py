"""Fagan's nomogram: a straight line from the pre-test probability, through a likelihood ratio."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from calc.metrics.values import Number
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.chart import WIDTH
from calc.ui.charts.figure import Drawing
from calc.ui.markup import Child, tag

HEIGHT = 290
_LEFT, _MIDDLE, _RIGHT = 48, 139, 230
_CENTRE, _HALF_HEIGHT = 168, 110
_LABEL_GAP = 32
_TICK_FONT_SIZE = 11.5


class ResultLine(NamedTuple):
    """The line of one test result, with its likelihood ratio and post-test probability."""

    name: str
    ratio: Number
    probability: Number
    color: str
    dashes: str | None = None


def _compute_log_odds(probability: Number) -> float:
    """Return the base-10 logarithm of the odds of `probability`."""
    numerator, denominator = probability.as_integer_ratio()
    if numerator in (0, denominator):
        return math.inf if numerator else -math.inf
    return math.log10(numerator) - math.log10(denominator - numerator)


def _compute_y(log_odds: float, span: int) -> float:
    """Return the y coordinate of `log_odds` on the right-hand scale, which covers `-span` to
    `span`.
    """
    return _CENTRE - _HALF_HEIGHT * min(max(log_odds / span, -1), 1)


@lru_cache(maxsize=2)
def _draw_scales(span: int) -> Markup:
    small_probabilities = [10.0**-power for power in range(1, span + 1)]
    probabilities = [
        *small_probabilities,
        *([0.3, 0.7] if span == 3 else []),
        0.5,
        *[1 - probability for probability in small_probabilities],
    ]
    lines = "".join(
        f"M{x},{_CENTRE - _HALF_HEIGHT}v{2 * _HALF_HEIGHT}" for x in (_LEFT, _MIDDLE, _RIGHT)
    )
    texts: list[Child] = []

    def add_tick(x: int, y: float, text: str, side: int) -> str:
        anchor = "end" if side < 0 else "start"
        texts.append(
            svg.draw_text(
                (x + 7 * side, y + 4),
                text,
                "muted",
                anchor,
                font_size=_TICK_FONT_SIZE,
                data_halo="",
            )
        )
        return f"M{x},{y:.1f}h{4 * side}"

    for probability in probabilities:
        text, log_odds = (
            numbers.format_significant(100 * probability),
            _compute_log_odds(probability),
        )
        lines += add_tick(_LEFT, _compute_y(-log_odds, span), text, -1)
        lines += add_tick(_RIGHT, _compute_y(log_odds, span), text, 1)
    # The middle scale is halfway between the other two, so its unit is half as long.
    for power in range(-3, 4) if span == 3 else range(-4, 5, 2):
        lines += add_tick(
            _MIDDLE, _compute_y(power / 2, span), numbers.format_significant(10.0**power), 1
        )
    headings = ((_LEFT, "Antes (%)"), (_MIDDLE, "RV"), (_RIGHT, "Después (%)"))
    texts += [svg.draw_text((x, 42), heading, anchor="middle") for x, heading in headings]
    return tag("g", svg.draw_path(lines, "muted"), texts)


def _compute_label_positions(line_ends: Sequence[float]) -> list[float]:
    """Return the y coordinates of the labels of `line_ends`, at least `_LABEL_GAP` apart and
    inside the figure.
    """
    if len(line_ends) < 2 or abs(line_ends[0] - line_ends[1]) >= _LABEL_GAP:
        return list(line_ends)
    half = _LABEL_GAP / 2
    centre = min(
        max(sum(line_ends) / 2, _CENTRE - _HALF_HEIGHT + half + 8),
        _CENTRE + _HALF_HEIGHT - half - 8,
    )
    return [centre - half, centre + half][:: 1 if line_ends[0] <= line_ends[1] else -1]


def _format_margin_label(probability: Number) -> str:
    """Format `probability` as a percentage that fits the right margin."""
    if 0 < probability < 0.001:
        return f"< {numbers.format_percent(0.001, mark_approximate=False)}"
    if 0.999 < probability < 1:
        return f"> {numbers.format_percent(0.999, mark_approximate=False)}"
    return numbers.format_percent(probability, mark_approximate=False)


def draw_nomogram(pretest: Number, result_lines: Sequence[ResultLine]) -> Drawing:
    pretest_log_odds = _compute_log_odds(pretest)
    span = 3 if abs(pretest_log_odds) <= 3 else 5
    start = _LEFT, _compute_y(-pretest_log_odds, span)
    line_ends = [
        _compute_y(_compute_log_odds(result_line.probability), span) for result_line in result_lines
    ]
    marks: list[Child] = []
    description = f"Antes de la prueba, {numbers.format_percent(pretest)}."
    is_clipped = False
    for result_line, end, label_y in zip(
        result_lines, line_ends, _compute_label_positions(line_ends), strict=True
    ):
        on_scale = (
            max(abs(pretest_log_odds), abs(_compute_log_odds(result_line.probability))) <= span
        )
        is_clipped |= not on_scale
        dots = [(_RIGHT, end), *([(_MIDDLE, (start[1] + end) / 2)] if on_scale else [])]
        label_y = min(max(label_y, _CENTRE - _HALF_HEIGHT + 8), _CENTRE + _HALF_HEIGHT - 8)
        marks += [
            svg.draw_path(
                svg.build_polyline_path([start, (_RIGHT, end)]),
                result_line.color,
                2.5,
                result_line.dashes,
            ),
            svg.draw_path(svg.build_circles_path(dots, 2), result_line.color, 4),
            svg.draw_text(
                (WIDTH - 4, label_y - 2), result_line.name, result_line.color, "end", font_size=12
            ),
            svg.draw_text(
                (WIDTH - 4, label_y + 13),
                _format_margin_label(result_line.probability),
                result_line.color,
                "end",
                bold=True,
            ),
        ]
        description += (
            f" {result_line.name}, con una razón de {numbers.format_compact(result_line.ratio)}, "
            f"{numbers.format_percent(result_line.probability)}."
        )
    marks.append(svg.draw_path(svg.build_circles_path([start], 2.5), "text", 5))
    picture = svg.draw_svg(
        WIDTH, HEIGHT, "Nomograma de Fagan", description, marks, _draw_scales(span)
    )
    caption = "Lo que no cabe va en el borde." if is_clipped else "Probabilidad de enfermedad."
    return Drawing(picture, "nomograma-de-fagan", caption)
