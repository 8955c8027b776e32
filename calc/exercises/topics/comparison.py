"""McNemar's exact test for two models on the same cases."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce
from operator import add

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
from calc.exercises.scenarios import SCENARIOS, select_scenario_key
from calc.metrics.expression import Expression, Symbol

_SIGNIFICANCE_LEVEL = Fraction(5, 100)
A, B, N = Symbol("a", "solo A"), Symbol("b", "solo B"), Symbol("n", "n")
TAIL_COUNT, OUTCOME_COUNT = Symbol("ways", "maneras"), Symbol("splits", "repartos")

_DIFFERENCE_QUESTION = NumericQuestion(
    "diferencia",
    "Diferencia de exactitud, A − B",
    (A - B) / N,
    (
        Mistake((B - A) / N, "la resta al revés", "A − B es negativa cuando B acierta más."),
        Mistake(
            (A - B) / (A + B),
            "dividir entre los desacuerdos",
            "Las exactitudes se miden sobre todos los casos.",
        ),
        Mistake(A - B, "la diferencia de aciertos", "Falta dividir entre el número de casos."),
    ),
    (
        IntermediateStep("of_a", "A", (Symbol("both", "ambos") + A) / N)
        - IntermediateStep("of_b", "B", (Symbol("both", "ambos") + B) / N),
    ),
    is_proportion=False,
)
_P_VALUE_MISTAKES = (
    Mistake(
        TAIL_COUNT / OUTCOME_COUNT,
        "contar una sola cola",
        "El reparto podría haber favorecido al otro modelo: multiplica por 2.",
    ),
    Mistake(
        2 * Symbol("observed", "maneras del observado") / OUTCOME_COUNT,
        "contar solo el reparto observado",
        "El valor p incluye también los repartos más desiguales.",
    ),
    Mistake(
        Symbol("with_agreements", "p con todos los fallos"),
        "contar también los casos en que fallan los dos",
        "Los acuerdos no distinguen a un modelo del otro: solo se reparten los desacuerdos.",
        INTUITION_ANCHOR,
    ),
)


def _compute_tail_coefficients(first: int, second: int) -> list[int]:
    """Return the binomial coefficients of one tail, from 0 to `min(first, second)`."""
    return [math.comb(first + second, count) for count in range(min(first, second) + 1)]


@cache
def _build_binomial_route(term_count: int) -> Expression:
    """Build the p-value as twice the sum of the tail's rounded binomial probabilities."""
    terms = [
        IntermediateStep(f"term{k}", "P", Symbol(f"ways{k}", "maneras") / OUTCOME_COUNT)
        for k in range(term_count)
    ]
    return 2 * reduce(add, terms)


def _compute_p_value(first: int, second: int) -> Fraction:
    return min(
        Fraction(2 * sum(_compute_tail_coefficients(first, second)), 2 ** (first + second)),
        Fraction(1),
    )


