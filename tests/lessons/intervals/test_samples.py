from collections import Counter

from scipy.stats import binom, chisquare

from calc.lessons.intervals.samples import sample_true_positives
from tests.support.rendered import get_values, run


def test_samples_are_binomial():
    drawn = Counter(
        max(true_positives, 4)
        for number in range(500)
        for true_positives in sample_true_positives(12, number)
    )
    probabilities = [binom.cdf(4, 12, 2 / 3), *binom.pmf(range(5, 13), 12, 2 / 3)]
    observed = [drawn[true_positives] for true_positives in range(4, 13)]
    assert (
        chisquare(observed, [probability * 10_000 for probability in probabilities]).pvalue > 0.01
    )


def test_coverage_is_close_to_95_percent():
    covered = sum(
        get_values(run("samples", positivos=1200, tanda=n))["covered"] for n in range(100)
    )
    assert 0.935 < covered / 2000 < 0.965


def test_first_round_has_one_miss_and_button_resamples():
    first, second = run("samples"), run("samples", [("_again", "")])
    assert get_values(first)["covered"] == 19
    assert second.html != first.html
    assert run("samples", **second.link).html == second.html
