"""The guide to choosing a metric: up to four questions, and what to report."""

from markupsafe import Markup

from calc.lessons.guide.recommendations import (
    CLASS_COUNT,
    COSTLIER_ERROR,
    GUIDE_QUESTIONS,
    GuideQuestion,
    Recommendation,
    select_recommendations,
)
from calc.ui.calculator import Calculator
from calc.ui.fields import render_button_row, render_field_error, render_preset_button
from calc.ui.form import Form
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_projected,
    render_results,
    render_unprojected,
    render_with_readout,
)
from calc.ui.markup import Child, tag


def render_recommended_link(recommendation: Recommendation) -> Markup:
    href = f"../{recommendation.calculator_path}#calculadora"
    return tag("a", recommendation.calculator_name, href=href)


def _select_recommendations(form: Form) -> list[Recommendation]:
    return select_recommendations({field.name: form[field] for field, _ in GUIDE_QUESTIONS})


def _render_question(form: Form, question: GuideQuestion) -> Child:
    field, answers = question
    buttons = [
        render_preset_button(form, label, {field.name: value}) for value, label in answers.items()
    ]
    return tag(
        "div",
        tag("p", field.label, class_="guide__question"),
        render_button_row(buttons, field.label),
        render_field_error(form, field),
        id=form.get_element_id(field.name),
    )


def _render_recommendation(recommendation: Recommendation, lead_in: str) -> Markup:
    return tag(
        "div",
        tag("p", tag("small", lead_in), " ", tag("b", recommendation.metrics)),
        render_unprojected(tag("p", recommendation.reason)),
        tag("p", tag("b", "Te engañaría. "), recommendation.pitfall),
        render_unprojected(tag("p", "Calculadora: ", render_recommended_link(recommendation))),
        class_="guide__recommendation",
    )


def _render_recommendations(form: Form) -> Child:
    main, *others = _select_recommendations(form)
    return (
        _render_recommendation(main, "Tu métrica"),
        [_render_recommendation(other, "Añade") for other in others],
        render_announcement(" ".join(f"{each.metrics}." for each in (main, *others))),
    )


def _format_readout(form: Form) -> dict[str, str]:
    return {"Tu métrica": _select_recommendations(form)[0].metrics.partition(",")[0]}


def _render_view(form: Form) -> Child:
    asks_about_errors = form.get(CLASS_COUNT.field) == "dos" or not form.get(COSTLIER_ERROR.field)
    questions = [
        _render_question(form, question)
        for question in GUIDE_QUESTIONS
        if asks_about_errors or question is not COSTLIER_ERROR
    ]
    return render_columns(
        render_with_readout(form, _format_readout, render_projected("left", questions)),
        render_projected("right", render_results(form, _render_recommendations)),
    )


CALCULATOR = Calculator(
    "Tu problema, en cuatro preguntas", tuple(field for field, _ in GUIDE_QUESTIONS), _render_view
)
