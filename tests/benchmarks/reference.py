"""The pandas and scikit-learn script that an analyst would write for each table in `scale`.

`python reference.py FILE` prints one ROC area, and the seconds that its imports took.
"""
# ruff: noqa: E402

import json
import sys
import time

_import_start = time.perf_counter()
import numpy as np
import pandas as pd
from scipy import special, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

_IMPORT_SECONDS = time.perf_counter() - _import_start


def _evaluate(y_true, score, weights=None):
    metrics.roc_curve(y_true, score, sample_weight=weights)
    metrics.precision_recall_curve(y_true, score, sample_weight=weights)
    metrics.average_precision_score(y_true, score, sample_weight=weights)
    metrics.confusion_matrix(y_true, score >= 0.5, sample_weight=weights)
    LogisticRegression(alpha=0).fit(special.logit(score)[:, None], y_true, weights)
    return metrics.roc_auc_score(y_true, score, sample_weight=weights)


def _compare(y_true, first, second):
    """DeLong's test by midranks, and McNemar's."""
    rank_differences = stats.rankdata(first) - stats.rankdata(second)
    variance = 0
    for class_mask in (y_true == 1, y_true == 0):
        placement_differences = (
            rank_differences[class_mask]
            - stats.rankdata(first[class_mask])
            + stats.rankdata(second[class_mask])
        )
        variance += np.var(placement_differences / np.sum(~class_mask), ddof=1) / len(
            placement_differences
        )
    a, b = ((score >= 0.5) == y_true for score in (first, second))
    return variance, stats.binomtest(np.sum(a & ~b), np.sum(a != b))


def _evaluate_multiclass(table):
    names = sorted(table["real"].unique())
    y_true = pd.Categorical(table["real"], names).codes
    probabilities = table[[f"prob_{name}" for name in names]].to_numpy()
    metrics.confusion_matrix(y_true, probabilities.argmax(axis=1))
    metrics.average_precision_score(y_true, probabilities)
    metrics.log_loss(y_true, probabilities)
    metrics.brier_score_loss(y_true, probabilities)
    metrics.top_k_accuracy_score(y_true, probabilities, k=2)
    return metrics.roc_auc_score(y_true, probabilities, multi_class="ovr")


def evaluate_table(table):
    """Compute the metrics of the data frame `table`, and return its first ROC area."""
    if "puntuacion" not in table:
        return _evaluate_multiclass(table)
    y_true = table["real"].to_numpy()
    scores = [table[name].to_numpy() for name in table if name.startswith("puntuacion")]
    weights = table["sample_weight"].to_numpy() if "sample_weight" in table else None
    areas = [_evaluate(y_true, score, weights) for score in scores]
    for score in scores[1:]:
        _compare(y_true, scores[0], score)
    for rows in table.groupby("fold").indices.values() if "fold" in table else ():
        for score in scores:
            metrics.roc_auc_score(y_true[rows], score[rows])
            metrics.average_precision_score(y_true[rows], score[rows])
            metrics.confusion_matrix(y_true[rows], score[rows] >= 0.5)
    return areas[0]


if __name__ == "__main__":
    path = sys.argv[1]
    read = pd.read_excel if path.endswith(".xlsx") else pd.read_csv
    frame = read(path, usecols=lambda name: not name.startswith("otra")).dropna()
    print(json.dumps({"area": evaluate_table(frame), "imports": _IMPORT_SECONDS}))
