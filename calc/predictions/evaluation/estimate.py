"""A reported value with its confidence interval."""

from typing import NamedTuple

from calc.metrics.intervals import Interval
from calc.metrics.values import Missing, Number, Value


class Estimate(NamedTuple):
    value: Value
    interval: Interval | Missing | None = None
    """None for a metric that never has an interval."""
    shortest: Number | None = None
    """For a threshold, the shortest number that flags the same cases."""
    method: str = ""
    """The Spanish name of the interval's method, which can follow «se usó»."""
