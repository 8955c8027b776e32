"""The rates of a threshold on two normal distributions, and the threshold for a given recall."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from calc.exercises.exercise import (
    ERRORS_ANCHOR,
    INTUITION_ANCHOR,
    ChoiceOption,
    ChoiceQuestion,
    Exercise,
    ExerciseTable,
    IntermediateStep,
    Mistake,
    NumericQuestion,
    RandomGenerator,
    TabulatedStep,
    Topic,
    VariantEntry,
    build_bindings,
    build_text,
)
from calc.metrics.binormal import compute_quantile
from calc.metrics.expression import Expression, FunctionCall, Square, Symbol
from calc.metrics.normal import compute_upper_tail


class MarkerScenario(NamedTuple):
    title: str
    introduction: str
    unit: str
    classes: tuple[str, str]
    negative_mean_range: tuple[int, int]
    deviation_range: tuple[int, int]


_HIGH_IS_POSITIVE = "a"
# The second letter of a key is the side of the positives: `a` above, `b` below.
_SCENARIOS = {
    "Ga": MarkerScenario(
        "Glucosa",
        "Se mide la glucosa en ayunas para detectar la diabetes.",
        "mg/dl",
        ("Con diabetes", "Sin diabetes"),
        (85, 100),
        (6, 16),
    ),
    "Hb": MarkerScenario(
        "Hemoglobina",
        "Se mide la hemoglobina para detectar la falta de hierro.",
        "g/l",
        ("Con falta de hierro", "Sin falta de hierro"),
        (130, 145),
        (6, 14),
    ),
    "Ta": MarkerScenario(
        "Motores",
        "Se mide la temperatura de unos motores para detectar averías.",
        "°C",
        ("Averiados", "Sin avería"),
        (55, 75),
        (4, 10),
    ),
    "Mb": MarkerScenario(
        "Memoria",
        "Se usa un test de memoria para detectar el deterioro cognitivo.",
        "puntos",
        ("Con deterioro", "Sin deterioro"),
        (65, 78),
        (4, 10),
    ),
    "Oa": MarkerScenario(
        "Presión ocular",
        "Se mide la presión del ojo para detectar el glaucoma.",
        "mmHg",
        ("Con glaucoma", "Sin glaucoma"),
        (14, 18),
        (2, 5),
    ),
    "Pb": MarkerScenario(
        "Fruta",
        "Se pesan unas naranjas para detectar las que se han helado.",
        "g",
        ("Heladas", "Sanas"),
        (170, 220),
        (8, 20),
    ),
}

THRESHOLD, PREVALENCE, TARGET = Symbol("threshold", "c"), Symbol("p", "p"), Symbol("target", "S")
_POSITIVE = Symbol("positive_mean", "μ₊"), Symbol("positive_deviation", "σ₊")
_NEGATIVE = Symbol("negative_mean", "μ₋"), Symbol("negative_deviation", "σ₋")
_TARGET_Z = TabulatedStep("z_target", "z", FunctionCall("Φ⁻¹", compute_quantile, TARGET))
_VARIANCE_MISTAKE = "usar la varianza en lugar de la desviación típica"


def _build_tail(
    key: str, label: str, mean: Expression, scale: Expression, is_upper: bool
) -> Expression:
    """Build the probability above or below the threshold, with its z-score as step `key`."""
    z = TabulatedStep(key, label, (THRESHOLD - mean) / scale)
    lower_tail = FunctionCall("Φ", lambda value: compute_upper_tail(-float(value)), z)
    return 1 - lower_tail if is_upper else lower_tail


def _build_rate_question(*, is_recall: bool, is_upper: bool) -> NumericQuestion:
    (mean, deviation), other = (_POSITIVE, _NEGATIVE) if is_recall else (_NEGATIVE, _POSITIVE)
    name, other_name = ("sensibilidad", "especificidad")[:: 1 if is_recall else -1]
    group, error = ("positivos", "negativos")[:: 1 if is_recall else -1]
    label, other_label = ("z₊", "z₋")[:: 1 if is_recall else -1]
    side = "por encima" if is_upper else "por debajo"
    own_curve = (
        f"La {name} sale solo de la curva de los {group} reales: usa su media y su desviación."
    )
    mistakes = (
        Mistake(
            _build_tail(f"z_{name}", label, mean, deviation, not is_upper),
            "la otra cola",
            f"Esa es la tasa de falsos {error}. Aquí se acierta con los {group} que quedan "
            f"{side} del corte.",
        ),
        Mistake(
            _build_tail(f"z_{other_name}", other_label, *other, is_upper),
            "usar la media y la desviación del otro grupo",
            own_curve,
        ),
        Mistake(
            _build_tail(f"z_{other_name}", other_label, *other, not is_upper),
            f"la {other_name}",
            own_curve,
        ),
        Mistake(
            _build_tail("z_variance", "z", mean, Square(deviation), is_upper),
            _VARIANCE_MISTAKE,
            "Para obtener z, divide la distancia a la media entre σ, no entre σ².",
        ),
    )
    return NumericQuestion(
        name,
        name.capitalize(),
        _build_tail(f"z_{name}", label, mean, deviation, is_upper),
        mistakes,
        preliminary_steps=(f"Es la parte de los {group} reales que queda {side} del corte.",),
    )


def _build_precision_question(
    recall: NumericQuestion, specificity: NumericQuestion
) -> NumericQuestion:
    s = IntermediateStep(recall.id, "S", recall.formula)
    e = IntermediateStep(specificity.id, "E", specificity.formula)
    mistakes = (
        Mistake(
            s / (s + (1 - e)),
            "olvidar la prevalencia",
            "Las dos curvas se dibujan del mismo tamaño, pero los grupos no lo son.",
            ERRORS_ANCHOR,
        ),
        Mistake(
            s,
            "la sensibilidad",
            "La sensibilidad parte de los positivos reales; el VPP, de los casos que dan positivo.",
            "prevalencia/#errores-frecuentes",
        ),
        Mistake(
            s * PREVALENCE / (s * PREVALENCE + e * (1 - PREVALENCE)),
            "poner E en lugar de 1 − E",
            "Los negativos que dan positivo son los que la especificidad deja fuera.",
            "prevalencia/#formula",
        ),
    )
    formula = s * PREVALENCE / (s * PREVALENCE + (1 - e) * (1 - PREVALENCE))
    return NumericQuestion("vpp", "VPP", formula, mistakes)


def _build_threshold_question(high_is_positive: bool) -> NumericQuestion:
    def offset_mean(mean: Expression, distance: Expression, is_below: bool) -> Expression:
        return mean - distance if is_below else mean + distance

    (mean, deviation), (other_mean, other_deviation) = _POSITIVE, _NEGATIVE
    side = "por debajo" if high_is_positive else "por encima"
    own_curve = "La sensibilidad sale solo de la curva de los positivos reales."
    mistakes = (
        Mistake(
            offset_mean(mean, _TARGET_Z * deviation, not high_is_positive),
            "la otra cola",
            f"Para detectar a la mayoría de los positivos, el corte va {side} de su media.",
        ),
        Mistake(
            offset_mean(other_mean, _TARGET_Z * other_deviation, not high_is_positive),
            "el corte para esa especificidad",
            own_curve,
        ),
        Mistake(
            offset_mean(other_mean, _TARGET_Z * other_deviation, high_is_positive),
            "usar la media y la desviación del otro grupo",
            own_curve,
        ),
        Mistake(
            offset_mean(mean, _TARGET_Z * Square(deviation), high_is_positive),
            _VARIANCE_MISTAKE,
            "El corte se aleja de la media z veces σ, no z veces σ².",
        ),
        Mistake(
            offset_mean(mean, TARGET * deviation, high_is_positive),
            "usar la probabilidad como si fuera z",
            "Busca en la tabla la z que deja esa probabilidad a su izquierda.",
        ),
    )
    return NumericQuestion(
        "corte",
        "Corte nuevo",
        offset_mean(mean, _TARGET_Z * deviation, high_is_positive),
        mistakes,
        is_proportion=False,
        preliminary_steps=(
            f"El corte va z desviaciones {side} de la media de los positivos. Con la z de una "
            "tabla sale un valor algo distinto, que también vale.",
        ),
    )


@cache
def _build_numeric_questions(high_is_positive: bool) -> tuple[NumericQuestion, ...]:
    recall = _build_rate_question(is_recall=True, is_upper=high_is_positive)
    specificity = _build_rate_question(is_recall=False, is_upper=not high_is_positive)
    precision = _build_precision_question(recall, specificity)
    return recall, specificity, precision, _build_threshold_question(high_is_positive)


def _build_choice_question(is_raised: bool, high_is_positive: bool) -> ChoiceQuestion:
    is_stricter = is_raised == high_is_positive
    reason = (
        f"El corte se acerca a la media de los {'positivos' if is_stricter else 'negativos'}, "
        f"así que dan positivo {'menos' if is_stricter else 'más'} casos de los dos grupos."
    )
    trade_off = "Mover el corte cambia un tipo de error por el otro: una sube y la otra baja."
    options = (
        ChoiceOption("sensibilidad", "La sensibilidad", reason),
        ChoiceOption("especificidad", "La especificidad", reason),
        ChoiceOption("las_dos", "Las dos", trade_off),
        ChoiceOption("ninguna", "Ninguna", trade_off),
    )
    prompt = f"Si {'subes' if is_raised else 'bajas'} el corte, ¿cuál mejora?"
    correct_key = "especificidad" if is_stricter else "sensibilidad"
    return ChoiceQuestion(
        "mover", "Al mover el corte", prompt, options, correct_key, INTUITION_ANCHOR
    )


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is the mean and deviation of the negatives and of the positives, the threshold,
    the prevalence and the target recall in hundredths, and 1 if the last question raises the
    threshold.
    """
    scenario, high_is_positive = _SCENARIOS[key], key[1] == _HIGH_IS_POSITIVE
    negative_mean, negative_deviation, positive_mean, positive_deviation, threshold = numbers[:5]
    prevalence, target = Fraction(numbers[5], 100), Fraction(numbers[6], 100)
    statement = build_text(
        "{introduction} En cada grupo, los valores siguen una distribución normal. El resultado es "
        "positivo con {threshold}\u00a0{unit} o {side}, y la prevalencia es del {prevalence:%}. "
        "Evalúa ese corte y busca otro que dé una sensibilidad del {target:%}.",
        introduction=scenario.introduction,
        threshold=threshold,
        unit=scenario.unit,
        side="más" if high_is_positive else "menos",
        prevalence=prevalence,
        target=target,
    )
    table = ExerciseTable(
        ("Grupo", "Media", "Desviación típica"),
        (
            (scenario.classes[0], positive_mean, positive_deviation),
            (scenario.classes[1], negative_mean, negative_deviation),
        ),
    )
    bindings = build_bindings(
        negative_mean=negative_mean,
        negative_deviation=negative_deviation,
        positive_mean=positive_mean,
        positive_deviation=positive_deviation,
        threshold=threshold,
        p=prevalence,
        target=target,
    )
    questions: tuple[NumericQuestion | ChoiceQuestion, ...] = (
        *_build_numeric_questions(high_is_positive),
        _build_choice_question(bool(numbers[7]), high_is_positive),
    )
    fields = "media_neg", "desviacion_neg", "media_pos", "desviacion_pos", "umbral", "prevalencia"
    link = tuple(zip(fields, (*map(str, numbers[:5]), f"{numbers[5]}%"), strict=True))
    return Exercise("distribuciones/", scenario.title, statement, bindings, questions, link, table)


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    key = list(_SCENARIOS)[index % len(_SCENARIOS)]
    scenario, direction = _SCENARIOS[key], 1 if key[1] == _HIGH_IS_POSITIVE else -1
    low, high = scenario.deviation_range
    negative_deviation, positive_deviation = sorted(rng.sample(range(low, high + 1), 2))
    negative_mean = rng.randint(*scenario.negative_mean_range)
    threshold = negative_mean + direction * round(negative_deviation * rng.uniform(0.9, 2))
    positive_mean = threshold + direction * round(positive_deviation * rng.uniform(0.5, 1.7))
    prevalence, target = rng.choice((10, 15, 20, 25, 30, 40)), rng.choice((90, 95, 98, 99))
    # The new threshold must differ clearly from the stated one.
    if (
        abs(abs(positive_mean - threshold) / positive_deviation - compute_quantile(target / 100))
        < 0.3
    ):
        return None
    distributions = negative_mean, negative_deviation, positive_mean, positive_deviation
    return key, (*distributions, threshold, prevalence, target, rng.randint(0, 1))


