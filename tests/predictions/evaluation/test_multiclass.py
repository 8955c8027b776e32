import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from calc.metrics.binary import BINARY_METRICS
from calc.metrics.summaries import SUMMARY_METRICS
from tests.predictions.evaluation.datasets import (
    build_binary,
    build_multiclass,
    compute_estimates,
    compute_values,
    generate_multiclass,
)


@pytest.mark.parametrize("is_weighted", [False, True])
def test_each_value_equals_the_scikit_learn_call_in_its_record(is_weighted):
    rng = np.random.default_rng(0)
    weights = rng.lognormal(size=200) * (rng.random(200) > 0.1) if is_weighted else None
    dataset = generate_multiclass(4, size=200, class_count=4)._replace(weights=weights)
    model = dataset.models[0]
    names = vars(metrics) | {"y_true": dataset.y_true, "weights": weights}
    names |= {"y_pred": model.labels, "y_proba": model.probabilities.T}
    for key, (value, _) in compute_estimates(dataset).items():
        call = (BINARY_METRICS | SUMMARY_METRICS)[key].sklearn[:-1] + ", sample_weight=weights)"
        assert value == pytest.approx(eval(call, names)), key


def test_two_classes_have_the_binary_intervals():
    dataset = generate_multiclass(2, class_count=2)
    actual = compute_estimates(dataset)
    expected = compute_estimates(build_binary(dataset.y_true, dataset.models[0].probabilities[1]))
    assert actual["macro_roc_auc"][1] == pytest.approx(expected["roc_auc"][1])
    for key in ("accuracy", "balanced_accuracy", "mcc", "kappa"):
        assert actual[key][1] == pytest.approx(expected[key][1]), key


def test_tied_classes_share_top2_and_an_absent_class_is_excluded():
    actual = compute_values(build_multiclass([0, 1], [[1, 0, 0], [1, 0, 0]]))
    assert actual["top2_accuracy"] == Fraction(3, 4)
    assert (actual["macro_roc_auc"], actual["log_loss"], actual["brier"]) == (0.5, math.inf, 1)


def test_published_values(shared):
    table, classes = pd.read_csv(shared / "data" / "hpc_cv.csv"), ["VF", "F", "M", "L"]
    values = compute_values(build_multiclass([*map(classes.index, table.obs)], table[classes]))
    actual = [values[key] for key in ("macro_roc_auc", "log_loss", "brier", "top2_accuracy")]
    assert actual == pytest.approx([0.869264, 0.802137, 0.421679, 0.906547], abs=1e-6)


@pytest.mark.parametrize("weighting", ["linear", "quadratic"])
def test_weighted_kappa_follows_the_class_order(weighting):
    dataset, order = generate_multiclass(4, class_count=4), (2, 0, 3, 1)
    value, interval = compute_estimates(dataset._replace(class_order=order))[f"{weighting}_kappa"]
    labels = dataset.y_true, dataset.models[0].labels
    assert value == pytest.approx(
        metrics.cohen_kappa_score(*labels, labels=order, weights=weighting)
    )
    assert interval.low < value < interval.high
    assert f"{weighting}_kappa" not in compute_values(dataset)
