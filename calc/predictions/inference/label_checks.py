"""Ambiguity checks on the labels, the positive class and the direction of the scores."""

from collections.abc import Collection

from calc.parsing.vocabulary import MISSING_MARKERS
from calc.predictions.inference.label_context import LabelContext
from calc.predictions.inference.questions import AmbiguousInputError, Question, Resolution
from calc.predictions.inference.score_relations import compute_rank_z
from calc.predictions.loading.classes import find_binary_pair
from calc.predictions.loading.long_format import split_by_model
from calc.predictions.loading.mapping import ModelMapping, get_model_field
from calc.text.errors import InputError, quote
from calc.text.wording import format_count, format_quoted_list

_CLEAR_Z = 1.96


def check_missing_codes(context: LabelContext) -> Question:
    """Ask whether a label such as -1 or «NA» is a class. Where it cannot be one, its rows are
    invalid, and that error offers the remaining answers.
    """
    suspects, options, partial = context.suspect_labels, context.options, context.partial
    if not suspects or partial.positive_label or partial.class_order or options.skip_invalid_rows:
        return None
    parsed = context.parsed
    is_true_label = not suspects.keys().isdisjoint(parsed.labels["truth"].keys)
    if options.one_vs_rest and not is_true_label:
        return None
    is_marker_beside_pair = context.positive and suspects.keys() <= MISSING_MARKERS
    has_no_true_class = context.needs_positive_class and not is_true_label
    if is_marker_beside_pair or has_no_true_class or context.has_all_class_columns:
        return None
    labels, is_plural = format_quoted_list(list(suspects.values())), len(suspects) > 1
    miss = Resolution({"one_vs_rest": True}, "Una respuesta inválida: cuenta como fallo")
    return AmbiguousInputError(
        f"{labels} {'no parecen clases' if is_plural else 'no parece una clase'} como las demás. "
        f"¿Qué {'significan' if is_plural else 'significa'}?",
        "skip_invalid_rows",
        [
            Resolution({"skip_invalid_rows": True}, "Falta el dato: omite esas filas"),
            *(() if is_true_label else [miss]),
            Resolution({"positive_label": ""}, "Una clase más"),
        ],
    )


def check_label_typos(context: LabelContext) -> Question:
    """Ask if the labels are a conventional pair plus others that no model ever gets right."""
    if context.positive or context.partial.positive_label == "" or context.partial.class_order:
        return None
    parsed = context.parsed
    names, keys, code_by_key = parsed.classes
    if parsed.numbers or not (pair := find_binary_pair([keys[c] for c in parsed.present_classes])):
        return None
    yes, no = (code_by_key[key] for key in pair)
    others = [code for code in parsed.present_classes if code not in (yes, no)]
    hits = [parsed.y_true[parsed.y_true == y_pred] for y_pred in parsed.predictions]
    if any(code in codes for code in others for codes in hits):
        return None
    return AmbiguousInputError(
        f"Además de {format_quoted_list([names[yes], names[no]])}, hay "
        f"{format_quoted_list([names[code] for code in others])}. ¿Cuántas clases son?",
        "positive_label",
        [
            Resolution({"positive_label": names[yes]}, "Dos: lo demás son erratas"),
            Resolution({"positive_label": ""}, "Varias: cada etiqueta es una clase"),
        ],
    )


