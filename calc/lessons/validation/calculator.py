"""Simulation of selection bias: select the best of several random models, then evaluate it on
new cases.
"""

from collections.abc import Callable
from fractions import Fraction

from calc.lessons.shared.snippet import render_python_snippet
from calc.lessons.validation import selection_chart
from calc.metrics.sampling import sample_binomial
from calc.metrics.selection_bias import compute_expected_best_accuracy, compute_max_tail_probability
from calc.metrics.values import Missing
from calc.text import numbers
from calc.text.errors import InputError
from calc.text.number_parsing import parse_count
from calc.text.wording import format_count
from calc.ui.calculator import Calculator
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.fields import render_button, render_button_row, render_field_error
from calc.ui.form import Field, Form
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
)
from calc.ui.markup import Child, tag
from calc.ui.metric import render_result, render_tile, render_tiles
from calc.ui.sliders import (
    SliderSteps,
    apply_slider_edit,
    render_chart_container,
    render_slider_field,
)

MAX_MODELS, MAX_CASES = 200, 5000
_MAX_REPEATS = 10**6
_NOT_MEASURED = Missing("unknown", "aún no se ha medido")


def _build_count_parser(minimum: int, maximum: int) -> Callable[[str], int]:
    def parse_bounded_count(text: str) -> int:
        if not minimum <= (count := parse_count(text)) <= maximum:
            raise InputError(f"Debe estar entre {minimum} y {numbers.format_integer(maximum)}.")
        return count

    return parse_bounded_count


MODELS = Field("modelos", "Modelos que pruebas", _build_count_parser(1, MAX_MODELS), "20")
CASES = Field("casos", "Casos para elegir", _build_count_parser(1, MAX_CASES), "50")
ROUND = Field("tanda", "Tanda de modelos", _build_count_parser(1, _MAX_REPEATS), "1")
RETEST = Field("nuevos", "Tanda de casos nuevos", _build_count_parser(0, _MAX_REPEATS), "0")

_STOPS = {
    MODELS.name: SliderSteps(map(str, (1, 2, 3, 5, 10, 20, 30, 50, 100, MAX_MODELS))),
    CASES.name: SliderSteps(map(str, (10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, MAX_CASES))),
}


def _sample_correct_counts(form: Form, retest: int = 0) -> list[int]:
    """Return each model's number of correct predictions on the selection set (`retest` 0) or on
    test set number `retest`.
    """
    # The offset of 5 selects a typical first round, which the lesson's example quotes.
    seed = (form[ROUND] + 5) * 2**32 + retest * MAX_MODELS
    return sample_binomial(form[CASES], 1, seed, form[MODELS])


def _sample_retest_counts(form: Form) -> list[int] | None:
    return _sample_correct_counts(form, form[RETEST]) if form[RETEST] else None


def draw_key_picture(form: Form) -> Drawing:
    return selection_chart.draw_selection_chart(
        form[CASES], _sample_correct_counts(form), _sample_correct_counts(form, retest=1)
    )


def _render_current_round(form: Form) -> Child:
    return render_figure(
        selection_chart.draw_selection_chart(
            form[CASES], _sample_correct_counts(form), _sample_retest_counts(form)
        )
    )


def _render_best_model(form: Form) -> Child:
    correct_counts, retest_counts, cases = (
        _sample_correct_counts(form),
        _sample_retest_counts(form),
        form[CASES],
    )
    best = Fraction(max(correct_counts), cases)
    summary = f"El mejor, al elegirlo: {numbers.format_decimal(best)}."
    if retest_counts:
        retest_accuracy = Fraction(retest_counts[correct_counts.index(max(correct_counts))], cases)
        summary += f" Con casos nuevos: {numbers.format_decimal(retest_accuracy)}."
        retest_tile = render_tile("new_accuracy", "Con casos nuevos", retest_accuracy)
    else:
        retest_tile = render_tile(
            "new_accuracy", "Con casos nuevos", _NOT_MEASURED, content="sin medir"
        )
    return render_tiles(
        render_tile("best_accuracy", "El mejor, al elegir", best), retest_tile
    ), render_announcement(summary)


def _render_expected_accuracy(form: Form) -> Child:
    models, cases, best_count = form[MODELS], form[CASES], max(_sample_correct_counts(form))
    expected = compute_expected_best_accuracy(models, cases)
    single_probability, any_probability = (
        compute_max_tail_probability(best_count, cases, count) for count in (1, models)
    )
    expected_result = render_result(
        "expected_best_accuracy", expected, numbers.format_decimal(expected)
    )
    if models == 1:
        return render_takeaway(
            "Con un solo modelo no eliges nada: saca de media ", expected_result, ", lo que vale."
        )
    return (
        render_takeaway(
            f"El mejor de {models} saca de media ",
            tag("b", expected_result),
            " al elegirlo, y 0.5 con casos nuevos.",
        ),
        render_note(
            f"Un modelo al azar acierta al menos {numbers.format_integer(best_count)} de "
            f"{format_count(cases, 'caso', 'casos')} con probabilidad ",
            render_result("chance_alone", single_probability),
            f". Alguno de los {models}, con probabilidad ",
            render_result("chance_among_all", any_probability),
            ".",
        ),
    )


def _build_snippet(form: Form) -> str:
    return f"""\
import numpy as np
from scipy.stats import binom

modelos, casos = {form[MODELS]}, {form[CASES]}
# Probabilidad de que el mejor pase de 0, 1, 2… aciertos
pasa = 1 - binom.cdf(np.arange(casos), casos, 0.5) ** modelos
print("expected_best_accuracy", pasa.sum() / casos)"""


def _render_view(form: Form) -> Child:
    picture = render_chart_container(
        selection_chart.HEIGHT, render_results(form, _render_current_round, "picture", quiet=True)
    )
    actions = (
        render_button(
            form,
            "Medir con casos nuevos",
            "_medir",
            data_repeats=True,
            class_="button button--primary",
        ),
        render_button(form, "Otros modelos", "_otros", data_repeats=True),
    )
    controls = (
        render_results(form, _render_best_model),
        render_button_row(actions, "Experimento"),
        [render_slider_field(form, field, _STOPS[field.name]) for field in (MODELS, CASES)],
        [render_field_error(form, field) for field in (ROUND, RETEST)],
    )
    snippet_note = (
        "En scikit-learn, ",
        tag("code", "GridSearchCV.best_score_"),
        " es la nota del mejor al elegirlo. La que puedes prometer es ",
        tag("code", "score(X_test, y_test)"),
        ".",
    )
    return (
        render_columns(render_projected("left", picture), render_projected("right", controls)),
        render_projected(
            "right", render_results(form, _render_expected_accuracy, "long-run", quiet=True)
        ),
        render_python_snippet(form, _build_snippet, snippet_note),
    )


def _apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    def increment_counter(field: Field[int]) -> str:
        return str((form.get(field) or 0) % _MAX_REPEATS + 1)

    if name == "_medir":
        return {RETEST.name: increment_counter(RETEST)}
    if name == "_otros":
        return {ROUND.name: increment_counter(ROUND), RETEST.name: RETEST.default}
    return apply_slider_edit(name, value, _STOPS)


CALCULATOR = Calculator(
    "Elige entre modelos inútiles", (MODELS, CASES, ROUND, RETEST), _render_view, _apply_edit
)
