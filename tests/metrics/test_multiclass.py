import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from calc.metrics.binary import BINARY_METRICS, KAPPA, MCC, compute_metric
from calc.metrics.class_intervals import WeightedClassMatrix, compute_summary_intervals
from calc.metrics.matrix import Matrix
from calc.metrics.multiclass import (
    MAX_CLASSES,
    ClassMatrix,
    compute_class_metrics,
    summarize_classes,
)
from calc.metrics.summaries import SUMMARY_METRICS
from calc.metrics.values import Missing

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn")


def compute_metrics_from_counts(counts):
    return compute_class_metrics(ClassMatrix(tuple(map(str, range(len(counts)))), counts))


def assert_matches_scikit_learn(counts):
    pairs = [(i, j) for i, row in enumerate(counts) for j, n in enumerate(row) for _ in range(n)]
    y_true, y_pred = np.array(pairs).T
    expected = {
        "accuracy": metrics.accuracy_score(y_true, y_pred),
        "balanced_accuracy": metrics.balanced_accuracy_score(y_true, y_pred),
        "mcc": metrics.matthews_corrcoef(y_true, y_pred),
        "kappa": np.nan_to_num(metrics.cohen_kappa_score(y_true, y_pred)),
    }
    for average in ("macro", "weighted", "micro"):
        values = metrics.precision_recall_fscore_support(y_true, y_pred, average=average)
        for name, value in zip(("precision", "recall", "f1"), values, strict=False):
            expected[f"{average}_{name}"] = value
    classes = compute_metrics_from_counts(counts)
    summary = summarize_classes(classes)
    actual = {k: 0 if isinstance(summary[k], Missing) else float(summary[k]) for k in expected}
    assert actual == pytest.approx(expected)
    tables = metrics.multilabel_confusion_matrix(y_true, y_pred, labels=range(len(counts)))
    assert [c.cells for c in classes] == [(tp, fp, fn, tn) for (tn, fp), (fn, tp) in tables]


def build_grid_strategy(size):
    return st.tuples(*[st.tuples(*[st.sampled_from([0, 0, 0, 1, 2, 9])] * size)] * size)


@settings(max_examples=60)
@given(st.integers(2, 5).flatmap(build_grid_strategy).filter(lambda counts: any(map(any, counts))))
def test_sparse_matrices_match_scikit_learn(counts):
    assert_matches_scikit_learn(counts)


def test_the_most_classes_match_scikit_learn():
    counts = np.random.default_rng(0).integers(0, 3, (MAX_CLASSES, MAX_CLASSES))
    assert_matches_scikit_learn(counts.tolist())


def test_macro_f1_is_the_mean_of_the_class_f1s(cases):
    case = cases["macro-f1"]
    actual = summarize_classes(compute_metrics_from_counts(case["input"]["matrix"]))["macro_f1"]
    assert float(actual) == pytest.approx(case["right"]["macro_f1"])


@given(st.tuples(*[st.sampled_from([0, 1, 7, 10**15])] * 4))
def test_two_classes_agree_with_the_binary_formulas(cells):
    tp, fp, fn, tn = cells
    summary = summarize_classes(compute_metrics_from_counts(((tp, fn), (fp, tn))))
    for metric in (MCC, KAPPA):
        expected = compute_metric(metric, Matrix(*cells))
        if isinstance(expected, Missing):
            assert summary[metric.id].kind == "undefined"
        else:
            assert summary[metric.id] == pytest.approx(expected)


def test_an_empty_matrix_defines_nothing():
    assert {
        value.kind
        for value in summarize_classes(compute_metrics_from_counts(((0, 0), (0, 0)))).values()
    } == {"undefined"}


@given(st.integers(1, 6), st.data())
def test_any_matrix_gets_limits_within_the_bounds_or_a_reason(size, data):
    row = st.tuples(*[st.sampled_from([0, 0, 0, 1, 7, 10**15])] * size)
    matrix = ClassMatrix(tuple("abcdef"[:size]), data.draw(st.tuples(*[row] * size)))
    for key, interval in compute_summary_intervals(WeightedClassMatrix(matrix, matrix)).items():
        lowest = (BINARY_METRICS | SUMMARY_METRICS)[key].bounds[0]
        assert isinstance(interval, Missing) or lowest <= interval.low <= interval.high <= 1, key
