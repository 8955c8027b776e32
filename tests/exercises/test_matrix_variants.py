import hashlib
import re
from collections import Counter

import pytest

from calc.exercises.catalog import build_variant
from calc.exercises.key import find_undetectable_mistakes
from calc.exercises.matrix_exercise import build_matrix_exercise
from calc.exercises.rendering.answer_text import format_answer
from calc.metrics.matrix import Matrix
from calc.publish.new_variants import is_discriminating

VARIANTS = [build_variant("matriz", number) for number in range(1, 1001)]


def extract_statement_numbers(exercise):
    return [int(number) for number in re.findall(r"\d+", exercise.statement)]


def test_published_variants_never_change():
    facts = [(v.title, tuple(v.matrix), extract_statement_numbers(v)) for v in VARIANTS]
    assert hashlib.sha256(repr(facts).encode()).hexdigest()[:16] == "50d05ac680480d54"
    assert (VARIANTS[36].title, VARIANTS[36].matrix) == (
        "Variante 37: fraude",
        Matrix(17, 14, 4, 205),
    )


def test_every_variant_is_discriminating():
    assert [
        v.title for v in VARIANTS if not is_discriminating(build_matrix_exercise(v.matrix))
    ] == []


def test_story_mistake_is_undetectable_in_only_one_variant():
    """Published variants are immutable and were not screened for this mistake."""
    stories = [v for v in VARIANTS if v.derivation]
    assert [(v.title, q.id) for v in stories for q, _ in find_undetectable_mistakes(v)] == [
        ("Variante 825: correo basura", "precision")
    ]


@pytest.mark.parametrize("matrix", [Matrix(8, 2, 4, 86), Matrix(30, 9, 9, 70)])
def test_matrix_with_undetectable_mistake_is_rejected(matrix):
    assert not is_discriminating(build_matrix_exercise(matrix))


def test_variants_differ_and_mix_every_kind():
    assert len({v.matrix[:3] for v in VARIANTS}) == len(VARIANTS) >= 1000
    kinds = Counter((v.classes, bool(v.derivation), v.matrix.tn is None) for v in VARIANTS)
    assert len(kinds) == 6 * 2 * 2
    assert min(kinds.values()) >= 20


def test_each_story_gives_its_matrix():
    for exercise in (v for v in VARIANTS if v.derivation):
        *total, first, second, third = extract_statement_numbers(exercise)
        if "Además" in exercise.statement:
            counts = [first - second, second, third]
        else:
            counts = [third, second - third, first - third]
        assert exercise.matrix == (*counts, total[0] - sum(counts) if total else None)


def test_each_derivation_adds_up_to_its_cell():
    for exercise in (v for v in VARIANTS if v.derivation):
        cells = dict(zip(("VP", "FP", "FN", "VN"), exercise.matrix, strict=True))
        for line in exercise.derivation[: 4 - (exercise.matrix.tn is None)]:
            name, *sides = line.split(",")[0].split(" = ")
            for side in sides:
                first, *rest = map(int, side.split(" − "))
                assert first - sum(rest) == cells[name]


def test_the_key_of_a_variant():
    answers = [format_answer(VARIANTS[2], question) for question in VARIANTS[2].questions]
    assert answers == ["150/157 ≈ 0.955", "150/260 ≈ 0.577", "300/417 ≈ 0.719", "no se puede saber"]
