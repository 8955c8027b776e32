"""The conceptual questions give no answer away, and their claims are true."""

import re
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline

from calc.exercises.question_files import QUESTIONS
from calc.metrics.intervals import compute_wilson_interval
from calc.publish.site_config import list_lesson_files
from tests.support.claims import format_decimal
from tests.support.rendered import get_values, run_link
from tests.support.site import CALCULATORS

MAIN_CALCULATORS = {page: name for page, name, scope in CALCULATORS if scope == "calculadora"}
LINKED_OPTIONS = [
    pytest.param(option, id=f"{question['number']}{letter}")
    for question in QUESTIONS
    for letter, option in zip("abcd", question["options"], strict=False)
    if option["link"]
]


def evaluate_link(link):
    url = urlsplit(link)
    parameters = dict(parse_qsl(url.query, keep_blank_values=True))
    response = run_link(MAIN_CALCULATORS[url.path], **parameters)
    assert (response.state, parameters.keys() <= response.texts.keys()) == ("ready", True)
    return get_values(response)


def test_every_lesson_has_six_questions():
    counts = Counter(f"{question['lesson']}.md" for question in QUESTIONS)
    assert min(counts[filename] for filename in list_lesson_files()) >= 6


STRATEGIES = {
    **{f"option {index}": lambda lengths, index=index: {index} for index in range(3)},
    **{
        f"length rank {rank}": lambda lengths, rank=rank: {
            index for index, length in enumerate(lengths) if length == sorted(lengths)[rank]
        }
        for rank in range(3)
    },
}


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_choosing_by_position_or_length_scores_near_chance(strategy):
    scores = []
    for question in QUESTIONS:
        options = question["options"]
        chosen = STRATEGIES[strategy]([len(option["text"]) for option in options])
        scores.append(np.mean([options[index]["correct"] for index in chosen]))
    assert 0.25 <= np.mean(scores) <= 0.42


@pytest.mark.parametrize("option", LINKED_OPTIONS)
def test_a_reason_cites_only_values_that_its_link_shows(option):
    values = [value for value in evaluate_link(option["link"]).values() if type(value) is float]
    displayed = {format_decimal(value) for value in values if np.isfinite(value)}
    assert set(re.findall(r"\d\.\d{3}\b", option["reason"])) <= displayed


PREVALENCE = "prevalencia/?sensibilidad={}&especificidad={}&prevalencia={}".format
STUDY = "diagnostico/?vp={}&fp={}&fn={}&vn={}".format
COUNTS = "intervalos/?vp={}&fp={}&fn={}&vn={}".format
PAIRS = "comparar/?ambos={}&solo_a={}&solo_b={}&ninguno={}".format
CURVES = (
    "distribuciones/?media_neg=90&desviacion_neg={}&media_pos={}&desviacion_pos={}&umbral={}".format
)
SELECTION = "validacion/?modelos={}&casos={}".format
CLASSES = "multiclase/?matriz={}&clase=2".format
COSTS = "umbral/?umbral={}&coste_fp={}&coste_fn={}".format
NON_MONOTONE = "umbral/?puntuaciones=0.9,1,1;0.6,4,0;0.2,1,9&umbral={}".format

