from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk

from calc.exercises import catalog
from calc.exercises.checker import grade_answers
from calc.exercises.key import compute_mistake_results, find_undetectable_mistakes
from calc.exercises.matrix_exercise import EXAMPLE, build_matrix_exercise
from calc.metrics.matrix import WORKED_EXAMPLE, Matrix

LESSON_MATRIX = Matrix(30, 10, 60, None)
DISCRIMINATING_MATRIX = Matrix(34, 6, 52, 108)
QUESTIONS = build_matrix_exercise(DISCRIMINATING_MATRIX).questions
# Each mistake's value on DISCRIMINATING_MATRIX, computed independently of the expression trees.
MISTAKE_VALUES = {
    "precision": "0.395 0.710 0.170 0.675 0.150 5.667 0.370 0.239 1.176 0.200 0.947",
    "recall": "0.850 0.947 0.170 0.605 0.654 0.370 0.239 0.675 0.465 0.430",
    "f1": "0.623 0.270 1.186 0.508 0.580 0.336 0.672 0.370 0.739 1.853 0.558 0.788",
    "accuracy": "0.850 0.170 0.290 0.671 0.570 0.200 0.540 0.395",
}
COUNT = st.integers(0, 12) | st.integers(0, 10**6)


def grade_matrix(matrix, **texts):
    return grade_answers(build_matrix_exercise(matrix), texts)


def grade_last_answer(matrix, **texts):
    """Return the verdict of the last answer in `texts`."""
    return grade_matrix(matrix, **texts).verdicts[list(texts)[-1]]


def list_mistake_names(actual):
    return [match.mistake.name for match in actual.matches]


def round_decimal(number, decimals, rounding=ROUND_HALF_UP):
    return number.quantize(Decimal(10) ** -decimals, rounding)


def list_correct_formats(numerator, denominator):
    if denominator == 0:
        return ["no definida"]
    value = Decimal(numerator) / denominator
    forms = [
        f"{numerator}/{denominator}",
        f"{3 * numerator} / {3 * denominator}",
        repr(numerator / denominator),
    ]
    for decimals in (3, 4, 6):
        for rounding in (ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN):
            digits = round_decimal(value, decimals, rounding)
            forms += [f"{digits:f}", f"{digits:f}0".replace(".", ","), f"{digits * 100:f} %"]
        normalized = round_decimal(value, decimals).normalize()
        forms += [f"{normalized:f}", f"{(normalized * 100).normalize():f}%"]
    return forms


@settings(max_examples=40)
@given(COUNT, COUNT, COUNT, COUNT | st.none())
@example(5, 11, 11, 5)
@example(0, 0, 0, 0)
@example(1, 10**6, 3, None)
def test_correct_answer_is_accepted_in_every_format(tp, fp, fn, tn):
    forms = {
        "precision": list_correct_formats(tp, tp + fp),
        "recall": list_correct_formats(tp, tp + fn),
        "f1": list_correct_formats(2 * tp, 2 * tp + fp + fn),
        "accuracy": ["no se puede saber"]
        if tn is None
        else list_correct_formats(tp + tn, tp + fp + fn + tn),
    }
    for key, texts in forms.items():
        for text in texts:
            assert grade_last_answer(Matrix(tp, fp, fn, tn), **{key: text}).status == "correct", (
                key,
                text,
            )


@given(st.integers(1, 900), st.integers(0, 900), st.integers(0, 900))
def test_f1_from_rounded_precision_and_recall_is_right(tp, fp, fn):
    p, r = (round_decimal(Decimal(tp) / (tp + errors), 3) for errors in (fp, fn))
    f1 = round_decimal(2 * p * r / (p + r), 3)
    assert grade_last_answer(Matrix(tp, fp, fn, None), f1=str(f1)).status == "correct"


@given(COUNT, COUNT, COUNT, COUNT, st.integers(0, 1000))
def test_accepted_answers_are_within_tolerance(tp, fp, fn, tn, thousandths):
    tp += 1
    expected_values = tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
    for key, expected in zip(("precision", "recall", "f1"), expected_values, strict=True):
        if (
            grade_last_answer(Matrix(tp, fp, fn, tn), **{key: f"{thousandths / 1000:.3f}"}).status
            == "correct"
        ):
            assert abs(thousandths / 1000 - expected) < (0.0066 if key == "f1" else 0.00101)


