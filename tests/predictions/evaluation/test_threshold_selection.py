"""A threshold selected on other rows, and the cross-validation of one selected on the same rows."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from calc.metrics.costs import Costs
from calc.metrics.objectives import ThresholdObjective
from tests.predictions.evaluation.datasets import (
    add_units,
    build_binary,
    build_from_classes,
    compute_values,
    evaluate,
    generate_binary,
)

YOUDEN = ThresholdObjective("youden")


def test_tuning_rows_select_the_threshold_and_are_not_evaluated():
    dataset, tuning = generate_binary(1), generate_binary(2, size=80)
    report = evaluate(dataset._replace(tuning=tuning), objective=YOUDEN)
    for index, model in enumerate(tuning.models[:2]):
        fpr, tpr, thresholds = metrics.roc_curve(tuning.y_true, model.scores)
        threshold, scores = thresholds[np.argmax(tpr - fpr)], dataset.models[index].scores
        assert report.thresholds[index].value == threshold
        assert ((scores >= float(report.thresholds[index].shortest)) == (scores >= threshold)).all()
        expected = metrics.recall_score(dataset.y_true, scores >= threshold)
        assert report.models[index]["recall"].estimate.value == pytest.approx(expected)
    assert report.models[0]["rows"].estimate.value == 120
    assert not report.is_cross_validated


@pytest.mark.parametrize("options", [{}, {"objective": ThresholdObjective("capacity", 9)}])
def test_threshold_that_ignores_the_classes_is_not_cross_validated(options):
    assert "recall_cv" not in compute_values(generate_binary(1), **options)


def test_cross_validation_removes_the_optimism_of_youdens_index():
    rng, y_true, totals = np.random.default_rng(0), np.arange(60) % 2, np.zeros(3)
    for _ in range(150):
        dataset = build_binary(y_true, rng.normal(1.2 * y_true), scale="other")
        result = evaluate(dataset, objective=YOUDEN).models[0]
        youden, recall, specificity, threshold = (
            float(result[key].estimate.value)
            for key in ("youden", "recall_cv", "specificity_cv", "threshold")
        )
        true_youden = stats.norm.cdf(threshold) - stats.norm.cdf(threshold - 1.2)
        totals += youden, recall + specificity - 1, true_youden
    apparent, validated, expected = totals / 150
    assert apparent > expected + 0.08
    assert validated == pytest.approx(expected, abs=0.025)


def test_separated_classes_miss_only_the_lowest_positive():
    """Held out, it is below the lowest positive that is left to select the threshold."""
    dataset = build_from_classes([6, 7, 8, 9, 10], [1, 2, 3, 4, 5], scale="other")
    actual = compute_values(dataset, objective=YOUDEN, costs=Costs(1, 7))
    keys = "recall_cv", "specificity_cv", "precision_cv", "cost_cv"
    assert [actual[key] for key in keys] == [Fraction(4, 5), 1, 1, 7]


def test_copies_of_a_unit_are_held_out_together():
    dataset = add_units(generate_binary(1), np.arange(120))
    copies = dataset.select_rows(np.arange(120).repeat(5))
    actual, expected = (compute_values(each, objective=YOUDEN) for each in (copies, dataset))
    assert actual["recall_cv"] == expected["recall_cv"] < expected["recall"]


def test_precision_that_a_fold_cannot_meet_still_has_a_result():
    dataset = build_from_classes([9, 5, 4, 3, 2], [8, 7, 6, 1, 0], scale="other")
    assert compute_values(dataset, objective=ThresholdObjective("precision", 1))["precision_cv"] < 1


def test_one_positive_cannot_be_cross_validated():
    dataset = build_from_classes([0.9], [0.1, 0.2, 0.3])
    assert "dos casos" in compute_values(dataset, objective=YOUDEN)["recall_cv"].reason
