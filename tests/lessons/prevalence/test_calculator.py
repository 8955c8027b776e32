import math
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from calc.text.number_parsing import parse_proportion
from calc.ui.sliders import PREVALENCE_STEPS
from tests.support.figures import find_svg_paths, find_svg_texts, find_svgs
from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees

rates = st.fractions(Fraction(1, 500), Fraction(499, 500), max_denominator=500)


def run_screening(sensitivity, specificity, prevalence):
    return run(
        "prevalence", sensibilidad=sensitivity, especificidad=specificity, prevalencia=prevalence
    )


def test_example_results_and_natural_frequencies():
    outcome = run("prevalence")
    assert get_values(outcome) == {
        "precision": 2 / 13,
        "npv": 1881 / 1883,
        "accuracy": 0.9495,
        "baseline_accuracy": 0.99,
        "lr_positive": 18,
        "lr_negative": 2 / 19,
    }
    labels = [extract_text(label) for label in find_svg_texts(find_svgs(outcome.html)[0])]
    assert {"De cada 10 000 personas", "90", "495", "10", "9 405"} <= set(labels)
    assert "gana un modelo que no detecta a nadie" in extract_text(outcome.html)


@given(rates, rates, rates)
def test_agrees_with_scikit_learn(sensitivity, specificity, prevalence):
    s, e, p = map(float, (sensitivity, specificity, prevalence))
    cells = [1, 0, 1, 0], [1, 1, 0, 0]
    weights = {"sample_weight": [s * p, (1 - e) * (1 - p), (1 - s) * p, e * (1 - p)]}
    positive, negative = metrics.class_likelihood_ratios(*cells, **weights)
    assert get_values(run_screening(sensitivity, specificity, prevalence)) == pytest.approx(
        {
            "precision": metrics.precision_score(*cells, **weights),
            "npv": metrics.precision_score(*cells, pos_label=0, **weights),
            "accuracy": metrics.accuracy_score(*cells, **weights),
            "baseline_accuracy": max(p, 1 - p),
            "lr_positive": positive,
            "lr_negative": negative,
        }
    )


@pytest.mark.parametrize(
    ("typed", "expected", "expected_text"),
    [
        ((0.9, 0.95, 0), {"precision": 0, "npv": 1, "lr_positive": 18}, "ninguno tiene"),
        ((0.9, 0.95, 1), {"precision": 1, "npv": 0, "baseline_accuracy": 1}, "no descarta a nadie"),
        ((0.9, 1, 0.01), {"precision": 1, "lr_positive": math.inf}, "La prueba gana"),
        ((0.9, 1, 0), {"precision": "undefined"}, "nadie da positivo"),
        ((0, 1, 0.01), {"lr_positive": "undefined", "accuracy": 0.99}, "nunca da positivo"),
        ((1, 0, 0.01), {"npv": "undefined", "lr_negative": "undefined"}, "nadie da negativo"),
        ((0.9, 0.95, "1 de cada 100 000"), {"lr_positive": 18}, "por cada 1 000 000 de personas"),
    ],
)
def test_edges_give_a_value_or_a_reason(typed, expected, expected_text):
    outcome = run_screening(*typed)
    assert get_values(outcome).items() >= expected.items()
    assert expected_text in extract_text(outcome.html)


@given(rates, rates, rates)
def test_each_group_fills_its_share_of_the_picture(sensitivity, specificity, prevalence):
    drawing = find_svgs(run_screening(sensitivity, specificity, prevalence).html)[0]
    dots = {}
    for cell in ("tp", "fn", "fp", "tn"):
        sizes = re.findall(r"h([\d.]+)v([\d.]+)", find_svg_paths(drawing, f"fill-{cell}")[0])
        # A side of whole blocks includes the gaps between them.
        sides = [[round(s / 1.6 if s < 17 else s / 1.74) for s in map(float, p)] for p in sizes]
        dots[cell] = sum(width * height for width, height in sides)
    assert sum(dots.values()) == 10_000
    assert min(dots.values()) >= 1
    assert abs(dots["tp"] - 10_000 * sensitivity * prevalence) <= 3
    assert abs(dots["fp"] - 10_000 * (1 - specificity) * (1 - prevalence)) <= 3


def test_the_slider_is_logarithmic_from_one_in_100_000():
    for position, stop in enumerate(PREVALENCE_STEPS.texts):
        assert math.log10(parse_proportion(stop)) == pytest.approx(position / 10 - 5, abs=0.03)
        assert PREVALENCE_STEPS.find_nearest_index(parse_proportion(stop)) == position
    assert run("prevalence", [("_prevalencia-barra", "0")]).texts["prevalencia"] == "0.001 %"


def test_bare_percentage_is_rejected_with_a_suggestion():
    assert get_alerts(run_screening(90, 0.95, 0.01)) == [
        "Sensibilidad: Debe estar entre 0 y 1. ¿Querías escribir 90 %?"
    ]


@pytest.mark.parametrize(
    ("typed", "echo"), [("1", "100 %"), ("0,5", "50 %"), ("1/3", "≈ 33.333 %")]
)
def test_a_bare_number_is_echoed_as_a_percentage(typed, echo):
    assert f"Leído: {echo}" in extract_text(run("prevalence", prevalencia=typed).html)
    assert "Leído" not in extract_text(run("prevalence", prevalencia="1 %").html)


def test_a_link_with_half_a_test_asks_for_the_other_half():
    assert get_alerts(run_link("prevalence", sensibilidad="80 %")) == [
        "Especificidad: Falta este valor."
    ]
    assert get_values(run_link("prevalence", prevalencia="20 %"))["precision"] == pytest.approx(
        9 / 11
    )


def test_the_readers_class_names_replace_the_sick_and_the_healthy():
    outcome = run("prevalence", clases="<Spam>,Correo legítimo que llega a la bandeja de entrada")
    labels = [
        extract_text(label.replace("<", "&lt;"))
        for label in find_svg_texts(find_svgs(outcome.html)[0])
    ]
    assert "<Spam>: 100" in labels
    assert any(label.startswith("Correo") and label.endswith("…: 9 900") for label in labels)
    assert "unos 15 son «<Spam>»" in extract_text(outcome.html)
    assert not {"enfermas", "enfermedad", "sanas", "personas"} & {
        *extract_text(outcome.html).split()
    }


@pytest.mark.parametrize("typed", [{}, {"sensibilidad": "8/12", "prevalencia": "0.001 %"}])
def test_snippet_prints_the_predictive_values(typed):
    assert len(assert_snippet_agrees(run("prevalence", **typed))) == 3
