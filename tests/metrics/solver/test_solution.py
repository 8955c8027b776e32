import math
import random
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linprog

from calc.metrics.solver.cone import Cone
from calc.metrics.solver.estimates import UNDEFINED, UNKNOWN, estimate_costs, estimate_quantities
from calc.metrics.solver.quantities import CELL_IDS, COUNTS, QUOTIENTS, Datum
from calc.metrics.solver.solution import (
    SearchTooLargeError,
    find_missing_quantities,
    solve_exact,
    solve_rounded,
)
from tests.support.solver_problems import build_data, compute_quantities, sample_data


@cache
def list_tables(total):
    """Return every integer table of `total` cases with its quantities."""
    cells = [each for each in product(range(total + 1), repeat=3) if sum(each) <= total]
    tables = [(*each, total - sum(each)) for each in cells]
    return [(table, compute_quantities(*table)) for table in tables]


def fits(values, data):
    return all(
        key in values and value - tolerance <= values[key] <= value + tolerance
        for key, value, tolerance in data
    )


def estimate_data(**texts):
    solution = solve_exact(build_data(**texts))
    return solution.status, estimate_quantities(solution.tables)


def round_datum(datum, decimals):
    if datum.quantity in COUNTS:
        return datum
    return Datum(datum.quantity, round(datum.value, decimals), Fraction(1, 2 * 10**decimals))


def test_every_integer_table_that_fits_is_within_the_estimates():
    rng, statuses = random.Random(1), set()
    tables = [entry for total in range(8) for entry in list_tables(total)]
    for _ in range(200):
        data = sample_data(rng, rng.choice(tables)[0], rng.randint(1, 5))
        solution = solve_exact(data)
        statuses.add(solution.status)
        estimates = estimate_quantities(solution.tables)
        for values in [values for _, values in tables if fits(values, data)][:25]:
            for key in QUOTIENTS.keys() | values.keys():
                value, bounds = estimates[key]
                if value != UNKNOWN:
                    assert values.get(key, UNDEFINED) == value, (data, key)
                elif bounds and key in values:
                    assert bounds.low <= values[key] <= bounds.high, (data, key)
    assert statuses == {"unique", "partial"}


def test_feasibility_and_cell_ranges_match_linear_programming():
    rng, statuses = random.Random(2), set()
    for _ in range(60):
        tables = [[rng.randint(1, 30) for _ in range(4)] for _ in range(2)]
        mixed = [*sample_data(rng, tables[0], 2, with_ratios=False)]
        mixed += sample_data(rng, tables[1], rng.randint(0, 2), with_ratios=False)
        data = (*{datum.quantity: datum for datum in mixed}.values(), Datum("total", Fraction(70)))
        forms = [(*map(np.array, QUOTIENTS[key]), float(value)) for key, value, _ in data]
        rows = np.array([above - value * below for above, below, value in forms])
        denominators = -np.array([below for _, below, _ in forms])
        # Each denominator is at least 1e-5, so that its rate is defined.
        problem = denominators[:, :4], -denominators[:, 4] - 1e-5, rows[:, :4], -rows[:, 4]
        solution = solve_exact(data)
        statuses.add(solution.status)
        assert (solution.status == "impossible") == (linprog([0] * 4, *problem).status == 2), data
        for cell, axis in zip(CELL_IDS, np.eye(4), strict=True):
            if solution.status != "impossible":
                expected = linprog(axis, *problem).fun, -linprog(-axis, *problem).fun
                actual = tuple(map(float, solution.tables.find_bounds(COUNTS[cell])))
                assert actual == pytest.approx(expected, abs=0.01), data
    assert statuses == {"unique", "partial", "impossible"}


def test_rounded_tables_and_conflicts_match_brute_force():
    rng, statuses = random.Random(3), set()
    for _ in range(120):
        total = rng.choice((9, 14))
        sources = [rng.choice(list_tables(total))[0] for _ in range(2)]
        exact = sample_data(rng, sources[0], 3) + sample_data(rng, sources[1], rng.randint(0, 1))
        data = {datum.quantity: round_datum(datum, rng.randint(1, 2)) for datum in exact}
        data.pop("total", None)
        data = (*data.values(), Datum("total", Fraction(total)))
        expected = [table for table, values in list_tables(total) if fits(values, data)]
        solution = solve_rounded(data)
        statuses.add(solution.status)
        assert [table[:4] for table in solution.tables.points] == expected, data
        assert solution.status == ("impossible", "unique", "several")[min(len(expected), 2)]
        if conflict := solution.conflict:
            assert not any(fits(values, conflict) for _, values in list_tables(total))
            for subset in combinations(data[:-1], max(len(conflict) - 2, 0)):
                subset = (*subset, data[-1])
                assert any(fits(values, subset) for _, values in list_tables(total)), data
    assert statuses == {"unique", "several", "impossible"}


def test_exact_conflict_is_impossible_and_no_smaller_subset_is():
    rng, sizes = random.Random(4), set()
    for _ in range(80):
        table = [rng.randint(0, 40) for _ in range(4)]
        first, *others = sample_data(rng, table, 7)
        data = (first._replace(value=first.value * Fraction(9, 10)), *others)
        if conflict := solve_exact(data).conflict:
            sizes.add(len(conflict))
            assert data[0] in conflict
            assert solve_exact(conflict).status == "impossible"
            subsets = combinations(data, len(conflict) - 1)
            assert not any(solve_exact(subset).conflict for subset in subsets)
    assert sizes >= {2, 3, 4}


