"""Predictive values from a sensitivity, a specificity and a prevalence."""

from collections.abc import Sequence
from fractions import Fraction

from calc.exercises.exercise import (
    ERRORS_ANCHOR,
    INTUITION_ANCHOR,
    ChoiceOption,
    ChoiceQuestion,
    Exercise,
    IntermediateStep,
    Mistake,
    NumericQuestion,
    RandomGenerator,
    Topic,
    VariantEntry,
    build_bindings,
    build_text,
)
from calc.exercises.scenarios import SCENARIOS, select_scenario_key
from calc.metrics.expression import Symbol

S, E, P = Symbol("s", "S"), Symbol("e", "E"), Symbol("p", "p")
_POSITIVE_RATIO = IntermediateStep("rv", "RV+", S / (1 - E))
_ODDS = IntermediateStep("odds", "odds", P / (1 - P) * _POSITIVE_RATIO)
_PPV = S * P / (S * P + (1 - E) * (1 - P))
_NPV = E * (1 - P) / (E * (1 - P) + (1 - S) * P)

_PPV_MISTAKES = (
    Mistake(
        S,
        "la sensibilidad",
        "La sensibilidad parte de los positivos reales; el VPP, de los casos que dan positivo.",
        ERRORS_ANCHOR,
    ),
    Mistake(
        S / (S + (1 - E)),
        "olvidar la prevalencia",
        "Ese sería el VPP si hubiera tantos positivos como negativos.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        E,
        "la especificidad",
        "La especificidad parte de los negativos reales; el VPP, de los casos que dan positivo.",
    ),
    Mistake(
        S * P,
        "la proporción de verdaderos positivos en toda la población",
        "Es solo el numerador: falta dividir entre todos los que dan positivo.",
    ),
    Mistake(
        S - (1 - E),
        "restar las falsas alarmas a la sensibilidad",
        "Son proporciones de grupos de distinto tamaño: pondera cada una por el suyo.",
    ),
    Mistake(
        S * P / (S * P + E * (1 - P)),
        "poner E en lugar de 1 − E",
        "Los negativos que dan positivo son los que la especificidad deja fuera.",
    ),
    Mistake(
        P * _POSITIVE_RATIO,
        "multiplicar la prevalencia por la RV+",
        "La RV+ multiplica las odds, no la probabilidad.",
    ),
)
_NPV_MISTAKES = (
    Mistake(
        E,
        "la especificidad",
        "La especificidad parte de los negativos reales; el VPN, de los casos que dan negativo.",
        ERRORS_ANCHOR,
    ),
    Mistake(
        E / (E + (1 - S)),
        "olvidar la prevalencia",
        "Ese sería el VPN si hubiera tantos positivos como negativos.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        1 - IntermediateStep("vpp", "VPP", _PPV),
        "restar el VPP de 1",
        "No suman 1: uno habla de los que dan positivo, y el otro, de los que dan negativo.",
    ),
    Mistake(
        E * (1 - P),
        "la proporción de verdaderos negativos en toda la población",
        "Es solo el numerador: falta dividir entre todos los que dan negativo.",
    ),
)
_POSITIVE_RATIO_MISTAKES = (
    Mistake(
        S / E, "dividir entre la especificidad", "Abajo van los negativos que dan positivo: 1 − E."
    ),
    Mistake(
        (1 - E) / S,
        "la fracción al revés",
        "La sensibilidad va arriba: en una prueba útil, la RV+ pasa de 1.",
    ),
    Mistake((1 - S) / E, "la RV−", "Esa es la de un resultado negativo."),
    Mistake(
        E / (1 - S),
        "intercambiar la sensibilidad y la especificidad",
        "Arriba va la sensibilidad, y abajo, la tasa de falsos positivos: 1 − E.",
    ),
)
_ACCURACY = S * P + E * (1 - P)
_ACCURACY_MISTAKES = (
    Mistake(
        (S + E) / 2,
        "la media de la sensibilidad y la especificidad",
        "Esa es la exactitud equilibrada. En la exactitud, cada clase pesa según su tamaño.",
        ERRORS_ANCHOR,
    ),
    Mistake(
        S * (1 - P) + E * P,
        "intercambiar los pesos",
        "La sensibilidad se multiplica por la prevalencia, y la especificidad, por el resto.",
    ),
    Mistake(1 - _ACCURACY, "la tasa de error", "La exactitud cuenta los aciertos."),
)
_QUESTIONS = (
    NumericQuestion("vpp", "VPP", _PPV, _PPV_MISTAKES, (_ODDS / (1 + _ODDS),)),
    NumericQuestion("vpn", "VPN", _NPV, _NPV_MISTAKES),
    NumericQuestion(
        "rv", "RV+", _POSITIVE_RATIO.formula, _POSITIVE_RATIO_MISTAKES, is_proportion=False
    ),
    NumericQuestion("exactitud", "Exactitud", _ACCURACY, _ACCURACY_MISTAKES),
)


