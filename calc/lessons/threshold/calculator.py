"""The threshold calculator: the cases, confusion matrix, metrics and cost at one threshold."""

from fractions import Fraction
from functools import lru_cache

from calc.lessons.shared.score_controls import (
    FRAUD_NAMES,
    THRESHOLD,
    format_threshold_input,
    get_score_class_names,
    get_scores,
    get_threshold,
    get_threshold_attributes,
    list_slider_thresholds,
    validate_threshold,
)
from calc.lessons.shared.score_edits import DATA_FIELDS, apply_data_edit
from calc.lessons.shared.score_snippets import format_threshold_snippet
from calc.lessons.shared.score_table_editor import render_data_selector, render_table_editor
from calc.lessons.shared.snippet import render_python_snippet
from calc.lessons.threshold import score_strip
from calc.lessons.threshold.cost_summary import render_cost_summary
from calc.metrics.binary import ACCURACY, F1, PRECISION, RECALL, SPECIFICITY, YOUDEN, compute_metric
from calc.metrics.costs import Costs, compute_cost, minimize_cost
from calc.metrics.matrix import Matrix
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.thresholds import (
    find_best_thresholds,
    find_looser_threshold,
    find_stricter_threshold,
)
from calc.text import numbers
from calc.text.number_parsing import parse_amount
from calc.text.wording import format_count
from calc.ui.calculator import Calculator
from calc.ui.charts.cost import draw_cost_curve, format_cost
from calc.ui.charts.figure import render_figure
from calc.ui.charts.score_axis import build_score_axis, serialize_score
from calc.ui.fields import render_button, render_field_row, render_text_field
from calc.ui.form import Field, Form
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_data_table,
    render_details,
    render_note,
    render_projected,
    render_results,
    render_unprojected,
    render_with_readout,
)
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_matrix
from calc.ui.metric import (
    format_screen_reader_text,
    render_metric_tile,
    render_result,
    render_tile,
    render_tiles,
)
from calc.ui.sliders import (
    SliderSteps,
    apply_slider_edit,
    render_chart_container,
    render_chart_slider,
)

FP_COST = Field("coste_fp", "Coste de una falsa alarma (FP)", parse_amount, "1")
FN_COST = Field("coste_fn", "Coste de un caso perdido (FN)", parse_amount, "9")

_TILE_METRICS = {
    PRECISION.name: PRECISION,
    "Exhaustividad o sensibilidad": RECALL,
    F1.name: F1,
    SPECIFICITY.name: SPECIFICITY,
    ACCURACY.name: ACCURACY,
}
_CRITERIA = {ACCURACY.name: ACCURACY, F1.name: F1}
_COST_HEIGHT = 230
_SNIPPET_NOTE = (
    "roc_curve da un punto por corte y empieza por el umbral inf, que no avisa nunca. Si varios "
    "cortes empatan, argmin y argmax devuelven solo el primero."
)
_find_cached_best_thresholds = lru_cache(maxsize=2 * (len(_CRITERIA) + 1))(find_best_thresholds)


@lru_cache(maxsize=2)
def _format_grid(low: float, high: float, step_count: int) -> tuple[str, ...]:
    """Format evenly spaced values from `low` to `high`, free of floating-point error."""
    start, end = Fraction(str(low)), Fraction(str(high))
    step = (end - start) / step_count
    return tuple(serialize_score(start + step * index) for index in range(step_count + 1))


@lru_cache(maxsize=2)
def build_threshold_steps(ranking: ThresholdCounts) -> SliderSteps:
    """Build evenly spaced slider steps along the score axis, each observed score replacing the
    nearest step.
    """
    axis, scores = build_score_axis(ranking, ""), list_slider_thresholds(ranking)
    is_resolved = len({round(axis.normalize(score) * 100) for score in scores}) == len(scores)
    step_count = 100 if is_resolved else 1000
    texts = [*_format_grid(axis.low, axis.high, step_count)]
    for score in reversed(scores):
        texts[round(axis.normalize(score) * step_count)] = serialize_score(score)
    return SliderSteps(texts)


