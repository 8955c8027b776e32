import re

import pytest
from sklearn import metrics

from calc.lessons.threshold.calculator import build_threshold_steps
from calc.metrics.examples import build_fraud_example, build_smooth_example
from calc.metrics.threshold_counts import ThresholdCounts
from tests.support.chart_fixtures import expand_to_cases
from tests.support.figures import find_svg_texts, find_svgs
from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees


def get_counts(outcome):
    return tuple(get_values(outcome)[cell] for cell in ("tp", "fp", "fn", "tn"))


@pytest.mark.parametrize(
    ("threshold", "matrix", "cost"),
    [
        ("1", (0, 0, 12, 88), 108),
        ("0.8000001", (0, 0, 12, 88), 108),
        ("0,8", (8, 2, 4, 86), 38),
        ("40 %", (10, 5, 2, 83), 23),
        ("1/5", (11, 9, 1, 79), 18),
        ("0.0125", (12, 88, 0, 0), 88),
        ("0", (12, 88, 0, 0), 88),
    ],
)
def test_a_threshold_flags_its_own_score(threshold, matrix, cost):
    outcome = run("threshold", umbral=threshold)
    actual = get_values(outcome)
    assert (get_counts(outcome), actual["cost"]) == (matrix, cost)
    assert (actual["habit_cost"], actual["min_cost"], actual["theoretical_threshold"]) == (
        38,
        18,
        0.1,
    )


@pytest.mark.parametrize("threshold", [0.001, 0.104, 0.5, 0.999])
def test_the_smooth_example_agrees_with_scikit_learn(threshold):
    truth, scores = expand_to_cases(build_smooth_example())
    flagged = [score >= threshold for score in scores]
    actual = get_values(run("threshold", umbral=threshold, datos="suave"))
    for name in ("precision", "recall", "f1", "accuracy"):
        assert actual[name] == pytest.approx(getattr(metrics, f"{name}_score")(truth, flagged))
    assert actual["specificity"] == pytest.approx(metrics.recall_score(truth, flagged, pos_label=0))
    youden = metrics.balanced_accuracy_score(truth, flagged, adjusted=True)
    assert actual["youden"] == pytest.approx(youden)


@pytest.mark.parametrize(
    "ranking",
    [
        build_fraud_example(),
        build_smooth_example(),
        ThresholdCounts.from_scores([0.501, 1], [0.502]),
    ],
)
def test_slider_steps_include_every_score_and_are_evenly_spaced(ranking):
    steps = [float(step) for step in build_threshold_steps(ranking).texts]
    assert {*(-key for key in ranking.keys[1:]), 1} <= set(steps)
    assert all(abs(step - index / (len(steps) - 1)) < 0.003 for index, step in enumerate(steps))


def test_sliders_and_buttons_write_the_threshold():
    def get_threshold_after(*edits, **start):
        return run("threshold", edits, **start).texts["umbral"]

    up, down = ("_corte", "subir"), ("_corte", "bajar")
    assert get_threshold_after(("_umbral-casos", "1")) == "0.0125"
    assert get_threshold_after(("_umbral-costes", "30")) == "0.3"
    assert [get_threshold_after(*[down] * times) for times in (1, 2, 3, 4)] == [
        "0.4",
        "0.2",
        "0.0125",
        "0.0125",
    ]
    assert [get_threshold_after(*[up] * times, umbral="0.4") for times in (1, 2, 3)] == [
        "0.8",
        "1",
        "1",
    ]
    assert get_threshold_after(("_poner", "0.2")) == "0.2"
    assert get_threshold_after(up, umbral="x") == "x"


def test_each_criterion_selects_its_own_threshold():
    actual = extract_text(run("threshold").html)
    assert "Coste 0.2 18 0.900 0.688 Exactitud 0.8 38 0.940 0.727 F1 0.4 23 0.930 0.741" in actual
    assert "Su máximo es 0.814, con un coste de 18, en el corte 0.2" in actual
    assert "Coste 0.8 6 " in extract_text(run("threshold", coste_fn=1).html)
    assert "La costumbre del 0.5 cuesta 20 más que el mínimo." in actual
    assert "calibradas" in actual


def test_zero_costs_tie_all_thresholds_and_leave_the_theoretical_one_undefined():
    outcome = run("threshold", coste_fp=0, coste_fn=0)
    assert get_values(outcome)["theoretical_threshold"] == "undefined"
    assert "no avisar nunca, 0.8, 0.4, 0.2 y 0.0125" in extract_text(outcome.html)
    assert "ningún error cuesta nada" in extract_text(outcome.html)


def test_no_predicted_positives_gives_undefined_precision_and_zero_f1():
    outcome = run("threshold", umbral=1)
    assert (get_values(outcome)["precision"], get_values(outcome)["f1"]) == ("undefined", 0)
    assert "Sin ningún aviso" in extract_text(outcome.html)


@pytest.mark.parametrize("data", ["tabla", "suave"])
@pytest.mark.parametrize("costs", [(1, 9), (0, 0), (9, 1), (0, 1), (1, 0), ("1e15", "1e-15")])
def test_cost_chart_places_every_label(data, costs):
    for step in range(21):
        parameters = {
            "umbral": step / 20,
            "coste_fp": costs[0],
            "coste_fn": costs[1],
            "datos": data,
        }
        labels = " ".join(find_svg_texts(find_svgs(run("threshold", **parameters).html)[1]))
        assert len(re.findall("mínimo:|con 0.5:|ahora:|teórico:", labels)) == 3 + any(costs)


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("umbral", "50", "¿Querías escribir 50 %?"),
        ("umbral", "", "Falta este valor"),
        ("coste_fn", "-1", "negativo"),
        ("coste_fp", "1.500", "dos formas"),
        ("datos", "<b>", "tabla, suave"),
    ],
)
def test_bad_input_names_its_cause_and_shows_no_result(field, typed, cause):
    outcome = run("threshold", **{field: typed})
    (message,) = get_alerts(outcome)
    assert cause in message
    assert (get_values(outcome), outcome.texts[field]) == ({}, typed)


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"datos": "suave", "umbral": "0.104", "coste_fp": "0,3"},
        {"puntuaciones": "1,3,1;0.5,0,0;0.4,1000,7;0,1,999", "umbral": "nunca", "coste_fn": 0},
    ],
)
def test_snippet_reproduces_the_results(parameters):
    assert assert_snippet_agrees(run_link("threshold", **parameters)).keys() == {
        "cost",
        "min_cost",
        "youden",
    }
