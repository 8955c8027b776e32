from itertools import product

import pytest

from calc.lessons.guide.recommendations import (
    GUIDE_QUESTIONS,
    RECOMMENDATIONS,
    select_recommendations,
)
from tests.support.rendered import extract_text, get_alerts, run_link
from tests.support.site import PAGES

NAMES = [field.name for field, _ in GUIDE_QUESTIONS]
ALL_ANSWERS = [
    dict(zip(NAMES, values, strict=True))
    for values in product(*(answers for _, answers in GUIDE_QUESTIONS))
]


def test_every_set_of_answers_gets_a_recommendation_and_every_recommendation_is_reachable():
    selections = [select_recommendations(answers) for answers in ALL_ANSWERS]
    assert {len(selection) for selection in selections} == {1, 2, 3, 4}
    for recommendation in RECOMMENDATIONS:
        assert any(recommendation in selection for selection in selections)
        assert recommendation.calculator_path in PAGES


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"error": "fp"}, "Tu métrica La precisión (VPP)"),
        ({"error": "igual"}, "Tu métrica La exactitud, junto a"),
        ({"raros": "si", "salida": "puntuaciones"}, "Añade La precisión promedio"),
        ({"salida": "probabilidades"}, "Añade El gráfico de calibración"),
        ({"clases": "varias", "raros": "si"}, "Tu métrica El F1 macro"),
        ({"clases": "ordenadas"}, "Tu métrica La kappa ponderada"),
    ],
)
def test_answers_lead_to_their_metric(answers, expected):
    assert expected in extract_text(run_link("guide", **answers).html)


def test_the_costlier_error_is_asked_only_for_two_classes():
    assert "¿Qué error" not in run_link("guide", clases="varias").html
    assert "fn, fp, igual" in get_alerts(run_link("guide", clases="varias", error="x"))[0]
