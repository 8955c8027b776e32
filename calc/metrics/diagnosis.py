"""Post-test probabilities, and the rates of two diagnostic tests combined."""

import math
from fractions import Fraction
from typing import NamedTuple

from calc.metrics.intervals import Interval, clamp_below_one
from calc.metrics.values import Missing, Number, Value

_IMPOSSIBLE = Missing("undefined", "con esa probabilidad preprueba no se daría ese resultado")


class DiagnosticRates(NamedTuple):
    sensitivity: Fraction
    specificity: Fraction


def compute_post_test(pretest: Fraction, ratio: Value) -> Value:
    """Return the probability whose odds are those of `pretest` times the likelihood `ratio`.

    >>> compute_post_test(Fraction(1, 10), 6), compute_post_test(Fraction(1, 10), Fraction(2, 17))
    (Fraction(2, 5), Fraction(2, 155))
    """
    if isinstance(ratio, Missing):
        return ratio
    if ratio == math.inf:
        return 1 if pretest else _IMPOSSIBLE
    affected = pretest * Fraction(ratio)
    return affected / (affected + 1 - pretest) if affected or pretest < 1 else _IMPOSSIBLE


def compute_post_test_interval(
    pretest: Fraction, ratio_interval: Interval | Missing
) -> Interval | Missing:
    """Map the likelihood ratio's `ratio_interval` to post-test probabilities; `pretest` is
    exact.

    With the log interval of the ratio, this is Mercaldo's logit interval for a predictive
    value.
    """
    if isinstance(ratio_interval, Missing):
        return ratio_interval
    if pretest in (0, 1):
        return Interval(pretest, pretest)
    odds = float(pretest / (1 - pretest))

    def convert_limit(ratio: Number) -> Number:
        if ratio in (0, math.inf):
            return 1 if ratio else 0
        return clamp_below_one(odds * ratio / (odds * ratio + 1))

    return Interval(*map(convert_limit, ratio_interval))


def combine_in_series(first: DiagnosticRates, second: DiagnosticRates) -> DiagnosticRates:
    """Return the rates of "both tests positive", assuming conditional independence."""
    fpr = (1 - first.specificity) * (1 - second.specificity)
    return DiagnosticRates(first.sensitivity * second.sensitivity, 1 - fpr)


def combine_in_parallel(first: DiagnosticRates, second: DiagnosticRates) -> DiagnosticRates:
    """Return the rates of "either test positive", assuming conditional independence."""
    fnr = (1 - first.sensitivity) * (1 - second.sensitivity)
    return DiagnosticRates(1 - fnr, first.specificity * second.specificity)
