"""Calculator of predictive values from sensitivity, specificity and prevalence."""

from calc.lessons.prevalence.charts import (
    CURVE_HEIGHT,
    ICON_ARRAY_HEIGHT,
    PopulationLabels,
    draw_icon_array,
    draw_ppv_curve,
    format_case_count,
)
from calc.lessons.shared.echo import format_percentage_hint
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics import binary
from calc.metrics.binary import BinaryMetric, compute_metric
from calc.metrics.record import Frequency
from calc.metrics.screening import Screening
from calc.metrics.values import Missing
from calc.parsing.class_names import DEFAULT_CLASS_NAMES
from calc.text import numbers
from calc.text.errors import quote
from calc.text.number_parsing import parse_proportion
from calc.ui.calculator import Calculator
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.class_names import CLASSES, get_class_names
from calc.ui.fields import render_button_row, render_preset_button
from calc.ui.form import Field, Form, group_fields
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
)
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_class_names_details
from calc.ui.metric import format_interpretation, render_metric_tile, render_tile, render_tiles
from calc.ui.sliders import (
    PREVALENCE_STEPS,
    SliderSteps,
    apply_slider_edit,
    render_chart_container,
    render_chart_slider,
    render_slider_field,
)

SENSITIVITY, SPECIFICITY = group_fields(
    Field("sensibilidad", "Sensibilidad", parse_proportion, "90 %"),
    Field("especificidad", "Especificidad", parse_proportion, "95 %"),
)
PREVALENCE = Field("prevalencia", "Prevalencia", parse_proportion, "1 %")
FIELDS = (SENSITIVITY, SPECIFICITY, PREVALENCE)

PRESETS = {
    "Cribado": ("90 %", "95 %", "1 %"),
    "Con síntomas": ("90 %", "95 %", "20 %"),
    "Muy rara": ("99 %", "99.9 %", "0.001 %"),
    "Siempre negativo": ("0 %", "100 %", "1 %"),
}
_RATE_STOPS = SliderSteps(f"{percent} %" for percent in (*range(100), 99.5, 99.9, 100))
_STOPS = {
    SENSITIVITY.name: _RATE_STOPS,
    SPECIFICITY.name: _RATE_STOPS,
    PREVALENCE.name: PREVALENCE_STEPS,
}

# Precision and NPV with clinical wording.
_PPV = binary.PRECISION._replace(
    name="VPP (precisión)",
    undefined_when="nadie da positivo",
    interpretation=Frequency("positivos", "tiene la enfermedad", "tienen la enfermedad"),
)
_NPV = binary.NPV._replace(
    name="VPN",
    undefined_when="nadie da negativo",
    interpretation=Frequency("negativos", "no la tiene", "no la tienen"),
)
_RATIOS = (
    binary.LR_POSITIVE._replace(name="RV+", undefined_when="la prueba nunca da positivo"),
    binary.LR_NEGATIVE._replace(name="RV−", undefined_when="la prueba nunca da negativo"),
)


def _build_screening(form: Form) -> Screening:
    return Screening(*(form[field] for field in FIELDS))


def _build_labels(form: Form) -> PopulationLabels:
    names = get_class_names(form)
    return PopulationLabels(None if names == DEFAULT_CLASS_NAMES else names)


def draw_key_picture(form: Form) -> Drawing:
    return draw_icon_array(_build_screening(form), _build_labels(form))


def _render_icon_array(form: Form) -> Child:
    return render_figure(draw_key_picture(form))


def _apply_class_name(metric: BinaryMetric, result_noun: str, class_name: str) -> BinaryMetric:
    return metric._replace(
        interpretation=Frequency(result_noun, f"es {quote(class_name)}", f"son {quote(class_name)}")
    )


def _render_predictive_values(form: Form) -> Child:
    screening = _build_screening(form)
    matrix = screening.build_matrix()
    ppv, npv = compute_metric(_PPV, matrix), compute_metric(_NPV, matrix)
    ppv_metric, npv_metric = _PPV, _NPV
    if names := _build_labels(form).names:
        ppv_metric = _apply_class_name(_PPV, "positivos", names.positive)
        npv_metric = _apply_class_name(_NPV, "negativos", names.negative)
    ppv_sentence = format_interpretation(ppv_metric, ppv)
    return (
        render_tiles(
            render_metric_tile(_PPV, matrix, tag("small", ppv_sentence)),
            render_metric_tile(_NPV, matrix, tag("small", format_interpretation(npv_metric, npv))),
        ),
        render_announcement(
            f"VPP: {numbers.format_decimal(ppv)}. {ppv_sentence} "
            f"VPN: {numbers.format_decimal(npv)}."
        ),
    )


