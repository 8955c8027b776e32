"""Series styles, which differ in dash pattern and marker as well as in color, and their legend."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from calc.ui.charts import svg
from calc.ui.charts.chart import Chart
from calc.ui.charts.labels import estimate_text_width, truncate_names_to_width
from calc.ui.markup import Child, tag

_ROW_HEIGHT = 19
_NAME_LEFT = 58
_CIRCLE = "m-5,0a5,5 0 1 0 10,0a5,5 0 1 0 -10,0z"
_SQUARE = "m-4.5,-4.5h9v9h-9z"
_TRIANGLE = "m0,-6l6,10.5h-12z"
_DIAMOND = "m0,-6.5l6,6.5l-6,6.5l-6,-6.5z"


class SeriesStyle(NamedTuple):
    color: str
    dashes: str | None
    shape: str
    filled: bool

    def draw_marker(self, position: svg.Point) -> Markup:
        paint = svg.build_paint_attributes(self.color if self.filled else "paper", self.color)
        return tag(
            "path", d=f"M{position[0]:.1f},{position[1]:.1f}{self.shape}", stroke_width=1.8, **paint
        )


SERIES_STYLES = (
    SeriesStyle("accent", None, _CIRCLE, filled=True),
    SeriesStyle("second", "7 3", _SQUARE, filled=True),
    SeriesStyle("fp", "2 2.5", _TRIANGLE, filled=True),
    SeriesStyle("tp", "9 3 2 3", _DIAMOND, filled=True),
    SeriesStyle("fn", "14 4", _CIRCLE, filled=False),
    SeriesStyle("text", "4 5", _SQUARE, filled=False),
    SeriesStyle("alert", "7 2 2 2 2 2", _TRIANGLE, filled=False),
    SeriesStyle("tn", "2 2 2 7", _DIAMOND, filled=False),
)


def add_legend(chart: Chart, names: Sequence[str], values: Sequence[str]) -> None:
    """Add one row per series under `chart`, with its style from `SERIES_STYLES`, its name and
    its value.
    """
    name_width = chart.width - _NAME_LEFT - 10 - max(map(estimate_text_width, values))
    rows: list[Child] = []
    for index, (name, value) in enumerate(
        zip(truncate_names_to_width(names, name_width), values, strict=True)
    ):
        style, row_y = SERIES_STYLES[index], chart.height + (index + 0.5) * _ROW_HEIGHT
        rows += [
            svg.draw_path(f"M6,{row_y}h33", style.color, 2, style.dashes),
            style.draw_marker((47, row_y)),
            svg.draw_text((_NAME_LEFT, row_y + 4.5), name, style.color),
            svg.draw_text((chart.width - 6, row_y + 4.5), value, anchor="end"),
        ]
    chart.add(tag("g", rows))
    chart.height += _ROW_HEIGHT * len(names) + 4
