"""A test's likelihood ratios from a study's table, applied to another population."""

from collections.abc import Sequence
from fractions import Fraction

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
    Topic,
    VariantEntry,
    build_bindings,
    build_text,
)
from calc.metrics.binary import FN, FP, NPV, PRECISION, RECALL, SPECIFICITY, TN, TOTAL, TP
from calc.metrics.expression import Symbol
from calc.metrics.values import Exact

# Per scenario: the title, the test, the condition, and the action taken above the threshold.
_SCENARIOS = {
    "A": ("Infección", "una prueba rápida", "una infección de garganta", "iniciar el tratamiento"),
    "B": ("Urgencias", "una ecografía", "apendicitis", "operar"),
    "C": ("Atención primaria", "un cuestionario", "apnea del sueño", "derivar al hospital"),
    "D": ("Laboratorio", "un análisis de sangre", "celiaquía", "hacer una biopsia"),
    "E": (
        "Traumatología",
        "una maniobra de exploración",
        "una rotura de menisco",
        "pedir una resonancia",
    ),
    "F": ("Oftalmología", "una foto de la retina", "retinopatía", "citar con urgencia"),
}

S, E = (
    IntermediateStep("sensibilidad", "S", RECALL.formula),
    IntermediateStep("especificidad", "E", SPECIFICITY.formula),
)
PRE_TEST = Symbol("before", "p")
_POSITIVE_RATIO = IntermediateStep("rv_positiva", "RV+", S / (1 - E))
_NEGATIVE_RATIO = (1 - S) / E
_ODDS = IntermediateStep("odds", "odds", PRE_TEST / (1 - PRE_TEST) * _POSITIVE_RATIO)
_POST_TEST = _ODDS / (1 + _ODDS)

_SENSITIVITY_MISTAKES = (
    Mistake(
        PRECISION.formula,
        "el VPP de la tabla",
        "La sensibilidad parte de quienes tienen la enfermedad, no de quienes dan positivo.",
    ),
    Mistake(E.formula, "la especificidad", "Esa habla de quienes no tienen la enfermedad."),
    Mistake(
        TP / TOTAL,
        "dividir entre todo el estudio",
        "En el denominador van solo quienes tienen la enfermedad.",
    ),
    Mistake(
        FN / (TP + FN),
        "la tasa de falsos negativos",
        "La sensibilidad es lo contrario: arriba van quienes dan positivo.",
    ),
)
_SPECIFICITY_MISTAKES = (
    Mistake(
        NPV.formula,
        "el VPN de la tabla",
        "La especificidad parte de quienes no tienen la enfermedad, no de quienes dan negativo.",
    ),
    Mistake(
        FP / (TN + FP),
        "la tasa de falsos positivos",
        "La especificidad es lo contrario: arriba van quienes dan negativo.",
    ),
    Mistake(
        TN / TOTAL,
        "dividir entre todo el estudio",
        "En el denominador van solo quienes no tienen la enfermedad.",
    ),
    Mistake(S.formula, "la sensibilidad", "Esa habla de quienes tienen la enfermedad."),
    Mistake(
        1 - S, "restar la sensibilidad de 1", "No suman 1: cada una se mide en un grupo distinto."
    ),
)
_POSITIVE_RATIO_MISTAKES = (
    Mistake(
        S / E,
        "dividir entre la especificidad",
        "Abajo van las personas sanas que dan positivo: 1 − E.",
    ),
    Mistake(
        (1 - E) / S,
        "la fracción al revés",
        "La sensibilidad va arriba: en una prueba útil, la RV+ pasa de 1.",
    ),
    Mistake(_NEGATIVE_RATIO, "la RV−", "Esa es la de un resultado negativo."),
    Mistake(
        TP / FP,
        "dividir recuentos en lugar de proporciones",
        "Así el resultado depende de cuántas personas se reclutaron en cada grupo.",
    ),
)
_NEGATIVE_RATIO_MISTAKES = (
    Mistake(
        E / (1 - S),
        "la fracción al revés",
        "Arriba van las personas enfermas: en una prueba útil, la RV− no llega a 1.",
    ),
    Mistake(_POSITIVE_RATIO.formula, "la RV+", "Esa es la de un resultado positivo."),
    Mistake(
        (1 - E) / S,
        "la inversa de la RV+",
        "La RV− compara los negativos de cada grupo: 1 − S entre E.",
    ),
    Mistake(
        FN / TN,
        "dividir recuentos en lugar de proporciones",
        "Así el resultado depende de cuántas personas se reclutaron en cada grupo.",
    ),
)
_POST_TEST_MISTAKES = (
    Mistake(
        PRECISION.formula,
        "el VPP de la tabla",
        "Solo vale con la proporción de personas enfermas del estudio, que no es la de tu "
        "consulta.",
        ERRORS_ANCHOR,
    ),
    Mistake(
        PRE_TEST * _POSITIVE_RATIO,
        "multiplicar la probabilidad por la RV+",
        "La RV+ multiplica las odds, no la probabilidad.",
        ERRORS_ANCHOR,
    ),
    Mistake(
        _ODDS.formula,
        "las odds tras la prueba",
        "Falta volver a la probabilidad: calcula odds / (1 + odds).",
    ),
    Mistake(
        S,
        "la sensibilidad",
        "Es la probabilidad de dar positivo si se tiene la enfermedad, y no al revés.",
        INTUITION_ANCHOR,
    ),
)
_BAYES = S * PRE_TEST / (S * PRE_TEST + (1 - E) * (1 - PRE_TEST))
_QUESTIONS = (
    NumericQuestion(S.key, "Sensibilidad", S.formula, _SENSITIVITY_MISTAKES),
    NumericQuestion(E.key, "Especificidad", E.formula, _SPECIFICITY_MISTAKES),
    NumericQuestion(
        _POSITIVE_RATIO.key,
        "RV+",
        _POSITIVE_RATIO.formula,
        _POSITIVE_RATIO_MISTAKES,
        is_proportion=False,
    ),
    NumericQuestion(
        "rv_negativa", "RV−", _NEGATIVE_RATIO, _NEGATIVE_RATIO_MISTAKES, is_proportion=False
    ),
    NumericQuestion(
        "posprueba", "Probabilidad tras un positivo", _POST_TEST, _POST_TEST_MISTAKES, (_BAYES,)
    ),
)


