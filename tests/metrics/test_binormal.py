import random

import numpy as np
import pytest
from scipy import integrate, stats

from calc.metrics.binormal import Binormal, Normal

GENERATOR = random.Random(3)
MODELS = [
    Binormal(*(Normal(GENERATOR.uniform(-20, 20), GENERATOR.uniform(2, 15)) for _ in range(2)))
    for _ in range(30)
]


def compute_tails(model, thresholds):
    """The false and true positive rates, by SciPy."""
    tail = "sf" if model.positive.mean > model.negative.mean else "cdf"
    return [getattr(stats.norm(*normal), tail)(thresholds) for normal in model]


@pytest.mark.parametrize("model", MODELS[:8])
def test_rates_area_and_target_thresholds_equal_scipy(model):
    fpr, recall = compute_tails(model, 3)
    assert model.compute_rates(3) == pytest.approx((recall, 1 - recall, fpr, 1 - fpr))
    grid = np.linspace(-150, 150, 30_001)
    fprs, recalls = compute_tails(model, grid)
    assert model.compute_roc_auc() == pytest.approx(abs(integrate.trapezoid(recalls, fprs)), 1e-6)
    for target in (0.03, 0.5, 0.95):
        _, recall = compute_tails(model, model.compute_threshold_for_recall(target))
        fpr, _ = compute_tails(model, model.compute_threshold_for_specificity(target))
        assert (recall, 1 - fpr) == pytest.approx((target, target))


@pytest.mark.parametrize("weights", [(1, 1), (0.99, 0.01), (1, 6)])
def test_the_optimal_threshold_is_no_worse_than_any_on_a_grid(weights):
    def compute_loss(model, thresholds):
        fpr, recall = compute_tails(model, thresholds)
        return weights[0] * fpr + weights[1] * (1 - recall)

    for model in MODELS:
        threshold = model.find_optimal_threshold(*weights)
        loss = min(weights) if threshold is None else compute_loss(model, threshold)
        assert loss <= compute_loss(model, np.linspace(-300, 300, 6001)).min() + 1e-12