def _draw_curve(form: Form) -> Child:
    screening = _build_screening(form)
    return draw_ppv_curve(screening, compute_metric(_PPV, screening.build_matrix()))


def _format_baseline_comparison(screening: Screening, labels: PopulationLabels) -> str:
    """Compare the test's error count with that of always predicting the majority class."""
    tp, fp, fn, tn = screening.compute_expected_counts()
    is_positive_minority = tp + fn <= fp + tn
    majority_result, errors, baseline_errors = (
        "negativo" if is_positive_minority else "positivo",
        fp + fn,
        min(tp + fn, fp + tn),
    )
    error_summary = (
        f"Errores por cada {labels.format_population(screening.population)}: "
        f"{format_case_count(errors)} con "
        f"la prueba y {format_case_count(baseline_errors)} diciendo siempre «{majority_result}»."
    )
    if errors == baseline_errors:
        return f"Empate en exactitud. {error_summary}"
    if errors < baseline_errors:
        return f"La prueba gana en exactitud. {error_summary}"
    verb = "detecta" if is_positive_minority else "descarta"
    return f"En exactitud gana un modelo que no {verb} a nadie. {error_summary}"


def _render_accuracy(form: Form) -> Child:
    screening = _build_screening(form)
    matrix = screening.build_matrix()
    accuracy_tiles = [
        render_metric_tile(metric, matrix) for metric in (binary.ACCURACY, binary.BASELINE_ACCURACY)
    ]
    return render_tiles(accuracy_tiles), render_takeaway(
        _format_baseline_comparison(screening, _build_labels(form))
    )


def _render_ratio_tile(metric: BinaryMetric, screening: Screening) -> Child:
    value = screening.compute_likelihood_ratio(metric)
    display_text = None if isinstance(value, Missing) else numbers.format_compact(value)
    return render_tile(
        metric.id,
        metric.name,
        value,
        tag("small", format_interpretation(metric, value)),
        content=display_text,
    )


def _render_ratios(form: Form) -> Child:
    return (
        render_tiles([_render_ratio_tile(metric, _build_screening(form)) for metric in _RATIOS]),
        render_note("Las razones de verosimilitud (RV) no cambian con la prevalencia."),
    )


def _build_snippet(form: Form) -> str:
    sensitivity, specificity, prevalence = map(numbers.serialize_value, _build_screening(form))
    return f"""from sklearn.metrics import accuracy_score, precision_score

s = {sensitivity}  # sensibilidad
e = {specificity}  # especificidad
p = {prevalence}  # prevalencia

# Una entrada por celda: VN, FP, FN, VP
real = [0, 0, 1, 1]
prueba = [0, 1, 0, 1]
parte = [e * (1 - p), (1 - e) * (1 - p), (1 - s) * p, s * p]

print("precision", precision_score(real, prueba, sample_weight=parte))
print("npv", precision_score(real, prueba, sample_weight=parte, pos_label=0))
print("accuracy", accuracy_score(real, prueba, sample_weight=parte))"""


def _render_view(form: Form) -> Child:
    presets = [
        render_preset_button(form, name, dict(zip(_STOPS, texts, strict=True)))
        for name, texts in PRESETS.items()
    ]
    picture = render_chart_container(
        ICON_ARRAY_HEIGHT, render_results(form, _render_icon_array, "people", quiet=True)
    )
    sliders = [
        render_slider_field(
            form, field, _STOPS[field.name], hint=format_percentage_hint(form, field)
        )
        for field in (PREVALENCE, *FIELDS[:2])
    ]
    curve = render_chart_container(
        CURVE_HEIGHT,
        render_results(form, _draw_curve, "curve", quiet=True),
        render_chart_slider(form, PREVALENCE, PREVALENCE_STEPS, "VPP"),
    )
    snippet_note = (
        "Con la parte de la población que cae en cada celda como peso, el VPP es la precisión. "
        "Si nadie da positivo no está definido, pero scikit-learn da 0 y una advertencia."
    )
    return (
        render_columns(
            render_projected("left", picture, sliders),
            render_projected("right", curve, render_results(form, _render_predictive_values)),
        ),
        render_button_row(presets, "Ejemplos"),
        render_columns(
            render_results(form, _render_accuracy, "accuracy", quiet=True),
            render_results(form, _render_ratios, "ratios", quiet=True),
        ),
        render_note(
            "Se supone que la sensibilidad y la especificidad no cambian de una población a otra."
        ),
        render_class_names_details(form),
        render_python_snippet(form, _build_snippet, snippet_note),
    )


def _apply_edit(_form: Form, name: str, value: str) -> dict[str, str]:
    return apply_slider_edit(name, value, _STOPS)


CALCULATOR = Calculator("Qué significa un positivo", (*FIELDS, CLASSES), _render_view, _apply_edit)
