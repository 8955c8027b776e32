from tests.support.claims import assert_claims, format_decimal, run_links
from tests.support.rendered import get_values, run


def test_every_number_is_computed():
    example = get_values(run("agreement"))
    teachers, judges, balanced, skewed, exercise = map(
        get_values, run_links("concordancia", "agreement")
    )
    observed, expected = (example[f"{kind}_agreement"] for kind in ("observed", "expected"))
    rounded = [format_decimal(value, 4) for value in (observed, expected)]
    near, far = (10 * 19 + 15 * 6 + 15 * 12 + 12 * 19) / 37, (10 * 12 + 12 * 6) / 37
    assert (teachers["kappa"], balanced["observed_agreement"]) == (0, skewed["observed_agreement"])
    claims = [
        f"Coinciden en {100 * teachers['observed_agreement']:.0f} de cada 100",
        rf"\frac{{5 + 12 + 8}}{{37}} \approx {format_decimal(observed)}",
        r"\frac{10 \cdot 6 + 15 \cdot 19 + 12 \cdot 12}{37^2}",
        rf"\quad \approx {format_decimal(expected)}",
        rf"\frac{{{rounded[0]} - {rounded[1]}}}{{1 - {rounded[1]}}}",
        rf"\approx {format_decimal(example['kappa'])}",
        rf"{{{near:.2f} + 2 \cdot {far:.2f}}}",
        rf"\approx {format_decimal(example['linear_kappa'])}",
        f"cuadráticos sale {format_decimal(example['quadratic_kappa'])}",
        f"va de {format_decimal(example['kappa_low'])} a {format_decimal(example['kappa_high'])}",
        f"un acuerdo de {teachers['observed_agreement']}",
        f"su kappa es {format_decimal(judges['kappa'])}",
        f"la cuadrática, {format_decimal(judges['quadratic_kappa'])}",
        f"acuerdo de {format_decimal(balanced['observed_agreement'], 2)}",
        f"kappa vale {format_decimal(balanced['kappa'])}",
        f"y {format_decimal(skewed['kappa'])}",
        rf"\frac{{20 + 9 + 8}}{{50}} = {exercise['observed_agreement']}",
        f"el esperado, {exercise['expected_agreement']}",
        f"y kappa, {format_decimal(exercise['kappa'])}",
        f"Si es {(0.74 - 1 / 3) / (1 - 1 / 3):.2f}",
        f"si es {0.74 - 0.38:.2f}",
        f"daría {2 * (25 * 15 + 15 * 10) // 50} y {2 * 25 * 10 // 50}",
        f"con pesos, {format_decimal(exercise['linear_kappa'])}",
    ]
    assert_claims("concordancia", claims, stated="0 4 25")
