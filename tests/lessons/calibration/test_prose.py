import math
from fractions import Fraction

from sklearn.metrics import brier_score_loss

from calc.metrics.distortion import distort_probability
from calc.metrics.examples import FRAUD_GROUPS
from calc.text import numbers
from tests.support.claims import assert_claims, format_decimal, format_row, run_links
from tests.support.rendered import get_values, run

CUSTOMERS = ((0.9, 14, 6), (0.6, 11, 9), (0.1, 12, 48))


def format_squared_errors(groups):
    return [f"{yes * (p - 1) ** 2 + no * p**2:g}" for p, yes, no in groups]


def compute_brier(groups):
    cases = [(y, p) for p, *counts in groups for y in (1, 0) for _ in range(counts[1 - y])]
    return brier_score_loss(*zip(*cases, strict=True))


def test_every_number_is_computed():
    calibrated, miscalibrated = (
        get_values(run("calibration")),
        get_values(run("calibration", exceso=2)),
    )
    biased, rebalanced = map(get_values, run_links("calibracion", "calibration"))
    assert biased["roc_auc"] == miscalibrated["roc_auc"] == calibrated["roc_auc"]
    observed_rates = [format_decimal(Fraction(yes, yes + no), 2) for _, yes, no in CUSTOMERS]
    claims = [
        *(
            format_row(f"{y} de {y + n}", p, numbers.format_decimal(distort_probability(p, 0, 2)))
            for p, y, n in FRAUD_GROUPS
        ),
        f"(0.8 - 0)^2 = {format_squared_errors(FRAUD_GROUPS)[0]}",
        rf"\frac{{{' + '.join(format_squared_errors(FRAUD_GROUPS))}}}{{100}} \quad \approx "
        rf"{format_decimal(calibrated['brier'])}",
        "Decir siempre 0.12, la prevalencia, daría "
        f"{format_decimal(compute_brier([(0.12, 12, 88)]))}",
        f"El exagerado saca {format_decimal(miscalibrated['brier'])}",
        f"sube de {format_decimal(calibrated['log_loss'])} a "
        f"{format_decimal(miscalibrated['log_loss'])}",
        f"de {calibrated['cost']:g} a {miscalibrated['cost']:g}, y el área ROC sigue en "
        f"{format_decimal(miscalibrated['roc_auc'])}",
        rf"\frac{{11 - 9 / 9}}{{100}} = {format_decimal(calibrated['net_benefit'], 2)}",
        f"detectar {100 * calibrated['net_benefit']:g} fraudes",
        f"Avisar siempre da {format_decimal(calibrated['net_benefit_all'])}",
        f"la misma área y cuesta {biased['cost']:g}",
        f"ln(88/12) ≈ {format_decimal(math.log(88 / 12))}",
        f"Brier sube a {format_decimal(rebalanced['brier'])}",
        f"decir siempre 0.01 saca {format_decimal(compute_brier([(0.01, 1, 99)]), 4)}",
        *(format_row(*group) for group in CUSTOMERS),
        "{} en el primer grupo, {} en el segundo y {} en el tercero".format(*observed_rates),
        rf"\frac{{{' + '.join(format_squared_errors(CUSTOMERS))}}}{{100}} \quad = "
        rf"{format_decimal(compute_brier(CUSTOMERS))}",
        r"0.37 \cdot (1 - 0.37) \approx "
        rf"{format_decimal(compute_brier([(0.37, 14 + 11 + 12, 6 + 9 + 48)]))}",
    ]
    assert_claims("calibracion", claims, stated="")
