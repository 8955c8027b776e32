"""The published form of an estimate: a result, with `ID_min` and `ID_max` if it is unknown."""

from collections.abc import Iterable

from markupsafe import Markup

from calc.lessons.solver.formatting import format_amount, format_range
from calc.metrics.solver.estimates import UNKNOWN, QuantityEstimate
from calc.metrics.values import Missing
from calc.text import numbers
from calc.ui.markup import Child, join, tag
from calc.ui.metric import render_result


def format_estimate(estimate: QuantityEstimate, *, is_amount: bool = False) -> str:
    value, bounds = estimate
    if value == UNKNOWN:
        return format_range(bounds, is_amount=is_amount) if bounds else "sin fijar"
    if is_amount and not isinstance(value, Missing):
        return format_amount(value)
    # A ratio of «6.000» would be read as six thousand.
    if not isinstance(value, Missing) and value > 1:
        return numbers.format_compact(value)
    return numbers.format_approximate(value)


def render_estimate(
    result_id: str, estimate: QuantityEstimate, *, is_amount: bool = False
) -> Markup:
    result = render_result(
        result_id, estimate.value, format_estimate(estimate, is_amount=is_amount)
    )
    if not estimate.bounds:
        return result
    limits = [
        tag("span", data_result=f"{result_id}_{end}", data_value=numbers.serialize_value(bound))
        for end, bound in zip(("min", "max"), estimate.bounds, strict=True)
    ]
    return join(result, limits)


def render_parts(parts: Iterable[str]) -> Child:
    """Render the parts of a formula so that lines break between them first."""
    return [(tag("span", part, class_="formula-part"), " ") for part in parts]


def render_result_row(
    result_id: str,
    label: Child,
    estimate: QuantityEstimate,
    working: Child,
    *,
    is_amount: bool = False,
) -> Markup:
    """Render one `<li>` of a `result-rows` list, with `working` under the label and the value."""
    classes = "result-row__open" if isinstance(estimate.value, Missing) else None
    value = tag("b", render_estimate(result_id, estimate, is_amount=is_amount), class_=classes)
    details = tag("small", working, class_="result-row__working") if working else None
    return tag("li", tag("span", label), " ", value, details)
