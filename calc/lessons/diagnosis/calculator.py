"""Calculator of a diagnostic test's metrics, intervals and post-test probabilities."""

from fractions import Fraction
from functools import lru_cache

from calc.lessons.diagnosis import code, nomogram
from calc.lessons.diagnosis.findings import (
    ClinicalEstimate,
    compute_estimates,
    compute_post_test_estimates,
    format_clinical_percentage,
    render_estimate_table,
    render_missing_notes,
)
from calc.lessons.diagnosis.paragraph import format_paragraph
from calc.lessons.diagnosis.two_tests import render_two_tests_table
from calc.lessons.shared.confidence_level import LEVEL
from calc.lessons.shared.echo import format_percentage_hint
from calc.lessons.shared.interval_method import METHOD, METHOD_NAMES, METHODS
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics import binary
from calc.metrics.binary import compute_metric
from calc.metrics.diagnosis import DiagnosticRates
from calc.metrics.matrix import Matrix
from calc.metrics.screening import Screening
from calc.metrics.values import Missing
from calc.parsing.class_names import ClassNames
from calc.text import numbers
from calc.text.number_parsing import parse_proportion
from calc.ui.calculator import Calculator
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.class_names import CLASSES, get_class_names
from calc.ui.count_fields import COUNT_FIELDS, get_matrix, serialize_counts
from calc.ui.fields import (
    render_field_row,
    render_select_field,
    render_text_field,
)
from calc.ui.form import Field, Form, build_choice_parser
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_details,
    render_lazy_placeholder,
    render_note,
    render_projected,
    render_results,
    render_unprojected,
)
from calc.ui.markup import Child, tag
from calc.ui.matrix import CLINICAL_LAYOUT, render_class_names_field, render_matrix_input
from calc.ui.metric import render_result, render_tile, render_tiles
from calc.ui.pasted_counts import PasteTarget, accept_pasted_matrix
from calc.ui.sliders import (
    SliderSteps,
    apply_slider_edit,
    render_chart_container,
    render_slider_field,
)

EXAMPLE = Matrix(90, 30, 10, 170)
COUNTS = tuple(
    field._replace(default=serialize_counts(EXAMPLE)[field.name]) for field in COUNT_FIELDS
)


def _parse_optional_proportion(text: str) -> Fraction | None:
    return parse_proportion(text) if text.strip() else None


PRETEST = Field("preprueba", "Probabilidad preprueba", _parse_optional_proportion)
SECOND_TEST = (
    Field("sensibilidad_2", "Su sensibilidad", _parse_optional_proportion, "80 %"),
    Field("especificidad_2", "Su especificidad", _parse_optional_proportion, "95 %"),
)
DECIMAL = Field("decimal", "Decimales del párrafo", build_choice_parser("punto", "coma"), "punto")

_PRETEST_STEPS = SliderSteps(
    f"{percent} %" for percent in (0.1, 0.2, 0.5, 1, 2, 3, *range(5, 100, 5), 98, 99)
)
_DEFAULT_CLASS_NAMES = ClassNames("enferma", "sana")
_METHOD_DESCRIPTIONS = {"wilson": "el método de Wilson", "exacto": "el método de Clopper-Pearson"}
_compute_cached_estimates = lru_cache(maxsize=1)(compute_estimates)


def _compute_form_estimates(form: Form) -> dict[str, ClinicalEstimate]:
    return _compute_cached_estimates(get_matrix(form), form[LEVEL], METHODS[form[METHOD]])


def _resolve_pretest(form: Form) -> Fraction | Missing:
    """Return the typed pre-test probability or, if it is blank, the table's prevalence."""
    if (typed := form[PRETEST]) is not None:
        return typed
    prevalence = compute_metric(binary.PREVALENCE, get_matrix(form))
    return prevalence if isinstance(prevalence, Missing) else Fraction(prevalence)


def _compute_post_test(form: Form) -> tuple[ClinicalEstimate, ClinicalEstimate]:
    return compute_post_test_estimates(_compute_form_estimates(form), form[PRETEST])


