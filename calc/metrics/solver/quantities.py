"""The quantities that a problem can state, as linear forms in the four cells."""

from fractions import Fraction
from typing import NamedTuple

type Vector = tuple[int, ...]
"""Five integers, for TP, FP, FN, TN and a unit.

As a point, it is the table of its cells divided by its unit; a unit of 0 makes it a direction. As a
linear form, its last coefficient is the constant term.
"""

CELL_IDS = ("tp", "fp", "fn", "tn")
MARGIN_IDS = ("positives", "negatives", "predicted_positives", "predicted_negatives")
TABLE_IDS = (*CELL_IDS, *MARGIN_IDS, "total")
UNIT: Vector = (0, 0, 0, 0, 1)

COUNTS: dict[str, Vector] = {
    "tp": (1, 0, 0, 0, 0),
    "fp": (0, 1, 0, 0, 0),
    "fn": (0, 0, 1, 0, 0),
    "tn": (0, 0, 0, 1, 0),
    "positives": (1, 0, 1, 0, 0),
    "negatives": (0, 1, 0, 1, 0),
    "predicted_positives": (1, 1, 0, 0, 0),
    "predicted_negatives": (0, 0, 1, 1, 0),
    "total": (1, 1, 1, 1, 0),
    "correct": (1, 0, 0, 1, 0),
    "errors": (0, 1, 1, 0, 0),
}
PROPORTIONS = {
    "prevalence": ("positives", "total"),
    "recall": ("tp", "positives"),
    "specificity": ("tn", "negatives"),
    "precision": ("tp", "predicted_positives"),
    "npv": ("tn", "predicted_negatives"),
    "accuracy": ("correct", "total"),
    "error_rate": ("errors", "total"),
    "fpr": ("fp", "negatives"),
    "fnr": ("fn", "positives"),
    "false_discovery_rate": ("fp", "predicted_positives"),
    "false_omission_rate": ("fn", "predicted_negatives"),
    "predicted_positive_rate": ("predicted_positives", "total"),
    "predicted_negative_rate": ("predicted_negatives", "total"),
    "negative_share": ("negatives", "total"),
    **{f"{cell}_share": (cell, "total") for cell in CELL_IDS},
}
"""The keys in `COUNTS` of each proportion's numerator and denominator."""
QUOTIENTS: dict[str, tuple[Vector, Vector]] = {
    **{quantity: (form, UNIT) for quantity, form in COUNTS.items()},
    **{quantity: (COUNTS[part], COUNTS[group]) for quantity, (part, group) in PROPORTIONS.items()},
    "f1": ((2, 0, 0, 0, 0), (2, 1, 1, 0, 0)),
}
"""Every quantity that is one linear form over another. Its value gives one linear equation."""
LIKELIHOOD_RATIOS = {"lr_positive": ("tp", "fp"), "lr_negative": ("fn", "tn")}
"""The cells `(a, b)` of the ratio `(a / positives) / (b / negatives)`."""


class Datum(NamedTuple):
    """The statement that `quantity` is within `tolerance` of `value`, both ends included."""

    quantity: str
    value: Fraction
    tolerance: Fraction = Fraction(0)


def evaluate_form(form: Vector, point: Vector) -> int:
    a, b, c, d, e = form
    tp, fp, fn, tn, unit = point
    return a * tp + b * fp + c * fn + d * tn + e * unit


def scale_vector(factor: int, vector: Vector) -> Vector:
    return tuple([factor * entry for entry in vector])


def combine_vectors(first_factor: int, first: Vector, second_factor: int, second: Vector) -> Vector:
    return tuple([first_factor * a + second_factor * b for a, b in zip(first, second, strict=True)])


def build_excess_form(numerator: Vector, denominator: Vector, value: Fraction) -> Vector:
    """Return a form with the sign of `numerator / denominator - value`."""
    return combine_vectors(value.denominator, numerator, -value.numerator, denominator)


def list_positive_forms(quantity: str) -> tuple[Vector, ...]:
    """Return the forms that are positive in every table where `quantity` is defined and finite."""
    if quantity in LIKELIHOOD_RATIOS:
        return COUNTS["positives"], COUNTS[LIKELIHOOD_RATIOS[quantity][1]]
    return (QUOTIENTS[quantity][1],)


def find_proportion(event: str, group: str) -> str | None:
    """Return the proportion of the count `group` that is also in the count `event`, if any.

    >>> find_proportion("predicted_positives", "negatives")
    'fpr'
    """
    shared = tuple(map(min, COUNTS[event], COUNTS[group]))
    return next((key for key in PROPORTIONS if QUOTIENTS[key] == (shared, COUNTS[group])), None)
