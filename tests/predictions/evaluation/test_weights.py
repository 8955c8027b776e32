"""Case weights and another prevalence."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from calc.metrics.values import Missing
from calc.predictions.dataset import MAX_WEIGHT, MIN_WEIGHT
from tests.predictions.evaluation.datasets import (
    build_binary,
    build_from_classes,
    compute_estimates,
    compute_values,
    evaluate,
    generate_binary,
)

probabilities = st.integers(1, 19).map(lambda n: n / 20)


def build_case_strategy(weights, scores=probabilities):
    return st.lists(st.tuples(scores, weights), min_size=1, max_size=25)


def build_weighted(positives, negatives):
    """`positives` and `negatives` are lists of (score, weight)."""
    scores, weights = zip(*positives, *negatives, strict=True)
    return build_from_classes(scores[: len(positives)], scores[len(positives) :], weights=weights)


@settings(max_examples=30)
@given(*[build_case_strategy(st.floats(0.001, 1000))] * 2)
def test_weighted_values_match_scikit_learn(positives, negatives):
    dataset = build_weighted(positives, negatives)
    y_true, scores, weights = dataset.y_true, dataset.models[0].scores, dataset.weights
    labels = (scores >= 0.5).astype(np.uint8)
    model = dataset.models[0]._replace(labels=labels, scores=None)
    actual = compute_values(dataset._replace(models=(*dataset.models, model)))
    for key, oracle in {
        "roc_auc": metrics.roc_auc_score,
        "average_precision": metrics.average_precision_score,
        "brier": metrics.brier_score_loss,
        "log_loss": metrics.log_loss,
    }.items():
        assert actual[key] == pytest.approx(oracle(y_true, scores, sample_weight=weights), abs=1e-7)
    expected = metrics.confusion_matrix(y_true, labels, sample_weight=weights).ravel()
    assert [float(actual[cell]) for cell in ("tn", "fp", "fn", "tp")] == pytest.approx(expected)
    assert actual["accuracy_b"] == actual["accuracy"]
    assert actual["accuracy_b_low"] == pytest.approx(actual["accuracy_low"], abs=1e-6)


@given(*[build_case_strategy(st.integers(2, 3)).map(lambda cases: 2 * cases + [(0.5, 1)])] * 2)
def test_weighted_area_variance_equals_its_definition_by_pairs(positives, negatives):
    scores, weights = zip(np.transpose(positives), np.transpose(negatives), strict=True)
    proportions = [each / each.sum() for each in weights]
    wins = np.heaviside(np.subtract.outer(*scores), 0.5)
    area = proportions[0] @ wins @ proportions[1]
    placements = wins @ proportions[1], proportions[0] @ wins
    expected = sum(
        p**2 @ (each - area) ** 2 / (1 - p @ p)
        for p, each in zip(proportions, placements, strict=True)
    )
    actual = evaluate(build_weighted(positives, negatives)).models[0]["roc_auc_se"].estimate.value
    assert actual**2 == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("scale", [1e-29, 1000, 1e29])
@pytest.mark.parametrize("sigma", [0, 0.3])
def test_scaling_the_weights_changes_no_interval(scale, sigma):
    dataset, weights = generate_binary(0), np.random.default_rng(0).lognormal(0, sigma, 120)
    expected = compute_estimates(dataset._replace(weights=weights if sigma else None))
    for key, (_, interval) in compute_estimates(dataset._replace(weights=scale * weights)).items():
        assert interval == pytest.approx(expected[key][1], rel=1e-5), key


def test_no_false_positive_among_heavy_negatives_does_not_prove_precision():
    dataset = build_from_classes([0.9] * 40 + [0.1] * 10, [0.1] * 50)
    plain, rare = compute_values(dataset), compute_values(dataset, prevalence=Fraction(1, 101))
    heavy = compute_values(dataset._replace(weights=np.repeat([1.0, 100.0], 50)))
    assert plain["precision_low"] > 0.9
    assert max(heavy["precision_low"], rare["precision_low"]) < 0.15
    assert rare["recall_low"] == pytest.approx(plain["recall_low"])


def test_decimal_weights_keep_a_tie_in_cost():
    dataset = build_weighted([(0.9, 1), (0.5, 0.3)], [(0.8, 0.1), (0.7, 0.2), (0.2, 5)])
    assert evaluate(dataset).models[0].cost_minimum == (Fraction("0.3"), [0.9, 0.5])


extreme_weights = st.sampled_from([0, 1, 3, 0.1, 1e-9, MIN_WEIGHT, MAX_WEIGHT])
extreme_scores = st.sampled_from([0, 1, 5e-324, 1e-200, 0.3, 0.5, 1 - 1e-16]) | st.floats(0, 1)
extreme_cases = st.one_of(
    build_case_strategy(weights, extreme_scores) for weights in (extreme_weights, st.just(1))
)


@pytest.mark.filterwarnings("error")
@given(
    extreme_cases,
    extreme_cases,
    st.sampled_from([None, Fraction(1, 3), Fraction(1, 10**15), Fraction(1, 10**100)]),
)
def test_extreme_cases_get_ordered_limits_or_a_reason(positives, negatives, prevalence):
    has_both_classes = all(any(weight for _, weight in each) for each in (positives, negatives))
    dataset = build_weighted(positives, negatives)
    estimates = compute_estimates(dataset, prevalence=prevalence if has_both_classes else None)
    for key, (value, interval) in estimates.items():
        if not isinstance(interval, Missing):
            tolerance = 1e-9 * max(1, abs(value)) if math.isfinite(value) else 0
            assert interval.low - tolerance <= value <= interval.high + tolerance, key


def test_published_values_with_negatives_weighing_twenty(shared):
    table = pd.read_csv(shared / "data" / "two_class_example.csv")
    y_true = table.truth == "Class1"
    values = compute_values(build_binary(y_true, table.Class1, weights=np.where(y_true, 1, 20)))
    actual = [values[key] for key in ("precision", "average_precision", "roc_auc", "brier")]
    assert actual == pytest.approx([0.185004, 0.668318, 0.939314, 0.126462], abs=1e-6)


def test_another_prevalence_is_one_weight_for_each_class():
    dataset = generate_binary(5)
    y_true, scores = dataset.y_true, dataset.models[0].scores
    weights = np.where(y_true, 0.05 / y_true.mean(), 0.95 / (1 - y_true.mean()))
    actual = compute_values(dataset, prevalence=Fraction(1, 20))
    for suffix, rows in (("", slice(None)), ("[g=y]", dataset.groups.codes == 1)):
        y, score, keywords = y_true[rows], scores[rows], {"sample_weight": weights[rows]}
        expected = {
            "precision": metrics.precision_score(y, score >= 0.5, **keywords),
            "average_precision": metrics.average_precision_score(y, score, **keywords),
            "brier": metrics.brier_score_loss(y, score, **keywords),
        }
        assert {key: float(actual[key + suffix]) for key in expected} == pytest.approx(expected)
    assert isinstance(actual["mcnemar_p"], Missing)
    assert actual["delong_p"] == compute_values(dataset)["delong_p"]