def _build_choice_question(
    action: str, action_threshold: Fraction, exceeds_threshold: bool
) -> ChoiceQuestion:
    reason = build_text(
        "En tu consulta, la probabilidad tras un positivo {outcome} el {limit:%}. Es la que "
        "cuenta, y no la sensibilidad ni el VPP del estudio.",
        outcome="supera" if exceeds_threshold else "no alcanza",
        limit=action_threshold,
    )
    prompt = build_text(
        "Para {action} se exige una probabilidad de más del {limit:%}. ¿Basta un positivo?",
        action=action,
        limit=action_threshold,
    )
    options = ChoiceOption("si", "Sí", reason), ChoiceOption("no", "No", reason)
    return ChoiceQuestion(
        "basta", "Decisión", prompt, options, "si" if exceeds_threshold else "no", ERRORS_ANCHOR
    )


def _parse_bindings(numbers: Sequence[int]) -> tuple[tuple[str, Exact], ...]:
    tp, fp, fn, tn, pre_test = numbers[:5]
    return build_bindings(tp=tp, fp=fp, fn=fn, tn=tn, before=Fraction(pre_test, 100))


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is TP, FP, FN and TN, then the pre-test probability and the action threshold in
    hundredths.
    """
    title, test, condition, action = _SCENARIOS[key]
    tp, fp, fn, tn, pre_test, action_threshold = numbers
    statement = build_text(
        "Un estudio evalúa {test} para detectar {condition}, con {ill} personas enfermas y "
        "{healthy} sanas. En tu consulta, la probabilidad preprueba es del {before:%}.",
        test=test,
        condition=condition,
        ill=tp + fn,
        healthy=fp + tn,
        before=Fraction(pre_test, 100),
    )
    table = ExerciseTable(
        ("Prueba", "Enfermas", "Sanas"), (("Positiva", tp, fp), ("Negativa", fn, tn))
    )
    bindings = _parse_bindings(numbers)
    exceeds_threshold = _POST_TEST.evaluate(dict(bindings)) > Fraction(action_threshold, 100)
    questions = (
        *_QUESTIONS,
        _build_choice_question(action, Fraction(action_threshold, 100), exceeds_threshold),
    )
    texts = *map(str, numbers[:4]), f"{pre_test}%"
    link = tuple(zip(("vp", "fp", "fn", "vn", "preprueba"), texts, strict=True))
    return Exercise("diagnostico/", title, statement, bindings, questions, link, table)


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    # Groups of these sizes give rates with three decimals at most, so that no ratio drifts.
    positives, negatives = rng.choice((40, 50, 100, 125)), rng.choice((100, 125, 200, 250))
    tp, tn = round(positives * rng.uniform(0.65, 0.95)), round(negatives * rng.uniform(0.75, 0.96))
    pre_test, action_threshold = (
        rng.choice((5, 10, 15, 20, 25, 30, 40, 60)),
        rng.randrange(40, 95, 5),
    )
    numbers = tp, negatives - tn, positives - tp, tn, pre_test, action_threshold
    gap = abs(100 * _POST_TEST.evaluate(dict(_parse_bindings(numbers))) - action_threshold)
    return (list(_SCENARIOS)[index % len(_SCENARIOS)], numbers) if 2 <= gap <= 25 else None


_ENTRIES = """
A76,16,24,234,20,80 B34,47,16,153,30,75 C31,24,9,176,20,80 D68,21,32,229,30,85 E67,27,33,223,15,50
F37,6,3,94,40,80 A85,22,40,78,20,40 B47,30,3,95,15,50 C115,17,10,233,25,90 D112,58,13,192,20,65
E110,25,15,225,15,75 F37,7,13,93,25,70 A33,15,7,85,30,65 B93,15,7,110,40,90 C36,21,4,79,20,40
D85,13,40,87,25,75 E33,29,7,96,60,70 F27,22,13,78,25,40 A103,11,22,89,10,70 B41,25,9,175,60,70
C42,25,8,75,15,60 D67,14,33,186,25,70 E84,29,41,221,15,55 F67,48,33,152,40,50 A107,22,18,78,30,70
B33,22,7,78,30,45 C94,21,6,104,25,90 D26,21,14,104,30,55 E111,47,14,153,5,40 F32,13,8,237,15,70
A108,47,17,153,10,45 B28,26,12,99,10,40 C34,44,16,206,25,50 D83,29,17,96,25,50 E44,24,6,101,40,90
F102,19,23,181,15,85 A39,49,11,201,60,65 B34,9,16,191,25,80 C29,14,11,86,40,75 D27,19,13,81,30,45
E34,9,16,116,25,80 F40,20,10,105,40,60 A76,29,24,221,15,45 B31,38,9,212,25,65 C69,16,31,109,20,45
D26,29,14,221,15,65 E91,38,34,212,30,60 F30,31,10,169,30,60 A43,19,7,181,25,80 B31,7,9,118,60,85
C40,28,10,97,25,65 D68,15,32,235,20,60 E28,16,12,84,20,60 F36,56,4,194,25,45 A85,13,15,112,25,55
B43,10,7,115,40,65 C83,13,17,112,30,60 D89,18,36,82,20,65 E29,25,11,75,30,45 F38,32,2,168,20,75
A37,7,13,93,15,55 B82,35,43,215,25,80 C29,4,11,96,25,90 D88,18,12,107,40,60 E91,48,34,202,40,60
F112,45,13,155,25,65 A32,35,8,215,5,45 B37,44,3,206,10,45 C36,39,14,161,25,60 D46,18,4,82,10,55
E75,43,25,207,30,90 F30,15,10,235,25,90 A77,61,23,189,25,55 B95,22,30,78,30,40 C36,23,4,77,30,45
D87,14,38,86,25,40 E30,13,10,237,15,50 F42,25,8,100,30,40 A83,50,42,200,25,65 B38,27,12,98,40,75
C77,11,23,114,15,85 D35,53,5,197,15,40 E34,41,16,209,30,45 F90,42,35,208,40,55 A116,59,9,191,25,60
B108,12,17,88,15,50 C77,32,23,218,25,80 D37,24,3,101,30,60 E92,16,33,84,40,60 F38,16,12,234,25,65
A35,49,5,201,15,65 B33,15,7,110,10,60 C91,14,34,86,40,75 D34,59,16,191,40,85 E33,40,7,160,30,70
F37,26,13,99,60,90 A86,44,39,156,20,50 B31,19,9,81,30,50 C36,22,4,103,20,40 D32,56,8,194,20,45
E38,16,12,109,30,55 F38,22,2,228,20,70 A40,44,10,156,60,60 B33,13,17,237,30,90 C45,13,5,87,40,80
D42,44,8,206,10,40 E85,31,40,169,20,70 F93,24,32,226,5,45 A30,17,10,108,20,50 B118,38,7,162,5,45
C30,23,10,77,25,55 D36,30,14,95,40,70 E73,23,27,102,60,75 F30,35,10,215,20,75 A90,19,35,81,15,50
B36,44,14,156,25,50 C41,42,9,158,40,50 D91,25,9,175,40,85 E47,40,3,160,60,65 F30,41,10,159,40,55
A39,18,11,82,20,40 B74,6,26,119,25,75 C92,45,33,155,30,80 D26,25,14,75,15,45 E45,16,5,109,25,60
F47,25,3,75,30,50 A101,58,24,192,30,75 B102,34,23,216,10,55 C45,36,5,214,15,45 D33,24,7,76,30,50
E103,9,22,191,15,80 F90,42,35,208,20,55 A81,9,19,116,30,75 B34,36,16,214,60,70 C42,27,8,173,25,80
D95,13,30,237,10,45 E36,13,4,87,30,85 F92,16,8,109,20,50 A115,27,10,173,15,45 B84,19,41,231,20,80
C41,18,9,107,40,85 D45,27,5,98,60,75 E36,38,4,162,30,90 F36,21,4,104,20,40 A87,15,38,185,30,90
B47,18,3,107,40,90 C36,51,14,199,15,50 D86,17,14,183,15,55 E103,8,22,192,10,50 F82,34,18,216,15,65
A105,9,20,91,40,75 B45,24,5,101,40,60 C30,30,10,220,20,65 D37,14,3,86,40,90 E46,26,4,174,25,80
F41,29,9,171,25,45 A26,56,14,194,25,45 B88,42,12,158,20,75 C47,15,3,85,15,55 D102,49,23,151,40,75
E67,31,33,94,60,65 F33,9,7,116,40,75 A102,30,23,220,25,90 B36,49,14,151,30,50 C34,27,6,98,40,90
D74,49,26,151,25,65 E35,17,15,83,40,80 F101,36,24,164,40,60 A35,10,15,115,60,90 B47,16,3,184,5,50
C71,45,29,155,20,65 D93,30,7,95,25,45 E36,34,14,216,20,40 F46,28,4,222,30,65 A38,39,12,211,20,60
B37,31,3,94,15,45 C99,49,26,201,30,60 D34,42,6,208,30,80 E35,12,15,88,15,75 F77,28,23,172,10,60
A32,22,8,103,60,65 B34,23,6,102,15,50 C47,58,3,192,25,45 D27,26,13,174,20,60 E98,48,27,152,30,50
F35,45,5,155,15,55 A42,14,8,186,60,80 B66,21,34,179,15,60 C93,21,32,229,20,65 D34,7,16,93,15,45
E35,8,5,117,30,70 F71,25,29,225,20,85 A35,41,5,209,20,45 B94,49,31,201,25,75 C35,10,5,90,15,50
D83,11,17,114,60,85 E46,24,4,101,30,50 F30,8,10,117,30,70 A27,24,13,176,25,55 B45,45,5,205,30,85
"""

TOPIC = Topic(_build_exercise, _sample_entry, "A44,12,6,138,10,70", _ENTRIES.split())
