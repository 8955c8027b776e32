import gc
import weakref

import numpy as np
import pytest
from scipy import stats

from calc.predictions.dataset import Groups
from calc.predictions.evaluation.report import EvaluationOptions, evaluate_dataset
from tests.predictions.evaluation.datasets import (
    add_units,
    build_binary,
    compute_values,
    evaluate,
    flatten,
    generate_binary,
    generate_multiclass,
)


@pytest.mark.parametrize("is_second_low", [False, True])
def test_mcnemar_follows_a_moving_threshold(is_second_low):
    dataset, report = generate_binary(6), None
    a, b, c = dataset.models
    dataset = dataset._replace(models=(a, b._replace(low_is_positive=is_second_low), c))
    for threshold in (0.5, 0.3, 0.5, 0.61, 0.0, 1.0):
        report = evaluate_dataset(dataset, EvaluationOptions(threshold), report)
        actual, is_a_correct = flatten(report), (a.scores >= threshold) == dataset.y_true
        b_labels = b.scores <= threshold if is_second_low else b.scores >= threshold
        for key, labels in (("mcnemar_p", b_labels), ("mcnemar_p_c", c.labels)):
            wins = is_a_correct[is_a_correct != (labels == dataset.y_true)]
            expected = stats.binomtest(wins.sum(), len(wins)).pvalue if len(wins) else 1
            assert actual[key] == pytest.approx(expected)


def test_group_with_one_class_or_no_weight_is_reported_as_undefined():
    dataset = build_binary(
        [1, 0, 0, 0, 1, 0, 1], [0.9, 0.2, 0.6, 0.7, 0.4, 0.8, 0.1], weights=[1, 1, 1, 1, 0, 1, 1]
    )
    groups = Groups("g", ("x", "y", "z", "w"), np.array([0, 0, 1, 1, 2, 3, 3], np.uint8))
    actual = compute_values(dataset._replace(groups=groups))
    assert [actual[f"rows[g={name}]"] for name in "xyzw"] == [2, 2, 1, 2]
    assert [actual[f"roc_auc[g={name}]"].kind for name in "yz"] == ["undefined"] * 2
    assert (actual["roc_auc_mean"], actual["roc_auc_groups"]) == (0.5, 2)
    assert actual["roc_auc_sd"] == pytest.approx(np.std([1, 0], ddof=1))


def test_threshold_applies_only_to_models_on_the_first_scale():
    dataset = build_binary([0, 1], [10, 90], [20, 80], [1, 2], [-1, 60], scale="other")
    models = *dataset.models[:3], dataset.models[3]._replace(scale="logit")
    report = evaluate(dataset._replace(models=models), threshold=50)
    assert [each and each.value for each in report.thresholds] == [50, 50, None, 0]


@pytest.mark.parametrize("generate", [generate_binary, generate_multiclass])
def test_deleted_report_is_freed_without_the_cycle_collector(generate):
    gc.disable()
    try:
        report = evaluate(generate(0))
        flatten(report)
        references = [weakref.ref(report.dataset.y_true), weakref.ref(report.models[0])]
        del report
        assert [reference() for reference in references] == [None, None]
    finally:
        gc.enable()


def test_blank_group_is_reported_but_left_out_of_means():
    dataset = generate_binary(1)
    actual = compute_values(dataset._replace(groups=dataset.groups._replace(blank_code=2)))
    assert "accuracy[g=z]" in actual
    assert actual["accuracy_groups"] == 2
    expected = (actual["accuracy[g=x]"] + actual["accuracy[g=y]"]) / 2
    assert actual["accuracy_mean"] == pytest.approx(expected)


@pytest.mark.parametrize(("role", "expected"), [("fold", True), ("split", False), ("model", False)])
def test_splits_and_models_have_no_pooled_headline(role, expected):
    dataset = generate_binary(1)
    report = evaluate(dataset._replace(groups=dataset.groups._replace(role=role)))
    assert report.has_pooled_headline == expected
    assert ("corrected_t_p" in flatten(report)) == (role == "fold")


@pytest.mark.parametrize(("repeat_count", "rows_per_unit"), [(1, 1), (10, 1), (1, 4), (3, 2)])
def test_corrected_t_test_matches_its_formula(repeat_count, rows_per_unit):
    dataset = generate_binary(3, size=60 * repeat_count * rows_per_unit)
    repeats, units = np.divmod(np.arange(dataset.row_count) // rows_per_unit, 60)
    folds, size = (5 * repeats + units % 5).astype(np.uint8), 5 * repeat_count
    groups = Groups("fold", tuple(map(str, range(size))), folds, role="fold")
    a, b = ((model.scores >= 0.5) == dataset.y_true for model in dataset.models[:2])
    differences = [a[folds == fold].mean() - b[folds == fold].mean() for fold in range(size)]
    t = np.mean(differences) / ((1 / size + 1 / 4) * np.var(differences, ddof=1)) ** 0.5
    comparison = evaluate(add_units(dataset._replace(groups=groups), units)).comparisons[0]
    assert comparison["corrected_t_p"].estimate.value == pytest.approx(
        2 * stats.t.sf(abs(t), size - 1)
    )
