"""Renders an exercise's statement and worked solution."""

from collections.abc import Container, Iterable
from fractions import Fraction

from markupsafe import Markup

from calc.exercises.exercise import (
    ChoiceQuestion,
    Exercise,
    ExerciseTable,
    NumericQuestion,
    TabulatedStep,
    Text,
    list_steps,
)
from calc.exercises.key import evaluate_formula
from calc.exercises.rendering.text import format_text, select_decimal_count
from calc.exercises.rounding_tolerance import to_thousandths
from calc.metrics.binary import compute_metric
from calc.metrics.expression import Bindings, Expression, Quotient
from calc.metrics.matrix import CELL_BY_ID, CELLS, Matrix
from calc.metrics.values import Missing, Number
from calc.text import numbers
from calc.ui.formula import render_steps
from calc.ui.layout import render_note
from calc.ui.markup import Attribute, Child, join, tag
from calc.ui.matrix import render_cell_name, render_matrix, render_matrix_table
from calc.ui.metric import format_interpretation, render_metric_card, render_tile, render_tiles

_ROLES = {
    (True, True): "numerador y denom.",
    (True, False): "numerador",
    (False, True): "denominador",
}
_MAX_DENOMINATOR = 10_000


def render_table(table: ExerciseTable, **attributes: Attribute) -> Markup:
    head = tag("tr", [tag("th", name, scope="col") for name in table.header])
    rows = [
        tag(
            "tr",
            tag("th", format_text(first), scope="row"),
            [tag("td", format_text(x)) for x in rest],
        )
        for first, *rest in table.rows
    ]
    return tag("table", tag("thead", head), tag("tbody", rows), **attributes)


def _render_matrix(exercise: Exercise) -> Child:
    return exercise.matrix and render_matrix(exercise.matrix, exercise.classes, as_results=False)


def render_data(exercise: Exercise) -> Child:
    """Render the table or matrix that accompanies the statement, if any."""
    if exercise.table:
        return render_table(exercise.table, class_="data exercise__table", aria_label="Datos")
    return None if exercise.derivation else _render_matrix(exercise)


def render_statement(exercise: Exercise) -> Markup:
    return join(
        tag("p", exercise.title, class_="exercise__title") if exercise.title else None,
        tag("p", format_text(exercise.statement), class_="exercise__text")
        if exercise.statement
        else None,
        render_note("Empieza por deducir la matriz.")
        if exercise.derivation
        else render_data(exercise),
    )


def _render_highlighted_matrix(
    matrix: Matrix,
    classes: tuple[str, str],
    numerator_ids: Container[str],
    denominator_ids: Container[str],
) -> Markup:
    contents: dict[str, Child] = {}
    for cell, count in zip(CELLS, matrix, strict=True):
        role = _ROLES.get((cell.id in numerator_ids, cell.id in denominator_ids))
        displayed = "?" if count is None else numbers.format_compact(count)
        label = tag("small", role, class_="role") if role else None
        contents[cell.id] = render_cell_name(cell.id), " ", displayed, label
    return tag("div", render_matrix_table(contents, classes), class_="marked")


def _has_large_denominator(value: Number) -> bool:
    """Return whether `value` is more legible as a decimal than as a fraction."""
    return value.as_integer_ratio()[1] > _MAX_DENOMINATOR


def _render_formula_steps(formula: Expression, bindings: Bindings) -> Markup:
    steps = list_steps(formula)
    known = {**bindings, **{step.key: evaluate_formula(step, bindings) for step in steps}}
    tabulated_keys = {step.key for step in steps if isinstance(step, TabulatedStep)}
    displayed = {
        key: Fraction(to_thousandths(value), 1000)
        if key in tabulated_keys or _has_large_denominator(value)
        else Fraction(value)
        for key, value in known.items()
        if not isinstance(value, Missing)
    }
    result = evaluate_formula(formula, bindings)
    if not isinstance(result, Missing) and _has_large_denominator(result):
        result = float(result)
    return render_steps(formula, displayed, result)


def render_calculation(exercise: Exercise, formula: Expression, bindings: Bindings) -> Markup:
    """Render the steps of `formula` and, for a ratio of matrix cells, the cells that it uses."""
    cells = None
    uses_only_cells = formula.symbols <= CELL_BY_ID.keys() and not list_steps(formula)
    if exercise.matrix and uses_only_cells and isinstance(formula, Quotient):
        numerator_ids, denominator_ids = (part.symbols for part in formula.operands)
        cells = _render_highlighted_matrix(
            exercise.matrix, exercise.classes, numerator_ids, denominator_ids
        )
    return join(_render_formula_steps(formula, bindings), cells)


def _render_list(texts: Iterable[Text]) -> Child:
    items = [tag("li", format_text(text)) for text in texts]
    return tag("ul", items, class_="derivation") if items else None


def _render_full_calculation(exercise: Exercise, question: NumericQuestion) -> Child:
    """Render the steps of `question`, including intermediate results that no other question asks
    for.
    """
    bindings, question_ids = dict(exercise.bindings), {item.id for item in exercise.questions}
    steps = list_steps(question.formula)
    # A step that another question asks for is derived there, with the steps that lead to it.
    derived_elsewhere = {
        inner for step in steps if step.key in question_ids for inner in list_steps(step)
    }
    intermediate_steps = [
        tag(
            "div",
            tag("b", step.label, ":"),
            _render_formula_steps(step.formula, bindings),
            class_="step",
        )
        for step in steps
        if step not in derived_elsewhere
    ]
    return (
        _render_list(question.preliminary_steps),
        intermediate_steps,
        render_calculation(exercise, question.formula, bindings),
    )


def render_correct_calculation(exercise: Exercise, question: NumericQuestion) -> Markup:
    interpretation = None
    if question.metric and exercise.matrix:
        interpretation = render_note(
            format_interpretation(question.metric, compute_metric(question.metric, exercise.matrix))
        )
    return join(
        _render_list(exercise.derivation),
        _render_full_calculation(exercise, question),
        interpretation,
    )


def _render_solution_tile(exercise: Exercise, question: NumericQuestion | ChoiceQuestion) -> Child:
    if isinstance(question, ChoiceQuestion):
        correct_option = question.correct_option
        answer = tag(
            "p",
            tag("b", format_text(correct_option.label).removesuffix("."), ". "),
            format_text(correct_option.explanation),
        )
        prompt = tag("p", format_text(question.prompt)) if question.prompt else None
        return tag("div", prompt, answer, class_="tile")
    if question.metric and exercise.matrix:
        return render_metric_card(question.metric, exercise.matrix)
    value = evaluate_formula(question.formula, dict(exercise.bindings))
    displayed = numbers.format_approximate(value, select_decimal_count(question, value))
    return render_tile(
        question.id,
        format_text(question.label),
        value,
        _render_full_calculation(exercise, question),
        content=displayed,
    )


def render_derivation(exercise: Exercise) -> Child:
    """Render the matrix and how it follows from the statement, unless the statement shows it."""
    return exercise.derivation and (_render_list(exercise.derivation), _render_matrix(exercise))


def render_solution(exercise: Exercise) -> Markup:
    tiles = [_render_solution_tile(exercise, question) for question in exercise.questions]
    return join(render_derivation(exercise), render_tiles(tiles, wide=True))
