"""Assigns exercises to printed pages.

Browsers neither insert a blank page for `break-before: right` nor restart the page counter, so
an exam is paginated here. The estimates, in millimetres, follow `.handout` in practice.css.
"""

import math
from collections.abc import Sequence

from calc.exercises.exercise import ChoiceQuestion, Exercise, Text
from calc.exercises.rendering.text import format_text

PAGE_HEIGHT_MM = 215
"""The estimated height that fits on a page. Letter paper has 216 mm for exercises, and in a font
as wide as DejaVu Sans they measure about 95 % of their estimate.
"""
_CHARACTERS_PER_LINE = 88
_LINE_MM, _HEADING_MM, _BLANK_MM, _TABLE_ROW_MM, _MATRIX_MM = 4.8, 12.5, 9, 7.5, 36


def _count_lines(text: Text, line_length: int = _CHARACTERS_PER_LINE) -> int:
    return sum(math.ceil(len(line) / line_length) or 1 for line in format_text(text).split("\n"))


def _count_choice_lines(question: ChoiceQuestion) -> int:
    if not question.prompt:
        return sum(_count_lines(o.label, _CHARACTERS_PER_LINE - 8) for o in question.options)
    # An option never wraps, which leaves the end of each line unused.
    width = sum(len(format_text(option.label)) + 8 for option in question.options)
    return _count_lines(question.prompt) + math.ceil(width / (_CHARACTERS_PER_LINE - 12))


def estimate_height(exercise: Exercise) -> float:
    """Return an upper estimate of the printed height of `exercise`."""
    choices = [q for q in exercise.questions if isinstance(q, ChoiceQuestion)]
    line_count = _count_lines(exercise.statement) + sum(map(_count_choice_lines, choices))
    work_height = max(
        _BLANK_MM * (len(exercise.questions) - len(choices)),
        _TABLE_ROW_MM * (len(exercise.table.rows) + 2) if exercise.table else 0,
        _MATRIX_MM if exercise.matrix else 0,
    )
    return _HEADING_MM + _LINE_MM * line_count + work_height + 3 * len(choices)


def paginate(versions: Sequence[Sequence[Exercise]]) -> list[list[int]]:
    """Return the indices of the exercises on each page, which are the same in all `versions`."""
    pages: list[list[int]] = []
    free_height = 0.0
    for index, alternatives in enumerate(zip(*versions, strict=True)):
        height = max(map(estimate_height, alternatives))
        if height > free_height:
            pages.append([])
            free_height = PAGE_HEIGHT_MM
        pages[-1].append(index)
        free_height -= height
    return pages
