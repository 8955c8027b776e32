"""Sliders that write into a text field, placed beside it or over a chart's horizontal axis."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from calc.metrics.values import Number
from calc.ui.charts.chart import BOTTOM_MARGIN, PLOT_LEFT, RIGHT_MARGIN, TOP_MARGIN, WIDTH
from calc.ui.fields import render_slider, render_text_field
from calc.ui.form import Field, Form
from calc.ui.markup import Child, tag


class SliderSteps:
    """The field text of each slider position, in ascending order. Texts avoid floating-point
    error in the values.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(texts)
        values = [float(t.removesuffix(" %")) / (100 if "%" in t else 1) for t in self.texts]
        self._midpoints = [(below + above) / 2 for below, above in pairwise(values)]

    def find_nearest_index(self, value: Number) -> int:
        return bisect_left(self._midpoints, float(value))


_DECADE_STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
"""Ten round numbers that divide a decade almost evenly on a log scale."""

PREVALENCE_STEPS = SliderSteps(
    [*(f"{step * 10.0**power:g} %" for power in range(-3, 2) for step in _DECADE_STEPS), "100 %"]
)


def apply_slider_edit(name: str, position: str, steps: dict[str, SliderSteps]) -> dict[str, str]:
    """Return the field text that moving the slider `name` to `position` writes, for an `edit`
    hook. `steps` is keyed by field name.
    """
    field, _, suffix = name[1:].partition("-")
    if name.startswith("_") and suffix and field in steps:
        return {field: steps[field].texts[int(position)]}
    return {}


def _render_step_slider(
    form: Form, field: Field[Any], steps: SliderSteps, suffix: str, label: str, value: Number | None
) -> Markup:
    position = steps.find_nearest_index((form.get(field) or 0) if value is None else value)
    name, max_position = f"_{field.name}-{suffix}", len(steps.texts) - 1
    return render_slider(form, name, label, position, max_position, form.texts[field.name])


def render_slider_field(
    form: Form,
    field: Field[Any],
    steps: SliderSteps,
    value: Number | None = None,
    hint: Child = None,
    **attributes: Any,
) -> Markup:
    """Render a text field with a slider at the step nearest to `value`, or else to the field's
    value.
    """
    control = _render_step_slider(form, field, steps, "barra", f"{field.label}, deslizador", value)
    text_control = render_text_field(form, field, hint, **{"inputmode": "text", **attributes})
    return tag("div", control, text_control, class_="slider-field")


def render_chart_slider(
    form: Form, field: Field[Any], steps: SliderSteps, chart_name: str, value: Number | None = None
) -> Markup:
    """Render a slider for `render_chart_container`. `steps` must be evenly spaced along the
    chart's axis. `value` overrides the field's value.
    """
    label = f"{field.label}, sobre el gráfico de {chart_name}"
    return _render_step_slider(form, field, steps, chart_name, label, value)


def render_chart_container(height: int, figure: Child, control: Child = None) -> Markup:
    """Reserve `height` for `figure`, even while a field is invalid, and overlay `control` on its
    plot area.
    """
    margins = (
        f"--left:{PLOT_LEFT};--right:{RIGHT_MARGIN};--top:{TOP_MARGIN};--bottom:{BOTTOM_MARGIN}"
    )
    style = f"--width:{WIDTH};--height:{height};{margins}"
    return tag("div", tag("div", figure, control), class_="stage", style=style)
