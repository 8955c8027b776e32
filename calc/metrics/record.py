"""The record that describes a metric. Steps, highlighting, intervals and the glossary read it."""

from typing import Literal, NamedTuple

from calc.metrics.expression import Expression


class Frequency(NamedTuple):
    """The words of the sentence «De cada 10 {population}, 8 {many}»."""

    population: str
    one: str
    many: str


class IntervalRule(NamedTuple):
    """The method of a confidence interval. docs/dev/statistics.md describes each `kind`."""

    kind: Literal["proportion", "jaccard", "log", "mover", "fisher", "logit", "wald"]
    name: str
    """A Spanish noun phrase that can follow «se usó»."""
    numerator: tuple[Expression, ...] = ()
    denominator: tuple[Expression, ...] = ()
    """For "log": the metric is the product of the sums in `numerator` over those in
    `denominator`.
    """


PROPORTION = IntervalRule("proportion", "el método de Wilson")
"""For a formula that divides a sum of cells by a sum that includes them."""
JACCARD = IntervalRule("jaccard", "el método de Wilson sobre el índice de Jaccard")
MOVER = IntervalRule("mover", "el método MOVER sobre intervalos de Wilson")
FISHER = IntervalRule("fisher", "el método delta sobre la z de Fisher")
LOG = IntervalRule("log", "el método logarítmico")
LOGIT = IntervalRule("logit", "la aproximación normal en escala logit")
WALD = IntervalRule("wald", "el método de Wald")


class Metric[Formula](NamedTuple):
    """`formula` is an `Expression` for a metric of one binary matrix, and LaTeX otherwise."""

    id: str
    name: str
    english: str
    aliases: tuple[str, ...]
    question: str
    formula: Formula
    undefined_when: str
    """A Spanish clause that can follow «porque» and «cuando»; empty if it is always defined."""
    interpretation: Frequency | str
    """The plain-language interpretation of a value."""
    sklearn: str
    lesson: str
    """The path and anchor of the section that teaches it."""
    interval: IntervalRule | None = None
    bounds: tuple[float, float] = (0, 1)
    higher_is_better: bool | None = True