# The questions, the links before and after, and how each result moves: + up, - down, = neither.
MOVEMENTS = [
    ("3", "?vp=8&fp=2&fn=4&vn=86", "?vp=8&fp=2&fn=4&vn=9000", "=f1 +accuracy"),
    (
        "7 11",
        PREVALENCE(0.9, 0.95, 0.2),
        PREVALENCE(0.9, 0.95, 0.01),
        "-precision +npv =lr_positive +accuracy",
    ),
    ("9", PREVALENCE(0.99, 0.9, 0.01), PREVALENCE(0.9, 0.99, 0.01), "+precision"),
    ("13 15", STUDY(70, 1, 30, 99), STUDY(99, 30, 1, 70), "-lr_negative -lr_positive =youden"),
    ("17", STUDY(90, 30, 10, 170), STUDY(90, 30, 1, 17), "+recall -specificity"),
    ("18", STUDY(90, 15, 10, 85), STUDY(90, 1500, 10, 8500), "-precision =recall =lr_negative"),
    (
        "20",
        CLASSES("86,2,0;1,6,1;3,0,1"),
        CLASSES("86,1,3;2,6,0;0,1,1"),
        "=accuracy =macro_f1 +macro_recall -macro_precision",
    ),
    ("24", CLASSES("86,2,0;1,6,1;3,0,1"), CLASSES("860,20,0;1,6,1;3,0,1"), "-precision =recall"),
    ("25", NON_MONOTONE(0.6), NON_MONOTONE(0.9), "-precision -recall -accuracy"),
    ("26", COSTS(0.1, 1, 9), COSTS(0.5, 1, 9), "+cost"),
    ("27", COSTS(0.2, 1, 9), COSTS(0.2, 10, 90), "=theoretical_threshold"),
    ("28", COSTS(0.2, 1, 9), COSTS(0.8, 1, 9), "+accuracy +cost"),
    ("29", COSTS(0.2, 9, 1), COSTS(0.9, 9, 1), "-fp +fn"),
    ("30", COSTS(0.5, 1, 9), COSTS(0.7, 1, 9), "=tp =fp =fn =tn"),
    ("32 34", "curvas/", "curvas/?prevalencia=12/892", "=roc_auc -average_precision"),
    ("38 39 42", "calibracion/", "calibracion/?exceso=3", "=roc_auc -calibration_slope +log_loss"),
    ("40", "calibracion/", "calibracion/?sesgo=1.99243", "-calibration_intercept +brier"),
    ("43", COUNTS(8, 2, 4, 86), COUNTS(8, 20, 4, 860), "=recall_low =recall_high"),
    ("46", COUNTS(8, 2, 4, 86), COUNTS(8, 2, 4, 86) + "&nivel=99", "-recall_low +recall_high"),
    ("48", COUNTS(8, 2, 4, 86), COUNTS(80, 20, 40, 860), "+recall_low -recall_high"),
    ("49", PAIRS(86, 8, 1, 5), PAIRS(8600, 8, 1, 500), "=mcnemar_p"),
    ("54 62", CURVES(8, 102, 10, 96), CURVES(8, 120, 10, 105), "+roc_auc +recall +specificity"),
    ("55 59", SELECTION(1, 50), SELECTION(100, 50), "+expected_best_accuracy"),
    ("59", SELECTION(20, 50), SELECTION(20, 500), "-expected_best_accuracy"),
    ("61 62", CURVES(8, 120, 10, 105), CURVES(8, 120, 10, 100), "+recall -specificity =roc_auc"),
    ("62", "distribuciones/", "distribuciones/?prevalencia=0.5", "+precision =recall =specificity"),
    (
        "65",
        "distribuciones/?objetivo=youden",
        "distribuciones/?objetivo=coste&prevalencia=0.01",
        "+threshold",
    ),
    ("66", CURVES(8, 120, 10, 105), CURVES(16, 120, 20, 105), "-roc_auc"),
    (
        "67 72",
        "concordancia/?matriz=45,5;5,45",
        "concordancia/?matriz=85,5;5,5",
        "=observed_agreement +expected_agreement -kappa",
    ),
    (
        "68 71",
        "concordancia/?matriz=5,3,2;1,12,2;0,4,8",
        "concordancia/?matriz=12,1,2;3,5,2;4,0,8",
        "=kappa -linear_kappa",
    ),
    (
        "72",
        "concordancia/?matriz=45,5;5,45",
        "concordancia/?matriz=450,50;50,450",
        "=kappa +kappa_low",
    ),
]


@pytest.mark.parametrize(
    ("numbers", "before", "after", "claims"), MOVEMENTS, ids=[row[0] for row in MOVEMENTS]
)
def test_each_metric_moves_as_the_questions_claim(numbers, before, after, claims):
    old, new = evaluate_link(before), evaluate_link(after)
    result_ids = [claim[1:] for claim in claims.split()]
    signs = [int(np.sign(round(new[key] - old[key], 9))) for key in result_ids]
    assert [
        "=+-"[sign] + key for sign, key in zip(signs, result_ids, strict=True)
    ] == claims.split()


