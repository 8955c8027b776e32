from statistics import mean

import pytest

from tests.support.rendered import get_alerts, get_values, run
from tests.support.snippets import assert_snippet_agrees


def test_retest_keeps_best_model_and_new_round_clears_retest():
    start = get_values(run("validation"))
    assert (start["best_accuracy"], start["new_accuracy"]) == (0.64, "unknown")
    assert start["expected_best_accuracy"] == pytest.approx(0.631305, abs=1e-6)
    assert start["chance_among_all"] == pytest.approx(0.483, abs=5e-4)
    retests = [get_values(run("validation", [("_medir", "")] * times)) for times in range(1, 6)]
    assert {results["best_accuracy"] for results in retests} == {0.64}
    assert retests[0]["new_accuracy"] == 0.5
    assert len({results["new_accuracy"] for results in retests}) > 2
    others = run("validation", [("_medir", ""), ("_otros", "")])
    assert (others.link["tanda"], get_values(others)["new_accuracy"]) == ("2", "unknown")


def test_mean_accuracies_over_many_rounds_match_expectations():
    rounds = [get_values(run("validation", tanda=number, nuevos=1)) for number in range(1, 201)]
    assert mean(results["best_accuracy"] for results in rounds) == pytest.approx(
        0.631305, abs=0.008
    )
    assert mean(results["new_accuracy"] for results in rounds) == pytest.approx(0.5, abs=0.015)


@pytest.mark.parametrize(("models", "cases"), [(20, 50), (1, 50), (1, 1), (200, 1), (200, 5000)])
def test_snippet_matches_results(models, cases):
    assert_snippet_agrees(run("validation", modelos=models, casos=cases, nuevos=1))


def test_a_size_out_of_range_is_refused_with_its_limits():
    assert get_alerts(run("validation", modelos=0, casos=10**9)) == [
        "Modelos que pruebas: Debe estar entre 1 y 200.",
        "Casos para elegir: Debe estar entre 1 y 5 000.",
    ]
