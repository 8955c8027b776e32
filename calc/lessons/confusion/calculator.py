"""Calculator of the binary metrics of a typed confusion matrix, with their steps."""

from fractions import Fraction

from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics import binary
from calc.metrics.binary import compute_metric
from calc.metrics.matrix import WORKED_EXAMPLE, Matrix
from calc.metrics.values import Missing
from calc.parsing.class_names import ClassNames, serialize_list
from calc.text import numbers
from calc.text.errors import InputError
from calc.text.number_parsing import MAX_COUNT, parse_amount
from calc.text.wording import format_count
from calc.ui.calculator import Calculator
from calc.ui.class_names import CLASSES, get_class_names
from calc.ui.count_fields import COUNT_FIELDS, get_matrix, serialize_counts
from calc.ui.fields import (
    render_button_row,
    render_preset_button,
    render_select_field,
    render_text_field,
)
from calc.ui.form import Field, Form, build_choice_parser
from calc.ui.layout import (
    render_announcement,
    render_calculator_link,
    render_columns,
    render_details,
    render_lazy_placeholder,
    render_note,
    render_projected,
    render_results,
    render_takeaway,
    render_unprojected,
    render_with_readout,
)
from calc.ui.markup import Child, tag
from calc.ui.matrix import (
    CLINICAL_LAYOUT,
    COURSE_LAYOUT,
    SKLEARN_LAYOUT,
    MatrixLayout,
    render_class_names_field,
    render_matrix_input,
)
from calc.ui.metric import (
    format_screen_reader_text,
    render_metric_card,
    render_result,
    render_tiles,
)
from calc.ui.pasted_counts import PasteTarget, accept_pasted_matrix

MAIN_METRICS = (binary.PRECISION, binary.RECALL, binary.F1)
SECONDARY_METRICS = (
    binary.SPECIFICITY,
    binary.NPV,
    binary.FPR,
    binary.FNR,
    binary.ERROR_RATE,
    binary.PREVALENCE,
    binary.BALANCED_ACCURACY,
    binary.MCC,
    binary.KAPPA,
    binary.FBETA,
)
PRESETS = {
    "Ejemplo resuelto": WORKED_EXAMPLE,
    "Nunca avisa": Matrix(0, 0, 12, 88),
    "Avisa siempre": Matrix(12, 88, 0, 0),
}


def _parse_beta(text: str) -> Fraction:
    beta = parse_amount(text)
    if not Fraction(1, 1000) <= beta <= 1000:
        raise InputError("Debe estar entre 0.001 y 1000.")
    return beta


BETA = Field("beta", "Peso β de F-beta", _parse_beta, "1")

LAYOUTS = {"curso": COURSE_LAYOUT, "sklearn": SKLEARN_LAYOUT, "clinico": CLINICAL_LAYOUT}
_LAYOUT_NAMES = {"curso": "El del curso", "sklearn": "El de scikit-learn", "clinico": "El clínico"}
ORDER = Field(
    "orden", "Orden de las celdas", lambda text: build_choice_parser(*LAYOUTS)(text or "curso")
)


def _get_layout(form: Form) -> MatrixLayout:
    return LAYOUTS[form.get(ORDER) or "curso"]


def _render_baseline_comparison(matrix: Matrix) -> Child:
    accuracy = compute_metric(binary.ACCURACY, matrix)
    baseline = compute_metric(binary.BASELINE_ACCURACY, matrix)
    if isinstance(accuracy, Missing) or isinstance(baseline, Missing):
        return None
    if accuracy == baseline:
        return render_takeaway("El modelo acierta lo mismo que decir siempre la clase mayoritaria.")
    total = sum(count or 0 for count in matrix)
    case_difference = abs(round((accuracy - baseline) * total))
    return render_takeaway(
        f"El modelo acierta {format_count(case_difference, 'caso', 'casos')} "
        f"{'más' if accuracy > baseline else 'menos'} que si dijera siempre la clase mayoritaria."
    )


def _render_main_results(form: Form) -> Child:
    matrix = get_matrix(form)
    return (
        render_tiles([render_metric_card(metric, matrix) for metric in MAIN_METRICS], wide=True),
        render_announcement(format_screen_reader_text((*MAIN_METRICS, binary.ACCURACY), matrix)),
    )


def _render_accuracy_results(form: Form) -> Child:
    matrix = get_matrix(form)
    cards = [
        render_metric_card(metric, matrix) for metric in (binary.ACCURACY, binary.BASELINE_ACCURACY)
    ]
    return render_tiles(cards, wide=True), render_unprojected(_render_baseline_comparison(matrix))


def _render_secondary_results(form: Form) -> Child:
    matrix = get_matrix(form)
    if form.is_closed("more"):
        return render_lazy_placeholder(
            [render_result(m.id, compute_metric(m, matrix, form[BETA])) for m in SECONDARY_METRICS]
        )
    return render_tiles(
        [render_metric_card(metric, matrix, form[BETA]) for metric in SECONDARY_METRICS], wide=True
    )


