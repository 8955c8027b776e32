"""The numbers and links in the text of docs/prevalencia.md."""

from fractions import Fraction

from calc.metrics.screening import Screening
from tests.support.claims import assert_claims, format_decimal, run_links
from tests.support.rendered import get_values, run


def test_every_number_is_computed():
    def run_screening(*rates):
        names = "sensibilidad", "especificidad", "prevalencia"
        return get_values(run("prevalence", **dict(zip(names, rates, strict=True))))

    tp, fp, fn, tn = Screening(*map(Fraction, ("0.9", "0.95", "0.01"))).compute_expected_counts()
    results, ratio = run_screening(0.9, 0.95, 0.01), (tp / fp).as_integer_ratio()
    claims = [
        f"ronda el {100 * results['precision']:.0f} %",
        f"{tp + fn} están enfermas. La prueba detecta a {tp} y se le escapan {fn}",
        f"{fp + tn} están sanas. El 5 %, que son {fp}, da positivo; las otras {tn}",
        f"figures.render_counts {tp} {fp} {fn} {tn}",
        f"De los {tp + fp} positivos, solo {tp}",
        rf"\frac{{{ratio[0]}}}{{{sum(ratio)}}} \approx {format_decimal(results['precision'])}",
        rf"{{{tn} + {fn}}} \approx {format_decimal(results['npv'])}",
        f"0.90 / 0.05 = {results['lr_positive']:g}",
        f"Eso es {99 * tp / fp} de {99 * tp / fp + 99}",
        f"falla con {fp + fn} personas y se queda en {results['accuracy']}",
        f"consigue {results['baseline_accuracy']}",
        f"el VPP sube a {format_decimal(run_screening(0.9, 0.95, 0.2)['precision'])}",
        f"de {format_decimal(results['precision'])} a "
        f"{format_decimal(run_screening(0.99, 0.95, 0.01)['precision'])}",
        f"llega a {format_decimal(run_screening(0.9, 0.99, 0.01)['precision'])}",
        f"un VPP de {format_decimal(run_screening(0.9, 0.95, 0.5)['precision'])}",
    ]
    tp, fp, fn, tn = (
        n / 10 for n in Screening(*map(Fraction, ("0.8", "0.9", "0.05"))).compute_expected_counts()
    )
    results = run_screening(0.8, 0.9, 0.05)
    claims += [
        f"Hay {tp + fn} personas enfermas, de las que {tp} dan positivo, y {fp + tn} sanas",
        f"figures.render_counts {tp} {fp} {fn} {tn}",
        f"VPP {format_decimal(results['precision'])}, VPN {format_decimal(results['npv'])} y RV+ "
        f"{results['lr_positive']:g}",
        f"{results['accuracy']}, pierde frente al {results['baseline_accuracy']}",
        f"Si es {format_decimal(run_screening(0.8, 0.9, 0.5)['precision'])}",
        f"si es {format_decimal(0.05 * results['lr_positive'], 2)}",
        f"casi el {100 * results['precision']:.0f} %",
    ]
    assert_claims("prevalencia", claims, stated="1 20 80 0.80 99 0.01 1000 10000")


def test_every_link_opens():
    assert {outcome.state for outcome in run_links("prevalencia", "prevalence")} == {"ready"}
