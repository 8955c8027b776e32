"""Every binary metric against scikit-learn and exact fractions, and the laws that they all obey."""

import math
import warnings
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.stats.contingency import odds_ratio
from sklearn import metrics as sk

from calc.metrics import binary
from calc.metrics.binary import BINARY_METRICS, FN, FP, TP, compute_metric
from calc.metrics.matrix import CELLS, WORKED_EXAMPLE, Matrix
from calc.metrics.values import Missing

ORACLES = {
    "precision": sk.precision_score,
    "recall": sk.recall_score,
    "f1": sk.f1_score,
    "accuracy": sk.accuracy_score,
    "baseline_accuracy": lambda y, _: max(sk.accuracy_score(y, [c] * len(y)) for c in (0, 1)),
    "specificity": lambda y, p: sk.recall_score(y, p, pos_label=0),
    "npv": lambda y, p: sk.precision_score(y, p, pos_label=0),
    "fnr": lambda y, p: 1 - sk.recall_score(y, p),
    "error_rate": sk.zero_one_loss,
    "fpr": lambda y, p: 1 - sk.recall_score(y, p, pos_label=0),
    "prevalence": lambda y, _: sk.accuracy_score(y, [1] * len(y)),
    "balanced_accuracy": sk.balanced_accuracy_score,
    "mcc": sk.matthews_corrcoef,
    "kappa": sk.cohen_kappa_score,
    "fbeta": lambda y, p: sk.fbeta_score(y, p, beta=2.5),
    "lr_positive": lambda y, p: sk.class_likelihood_ratios(y, p)[0],
    "lr_negative": lambda y, p: sk.class_likelihood_ratios(y, p)[1],
    "diagnostic_or": lambda y, p: odds_ratio(sk.confusion_matrix(y, p), kind="sample").statistic,
    "youden": lambda y, p: sk.balanced_accuracy_score(y, p, adjusted=True),
    "lift": lambda y, p: sk.precision_score(y, p) * len(y) / sum(y),
}


def build_matrix_strategy(counts):
    return st.builds(Matrix, counts, counts, counts, counts)


def is_number(value):
    return not isinstance(value, Missing)


def test_every_metric_has_an_oracle():
    assert ORACLES.keys() == BINARY_METRICS.keys()


@settings(max_examples=40)
@given(build_matrix_strategy(st.integers(0, 30)))
def test_values_match_scikit_learn(matrix):
    tp, fp, fn, tn = matrix
    y_true = [1] * tp + [0] * fp + [1] * fn + [0] * tn
    y_pred = [1] * (tp + fp) + [0] * (fn + tn)
    for metric in BINARY_METRICS.values():
        value = compute_metric(metric, matrix, Fraction(5, 2))
        if is_number(value) and value != math.inf:
            with warnings.catch_warnings(action="ignore"):
                assert float(value) == pytest.approx(ORACLES[metric.id](y_true, y_pred), abs=1e-12)


def is_within_bounds(metric, matrix):
    value = compute_metric(metric, matrix)
    return not is_number(value) or metric.bounds[0] <= value <= metric.bounds[1]


def is_scale_invariant(metric, matrix):
    value, scaled = (
        compute_metric(metric, matrix),
        compute_metric(metric, Matrix(*(7 * n for n in matrix))),
    )
    return scaled == (pytest.approx(value) if isinstance(value, float) else value)


def is_monotonic_in_errors(metric, matrix):
    """Turning a true positive into a miss cannot help."""
    if metric.higher_is_better is None or matrix.tp == 0:
        return True
    before = compute_metric(metric, matrix)
    after = compute_metric(metric, matrix._replace(tp=matrix.tp - 1, fn=matrix.fn + 1))
    if not (is_number(before) and is_number(after)) or before == after:
        return True
    return (before > after) == metric.higher_is_better or math.isclose(before, after)


def is_unknown_only_without_a_cell_it_uses(metric, matrix):
    for cell in CELLS:
        value = compute_metric(metric, matrix._replace(**{cell.id: None}))
        unknown = Missing("unknown", f"falta {cell.abbreviation}")
        if value != (
            unknown if cell.id in metric.formula.symbols else compute_metric(metric, matrix)
        ):
            return False
    return True


def has_reason_when_undefined(metric, matrix):
    value = compute_metric(metric, matrix)
    return is_number(value) or bool(value.kind == "undefined" and value.reason and 0 in matrix)


LAWS = [
    is_within_bounds,
    is_scale_invariant,
    is_monotonic_in_errors,
    is_unknown_only_without_a_cell_it_uses,
    has_reason_when_undefined,
]


@pytest.mark.parametrize("law", LAWS)
@given(matrix=build_matrix_strategy(st.integers(0, 4) | st.integers(0, 10**15)))
@example(matrix=Matrix(0, 0, 0, 0))
def test_law_holds_for_every_metric(law, matrix):
    assert [m.id for m in BINARY_METRICS.values() if not law(m, matrix)] == []


@pytest.mark.parametrize(
    ("law", "changes"),
    [
        (is_within_bounds, {"formula": TP / FP}),
        (is_scale_invariant, {"formula": TP / (TP + FP + 1)}),
        (is_monotonic_in_errors, {"formula": FN / (TP + FN)}),
        (has_reason_when_undefined, {"formula": (TP - TP) / (FP - FP)}),
    ],
)
def test_the_laws_can_fail(law, changes):
    assert not law(binary.PRECISION._replace(**changes), WORKED_EXAMPLE)


@pytest.mark.parametrize(
    ("metric_id", "matrix", "value"),
    [
        ("precision", WORKED_EXAMPLE, Fraction(4, 5)),
        ("recall", WORKED_EXAMPLE, Fraction(2, 3)),
        ("f1", WORKED_EXAMPLE, Fraction(8, 11)),
        ("accuracy", WORKED_EXAMPLE, Fraction(47, 50)),
        ("baseline_accuracy", WORKED_EXAMPLE, Fraction(22, 25)),
        ("f1", Matrix(0, 0, 12, 88), 0),
        ("mcc", Matrix(10**15, 0, 0, 10**15 - 1), 1),
        ("lr_positive", Matrix(90, 495, 10, 9405), 18),
        ("lr_positive", Matrix(5, 0, 5, 5), math.inf),
    ],
)
def test_exact_values(metric_id, matrix, value):
    assert compute_metric(BINARY_METRICS[metric_id], matrix) == value


def test_a_nearly_perfect_correlation_is_not_one():
    assert compute_metric(binary.MCC, Matrix(10**15, 1, 0, 10**15)) < 1


def test_no_hits_is_not_a_perfect_f1(cases):
    case = cases["zero-division"]
    for model, expected in case["right"].items():
        pairs = list(zip(case["input"]["truth"], case["input"][f"predicted_{model}"], strict=True))
        matrix = Matrix(*map(pairs.count, [(1, 1), (0, 1), (1, 0), (0, 0)]))
        values = {key: compute_metric(BINARY_METRICS[key], matrix) for key in expected}
        assert {key: v if is_number(v) else None for key, v in values.items()} == expected
