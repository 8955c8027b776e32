import math

import pytest
from scipy.stats import binomtest

from tests.support.claims import assert_claims, format_decimal, run_links
from tests.support.intervals import compute_limits, format_range
from tests.support.rendered import get_values, run


def compute_p_value(only_a, only_b):
    return binomtest(only_a, only_a + only_b).pvalue


def test_every_number_is_computed():
    both, only_a, only_b, total = 86, 8, 1, 100
    a, b, example = both + only_a, both + only_b, get_values(run("comparison"))
    binomial_terms = " + ".join(str(math.comb(2 + 6, count)) for count in range(3))
    claims = [
        f"render_paired_table {both} {only_a} {only_b} {total - a - only_b}",
        f"acierta {a} de las {total}",
        f"acierta {b} de esas",
        f"A va de {format_range(compute_limits(a, total))} y la de B, de "
        f"{format_range(compute_limits(b, total))}",
        f"de los {only_a + only_b} desacuerdos, A gana {only_a}",
        rf"\frac{{{only_a} - {only_b}}}{{{total}}} = {(a - b) / total}",
        f"caer de {2**9} maneras",
        rf"(1 + 9)}}{{{2**9}}} \quad = \frac{{{compute_p_value(8, 1) * 128:g}}}{{128}} "
        rf"\approx {format_decimal(compute_p_value(8, 1))}",
        f"va de {format_range([example['difference_low'], example['difference_high']])}",
        f"{a / total} y {b / total}, unos desacuerdos de 13 a 6 dan un valor p "
        f"de {format_decimal(compute_p_value(13, 6))}",
        f"una ventaja de {(5250 - 4750) / 10**6} da un valor p menor que 0.001",
        f"{180 + 2 + 6 + 12} mensajes. Ambos aciertan 180, solo A acierta 2, solo B acierta 6 "
        "y ambos fallan 12",
        f"exactitud de {182 / 200} y B, de {186 / 200}",
        rf"\frac{{2 - 6}}{{200}} \quad = {(2 - 6) / 200}",
        rf"({binomial_terms})}}{{{2**8}}} \quad \approx {format_decimal(compute_p_value(2, 6))}",
        f"es −{4 / 200} y el valor p, {format_decimal(compute_p_value(2, 6))}",
    ]
    assert_claims("comparar", claims, stated="0 4 0.05 95")

    uneven, tiny, exercise = map(get_values, run_links("comparar", "comparison"))
    assert (uneven["difference"], uneven["mcnemar_p"]) == pytest.approx(
        (0.07, compute_p_value(13, 6))
    )
    assert tiny["difference"] == 0.0005
    assert tiny["mcnemar_p"] < 0.001
    assert exercise["mcnemar_p"] == pytest.approx(compute_p_value(2, 6))
