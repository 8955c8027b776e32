from tests.support.claims import assert_claims, format_decimal, run_links
from tests.support.rendered import get_values, run


def test_every_number_is_computed():
    start = get_values(run("validation"))
    many, large, single = map(get_values, run_links("validacion", "validation"))
    assert single["expected_best_accuracy"] == 0.5
    single_probability = format_decimal(start["chance_alone"], 4)
    claims = [
        rf"\frac{{{start['best_accuracy'] * 50:g}}}{{50}} = {start['best_accuracy']}",
        f"con probabilidad {single_probability}",
        rf"1 - (1 - {single_probability})^{{20}} \approx "
        rf"{format_decimal(start['chance_among_all'], 2)}",
        f"saca de media {format_decimal(start['expected_best_accuracy'])}",
        f"de media a {format_decimal(many['expected_best_accuracy'])}",
        f"baja a {format_decimal(large['expected_best_accuracy'])}",
        rf"1 - (1 - 0.05)^{{10}} \approx {format_decimal(1 - 0.95**10)}",
        f"Si te sale {10 * 0.05}, has sumado",
        f"Si te sale {format_decimal(0.95**10)}",
    ]
    assert_claims("validacion", claims, stated="200 500 0.99 0.91 0.86")
