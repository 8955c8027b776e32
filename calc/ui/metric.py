"""Renders one result: as a number, a tile, or a card with its steps and interpretation."""

from typing import Any

from markupsafe import Markup

from calc.metrics.binary import BinaryMetric, build_bindings, compute_metric
from calc.metrics.expression import Quotient
from calc.metrics.matrix import Matrix
from calc.metrics.record import Frequency, Metric
from calc.metrics.values import Exact, Missing, Number, Value
from calc.text import numbers
from calc.text.wording import format_count
from calc.ui.formula import render_steps
from calc.ui.layout import render_note
from calc.ui.markup import Attribute, Child, tag

_MAX_GROUP_SIZE = 10**6


def render_result(result_id: str, value: Value, content: Child = None) -> Markup:
    """Render `value` with its public `data-result` id, which must be unique in a calculator.
    `content` overrides the displayed text.
    """
    return tag(
        "span",
        content or numbers.format_approximate(value),
        data_result=result_id,
        data_value=numbers.serialize_value(value),
    )


def format_natural_frequency(proportion: Number, words: Frequency) -> str:
    """
    >>> from fractions import Fraction
    >>> alarms = Frequency("avisos", "es cierto", "son ciertos")
    >>> format_natural_frequency(Fraction(4, 5), alarms)
    'De cada 10 avisos, 8 son ciertos.'
    >>> format_natural_frequency(Fraction(2, 3), alarms)
    'De cada 100 avisos, unos 67 son ciertos.'
    """
    numerator, denominator = proportion.as_integer_ratio()
    group_size = 10 if numerator * 10 % denominator == 0 else 100
    # Increase the denominator until the rounded count is neither 0 nor all of it.
    while (
        0 < numerator < denominator
        and min(numerator, denominator - numerator) * group_size < denominator
        and group_size < _MAX_GROUP_SIZE
    ):
        group_size *= 10
    count = (2 * numerator * group_size + denominator) // (2 * denominator)
    is_exact = numerator * group_size % denominator == 0
    if count == 0:
        amount = f"{'ninguno' if is_exact else 'menos de 1'} {words.one}"
    elif count == 1:
        amount = f"{'' if is_exact else 'aproximadamente '}1 {words.one}"
    elif count == group_size and not is_exact:
        amount = f"casi todos {words.many}"
    else:
        amount = f"{'' if is_exact else 'unos '}{numbers.format_integer(count)} {words.many}"
    return f"De cada {format_count(group_size, words.population, words.population)}, {amount}."


def format_interpretation(metric: Metric[Any], value: Value) -> str:
    """Return a Spanish sentence that interprets `value`, or gives the reason that it is missing."""
    if isinstance(value, Missing):
        prefix = "Sale 0/0" if value.kind == "undefined" else "No se puede calcular"
        return f"{prefix} porque {value.reason}."
    if isinstance(metric.interpretation, Frequency):
        return format_natural_frequency(value, metric.interpretation)
    return metric.interpretation


def _build_highlight_attributes(metric: BinaryMetric) -> dict[str, Attribute]:
    """Return the attributes that highlight the metric's numerator and denominator cells on hover
    or focus.
    """
    if not isinstance(metric.formula, Quotient):
        return {}
    numerator, denominator = (" ".join(sorted(part.symbols)) for part in metric.formula.operands)
    return {"data_numerator": numerator, "data_denominator": denominator, "tabindex": 0}


def render_tile(
    result_id: str,
    name: Child,
    value: Value,
    *details: Child,
    content: Child = None,
    **attributes: Attribute,
) -> Markup:
    """Render `value` in large type under `name`, followed by `details`."""
    css_class = "tile__value tile__value--missing" if isinstance(value, Missing) else "tile__value"
    heading = tag("span", name, class_="tile__name")
    number = tag("span", render_result(result_id, value, content), class_=css_class)
    head = tag("p", heading, " ", number, class_="tile__head")
    return tag("div", head, details, class_="tile", **attributes)


def render_tiles(*items: Child, wide: bool = False) -> Markup:
    """Render a grid of tiles; `wide` leaves room for formula steps."""
    return tag("div", items, class_="tiles tiles--wide" if wide else "tiles")


def render_bar(value: Value) -> Markup:
    """Render a proportion from 0 to 1 as a horizontal bar."""
    width = 0 if isinstance(value, Missing) else max(0, round(100 * float(value), 1))
    return tag("div", tag("div", style=f"width:{width}%"), class_="bar")


def render_metric_tile(
    metric: BinaryMetric, matrix: Matrix, *details: Child, name: str | None = None
) -> Markup:
    """Render the metric's value with a bar, or the reason that it is missing."""
    value = compute_metric(metric, matrix)
    if isinstance(value, Missing):
        details = (render_note(format_interpretation(metric, value)),)
    elif metric.bounds[1] == 1:
        details = (render_bar(value), *details)
    return render_tile(
        metric.id,
        name or metric.name,
        value,
        details,
        content=None,
        **_build_highlight_attributes(metric),
    )


def render_metric_card(metric: BinaryMetric, matrix: Matrix, beta: Exact = 1) -> Markup:
    """Render the metric's value, interpretation and formula steps."""
    value = compute_metric(metric, matrix, beta)
    details = (
        render_bar(value) if metric.bounds[0] >= 0 and metric.bounds[1] == 1 else None,
        render_note(format_interpretation(metric, value)),
        render_steps(metric.formula, build_bindings(matrix, beta), value),
    )
    return render_tile(
        metric.id, metric.name, value, details, content=None, **_build_highlight_attributes(metric)
    )


def format_screen_reader_text(metrics: tuple[BinaryMetric, ...], matrix: Matrix) -> str:
    """Format `metrics` as one line, for `render_announcement`."""
    return " ".join(
        f"{m.name}: {numbers.format_decimal(compute_metric(m, matrix))}." for m in metrics
    )
