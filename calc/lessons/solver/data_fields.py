"""The data that a statement can give: their fields, their names and how their texts are parsed."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from calc.metrics.binary import BINARY_METRICS
from calc.metrics.matrix import CELLS
from calc.metrics.solver.quantities import COUNTS, LIKELIHOOD_RATIOS, Datum
from calc.text.errors import InputError
from calc.text.number_parsing import (
    MAX_COUNT,
    normalize_number_text,
    parse_amount,
    parse_count,
    parse_proportion,
    parse_ratio,
)
from calc.ui.form import Field, Form, build_choice_parser, group_fields


class DatumKind(NamedTuple):
    """`name` is public: it is the control's name and the URL parameter."""

    quantity: str
    name: str
    label: str
    meaning: str
    synonyms: str = ""
    """Comma-separated names, apart from those of the metric record with the id `quantity`."""
    abbreviation: str = ""

    @property
    def symbol(self) -> str:
        """The name used in formulas."""
        return self.abbreviation or self.label

    def list_names(self) -> list[str]:
        metric = BINARY_METRICS.get(self.quantity)
        glossary_names = (metric.name, metric.english, *metric.aliases) if metric else ()
        names = (self.label, self.symbol, *self.synonyms.split(", "), *glossary_names)
        return [name for name in dict.fromkeys(names) if name]


_COUNT_KINDS = (
    DatumKind(
        "total",
        "total",
        "Total",
        "Cuántos casos hay en total",
        "casos, personas, pacientes, individuos, sujetos, instancias, ejemplos, observaciones, "
        "participantes, n, muestra, población, tamaño de la muestra, "
        "tamaño muestral, total de casos, sample size",
    ),
    DatumKind(
        "positives",
        "positivos",
        "Positivos reales",
        "Cuántos tienen la condición: VP + FN",
        "enfermos, positivos, con la enfermedad, afectados, soporte, clase positiva",
    ),
    DatumKind(
        "negatives",
        "negativos",
        "Negativos reales",
        "Cuántos no la tienen: FP + VN",
        "sanos, negativos, sin la enfermedad, controles, clase negativa",
    ),
    DatumKind(
        "predicted_positives",
        "avisos",
        "Dan positivo",
        "Cuántos marca la prueba o el modelo: VP + FP",
        "avisos, positivos, positivos predichos, predichos positivos, "
        "alarmas, marcados, recuperados",
    ),
    DatumKind(
        "predicted_negatives",
        "descartes",
        "Dan negativo",
        "Cuántos descarta: FN + VN",
        "descartes, negativos, negativos predichos, predichos negativos",
    ),
    DatumKind(
        "tp",
        "vp",
        "Verdaderos positivos",
        "Cuántos tienen la condición y dan positivo",
        "TP, true positive, enfermos que dan positivo, detectados",
        "VP",
    ),
    DatumKind(
        "fp",
        "fp",
        "Falsos positivos",
        "Cuántos no la tienen y dan positivo",
        "false positive, falsa alarma, error de tipo I, sanos que dan positivo",
        "FP",
    ),
    DatumKind(
        "fn",
        "fn",
        "Falsos negativos",
        "Cuántos la tienen y dan negativo",
        "false negative, omisión, error de tipo II, enfermos que dan negativo",
        "FN",
    ),
    DatumKind(
        "tn",
        "vn",
        "Verdaderos negativos",
        "Cuántos no la tienen y dan negativo",
        "TN, true negative, sanos que dan negativo",
        "VN",
    ),
    DatumKind(
        "correct",
        "aciertos",
        "Aciertos",
        "Cuántos se clasifican bien: VP + VN",
        "bien clasificados, acuerdos",
    ),
    DatumKind(
        "errors",
        "errores",
        "Errores",
        "Cuántos se clasifican mal: FP + FN",
        "fallos, mal clasificados, desacuerdos",
    ),
)
_COMMON_RATE_KINDS = (
    DatumKind(
        "prevalence",
        "prevalencia",
        "Prevalencia",
        "Del total, qué parte tiene la condición",
        "probabilidad preprueba, pretest, probabilidad pretest, probabilidad a priori, preprueba, "
        "pre-test probability",
    ),
    DatumKind(
        "recall",
        "sensibilidad",
        "Sensibilidad",
        "De los positivos reales, qué parte da positivo",
        "S, sensitivity",
    ),
    DatumKind(
        "specificity",
        "especificidad",
        "Especificidad",
        "De los negativos reales, qué parte da negativo",
        "E",
    ),
    DatumKind(
        "precision",
        "precision",
        "VPP (precisión)",
        "De los que dan positivo, qué parte tiene la condición",
        "probabilidad posprueba, posprueba, postest, probabilidad postest, "
        "probabilidad a posteriori, probabilidad posprueba positiva, post-test probability",
        "VPP",
    ),
    DatumKind("npv", "vpn", "VPN", "De los que dan negativo, qué parte no tiene la condición"),
    DatumKind("accuracy", "exactitud", "Exactitud", "Del total, qué parte se clasifica bien"),
    DatumKind("f1", "f1", "F1", "La media armónica de la precisión y la sensibilidad"),
    DatumKind("lr_positive", "rv_positiva", "RV+", "Sensibilidad entre 1 − especificidad", "CP+"),
    DatumKind("lr_negative", "rv_negativa", "RV−", "1 − sensibilidad entre especificidad", "CP−"),
)
_OTHER_RATE_KINDS = (
    DatumKind(
        "error_rate", "error", "Tasa de error", "Del total, qué parte se clasifica mal", "error"
    ),
    DatumKind(
        "fpr",
        "tasa_fp",
        "Tasa de falsos positivos",
        "De los negativos reales, qué parte da positivo",
    ),
    DatumKind(
        "fnr",
        "tasa_fn",
        "Tasa de falsos negativos",
        "De los positivos reales, qué parte da negativo",
    ),
    DatumKind(
        "false_discovery_rate",
        "tasa_fd",
        "Tasa de falsos descubrimientos",
        "De los que dan positivo, qué parte no tiene la condición",
        "FDR, 1 − VPP",
    ),
    DatumKind(
        "false_omission_rate",
        "tasa_fo",
        "Tasa de falsas omisiones",
        "De los que dan negativo, qué parte tiene la condición",
        "FOR, 1 − VPN, probabilidad posprueba, posprueba, postest, probabilidad postest, "
        "probabilidad a posteriori, probabilidad posprueba negativa, post-test probability",
    ),
    DatumKind(
        "predicted_positive_rate",
        "tasa_avisos",
        "Tasa de positividad",
        "Del total, qué parte da positivo",
        "tasa de avisos, prevalencia aparente, probabilidad de dar positivo",
    ),
    DatumKind(
        "predicted_negative_rate",
        "tasa_descartes",
        "Tasa de descartes",
        "Del total, qué parte da negativo",
        "probabilidad de dar negativo",
    ),
    DatumKind(
        "negative_share",
        "parte_negativos",
        "Proporción de negativos reales",
        "Del total, qué parte no tiene la condición",
        "1 − prevalencia",
    ),
    *(
        DatumKind(
            f"{cell.id}_share",
            f"parte_{cell.abbreviation.lower()}",
            f"Proporción de {cell.abbreviation}",
            f"Del total, qué parte son {cell.name.lower()}",
        )
        for cell in CELLS
    ),
)
KINDS_BY_GROUP = {
    "Recuentos": _COUNT_KINDS,
    "Métricas": _COMMON_RATE_KINDS,
    "Otras proporciones": _OTHER_RATE_KINDS,
}
KINDS = {kind.quantity: kind for kinds in KINDS_BY_GROUP.values() for kind in kinds}
_EXAMPLE = {"total": "1000", "prevalence": "10 %", "recall": "90 %", "precision": "40 %"}
PROPORTION_AS_COUNT = "Es una proporción, no un recuento. ¿De qué grupo?"


