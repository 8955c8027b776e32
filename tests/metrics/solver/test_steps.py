import random
from collections import Counter
from fractions import Fraction

import pytest

from calc.metrics.solver import rules
from calc.metrics.solver.constraints import has_scale
from calc.metrics.solver.quantities import COUNTS, TABLE_IDS
from calc.metrics.solver.solution import solve_exact
from calc.metrics.solver.steps import ASSUMED_SIZE, derive_rates, derive_table, select_base
from tests.support.solver_problems import build_data, compute_quantities, sample_data


def derive_steps(data):
    solution = solve_exact(data)
    base = None if has_scale(data) else select_base(solution.tables, data)
    return solution.status, base, derive_table(solution.tables, data, base)


def test_every_rule_is_an_identity():
    values = compute_quantities(17, 29, 5, 131)
    youden = Fraction(17, 22) - Fraction(29, 160)
    values |= {"youden": youden, "balanced_accuracy": (youden + 1) / 2}
    values["diagnostic_or"] = Fraction(17 * 131, 29 * 5)
    groups = [rules.MARGIN_RULES, rules.DIAGONAL_RULES, rules.RATIO_RULES, rules.RATE_RULES]
    for group in (*groups, *rules.COUNT_RULES_BY_RATE.values()):
        for target, formula in group:
            assert formula.evaluate(values) == values[target], target


@pytest.mark.parametrize("smallest_cell", [0, 1])
def test_steps_use_only_earlier_values_and_match_the_source_table(smallest_cell):
    rng, kinds = random.Random(smallest_cell), Counter()
    for _ in range(400):
        table = [rng.choice((smallest_cell, rng.randint(1, 500), 12)) for _ in range(4)]
        data = sample_data(rng, table, rng.randint(1, 5))
        status, base, (steps, values) = derive_steps(data)
        expected = compute_quantities(*table)
        if base and not expected[base]:
            continue
        scale = ASSUMED_SIZE / expected[base] if base else 1
        expected |= {key: expected[key] * scale for key in COUNTS}
        assert values.items() <= expected.items(), data
        assert status != "unique" or values.keys() >= set(TABLE_IDS), data
        available, x = {datum.quantity for datum in data}, 0
        for step in steps:
            assert step.operands.keys() <= available, data
            x = expected[step.target] if step.kind == "unknown" else x
            assert step.value.constant + step.value.slope * x == expected[step.target], data
            available.add(step.target)
            has_ratio = any(datum.quantity.startswith("lr_") for datum in data)
            kinds[step.kind, "ratio" if has_ratio else status] += 1
        for key, step in derive_rates(values).items():
            assert expected.get(key, step.value.constant) == step.value.constant, data
    assert kinds["equation", "unique"] > 10
    assert kinds["system", "unique"] == 0


def test_a_forward_problem_is_solved_in_textbook_order():
    *_, (steps, _) = derive_steps(build_data(recall="0.9", specificity="0.95", prevalence="0.01"))
    order = "total positives negatives tp fn tn fp predicted_positives predicted_negatives"
    assert [step.target for step in steps] == order.split()


def test_one_cell_is_named_x_where_no_single_formula_applies():
    *_, (steps, _) = derive_steps(build_data(precision="0.4", npv="0.95", prevalence="0.1"))
    assert [step.kind for step in steps if step.kind != "formula"] == [
        "assume",
        "unknown",
        "equation",
    ]
