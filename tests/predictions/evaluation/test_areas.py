import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats
from sklearn import metrics

from calc.metrics.examples import FRAUD_GROUPS
from calc.metrics.threshold_counts import ThresholdCounts
from tests.predictions.evaluation.datasets import (
    build_binary,
    build_from_classes,
    compute_values,
    evaluate,
)

score_pairs = st.lists(st.tuples(st.integers(-8, 8), st.integers(-8, 8)), min_size=2, max_size=30)


def compute_variance_by_pairs(wins):
    return sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))


@given(score_pairs, score_pairs, st.booleans())
def test_delong_equals_its_definition_by_pairs(positives, negatives, is_low):
    y_true, scores = np.repeat([1, 0], [len(positives), len(negatives)]), positives + negatives
    a, b = (
        np.heaviside((-1) ** is_low * np.subtract.outer(s[y_true == 1], s[y_true == 0]), 0.5)
        for s in np.transpose(scores)
    )
    dataset = build_binary(y_true, *np.transpose(scores), scale="other", low_is_positive=is_low)
    actual = compute_values(dataset)
    assert actual["roc_auc_se"] ** 2 == pytest.approx(compute_variance_by_pairs(a))
    assert actual["roc_auc_difference"] == pytest.approx((a - b).mean())
    if (variance := compute_variance_by_pairs(a - b)) > 1e-20:
        z = (a - b).mean() / math.sqrt(variance)
        assert actual["delong_z"] == pytest.approx(z)
        assert actual["delong_p"] == pytest.approx(2 * stats.norm.sf(abs(z)))
    else:
        assert actual["roc_auc_difference_low"].kind == "undefined"


@given(*[st.lists(st.integers(-4, 4), max_size=50)] * 2, st.booleans())
def test_arrays_give_the_counts_of_grouped_rows(positives, negatives, is_low):
    expected = ThresholdCounts.from_scores([0, *positives], negatives, is_low)
    dataset = build_from_classes([0, *positives], negatives, scale="other", low_is_positive=is_low)
    actual = evaluate(dataset).models[0].counts
    assert actual.get_operating_points() == expected.get_operating_points()
    assert actual.compute_roc_auc() == expected.compute_roc_auc()
    assert actual.compute_average_precision() == expected.compute_average_precision()


def test_pair_counts_above_32_bits_match_scikit_learn():
    rng = np.random.default_rng(0)
    y_true = rng.random(200_000) < 0.5
    scores = rng.normal(y_true).round()
    actual = compute_values(build_binary(y_true, scores, scale="other"))
    assert actual["roc_auc"] == pytest.approx(metrics.roc_auc_score(y_true, scores), rel=1e-12)
    assert 0.0005 < actual["roc_auc_se"] < 0.002


def test_logit_interval_stays_below_one_where_the_wald_interval_does_not():
    scores, *counts = zip(*FRAUD_GROUPS, strict=True)
    actual = compute_values(build_from_classes(*(np.repeat(scores, each) for each in counts)))
    area, margin = float(actual["roc_auc"]), stats.norm.ppf(0.975) * actual["roc_auc_se"]
    assert round(area + margin, 3) == 1.023
    limits = special.expit(special.logit(area) + np.array([-1, 1]) * margin / (area * (1 - area)))
    assert [actual["roc_auc_low"], actual["roc_auc_high"]] == pytest.approx(limits)


@pytest.mark.parametrize(
    ("positives", "negatives", "reason"),
    [([0.4], [0.1, 0.6], "dos casos"), ([3, 4], [1, 2], "cero"), ([1] * 3, [1] * 7, "cero")],
)
def test_missing_interval_has_a_reason(positives, negatives, reason):
    dataset = build_from_classes(positives, negatives, scale="other")
    assert reason in compute_values(dataset)["roc_auc_low"].reason


def test_model_does_not_differ_from_itself():
    dataset = build_binary([1, 1, 0, 0], [3, 1, 2, 0], [3, 1, 2, 0], scale="other")
    assert compute_values(dataset)["delong_p"] == 1
