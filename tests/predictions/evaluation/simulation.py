"""The coverage of each 95 % interval in simulated studies. Run it to print the whole table."""

from collections import Counter
from fractions import Fraction
from functools import partial

import numpy as np
from scipy.special import expit, logit, softmax

from calc.metrics.values import Missing
from tests.predictions.evaluation.datasets import (
    add_units,
    build_binary,
    build_multiclass,
    compute_estimates,
)

THRESHOLD = 0.3


def _simulate_binary(rng, size, prevalence=0.3, weigh=None, target_prevalence=None):
    """A somewhat overconfident model, with a ROC area of 0.86."""
    y_true = rng.random(size) < prevalence
    scores = expit(1.8 * (rng.normal(1.5 * y_true) - 0.75) + logit(prevalence))
    dataset = build_binary(y_true, scores, weights=weigh and weigh(rng, y_true, scores))
    return compute_estimates(dataset, threshold=THRESHOLD, prevalence=target_prevalence)


def _simulate_multiclass(rng, size, priors, separation, weigh=None):
    y_true = rng.choice(len(priors), size, p=priors)
    features = rng.normal(separation * np.eye(len(priors))[y_true])
    probabilities = softmax(separation * features + np.log(priors), axis=1)
    weights = weigh and weigh(rng, y_true, None)
    return compute_estimates(build_multiclass(y_true, probabilities, weights))


def _simulate_patients(rng, size, is_class_shared):
    """`size` patients of 10 rows, whose scores have a correlation of 0.7 within a patient."""
    units = np.arange(size).repeat(10)
    y_true = (rng.random(size)[units] if is_class_shared else rng.random(len(units))) < 0.4
    noise = 0.7**0.5 * rng.normal(size=size)[units] + 0.3**0.5 * rng.normal(size=len(units))
    scores = expit(1.4 * (1.2 * y_true + noise - 0.6) + logit(0.4))
    return compute_estimates(add_units(build_binary(y_true, scores), units), threshold=0.4)


def _simulate_multiclass_patients(rng, size):
    units = np.arange(size).repeat(10)
    y_true = rng.integers(3, size=size)[units]
    noise = 0.7**0.5 * rng.normal(size=(size, 3))[units] + rng.normal(0, 0.3**0.5, (len(units), 3))
    dataset = build_multiclass(y_true, softmax(1.5 * (1.5 * np.eye(3)[y_true] + noise), axis=1))
    return compute_estimates(add_units(dataset._replace(class_order=(0, 1, 2)), units))


def _weigh_lognormally(rng, y_true, _):
    return rng.lognormal(0, 0.7, len(y_true))


def _weigh_negatives(_, y_true, __):
    return np.where(y_true, 1.0, 20.0)


def _weigh_unflagged(_, __, scores):
    return np.where(scores < THRESHOLD, 5.0, 1.0)


_simulate_three = partial(_simulate_multiclass, priors=[0.5, 0.3, 0.2], separation=1.5)
STUDIES = {
    "plain": (100, _simulate_binary),
    "rare": (100, partial(_simulate_binary, prevalence=0.12)),
    "prevalence": (100, partial(_simulate_binary, target_prevalence=Fraction(1, 50))),
    "negatives": (100, partial(_simulate_binary, weigh=_weigh_negatives)),
    "survey": (300, partial(_simulate_binary, weigh=_weigh_lognormally)),
    "verified": (300, partial(_simulate_binary, weigh=_weigh_unflagged)),
    "3 classes": (100, _simulate_three),
    "rare classes": (100, partial(_simulate_multiclass, priors=[0.88, 0.08, 0.04], separation=2.5)),
    "10 classes": (100, partial(_simulate_multiclass, priors=[0.1] * 10, separation=3)),
    "class survey": (300, partial(_simulate_three, weigh=_weigh_lognormally)),
    "patients": (40, partial(_simulate_patients, is_class_shared=True)),
    "lesions": (40, partial(_simulate_patients, is_class_shared=False)),
    "class patients": (60, _simulate_multiclass_patients),
}


def compute_coverage(name, sample_count, population_size):
    """Return each metric's coverage among the samples with an interval; None if most have none."""
    (size, simulate), rng = STUDIES[name], np.random.default_rng(1)
    true_values = {key: value for key, (value, _) in simulate(rng, population_size).items()}
    totals, covered = Counter(), Counter()
    for _ in range(sample_count):
        for key, (_, interval) in simulate(rng, size).items():
            if not isinstance(interval, Missing):
                totals[key] += 1
                covered[key] += interval.low <= true_values[key] <= interval.high
    return {
        k: covered[k] / totals[k] if 2 * totals[k] > sample_count else None for k in true_values
    }


if __name__ == "__main__":
    columns = [compute_coverage(name, 2000, 500_000) for name in STUDIES]
    print("| |", " | ".join(STUDIES), "|")
    for key in {key: None for column in columns for key in column}:
        cells = [f"{coverage:.3f}" if (coverage := column.get(key)) else "" for column in columns]
        print(f"| {key} |", " | ".join(cells), "|")
