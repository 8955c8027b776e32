"""Confidence intervals from a variance, or from the intervals of the terms of a sum."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from calc.metrics import delta
from calc.metrics.intervals import Interval, clamp_below_one
from calc.metrics.normal import compute_critical_value
from calc.metrics.values import Missing, Number

OUTLIER_PROBABILITY = 0.1
"""The probability that a badly wrong prediction assigns to the observed outcome."""
INFINITE_LOSS = Missing("undefined", "la pérdida es infinita")


def logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


def compute_logit_interval(proportion: Number, variance: Number, level: Number) -> Interval:
    """Return the normal interval of `proportion` on the logit scale, mapped back to (0, 1)."""
    odds = float(proportion / (1 - proportion))
    half_width = (
        compute_critical_value(level) * math.sqrt(variance) / float(proportion * (1 - proportion))
    )
    odds_factor = math.exp(-min(half_width, 700))
    return Interval(
        odds * odds_factor / (odds * odds_factor + 1), clamp_below_one(odds / (odds + odds_factor))
    )


def compute_loss_interval(
    mean: float, variance: float, outlier_loss: float, level: Number
) -> Interval:
    """Return the normal interval of the mean loss `mean` on the log scale.

    `outlier_loss` is what one case with `OUTLIER_PROBABILITY` would add to the mean. A few
    such cases make up most of a good model's loss and a sample can lack them, so the upper
    limit allows for half of one more.
    """

    def compute_limit(centre: float, standard_error: float) -> float:
        return (
            centre * math.exp(compute_critical_value(level) * standard_error / centre)
            if centre
            else 0
        )

    standard_error = math.sqrt(max(variance, 0))
    return Interval(
        compute_limit(mean, -standard_error),
        compute_limit(mean + outlier_loss / 2, math.hypot(standard_error, outlier_loss / 2)),
    )


class SumTerm(NamedTuple):
    """A term of a sum: `coefficient` times the estimate `value`, which has `interval`."""

    coefficient: float
    value: Number
    interval: Interval


def compute_mover_interval(
    terms: Sequence[SumTerm], correlations: delta.Grid | None = None
) -> Interval:
    """Return the MOVER interval of the sum of `terms` (Zou and Donner 2008).

    Each term's variance is recovered from its own limit on the same side. The terms are
    independent unless a matrix of `correlations` is passed.
    """
    total = math.fsum(term.coefficient * term.value for term in terms)
    deviations = [
        [term.coefficient * (limit - term.value) for limit in term.interval] for term in terms
    ]

    def compute_margin(select_side: Callable[[list[float]], float]) -> float:
        errors = [
            math.copysign(select_side(m), p.coefficient)
            for m, p in zip(deviations, terms, strict=True)
        ]
        if correlations is None:
            return math.hypot(*errors)
        return math.sqrt(
            max(0, math.sumprod(errors, [math.sumprod(errors, r) for r in correlations]))
        )

    return Interval(total - compute_margin(min), total + compute_margin(max))
