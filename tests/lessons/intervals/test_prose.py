import math

import pytest
from scipy.stats import norm

from tests.support.claims import assert_claims, format_decimal, format_row, run_links
from tests.support.intervals import compute_limits, format_range
from tests.support.rendered import get_values, run


def build_wilson_claims(k, n):
    """Return the claims of the lesson's hand calculation, which rounds z and its square to two
    decimals.
    """
    z = round(norm.isf(0.025), 2)
    square = round(z * z, 2)
    centre = (k + square / 2) / (n + square)
    radius = z / (n + square) * math.sqrt(k * (n - k) / n + square / 4)
    return [
        f"$k = {k}$",
        f"$n = {n}$",
        rf"z \approx {z}",
        rf"\frac{{{k} + {square / 2}}}{{{n} + {square}}} \quad \approx {format_decimal(centre, 4)}",
        rf"\frac{{{z}}}{{{n + square:g}}} \sqrt{{\frac{{{k} \cdot {n - k}}}{{{n}}} + "
        rf"{square / 4}}} \quad \approx {format_decimal(radius, 4)}",
        f"El intervalo va de {format_range(compute_limits(k, n))}",
    ]


def test_every_number_is_computed():
    methods = "wilson", "exact"
    f1 = [[2 * j / (1 + j) for j in compute_limits(8, 14, method)] for method in methods]
    required_positives = round(get_values(run("intervals"))["positives_needed"])
    claims = [
        *build_wilson_claims(8, 12),
        *build_wilson_claims(18, 20),
        "entre {} y {}".format(*(format_decimal(bound, 2) for bound in compute_limits(8, 12))),
        f"8 de los 12 fraudes: exhaustividad {format_decimal(8 / 12)}",
        format_row(
            "Precisión", *(format_range(compute_limits(8, 10, method)) for method in methods)
        ),
        format_row(
            "Exhaustividad", *(format_range(compute_limits(8, 12, method)) for method in methods)
        ),
        format_row("F1", *map(format_range, f1)),
        f"80 de 120, la exhaustividad iría de {format_range(compute_limits(80, 120))}",
        f"0.05 hacen falta {required_positives} fraudes: unas "
        f"{math.ceil(required_positives * 100 / 12)} operaciones",
        f"Wilson baja hasta {format_decimal(compute_limits(12, 12)[0])}",
        f"Con 180 de 200 va de {format_range(compute_limits(180, 200))}",
    ]
    assert_claims("intervalos", claims, stated="0 1 0.5 0.80 88 880 95 100")

    more_negatives, flawless, exercise = map(get_values, run_links("intervalos", "intervals"))
    for actual, counts in ((more_negatives, (8, 12)), (flawless, (12, 12)), (exercise, (18, 20))):
        assert (actual["recall_low"], actual["recall_high"]) == pytest.approx(
            compute_limits(*counts)
        )
