"""Maximum likelihood for the logistic regression logit P(y = 1) = intercept + slope · x.

The caller sums over its data, so the same iterations serve a few grouped rows and large arrays.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

_MAX_ITERATIONS = 200
_MIN_INFORMATION = 1e-150
_TOLERANCE = 1e-7
"""Of the last Newton step. Convergence is quadratic, so the error is about its square."""


class LogisticSums(NamedTuple):
    """Weighted sums of the residual y - p and of the variance p(1 - p), times powers of x."""

    residual: float
    residual_x: float
    variance: float
    variance_x: float
    variance_xx: float

    @property
    def centre(self) -> float:
        """The x about which the estimates of the intercept and the slope are uncorrelated."""
        return self.variance_x / self.variance

    @property
    def slope_information(self) -> float:
        return self.variance_xx - self.centre * self.variance_x


type SumFunction = Callable[[float, float], LogisticSums]
"""Returns the sums at an intercept and a slope."""


def fit_intercept(compute_sums: SumFunction, low: float, high: float, start: float) -> float | None:
    """Fit the intercept with the slope fixed at 1, by Newton's method from `start` inside the
    shrinking bracket [`low`, `high`]. Return None if it does not converge.
    """
    intercept = min(max(low, start), high)
    for _ in range(_MAX_ITERATIONS):
        sums = compute_sums(intercept, 1)
        step = sums.residual / sums.variance if sums.variance > _MIN_INFORMATION else math.inf
        if abs(step) < _TOLERANCE:
            return intercept + step
        low, high = (intercept, high) if sums.residual > 0 else (low, intercept)
        intercept = intercept + step if low < intercept + step < high else (low + high) / 2
    return None


def fit_line(
    compute_sums: SumFunction, intercept: float, slope: float
) -> tuple[float, float] | None:
    """Fit (intercept, slope) by Newton's method with step halving, from the initial `intercept`
    and `slope`. Return None if it does not converge.
    """
    sums = compute_sums(intercept, slope)
    for _ in range(_MAX_ITERATIONS):
        if sums.variance < _MIN_INFORMATION or sums.slope_information < _MIN_INFORMATION:
            return None
        centre_step = sums.residual / sums.variance
        slope_step = (sums.residual_x - sums.centre * sums.residual) / sums.slope_information
        intercept_step = centre_step - sums.centre * slope_step
        if max(abs(centre_step), abs(slope_step) / max(1, abs(slope))) < _TOLERANCE:
            return intercept + intercept_step, slope + slope_step
        ascent, size = sums.residual * intercept_step + sums.residual_x * slope_step, 1.0
        while True:
            sums = compute_sums(intercept + size * intercept_step, slope + size * slope_step)
            derivative = sums.residual * intercept_step + sums.residual_x * slope_step
            if derivative >= -ascent / 10 or size < 1e-30:
                break
            size /= 2
        intercept, slope = intercept + size * intercept_step, slope + size * slope_step
    return None