def _build_choice_question(prevalence: Fraction, beats_baseline: bool) -> ChoiceQuestion:
    reason = build_text(
        "Decir siempre «negativo» acierta el {rest:%} de los casos. Frente a eso, cada positivo "
        "detectado suma un acierto y cada falsa alarma resta uno. Aquí hay {balance}.",
        rest=1 - prevalence,
        balance="más detecciones que falsas alarmas"
        if beats_baseline
        else "más falsas alarmas que detecciones",
    )
    options = ChoiceOption("si", "Sí", reason), ChoiceOption("no", "No", reason)
    prompt = "¿Supera su exactitud a la de decir siempre «negativo»?"
    return ChoiceQuestion(
        "supera", "Comparación", prompt, options, "si" if beats_baseline else "no", ERRORS_ANCHOR
    )


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is the sensitivity, the specificity and the prevalence, in hundredths."""
    scenario = SCENARIOS[key]
    s, e, p = (Fraction(number, 100) for number in numbers)
    statement = build_text(
        "{opening} {tool} tiene una sensibilidad del {s:%} y una especificidad del {e:%}. Donde "
        "se va a usar, la prevalencia (la proporción de {positives}) es del {p:%}.",
        tool=scenario.classifier_noun.capitalize(),
        opening=scenario.introduction,
        positives=scenario.positive_noun,
        s=s,
        e=e,
        p=p,
    )
    questions = *_QUESTIONS, _build_choice_question(p, s * p > (1 - e) * (1 - p))
    fields = "sensibilidad", "especificidad", "prevalencia"
    link = tuple((field, f"{number}%") for field, number in zip(fields, numbers, strict=True))
    return Exercise(
        "prevalencia/", scenario.title, statement, build_bindings(s=s, e=e, p=p), questions, link
    )


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    s, e = rng.randint(65, 98), rng.randint(75, 97)
    p = rng.choice((2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25))
    # The two accuracies must differ by at least 0.01.
    return (
        (select_scenario_key(index + 1), (s, e, p))
        if abs(s * p - (100 - e) * (100 - p)) >= 100
        else None
    )


_ENTRIES = """
S81,91,12 M90,84,12 Q87,93,5 C97,79,6 P73,78,20 F81,92,20 S74,84,3 M69,96,8 Q78,92,12 C68,92,2
P70,87,25 F86,82,8 S69,81,20 M79,82,4 Q85,91,12 C71,84,15 P86,92,5 F89,85,20 S80,84,4 M90,97,15
Q82,91,5 C78,96,20 P87,77,8 F72,90,20 S86,81,5 M67,93,25 Q72,87,3 C75,97,25 P75,80,8 F65,90,25
S84,95,8 M94,77,8 Q67,92,6 C73,97,6 P70,75,20 F93,87,25 S91,76,10 M90,96,10 Q85,75,5 C67,81,25
P88,93,2 F78,87,20 S83,75,4 M75,95,20 Q69,77,5 C96,79,20 P85,90,12 F77,92,20 S79,75,8 M98,79,6
Q74,87,20 C69,77,15 P67,77,5 F94,86,15 S67,93,3 M73,95,8 Q87,81,10 C93,88,25 P91,75,12 F87,97,6
S88,85,12 M85,80,20 Q70,78,15 C84,92,10 P74,93,10 F70,82,12 S88,95,15 M68,87,10 Q65,88,8 C94,85,15
P74,86,12 F84,78,25 S84,92,20 M74,88,12 Q72,83,25 C67,75,6 P81,86,6 F73,93,15 S78,92,3 M91,95,15
Q90,83,6 C93,86,20 P72,87,10 F95,90,15 S68,89,6 M98,77,25 Q70,96,25 C90,75,8 P67,78,20 F65,83,25
S92,89,8 M68,95,25 Q97,84,8 C79,94,10 P79,89,5 F83,94,15 S77,97,6 M66,78,20 Q71,80,10 C65,92,15
P69,91,6 F95,84,20 S97,85,8 M73,95,12 Q71,94,2 C98,94,8 P96,89,6 F90,97,5 S85,82,8 M87,93,15
Q68,95,4 C87,96,10 P73,81,12 F73,94,25 S70,85,5 M89,75,25 Q67,90,3 C67,83,25 P89,83,5 F90,94,10
S67,89,4 M92,97,6 Q81,92,15 C97,79,25 P89,86,12 F98,80,25 S77,95,8 M96,75,5 Q80,83,4 C93,82,12
P77,80,12 F69,88,25 S92,86,20 M85,77,6 Q66,90,2 C94,86,20 P73,93,6 F74,89,15 S67,85,3 M77,95,12
Q80,89,15 C73,90,15 P68,92,3 F98,85,2 S70,78,10 M87,93,12 Q86,94,5 C87,94,20 P81,96,6 F94,88,4
S66,89,6 M76,87,20 Q65,85,12 C81,75,25 P98,78,3 F98,95,6 S67,75,10 M75,95,25 Q66,90,25 C90,76,5
P86,80,5 F73,87,20 S66,85,15 M86,97,5 Q69,79,10 C80,95,12 P88,92,2 F87,79,25 S98,76,5 M92,76,25
Q91,83,10 C94,77,25 P73,80,4 F96,86,20 S72,88,6 M75,85,25 Q97,85,15 C97,84,10 P91,78,25 F98,78,25
S78,94,25 M97,78,6 Q75,87,3 C88,93,6 P96,82,4 F98,88,20 S78,89,25 M73,87,4 Q89,77,25 C90,85,5
P97,89,2 F82,91,12 S76,82,15 M86,78,25 Q65,82,5 C87,91,12 P79,95,8 F71,90,6 S72,89,4 M79,96,10
"""

TOPIC = Topic(_build_exercise, _sample_entry, "S80,90,5", _ENTRIES.split())
