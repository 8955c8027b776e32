import statistics

import pytest

from tests.predictions.evaluation.simulation import STUDIES, compute_coverage

STUDIES_WITH_UNITS = {"patients", "lesions", "class patients"}
WITHOUT_INTERVAL = {
    "prevalence": {"prevalence", "average_precision"},
    "negatives": {"average_precision"},
    "class survey": {"weighted_f1"},
}


@pytest.mark.parametrize("study", STUDIES)
def test_every_interval_covers_close_to_its_level(study):
    """With 400 samples a coverage has a standard error of 0.011."""
    results = compute_coverage(study, sample_count=400, population_size=100_000)
    coverages = {key: coverage for key, coverage in results.items() if coverage is not None}
    assert results.keys() - coverages.keys() == WITHOUT_INTERVAL.get(study, set())
    minimum, minimum_mean = (0.9, 0.925) if study in STUDIES_WITH_UNITS else (0.915, 0.94)
    assert {key: coverage for key, coverage in coverages.items() if coverage < minimum} == {}
    assert coverages.get("roc_auc", 1) >= 0.92
    assert minimum_mean <= statistics.mean(coverages.values()) <= 0.97
