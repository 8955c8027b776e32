import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees

counts = st.sampled_from([0, 1, 2, 13, 5000, 10**6, 10**15 - 1, 10**15])


def run_comparison(both, only_a, only_b, neither, **texts):
    return run("comparison", ambos=both, solo_a=only_a, solo_b=only_b, ninguno=neither, **texts)


def test_example_is_significant_although_separate_intervals_overlap():
    outcome = run("comparison")
    assert (get_values(outcome)["difference"], get_values(outcome)["mcnemar_p"]) == (0.07, 5 / 128)
    assert "se solapan" in extract_text(outcome.html)
    assert "A acertaría entre 1.4 y 14.2 más que B" in extract_text(outcome.html)


@pytest.mark.parametrize(
    ("table", "interpretation"),
    [
        ((86, 8, 1, 5), "A acierta más que B"),
        ((86, 1, 8, 5), "B acertaría entre 1.4 y 14.2 más que A"),
        ((81, 13, 6, 0), "el azar basta"),
        ((59, 6, 16, 80), "La ventaja de B está en el límite"),
        ((10, 4, 4, 2), "Empatan"),
        ((10, 0, 0, 2), "nada los distingue"),
        ((0, 0, 0, 0), "ningún caso"),
        ((0, 505_000, 495_000, 0), "< 0.001"),
        ((0, 50_000_002, 50_000_000, 0), "o más desigual, casi siempre."),
        ((10**8, 9, 1, 0), "de cada 10 000 000 de casos"),
    ],
)
def test_interpretation_matches_the_table(table, interpretation):
    assert interpretation in extract_text(run_comparison(*table).html)


def test_example_is_not_significant_at_99_percent():
    assert "el azar basta" in extract_text(run_comparison(86, 8, 1, 5, nivel="99 %").html)


def test_a_blank_count_is_named():
    assert get_alerts(run_comparison(86, "", 1, 5)) == ["Solo acierta A: Falta este valor."]


@given(counts, counts, counts, counts)
def test_p_value_is_independent_of_agreements(both, only_a, only_b, neither):
    actual = get_values(run_comparison(both, only_a, only_b, neither))
    assert actual["mcnemar_p"] == get_values(run_comparison(0, only_a, only_b, 0))["mcnemar_p"]
    assert len(actual) == 4


def test_a_link_with_some_counts_asks_for_the_others():
    response = run_link("comparison", solo_a=13, solo_b=6)
    assert get_alerts(response) == [
        f"{cell} ambos: Falta este valor." for cell in ("Aciertan", "Fallan")
    ]
    assert get_values(response) == {}


@pytest.mark.parametrize("typed", [{}, {"solo_a": 0, "solo_b": 0}, {"solo_a": 475, "solo_b": 525}])
def test_snippet_matches_results(typed):
    assert assert_snippet_agrees(run("comparison", **typed)).keys() == {"mcnemar_p", "difference"}
