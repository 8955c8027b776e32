"""The Brier score of three groups of probabilities, and their kind of miscalibration."""

from collections.abc import Sequence
from fractions import Fraction

from calc.exercises.exercise import (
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
from calc.exercises.score_groups import (
    ScoreCounts,
    build_score_table,
    count_predicted_positives,
    parse_groups,
)
from calc.metrics.expression import Expression, Square, Symbol
from calc.metrics.values import Exact

_SUBSCRIPTS = "₁₂₃"
_PROBABILITIES, _POSITIVES, _NEGATIVES = (
    [Symbol(f"{key}{k}", label + mark) for k, mark in enumerate(_SUBSCRIPTS)]
    for key, label in (("said", "p"), ("positives", "pos"), ("negatives", "neg"))
)
_GROUPS = list(zip(_PROBABILITIES, _POSITIVES, _NEGATIVES, strict=True))
N, ERROR_COUNT = Symbol("n", "n"), Symbol("wrong", "errores")
_PREVALENCE = IntermediateStep(
    "prevalence", "prevalencia", (_POSITIVES[0] + _POSITIVES[1] + _POSITIVES[2]) / N
)


def _sum_groups(label: str, terms: Sequence[Expression]) -> Expression:
    first, second, third = (
        IntermediateStep(f"{label}{k}", label + _SUBSCRIPTS[k], term)
        for k, term in enumerate(terms)
    )
    return first + second + third


_SQUARED_ERROR = _sum_groups(
    "grupo",
    [
        positive_count * Square(1 - p) + negative_count * Square(p)
        for p, positive_count, negative_count in _GROUPS
    ],
)
_ABSOLUTE_ERROR = _sum_groups(
    "grupo",
    [
        positive_count * (1 - p) + negative_count * p
        for p, positive_count, negative_count in _GROUPS
    ],
)
_CALIBRATION_ERROR = _sum_groups(
    "grupo",
    [
        (positive_count + negative_count)
        * Square(p - positive_count / (positive_count + negative_count))
        for p, positive_count, negative_count in _GROUPS
    ],
)

_FREQUENCY = _POSITIVES[0] / (_POSITIVES[0] + _NEGATIVES[0])
_FREQUENCY_MISTAKES = (
    Mistake(
        _POSITIVES[0] / N,
        "dividir entre todos los casos",
        "Cada grupo se compara con su propia probabilidad: divide entre los casos de su fila.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        _POSITIVES[0] / _NEGATIVES[0],
        "dividir los positivos entre los negativos",
        "Eso son las odds. En el denominador van todos los casos de la fila.",
    ),
)
_PROBABILITY_MISTAKE = Mistake(
    _PROBABILITIES[0],
    "la probabilidad que da el modelo",
    "Eso es lo que anuncia el modelo. Se pide lo que ocurrió de verdad en ese grupo.",
    INTUITION_ANCHOR,
)
_BRIER_QUESTION = NumericQuestion(
    "brier",
    "Brier",
    _SQUARED_ERROR / N,
    (
        Mistake(
            _ABSOLUTE_ERROR / N,
            "no elevar al cuadrado",
            "Brier promedia el cuadrado de la distancia entre la probabilidad y lo que pasó.",
        ),
        Mistake(_SQUARED_ERROR, "no promediar", "Falta dividir entre el número de casos."),
        Mistake(
            ERROR_COUNT / N,
            "usar las etiquetas en lugar de las probabilidades",
            "Si redondeas cada probabilidad a 0 o a 1, lo que sale es la tasa de error.",
        ),
        Mistake(
            _CALIBRATION_ERROR / N,
            "comparar cada probabilidad con la proporción de su grupo",
            "Brier la compara con lo que pasó en cada caso, que es 1 o 0.",
        ),
    ),
)
_BASELINE_QUESTION = NumericQuestion(
    "referencia",
    "Brier de decir siempre la prevalencia",
    _PREVALENCE * (1 - _PREVALENCE),
    (
        Mistake(
            _PREVALENCE.formula,
            "la prevalencia",
            "Ese es el Brier de decir siempre 0. Multiplica por 1 menos la prevalencia.",
        ),
        Mistake(
            2 * _PREVALENCE * (1 - _PREVALENCE),
            "no elevar al cuadrado",
            "Cada distancia se eleva al cuadrado antes de promediar.",
        ),
    ),
    (_PREVALENCE * Square(1 - _PREVALENCE) + (1 - _PREVALENCE) * Square(_PREVALENCE),),
)

# Each diagnosis's label, and how observed frequencies compare with the probabilities under it.
_DIAGNOSES = {
    "calibrado": ("Está calibrado", "coincide con la anunciada"),
    "seguro": ("Tiene exceso de confianza", "queda más cerca del 50\u202f% que la anunciada"),
    "prudente": ("Le falta confianza", "queda más lejos del 50\u202f% que la anunciada"),
    "alto": ("Anuncia siempre de más", "es menor que la anunciada"),
    "bajo": ("Anuncia siempre de menos", "es mayor que la anunciada"),
}


def _diagnose_calibration(groups: Sequence[ScoreCounts]) -> str:
    gaps = [
        (
            probability - Fraction(positive_count, positive_count + negative_count),
            probability - Fraction(1, 2),
        )
        for probability, positive_count, negative_count in groups
    ]
    conditions = {
        "calibrado": all(gap == 0 for gap, _ in gaps),
        "seguro": all(0 < gap / offset_from_half < 1 for gap, offset_from_half in gaps),
        "prudente": all(gap * offset_from_half < 0 for gap, offset_from_half in gaps),
        "alto": all(gap > 0 for gap, _ in gaps),
        "bajo": all(gap < 0 for gap, _ in gaps),
    }
    return next(key for key, is_met in conditions.items() if is_met)


def _build_choice_question(correct_key: str) -> ChoiceQuestion:
    options = tuple(
        ChoiceOption(
            key,
            label,
            f"En los tres grupos, la proporción real de positivos {comparison}."
            if key == correct_key
            else (
                "Eso pasa cuando, en los tres grupos, la proporción real de positivos "
                f"{comparison}. Calcula las tres y compáralas."
            ),
        )
        for key, (label, comparison) in _DIAGNOSES.items()
    )
    return ChoiceQuestion(
        "diagnostico", "Diagnóstico", "Según la tabla, ¿cómo es el modelo?", options, correct_key
    )


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is three score groups that fit one diagnosis. No probability is 0.5."""
    scenario, groups = SCENARIOS[key], parse_groups(numbers)
    positives, negatives = count_predicted_positives(groups, 0)
    tp, fp = count_predicted_positives(groups, Fraction(1, 2))
    values: dict[str, Exact] = {"n": positives + negatives, "wrong": fp + positives - tp}
    for k, (probability, positive_count, negative_count) in enumerate(groups):
        values |= {
            f"said{k}": probability,
            f"positives{k}": positive_count,
            f"negatives{k}": negative_count,
        }
    diagnosis = _diagnose_calibration(groups)
    label = build_text("Proporción de positivos en el grupo de {said}", said=groups[0].score)
    mistakes = (
        _FREQUENCY_MISTAKES
        if diagnosis == "calibrado"
        else (_PROBABILITY_MISTAKE, *_FREQUENCY_MISTAKES)
    )
    questions = (
        NumericQuestion("frecuencia", label, _FREQUENCY, mistakes),
        _BRIER_QUESTION,
        _BASELINE_QUESTION,
        _build_choice_question(diagnosis),
    )
    statement = (
        f"{scenario.introduction} La clase positiva es «{scenario.classes[0]}». La tabla agrupa "
        f"{values['n']} casos por la probabilidad que les da {scenario.classifier_noun}, y "
        "cuenta lo que ocurrió de verdad."
    )
    return Exercise(
        "calibracion/",
        scenario.title,
        statement,
        build_bindings(**values),
        questions,
        (),
        build_score_table(groups, scenario, "Probabilidad"),
    )


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    target_diagnosis = rng.choice(list(_DIAGNOSES))
    numbers: list[int] = []
    for scores in ((80, 90), (30, 40, 60, 70), (10, 20)):
        outward = 1 if (score := rng.choice(scores)) > 50 else -1
        direction = {
            "calibrado": 0,
            "seguro": -outward,
            "prudente": outward,
            "alto": -1,
            "bajo": 1,
        }[target_diagnosis]
        # A frequency stays between 0 and 1, and on the same side of one half as its probability.
        low, high = (50, 100) if score > 50 else (0, 50)
        gaps = [gap for gap in (5, 10, 15, 20) if low < score + direction * gap < high]
        frequency, size = score + direction * rng.choice(gaps), rng.choice((20, 40, 60))
        numbers += score, size * frequency // 100, size - size * frequency // 100
    return select_scenario_key(index + 4), numbers


_ENTRIES = """
C90,34,6,70,24,16,20,6,54 P80,13,7,30,18,22,10,5,15 F90,54,6,30,12,28,20,12,48
S90,15,5,30,15,45,20,3,57 M90,18,2,60,12,8,10,2,18 Q90,19,1,60,16,4,20,21,39
C90,54,6,60,12,8,20,12,48 P90,16,4,40,27,33,20,8,12 F80,16,4,30,18,42,20,4,16
S90,38,2,70,17,3,20,10,30 M90,19,1,30,18,22,10,8,32 Q90,14,6,30,21,39,10,9,51
C80,17,3,40,18,22,10,5,15 P80,16,4,30,6,14,10,6,54 F80,13,7,40,21,39,20,4,36
S80,12,8,30,18,22,10,10,30 M80,14,6,40,12,28,20,9,51 Q80,30,10,70,33,27,20,2,38
C90,18,2,70,42,18,20,12,48 P90,16,4,40,18,22,20,10,30 F90,19,1,70,30,10,10,18,42
S80,30,10,60,22,18,10,1,19 M80,19,1,30,24,36,20,7,13 Q80,45,15,30,7,13,10,10,30
C80,24,16,30,14,26,20,10,30 P90,17,3,60,11,9,10,12,48 F90,57,3,30,6,54,20,2,38
S80,34,6,60,13,7,10,2,38 M90,38,2,30,10,30,10,3,57 Q90,54,6,30,12,28,20,8,32
C80,32,8,60,12,8,20,12,48 P90,34,6,60,11,9,20,1,19 F80,48,12,40,16,24,10,4,36
S90,38,2,40,9,11,20,12,28 M80,18,2,60,13,7,10,18,42 Q80,24,16,60,33,27,10,12,48
C80,28,12,70,36,24,10,9,51 P80,36,24,70,22,18,20,4,36 F80,30,10,60,11,9,10,15,45
S90,45,15,70,13,7,10,3,17 M80,13,7,70,12,8,10,12,28 Q90,57,3,30,27,33,10,6,14
C90,38,2,40,21,39,10,2,38 P90,19,1,70,34,6,20,16,24 F80,16,4,60,12,8,10,4,36
S90,51,9,40,18,22,10,12,28 M80,30,10,40,7,13,10,1,19 Q90,38,2,70,15,5,20,21,39
C90,36,4,60,36,24,10,4,36 P90,32,8,60,11,9,10,2,38 F80,16,4,70,14,6,10,6,54
S80,30,10,30,10,30,10,2,38 M90,34,6,60,11,9,20,3,17 Q80,36,4,40,7,13,20,9,51
C80,15,5,30,9,11,20,21,39 P80,16,4,70,28,12,20,4,16 F80,32,8,70,28,12,20,12,48
S80,28,12,60,33,27,10,12,48 M90,45,15,60,11,9,20,21,39 Q80,36,4,30,24,36,20,8,12
C90,19,1,40,14,26,10,3,57 P90,32,8,70,13,7,20,6,54 F90,42,18,30,8,12,20,15,45
S90,17,3,60,33,27,20,3,57 M90,14,6,70,39,21,20,21,39 Q80,48,12,30,12,28,20,8,32
C90,36,4,40,8,12,10,4,36 P90,57,3,40,9,11,20,14,26 F80,57,3,40,18,22,20,14,26
S90,16,4,30,10,30,20,2,38 M90,45,15,70,22,18,10,12,28 Q90,57,3,30,16,24,10,6,14
C80,34,6,70,18,2,10,9,51 P80,13,7,30,10,30,20,1,19 F90,16,4,70,36,24,20,8,12
S90,19,1,70,48,12,20,3,17 M90,30,10,70,24,16,10,8,32 Q80,12,8,40,9,11,20,15,45
C80,39,21,30,27,33,20,14,26 P80,36,24,70,24,16,20,6,34 F80,17,3,40,5,15,20,1,19
S80,36,24,40,27,33,10,6,14 M80,19,1,60,45,15,20,4,36 Q80,32,8,30,18,42,20,4,16
C90,18,2,70,42,18,20,8,32 P90,14,6,30,5,15,10,2,38 F90,34,6,70,13,7,10,6,14
S90,30,10,70,39,21,20,18,42 M80,16,4,40,24,36,10,2,18 Q90,18,2,60,36,24,20,12,48
C80,39,21,60,22,18,20,21,39 P80,45,15,60,33,27,10,8,32 F80,15,5,40,27,33,10,12,48
S80,24,16,40,9,11,10,10,30 M90,54,6,70,28,12,20,4,16 Q80,39,21,40,18,22,10,10,30
C90,34,6,30,27,33,10,5,15 P80,15,5,30,5,15,20,3,17 F90,19,1,70,18,2,20,2,18
S90,18,2,30,18,42,10,4,36 M80,14,6,40,27,33,10,18,42 Q90,36,4,60,24,16,10,2,18
C90,30,10,70,26,14,20,2,38 P90,36,4,70,28,12,20,4,16 F90,36,4,60,36,24,20,8,32
S80,13,7,60,11,9,20,15,45 M80,32,8,60,24,16,20,12,48 Q80,15,5,30,2,18,20,9,51
C90,16,4,70,12,8,10,3,57 P80,24,16,60,22,18,10,18,42 F90,38,2,30,18,22,10,6,34
S90,51,9,70,39,21,20,5,15 M90,34,6,70,24,16,20,21,39 Q80,18,2,70,30,10,10,2,38
C90,51,9,70,36,24,10,2,38 P90,54,6,40,8,12,20,4,16 F80,48,12,70,28,12,10,4,36
S90,42,18,40,18,22,20,5,15 M80,36,24,30,27,33,10,6,14 Q80,51,9,40,5,15,20,6,54
C80,48,12,40,24,36,10,6,54 P90,51,9,30,18,22,10,3,17 F90,28,12,70,22,18,10,2,38
S80,16,4,60,12,8,20,12,48 M90,57,3,40,5,15,20,6,34 Q90,34,6,30,7,13,20,5,15
C80,26,14,70,12,8,10,2,38 P80,32,8,60,24,16,10,6,54 F80,34,6,60,42,18,10,1,19
S80,13,7,70,33,27,20,5,15 M90,15,5,40,9,11,10,12,28 Q80,15,5,60,11,9,10,9,51
C80,51,9,70,30,10,20,21,39 P80,39,21,40,9,11,10,18,42 F90,34,6,60,33,27,10,1,19
S80,38,2,70,45,15,10,3,57 M80,36,24,70,12,8,20,2,38 Q80,26,14,70,39,21,20,10,30
C80,38,2,70,15,5,20,9,51 P90,38,2,30,24,36,20,15,45 F90,42,18,40,5,15,10,3,57
S80,17,3,40,9,11,10,8,32 M90,57,3,30,4,36,10,3,57 Q90,38,2,60,28,12,20,16,24
C90,38,2,30,9,11,10,9,51 P80,57,3,40,18,22,10,6,14 F80,32,8,70,14,6,20,12,48
S90,28,12,30,9,11,20,12,28 M80,18,2,70,17,3,20,10,30 Q90,38,2,40,9,11,10,12,28
C90,38,2,70,16,4,20,12,28 P80,48,12,40,8,12,10,6,54 F90,38,2,60,15,5,10,4,16
S90,30,10,40,14,26,20,2,38 M90,30,10,60,22,18,20,10,30 Q80,18,2,60,42,18,10,2,38
C80,24,16,70,22,18,10,18,42 P90,38,2,30,10,30,20,2,18 F80,30,10,30,3,17,20,3,17
S90,17,3,30,14,26,10,4,16 M80,51,9,70,16,4,20,15,45 Q80,28,12,70,12,8,20,12,28
C90,54,6,60,24,16,20,12,48 P80,18,2,30,8,12,10,8,32 F90,32,8,30,9,11,20,15,45
S90,32,8,60,22,18,20,2,18 M90,38,2,40,18,22,20,10,30 Q90,18,2,70,28,12,20,4,16
C90,30,10,70,11,9,10,8,32 P80,17,3,60,26,14,10,12,28 F90,14,6,40,9,11,20,18,42
S90,17,3,70,22,18,10,3,17 M80,32,8,40,24,36,20,12,48 Q90,19,1,60,45,15,20,4,36
C90,19,1,40,7,13,20,6,54 P80,54,6,30,14,26,10,6,34 F90,57,3,30,9,11,20,14,26
S80,51,9,70,15,5,20,14,26 M80,48,12,30,6,14,20,4,16 Q90,19,1,70,54,6,20,18,42
C80,30,10,40,6,14,10,1,19 P90,36,4,30,12,28,20,12,48 F80,54,6,30,14,26,10,10,30
S90,51,9,70,26,14,10,9,51 M90,51,9,40,9,11,10,12,48 Q90,48,12,70,12,8,20,21,39
C80,24,16,40,27,33,10,9,51 P90,19,1,30,10,30,10,3,57 F80,57,3,60,16,4,20,3,57
S80,45,15,70,12,8,20,9,51 M80,19,1,40,15,45,10,2,38 Q80,36,4,70,54,6,10,2,38
C80,42,18,70,12,8,10,6,34 P80,32,8,30,18,42,20,12,48 F90,30,10,70,24,16,10,12,48
S90,19,1,40,18,22,10,12,48 M80,17,3,70,16,4,10,3,57 Q90,51,9,70,13,7,20,12,28
C90,38,2,70,15,5,10,3,17 P80,48,12,40,8,12,10,2,18
"""

TOPIC = Topic(_build_exercise, _sample_entry, "C90,14,6,60,11,9,10,12,48", _ENTRIES.split())
