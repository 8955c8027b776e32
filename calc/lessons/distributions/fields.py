"""The fields of the binormal calculator, and the model and threshold that they specify."""

import math
import re
from fractions import Fraction

from calc.metrics.binormal import Binormal, Normal
from calc.metrics.values import Number
from calc.text.errors import InputError
from calc.text.number_parsing import (
    normalize_number_text,
    parse_amount,
    parse_decimal,
    parse_proportion,
)
from calc.ui.form import Field, Form, allow_blank, build_choice_parser, group_fields

OBJECTIVES = {
    "youden": "Mayor índice de Youden",
    "sensibilidad": "Sensibilidad exigida",
    "especificidad": "Especificidad exigida",
    "coste": "Menor coste",
}
OBJECTIVES_WITH_TARGET = ("sensibilidad", "especificidad")

_MAX_SCALE_RATIO = 10**6
_MIN_TAIL = Fraction(1, 10**9)


def _parse_signed_amount(text: str) -> Fraction:
    normalized = normalize_number_text(text)
    return -parse_amount(normalized[1:]) if normalized[0] == "-" else parse_amount(normalized)


def _parse_deviation(text: str) -> Fraction:
    """Parse a standard deviation, or a variance after «varianza» or «√» into its 10-digit root."""
    variance = re.fullmatch(r"(?i)\s*(?:var(?:ianza)?|√)[\s=:]*(.+)", text)
    if not (amount := parse_amount(variance[1] if variance else text)):
        raise InputError("Debe ser mayor que 0.")
    return Fraction(f"{math.sqrt(amount):.10g}") if variance else amount


def _parse_threshold(text: str) -> Fraction:
    """Parse `text`, reading «1.500» as a decimal; `compute_threshold` checks that reading."""
    has_ambiguous_shape = re.fullmatch(r"-?[0-9]{1,3}[.,][0-9]{3}", normalize_number_text(text))
    return parse_decimal(text) if has_ambiguous_shape else _parse_signed_amount(text)


def _parse_objective(text: str) -> str:
    return build_choice_parser(*OBJECTIVES)(text.lower().replace("exhaustividad", "sensibilidad"))


NORMAL_FIELDS = group_fields(
    Field("media_neg", "Media (negativos)", _parse_signed_amount, "90"),
    Field("desviacion_neg", "Desviación (negativos)", _parse_deviation, "8"),
    Field("media_pos", "Media (positivos)", _parse_signed_amount, "120"),
    Field("desviacion_pos", "Desviación (positivos)", _parse_deviation, "10"),
)
_NORMAL_NAMES = tuple(field.name for field in NORMAL_FIELDS)
OBJECTIVE = Field("objetivo", "Elegir el corte", allow_blank(_parse_objective))
THRESHOLD = Field(
    "umbral",
    "Punto de corte",
    allow_blank(_parse_threshold),
    "105",
    group=(*_NORMAL_NAMES, OBJECTIVE.name),
)
TARGET = Field("meta", "Meta", allow_blank(parse_proportion))
PREVALENCE = Field(
    "prevalencia", "Prevalencia", allow_blank(parse_proportion), "10 %", group=_NORMAL_NAMES
)
FP_COST = Field("coste_fp", "Coste de un falso positivo", parse_amount, "1")
FN_COST = Field("coste_fn", "Coste de un falso negativo", parse_amount, "1")


def find_model(form: Form) -> Binormal | None:
    """Return the two distributions, or `None` if any of their fields is invalid."""
    if any(field.name in form.errors for field in NORMAL_FIELDS):
        return None
    return build_model(form)


def build_model(form: Form) -> Binormal:
    values = [form[field] for field in NORMAL_FIELDS]
    return Binormal(Normal(*values[:2]), Normal(*values[2:]))


def validate_model(model: Binormal) -> None:
    if model.negative.mean == model.positive.mean:
        message = "Es igual a la de los negativos, así que ningún lado del corte es el positivo."
        raise InputError(message, "media_pos")
    magnitudes = [abs(float(value)) for normal in model for value in normal]
    for normal, name in zip(model, ("desviacion_neg", "desviacion_pos"), strict=True):
        if normal.deviation * _MAX_SCALE_RATIO < max(magnitudes):
            raise InputError("Es más de un millón de veces menor que otro de los datos.", name)


def get_objective(form: Form) -> str:
    """Return the key in `OBJECTIVES` that selects the threshold, or "" if it was typed."""
    return form.get(OBJECTIVE) or ("" if form.texts[THRESHOLD.name].strip() else "youden")


def _validate_typed_threshold(form: Form, model: Binormal, threshold: Fraction) -> None:
    """Ask which reading is meant if the text is like «1.500» and 1500 is a plausible value."""
    if any(abs(float(normal.standardize(1000 * threshold))) < 6 for normal in model):
        try:
            _parse_signed_amount(form.texts[THRESHOLD.name])
        except InputError as error:
            raise InputError(str(error), THRESHOLD.name) from None


def _compute_target_threshold(model: Binormal, objective: str, target: Fraction | None) -> float:
    if target is None:
        raise InputError("¿Qué valor quieres alcanzar? Escríbelo como 0.9 o 90 %.", TARGET.name)
    if not _MIN_TAIL <= target <= 1 - _MIN_TAIL:
        message = "Una normal no se acaba nunca, así que ningún corte da el 0 % ni el 100 %."
        raise InputError(message, TARGET.name)
    if objective == "sensibilidad":
        return model.compute_threshold_for_recall(target)
    return model.compute_threshold_for_specificity(target)


def _compute_optimal_threshold(form: Form, model: Binormal, objective: str) -> float:
    weights = 1.0, 1.0
    if objective == "coste":
        if (prevalence := form[PREVALENCE]) is None:
            raise InputError("Hace falta para calcular el coste.", PREVALENCE.name)
        weights = float(form[FP_COST] * (1 - prevalence)), float(form[FN_COST] * prevalence)
    if (threshold := model.find_optimal_threshold(*weights)) is None:
        raise InputError("Ningún corte mejora a dar a todos el mismo resultado.", OBJECTIVE.name)
    return threshold


def compute_threshold(form: Form) -> Number:
    """Return the typed threshold or the one that the objective selects, or raise `InputError`."""
    model, objective, threshold = build_model(form), get_objective(form), form[THRESHOLD]
    if form[TARGET] is not None and objective not in OBJECTIVES_WITH_TARGET:
        raise InputError("Solo la llevan la sensibilidad y la especificidad exigidas.", TARGET.name)
    if threshold is None:
        if objective in OBJECTIVES_WITH_TARGET:
            return _compute_target_threshold(model, objective, form[TARGET])
        return _compute_optimal_threshold(form, model, objective)
    if objective:
        raise InputError(
            "Da un corte o un objetivo con el que elegirlo, no los dos.", OBJECTIVE.name
        )
    _validate_typed_threshold(form, model, threshold)
    return threshold
