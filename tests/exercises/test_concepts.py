"""The topic `conceptos`: its files, its lesson filter and its exports."""

import re
from collections import Counter

import pytest

from calc.exercises import catalog
from calc.exercises.question_files import QUESTIONS, QuestionFileError, load_questions
from calc.exercises.rendering.moodle import build_question_bank
from calc.exercises.topics import concepts
from calc.publish.question_data import build_question_module
from tests.support.moodle import parse_cloze_questions, parse_gaps
from tests.support.rendered import extract_text, get_values, run, run_link

VALID_FILE = """
[[question]]
number = 1
text = "¿Cuál?"
options = [
  { text = "A {1} #2 ~ \\\\", correct = true, reason = "Sí: 0.90." },
  { text = "B", reason = "No.", link = "umbral/?umbral=0.7#calculadora" },
  { text = "C", reason = "Tampoco." },
]
"""


def export(export_name, **texts):
    return run("assignments", [("_export", export_name)], matriz="", conceptos=1, **texts).export


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_file_saved_on_windows_is_loaded(tmp_path, encoding):
    (tmp_path / "umbral.toml").write_text(VALID_FILE, encoding, newline="\r\n")
    [question] = load_questions(tmp_path)
    assert (question["lesson"], question["text"], question["in_lesson"]) == (
        "umbral",
        "¿Cuál?",
        False,
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"¿Cuál?"', "«¿Cuál?»", "umbral.toml, línea 4, columna 8: no es TOML válido"),
        ("[[question]]", "[question]", "debe empezar por «[[question]]»"),
        ("number = 1", "", "1.ª pregunta: falta «number»"),
        ("number = 1", 'number = "1"', "«number» debe ser un número entero"),
        (
            "number = 1",
            "number = 2",
            "pregunta 2: los números van seguidos desde el 1, y falta el 1",
        ),
        ('"¿Cuál?"', '" "', "pregunta 1: falta «text»"),
        ('reason = "No."', 'razon = "No."', "pregunta 1, opción 2: sobra «razon»"),
        ("correct = true,", "", "«correct = true», y hay 0"),
        ("correct = true", 'correct = "true"', "«correct» debe ser true o false"),
        ('{ text = "C", reason = "Tampoco." },', "", "3 o 4 opciones, y tiene 2"),
        ('{ text = "C", reason = "Tampoco." }', '"C"', "opción 3: debe tener las claves"),
        ('"C"', '"B"', "el mismo texto"),
        ('"umbral/?', '"https://example.org/?', "opción 2: «link» parte de la raíz"),
        (
            "[[question]]",
            f"{VALID_FILE}[[question]]",
            "ya se usa en umbral.toml. El primero libre es el 2",
        ),
    ],
)
def test_malformed_file_gets_a_message_with_its_location(tmp_path, old, new, message):
    (tmp_path / "umbral.toml").write_text(VALID_FILE.replace(old, new), "utf-8")
    with pytest.raises(QuestionFileError, match=re.escape(message)):
        load_questions(tmp_path)


@pytest.mark.parametrize(
    ("name", "encoding", "message"),
    [("umbral", "cp1252", "UTF-8"), ("otra", "utf-8", "una lección")],
)
def test_wrong_encoding_or_file_name_is_reported(tmp_path, name, encoding, message):
    (tmp_path / f"{name}.toml").write_text(VALID_FILE, encoding)
    with pytest.raises(QuestionFileError, match=f"{name}.toml: .*{message}"):
        load_questions(tmp_path)


def test_browser_module_has_the_same_questions():
    [source], namespace = build_question_module().values(), {}
    exec(source, namespace)
    assert namespace["QUESTIONS"] == QUESTIONS


def test_every_option_is_graded_with_its_reason_and_link():
    for question in QUESTIONS:
        for key, option in zip("abcd", question["options"], strict=False):
            edits = [("r_respuesta", key), ("_check", "")]
            response = run("practice", edits, tema="conceptos", variante=question["number"])
            status = "correct" if option["correct"] else "incorrect"
            assert get_values(response) == {"verdict_respuesta": status}
            assert extract_text(option["reason"]) in extract_text(response.html)
            assert (
                not option["link"]
                or f'"../{option["link"].replace("&", "&amp;")}"' in response.html
            )


def test_filter_limits_navigation_and_goes_in_the_link():
    numbers = concepts.list_numbers(["umbral", "curvas"])
    response = run_link("practice", tema="conceptos", lecciones="umbral,curvas")
    assert f"Variante {numbers[0]}:" in response.html
    previous = run("practice", [("_move", "-1")], **response.texts)
    assert previous.link == {
        "tema": "conceptos",
        "variante": str(numbers[-1]),
        "lecciones": "umbral,curvas",
    }
    unchecked = run("practice", [("_leccion_umbral", "")], **response.texts)
    assert unchecked.link["variante"] == str(concepts.list_numbers(["curvas"])[0])
    assert "Variante 1:" in run("practice", [("variante", "1")], **response.texts).html


def test_moodle_bank_has_a_category_per_selected_lesson():
    bank = export("0", lecciones="index,curvas").text
    assert re.findall("/Conceptos/([^<]+)", bank) == [
        concepts.LESSONS[x] for x in ("index", "curvas")
    ]
    numbers = concepts.list_numbers(["index", "curvas"])
    for number, question in zip(numbers, parse_cloze_questions(bank), strict=True):
        options = [(o["correct"], o["text"], o["reason"]) for o in QUESTIONS[number - 1]["options"]]
        assert parse_gaps(question) == [("MULTICHOICE_V", options)]


def test_cloze_syntax_in_an_option_is_escaped(tmp_path, monkeypatch):
    (tmp_path / "umbral.toml").write_text(VALID_FILE, "utf-8")
    monkeypatch.setattr(concepts, "QUESTIONS", load_questions(tmp_path))
    exercise = catalog.load_topic("conceptos").build_exercise("umbral", [1])
    [question] = parse_cloze_questions(build_question_bank([("Tema", exercise)]))
    assert parse_gaps(question)[0].options[0] == (True, "A {1} #2 ~ \\", "Sí: 0.90.")


def test_printout_uses_the_decimal_mark_and_only_the_key_has_answers():
    sheet, key = (extract_text(export(name, decimal="coma").text) for name in ("worksheet", "key"))
    assert sheet.count("Variante") == key.count("Respuesta:") == len(QUESTIONS)
    assert re.search(r"\d,\d", sheet)
    assert not re.search(r"\d\.\d|tres decimales", sheet.replace("CC BY 4.0", ""))
    assert not any(option["reason"] in sheet for item in QUESTIONS for option in item["options"])


@pytest.mark.parametrize("lessons", [(), ("umbral",), ("index", "umbral", "curvas")])
@pytest.mark.parametrize("count", [1, 3, 5, 6])
def test_exam_versions_draw_equally_from_each_lesson(lessons, count):
    versions = [concepts.select_exam_questions(lessons, version, count) for version in range(4)]
    by_lesson = [Counter(QUESTIONS[n - 1]["lesson"] for n in version) for version in versions]
    assert all(len(set(version)) == count for version in versions)
    assert all(counts == by_lesson[0] for counts in by_lesson)
    assert len(by_lesson[0]) == min(count, len(lessons or concepts.LESSONS))
    assert {*by_lesson[0]} <= {*(lessons or concepts.LESSONS)}
    assert versions[0] != versions[1] or count == len(concepts.list_numbers(lessons))
