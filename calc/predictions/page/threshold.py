"""The threshold controls: a number, a slider over the observed scores, or an objective."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from calc.metrics.thresholds import shorten_threshold
from calc.metrics.values import Missing
from calc.predictions import options
from calc.predictions.evaluation.report import Report
from calc.predictions.evaluation.results import ModelResult
from calc.predictions.options import DIRECTION, OBJECTIVE, PREVALENCE, TARGET, THRESHOLD
from calc.predictions.page import fields
from calc.predictions.page.column_controls import render_row_selector
from calc.predictions.page.source import LoadedSource, load_source
from calc.predictions.report.formatting import format_threshold
from calc.predictions.service import get_decimal_mark
from calc.ui.charts.score_axis import serialize_score
from calc.ui.fields import render_select_field, render_slider, render_text_field
from calc.ui.form import Form
from calc.ui.markup import Child, tag

OBJECTIVE_LABELS = {
    "": "Ninguno",
    "youden": "Mayor índice de Youden",
    "f1": "Mayor F1",
    "coste": "Menor coste",
    "exhaustividad": "Exhaustividad mínima",
    "especificidad": "Especificidad mínima",
    "precision": "Precisión mínima",
    "avisos": "Máximo de avisos",
}
_DIRECTION_LABELS = {"alto": "Alto (≥ umbral)", "bajo": "Bajo (≤ umbral)"}
_RESET_THRESHOLD = {THRESHOLD.name: "", fields.SLIDER_SOURCE.name: ""}
_RESET_OBJECTIVE = {OBJECTIVE.name: "", TARGET.name: "", fields.TUNING_ROWS.name: ""}


def apply_threshold_edit(form: Form, name: str, value: str) -> Mapping[str, str]:
    """Return the changes to the threshold's fields when control `name` is set to `value`."""
    match name:
        case fields.SLIDER:
            return _apply_slider_position(form, int(value))
        case THRESHOLD.name:
            return _RESET_OBJECTIVE | {fields.SLIDER_SOURCE.name: ""}
        case OBJECTIVE.name if value:
            target = "10 %" if value == "avisos" else "90 %"
            has_target = value in options.OBJECTIVES_WITH_TARGET
            return _RESET_THRESHOLD | {TARGET.name: target if has_target else ""}
        case OBJECTIVE.name:
            return _RESET_THRESHOLD | _RESET_OBJECTIVE
        case fields.USE_EXAMPLE:
            return _RESET_THRESHOLD | _RESET_OBJECTIVE | {PREVALENCE.name: ""}
    return {}


def _find_slider_model(report: Report | None) -> ModelResult | None:
    """Return the first model with scores."""
    return next((model for model in report.models if model.counts), None) if report else None


def _apply_slider_position(form: Form, position: int) -> Mapping[str, str]:
    loaded = load_source(form)
    model = _find_slider_model(loaded.get_latest_report())
    if model is None or (counts := model.sample_counts) is None:
        return {}
    steps = loaded.get_slider_steps(counts)
    threshold = shorten_threshold(counts, steps[min(position, len(steps) - 1)])
    text = options.FLAG_NONE if math.isinf(threshold) else serialize_score(threshold)
    if loaded.source.attachment:
        # An example's threshold goes into links, which always have a point.
        text = text.replace(".", get_decimal_mark(loaded.table, form))
    picked = {THRESHOLD.name: text, fields.SLIDER_SOURCE.name: loaded.source.identity}
    return _RESET_OBJECTIVE | picked


def _is_direction_uncertain(report: Report, model: ModelResult) -> bool:
    """Whether low scores may mean positive: they already do, they are no probability or logit,
    or their area is below 0.5.
    """
    if model.counts is None:
        return False
    area = model.counts.compute_roc_auc()
    return (
        model.counts.low_is_positive
        or report.dataset.models[model.model_index].scale == "other"
        or (not isinstance(area, Missing) and area < 0.5)
    )


def _render_direction_selectors(form: Form, report: Report | None) -> Child:
    """Render the selector of all the models, and one for each later model that may differ."""
    models = [model for model in report.models if model.counts] if report else []
    uncertain = [model for model in models if report and _is_direction_uncertain(report, model)]
    if not uncertain and form.texts[DIRECTION.name] == DIRECTION.default:
        return None
    directions = {
        model.model_index: "bajo" if model.counts and model.counts.low_is_positive else "alto"
        for model in models
    }
    shared = directions.get(0) if DIRECTION.name not in form.errors else None
    selectors = [render_select_field(form, DIRECTION, _DIRECTION_LABELS, selected=shared)]
    for model in models:
        index = model.model_index
        field, direction = fields.DIRECTION_FIELDS[index], directions[index]
        if index and (model in uncertain or form[field]):
            selectors.append(
                render_select_field(form, field, _DIRECTION_LABELS, selected=direction)
            )
    return selectors


def _render_slider(form: Form, loaded: LoadedSource, model: ModelResult) -> Child:
    counts, threshold = model.sample_counts, model.threshold if form.is_valid else None
    assert counts
    steps = loaded.get_slider_steps(counts)
    value = threshold.value if threshold else steps[len(steps) // 2]
    # Between two steps, use the one that flags no additional case.
    position = (
        bisect_right(steps, value) - 1 if counts.low_is_positive else bisect_left(steps, value)
    )
    text = f"umbral {format_threshold(threshold.shortest)}" if threshold else "sin umbral"
    return render_slider(form, fields.SLIDER, "Mover el umbral", position, len(steps) - 1, text)


def render_threshold_controls(form: Form, loaded: LoadedSource, report: Report | None) -> Child:
    """Render the controls if a model has scores, or if one of them holds an error."""
    model = _find_slider_model(report)
    own_fields = THRESHOLD, OBJECTIVE, TARGET, DIRECTION, fields.TUNING_ROWS
    has_tuning_rows = bool(loaded.choices.get(fields.TUNING_ROWS.name))
    if not (model or has_tuning_rows or any(field.name in form.errors for field in own_fields)):
        return None
    threshold = model.threshold if model and form.is_valid else None
    placeholder = format_threshold(threshold.shortest) if threshold else ""
    objective = form.get(OBJECTIVE) or ""
    has_target = objective in options.OBJECTIVES_WITH_TARGET or TARGET.name in form.errors
    can_tune = objective and loaded.choices.get(fields.ROW_FILTER.name)
    return tag(
        "div",
        render_text_field(form, THRESHOLD, placeholder=placeholder, inputmode="text"),
        render_select_field(form, OBJECTIVE, OBJECTIVE_LABELS, selected=objective),
        render_text_field(form, TARGET, inputmode="text") if has_target else None,
        render_row_selector(form, loaded, fields.TUNING_ROWS, "Las mismas")
        if can_tune or has_tuning_rows
        else None,
        _render_direction_selectors(form, report),
        _render_slider(form, loaded, model) if model else None,
        class_="cut-picker",
    )
