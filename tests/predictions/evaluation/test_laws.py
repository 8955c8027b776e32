"""Invariances that every reported value obeys."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import metricas
from calc.metrics.costs import Costs
from calc.metrics.objectives import ThresholdObjective
from calc.metrics.values import Missing
from calc.predictions.evaluation.report import EvaluationOptions, evaluate_dataset
from calc.predictions.evaluation.report_metrics import REPORT_METRICS
from tests.predictions.evaluation.datasets import (
    add_units,
    compute_values,
    evaluate,
    flatten,
    generate_binary,
    generate_multiclass,
)

BINARY, MULTICLASS = (
    generate_binary(1, score_count=3),
    generate_multiclass(2)._replace(class_order=(1, 0, 2)),
)
FOLDS = BINARY.groups._replace(role="fold")
WEIGHTS = np.random.default_rng(0).lognormal(0, 0.3, 120)
BINARY_OPTIONS = [
    {"costs": Costs(1, 7), "threshold": 0.3},
    {"objective": ThresholdObjective("youden")},
    {"objective": ThresholdObjective("capacity", 40), "prevalence": Fraction(1, 20)},
]
UNWEIGHTED_STUDIES = [*((BINARY, options) for options in BINARY_OPTIONS), (MULTICLASS, {})]
STUDIES = [
    *UNWEIGHTED_STUDIES,
    (BINARY._replace(weights=WEIGHTS), BINARY_OPTIONS[1]),
    (MULTICLASS._replace(weights=WEIGHTS), {}),
    (add_units(BINARY._replace(groups=FOLDS), np.arange(120) % 50), BINARY_OPTIONS[1]),
    (add_units(MULTICLASS, np.arange(120) % 50), {}),
]
DEPENDS_ON_ROW_COUNT = re.compile(r"^(rows|positives)|_(low|high|se|p|z|cv)(\b|_)")


def assert_same_values(actual, expected):
    assert actual.keys() == expected.keys()
    for key, value in expected.items():
        if isinstance(value, Missing):
            assert actual[key] == value, key
        else:
            assert float(actual[key]) == pytest.approx(float(value), rel=1e-9, abs=1e-12), key


def test_studies_cover_every_report_metric():
    reports = [evaluate(dataset, **options) for dataset, options in STUDIES]
    covered = {result.metric for report in reports for result in report.iterate_results()}
    assert [metric.id for metric in REPORT_METRICS if metric not in covered] == []


@pytest.mark.parametrize(("dataset", "options"), STUDIES)
def test_row_order_changes_nothing(dataset, options):
    shuffled = dataset.select_rows(np.random.default_rng(3).permutation(dataset.row_count))
    assert_same_values(compute_values(shuffled, **options), compute_values(dataset, **options))


@pytest.mark.parametrize(("dataset", "options"), UNWEIGHTED_STUDIES)
def test_integer_weights_give_the_estimates_of_repeated_rows(dataset, options):
    repeats = np.random.default_rng(3).integers(4, size=dataset.row_count)
    weighted = dataset._replace(weights=repeats.astype(float))
    repeated = dataset.select_rows(np.arange(dataset.row_count).repeat(repeats))
    actual, expected = (
        {
            k: v
            for k, v in compute_values(d, **options).items()
            if not DEPENDS_ON_ROW_COUNT.search(k)
        }
        for d in (weighted, repeated)
    )
    assert len(expected) > 100
    assert_same_values(actual, expected)


@pytest.mark.parametrize("dataset", [dataset for dataset, _ in STUDIES if not dataset.is_binary])
def test_permuting_the_classes_changes_nothing(dataset):
    old_codes = [2, 0, 1]
    new_codes = np.argsort(old_codes).astype(np.uint8)
    models = [model._replace(labels=new_codes[model.labels]) for model in dataset.models]
    models[0] = models[0]._replace(probabilities=models[0].probabilities[old_codes])
    permuted = dataset._replace(
        classes=tuple(dataset.classes[code] for code in old_codes),
        y_true=new_codes[dataset.y_true],
        models=tuple(models),
        class_order=dataset.class_order and tuple(new_codes[[*dataset.class_order]].tolist()),
    )
    assert_same_values(compute_values(permuted), compute_values(dataset))


@pytest.mark.parametrize("options", BINARY_OPTIONS[1:])
def test_negating_one_model_and_its_direction_changes_only_its_thresholds(options):
    first, *others = (model._replace(scale="other") for model in BINARY.models)
    negated = first._replace(scores=-first.scores, low_is_positive=True)
    actual, expected = (
        compute_values(BINARY._replace(models=(model, *others)), **options)
        for model in (negated, first)
    )
    negated_thresholds = {key: -expected[key] for key in ("threshold", "min_cost_threshold")}
    assert_same_values(actual, expected | negated_thresholds)


@pytest.mark.parametrize(
    "convert",
    [np.ndarray.tolist, lambda values: tuple(values.tolist()), pd.Series, lambda a: a.astype(str)],
)
def test_input_type_changes_nothing(convert):
    def evaluate_with(convert):
        first, second = (convert(model.scores) for model in BINARY.models[:2])
        y_true, weights = convert(BINARY.y_true), convert(WEIGHTS)
        return dict(metricas.evaluar(y_true, puntuacion=first, puntuacion_b=second, peso=weights))

    assert evaluate_with(convert) == evaluate_with(np.asarray)


def test_previous_report_changes_nothing():
    report = None
    for options in [*BINARY_OPTIONS, *BINARY_OPTIONS[::-1]]:
        report = evaluate_dataset(BINARY, EvaluationOptions(**options), report)
        assert flatten(report) == compute_values(BINARY, **options)
