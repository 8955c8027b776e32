"""Loads the conceptual questions for the build."""

from typing import Any

from calc.publish.project import BuildError


def load_questions() -> list[dict[str, Any]]:
    """Return `question_files.QUESTIONS`, or stop the build with the malformed file's message."""
    try:
        from calc.exercises.question_files import QUESTIONS
    except ValueError as error:
        raise BuildError(f"calc/exercises/questions/{error}") from None
    return QUESTIONS


def build_question_module() -> dict[str, bytes]:
    """Return the browser's replacement for `question_files`, keyed by its path."""
    return {"calc/exercises/question_files.py": f"QUESTIONS = {load_questions()!r}\n".encode()}
