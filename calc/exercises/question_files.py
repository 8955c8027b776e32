"""Loads and validates the conceptual questions in `questions/LESSON.toml`.

The browser has neither the files nor a TOML parser: the build replaces this module with a literal
of `QUESTIONS`. Teachers edit the files, so the error messages are in Spanish.
"""

import re
import tomllib
from pathlib import Path
from typing import Any

from calc.exercises.lesson_titles import LESSON_TITLES
from calc.text.wording import format_quoted_list

type Record = dict[str, Any]

MAX_IN_LESSON = 3
_TYPE_NAMES = {
    int: "un número entero",
    bool: "true o false, sin comillas",
    str: "un texto entre comillas",
    list: "una lista",
}
# Each key's type, and its default. `None` marks a required key.
_QUESTION_SCHEMA: dict[str, tuple[type, object]] = {
    "number": (int, None),
    "in_lesson": (bool, False),
    "text": (str, None),
    "options": (list, None),
}
_OPTION_SCHEMA: dict[str, tuple[type, object]] = {
    "text": (str, None),
    "correct": (bool, False),
    "reason": (str, None),
    "link": (str, ""),
}
_LINK = re.compile(r"([a-z]+/)?([?#]\S*)?")


class QuestionFileError(ValueError):
    pass


def _parse_record(record: object, schema: dict[str, tuple[type, object]], location: str) -> Record:
    """Return `record` with the defaults of `schema`, and with its whitespace normalized."""
    if not isinstance(record, dict):
        raise QuestionFileError(
            f"{location}: debe tener las claves {format_quoted_list([*schema])}."
        )
    for key in record.keys() - schema.keys():
        valid_keys = format_quoted_list([*schema])
        raise QuestionFileError(f"{location}: sobra «{key}». Las claves son {valid_keys}.")
    parsed = {}
    for key, (expected_type, default) in schema.items():
        value = record.get(key, default)
        if isinstance(value, str):
            value = re.sub(r"[\x00-\x20]+", " ", value).strip() or default
        if value is None:
            raise QuestionFileError(f"{location}: falta «{key}».")
        if type(value) is not expected_type:
            raise QuestionFileError(f"{location}: «{key}» debe ser {_TYPE_NAMES[expected_type]}.")
        parsed[key] = value
    return parsed


def _parse_question(record: object, filename: str, position: int) -> Record:
    number = record.get("number") if isinstance(record, dict) else None
    location = f"{filename}, pregunta {number}" if number else f"{filename}, {position}.ª pregunta"
    question = _parse_record(record, _QUESTION_SCHEMA, location)
    options = [
        _parse_record(option, _OPTION_SCHEMA, f"{location}, opción {index}")
        for index, option in enumerate(question["options"], 1)
    ]
    if len(options) not in (3, 4):
        raise QuestionFileError(f"{location}: debe tener 3 o 4 opciones, y tiene {len(options)}.")
    if (correct_count := sum(option["correct"] for option in options)) != 1:
        raise QuestionFileError(
            f"{location}: una sola opción debe llevar «correct = true», y hay {correct_count}."
        )
    if len({option["text"] for option in options}) < len(options):
        raise QuestionFileError(f"{location}: dos opciones tienen el mismo texto.")
    for index, option in enumerate(options, 1):
        if not _LINK.fullmatch(option["link"]):
            raise QuestionFileError(
                f"{location}, opción {index}: «link» parte de la raíz del sitio y no lleva "
                "espacios, como «umbral/?umbral=0.7#calculadora»."
            )
    return question | {"options": options}


def _load_file(path: Path) -> list[Record]:
    if path.stem not in LESSON_TITLES:
        lessons = format_quoted_list([*LESSON_TITLES], len(LESSON_TITLES), "o")
        raise QuestionFileError(f"{path.name}: el nombre debe ser el de una lección: {lessons}.")
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise QuestionFileError(f"{path.name}: guárdalo con la codificación UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise QuestionFileError(
            f"{path.name}, línea {error.lineno}, columna {error.colno}: no es TOML válido. Revisa "
            f"las comillas, las comas y los corchetes ({error.msg})."
        ) from None
    if [*document] != ["question"] or not isinstance(document["question"], list):
        raise QuestionFileError(f"{path.name}: cada pregunta debe empezar por «[[question]]».")
    questions: list[Record] = [
        _parse_question(record, path.name, position) | {"lesson": path.stem}
        for position, record in enumerate(document["question"], 1)
    ]
    if (count := sum(question["in_lesson"] for question in questions)) > MAX_IN_LESSON:
        raise QuestionFileError(
            f"{path.name}: hay {count} preguntas con «in_lesson = true», y caben {MAX_IN_LESSON}."
        )
    return questions


def load_questions(directory: Path) -> list[Record]:
    """Return the questions of every file in `directory`, sorted by number, each with `lesson`."""
    questions = [record for path in sorted(directory.glob("*.toml")) for record in _load_file(path)]
    questions.sort(key=lambda question: question["number"])
    for expected, question in enumerate(questions, 1):
        location = f"{question['lesson']}.toml, pregunta {question['number']}"
        if question["number"] == expected - 1 > 0:
            raise QuestionFileError(
                f"{location}: ese número ya se usa en {questions[expected - 2]['lesson']}.toml. "
                f"El primero libre es el {questions[-1]['number'] + 1}."
            )
        if question["number"] != expected:
            raise QuestionFileError(
                f"{location}: los números van seguidos desde el 1, y falta el {expected}."
            )
    return questions


QUESTIONS = load_questions(Path(__file__).with_name("questions"))