def _render_related_links(form: Form) -> Child:
    matrix = get_matrix(form)
    tp, fp, fn, tn = matrix
    if tp is None or fp is None or fn is None:
        return None
    class_parameters = {CLASSES.name: form.texts[CLASSES.name]} if form.texts[CLASSES.name] else {}
    matrix_parameters = serialize_counts(matrix) | class_parameters
    links = [render_calculator_link("ver su incertidumbre", "intervalos/", matrix_parameters)]
    if tn is not None and tp + fn and fp + tn and tp + fp + fn + tn <= MAX_COUNT:
        rates = {
            "sensibilidad": f"{tp}/{tp + fn}",
            "especificidad": f"{tn}/{fp + tn}",
            "prevalencia": f"{tp + fn}/{tp + fp + fn + tn}",
        }
        links.append(
            render_calculator_link(
                "cambiar su prevalencia", "prevalencia/", rates | class_parameters
            )
        )
    if tn is not None:
        links.append(
            render_calculator_link(
                "leerla como prueba diagnóstica", "diagnostico/", matrix_parameters
            )
        )
        names = serialize_list(get_class_names(form, ClassNames("Positivo", "Negativo")))
        classes = {"matriz": f"{tp},{fn};{fp},{tn}", "clases": names}
        links.append(render_calculator_link("añadirle clases", "multiclase/", classes))
    links.append(render_calculator_link("usarla como ejercicio", "practica/", matrix_parameters))
    items = [tag("li", link) for link in links]
    return tag("div", "Con esta matriz puedes:", tag("ul", items), class_="related-links")


def _format_readout(form: Form) -> dict[str, str]:
    matrix = get_matrix(form)
    values = {m.name: compute_metric(m, matrix) for m in (*MAIN_METRICS, binary.ACCURACY)}
    return {name: numbers.format_short(value) for name, value in values.items()}


def _build_snippet(form: Form) -> str:
    tp, fp, fn, tn = get_matrix(form)
    required_counts = {"precision": (tp, fp), "recall": (tp, fn), "f1": (tp, fp, fn)}
    required_counts["accuracy"] = (tp, fp, fn, tn)
    computable_metrics = [name for name, counts in required_counts.items() if None not in counts]
    if not computable_metrics or not (tp or fp or fn or tn):
        return "# Faltan recuentos para calcular alguna métrica."
    cells = {"VN": (0, 0, tn), "FP": (0, 1, fp), "FN": (1, 0, fn), "VP": (1, 1, tp)}
    known_cells = {name: cell for name, cell in cells.items() if cell[-1] is not None}
    real, predicted, counts = map(list, zip(*known_cells.values(), strict=True))
    return "\n".join(
        [
            "from sklearn import metrics",
            "",
            f"# Una entrada por celda: {', '.join(known_cells)}",
            f"real = {real}",
            f"predicho = {predicted}",
            f"casos = {counts}",
            "",
            *(
                f'print("{name}", metrics.{name}_score(real, predicho, sample_weight=casos))'
                for name in computable_metrics
            ),
        ]
    )


def _render_controls(form: Form) -> Child:
    presets = [
        render_preset_button(form, name, serialize_counts(matrix))
        for name, matrix in PRESETS.items()
    ]
    matrix = render_matrix_input(form, classes=get_class_names(form), layout=_get_layout(form))
    display_fields = render_class_names_field(form), render_select_field(form, ORDER, _LAYOUT_NAMES)
    return (
        render_with_readout(
            form,
            _format_readout,
            render_projected(
                "left",
                matrix,
                render_button_row(presets, "Ejemplos"),
            ),
        ),
        render_note("Una celda vacía es un dato que no conoces, no un cero."),
        render_details(form, "nombres", "Nombres y orden", display_fields),
    )


def _render_view(form: Form) -> Child:
    secondary_content = (
        render_text_field(form, BETA),
        render_results(form, _render_secondary_results, "folded", quiet=True),
    )
    snippet_note = (
        "Con tus propios datos, pasa una entrada por caso y quita los pesos. Donde aquí una "
        "métrica no está definida, scikit-learn da 0 y una advertencia."
    )
    outputs = (
        render_projected("right", render_results(form, _render_main_results)),
        render_projected(
            "left", render_results(form, _render_accuracy_results, "accuracy", quiet=True)
        ),
        render_details(form, "more", "Más métricas", secondary_content),
        render_results(form, _render_related_links, "onward", quiet=True),
    )
    return render_columns(_render_controls(form), outputs, sticky=True), render_python_snippet(
        form, _build_snippet, snippet_note
    )


CALCULATOR = accept_pasted_matrix(
    Calculator(
        "Métricas de una matriz de confusión",
        (*COUNT_FIELDS, BETA, CLASSES, ORDER),
        _render_view,
    ),
    PasteTarget(get_layout=_get_layout, site_root=""),
)
