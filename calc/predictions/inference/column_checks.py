"""Ambiguity checks on the worksheet and on the roles of the columns."""

from collections.abc import Sequence

import numpy as np

from calc.parsing.vocabulary import is_count_header, is_weight_header
from calc.predictions.inference.context import InferenceContext
from calc.predictions.inference.model_columns import build_model_resolution, can_produce_labels
from calc.predictions.inference.profiles import ColumnProfile
from calc.predictions.inference.questions import AmbiguousInputError, Question, Resolution
from calc.predictions.inference.truth_column import is_named_truth
from calc.predictions.loading.mapping import ModelMapping, get_model_field
from calc.text.errors import quote
from calc.text.wording import format_count, format_quoted_list

_MIN_CONCLUSIVE_ROWS = 10
_MAX_RESOLUTIONS = 10
_NO_TRUTH = Resolution({"truth": ""}, "Ninguna: la tabla no tiene la clase real")


def check_sheets(context: InferenceContext) -> Question:
    """Ask which sheet to evaluate if several hold a usable table."""
    if len(names := context.source.candidate_sheets) < 2:
        return None
    resolutions = [Resolution({"sheet": name}, name) for name in names]
    return AmbiguousInputError("Varias hojas tienen datos. ¿Cuál se evalúa?", "sheet", resolutions)


def check_hidden_rows(context: InferenceContext) -> Question:
    """Ask whether the rows that the sheet hides are cases."""
    table = context.source
    if table.hidden_rows is None or context.options.include_hidden_rows is not None:
        return None
    hidden_count = int(np.count_nonzero(table.hidden_rows))
    answers = {
        False: ("Solo las visibles", table.row_count - hidden_count),
        True: ("Todas, también las ocultas", table.row_count),
    }
    rows = format_count(hidden_count, "fila oculta o filtrada", "filas ocultas o filtradas")
    return AmbiguousInputError(
        f"La hoja tiene {rows}. ¿Qué filas se evalúan?",
        "include_hidden_rows",
        [
            Resolution({"include_hidden_rows": value}, label, (format_count(n, "fila", "filas"),))
            for value, (label, n) in answers.items()
        ],
    )


def check_truth_column(context: InferenceContext) -> Question:
    """Ask for the truth if several columns could be it."""
    if len(candidates := context.truth_candidates) == 1:
        return None
    resolutions = [*(p.build_resolution({"truth": p.name}) for p in candidates), _NO_TRUTH]
    return AmbiguousInputError(
        "¿Qué columna tiene la clase real de cada caso?", "truth", resolutions
    )


def check_model_columns(context: InferenceContext) -> Question:
    """Ask for the models' columns, or their classes, if they could not be inferred."""
    proposal = context.model_proposal
    return proposal if isinstance(proposal, AmbiguousInputError) else None


def check_label_leakage(context: InferenceContext) -> Question:
    """Ask if an inferred model never contradicts the truth: one column may copy the other."""
    if context.has_specified_models:
        return None
    truth, model = context.truth, context.models[0]
    if len(truth.cells) < _MIN_CONCLUSIVE_ROWS or len(truth.classes) < 2:
        return None
    is_certain = bool(context.partial.truth) or is_named_truth(truth, context.model_candidates)
    if model.labels:
        labels = context.profiles[model.labels]
        are_named = labels.role == "prediction" and (is_certain or truth.role)
        if are_named or (labels.class_keys != truth.class_keys).any():
            return None
    elif is_certain or not can_produce_labels(model, truth, context.profiles):
        return None
    truth_name, model_name = quote(truth.name), quote(model.column_names[0])
    if is_certain:
        return AmbiguousInputError(
            f"¿Es {model_name} lo que dijo el modelo? Coincide siempre con {truth_name}.",
            get_model_field("labels"),
            [build_model_resolution(model, context.profiles)],
        )
    return AmbiguousInputError(
        f"¿Es {truth_name} la clase real? A juzgar por {model_name}, podría ser la clase que "
        "predijo el modelo; en ese caso, añade a la tabla la clase real.",
        "truth",
        [truth.build_resolution({"truth": truth.name}), _NO_TRUTH],
    )


def check_confidence(context: InferenceContext) -> Question:
    """Ask for the predicted labels of a score that may be the confidence in them."""
    truth, models = context.truth, context.models
    for index, model in enumerate(models):
        specified = (context.partial.models[index:] or [ModelMapping()])[0]
        if model.labels or not model.scores or specified.labels is not None:
            continue
        if not context.profiles[model.scores].has_confidence_range(len(context.classes)):
            continue
        candidates = [
            profile
            for profile in context.model_candidates
            if profile.name != model.scores and profile.has_classes_of(truth)
        ]
        if not candidates and (specified.scores or len(truth.cells) < _MIN_CONCLUSIVE_ROWS):
            continue
        changes = {
            name: {"models": (*models[:index], model._replace(labels=name), *models[index + 1 :])}
            for name in ("", *(profile.name for profile in candidates))
        }
        ending = (
            "¿Qué columna tiene esa clase?"
            if candidates
            else f"Si lo es, añade esa clase a la tabla, escrita como en {quote(truth.name)}."
        )
        return AmbiguousInputError(
            f"{quote(model.scores)} no tiene valores bajos, como si fuera la confianza en la clase "
            f"predicha. {ending}",
            get_model_field("labels", index),
            [
                *(profile.build_resolution(changes[profile.name]) for profile in candidates),
                Resolution(changes[""], "Es la probabilidad de la clase positiva"),
            ],
        )
    return None


def check_weights(context: InferenceContext) -> Question:
    """Ask about an unused column named as a weight or a frequency: it may be kilograms, a weight
    left over from training, or a row number.
    """
    partial = context.partial
    amounts = [p for p in context.unused if is_count_header(p.header) and p.is_numeric]
    weights = [p for p in context.unused if is_weight_header(p.header) and p.is_numeric]
    weights += [profile for profile in amounts if profile.is_fractional]
    if weights and partial.weight is None:
        template = "¿Hay que ponderar los casos con {}?"
        return _ask_to_use("weight", weights, template, "todos cuentan lo mismo")
    if (counts := [p for p in amounts if not p.is_fractional]) and partial.frequency is None:
        template = "¿Hay que contar cada fila tantas veces como dice {}?"
        return _ask_to_use("frequency", counts, template, "cada fila es un caso")
    return None


def _ask_to_use(
    field: str, profiles: Sequence[ColumnProfile], template: str, alternative: str
) -> AmbiguousInputError:
    resolutions = [p.build_resolution({field: p.name}, f"Sí, con {p.name}") for p in profiles]
    return AmbiguousInputError(
        template.format(format_quoted_list([p.name for p in profiles], conjunction="o")),
        field,
        [*resolutions[:_MAX_RESOLUTIONS], Resolution({field: ""}, f"No: {alternative}")],
    )
