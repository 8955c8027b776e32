import re
import xml.etree.ElementTree as ET
from fractions import Fraction

import pytest

from calc.exercises import catalog
from calc.exercises.calculators.assignments import QUESTIONS_PER_FILE
from calc.exercises.checker import grade_answers
from calc.exercises.exercise import ChoiceQuestion
from calc.exercises.key import compute_mistake_results, evaluate_formula
from calc.exercises.matrix_exercise import build_matrix_exercise
from calc.exercises.rendering.moodle import build_question_bank
from calc.exercises.rendering.text import format_text
from calc.metrics.matrix import Matrix
from calc.metrics.values import Missing
from calc.text import numbers
from tests.support.moodle import extract_visible_text, parse_cloze_questions, parse_gaps


def export_question(exercise):
    return parse_cloze_questions(build_question_bank([("Tema", exercise)]))[0]


def sample_variants(name):
    return [catalog.build_variant(name, number) for number in (3, 4, 41, 128)]


def iterate_gaps(name):
    for exercise in sample_variants(name):
        for question, gap in zip(
            exercise.questions, parse_gaps(export_question(exercise)), strict=True
        ):
            yield exercise, question, gap


def list_formats(units):
    """Format `units` thousandths with either mark, without the leading zero, and with an extra
    decimal.
    """
    text = f"{units / 1000:.3f}"
    return {
        text,
        f"≈ {text}",
        text.replace(".", ","),
        text.removeprefix("0"),
        f"{text}4".replace("-", "−"),
    }


every_topic = pytest.mark.parametrize("name", catalog.NUMERIC_TOPICS)


def test_the_bank_has_a_category_for_each_topic():
    exercises = [
        ("A", catalog.build_variant("matriz", 37)),
        *(("B", item) for item in sample_variants("umbral")[:2]),
    ]
    quiz = ET.fromstring(build_question_bank(exercises).encode())
    assert [item.get("type") for item in quiz] == [
        "category",
        "cloze",
        "category",
        "cloze",
        "cloze",
    ]
    assert quiz[2].findtext("category/text") == "$course$/top/Métricas de clasificación/B"
    assert quiz[1].findtext("name/text") == "Variante 37: fraude"
    assert "17/31 ≈ 0.548" in quiz[1].findtext("generalfeedback/text")


@every_topic
@pytest.mark.parametrize(("mark", "other"), [".,", ",."])
def test_the_text_has_the_data_in_one_mark_and_no_variant_number(name, mark, other):
    for exercise in sample_variants(name):
        with numbers.use_decimal_mark(mark):
            question, statement = export_question(exercise), format_text(exercise.statement)
        text = extract_visible_text(question)
        assert statement in text
        assert f"0{mark}125" in text
        assert not re.search("[{}]|Variante", text)
        choices = [
            o for gap in parse_gaps(question) if gap.kind != "SHORTANSWER" for o in gap.options
        ]
        all_texts = [text, question.findtext("generalfeedback/text").replace("4.0", "")]
        all_texts += [f"{option.answer} {option.feedback}" for option in choices]
        assert not re.search(rf"\d[{other}]\d", " ".join(all_texts))


@every_topic
def test_moodle_and_the_page_accept_the_same_numbers(name):
    for exercise, question, gap in iterate_gaps(name):
        expected = not isinstance(question, ChoiceQuestion) and evaluate_formula(
            question.formula, dict(exercise.bindings)
        )
        if isinstance(question, ChoiceQuestion) or isinstance(expected, Missing):
            continue
        displayed, centre = gap.options[0].answer, round(expected * 1000)
        texts = {text for step in range(-8, 9) for text in list_formats(centre + step)}
        texts |= {
            displayed,
            f"{centre / 1000:g}",
            f"{displayed} %",
            f"{centre / 10000:.3f}",
            f"1{displayed}",
        }
        if question.is_proportion:
            texts |= {f"{centre / 10:.1f} %", f"{centre / 10:g}%"}
        if isinstance(expected, Fraction):
            texts.add(str(expected) if expected.denominator < 10**6 else displayed)
        assert gap.grade(displayed).is_correct
        for text in texts:
            status = grade_answers(exercise, {question.id: text}).verdicts[question.id].status
            assert gap.grade(text).is_correct == (status == "correct"), (exercise.title, text)


