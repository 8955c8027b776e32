"""The formulas that a person applies, one at a time, to complete a table and compute its rates."""

from typing import NamedTuple

from calc.metrics.expression import Expression, Symbol
from calc.metrics.solver.quantities import PROPORTIONS, QUOTIENTS, combine_vectors


class Rule(NamedTuple):
    """The identity `target = formula`, whose symbols are keyed by quantity."""

    target: str
    formula: Expression


def _build_symbols(*quantities: str) -> list[Symbol]:
    return [Symbol(quantity, quantity) for quantity in quantities]


def _build_sum_rules(*sums: tuple[str, str, str]) -> list[Rule]:
    rules = []
    for quantities in sums:
        group, first, second = _build_symbols(*quantities)
        rules += [
            Rule(group.key, first + second),
            Rule(second.key, group - first),
            Rule(first.key, group - second),
        ]
    return rules


_MARGIN_SUMS = (
    ("total", "positives", "negatives"),
    ("positives", "tp", "fn"),
    ("negatives", "fp", "tn"),
    ("predicted_positives", "tp", "fp"),
    ("predicted_negatives", "fn", "tn"),
    ("total", "predicted_positives", "predicted_negatives"),
)
_DIAGONAL_SUMS = (("correct", "tp", "tn"), ("errors", "fp", "fn"), ("total", "correct", "errors"))
MARGIN_RULES, DIAGONAL_RULES = _build_sum_rules(*_MARGIN_SUMS), _build_sum_rules(*_DIAGONAL_SUMS)

_TP, _FP, _FN, _TN, _TOTAL, _ERRORS = _build_symbols("tp", "fp", "fn", "tn", "total", "errors")
_POSITIVES, _PREDICTED_POSITIVES = _build_symbols("positives", "predicted_positives")
_RECALL, _SPECIFICITY, _PREVALENCE = _build_symbols("recall", "specificity", "prevalence")
_PRECISION, _NPV, _F1 = _build_symbols("precision", "npv", "f1")
_LR_POSITIVE, _LR_NEGATIVE = _build_symbols("lr_positive", "lr_negative")


def _build_proportion_rules(quantity: str) -> list[Rule]:
    rate, part, group = _build_symbols(quantity, *PROPORTIONS[quantity])
    return [
        Rule(part.key, rate * group),
        Rule(group.key, part / rate),
        *(
            Rule(group.key, Symbol(rest, rest) / (1 - rate))
            for total, first, second in (*_MARGIN_SUMS, *_DIAGONAL_SUMS)
            for one, rest in ((first, second), (second, first))
            if (total, one) == (group.key, part.key)
        ),
    ]


COUNT_RULES_BY_RATE = {quantity: _build_proportion_rules(quantity) for quantity in PROPORTIONS} | {
    "f1": [
        Rule("tp", _F1 * (_POSITIVES + _PREDICTED_POSITIVES) / 2),
        Rule("errors", 2 * _TP * (1 - _F1) / _F1),
        Rule("tp", _F1 * _ERRORS / (2 * (1 - _F1))),
    ]
}
"""The counts that each known rate gives from other counts."""

RATIO_RULES = [
    Rule("recall", _LR_POSITIVE * (1 - _SPECIFICITY)),
    Rule("recall", 1 - _LR_NEGATIVE * _SPECIFICITY),
    Rule("specificity", 1 - _RECALL / _LR_POSITIVE),
    Rule("specificity", (1 - _RECALL) / _LR_NEGATIVE),
    Rule("specificity", (_LR_POSITIVE - 1) / (_LR_POSITIVE - _LR_NEGATIVE)),
    Rule("precision", _PREVALENCE * _LR_POSITIVE / (1 - _PREVALENCE + _PREVALENCE * _LR_POSITIVE)),
    Rule("npv", (1 - _PREVALENCE) / (1 - _PREVALENCE + _PREVALENCE * _LR_NEGATIVE)),
    Rule("prevalence", _PRECISION / (_PRECISION + (1 - _PRECISION) * _LR_POSITIVE)),
    Rule("prevalence", (1 - _NPV) / (1 - _NPV + _LR_NEGATIVE * _NPV)),
]
"""The rates that a stated likelihood ratio gives from another rate."""

RATE_RULES = [
    Rule("accuracy", (_TP + _TN) / _TOTAL),
    Rule("error_rate", (_FP + _FN) / _TOTAL),
    *(
        Rule(quantity, Symbol(part, part) / Symbol(group, group))
        for quantity, (part, group) in PROPORTIONS.items()
    ),
    *(
        Rule(quantity, 1 - Symbol(other, other))
        for quantity in PROPORTIONS
        for other in PROPORTIONS
        if QUOTIENTS[other][1]
        == QUOTIENTS[quantity][1]
        == combine_vectors(1, QUOTIENTS[quantity][0], 1, QUOTIENTS[other][0])
    ),
    Rule("f1", 2 * _TP / (2 * _TP + _FP + _FN)),
    Rule("f1", 2 * _PRECISION * _RECALL / (_PRECISION + _RECALL)),
    Rule("f1", 2 * _TP / (2 * _TP + _ERRORS)),
    Rule("recall", _F1 * _PRECISION / (2 * _PRECISION - _F1)),
    Rule("precision", _F1 * _RECALL / (2 * _RECALL - _F1)),
    Rule("lr_positive", _RECALL / (1 - _SPECIFICITY)),
    Rule("lr_negative", (1 - _RECALL) / _SPECIFICITY),
    Rule("balanced_accuracy", (_RECALL + _SPECIFICITY) / 2),
    Rule("youden", _RECALL + _SPECIFICITY - 1),
    Rule("diagnostic_or", _LR_POSITIVE / _LR_NEGATIVE),
]
"""The definitions of the rates, in order of preference."""
