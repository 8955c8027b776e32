from scipy.stats import norm

from tests.support.claims import assert_claims, format_decimal, run_links
from tests.support.rendered import get_values, run


def test_every_number_is_computed():
    example = get_values(run("distributions"))
    youden = get_values(run("distributions", [("objetivo", "youden")]))
    target, low, rare, exercise = map(get_values, run_links("distribuciones", "distributions"))
    z = format_decimal(norm.isf(0.05))
    true_alerts, false_alerts = 200 * exercise["recall"], 800 * (1 - exercise["specificity"])
    claims = [
        rf"\frac{{105 - 120}}{{10}} = {(105 - 120) / 10}",
        rf"1 - \Phi(-1.5) \approx {format_decimal(example['recall'])}",
        rf"\frac{{105 - 90}}{{8}} = {(105 - 90) / 8}",
        rf"\Phi(1.875) \approx {format_decimal(example['specificity'])}",
        f"el VPP es {format_decimal(example['precision'])}",
        f"El área ROC es {format_decimal(example['roc_auc'])}",
        rf"120 - {z} \cdot 10 \quad = {format_decimal(target['threshold'], 2)}",
        f"baja a {format_decimal(target['specificity'])}",
        f"sube a {format_decimal(low['recall'])}",
        f"cae a {format_decimal(low['specificity'])}",
        f"Ese punto, {format_decimal(youden['threshold'], 2)}",
        f"sube a {format_decimal(rare['threshold'], 2)}",
        rf"\Phi(-1) \approx {format_decimal(exercise['recall'])}",
        rf"\Phi({(67 - 60) / 5}) \approx {format_decimal(exercise['specificity'])}",
        f"sensibilidad es {format_decimal(1 - exercise['recall'])}",
        f"Si es {format_decimal(norm.sf(-8 / 64))}",
        f"{true_alerts:.1f} de los 200 averiados y {false_alerts:.1f} de los otros 800",
        rf"\approx {format_decimal(exercise['precision'])}",
        rf"75 - {norm.isf(0.1):.2f} \cdot 8 = {75 - 1.28 * 8:.2f}",
        f"sale {format_decimal(norm.ppf(0.1, 75, 8))}",
    ]
    assert_claims("distribuciones", claims, stated="2 0.95 95 60 5 20 67 1000")