def check_positive_class(context: LabelContext) -> Question:
    """Ask for the positive class if one is needed and none is conventional, or it is unknown."""
    parsed, positive = context.parsed, context.positive
    present = parsed.present_classes
    if len(context.partial.class_order) > 2 and (positive or context.needs_positive_class):
        raise InputError(
            "El orden de las clases sirve para evaluar clases predichas, sin clase positiva ni "
            "puntuación. Elige lo que dijo el modelo como predicción, o quita el orden.",
            "class_order",
        )
    if positive:
        class_count = sum(parsed.classes.keys[code] not in MISSING_MARKERS for code in present)
        if positive.code is not None or class_count <= 1:
            return None
        text = f"No hay ninguna clase {quote(positive.name)}. ¿Cuál es la positiva?"
    else:
        is_multiclass = (
            context.has_all_class_columns or max(len(present), len(context.partial.class_order)) > 2
        )
        if not present or (is_multiclass and not context.needs_positive_class):
            return None
        text = "¿Cuál es la clase positiva, la que se quiere detectar?"
    counts = parsed.class_counts[0]
    # A third class of one row may be a typo, which is reported as an invalid row instead.
    is_one_vs_rest = (
        sum(counts[code] > 1 for code in present) > 2 and not context.has_all_class_columns
    )
    extra = {"one_vs_rest": True} if is_one_vs_rest else {}
    resolutions = [
        Resolution(
            {"positive_label": name, **extra}, name, (format_count(counts[code], "caso", "casos"),)
        )
        for code, name in present.items()
    ]
    models = context.models
    if len(present) > 2 and all(model.labels for model in models if model.scores):
        resolutions.append(
            Resolution({"positive_label": ""}, "Ninguna: todas las clases por igual")
        )
    ending = " Las demás contarán como negativas." if is_one_vs_rest else ""
    return AmbiguousInputError(text + ending, "positive_label", resolutions)


def check_label_consistency(context: LabelContext) -> Question:
    """Ask if inferred labels and scores, paired on a sample, disagree over the whole table."""
    if context.has_specified_models:
        return None
    for model_index, analysis in context.score_analyses.items():
        if not analysis.is_consistent:
            model = context.models[0 if context.model_blocks else model_index]
            parts = [ModelMapping(scores=model.scores), ModelMapping(labels=model.labels)]
            return context.model_finder.build_question(parts)
    return None


def check_directions(context: LabelContext) -> Question:
    """Ask for the direction of a score that is named for another class, that falls as its labels
    rise, or whose ROC area is clearly below 0.5 while another model's is clearly above.
    """
    analyses = context.score_analyses
    if not (unknown := [index for index in analyses if context.get_direction(index) is None]):
        return None
    z_scores = {
        index: compute_rank_z(each.scores, each.is_true_positive_class)
        * (-1 if context.get_direction(index) else 1)
        for index, each in analyses.items()
        if len(analyses) > 1 and not each.is_confidence
    }
    has_high_area = len(z_scores) < len(analyses) or max(z_scores.values()) > _CLEAR_Z
    ambiguous = [
        index
        for index in unknown
        if context.is_direction_ambiguous(index)
        or (has_high_area and z_scores.get(index, 0) < -_CLEAR_Z)
        or (
            (is_flagged := analyses[index].is_predicted_positive) is not None
            and compute_rank_z(analyses[index].scores, is_flagged) < -_CLEAR_Z
        )
    ]
    if not ambiguous:
        return None
    names = {index: each.name for index, each in analyses.items()}
    if context.partial.model_name:
        names = dict(enumerate(split_by_model(context.table, context.partial.model_name).names))

    def build_resolution(low_indices: Collection[int], label: str) -> Resolution:
        lows = {
            i: i in low_indices if i in ambiguous else bool(context.get_direction(i))
            for i in analyses
        }
        # The first model's direction is the others' default, so they state theirs if it differs.
        stated = [
            i for i in lows if (i == 0 or lows[i] != lows[0] if 0 in ambiguous else i in ambiguous)
        ]
        directions = tuple(lows[i] if i in stated else None for i in range(max(lows) + 1))
        return Resolution({"directions": directions}, label)

    resolutions = [
        build_resolution(ambiguous, "Los bajos: los altos indican otra clase"),
        build_resolution((), "Los altos"),
    ]
    if 0 < len(falling := [i for i in ambiguous if z_scores.get(i, 0) < 0]) < len(ambiguous):
        label = f"Los bajos solo en {format_quoted_list([names[index] for index in falling])}"
        resolutions.insert(0, build_resolution(falling, label))
    assert context.positive
    return AmbiguousInputError(
        f"¿Qué valores de {format_quoted_list([names[index] for index in ambiguous])} indican la "
        f"clase {quote(context.positive.name)}?",
        get_model_field("directions", ambiguous[0]),
        resolutions,
    )
