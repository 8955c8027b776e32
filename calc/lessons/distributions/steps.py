"""The derivation of the binormal results, as a student would write it with a normal table."""

from fractions import Fraction

from calc.lessons.distributions.charts import clamp_rate, format_threshold
from calc.metrics.binormal import Binormal, Normal
from calc.metrics.values import Number
from calc.text import numbers
from calc.ui.formula import render_fraction, render_math
from calc.ui.layout import render_note
from calc.ui.markup import Child, tag


def _render_number(text: str) -> Child:
    return tag("mn", f"({text})" if text.startswith(numbers.MINUS) else text)


def _render_line(*steps: Child) -> Child:
    return tag("p", [render_math(step) for step in steps], class_="steps")


def _render_value(value: Number, decimals: int = 3) -> Child:
    relation, digits = numbers.format_relation_and_digits(value, decimals)
    return tag("mo", relation), tag("mn", digits)


def _render_probability(operator: str, z: Number) -> Child:
    return tag("mi", f"P(Z {operator} {numbers.format_compact(z, mark_approximate=False)})")


def _render_rate_steps(
    name: str, normal: Normal, threshold: Number, threshold_text: str, side: int, rate: float
) -> Child:
    """Render the z-score of `threshold` in `normal`, then `rate`, its tail on `side`."""
    z = normal.standardize(threshold)
    mean, deviation = (_render_number(numbers.format_exact(value)) for value in normal)
    quotient = render_fraction((tag("mn", threshold_text), tag("mo", "−"), mean), deviation)
    return (
        _render_line((tag("mi", "z"), tag("mo", "="), quotient), _render_value(z)),
        _render_line(
            (tag("mi", name), tag("mo", "=")),
            _render_probability(">" if side > 0 else "<", z),
            _render_value(clamp_rate(rate), 4),
        ),
    )


def render_target_steps(
    model: Binormal, objective: str, target: Fraction, threshold: Number
) -> Child:
    """Render how `threshold` follows from the `target` sensitivity or specificity."""
    is_recall = objective == "sensibilidad"
    normal, side = (
        (model.positive, model.direction) if is_recall else (model.negative, -model.direction)
    )
    z = normal.standardize(threshold)
    mean, deviation = (tag("mn", numbers.format_exact(value)) for value in normal)
    z_text = numbers.format_compact(z, mark_approximate=False)
    return (
        render_note(
            f"Busca en la tabla de la normal la z que deja el {numbers.format_percent(target, 3)} "
            f"por {'encima' if side > 0 else 'debajo'}, y llévala a la campana de los "
            f"{'positivos' if is_recall else 'negativos'}:"
        ),
        _render_line(
            (tag("mi", "Corte"), tag("mo", "≈"), mean),
            (tag("mo", "+"), _render_number(z_text), tag("mo", "·"), deviation),
            (tag("mo", "≈"), tag("mn", format_threshold(model, threshold))),
        ),
    )


def render_rate_steps(model: Binormal, threshold: Number) -> Child:
    rates, text = model.compute_rates(threshold), format_threshold(model, threshold)
    side = model.direction
    return (
        render_note("Tipifica el corte en la campana de los positivos:"),
        _render_rate_steps("Sensibilidad", model.positive, threshold, text, side, rates.recall),
        render_note("Y en la de los negativos:"),
        _render_rate_steps(
            "Especificidad", model.negative, threshold, text, -side, rates.specificity
        ),
    )


def render_predictive_value_steps(
    name: str, true_terms: tuple[float, Number], false_terms: tuple[float, Number], value: float
) -> Child:
    """Render Bayes' rule. Each pair of terms is a rate and the proportion of its true class."""
    true_product, false_product = (
        (
            tag("mn", numbers.format_decimal(clamp_rate(rate), 4)),
            tag("mo", "·"),
            tag("mn", numbers.format_exact(proportion)),
        )
        for rate, proportion in (true_terms, false_terms)
    )
    quotient = render_fraction(true_product, (true_product, tag("mo", "+"), false_product))
    return _render_line((tag("mi", name), tag("mo", "≈")), quotient, _render_value(value))