@pytest.mark.parametrize("seed", range(8))
def test_claims_that_hold_for_any_cases(seed):
    generator = np.random.default_rng(seed)
    y = generator.random(200) < 0.3
    scores = expit(generator.normal(2 * y - 1.5))
    labels, guesses = generator.integers(0, 4, (2, 200))
    # 2 and 25
    recalls = [metrics.recall_score(y, scores >= threshold) for threshold in (0, 0.2, 0.5, 0.8)]
    assert (recalls[0], recalls) == (1, sorted(recalls, reverse=True))
    # 5
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        y, scores >= 0.75, average="binary"
    )
    assert recall < f1 < (precision + recall) / 2
    # 22
    assert metrics.f1_score(labels, guesses, average="micro") == pytest.approx(
        np.mean(labels == guesses)
    )
    # 31, 34, 35, 38 and 41
    area = np.mean(scores[y][:, None] > scores[~y])
    transformed = (scores, scores / 2, expit(3 * logit(scores) + 1), -scores, 0 * scores)
    areas = [metrics.roc_auc_score(y, each) for each in transformed]
    assert areas == pytest.approx([area, area, area, 1 - area, 0.5])
    # 42
    wrong_probabilities = np.where(np.arange(200) == y.argmax(), 1e-15, scores)
    brier_rise, loss_rise = (
        loss(y, wrong_probabilities) - loss(y, scores)
        for loss in (metrics.brier_score_loss, metrics.log_loss)
    )
    assert brier_rise <= 1 / 200 < loss_rise / 20


def test_claims_about_two_tests_and_uninformative_ones():
    study = evaluate_link(STUDY(90, 30, 10, 170))
    # 16
    assert study["series_recall"] < 0.8 < study["recall"] < study["parallel_recall"]
    assert study["parallel_specificity"] < study["specificity"] < 0.95 < study["series_specificity"]
    # 12 and 14
    assert evaluate_link(PREVALENCE(0.5, 0.5, 0.01))["npv"] == 0.99
    assert evaluate_link(STUDY(30, 60, 70, 140) + "&preprueba=0.1")["post_positive"] == 0.1


def test_claims_about_interval_widths():
    def compute_width(factor):
        low, high = compute_wilson_interval(80 * factor, 120 * factor, 0.95)
        return high - low

    # 45
    ratios = [compute_width(factor) / compute_width(1) for factor in (2, 4, 10)]
    assert ratios == pytest.approx([0.7, 0.5, 1 / 3], abs=0.02)
    # 47
    first, second = np.random.default_rng(0).binomial(120, 2 / 3, (2, 2000))
    lows, highs = np.transpose([compute_wilson_interval(int(k), 120, 0.95) for k in first])
    assert np.mean((lows <= 2 / 3) & (highs >= 2 / 3)) == pytest.approx(0.95, abs=0.02)
    assert np.mean((lows <= second / 120) & (second / 120 <= highs)) < 0.88


def test_leaks_inflate_the_accuracy_on_pure_noise():
    generator = np.random.default_rng(0)
    features, y = generator.normal(size=(60, 3000)), np.arange(60) % 2
    selector, model = SelectKBest(k=20), NearestCentroid()
    # 57
    assert cross_val_score(model, selector.fit_transform(features, y), y).mean() > 0.85
    assert cross_val_score(make_pipeline(selector, model), features, y).mean() < 0.65
    # 58
    patients, model = np.repeat(np.arange(60), 4), KNeighborsClassifier(1)
    rows = features[patients, :20] + generator.normal(0, 0.1, (240, 20)), y[patients]
    assert cross_val_score(model, *rows, cv=KFold(shuffle=True, random_state=0)).mean() > 0.9
    assert cross_val_score(model, *rows, groups=patients, cv=GroupKFold()).mean() < 0.65
