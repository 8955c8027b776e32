"""A person's route to the fixed entries of a table: one formula at a time, or one unknown."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from calc.metrics.expression import DivisionByZeroError
from calc.metrics.solver.cone import TableSet
from calc.metrics.solver.estimates import estimate_quotient
from calc.metrics.solver.quantities import (
    CELL_IDS,
    COUNTS,
    LIKELIHOOD_RATIOS,
    PROPORTIONS,
    QUOTIENTS,
    TABLE_IDS,
    Datum,
)
from calc.metrics.solver.rules import (
    COUNT_RULES_BY_RATE,
    DIAGONAL_RULES,
    MARGIN_RULES,
    RATE_RULES,
    RATIO_RULES,
    Rule,
)

ASSUMED_SIZE = 10_000
"""The size given to the total, or to a margin, when the data hold no count."""
_RATIO_RATES = ("recall", "specificity", "prevalence", "precision", "npv")


class Affine(NamedTuple):
    """`constant + slope * x`, where x is the cell that was named as the unknown."""

    constant: Fraction
    slope: Fraction = Fraction(0)


type Known = dict[str, Affine]


class Step(NamedTuple):
    """One line of the solution, which finds that `target` is `value`.

    - `assume`: `target` is given an arbitrary size.
    - `formula`: `rule` is applied to `operands`.
    - `unknown`: `target` is named x.
    - `equation`: both sides of `rule` are known, and are solved for x.
    - `zero`: the single one of `operands` forces `target` to be 0; with none, non-negativity does.
    - `system`: only all the data together give `target`.
    """

    kind: Literal["assume", "formula", "unknown", "equation", "zero", "system"]
    target: str
    value: Affine
    rule: Rule | None = None
    operands: Mapping[str, Affine] = {}
    coefficient: Fraction = Fraction(1)
    """In an `equation`, the positive coefficient of x once its terms are collected."""


class Derivation(NamedTuple):
    steps: tuple[Step, ...]
    values: dict[str, Fraction]
    """The data and every value found, with counts at the assumed size if there is one."""


def _apply_rule(rule: Rule, known: Known) -> Step | None:
    """Return the step, or `None` if an operand is not in `known` or `rule` divides by 0."""
    if not known.keys() >= rule.formula.symbols:
        return None
    operands = {key: known[key] for key in rule.formula.symbols}
    try:
        at_zero = Fraction(rule.formula.evaluate({key: v.constant for key, v in operands.items()}))
        value = Affine(at_zero)
        if any(operand.slope for operand in operands.values()):
            at_one = rule.formula.evaluate({k: v.constant + v.slope for k, v in operands.items()})
            value = Affine(at_zero, Fraction(at_one) - at_zero)
    except DivisionByZeroError:
        return None
    return Step("formula", rule.target, value, rule, operands)


def _find_next_step(rules: Iterable[Rule], known: Known) -> Step | None:
    for rule in rules:
        if rule.target not in known and (step := _apply_rule(rule, known)):
            return step
    return None


def _find_equation(rules: Iterable[Rule], known: Known, cell: str, newest: Step) -> Step | None:
    """Solve for `cell` with a rule that involves `newest` and whose sides differ in slope."""
    used = {newest.target, *newest.operands}
    for rule in rules:
        symbols = rule.formula.symbols
        involves_newest = rule.target == newest.target or newest.target in symbols
        # A rearrangement of the rule that gave `newest` would only say that 0 = 0.
        is_new = involves_newest and not (rule.target in used and symbols <= used)
        if is_new and rule.target in known and (step := _apply_rule(rule, known)):
            left, right = known[rule.target], step.value
            if left.slope != right.slope:
                root = (right.constant - left.constant) / (left.slope - right.slope)
                operands = {**step.operands, rule.target: left}
                coefficient = abs(left.slope - right.slope)
                return Step("equation", cell, Affine(root), rule, operands, coefficient)
    return None


def _prune_steps(groups: Sequence[Sequence[Step]], goals: Iterable[str]) -> list[Step]:
    """Concatenate the `groups` on which `goals` depend. A group's result is its last step's."""
    required, steps = set(goals), list[Step]()
    for group in reversed(groups):
        if group[-1].target in required:
            steps[:0] = group
            internal = {step.target for step in group}
            required |= {key for step in group for key in step.operands} - internal
    return steps


def _solve_with_unknown(rules: Sequence[Rule], known: Known, cell: str) -> list[Step]:
    """Name `cell` x and return the steps to its value, or none if no equation appears."""
    known = dict(known)
    steps: list[Step] = []
    step: Step | None = Step("unknown", cell, Affine(Fraction(0), Fraction(1)))
    while step:
        steps.append(step)
        known[step.target] = step.value
        if equation := _find_equation(rules, known, cell, step):
            return [*_prune_steps([[each] for each in steps], equation.operands), equation]
        step = _find_next_step(rules, known)
    return []


def _compute_difficulty(steps: Sequence[Step]) -> int:
    """Count the steps, and twice more each coefficient that is not a short decimal."""
    coefficients = [number for step in steps[:-1] for number in step.value]
    return len(steps) + 2 * sum(bool(10_000 % number.denominator) for number in coefficients)


def _find_forced_zero(known: Known) -> Step | None:
    """Find an unknown cell inside a count of 0, or excluded by a rate of 0 or 1."""
    for quantity, value in known.items():
        if quantity in QUOTIENTS and value.constant in ((0,) if quantity in COUNTS else (0, 1)):
            for cell, above, below in zip(CELL_IDS, *QUOTIENTS[quantity], strict=False):
                if cell not in known and above != below * value.constant:
                    return Step("zero", cell, Affine(Fraction(0)), None, {quantity: value})
    return None


def _find_indirect_steps(
    rules: Sequence[Rule], known: Known, goals: Mapping[str, Fraction]
) -> list[Step]:
    """Return steps to one more value when no single formula gives any."""
    if step := _find_forced_zero(known):
        return [step]
    pending = [quantity for quantity in goals if quantity not in known]
    for candidates in ([key for key in pending if key in CELL_IDS], [*COUNTS.keys() - known]):
        routes = [
            _solve_with_unknown(rules, known, key) for key in sorted(candidates, reverse=True)
        ]
        if any(routes):
            return min(filter(None, routes), key=_compute_difficulty)
    target = min(pending, key=lambda quantity: goals[quantity] != 0)
    return [Step("system" if goals[target] else "zero", target, Affine(goals[target]))]


def _compute_fixed_counts(tables: TableSet, base: str | None) -> dict[str, Fraction]:
    """Return the fixed table entries. With a `base`, scale them so that it is `ASSUMED_SIZE`."""
    counts = {}
    for quantity in TABLE_IDS:
        numerator, denominator = QUOTIENTS[quantity]
        value = estimate_quotient(tables, numerator, COUNTS[base] if base else denominator).value
        if isinstance(value, Fraction):
            counts[quantity] = value * ASSUMED_SIZE if base else value
    return counts


def select_base(tables: TableSet, data: Sequence[Datum]) -> str | None:
    """Return the count whose assumed size fixes most of the table, preferring the total."""
    total = COUNTS["total"]
    if not tables.can_be_zero(total) and all(
        tables.is_constant(COUNTS[c], total) for c in CELL_IDS
    ):
        return "total"
    denominators = [
        PROPORTIONS[datum.quantity][1] for datum in data if datum.quantity in PROPORTIONS
    ]
    bases = [
        key
        for key in dict.fromkeys(["total", *denominators])
        if not tables.can_be_zero(COUNTS[key])
    ]

    def rank_base(base: str) -> tuple[int, bool, int]:
        counts = _compute_fixed_counts(tables, base).values()
        return len(counts), base == "total", sum(count.is_integer() for count in counts)

    return max(bases, key=rank_base, default=None)


def derive_table(tables: TableSet, data: Sequence[Datum], base: str | None) -> Derivation:
    """Return the steps from the exact `data` to each fixed entry of `tables`, their solution.

    `base` is the count whose size is assumed, if `data` have no scale.
    """
    goals = _compute_fixed_counts(tables, base)
    known = {datum.quantity: Affine(datum.value) for datum in data}
    groups: list[list[Step]] = []
    if base:
        known[base] = Affine(Fraction(ASSUMED_SIZE))
        groups.append([Step("assume", base, known[base])])
    rates, rate_rules = list(known), list[Rule]()
    if known.keys() & LIKELIHOOD_RATIOS:
        rates += _RATIO_RATES
        rate_rules = [*RATIO_RULES, *(rule for rule in RATE_RULES if rule.target in _RATIO_RATES)]
    data_rules = [rule for key in dict.fromkeys(rates) for rule in COUNT_RULES_BY_RATE.get(key, ())]
    count_rules = [*MARGIN_RULES, *data_rules, *DIAGONAL_RULES]
    while not goals.keys() <= known.keys():
        step = _find_next_step(count_rules, known) or _find_next_step(rate_rules, known)
        groups.append([step] if step else _find_indirect_steps(count_rules, known, goals))
        known[groups[-1][-1].target] = groups[-1][-1].value
    values = {quantity: value.constant for quantity, value in known.items()}
    return Derivation(tuple(_prune_steps(groups, goals)), values)


def derive_rates(values: Mapping[str, Fraction]) -> dict[str, Step]:
    """Return a step for each rate that is not in `values` and follows from them by a formula."""
    known = {quantity: Affine(value) for quantity, value in values.items()}
    rules = [*RATE_RULES, *(RATIO_RULES if values.keys() & LIKELIHOOD_RATIOS else ())]
    steps: dict[str, Step] = {}
    previous_count = None
    while len(steps) != previous_count:
        previous_count = len(steps)
        for rule in rules:
            if rule.target not in known and (step := _apply_rule(rule, known)):
                steps[rule.target], known[rule.target] = step, step.value
    return steps