def _apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    ranking, threshold = get_scores(form), get_threshold(form)
    if name == "_poner":
        return {THRESHOLD.name: value}
    if name != "_corte":
        slider_steps = {THRESHOLD.name: build_threshold_steps(ranking)}
        return apply_data_edit(form, name, value) or apply_slider_edit(name, value, slider_steps)
    if THRESHOLD.name in form.errors:
        return {}
    next_threshold = (
        find_stricter_threshold(ranking, threshold)
        if value == "subir"
        else find_looser_threshold(ranking, threshold)
    )
    return (
        {}
        if next_threshold is None
        else {THRESHOLD.name: format_threshold_input(ranking, next_threshold)}
    )


def _get_costs(form: Form) -> Costs:
    return Costs(form[FP_COST], form[FN_COST])


def _compute_matrix(form: Form) -> Matrix:
    return get_scores(form).get_matrix(get_threshold(form))


def _format_current_cost(form: Form) -> str:
    return format_cost(compute_cost(get_scores(form), get_threshold(form), _get_costs(form)))


def _render_score_strip(form: Form) -> Child:
    names = get_score_class_names(form)
    class_labels = ("Fraudes", "Legítimas") if names == FRAUD_NAMES else names
    return render_figure(
        score_strip.draw_score_strip(get_scores(form), get_threshold(form), class_labels)
    )


def _render_matrix(form: Form) -> Child:
    return render_matrix(_compute_matrix(form), get_score_class_names(form))


def _render_metrics(form: Form) -> Child:
    ranking, matrix = get_scores(form), _compute_matrix(form)
    _, tp, fp = ranking.get_operating_point(get_threshold(form))
    items = [
        render_metric_tile(metric, matrix, name=name) for name, metric in _TILE_METRICS.items()
    ]
    total = format_count(int(ranking.positives + ranking.negatives), "caso", "casos")
    summary = f"Avisas de {numbers.format_integer(int(tp + fp))} de {total}."
    if not tp + fp:
        # The reason goes in the note below, because a taller tile would shift the chart during a
        # drag.
        undefined = compute_metric(PRECISION, matrix)
        items[0] = render_tile(PRECISION.id, PRECISION.name, undefined)
        summary = "Sin ningún aviso, la precisión es 0/0."
    return (
        render_tiles(items),
        render_unprojected(render_note(summary)),
        render_announcement(
            f"Coste: {_format_current_cost(form)}. "
            f"{format_screen_reader_text((PRECISION, RECALL), matrix)}"
        ),
    )


def _format_readout(form: Form) -> dict[str, str]:
    return {
        **{
            m.name: numbers.format_short(compute_metric(m, _compute_matrix(form)))
            for m in (PRECISION, RECALL)
        },
        "Coste": _format_current_cost(form),
        "Mínimo": format_cost(minimize_cost(get_scores(form), _get_costs(form)).cost),
    }


def _render_cost_curve(form: Form) -> Child:
    return render_figure(
        draw_cost_curve(get_scores(form), get_threshold(form), _get_costs(form), _COST_HEIGHT)
    )


def _render_cost_summary(form: Form) -> Child:
    return render_cost_summary(get_scores(form), get_threshold(form), _get_costs(form))


def _render_threshold_button(form: Form, threshold: float) -> Child:
    text = format_threshold_input(get_scores(form), threshold)
    return render_button(form, text, "_poner", text, aria_label=f"Poner el umbral en {text}")


def _describe_ties(scores: ThresholdCounts, criterion: str, thresholds: list[float]) -> str:
    if not thresholds[1:]:
        return ""
    highest, lowest = (format_threshold_input(scores, thresholds[end]) for end in (0, -1))
    return f"{criterion}: empatan {len(thresholds)}, de {lowest} a {highest}. "


