"""Rows that share a unit, as with `caso`."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics

from calc.metrics.objectives import ThresholdObjective
from calc.metrics.values import Missing
from calc.predictions.evaluation.design_effect import compute_class_influences
from tests.predictions.evaluation.datasets import (
    add_units,
    build_binary,
    compute_values,
    evaluate,
    generate_binary,
    generate_multiclass,
)

BINARY, ORDINAL = generate_binary(1), generate_multiclass(2)._replace(class_order=(1, 0, 2))
PAIRS = np.arange(120) // 2


@pytest.mark.parametrize(
    ("dataset", "options"),
    [
        (BINARY, {}),
        (BINARY, {"threshold": 0.02}),
        (BINARY, {"objective": ThresholdObjective("f1"), "prevalence": Fraction(1, 4)}),
        (BINARY._replace(weights=np.random.default_rng(0).lognormal(0, 0.3, 120)), {}),
        (add_units(BINARY, PAIRS), {}),
        (ORDINAL, {}),
        (add_units(ORDINAL, PAIRS), {}),
    ],
)
def test_copying_every_row_changes_no_interval_or_test(dataset, options):
    with_units = dataset if dataset.units else add_units(dataset, np.arange(120))
    actual = compute_values(with_units.select_rows(np.arange(120).repeat(5)), **options)
    expected = compute_values(dataset, **options)
    keys = [
        k for k in expected if k.split("[")[0].endswith(("_low", "_high", "_se", "_p", "_holm"))
    ]
    assert len(keys) > 100
    for key in keys:
        if isinstance(expected[key], Missing):
            assert actual[key] == expected[key], key
        else:
            assert float(actual[key]) == pytest.approx(float(expected[key]), abs=1e-6), key


def test_units_change_no_point_value():
    actual, expected = (evaluate(d).models[0] for d in (add_units(BINARY, PAIRS), BINARY))
    for result in expected.list_results():
        if result.metric.id != "roc_auc_se":
            assert actual[result.metric.id].estimate.value == result.estimate.value
    assert actual["units"].estimate.value == 60
    assert "Obuchowski" in actual["roc_auc"].estimate.method


def compute_obuchowski_variance(wins, positive_units, negative_units):
    """Equations 3 to 5 of Obuchowski (1997), from the matrix of pairs."""
    units, (m, n) = np.union1d(positive_units, negative_units), wins.shape
    x = np.array([(wins.mean(1) - wins.mean())[positive_units == unit].sum() for unit in units])
    y = np.array([(wins.mean(0) - wins.mean())[negative_units == unit].sum() for unit in units])
    i10, i01, i = len(set(positive_units)), len(set(negative_units)), len(units)
    s10, s01 = i10 / ((i10 - 1) * m) * x @ x, i01 / ((i01 - 1) * n) * y @ y
    return s10 / m + s01 / n + 2 * i / (i - 1) * (x @ y) / (m * n)


def test_area_variances_are_obuchowskis():
    codes, is_positive = np.random.default_rng(0).integers(35, size=120), BINARY.y_true == 1
    actual = compute_values(add_units(BINARY, codes))
    a, b = (
        np.heaviside(np.subtract.outer(model.scores[is_positive], model.scores[~is_positive]), 0.5)
        for model in BINARY.models[:2]
    )
    units = codes[is_positive], codes[~is_positive]
    assert actual["roc_auc_se"] ** 2 == pytest.approx(compute_obuchowski_variance(a, *units))
    expected_z = (a - b).mean() / compute_obuchowski_variance(a - b, *units) ** 0.5
    assert actual["delong_z"] == pytest.approx(expected_z)


def test_few_units_give_no_interval_or_test_but_a_reason():
    actual = compute_values(add_units(BINARY, np.arange(120) % 9))
    for key, value in actual.items():
        if key.endswith(("_low", "_high", "_se", "_p", "_z")):
            assert "menos de 10 casos independientes" in value.reason, key


def test_no_error_in_few_units_is_as_uncertain_as_in_that_many_rows():
    dataset = build_binary([1] * 3 + [0] * 20, [0.9] * 3 + [0.1] * 20)
    copies = add_units(dataset, np.arange(23)).select_rows(np.arange(23).repeat(10))
    assert compute_values(copies)["recall_low"] == pytest.approx(0.4385, abs=1e-4)


@pytest.mark.parametrize(
    ("metric_id", "oracle", "keywords"),
    [
        ("macro_recall", metrics.recall_score, {"average": "macro"}),
        ("macro_precision", metrics.precision_score, {"average": "macro"}),
        ("macro_f1", metrics.f1_score, {"average": "macro"}),
        ("weighted_f1", metrics.f1_score, {"average": "weighted"}),
        ("kappa", metrics.cohen_kappa_score, {}),
        ("quadratic_kappa", metrics.cohen_kappa_score, {"weights": "quadratic"}),
    ],
)
def test_class_influences_are_the_derivatives_of_scikit_learn(metric_id, oracle, keywords):
    proportions, labels = np.random.default_rng(0).dirichlet([2] * 9), np.divmod(np.arange(9), 3)
    values = [
        oracle(*labels, sample_weight=proportions + step, **keywords) for step in np.eye(9) / 1e6
    ]
    influences = compute_class_influences(metric_id, proportions.reshape(3, 3)).ravel()
    assert abs(np.corrcoef(values, influences)[0, 1]) == pytest.approx(1, abs=1e-8)
