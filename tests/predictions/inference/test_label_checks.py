"""Codes for no answer, score directions and the choice among models."""

import numpy as np
import pytest

from calc.predictions.options import combine_answers
from tests.support.tables import format_table, get_question, list_answers, load_text

GENERATOR = np.random.default_rng(0)
Y_TRUE = np.arange(60) % 2
MARKERS = GENERATOR.normal(10 + 2 * Y_TRUE, size=(5, 60)).round(2)


@pytest.mark.parametrize(
    ("negative", "positive", "code"),
    [(0, 1, -1), (0, 1, 9), (-1, 1, 0), ("no", "sí", -1), ("ham", "spam", "ERROR")],
)
def test_a_label_that_only_predictions_have_may_be_skipped_a_miss_or_a_class(
    negative, positive, code
):
    rows = f"/{positive},{positive}/{negative},{negative}" * 3 + f"/{negative},{code}"
    text = f"real,pred{rows}"
    skipped, missed, classes = (load_text(text, **a) for a in list_answers(get_question(text)))
    assert (skipped.skipped_row_count, skipped.dataset.is_binary) == (1, True)
    assert missed.dataset.models[0].labels.tolist() == [1, 0, 1, 0, 1, 0, 1]
    assert len(classes.dataset.classes) == 3


@pytest.mark.parametrize("code", ["-99", "-1", "NA", "?"])
def test_a_true_label_is_a_class_only_if_it_is_predicted_above_chance(code):
    text = "real,pred" + "/3,3/4,4/5,5" * 4
    skip, keep = list_answers(get_question(text + f"/{code},3" * 4))
    assert load_text(text + f"/{code},3" * 4, **skip).classes == ("3", "4", "5")
    assert len(load_text(text + f"/{code},3" * 4, **keep).classes) == 4
    assert len(load_text(text + f"/{code},{code}" * 4).classes) == 4


def test_an_ignore_code_beside_scores_can_be_skipped():
    text = "real,prob" + "/1,0.9/0,0.2/-100,0.5" * 4
    assert load_text(text, **list_answers(get_question(text))[0]).skipped_row_count == 4


def test_labels_that_fall_as_the_score_rises_give_the_direction():
    text = format_table(real=Y_TRUE, pred=1 * (MARKERS[0] > 11), score=20 - MARKERS[0])
    result = load_text(text)
    assert result.applied == {"sentido": "bajo"}
    assert "los valores bajos de «score»" in result.notes[0]
    assert load_text(text, sentido="alto").applied == {"sentido": "alto"}


def test_labels_that_mostly_fall_as_the_score_rises_raise_a_question():
    text = format_table(real=Y_TRUE, pred=1 * (MARKERS[0] > 11), score=20 - MARKERS[1])
    assert get_question(text, prediccion="pred", puntuacion="score").field == "sentido"


@pytest.mark.parametrize("signs", [(1, -1, 1), (-1, 1, 1), (-1, 1, -1), (1, -1, -1)])
def test_markers_on_opposite_sides_get_their_own_directions(signs):
    text = format_table(
        real=Y_TRUE, **{n: s * m for n, s, m in zip("abc", signs, MARKERS, strict=False)}
    )
    options = {"puntuacion": "a", "puntuacion_b": "b", "puntuacion_c": "c"}
    low, high = list_answers(get_question(text, **options))
    for answer, expected in ((low, [sign < 0 for sign in signs]), (high, [False] * 3)):
        models = load_text(text, **options, **answer).dataset.models
        assert [model.low_is_positive for model in models] == expected


def test_three_of_five_models_and_a_group_can_be_selected():
    centers = GENERATOR.choice(["Norte", "Sur"], 60)
    text = format_table(real=Y_TRUE, centro=centers, **dict(zip("abcde", MARKERS, strict=True)))
    question = get_question(text)
    selected = [*question.selectable[::2], *question.optional]
    result = load_text(text, **combine_answers(resolution.answer for resolution in selected))
    assert [model.name for model in result.dataset.models] == ["a", "c", "e"]
    assert result.dataset.groups.name == "centro"
    assert result.notes == ("«b» y «d» podrían ser otros modelos, y no se han evaluado.",)


@pytest.mark.parametrize("values", [MARKERS[1] / 20, MARKERS[1], 1 * (MARKERS[1] > 11)])
def test_an_unused_possible_model_is_mentioned(values):
    noise = GENERATOR.integers(18, 90, 60)
    text = format_table(real=Y_TRUE, prob=(MARKERS[0] - 7) / 9, xgb=values, edad=noise)
    assert load_text(text).notes == ("«xgb» podría ser otro modelo, y no se ha evaluado.",)


def test_a_score_among_several_classes_is_evaluated_one_against_the_rest():
    text = "real,prob" + "/a,0.9/b,0.2/c,0.1" * 2
    result = load_text(text, **list_answers(get_question(text))[0])
    assert result.dataset.classes == ("resto", "a")
