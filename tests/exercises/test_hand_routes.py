"""Correct work by hand, computed here with `Decimal`, is accepted on the page and in Moodle."""

import math
from decimal import ROUND_HALF_UP, Decimal

import pytest
from scipy import stats

from calc.exercises import catalog
from calc.exercises.checker import NEAR_MISS_NOTE, grade_answers
from calc.exercises.rendering.moodle import build_question_bank
from tests.support.moodle import parse_cloze_questions, parse_gaps


def round_to(value, decimals=3):
    return Decimal(str(value)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)


def sum_trapezoids(_, *groups):
    positives, negatives = groups[1::3], groups[2::3]
    area = sum(
        round_to(
            Decimal(negatives[k] * (2 * sum(positives[:k]) + positives[k]))
            / (2 * sum(positives) * sum(negatives))
        )
        for k in range(len(positives))
    )
    return {"area": area, "area_repetida": area}


def sum_binomial_terms(_, only_a, only_b, __):
    n = only_a + only_b
    terms = [round_to(Decimal(math.comb(n, k)) / 2**n) for k in range(min(only_a, only_b) + 1)]
    return {"valor_p": 2 * sum(terms)}


def apply_textbook_wilson(k, n, *_):
    z, p = Decimal("1.96"), round_to(Decimal(k) / n)
    center, scale = round_to(p + z * z / (2 * n)), round_to(1 + z * z / n)
    margin = round_to(z * (p * (1 - p) / n + z * z / (4 * n * n)).sqrt())
    return {
        "inferior": round_to((center - margin) / scale),
        "superior": round_to((center + margin) / scale),
    }


def read_normal_table(mean_neg, sd_neg, mean_pos, sd_pos, threshold, percent, target, _):
    s, e = (
        round_to(stats.norm.cdf(float(round_to(Decimal(abs(threshold - mean)) / sd, 2))), 4)
        for mean, sd in ((mean_pos, sd_pos), (mean_neg, sd_neg))
    )
    precision = round_to(s * percent / (s * percent + (1 - e) * (100 - percent)))
    z = Decimal({90: "1.28", 95: "1.65", 98: "2.05", 99: "2.33"}[target])
    new_threshold = mean_pos - z * sd_pos * (1 if mean_pos > mean_neg else -1)
    return {
        "sensibilidad": s,
        "especificidad": e,
        "vpp": precision,
        "corte": f"{new_threshold.normalize():f}",
    }


def multiply_marginal_proportions(*entry):
    n = Decimal(sum(entry[:9]))
    observed = round_to(sum(entry[:9:4]) / n)
    expected = sum(
        round_to(round_to(sum(entry[3 * k : 3 * k + 3]) / n) * round_to(sum(entry[k:9:3]) / n))
        for k in range(3)
    )
    return {"esperado": expected, "kappa": round_to((observed - expected) / (1 - expected))}


def grade_in_moodle(exercise, texts):
    [question] = parse_cloze_questions(build_question_bank([("Tema", exercise)]))
    gaps = dict(zip((q.id for q in exercise.questions), parse_gaps(question), strict=True))
    return [gaps[key].grade(text) for key, text in texts.items()]


@pytest.mark.parametrize(
    ("topic", "route"),
    [
        ("curvas", sum_trapezoids),
        ("comparar", sum_binomial_terms),
        ("intervalos", apply_textbook_wilson),
        ("distribuciones", read_normal_table),
        ("concordancia", multiply_marginal_proportions),
    ],
)
def test_route_is_accepted_in_every_variant(topic, route):
    for number, entry in enumerate(catalog.load_topic(topic).entries, 1):
        exercise = catalog.build_variant(topic, number)
        texts = {key: str(value) for key, value in route(*catalog.parse_entry(entry)[1]).items()}
        verdicts = grade_answers(exercise, texts).verdicts.values()
        assert {verdict.status for verdict in verdicts} == {"correct"}, (number, texts)
        if number <= 12:
            assert all(option.is_correct for option in grade_in_moodle(exercise, texts)), texts


@pytest.mark.parametrize(
    ("topic", "number", "question_id", "by_route", "near_miss"),
    [
        ("curvas", 2, "area", "0.860", "0.857"),
        ("comparar", 1, "valor_p", "0.078", "0.075"),
        ("intervalos", 4, "superior", "0.854", "0.855"),
        ("matriz", 37, "precision", "0.548", "0.550"),
    ],
)
def test_near_miss_gets_a_rounding_hint_and_no_marks(
    topic, number, question_id, by_route, near_miss
):
    exercise = catalog.build_variant(topic, number)

    def grade(text):
        verdict = grade_answers(exercise, {question_id: text}).verdicts[question_id]
        [option] = grade_in_moodle(exercise, {question_id: text})
        assert option.is_correct == (verdict.status == "correct")
        assert (option.feedback == NEAR_MISS_NOTE) == (verdict.note == NEAR_MISS_NOTE)
        return verdict.status, verdict.note == NEAR_MISS_NOTE

    assert grade(by_route) == ("correct", False)
    assert grade(near_miss) == ("incorrect", True)
    assert grade(f"{float(by_route) + 0.005:.3f}") == ("incorrect", False)