def test_scikit_learn_values_are_accepted():
    y_true, y_pred = [1, 0, 1, 0], [1, 1, 0, 0]
    scores = {
        m.id: getattr(sk, f"{m.id}_score")(y_true, y_pred, sample_weight=DISCRIMINATING_MATRIX)
        for m in QUESTIONS
    }
    grading = grade_matrix(
        DISCRIMINATING_MATRIX, **{key: repr(float(score)) for key, score in scores.items()}
    )
    assert [(actual.status, actual.note) for actual in grading.verdicts.values()] == [
        ("correct", "")
    ] * 4


@pytest.mark.parametrize("metric", QUESTIONS, ids=lambda metric: metric.id)
def test_each_mistake_is_named_alone(metric):
    for mistake, text in zip(metric.mistakes, MISTAKE_VALUES[metric.id].split(), strict=True):
        actual = grade_last_answer(DISCRIMINATING_MATRIX, **{metric.id: text})
        assert (actual.status, list_mistake_names(actual)) == ("incorrect", [mistake.name])


@pytest.mark.parametrize("text", ["34/86", "39.5 %", "0,40", "0.39", "0.3953"])
def test_a_mistake_is_recognised_in_any_form(text):
    assert list_mistake_names(grade_last_answer(DISCRIMINATING_MATRIX, precision=text)) == [
        "la exhaustividad"
    ]


def test_all_matching_mistakes_are_listed():
    assert list_mistake_names(grade_last_answer(LESSON_MATRIX, f1="0.5")) == [
        "la media geométrica",
        "quedarse en el numerador",
    ]


@pytest.mark.parametrize("text", ["0.123", "0.4", "0.7", "1/9", "0", "1", "-0.85"])
def test_unrelated_value_matches_no_mistake(text):
    actual = grade_last_answer(DISCRIMINATING_MATRIX, precision=text)
    assert (actual.status, actual.matches) == ("incorrect", ())


def test_formulas_that_need_an_unknown_count_are_skipped():
    actual = [
        result.mistake.name
        for result in compute_mistake_results(EXAMPLE.questions[3], dict(EXAMPLE.bindings))
    ]
    assert actual == ["suponer que VN vale 0", "la precisión", "la exhaustividad"]
    assert list_mistake_names(grade_last_answer(LESSON_MATRIX, accuracy="0.3")) == [
        "suponer que VN vale 0"
    ]
    assert list_mistake_names(grade_last_answer(DISCRIMINATING_MATRIX, accuracy="0.370")) == []


@pytest.mark.parametrize(
    ("matrix", "texts", "status", "note"),
    [
        (WORKED_EXAMPLE, {"recall": "0.666"}, "correct", "cortados"),
        (LESSON_MATRIX, {"f1": "0.4612"}, "correct", "a cada paso"),
        (LESSON_MATRIX, {"f1": "0.4617"}, "correct", "a cada paso"),
        (WORKED_EXAMPLE, {"f1": "0.73"}, "pending", "tres decimales"),
        (WORKED_EXAMPLE, {"f1": "73 %"}, "pending", "tres decimales"),
        (WORKED_EXAMPLE, {"f1": "0.7"}, "pending", "tres decimales"),
        (LESSON_MATRIX, {"precision": "75"}, "pending", "75 %"),
        (LESSON_MATRIX, {"recall": "33,3"}, "pending", "33.3 %"),
        (LESSON_MATRIX, {"precision": "0.75 %"}, "pending", "Sobra"),
        (LESSON_MATRIX, {"precision": "60"}, "incorrect", "60 %"),
        (LESSON_MATRIX, {"accuracy": "no definida"}, "incorrect", "denominador"),
        (LESSON_MATRIX, {"accuracy": "0.9"}, "incorrect", "recuentos"),
        (LESSON_MATRIX, {"f1": "no se puede saber"}, "incorrect", "todos los datos"),
        (Matrix(0, 0, 12, 88), {"precision": "0"}, "incorrect", "denominador"),
        (Matrix(0, 0, 12, 88), {"f1": "no definida"}, "incorrect", "recuentos"),
        (Matrix(5, 0, 0, None), {"accuracy": "1"}, "correct", "valga lo que valga"),
    ],
)
def test_verdict_notes(matrix, texts, status, note):
    actual = grade_last_answer(matrix, **texts)
    assert (actual.status, actual.matches) == (status, ())
    assert note in actual.note