def _render_estimates(form: Form) -> Child:
    estimates = list(_compute_form_estimates(form).values())
    rates_text = " ".join(
        f"{estimate.name}: {estimate.format_number(estimate.value)}." for estimate in estimates[:2]
    )
    post_test_text = " ".join(
        f"{estimate.name}: {estimate.format_number(estimate.value)}."
        for estimate in _compute_post_test(form)
    )
    return (
        render_estimate_table(estimates, form[LEVEL]),
        render_missing_notes(estimates),
        render_announcement(f"{rates_text} {post_test_text}"),
    )


def draw_key_picture(form: Form) -> Drawing:
    pretest, estimates = _resolve_pretest(form), _compute_form_estimates(form)
    if isinstance(pretest, Missing):
        return Drawing(None, caption=f"No se puede dibujar el nomograma: {pretest.reason}.")
    styles = (
        ("Positivo", "lr_positive", "accent", None),
        ("Negativo", "lr_negative", "second", "7 4"),
    )
    result_lines = [
        nomogram.ResultLine(name, ratio, posterior.value, color, dashes)
        for posterior, (name, ratio_id, color, dashes) in zip(
            _compute_post_test(form), styles, strict=True
        )
        if not isinstance(ratio := estimates[ratio_id].value, Missing)
        and not isinstance(posterior.value, Missing)
    ]
    return nomogram.draw_nomogram(pretest, result_lines)


def _compute_rates(form: Form) -> DiagnosticRates | Missing:
    sensitivity, specificity = (
        _compute_form_estimates(form)[key].value for key in ("recall", "specificity")
    )
    if isinstance(sensitivity, Missing):
        return sensitivity
    if isinstance(specificity, Missing):
        return specificity
    return DiagnosticRates(Fraction(sensitivity), Fraction(specificity))


def _render_metrics_at_pretest(form: Form) -> Child:
    """Render PPV, NPV and accuracy recomputed with the pre-test probability as the prevalence."""
    rates, pretest = _compute_rates(form), form[PRETEST]
    if pretest is None:
        return render_note(
            "En blanco se usa la prevalencia de la tabla. Escribe la de tu consulta."
        )
    if isinstance(rates, Missing):
        return None
    matrix, results_html = Screening(*rates, pretest).build_matrix(), []
    for metric in (binary.PRECISION, binary.NPV, binary.ACCURACY):
        value = compute_metric(metric, matrix)
        display_text = None if isinstance(value, Missing) else format_clinical_percentage(value)
        results_html.append(render_result(f"{metric.id}_at_pretest", value, display_text))
    ppv, npv, accuracy = results_html
    return render_note(
        "Con esa prevalencia: VPP ", ppv, ", VPN ", npv, " y exactitud ", accuracy, "."
    )


def _render_post_test(form: Form) -> Child:
    items = [
        render_tile(
            estimate.id,
            estimate.name,
            estimate.value,
            tag("small", "IC: ", estimate.render_limits()),
            content=estimate.format_number(estimate.value),
        )
        for estimate in _compute_post_test(form)
    ]
    return render_tiles(items), render_unprojected(
        render_missing_notes(_compute_post_test(form)), _render_metrics_at_pretest(form)
    )


def _render_two_tests(form: Form) -> Child:
    sensitivity, specificity = (form[field] for field in SECOND_TEST)
    if sensitivity is None or specificity is None:
        return render_note("Escribe su sensibilidad y su especificidad para combinar las dos.")
    rates, pretest = _compute_rates(form), _resolve_pretest(form)
    if isinstance(rates, Missing):
        return render_note(f"No se pueden combinar, porque {rates.reason}.")
    assert not isinstance(pretest, Missing), "a table with both rates has a prevalence"
    second = DiagnosticRates(sensitivity, specificity)
    return (
        render_two_tests_table(rates, second, pretest),
        render_note(
            "En serie cuenta como positivo si lo dan las dos; en paralelo, si lo da alguna. "
            "Se supone que fallan de forma independiente."
        ),
    )


