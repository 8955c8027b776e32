"""Static figures of the lessons on scores."""

from markupsafe import Markup

from calc.lessons.curves import opening
from calc.lessons.curves.pairs import draw_pair_grid
from calc.ui.charts.figure import render_figure
from calc.ui.markup import tag


def render_pair_grid() -> Markup:
    """Render the pairs of the ten cases with which the curves lesson opens."""
    figure = render_figure(draw_pair_grid(opening.POSITIVES, opening.NEGATIVES), save_buttons=False)
    return tag("div", figure, class_="prose-figure", data_search_exclude=True)