def test_the_third_decimal_tells_f1_from_the_other_means():
    assert list_mistake_names(grade_last_answer(WORKED_EXAMPLE, f1="0.730")) == [
        "la media geométrica"
    ]
    assert list_mistake_names(grade_last_answer(WORKED_EXAMPLE, f1="0.733")) == [
        "la media aritmética"
    ]


def test_tiny_values_are_distinguished_by_the_digits_given():
    assert list_mistake_names(
        grade_last_answer(Matrix(2, 9998, 4998, None), precision="0.0004")
    ) == ["la exhaustividad"]


def test_an_error_is_carried_forward():
    carried = grade_last_answer(LESSON_MATRIX, precision="0.25", recall="0.333", f1="0.286")
    assert carried.status == "incorrect"
    assert "bien aplicada" in carried.note
    assert grade_last_answer(LESSON_MATRIX, f1="0.286").note == ""


def test_a_second_mistake_is_recognised_on_top_of_the_first():
    actual = grade_last_answer(LESSON_MATRIX, precision="0.25", recall="0.333", f1="0.292")
    assert list_mistake_names(actual) == ["la media aritmética"]
    assert "tus respuestas anteriores" in actual.note


def test_patterns_across_answers():
    transposed = grade_matrix(DISCRIMINATING_MATRIX, precision="0.395", recall="85 %", f1="0.540")
    assert "transpuesta" in transposed.pattern.note
    assert transposed.verdicts["f1"].status == "correct"
    assert (
        "transpuesta"
        in grade_matrix(Matrix(0, 0, 3, 9), precision="0", recall="no definida").pattern.note
    )
    assert (
        "clase negativa"
        in grade_matrix(DISCRIMINATING_MATRIX, precision="0.675", recall="0.947").pattern.note
    )
    assert grade_matrix(DISCRIMINATING_MATRIX, precision="0.395", recall="0.395").pattern is None
    assert grade_matrix(Matrix(6, 2, 2, 9), precision="0.75", recall="0.75").pattern is None


@pytest.mark.parametrize("rounding", [ROUND_HALF_UP, ROUND_DOWN])
def test_f1_by_hand_at_three_decimals_is_right_in_every_variant(rounding):
    def round_step(number):
        return round_decimal(number, 3, rounding)

    for number in range(1, 1001):
        exercise = catalog.build_variant("matriz", number)
        tp, fp, fn, _ = exercise.matrix
        p, r = round_step(Decimal(tp) / (tp + fp)), round_step(Decimal(tp) / (tp + fn))
        for f1 in {
            round_step(2 * round_step(p * r) / (p + r)),
            round_step(round_step(2 * p * r) / (p + r)),
        }:
            assert grade_answers(exercise, {"f1": str(f1)}).verdicts["f1"].status == "correct", (
                number
            )


def test_intermediate_rounding_gets_a_note():
    actual = grade_answers(catalog.build_variant("matriz", 4), {"f1": "0.541"}).verdicts["f1"]
    assert (actual.status, "a cada paso" in actual.note) == ("correct", True)


def test_an_unreadable_answer_hides_no_other_verdict():
    grading = grade_matrix(
        LESSON_MATRIX, precision="?", recall="0.75", f1="0.462", accuracy="mucho"
    )
    statuses = [actual.status for actual in grading.verdicts.values()]
    assert statuses == ["unreadable", "incorrect", "correct", "unreadable"]


def test_predicted_positives_used_as_tp_in_word_problem():
    # 121 are flagged, 67 of them falsely, and 24 positives are missed.
    texts = {"precision": "121/188", "recall": "0.834", "f1": "0.727"}
    verdicts = grade_answers(catalog.build_variant("matriz", 7), texts).verdicts.values()
    assert [list_mistake_names(actual) for actual in verdicts] == [
        ["tomar todos los avisos por VP"]
    ] * 3
    assert list_mistake_names(grade_last_answer(Matrix(54, 67, 24, 655), precision="121/188")) == []


def test_undetectable_mistakes_are_found():
    actual = {
        (q.id, m.name)
        for q, m in find_undetectable_mistakes(build_matrix_exercise(Matrix(30, 9, 9, 70)))
    }
    assert {("precision", "la exhaustividad"), ("f1", "la media aritmética")} <= actual
    assert not any(find_undetectable_mistakes(build_matrix_exercise(DISCRIMINATING_MATRIX)))
