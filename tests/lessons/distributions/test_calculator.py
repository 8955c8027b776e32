import pytest

from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees

LOW_IS_POSITIVE = {"media_neg": 14, "desviacion_neg": 1, "media_pos": 11, "desviacion_pos": "1,5"}
IN_GRAMS = {"media_neg": 3300, "desviacion_neg": 450, "media_pos": 2400, "desviacion_pos": 500}


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (
            {},
            {
                "recall": 0.933193,
                "specificity": 0.969604,
                "precision": 0.773304,
                "roc_auc": 0.990425,
            },
        ),
        (
            {"objetivo": "sensibilidad", "meta": 0.95},
            {"threshold": 103.551464, "specificity": 0.954861},
        ),
        ({"objetivo": "exhaustividad", "meta": "95 %"}, {"threshold": 103.551464}),
        ({"objetivo": "especificidad", "meta": 0.99}, {"specificity": 0.99}),
        ({"objetivo": "youden"}, {"threshold": 103.925751}),
        ({"objetivo": "coste", "prevalencia": 0.1, "coste_fn": 9}, {"threshold": 103.925751}),
    ],
)
def test_published_values(link, expected):
    values = get_values(run_link("distributions", **link))
    assert {key: values[key] for key in expected} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("link", [{}, LOW_IS_POSITIVE, IN_GRAMS, IN_GRAMS | {"media_pos": -50}])
def test_the_rates_equal_scipy(link):
    assert len(assert_snippet_agrees(run_link("distributions", **link))) == 3


def test_a_link_with_other_curves_takes_neither_the_examples_threshold_nor_its_prevalence():
    response = run_link("distributions", **LOW_IS_POSITIVE)
    assert get_values(response)["precision"] == "unknown"
    assert 11 < get_values(response)["threshold"] < 14
    assert "o menos." in extract_text(response.html)


def test_dragging_or_typing_replaces_the_objective_and_choosing_one_replaces_the_threshold():
    choose = ("objetivo", "sensibilidad")
    assert get_values(run("distributions", [choose]))["recall"] == pytest.approx(0.95)
    for edit in (("_umbral-campanas", "40"), ("umbral", "100")):
        response = run("distributions", [choose, edit])
        assert (get_values(response)["threshold"], response.texts["objetivo"]) == (100, "")


def test_the_steps_standardize_the_threshold_in_each_curve():
    text = extract_text(run("distributions").html)
    assert "105 − 120 10 = −1.500 Sensibilidad = P(Z > −1.5) ≈ 0.9332" in text
    assert "Especificidad = P(Z < 1.875) ≈ 0.9696" in text


def test_a_far_threshold_never_shows_a_rate_of_exactly_one():
    response = run("distributions", umbral="1e9")
    assert "Especificidad > 0.9999999" in extract_text(response.html)
    assert get_values(response)["precision"] == "unknown"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LOW_IS_POSITIVE | {"media_pos": 14}, "ningún lado del corte"),
        (LOW_IS_POSITIVE | {"desviacion_pos": 0}, "mayor que 0"),
        (LOW_IS_POSITIVE | {"desviacion_pos": "1e-9"}, "un millón de veces"),
        (LOW_IS_POSITIVE | {"objetivo": "coste"}, "Prevalencia: Hace falta"),
        (IN_GRAMS | {"umbral": "2.500"}, "¿Es 2500 o 2.5?"),
        (IN_GRAMS | {"media_neg": "3.300"}, "¿Es 3300 o 3.3?"),
        ({"umbral": "1e300"}, "demasiado grande"),
        ({"objetivo": "sensibilidad", "meta": 1}, "ningún corte da"),
        ({"objetivo": "sensibilidad"}, "¿Qué valor quieres alcanzar?"),
        ({"objetivo": "youden", "umbral": 100}, "no los dos"),
        ({"objetivo": "coste", "coste_fp": 0}, "Ningún corte mejora"),
        ({"meta": 0.9}, "Solo la llevan"),
    ],
)
def test_invalid_input_names_its_cause(link, cause):
    assert cause in get_alerts(run_link("distributions", **link))[0]


def test_a_variance_stands_for_its_square_root():
    response = run("distributions", desviacion_neg="varianza 64", desviacion_pos="√100")
    assert get_values(response) == get_values(run("distributions"))