_ENTRIES = """
Ga91,11,120,15,107,10,98,0 Hb145,6,123,12,134,40,98,0 Ta62,5,81,8,68,30,99,0 Mb73,4,58,6,65,20,98,0
Oa15,4,29,5,23,30,98,1 Pb194,9,170,17,183,15,95,0 Ga93,6,111,15,102,15,95,0
Hb138,7,119,12,128,15,99,1 Ta75,7,105,10,89,20,90,1 Mb72,4,59,8,66,15,95,0 Oa15,2,21,4,18,25,90,0
Pb210,8,188,9,201,10,99,0 Ga86,7,105,11,97,15,90,1 Hb139,7,124,9,130,30,99,0 Ta67,4,78,8,71,40,99,0
Mb68,9,44,10,50,40,95,0 Oa17,2,26,3,21,20,98,1 Pb179,12,152,18,161,40,90,1 Ga93,6,119,14,99,25,98,1
Hb140,6,127,9,134,25,99,1 Ta65,4,77,7,70,25,95,0 Mb67,9,39,10,49,40,99,1 Oa14,2,20,5,17,40,90,0
Pb210,14,184,15,196,25,90,1 Ga96,8,114,14,104,10,90,0 Hb135,11,109,12,123,10,95,0
Ta60,4,71,6,64,20,99,0 Mb76,4,66,7,70,20,95,0 Oa14,4,21,5,18,40,95,0 Pb176,8,149,14,165,25,99,0
Ga89,9,114,15,98,20,95,0 Hb142,8,116,13,129,30,99,1 Ta65,4,75,6,72,15,98,0 Mb73,4,61,10,66,15,95,0
Oa17,2,23,4,20,15,99,1 Pb189,10,159,19,174,10,99,1 Ga97,10,122,12,115,40,95,0
Hb134,7,112,13,128,15,98,0 Ta69,4,88,8,75,40,90,1 Mb72,4,62,7,67,20,90,0 Oa18,3,25,5,22,10,99,0
Pb219,9,186,14,209,25,99,1 Ga95,6,113,13,105,10,90,1 Hb141,6,118,11,134,15,98,0
Ta64,4,74,9,69,30,95,0 Mb66,5,50,7,59,20,95,0 Oa18,2,24,5,21,15,95,0 Pb185,13,158,16,170,20,99,0
Ga89,12,120,14,108,20,90,0 Hb131,11,110,13,117,40,98,1 Ta64,5,78,6,74,15,90,1 Mb74,4,55,8,67,25,99,0
Oa15,3,24,5,19,30,95,1 Pb209,15,174,19,188,10,98,0 Ga87,12,125,13,107,15,99,1
Hb138,6,123,7,127,20,99,1 Ta56,4,67,8,60,30,98,0 Mb75,8,60,10,66,40,99,1 Oa16,3,24,4,21,10,90,1
Pb199,14,162,17,184,20,99,1 Ga100,9,126,13,115,40,90,1 Hb145,8,125,10,137,10,98,1
Ta71,4,88,7,79,10,99,0 Mb66,4,50,6,60,40,98,0 Oa17,3,29,5,22,15,99,0 Pb178,13,151,16,163,20,99,1
Ga94,9,128,15,108,30,98,1 Hb131,12,97,13,112,40,99,1 Ta70,6,83,7,77,10,90,0 Mb69,4,59,6,63,25,95,1
Oa15,3,22,5,19,10,98,1 Pb190,15,154,16,172,15,98,0 Ga96,9,116,14,106,40,98,1
Hb133,13,109,14,120,15,99,0 Ta70,5,91,10,76,20,98,1 Mb72,8,52,10,60,15,90,0 Oa17,2,23,5,19,40,90,1
Pb194,8,175,9,181,40,98,0 Ga95,10,125,14,107,20,95,0 Hb141,6,126,11,132,15,99,0
Ta57,5,68,8,62,25,95,0 Mb78,5,63,9,72,30,95,1 Oa14,2,21,4,17,25,98,0 Pb211,11,174,16,199,40,99,1
Ga89,7,113,10,100,20,98,1 Hb131,6,111,9,124,15,98,1 Ta56,7,67,9,62,15,98,0 Mb69,5,59,6,64,40,99,1
Oa15,2,19,4,17,15,95,0 Pb217,12,190,13,197,10,99,0 Ga89,10,115,11,103,15,99,1
Hb142,10,118,13,133,20,99,0 Ta73,8,101,10,85,10,99,1 Mb71,4,61,9,66,20,90,1 Oa16,2,27,4,20,15,98,0
Pb210,12,181,13,195,25,99,0 Ga86,6,101,8,94,10,99,1 Hb133,7,109,8,119,30,99,1
Ta64,6,83,10,69,40,98,1 Mb73,8,54,10,63,40,99,0 Oa15,2,24,4,19,30,99,1 Pb180,13,139,16,159,40,99,0
Ga92,9,128,15,103,25,90,1 Hb144,6,122,12,136,30,98,1 Ta66,6,77,8,71,10,99,0 Mb70,4,61,6,65,40,98,1
Oa15,3,22,4,19,10,95,0 Pb217,16,172,19,190,15,98,0 Ga99,10,129,14,119,25,95,0
Hb140,6,124,8,129,40,99,0 Ta58,4,72,10,63,25,98,1 Mb78,6,62,8,67,20,90,0 Oa16,2,22,3,20,25,90,1
Pb198,8,166,14,188,20,98,1 Ga85,8,106,12,96,25,90,1 Hb137,8,99,14,122,20,90,1
Ta67,9,84,10,76,20,98,0 Mb67,4,55,8,59,25,95,0 Oa16,2,22,5,19,10,95,0 Pb220,14,189,18,207,40,98,0
Ga91,8,109,11,103,25,98,0 Hb137,12,109,14,120,25,95,1 Ta70,8,93,10,85,30,98,1 Mb73,4,61,9,66,40,99,0
Oa17,4,26,5,23,25,99,0 Pb181,11,151,12,162,25,90,1 Ga86,12,118,14,106,40,95,1
Hb133,8,110,14,120,25,99,1 Ta57,4,74,9,64,30,95,0 Mb67,5,50,10,61,25,98,1 Oa14,4,29,5,21,25,98,0
Pb192,11,162,14,177,20,99,1 Ga88,9,121,16,99,15,99,0 Hb133,6,101,14,122,25,98,0
Ta66,7,84,9,77,25,95,0 Mb75,7,61,9,66,15,99,0 Oa17,3,25,4,20,20,99,1 Pb181,12,153,15,167,20,95,1
Ga100,7,135,16,109,30,90,1 Hb133,9,110,13,122,10,95,0 Ta59,9,80,10,73,10,99,1 Mb68,4,49,9,63,20,98,0
Oa18,2,25,3,21,25,95,0 Pb217,11,182,12,198,20,98,1 Ga88,8,116,15,99,25,95,1
Hb133,10,107,13,119,15,95,1 Ta58,5,78,7,66,25,99,0 Mb71,6,55,7,60,25,90,0 Oa16,2,22,5,18,10,95,1
Pb182,17,144,20,165,10,99,0 Ga97,9,122,12,115,20,90,1 Hb144,11,109,14,126,10,98,0
Ta63,4,73,9,67,40,95,1 Mb77,7,59,8,65,15,98,1 Oa15,2,23,5,18,25,95,0 Pb203,11,177,12,185,10,95,1
Ga90,6,112,11,100,40,95,1 Hb137,6,112,13,128,20,95,0 Ta61,7,80,9,69,20,99,1 Mb75,4,60,9,71,25,98,1
Oa18,2,27,5,22,10,95,1 Pb189,13,167,17,176,15,90,1 Ga100,11,136,15,111,25,99,1
Hb137,7,120,12,130,25,90,1 Ta74,6,92,10,85,30,90,1 Mb74,5,59,7,66,15,98,1 Oa17,2,26,3,21,20,90,0
Pb170,9,148,17,159,40,98,0 Ga96,14,132,16,122,30,99,0 Hb140,7,122,13,132,25,98,0
Ta75,4,88,10,82,40,98,1 Mb69,8,49,9,61,40,95,1 Oa17,2,21,3,19,20,99,1 Pb197,9,164,19,185,15,99,1
Ga87,6,107,9,94,15,99,0 Hb133,11,104,12,117,20,99,1 Ta56,7,78,9,64,30,98,0 Mb68,5,45,10,59,15,98,0
Oa14,2,22,5,17,25,95,1 Pb195,13,169,18,180,15,95,0 Ga87,6,110,16,97,40,95,1
Hb140,10,111,13,127,25,99,1 Ta63,5,78,7,70,30,99,1 Mb69,6,53,8,58,15,90,1 Oa17,4,25,5,22,25,95,0
Pb186,14,158,18,169,20,90,0 Ga85,6,122,15,97,10,99,1 Hb143,10,107,14,130,30,90,1
Ta72,5,87,8,82,15,95,0 Mb69,7,55,8,61,40,90,0 Oa16,2,21,5,18,30,95,0 Pb183,9,160,13,172,25,99,0
Ga99,7,119,11,108,25,99,0 Hb141,11,114,13,128,40,99,1 Ta55,6,67,8,62,10,98,1 Mb65,6,47,8,53,20,99,1
Oa15,2,23,5,18,40,98,0 Pb200,8,156,19,188,15,99,1 Ga100,15,126,16,117,25,95,1
Hb142,12,115,14,128,15,95,1
"""

TOPIC = Topic(_build_exercise, _sample_entry, "Ta60,5,75,8,67,20,90,1", _ENTRIES.split())
