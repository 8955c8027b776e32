"""A test's expected results in a population, given its sensitivity and specificity."""

from fractions import Fraction
from typing import NamedTuple

from calc.metrics.binary import BinaryMetric, compute_metric
from calc.metrics.matrix import Matrix
from calc.metrics.values import Value

_POPULATIONS = (10**4, 10**5, 10**6)
_MIN_CLASS_SIZE = 10


class Screening(NamedTuple):
    sensitivity: Fraction
    specificity: Fraction
    prevalence: Fraction

    @property
    def population(self) -> int:
        """10 000, or a larger power of ten if a class would have under `_MIN_CLASS_SIZE` people."""
        numerator, denominator = self.prevalence.as_integer_ratio()
        rarer, minimum = min(numerator, denominator - numerator), _MIN_CLASS_SIZE * denominator
        sufficient_sizes = (size for size in _POPULATIONS if not 0 < size * rarer < minimum)
        return next(sufficient_sizes, _POPULATIONS[-1])

    def compute_expected_counts(self) -> tuple[Fraction, Fraction, Fraction, Fraction]:
        """Return the expected TP, FP, FN and TN among `population` people.

        >>> screening = Screening(Fraction(9, 10), Fraction(19, 20), Fraction(1, 100))
        >>> [*map(int, screening.compute_expected_counts())]
        [90, 495, 10, 9405]
        """
        people = self.population
        affected = people * self.prevalence
        tp, tn = affected * self.sensitivity, (people - affected) * self.specificity
        return tp, people - affected - tn, affected - tp, tn

    def build_matrix(self) -> Matrix:
        """Return an integer matrix proportional to the expected counts; integers evaluate
        faster.
        """
        (tp, positives), (tn, negatives), (numerator, denominator) = (
            rate.as_integer_ratio() for rate in self
        )
        positive_factor, negative_factor = (
            numerator * negatives,
            (denominator - numerator) * positives,
        )
        fn, fp = positives - tp, negatives - tn
        return Matrix(
            tp * positive_factor, fp * negative_factor, fn * positive_factor, tn * negative_factor
        )

    def compute_likelihood_ratio(self, metric: BinaryMetric) -> Value:
        """Return the likelihood ratio `metric`, which is defined even at a prevalence of 0 or 1."""
        return compute_metric(metric, self._replace(prevalence=Fraction(1, 2)).build_matrix())