def _render_paragraph(form: Form) -> Child:
    if form.is_closed("parrafo"):
        return render_lazy_placeholder()
    estimates = _compute_form_estimates(form) | {
        estimate.id: estimate for estimate in _compute_post_test(form)
    }
    with numbers.use_decimal_mark("," if form[DECIMAL] == "coma" else "."):
        text = format_paragraph(
            get_matrix(form),
            get_class_names(form),
            estimates,
            form[PRETEST],
            form[LEVEL],
            _METHOD_DESCRIPTIONS[form[METHOD]],
        )
    if not text:
        return render_note("Completa la tabla para tener un párrafo.")
    element_id = form.get_element_id("texto")
    copy_button = tag(
        "button", "Copiar el párrafo", type="button", class_="button", data_copy=element_id
    )
    return tag("p", text, id=element_id, class_="for-report"), copy_button


def _build_form_snippet(form: Form) -> str:
    exact = form[METHOD] == "exacto"
    return code.build_scipy_snippet(
        get_matrix(form), _compute_form_estimates(form), form[LEVEL], exact=exact
    )


def _render_pretest_field(form: Form) -> Child:
    pretest = _resolve_pretest(form) if form.is_valid else form.get(PRETEST)
    slider_value = pretest if isinstance(pretest, Fraction) else None
    placeholder = (
        "" if slider_value is None else numbers.format_percent(slider_value, mark_approximate=False)
    )
    hint = format_percentage_hint(form, PRETEST)
    return render_slider_field(
        form, PRETEST, _PRETEST_STEPS, slider_value, hint, placeholder=placeholder
    )


def _render_nomogram(form: Form) -> Child:
    return render_figure(draw_key_picture(form))


def _render_view(form: Form) -> Child:
    class_names = get_class_names(form, _DEFAULT_CLASS_NAMES)
    counts = render_matrix_input(form, COUNTS, classes=class_names, layout=CLINICAL_LAYOUT)
    table = render_results(form, _render_estimates)
    picture = render_chart_container(
        nomogram.HEIGHT, render_results(form, _render_nomogram, "nomogram", quiet=True)
    )
    post_test_results = render_results(form, _render_post_test, "after", quiet=True)
    second_test_fields = [
        render_text_field(form, field, format_percentage_hint(form, field), inputmode="text")
        for field in SECOND_TEST
    ]
    options = render_field_row(
        render_text_field(form, LEVEL), render_select_field(form, METHOD, METHOD_NAMES)
    )
    return (
        render_columns(
            render_projected("left", counts, table),
            render_projected("right", picture, _render_pretest_field(form), post_test_results),
        ),
        render_details(
            form,
            "parrafo",
            "Un párrafo para tu informe",
            render_field_row(
                render_select_field(form, DECIMAL, {"punto": "Con punto", "coma": "Con coma"})
            ),
            render_results(form, _render_paragraph, "parrafo-texto", quiet=True),
        ),
        render_details(
            form,
            "segunda",
            "Añadir una segunda prueba",
            render_columns(
                render_field_row(*second_test_fields),
                render_results(form, _render_two_tests, "two-tests", quiet=True),
            ),
        ),
        render_details(
            form, "opciones", "Intervalos y nombres", options, render_class_names_field(form)
        ),
        render_python_snippet(form, _build_form_snippet, code.SNIPPET_NOTE),
    )


def _apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    return apply_slider_edit(name, value, {PRETEST.name: _PRETEST_STEPS})


CALCULATOR = accept_pasted_matrix(
    Calculator(
        "Una prueba frente al patrón de oro",
        (*COUNTS, PRETEST, LEVEL, METHOD, *SECOND_TEST, CLASSES, DECIMAL),
        _render_view,
        _apply_edit,
    ),
    PasteTarget(get_layout=lambda _: CLINICAL_LAYOUT),
)