def _parse_case_count(text: str) -> int:
    try:
        return parse_count(text)
    except InputError as count_error:
        try:
            parse_proportion(text)
        except InputError:
            raise count_error from None
        raise InputError(PROPORTION_AS_COUNT) from None


def _parse_likelihood_ratio(text: str) -> Fraction:
    if not 0 <= (ratio := parse_ratio(text)) <= MAX_COUNT:
        raise InputError("Debe estar entre 0 y 10¹⁵.")
    return ratio


def _parse_cost(text: str) -> Fraction:
    typed = normalize_number_text(text)
    if typed.startswith("-") and len(typed) > 1:
        return -parse_amount(typed[1:])
    return parse_amount(typed)


def _build_optional_parser(
    parse: Callable[[str], int | Fraction],
) -> Callable[[str], Fraction | None]:
    return lambda text: Fraction(parse(text)) if text.strip() else None


def _select_parser(quantity: str) -> Callable[[str], int | Fraction]:
    if quantity in COUNTS:
        return parse_count if quantity == "total" else _parse_case_count
    return _parse_likelihood_ratio if quantity in LIKELIHOOD_RATIOS else parse_proportion


_GROUPED_FIELDS = group_fields(
    *(
        Field(
            kind.name,
            kind.label,
            _build_optional_parser(_select_parser(key)),
            _EXAMPLE.get(key, ""),
        )
        for key, kind in KINDS.items()
    ),
    *(
        Field(f"coste_{name.lower()}", f"Coste de un {name}", _build_optional_parser(_parse_cost))
        for _, name, _ in CELLS
    ),
)
DATA_FIELDS = dict(zip(KINDS, _GROUPED_FIELDS, strict=False))
COST_FIELDS = _GROUPED_FIELDS[len(KINDS) :]

EXACT, ROUNDED = "exactos", "redondeados"
MODE = Field(
    "datos", "Los datos son", lambda text: build_choice_parser(EXACT, ROUNDED)(text or EXACT)
)


def compute_tolerance(quantity: str, text: str) -> Fraction:
    """Return half a unit of the last digit of `text`, or 0 if it is a count, a fraction, 0 or 1.

    >>> [str(compute_tolerance("recall", text)) for text in ("0,95", "85.4 %", "3/4", "1")]
    ['1/200', '1/2000', '0', '0']
    """
    typed = normalize_number_text(text)
    match = re.fullmatch(r"[+-]?[0-9]*[.,]?([0-9]*?)(?:[eE]([+-]?[0-9]+))? ?(%?)", typed)
    if (
        quantity in COUNTS
        or not match
        or (typed in ("0", "1") and quantity not in LIKELIHOOD_RATIOS)
    ):
        return Fraction(0)
    decimals, exponent, percent_sign = match.groups()
    return Fraction(10) ** (int(exponent or 0) - len(decimals) - 2 * len(percent_sign)) / 2


def list_data(form: Form, *, is_rounded: bool) -> tuple[Datum, ...]:
    """Return the data that are not blank. If `is_rounded`, each has its tolerance."""
    return tuple(
        Datum(key, value, compute_tolerance(key, form.texts[field.name]))
        if is_rounded
        else Datum(key, value)
        for key, field in DATA_FIELDS.items()
        if (value := form[field]) is not None
    )
