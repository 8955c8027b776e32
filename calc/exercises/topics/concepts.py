"""Multiple-choice questions without arithmetic: one per variant, from `question_files`."""

from collections.abc import Collection, Sequence

from calc.exercises.exercise import ChoiceOption, ChoiceQuestion, Exercise, Text, Topic, build_text
from calc.exercises.lesson_titles import LESSON_TITLES, format_lesson_path
from calc.exercises.question_files import QUESTIONS

LESSONS = {
    lesson: title
    for lesson, title in LESSON_TITLES.items()
    if any(question["lesson"] == lesson for question in QUESTIONS)
}
"""The titles of the lessons that have questions."""


def list_numbers(lessons: Collection[str]) -> list[int]:
    """Return the numbers of the questions of `lessons`, or all of them if it is empty."""
    return [item["number"] for item in QUESTIONS if not lessons or item["lesson"] in lessons]


def get_lesson_title(number: int) -> str:
    return LESSON_TITLES[QUESTIONS[number - 1]["lesson"]]


def select_exam_questions(lessons: Collection[str], version: int, count: int) -> list[int]:
    """Return `count` question numbers of `lessons` for the exam with index `version`.

    Every version has as many questions from each lesson. Successive versions take each lesson's
    questions in turn, leaving for last those that the lesson itself shows.
    """
    pools = [
        sorted(list_numbers([lesson]), key=lambda number: QUESTIONS[number - 1]["in_lesson"])
        for lesson in LESSONS
        if not lessons or lesson in lessons
    ]
    if count < len(pools):
        pools = [pools[index * len(pools) // count] for index in range(count)]
    slots = sorted((rank, index) for index, pool in enumerate(pools) for rank in range(len(pool)))
    numbers = []
    for index, pool in enumerate(pools):
        share = sum(pool_index == index for _, pool_index in slots[:count])
        numbers += [pool[(version * share + rank) % len(pool)] for rank in range(share)]
    return numbers


def _localize(text: str) -> Text:
    return build_text("{text:prose}", text=text)


def _build_exercise(lesson: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` holds only the question's number."""
    record = QUESTIONS[numbers[0] - 1]
    keyed = dict(zip("abcd", record["options"], strict=False))
    options = tuple(
        ChoiceOption(key, _localize(option["text"]), _localize(option["reason"]), option["link"])
        for key, option in keyed.items()
    )
    correct_key = next(key for key, option in keyed.items() if option["correct"])
    question = ChoiceQuestion("respuesta", "Respuesta", "", options, correct_key, "#resumen")
    statement = _localize(record["text"])
    return Exercise(format_lesson_path(lesson), LESSONS[lesson], statement, (), (question,), ())


_ENTRIES = [f"{question['lesson']}{question['number']}" for question in QUESTIONS]

TOPIC = Topic(_build_exercise, None, "", _ENTRIES)
