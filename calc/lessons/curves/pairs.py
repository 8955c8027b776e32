"""The ROC area as the share of (positive, negative) pairs in which the positive scores higher."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from calc.lessons.shared.dot_plot import iterate_score_groups
from calc.metrics.threshold_counts import ThresholdCounts
from calc.text import numbers
from calc.ui.charts import svg
from calc.ui.charts.figure import Drawing
from calc.ui.charts.score_axis import format_score
from calc.ui.layout import render_data_table, render_note
from calc.ui.markup import Child, join, tag
from calc.ui.metric import render_result

_LEFT, _TOP, _CELL_WIDTH, _CELL_HEIGHT = 56, 28, 55, 30
_OUTCOME_COLORS = {"gana": "text", "empata": "text", "pierde": "alert"}


class PairCounts(NamedTuple):
    won: int
    tied: int
    lost: int


def count_pairs(scores: ThresholdCounts) -> dict[float, PairCounts]:
    """Map each score that has positives to the outcomes of their pairs with every negative.

    >>> count_pairs(ThresholdCounts.from_groups([(0.9, 2, 1), (0.4, 1, 3)]))
    {0.9: PairCounts(won=6, tied=2, lost=0), 0.4: PairCounts(won=0, tied=3, lost=1)}
    """
    pairs, higher_count = {}, 0
    for score, positives, negatives in iterate_score_groups(scores):
        lower_count = scores.negatives - higher_count - negatives
        if positives:
            counts = (int(positives * count) for count in (lower_count, negatives, higher_count))
            pairs[score] = PairCounts(*counts)
        higher_count += int(negatives)
    return pairs


def render_pair_table(scores: ThresholdCounts, max_rows: int) -> Markup:
    """Render the results `pairs_won`, `pairs_tied` and `pairs_lost`, and their breakdown by score
    unless it has more than `max_rows` rows.
    """
    pairs = count_pairs(scores)
    totals = PairCounts(*map(sum, zip(*pairs.values(), strict=True)))
    rows: list[list[Child]] = [
        [format_score(score), *map(numbers.format_integer, counts)]
        for score, counts in (pairs.items() if len(pairs) <= max_rows else ())
    ]
    results = [
        tag("b", render_result(f"pairs_{outcome}", count, numbers.format_integer(count)))
        for outcome, count in totals._asdict().items()
    ]
    header = "Positivo", "Gana", "Empata", "Pierde"
    won, tied, total = map(numbers.format_integer, (totals.won, totals.tied, sum(totals)))
    area = "\u00a0".join(
        numbers.format_relation_and_digits(Fraction(2 * totals.won + totals.tied, 2 * sum(totals)))
    )
    return join(
        render_data_table(
            "Cada positivo contra cada negativo", header, [*rows, ["Total", *results]]
        ),
        render_note(f"Área ROC = ({won} + {tied} / 2) / {total} {area}."),
    )


def draw_pair_grid(positives: Sequence[float], negatives: Sequence[float]) -> Drawing:
    """Draw one cell per pair, under the ROC curve if it is won. Scores must be in descending
    order, and distinct within each class.
    """
    right, bottom = _LEFT + len(negatives) * _CELL_WIDTH, _TOP + len(positives) * _CELL_HEIGHT
    curve = svg.build_polyline_path(
        (_LEFT + int(fp) * _CELL_WIDTH, bottom - int(tp) * _CELL_HEIGHT)
        for _, tp, fp in ThresholdCounts.from_groups(
            [*((score, 1, 0) for score in positives), *((score, 0, 1) for score in negatives)]
        ).get_operating_points()
    )
    xs = [_LEFT + (index + 0.5) * _CELL_WIDTH for index in range(len(negatives))]
    ys = [bottom - (index + 0.5) * _CELL_HEIGHT + 4 for index in range(len(positives))]
    grid = [f"M{x},{_TOP}V{bottom}" for x in range(_LEFT, right + 1, _CELL_WIDTH)]
    grid += [f"M{_LEFT},{y}H{right}" for y in range(_TOP, bottom + 1, _CELL_HEIGHT)]
    outcomes = {
        (x, y): "gana" if positive > negative else "pierde" if positive < negative else "empata"
        for positive, y in zip(positives, ys, strict=True)
        for negative, x in zip(negatives, xs, strict=True)
    }
    rotation = f"translate(16 {(_TOP + bottom) / 2}) rotate(-90)"
    marks = (
        tag("path", d=f"{curve}V{bottom}z", opacity=0.22, **svg.build_paint_attributes("accent")),
        svg.draw_path("".join(grid), "grid"),
        svg.draw_path(curve, "accent", 3),
        [
            svg.draw_text(
                position,
                word,
                _OUTCOME_COLORS[word],
                "middle",
                font_size=12,
                data_halo="" if word == "empata" else None,
            )
            for position, word in outcomes.items()
        ],
        [
            svg.draw_text((_LEFT - 6, y), format_score(s), "tp", "end")
            for s, y in zip(positives, ys, strict=True)
        ],
        [
            svg.draw_text((x, bottom + 17), format_score(s), "fp", "middle")
            for s, x in zip(negatives, xs, strict=True)
        ],
        svg.draw_text((0, 0), "Positivo", "tp", "middle", bold=True, transform=rotation),
        svg.draw_text(((_LEFT + right) / 2, bottom + 35), "Negativo", "fp", "middle", bold=True),
    )
    words = [*outcomes.values()]
    title = "El positivo gana {}, empata {} y pierde {}".format(*map(words.count, _OUTCOME_COLORS))
    description = "Cada pareja es una casilla, y las ganadas quedan bajo la curva ROC."
    return Drawing(svg.draw_svg(right + 9, bottom + 44, title, description, marks), "parejas")
