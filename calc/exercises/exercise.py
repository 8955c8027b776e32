"""The exercise model. Grading and rendering depend only on these records, never on a topic."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from calc.metrics.binary import BinaryMetric
from calc.metrics.expression import Bindings, Expression, Symbol
from calc.metrics.matrix import Matrix
from calc.metrics.values import Exact, Number

if TYPE_CHECKING:
    from random import Random

INTUITION_ANCHOR, FORMULA_ANCHOR, ERRORS_ANCHOR = "#intuicion", "#formula", "#errores-frecuentes"


class TextTemplate(NamedTuple):
    """A format string whose numbers are formatted at render time, once the decimal mark is
    known.
    """

    template: str
    values: tuple[tuple[str, str | Exact], ...]


type Text = str | TextTemplate


def build_text(template: str, **values: str | Exact) -> TextTemplate:
    """Bind `values` to `template`. `{rate:%}` formats a percentage, and `{text:prose}` converts the
    decimal points inside a string.
    """
    return TextTemplate(template, tuple(values.items()))


def build_bindings(**values: Exact) -> tuple[tuple[str, Exact], ...]:
    return tuple(values.items())


class IntermediateStep(Symbol):
    """A named intermediate result of a formula.

    If `key` is the id of an earlier question, the student's answer to that question can be
    bound in its place, which is how an error is carried forward.
    """

    def __init__(self, key: str, label: str, formula: Expression) -> None:
        super().__init__(key, label)
        self.formula, self.symbols = formula, formula.symbols

    def evaluate(self, bindings: Bindings) -> Number:
        return bindings[self.key] if self.key in bindings else self.formula.evaluate(bindings)


class TabulatedStep(IntermediateStep):
    """A step that a printed table limits to two decimals, such as a z-score. Only
    `list_table_bindings` rounds it.
    """


def list_steps(formula: Expression) -> list[IntermediateStep]:
    """Return the distinct steps of `formula` in evaluation order."""
    if isinstance(formula, IntermediateStep):
        return [*list_steps(formula.formula), formula]
    return list(dict.fromkeys(step for part in formula.operands for step in list_steps(part)))


class Mistake(NamedTuple):
    formula: Expression
    name: str
    """Completes the sentence «Coincide con…»."""
    explanation: str
    section: str = FORMULA_ANCHOR
    """The section that explains it: an anchor in the exercise's lesson, or a path and anchor in
    another.
    """


class NumericQuestion(NamedTuple):
    id: str
    label: Text
    formula: Expression
    mistakes: tuple[Mistake, ...]
    """In descending order of likelihood."""
    alternative_formulas: tuple[Expression, ...] = ()
    """Equivalent formulas, which round at different points when computed by hand."""
    is_proportion: bool = True
    """Whether the answer lies between 0 and 1."""
    preliminary_steps: tuple[Text, ...] = ()
    """How the formula's inputs follow from the statement."""
    metric: BinaryMetric | None = None
    """The metric of the exercise's matrix that the question asks for, if any."""
    control_suffix: str = ""
    """The suffix after `r_` in the control's name. Defaults to `id`."""
    standard_routes: tuple[Expression, ...] = ()
    """Equivalent formulas that the lesson does not teach. They have many operations, so they are
    accepted only with their named steps rounded, not with any mix of roundings.
    """


class ChoiceOption(NamedTuple):
    key: str
    label: Text
    explanation: Text
    """Why the option is correct or incorrect."""
    link: str = ""
    """The URL of a page that demonstrates `explanation`, relative to the site's root."""


class ChoiceQuestion(NamedTuple):
    id: str
    label: str
    prompt: Text
    """Empty if the exercise's statement asks the question."""
    options: tuple[ChoiceOption, ...]
    correct_key: str
    section: str = INTUITION_ANCHOR

    @property
    def correct_option(self) -> ChoiceOption:
        return next(option for option in self.options if option.key == self.correct_key)


class ErrorPattern(NamedTuple):
    """A note shown when each question id in `answers` is answered with the formula paired with
    it.
    """

    answers: tuple[tuple[str, Expression], ...]
    note: str


class ExerciseTable(NamedTuple):
    """The first cell of each row is its row header."""

    header: tuple[str, ...]
    rows: tuple[tuple[str | Exact, ...], ...]


class Exercise(NamedTuple):
    lesson_path: str
    """The lesson's path, relative to the site's root."""
    title: str
    statement: Text
    bindings: tuple[tuple[str, Exact], ...]
    """The values of the symbols in the questions' formulas."""
    questions: tuple[NumericQuestion | ChoiceQuestion, ...]
    link_parameters: tuple[tuple[str, str], ...]
    """The URL parameters that load the exercise's numbers in the lesson's calculator."""
    table: ExerciseTable | None = None
    matrix: Matrix | None = None
    classes: tuple[str, str] = ("positivo", "negativo")
    derivation: tuple[str, ...] = ()
    """How the matrix follows from the statement. If empty, the matrix is displayed instead."""
    patterns: tuple[ErrorPattern, ...] = ()
    may_lack_data: bool = False
    """Whether exercises of this kind can have «no se puede saber» as an answer."""
    is_synthetic: bool = True

    @property
    def has_numeric_questions(self) -> bool:
        return any(isinstance(question, NumericQuestion) for question in self.questions)

    def resolve_section_url(self, section: str) -> str:
        """Return the URL of `section`, relative to the site's root."""
        return self.lesson_path + section if section.startswith("#") else section


type RandomGenerator = Random
type VariantEntry = tuple[str, Sequence[int]]
"""A frozen variant: a key, whose first letter is the scenario, and integers."""


def classify_by_shape(key: str, numbers: Sequence[int]) -> Hashable:
    """Return the part of `key` after the scenario's letter, and the length of `numbers`."""
    return key[1:], len(numbers)


class Topic(NamedTuple):
    build_exercise: Callable[[str, Sequence[int]], Exercise]
    sample_entry: Callable[[RandomGenerator, int], VariantEntry | None] | None
    """Propose the entry at an index, or return `None` to reject the sample. Only
    `calc.publish.new_variants` calls it. It is `None` for a topic that is not generated.
    """
    example_entry: str
    """The serialized entry of the lesson's own exercise."""
    entries: Sequence[str]
    """Serialized entries. Teachers assign them by number, so this list is append-only."""
    classify_entry: Callable[[str, Sequence[int]], Hashable] = classify_by_shape
    """Return an entry's kind of statement, which all the versions of an exam share."""