@every_topic
def test_each_mistake_and_each_wrong_choice_gets_its_feedback_and_no_marks(name):
    for exercise, question, gap in iterate_gaps(name):
        if isinstance(question, ChoiceQuestion):
            expected = [
                (o.key == question.correct_key, format_text(o.label), format_text(o.explanation))
                for o in question.options
            ]
            assert gap == ("MULTICHOICE_V", expected)
            continue
        for result in compute_mistake_results(question, dict(exercise.bindings)):
            truncated = f"{int(result.value * 1000) / 1000:.3f}"
            for text in (
                numbers.format_fixed(result.value, 3),
                truncated,
                truncated.replace(".", ","),
            ):
                option = gap.grade(text.replace(numbers.THIN_SPACE, ""))
                assert (option.is_correct, result.mistake.explanation in option.feedback) == (
                    False,
                    True,
                )


@pytest.mark.parametrize(
    ("topic", "number", "correct", "incorrect"),
    [
        ("comparar", 1, ["-8/300", "−8/300", "-2/75", "−2 / 75", "≈ -0,027"], ["8/300"]),
        (
            "matriz",
            1,
            ["31 / 71", "≈ 0.437", "≈0,4366", "31/71 = 0.437", "0,437.", "43.7 %", "43,66%"],
            [
                *("0.437 o 9.876", "0.437 9", "0,437;0,5", "0.437y2", "0.437/2", "0.437-0.5"),
                *("≈ 0.437 o 1", "43.7 % o 50 %", "43.7 o 50%", "0,44", "43.7", "≈ 10.437"),
            ],
        ),
    ],
)
def test_formats_observed_in_moodle_are_graded_as_on_the_page(topic, number, correct, incorrect):
    exercise = catalog.build_variant(topic, number)
    question_id, gap = exercise.questions[0].id, parse_gaps(export_question(exercise))[0]
    for text in correct + incorrect:
        status = grade_answers(exercise, {question_id: text}).verdicts[question_id].status
        assert gap.grade(text).is_correct == (status == "correct") == (text in correct), text


def test_required_format_is_stated_in_the_question_and_in_the_feedback():
    question = export_question(catalog.build_variant("matriz", 1))
    assert "ni un porcentaje sin el signo %" in extract_visible_text(question)
    assert all(
        "un solo número" in parse_gaps(question)[0].grade(x).feedback for x in ("0,44", "43.7")
    )


def test_each_line_of_a_custom_statement_is_a_paragraph():
    question = export_question(build_matrix_exercise(Matrix(3, 1, 2, 9), "Mía", "Uno.\n\nDos."))
    assert question.findtext("questiontext/text").startswith("<p>Uno.</p><p>Dos.</p>")


def test_unknown_answer_is_graded_and_gap_widths_are_equal():
    *others, accuracy = parse_gaps(export_question(catalog.build_variant("matriz", 3)))
    for text in ("No se puede saber.", "no se puede saber sin VN", "falta VN"):
        assert accuracy.grade(text).is_correct
        assert not any(gap.grade(text).is_correct for gap in others)
    for text in ("no definida", "no se puede dividir entre 0", "0.562", "0"):
        assert not accuracy.grade(text).is_correct
    assert "VN vale 0" in accuracy.grade("0.561").feedback
    assert {gap.width for gap in others} == {accuracy.width}


def test_custom_statement_and_class_names_are_escaped():
    statement = "<b>{1:SHORTANSWER:=x}</b> & ~ # \\ ]]>"
    question = export_question(
        build_matrix_exercise(Matrix(0, 0, 3, 9), "Mía", statement, ("{a}", "<i>"))
    )
    precision, *others = parse_gaps(question)
    assert len(others) == 3
    assert all(
        text in extract_visible_text(question) for text in (statement, "Real: {a}", "Real: <i>")
    )
    assert precision.grade("No definida").is_correct
    assert not precision.grade("0").is_correct


@every_topic
def test_full_file_stays_under_the_upload_limit(name):
    exercises = [(name, catalog.build_variant(name, n + 1)) for n in range(QUESTIONS_PER_FILE)]
    # A margin of 15 % under 2 MiB covers the other ranges of variants.
    assert len(build_question_bank(exercises).encode()) < 1_780_000