def _build_choice_question(only_a: int, only_b: int) -> ChoiceQuestion:
    leader = "a" if only_a > only_b else "b"
    correct_key = leader if _compute_p_value(only_a, only_b) <= _SIGNIFICANCE_LEVEL else "no_bastan"
    if correct_key == leader:
        reason_template = (
            "El valor p no pasa de {level}: el azar explica mal un reparto tan desigual."
        )
    else:
        reason_template = (
            "El valor p pasa de {level}: no se puede descartar que el reparto se deba al azar."
        )
    trailing_reason = "En los desacuerdos, ese modelo acierta menos veces que el otro."
    reason = build_text(reason_template, level=_SIGNIFICANCE_LEVEL)
    options = (
        ChoiceOption("a", "Que A acierta más", reason if leader == "a" else trailing_reason),
        ChoiceOption("b", "Que B acierta más", reason if leader == "b" else trailing_reason),
        ChoiceOption("no_bastan", "Que estos casos no bastan para distinguirlos", reason),
        ChoiceOption(
            "iguales",
            "Que aciertan lo mismo",
            "Esta prueba nunca demuestra que sean iguales: un valor p alto solo dice que los "
            "casos no bastan.",
        ),
    )
    prompt = "Con un nivel de confianza del 95\u202f%, ¿qué puedes afirmar?"
    return ChoiceQuestion("conclusion", "Conclusión", prompt, options, correct_key, ERRORS_ANCHOR)


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` counts the cases that both models, only A, only B and neither classify
    correctly.
    """
    scenario, (both, only_a, only_b, neither) = SCENARIOS[key], numbers
    statement = (
        f"{scenario.introduction} Hay dos modelos, A y B, y se comparan con los mismos "
        f"{sum(numbers)} casos. Usa la prueba exacta de McNemar, de dos colas."
    )
    table = ExerciseTable(
        ("Casos", "B acierta", "B falla"),
        (("A acierta", both, only_a), ("A falla", only_b, neither)),
    )
    coefficients, disagreement_count = _compute_tail_coefficients(only_a, only_b), only_a + only_b
    terms = " + ".join(map(str, coefficients))
    preliminary_steps = (
        f"Hay {disagreement_count} desacuerdos, que se pueden repartir de 2 elevado a "
        f"{disagreement_count} maneras.",
        f"El modelo que va detrás gana {len(coefficients) - 1}. Las maneras de ganar de 0 a "
        f"{len(coefficients) - 1} suman {terms}.",
    )
    bindings = build_bindings(
        a=only_a,
        b=only_b,
        both=both,
        n=sum(numbers),
        ways=sum(coefficients),
        observed=coefficients[-1],
        splits=2**disagreement_count,
        with_agreements=_compute_p_value(only_a + neither, only_b + neither),
        **{f"ways{k}": coefficient for k, coefficient in enumerate(coefficients)},
    )
    p_value = NumericQuestion(
        "valor_p",
        "Valor p",
        2 * TAIL_COUNT / OUTCOME_COUNT,
        _P_VALUE_MISTAKES,
        (2 * (TAIL_COUNT / OUTCOME_COUNT),),
        preliminary_steps=preliminary_steps,
        standard_routes=(_build_binomial_route(len(coefficients)),),
    )
    link = tuple(zip(("ambos", "solo_a", "solo_b", "ninguno"), map(str, numbers), strict=True))
    questions = _DIFFERENCE_QUESTION, p_value, _build_choice_question(only_a, only_b)
    return Exercise("comparar/", scenario.title, statement, bindings, questions, link, table)


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    smaller_count = rng.randint(1, 4)
    disagreements = rng.sample((smaller_count, rng.randint(smaller_count + 2, 14)), 2)
    total, neither = rng.choice((80, 100, 120, 150, 160, 200, 250, 300)), rng.randint(3, 25)
    # The conclusion may not depend on how the p-value is rounded.
    if abs(_compute_p_value(*disagreements) - _SIGNIFICANCE_LEVEL) < Fraction(5, 1000):
        return None
    return select_scenario_key(index), (
        total - sum(disagreements) - neither,
        *disagreements,
        neither,
    )


_ENTRIES = """
F269,4,12,15 S93,12,3,12 M147,5,2,6 Q266,4,11,19 C217,3,5,25 P93,1,6,20 F283,4,7,6 S164,13,3,20
M96,4,11,9 Q213,3,13,21 C72,12,3,13 P98,3,6,13 F136,4,6,4 S62,1,8,9 M49,5,2,24 Q260,13,3,24
C131,4,2,23 P101,1,8,10 F80,11,4,25 S49,11,2,18 M229,9,3,9 Q261,14,4,21 C127,2,10,11 P83,2,10,5
F114,4,10,22 S229,2,5,14 M220,5,2,23 Q264,14,4,18 C161,2,12,25 P125,3,10,22 F83,10,2,5 S63,1,4,12
M61,11,4,24 Q78,13,3,6 C100,7,3,10 P92,3,13,12 F51,3,11,15 S221,11,2,16 M74,3,12,11 Q271,4,12,13
C280,9,2,9 P71,14,4,11 F63,3,9,5 S225,2,12,11 M99,12,3,6 Q119,10,3,18 C45,14,4,17 P137,7,3,3
F61,12,3,24 S169,11,4,16 M181,8,4,7 Q119,4,14,13 C56,11,4,9 P129,14,4,3 F64,2,8,6 S267,1,8,24
M147,8,2,3 Q180,3,14,3 C67,4,6,3 P92,2,11,15 F56,9,3,12 S120,13,3,24 M59,4,6,11 Q135,8,1,16
C269,1,5,25 P267,14,3,16 F129,4,2,15 S57,1,8,14 M177,5,1,17 Q65,1,8,6 C226,6,2,16 P274,13,3,10
F72,5,3,20 S126,12,3,19 M173,8,1,18 Q181,6,1,12 C46,6,4,24 P214,13,3,20 F221,8,3,18 S62,2,10,6
M271,12,3,14 Q66,3,12,19 C127,2,4,17 P228,4,10,8 F227,6,4,13 S264,12,2,22 M281,7,1,11 Q272,2,11,15
C272,4,14,10 P85,1,7,7 F262,14,4,20 S127,3,10,10 M48,10,4,18 Q72,13,3,12 C97,9,4,10 P271,3,13,13
F51,9,4,16 S60,4,14,22 M54,5,2,19 Q270,2,10,18 C168,7,2,23 P219,11,2,18 F168,6,2,24 S60,3,13,4
M72,7,2,19 Q217,13,3,17 C129,3,12,6 P163,10,2,25 F80,3,1,16 S83,4,14,19 M64,10,4,22 Q178,4,6,12
C69,7,3,21 P180,2,10,8 F274,3,10,13 S61,14,4,21 M112,4,11,23 Q51,2,12,15 C166,4,10,20 P123,8,1,18
F263,9,3,25 S218,10,2,20 M64,4,7,5 Q176,3,14,7 C177,9,3,11 P42,3,13,22 F226,1,5,18 S218,1,8,23
M70,2,4,4 Q183,2,12,3 C76,7,3,14 P125,14,4,7 F75,14,4,7 S75,4,2,19 M268,14,3,15 Q114,14,3,19
C79,1,6,14 P46,4,9,21 F181,5,3,11 S135,10,2,3 M172,8,4,16 Q122,12,2,14 C136,4,10,10 P92,3,12,13
F75,6,2,17 S221,3,13,13 M96,1,3,20 Q136,12,3,9 C123,5,1,21 P146,8,1,5 F94,3,14,9 S89,13,3,15
M75,4,10,11 Q170,11,4,15 C50,4,14,12 P273,14,4,9 F70,4,7,19 S128,4,8,10 M281,2,12,5 Q221,2,5,22
C172,10,4,14 P230,13,3,4 F88,2,11,19 S108,6,2,4 M79,3,12,6 Q70,4,9,17 C93,14,3,10 P107,2,6,5
F271,1,7,21 S76,14,3,7 M127,6,4,23 Q137,14,3,6 C141,4,10,5 P276,3,14,7 F131,3,1,15 S57,3,13,7
M286,4,1,9 Q214,11,2,23 C174,12,3,11 P169,2,6,23 F138,8,1,3 S268,3,13,16 M74,5,2,19 Q233,4,10,3
C129,4,11,16 P57,14,4,5 F124,11,3,12 S214,12,3,21 M272,2,9,17 Q68,3,13,16 C64,1,3,12 P47,2,11,20
F84,2,5,9 S88,4,14,14 M42,4,14,20 Q173,5,2,20 C84,4,10,22 P45,2,10,23 F173,11,2,14 S98,3,1,18
"""

TOPIC = Topic(_build_exercise, _sample_entry, "M180,2,6,12", _ENTRIES.split())
