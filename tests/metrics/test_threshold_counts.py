import math
import random
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from calc.metrics.matrix import Matrix
from calc.metrics.threshold_counts import NO_NEGATIVES, NO_POSITIVES, ThresholdCounts

LESSON = ThresholdCounts.from_groups([(0.8, 8, 2), (0.4, 2, 3), (0.2, 1, 4), (0.0125, 1, 79)])
scores = st.lists(st.integers(-40, 40).map(lambda n: n / 10), min_size=1, max_size=80)


def build_counts(y_true, score):
    pairs = list(zip(y_true, score, strict=True))
    return ThresholdCounts.from_scores([s for t, s in pairs if t], [s for t, s in pairs if not t])


@given(scores, scores, st.booleans())
def test_areas_and_curve_match_scikit_learn(positives, negatives, low):
    counts = ThresholdCounts.from_scores(positives, negatives, low_is_positive=low)
    y_true = [1] * len(positives) + [0] * len(negatives)
    score = [-s if low else s for s in positives + negatives]
    assert counts.compute_roc_auc() == pytest.approx(metrics.roc_auc_score(y_true, score))
    assert counts.compute_average_precision() == pytest.approx(
        metrics.average_precision_score(y_true, score)
    )
    fpr, tpr, thresholds = metrics.roc_curve(y_true, score, drop_intermediate=False)
    assert counts.compute_roc_curve() == list(
        zip(-counts.key_sign * thresholds, fpr, tpr, strict=True)
    )


@pytest.mark.parametrize("size", [10, 500])
def test_another_prevalence_weights_the_negatives(size):
    rng = random.Random(size)
    y_true = [1] * size + [0] * size
    score = [round(rng.gauss(t, 1), 2) for t in y_true]
    counts, weights = build_counts(y_true, score), [1 if t else 9 for t in y_true]
    counts = counts.reweight_to_prevalence(Fraction(1, 10))
    assert counts.compute_average_precision() == pytest.approx(
        metrics.average_precision_score(y_true, score, sample_weight=weights)
    )
    precision, _, _ = metrics.precision_recall_curve(y_true, score, sample_weight=weights)
    points = counts.compute_pr_curve(max_points=1000)
    assert [point.y for point in points] == pytest.approx(precision[-2::-1])


def test_ten_times_the_negatives():
    rarer = LESSON.reweight_to_prevalence(Fraction(12, 892))
    assert rarer.compute_roc_auc() == Fraction(657, 704)
    assert round(float(rarer.compute_average_precision()), 3) == 0.228
    assert [cell * Fraction(892, 100) for cell in rarer.get_matrix(0.8)] == [8, 20, 4, 860]


def test_a_population_of_one_class():
    none, every = LESSON.reweight_to_prevalence(0), LESSON.reweight_to_prevalence(1)
    assert none.compute_roc_auc() == none.compute_average_precision() == NO_POSITIVES
    assert none.compute_pr_curve() == []
    assert (every.compute_roc_auc(), every.compute_average_precision()) == (NO_NEGATIVES, 1)
    assert ThresholdCounts.from_scores([0.5], [0.9]).reweight_to_prevalence(
        1
    ).compute_pr_curve() == [(0.5, 1, 1)]


def test_one_class_is_named():
    assert ThresholdCounts.from_scores([], [0.1, 0.4]).compute_roc_auc() == NO_POSITIVES
    assert ThresholdCounts.from_scores([], [0.1, 0.4]).compute_average_precision() == NO_POSITIVES
    assert ThresholdCounts.from_scores([0.1], []).compute_roc_auc() == NO_NEGATIVES
    assert ThresholdCounts.from_scores([0.1], []).compute_roc_curve() == []


def test_tied_scores_move_together(cases):
    case = cases["tied-scores"]
    counts = build_counts(case["input"]["truth"], case["input"]["score"])
    assert counts.compute_roc_auc() == pytest.approx(case["right"]["roc_auc"])
    assert counts.compute_average_precision() == pytest.approx(case["right"]["average_precision"])
    assert [point.threshold for point in counts.get_operating_points()] == [math.inf, 0.9, 0.6, 0.2]


def test_a_typed_threshold_equals_the_same_score_read_as_a_float():
    assert ThresholdCounts.from_scores([0.8, 0.3, 0.3], [0.3, 0.2, 0.1]).get_matrix(
        Fraction(3, 10)
    ) == Matrix(3, 1, 0, 2)
    assert ThresholdCounts.from_scores([0.1], [0.3, 0.4], low_is_positive=True).get_matrix(
        0.3
    ) == Matrix(1, 1, 0, 1)


def test_thinning_keeps_the_ends_and_leaves_no_wide_gap():
    rng = random.Random(1)
    counts = ThresholdCounts.from_scores(
        [rng.gauss(2, 1) for _ in range(900)], [rng.gauss(0, 1) for _ in range(9000)]
    )
    points = counts.compute_roc_curve(max_points=200)
    assert len(points) <= 200
    assert (points[0][1:], points[-1][1:]) == ((0, 0), (1, 1))
    gaps = [max(b.x - a.x, b.y - a.y) for a, b in pairwise(points)]
    assert max(gaps) < 0.025
