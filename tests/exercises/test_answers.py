from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calc.exercises.answers import parse_answer
from calc.exercises.checker import grade_answers
from calc.exercises.matrix_exercise import build_matrix_exercise
from calc.metrics.matrix import WORKED_EXAMPLE
from calc.text.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        *("0.75", "0,750", ",75", "0'75", " 0.75 ", "0.75.", "7.5e-1", "≈ 0,75", "0.75…"),
        *("75%", "75 %", "75,0\u00a0%", "3/4", "30 / 40", "3 de cada 4", "P = 30/40 = 0.75"),
    ],
)
def test_number_formats(text):
    assert parse_answer(text).value == Fraction(3, 4)


@pytest.mark.parametrize(
    ("text", "decimals"),
    [("0.5", 1), ("0.50", 2), ("50 %", 2), ("0.50000", 3), ("46.15 %", 4), ("5e-3", 3), ("2", 0)],
)
def test_typed_decimal_count(text, decimals):
    assert parse_answer(text).decimals == decimals


@pytest.mark.parametrize("text", ["no definida", "«No definido».", "NO ESTÁ DEFINIDA", "0/0"])
def test_undefined(text):
    assert parse_answer(text) == "undefined"


@pytest.mark.parametrize("text", ["no se puede saber", "No  se puede calcular.", "falta VN"])
def test_unknown(text):
    assert parse_answer(text) == "unknown"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("mucho", "«mucho»"), ("30/(30+10)", "el resultado"), ("3/0", "entre 0"), ("9" * 99, "largo")],
)
def test_parse_errors_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_answer(text)


@given(st.text("0123456789.,/%=e- …", min_size=1, max_size=12) | st.text(min_size=1))
def test_any_text_gets_a_verdict(text):
    exercise = build_matrix_exercise(WORKED_EXAMPLE)
    grading = grade_answers(exercise, {question.id: text for question in exercise.questions})
    assert len(grading.verdicts) == (4 if text.strip() else 0)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("75 por ciento", "75 %"),
        ("30÷40", "30/40"),
        ("No se puede determinar", "no se puede saber"),
        ("no se puede calcular porque no me dan el valor de VN", "no se puede saber"),
        ("no se puede saber sin VN", "no se puede saber"),
        ("no se puede dividir entre 0", "no definida"),
        ("no se puede calcular porque se divide entre cero", "no definida"),
        ("No definida, porque VP + FP = 0", "no definida"),
    ],
)
def test_answers_as_students_phrase_them(typed, canonical):
    assert parse_answer(typed) == parse_answer(canonical)
