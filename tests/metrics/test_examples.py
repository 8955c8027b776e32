from fractions import Fraction

from calc.metrics.examples import FRAUD_GROUPS, build_fraud_example, build_smooth_example
from calc.metrics.matrix import WORKED_EXAMPLE
from tests.support.chart_fixtures import expand_to_cases


def test_the_table_is_calibrated_and_gives_the_first_lessons_matrix():
    assert all(score == frauds / (frauds + rest) for score, frauds, rest in FRAUD_GROUPS)
    assert build_fraud_example().get_matrix(0.5) == WORKED_EXAMPLE


def test_the_smooth_example_is_calibrated_from_every_threshold_up():
    counts = build_smooth_example()
    scores = expand_to_cases(counts)[1]
    assert counts.prevalence == build_fraud_example().prevalence == Fraction(12, 100)
    assert 200 < len(set(scores)) < 400
    assert max(scores) < 1
    for point in counts.get_operating_points():
        assert abs(point.tp - sum(score for score in scores if score >= point.threshold)) <= 1
