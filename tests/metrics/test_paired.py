import math
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.optimize import minimize_scalar
from scipy.stats import binom, binomtest, norm, t, ttest_1samp

from calc.metrics.paired import (
    PairedTable,
    apply_holm_correction,
    compute_accuracy_difference,
    compute_corrected_t_p,
    compute_difference_interval,
    compute_mcnemar_p,
)
from calc.metrics.values import Missing

any_count = st.integers(0, 15).flatmap(lambda power: st.integers(0, 10**power))


def test_worked_example():
    table = PairedTable(86, 8, 1, 5)
    assert (compute_accuracy_difference(table), compute_mcnemar_p(table)) == (
        Fraction(7, 100),
        Fraction(5, 128),
    )


def test_values_published_with_the_r_package_contingencytables():
    cavo_2012 = PairedTable(59, 6, 16, 80)
    assert compute_difference_interval(cavo_2012) == pytest.approx((-0.1240, -0.0054), abs=5e-5)
    assert float(compute_mcnemar_p(cavo_2012)) == pytest.approx(0.052479, abs=5e-7)


@pytest.mark.parametrize("disagreements", [(0, 0), (4, 4), (0, 1), (10**15, 10**15 - 1)])
def test_an_even_split_gives_exactly_1(disagreements):
    assert compute_mcnemar_p(PairedTable(3, *disagreements, 2)) == 1


@given(st.integers(0, 400), st.integers(1, 400))
def test_p_matches_scipy(only_a, only_b):
    expected = binomtest(only_a, only_a + only_b).pvalue
    actual = compute_mcnemar_p(PairedTable(0, only_a, only_b, 0))
    assert float(actual) == pytest.approx(expected, rel=1e-10, abs=0)


@pytest.mark.parametrize("fewer", [2999, 3001, 500_000, 10**9])
@pytest.mark.parametrize("deviations", [0.05, 1, 2, 6])
def test_p_matches_scipy_with_many_disagreements(fewer, deviations):
    more = fewer + round(deviations * math.sqrt(2 * fewer))
    expected = 2 * binom.cdf(fewer, fewer + more, 0.5)
    assert compute_mcnemar_p(PairedTable(0, more, fewer, 0)) == pytest.approx(
        expected, rel=2e-7, abs=0
    )


def test_p_reaches_the_normal_limit_with_the_largest_counts():
    more, fewer = 10**15, 10**15 - 10**8
    expected = 2 * norm.sf((more - fewer - 1) / math.sqrt(more + fewer))
    assert compute_mcnemar_p(PairedTable(0, more, fewer, 0)) == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize("table", [(86, 8, 1, 5), (4, 9, 3, 16), (50, 0, 0, 0), (10, 0, 6, 2)])
def test_limits_are_where_a_numerical_score_test_turns(table):
    table = PairedTable(*table)
    agreements = table.both + table.neither

    def compute_score_statistic(null_difference):
        def compute_negative_log_likelihood(rate_b):
            rates = (rate_b + null_difference, rate_b, 1 - 2 * rate_b - null_difference)
            counts = (table.only_a, table.only_b, agreements)
            return -sum(n * math.log(rate) for n, rate in zip(counts, rates, strict=True))

        bounds = (max(0, -null_difference), (1 - null_difference) / 2)
        rate_b = minimize_scalar(
            compute_negative_log_likelihood, bounds=bounds, options={"xatol": 1e-12}
        ).x
        return (compute_accuracy_difference(table) - null_difference) / math.sqrt(
            (2 * rate_b + null_difference - null_difference**2) / table.total
        )

    scores = [compute_score_statistic(limit) for limit in compute_difference_interval(table)]
    assert scores == pytest.approx([1.959964, -1.959964], abs=1e-5)


@given(st.tuples(any_count, any_count, any_count, any_count).filter(any))
def test_interval_holds_the_difference_and_mirrors_when_the_models_swap(counts):
    table = PairedTable(*counts)
    low, high = compute_difference_interval(table)
    assert -1 <= low <= compute_accuracy_difference(table) <= high <= 1
    swapped = table._replace(only_a=table.only_b, only_b=table.only_a)
    assert compute_difference_interval(swapped) == (-high, -low)


def test_an_empty_table_has_no_difference():
    empty = PairedTable(0, 0, 0, 0)
    assert (
        compute_accuracy_difference(empty).kind
        == compute_difference_interval(empty).kind
        == "undefined"
    )


def test_holm_keeps_the_order_stops_at_one_and_passes_over_a_missing_test():
    absent = Missing("undefined", "no")
    assert apply_holm_correction([0.0271758, absent, 0.0051456]) == [0.0271758, absent, 0.0102912]
    assert apply_holm_correction([0.02, 0.03, 0.6, 0.7]) == pytest.approx([0.08, 0.09, 1, 1])


@given(st.lists(st.integers(-9, 9), min_size=2, max_size=100), st.sampled_from([0, 1, 50]))
def test_corrected_t_p_matches_scipy(values, shift):
    differences, size = [(value + shift) / 100 for value in values], len(values)
    assume(len(set(values)) > 1)
    statistic = ttest_1samp(differences, 0).statistic / math.sqrt(1 + size / 4)
    expected = 2 * t.sf(abs(statistic), size - 1)
    assert compute_corrected_t_p(differences, 5) == pytest.approx(expected, rel=1e-7, abs=0)