def _render_criteria_table(form: Form) -> Child:
    scores, costs = get_scores(form), _get_costs(form)
    best_by_criterion = {"Coste": minimize_cost(scores, costs).thresholds} | {
        name: _find_cached_best_thresholds(scores, metric) for name, metric in _CRITERIA.items()
    }
    rows, ties = [], ""
    for criterion, thresholds in best_by_criterion.items():
        matrix = scores.get_matrix(thresholds[0])
        texts = {"Coste": format_cost(compute_cost(scores, thresholds[0], costs))} | {
            name: numbers.format_decimal(compute_metric(m, matrix)) for name, m in _CRITERIA.items()
        }
        cells = [tag("b", text) if name == criterion else text for name, text in texts.items()]
        rows.append([criterion, _render_threshold_button(form, thresholds[0]), *cells])
        ties += _describe_ties(scores, criterion, thresholds)
    table = render_data_table(
        "El corte que elige cada criterio", ["Según", "Corte", *best_by_criterion], rows
    )
    note = render_note(ties, "Se muestra el más alto.") if ties else None
    return tag("div", table, note, class_="choices")


def _render_youden(form: Form) -> Child:
    scores = get_scores(form)
    thresholds = _find_cached_best_thresholds(scores, YOUDEN)
    maximum = numbers.format_decimal(compute_metric(YOUDEN, scores.get_matrix(thresholds[0])))
    cost = format_cost(compute_cost(scores, thresholds[0], _get_costs(form)))
    current = render_result(YOUDEN.id, compute_metric(YOUDEN, _compute_matrix(form)))
    ties = _describe_ties(scores, "Youden", thresholds)
    return (
        tag("p", "Con tu umbral: ", tag("b", current), "."),
        tag(
            "p",
            f"Su máximo es {maximum}, con un coste de {cost}, en el corte ",
            _render_threshold_button(form, thresholds[0]),
        ),
        render_note(ties, "Se muestra el más alto.") if ties else None,
    )


def _format_snippet(form: Form) -> str:
    return format_threshold_snippet(get_scores(form), get_threshold(form), _get_costs(form))


def _render_threshold_controls(form: Form) -> Child:
    return tag(
        "div",
        render_text_field(form, THRESHOLD, **get_threshold_attributes(form)),
        render_button(form, "Corte anterior", "_corte", "bajar", data_repeats=True),
        render_button(form, "Corte siguiente", "_corte", "subir", data_repeats=True),
        class_="threshold-row",
    )


def _render_view(form: Form) -> Child:
    slider_steps = build_threshold_steps(get_scores(form))
    cases = render_chart_container(
        score_strip.HEIGHT,
        render_results(form, _render_score_strip, "cases", quiet=True),
        render_chart_slider(form, THRESHOLD, slider_steps, "casos", get_threshold(form)),
    )
    curve = render_chart_container(
        _COST_HEIGHT,
        render_results(form, _render_cost_curve, "curve", quiet=True),
        render_chart_slider(form, THRESHOLD, slider_steps, "costes", get_threshold(form)),
    )
    counts = tag(
        "div",
        render_projected("left", render_results(form, _render_matrix)),
        render_projected("right", render_results(form, _render_metrics, "metrics", quiet=True)),
        class_="threshold-matrix",
    )
    fn_cost_field = FN_COST
    if get_score_class_names(form) == FRAUD_NAMES:
        fn_cost_field = FN_COST._replace(label="Coste de un fraude sin aviso (FN)")
    cost_controls = (
        render_field_row(render_text_field(form, FP_COST), render_text_field(form, fn_cost_field)),
        render_results(form, _render_cost_summary, "costs", quiet=True),
    )
    return (
        render_with_readout(
            form,
            _format_readout,
            render_columns(
                render_projected("left", cases, _render_threshold_controls(form)), counts
            ),
            render_columns(
                render_projected("right", curve), render_projected("right", cost_controls)
            ),
            render_columns(
                render_results(form, _render_criteria_table, "choices", quiet=True),
                render_data_selector(form),
            ),
            render_table_editor(form),
            render_details(
                form,
                "youden",
                YOUDEN.name,
                render_results(form, _render_youden, "indice", quiet=True),
            ),
        ),
        render_python_snippet(form, _format_snippet, _SNIPPET_NOTE),
    )


CALCULATOR = Calculator(
    "Umbral y costes",
    (THRESHOLD, FP_COST, FN_COST, *DATA_FIELDS),
    _render_view,
    _apply_edit,
    check=validate_threshold,
)
