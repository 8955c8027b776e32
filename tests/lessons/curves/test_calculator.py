from unittest.mock import ANY

import pytest
from sklearn import metrics

from calc.metrics.examples import build_fraud_example, build_smooth_example
from tests.support.chart_fixtures import expand_to_cases
from tests.support.figures import find_svg_paths, find_svg_texts, find_svgs
from tests.support.rendered import extract_text, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees


@pytest.mark.parametrize(
    ("data", "ranking"), [("tabla", build_fraud_example()), ("suave", build_smooth_example())]
)
@pytest.mark.parametrize("prevalence", [0.00001, 0.01, 0.12, 0.5, 0.99])
def test_agrees_with_scikit_learn_on_weighted_cases(data, ranking, prevalence):
    truth, scores = expand_to_cases(ranking)
    flagged = [score >= 0.4 for score in scores]
    weights = {"sample_weight": [prevalence / 12 if t else (1 - prevalence) / 88 for t in truth]}
    precision = metrics.precision_score(truth, flagged, **weights)
    assert get_values(
        run("curves", umbral=0.4, prevalencia=prevalence, datos=data)
    ) == pytest.approx(
        {
            "roc_auc": metrics.roc_auc_score(truth, scores, **weights),
            "average_precision": metrics.average_precision_score(truth, scores, **weights),
            "precision": precision,
            "recall": metrics.recall_score(truth, flagged),
            "fpr": 1 - metrics.recall_score(truth, flagged, pos_label=0),
            "alarms_per_hit": 1 / precision - 1,
            **dict.fromkeys(("pairs_won", "pairs_tied", "pairs_lost"), ANY),
        }
    )


def test_prevalence_keeps_the_roc_curve_and_adds_a_reference_pr_curve():
    before, after = run("curves"), run("curves", prevalencia="12/892")
    (roc, pr), (same_roc, rare_pr) = find_svgs(before.html), find_svgs(after.html)
    assert roc == same_roc
    assert find_svg_paths(pr, "stroke-second") == []
    assert find_svg_paths(rare_pr, "stroke-second")[0] == find_svg_paths(pr, "stroke-accent")[0]
    assert all(
        {"azar", "umbral 0.5"} <= set(find_svg_texts(drawing)) for drawing in (roc, pr, rare_pr)
    )
    assert "una por cada 4 aciertos" in extract_text(before.html)
    assert "revisas 2.5 falsas alarmas" in extract_text(after.html)


@pytest.mark.parametrize(("prevalence", "absent"), [(0, "positivo"), (1, "negativo")])
def test_a_single_class_has_no_roc_curve_and_says_why(prevalence, absent):
    outcome = run("curves", prevalencia=prevalence)
    assert len(find_svgs(outcome.html)) == prevalence
    assert get_values(outcome)["roc_auc"] == "undefined"
    assert get_values(outcome)["precision"] == prevalence
    assert f"No hay curva ROC porque no hay ningún {absent} real." in extract_text(outcome.html)


def test_threshold_slider_steps_through_each_score_and_then_one():
    outcomes = [run("curves", [("_umbral-barra", str(position))]) for position in range(5)]
    assert [outcome.texts["umbral"] for outcome in outcomes] == ["0.0125", "0.2", "0.4", "0.8", "1"]
    assert (
        get_values(outcomes[-1])["precision"]
        == get_values(outcomes[-1])["alarms_per_hit"]
        == "undefined"
    )


@pytest.mark.parametrize(("typed", "echo"), [("1", "100 %"), ("0,5", "50 %"), ("1 %", None)])
def test_a_bare_prevalence_is_echoed_as_a_percentage(typed, echo):
    page_text = extract_text(run("curves", prevalencia=typed).html)
    assert f"Leído: {echo}" in page_text if echo else "Leído" not in page_text


def test_a_table_has_its_own_prevalence_until_the_reader_moves_it():
    table = "0.7,7,3;0.3,3,7;0.1,3,27"
    linked, typed = run_link("curves", puntuaciones=table), run("curves", [("puntuaciones", table)])
    assert get_values(linked)["precision"] == get_values(typed)["precision"] == 0.7
    assert "fraude" not in extract_text(linked.html)
    assert "13/383" in linked.html, "the preset with ten times its negatives"
    assert run("curves", [("_celda-0-1", "18")]).texts["prevalencia"] == ""
    assert run("curves", [("_celda-0-1", "18")], prevalencia="1 %").texts["prevalencia"] == "1 %"
    assert run("curves", [("datos", "tabla")], **linked.texts).texts["prevalencia"] == "12 %"


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"datos": "suave", "prevalencia": "1 %", "umbral": "1/3"},
        {"puntuaciones": "1,3,1;0.5,0,0;0.4,1000000000,7;0,1,999999999", "umbral": "nunca"},
    ],
)
def test_snippet_reproduces_the_results(parameters, recwarn):
    assert len(assert_snippet_agrees(run_link("curves", **parameters))) == 4
