"""Every value of pROC, yardstick and DeLong's paper in shared/data/expected.json."""

import csv
import io
import json
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from calc.metrics.binary import BINARY_METRICS, compute_metric
from calc.metrics.intervals import (
    DEFAULT_CONFIDENCE_LEVEL,
    compute_exact_interval,
    compute_metric_interval,
)
from calc.metrics.matrix import Matrix
from calc.metrics.screening import Screening

CHOICES = {
    "asah.csv": "--real outcome --positivo Poor",
    "two_class_example.csv": "--real truth --positivo Class1 --puntuacion Class1",
    "delong_1988.csv": "--real popind --positivo 0 --sentido bajo",
    "hpc_cv.csv": "--real obs --prediccion pred --probabilidades VF,F,M,L",
}
OPTIONS = {"score": "puntuacion", "a": "puntuacion", "b": "puntuacion-b", "threshold": "umbral"}
OPTIONS |= {"cost_fp": "coste-fp", "cost_fn": "coste-fn"}


class DerivedValues:
    """Computes the published values that are not a key of the report. Each method is `compute_`
    plus the value's name.
    """

    def __init__(self, case, actual, read_output):
        self.case, self.actual, self.read_output = case, actual, read_output

    def compute_counts_tp_fp_fn_tn(self):
        return Matrix(*(self.actual[name] for name in ("tp", "fp", "fn", "tn")))

    def compute_delong_se(self):
        return self.actual["roc_auc_se"]

    def compute_delong_variance(self):
        return self.compute_delong_se() ** 2

    def compute_delong_ci(self):
        half_width = stats.norm.ppf((1 + self.case["level"]) / 2) * self.compute_delong_se()
        return [self.actual["roc_auc"] - half_width, self.actual["roc_auc"] + half_width]

    def compute_delong_paired_diff_ci(self):
        return [self.actual[f"roc_auc_difference_{end}"] for end in ("low", "high")]

    def compute_delong_covariance(self):
        difference_variance = (self.actual["roc_auc_difference"] / self.actual["delong_z"]) ** 2
        return (
            self.compute_delong_variance() + self.actual["roc_auc_b_se"] ** 2 - difference_variance
        ) / 2

    def compute_min_cost_thresholds(self):
        rows_by_threshold = list(csv.DictReader(io.StringIO(self.read_output("--cortes"))))
        tied = [row for row in rows_by_threshold if float(row["Coste"]) == self.actual["min_cost"]]
        return [float(row["Umbral"]) for row in tied]

    def compute_f0_5(self):
        return compute_metric(
            BINARY_METRICS["fbeta"], self.compute_counts_tp_fp_fn_tn(), Fraction(1, 2)
        )

    def compute_sensitivity_ci_clopper_pearson(self):
        matrix = self.compute_counts_tp_fp_fn_tn()
        return compute_metric_interval(
            BINARY_METRICS["recall"], matrix, DEFAULT_CONFIDENCE_LEVEL, compute_exact_interval
        )

    def compute_ppv_npv_at_prevalence(self):
        rates = self.actual["recall"], self.actual["specificity"], self.case["prevalence"]
        matrix = Screening(*map(Fraction, rates)).build_matrix()
        return [
            float(compute_metric(BINARY_METRICS[name], matrix)) for name in ("precision", "npv")
        ]

    def compute_matrix_rows_truth(self):
        rows = {
            row[0]: row[1:] for row in csv.reader(io.StringIO(self.read_output("--csv"))) if row
        }
        order = self.case["order"]
        columns = [rows["Matriz de confusión"].index(f"Predicho «{name}»") for name in order]
        return [[int(rows[f"Real «{real}»"][index]) for index in columns] for real in order]


RENAMED = {
    "delong_paired_z": "delong_z",
    "delong_paired_p": "delong_p",
    "auc_difference": "roc_auc_difference",
    "min_total_cost": "min_cost",
    "balanced_accuracy_mean_recall": "balanced_accuracy",
    "f0.5": "f0_5",
}


@pytest.mark.parametrize("name", CHOICES)
def test_published_results(run_json, run_command, shared, name):
    files = json.loads((shared / "data/expected.json").read_text("utf-8"))["files"]
    assert files.keys() == CHOICES.keys()
    path = shared / "data" / name
    for case in files[name]["values"]:
        options = CHOICES[name].split()
        options += [f"--{OPTIONS[key]}={value}" for key, value in case.items() if key in OPTIONS]
        actual = run_json(path, *options)
        metric = "_".join(filter(None, [case.get("average"), case["metric"]]))
        metric = RENAMED.get(metric, metric)

        def read_output(*more, options=options):
            return run_command(path, *options, *more)[1]

        derived = DerivedValues(case, actual, read_output)
        value = actual[metric] if metric in actual else getattr(derived, f"compute_{metric}")()
        assert np.asarray(value, float) == pytest.approx(np.asarray(case["value"]), abs=1e-10), case