def test_conflict_among_all_quantities_has_no_spare_datum():
    values = compute_quantities(17, 29, 5, 131) | {"f1": Fraction(1, 7)}
    conflict = solve_exact(build_data(**values)).conflict
    assert Datum("f1", Fraction(1, 7)) in conflict
    assert not any(solve_exact(rest).conflict for rest in combinations(conflict, len(conflict) - 1))


def test_missing_quantities_fix_the_table():
    rng = random.Random(5)
    for _ in range(100):
        table = [rng.randint(1, 10**6) for _ in range(4)]
        data = sample_data(rng, table, rng.randint(0, 3))
        if solve_exact(data).status == "partial":
            values = compute_quantities(*table)
            added = build_data(**{key: values[key] for key in find_missing_quantities(data)})
            assert solve_exact(data + added).status == "unique", data
            assert solve_exact(data + added[:-1]).status == "partial", data


def test_non_negativity_fixes_a_table_and_rules_one_out():
    status, estimates = estimate_data(total=100, positives=30, correct=100)
    assert (status, [estimates[cell].value for cell in CELL_IDS]) == ("unique", [30, 0, 0, 70])
    data = build_data(total=500, prevalence="0.1", recall="0.9", accuracy="0.05")
    assert solve_exact(data).conflict == data[1:]


def test_a_stated_rate_needs_a_positive_denominator():
    data = build_data(total=10, positives=0, recall="0.5")
    assert solve_exact(data).conflict == data[1:]
    assert estimate_data(total=10, positives=0)[1]["recall"].value == UNDEFINED


def test_a_rate_that_may_be_zero_over_zero_is_not_fixed():
    assert estimate_data(fp=0)[1]["precision"] == (UNKNOWN, (1, 1))
    assert estimate_data(fp=0, tp=3)[1]["precision"].value == 1
    assert estimate_data(fp=0, tp=3, fn=1)[1]["lr_positive"] == (UNKNOWN, (math.inf, math.inf))
    assert estimate_data(fp=0, tp=3, fn=1, tn=2)[1]["lr_positive"].value == math.inf


@pytest.mark.parametrize(
    ("texts", "quantity", "expected"),
    [
        ({"lr_positive": 6, "lr_negative": "2/17"}, "specificity", "0.85"),
        ({"lr_positive": 6, "tp": 90, "fn": 10}, "specificity", "0.85"),
        ({"lr_negative": "2/17", "fpr": "0.15"}, "recall", "0.9"),
        ({"lr_positive": 6, "prevalence": "0.1"}, "precision", "0.4"),
        ({"lr_positive": 6, "precision": "0.4"}, "prevalence", "0.1"),
        ({"lr_negative": 0}, "recall", "1"),
    ],
)
def test_likelihood_ratios_fix_rates(texts, quantity, expected):
    assert estimate_data(**texts)[1][quantity].value == Fraction(expected)


@pytest.mark.parametrize(
    "texts",
    [
        {"lr_positive": 3, "lr_negative": 2},
        {"lr_positive": 3, "lr_negative": 3},
        {"lr_positive": 1, "lr_negative": "0.5"},
        {"lr_positive": 20, "specificity": "0.9"},
        {"lr_positive": 20, "fp": 0},
    ],
)
def test_impossible_likelihood_ratios(texts):
    assert solve_exact(build_data(**texts)).conflict == build_data(**texts)


def test_a_nonlinear_ratio_is_reported_as_unused():
    data = build_data(lr_positive=6, accuracy="0.8")
    assert solve_exact(data).unused == data[:1]


def test_rounding_includes_both_halves():
    for value in ("0.12", "0.13"):
        data = (*build_data(positives=8, negatives=0), round_datum(*build_data(recall=value), 2))
        assert solve_rounded(data).tables.points == [(1, 0, 7, 0, 1)]


def test_rounded_data_without_a_total_are_partial_or_impossible():
    recall = round_datum(*build_data(recall="0.8545"), 4)
    assert solve_rounded((*build_data(positives=55), recall)).status == "partial"
    assert solve_rounded((*build_data(positives=100), recall)).status == "impossible"


def test_counting_stops_past_a_thousand_tables():
    solution = solve_rounded(
        (*build_data(total=10**4), round_datum(*build_data(recall="0.8545"), 4))
    )
    assert (solution.status, type(solution.tables)) == ("several", Cone)


def test_an_oversized_search_names_the_count_that_narrows_it():
    rates = build_data(recall=Fraction(1234567, 7654321), specificity=Fraction(7654321, 9876543))
    with pytest.raises(SearchTooLargeError) as error:
        solve_rounded((*build_data(total=10**9), *rates))
    assert error.value.quantity == "positives"


def test_costs_with_gains_have_signed_ranges():
    costs = [Fraction(text) for text in ("-1.5", "1", "100", "0")]
    total_cost, _ = estimate_costs(solve_exact(build_data(positives=10, fp=4)).tables, costs)
    assert total_cost == (UNKNOWN, (-11, 1004))
    total_cost, _ = estimate_costs(solve_exact(build_data(fn=1, fp=0)).tables, costs)
    assert total_cost == (UNKNOWN, (-math.inf, 100))
