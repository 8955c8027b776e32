"""The ROC area and the average precision of a few scores, and a point of the ROC curve."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce
from operator import add, mul

from calc.exercises.exercise import (
    ERRORS_ANCHOR,
    FORMULA_ANCHOR,
    INTUITION_ANCHOR,
    ChoiceOption,
    ChoiceQuestion,
    Exercise,
    IntermediateStep,
    Mistake,
    NumericQuestion,
    RandomGenerator,
    Text,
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
    format_link_parameter,
    parse_groups,
)
from calc.metrics.expression import Expression, Symbol
from calc.metrics.values import Exact

_NEGATIVE_MULTIPLIER = 10
_SUBSCRIPTS = "₁₂₃₄₅₆"
WON, TIED = Symbol("won", "ganadas"), Symbol("tied", "empatadas")
PAIRS, CASES = Symbol("pairs", "parejas"), Symbol("cases", "casos")
_AREA = IntermediateStep("area", "área ROC", (WON + TIED / 2) / PAIRS)

_AREA_MISTAKES = (
    Mistake(
        1 - _AREA.formula,
        "contar las parejas que pierde el positivo",
        "Una pareja se gana cuando el positivo tiene más puntuación que el negativo.",
    ),
    Mistake(
        (WON + TIED / 2) / CASES,
        "dividir entre los casos",
        "Se divide entre las parejas: los positivos por los negativos.",
    ),
)
_TIE_MISTAKES = (
    Mistake((WON + TIED) / PAIRS, "dar los empates por ganados", "Un empate vale media pareja."),
    Mistake(WON / PAIRS, "dar los empates por perdidos", "Un empate vale media pareja."),
)
_SCALED_AREA_QUESTION = NumericQuestion(
    "area_repetida",
    "Área ROC (negativos × 10)",
    _NEGATIVE_MULTIPLIER * (WON + TIED / 2) / (_NEGATIVE_MULTIPLIER * PAIRS),
    (
        Mistake(
            _AREA / _NEGATIVE_MULTIPLIER,
            "multiplicar solo el total de parejas",
            "Las parejas ganadas también se multiplican por 10, y la proporción no cambia.",
            INTUITION_ANCHOR,
        ),
    ),
    (_AREA,),
)


def _sum_terms(terms: Sequence[Expression]) -> Expression:
    return reduce(add, terms)


@cache
def _build_precision_question(
    question_id: str, label: str, threshold_count: int
) -> NumericQuestion:
    """Build the average precision question over the `threshold_count` thresholds that add a
    positive.
    """
    recall_increments, precisions, previous_precisions = (
        [Symbol(f"{question_id}_{key}{k}", name + _SUBSCRIPTS[k]) for k in range(threshold_count)]
        for key, name in (("gain", "ΔR"), ("height", "P"), ("earlier", "P′"))
    )
    trapezoids = [
        recall_increments[k] * ((precisions[k] + previous_precisions[k]) / 2)
        for k in range(threshold_count)
    ]
    unweighted_mean = Symbol(f"{question_id}_every", "suma de las precisiones") / Symbol(
        "cuts", "cortes"
    )
    mistakes = (
        Mistake(
            unweighted_mean,
            "promediar la precisión de todos los cortes",
            "Cada corte pesa la exhaustividad que añade: el que no añade positivos no cuenta.",
        ),
        Mistake(
            _sum_terms(trapezoids),
            "sumar trapecios",
            "Entre dos cortes, la precisión no cambia en línea recta: suma escalones.",
            ERRORS_ANCHOR,
        ),
    )
    # The same sum, as the mean of the precision at each positive.
    counts = [Symbol(f"{question_id}_new{k}", "VP") for k in range(threshold_count)]
    mean_precision = _sum_terms([*map(mul, counts, precisions)]) / _sum_terms(counts)
    return NumericQuestion(
        question_id,
        label,
        _sum_terms([recall_increments[k] * precisions[k] for k in range(threshold_count)]),
        mistakes,
        standard_routes=(mean_precision,),
    )


def _build_average_precision(
    question_id: str, label: str, groups: Sequence[ScoreCounts]
) -> tuple[NumericQuestion, dict[str, Exact]]:
    positives = count_predicted_positives(groups, 0)[0]
    values: dict[str, Exact] = {"every": 0}
    lines: list[Text] = []
    previous_precision = Fraction(1)
    for group in groups:
        tp, fp = count_predicted_positives(groups, group.score)
        precision = Fraction(tp, tp + fp)
        values["every"] += precision
        if group.positives:
            k, recall_increment = len(lines), Fraction(group.positives, positives)
            values |= {
                f"new{k}": group.positives,
                f"gain{k}": recall_increment,
                f"height{k}": precision,
                f"earlier{k}": previous_precision,
            }
            text = (
                "En {score}, la exhaustividad sube {new}/{positives} y la precisión es "
                "{tp}/{flagged}."
            )
            lines.append(
                build_text(
                    text,
                    score=group.score,
                    new=group.positives,
                    positives=positives,
                    tp=tp,
                    flagged=tp + fp,
                )
            )
        previous_precision = precision
    question = _build_precision_question(question_id, label, len(lines))._replace(
        preliminary_steps=tuple(lines)
    )
    return question, {f"{question_id}_{key}": value for key, value in values.items()}


@cache
def _build_trapezoid_routes(group_count: int) -> tuple[Expression, ...]:
    """Build the ROC area as a sum of rounded trapezoids, from counts and from rounded rates."""
    positives, negatives = Symbol(f"tp{group_count}", "P"), Symbol(f"fp{group_count}", "N")
    tps, fps = ([Symbol(f"{key}{k}", key) for k in range(group_count + 1)] for key in ("tp", "fp"))
    tprs = [IntermediateStep(f"tpr{k}", "y", tp / positives) for k, tp in enumerate(tps)]
    fprs = [IntermediateStep(f"fpr{k}", "x", fp / negatives) for k, fp in enumerate(fps)]

    def sum_trapezoids(
        xs: Sequence[Expression], ys: Sequence[Expression], scale: Expression | int
    ) -> Expression:
        areas = [(xs[k + 1] - xs[k]) * (ys[k + 1] + ys[k]) / scale for k in range(group_count)]
        return _sum_terms([IntermediateStep(f"area{k}", "A", x) for k, x in enumerate(areas)])

    return sum_trapezoids(fps, tps, 2 * PAIRS), sum_trapezoids(fprs, tprs, 2)


def _list_cumulative_counts(groups: Sequence[ScoreCounts]) -> dict[str, Exact]:
    """Bind `tp{k}` and `fp{k}` to the counts of the first `k` groups."""
    bindings: dict[str, Exact] = {}
    for k in range(len(groups) + 1):
        bindings[f"tp{k}"], bindings[f"fp{k}"] = count_predicted_positives(groups[:k], 0)
    return bindings


def _build_choice_question(groups: Sequence[ScoreCounts], max_fpr: Fraction) -> ChoiceQuestion:
    negatives = count_predicted_positives(groups, 0)[1]
    counts_by_threshold = {
        group.score: count_predicted_positives(groups, group.score) for group in groups
    }
    allowed = [score for score, (_, fp) in counts_by_threshold.items() if fp <= max_fpr * negatives]
    best = max(
        allowed, key=lambda score: (counts_by_threshold[score][0], -counts_by_threshold[score][1])
    )

    def build_option(score: Fraction) -> ChoiceOption:
        tp, fp = counts_by_threshold[score]
        if score not in allowed:
            reason = "pasa del límite"
        elif tp < counts_by_threshold[best][0]:
            reason = "cumple el límite, pero un umbral más bajo también lo cumple y detecta más"
        elif score != best:
            reason = (
                "cumple el límite, pero un umbral más alto detecta lo mismo con menos falsas "
                "alarmas"
            )
        else:
            reason = "cumple el límite, y ningún otro umbral que lo cumpla detecta más"
        text = "Ahí la tasa de falsos positivos es {fp}/{negatives}: {reason}."
        return ChoiceOption(
            str(float(score)),
            build_text("{score}", score=score),
            build_text(text, fp=fp, negatives=negatives, reason=reason),
        )

    prompt = build_text(
        "La tasa de falsos positivos no puede pasar del {limit:%}. ¿Desde qué puntuación avisas "
        "para detectar el máximo de positivos? Si hay empate, elige la más alta.",
        limit=max_fpr,
    )
    return ChoiceQuestion(
        "umbral",
        "Umbral",
        prompt,
        tuple(map(build_option, counts_by_threshold)),
        str(float(best)),
        FORMULA_ANCHOR,
    )


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is the maximum false positive rate, in hundredths, and the score groups."""
    scenario, groups = SCENARIOS[key], parse_groups(numbers[1:])
    positives, negatives = count_predicted_positives(groups, 0)
    won = sum(
        g.positives * (negatives - count_predicted_positives(groups, g.score)[1]) for g in groups
    )
    tied, pairs = sum(g.positives * g.negatives for g in groups), positives * negatives
    pair_summary = (
        f"De las {positives} · {negatives} = {pairs} parejas, el positivo gana {won} y empata "
        f"{tied}."
    )
    area = NumericQuestion(
        _AREA.key,
        "Área ROC",
        _AREA.formula,
        _AREA_MISTAKES + (_TIE_MISTAKES if tied else ()),
        preliminary_steps=(pair_summary,),
        standard_routes=_build_trapezoid_routes(len(groups)),
    )
    original_question, original_bindings = _build_average_precision(
        "promedio", "Precisión promedio", groups
    )
    scaled_groups = [
        group._replace(negatives=_NEGATIVE_MULTIPLIER * group.negatives) for group in groups
    ]
    scaled_question, scaled_bindings = _build_average_precision(
        "promedio_repetida", "Precisión promedio (negativos × 10)", scaled_groups
    )
    unscaled_mistake = Mistake(
        original_question.formula,
        "la precisión promedio de antes",
        "Con más negativos hay más falsas alarmas en cada corte, y la precisión baja.",
        ERRORS_ANCHOR,
    )
    questions = (
        area,
        original_question,
        _SCALED_AREA_QUESTION._replace(
            preliminary_steps=(pair_summary,), standard_routes=area.standard_routes
        ),
        scaled_question._replace(mistakes=(unscaled_mistake, *scaled_question.mistakes)),
        _build_choice_question(groups, Fraction(numbers[0], 100)),
    )
    bindings = build_bindings(
        won=won,
        tied=tied,
        pairs=pairs,
        cases=positives + negatives,
        cuts=len(groups),
        **_list_cumulative_counts(groups),
        **original_bindings,
        **scaled_bindings,
    )
    statement = (
        f"{scenario.introduction} La clase positiva es «{scenario.classes[0]}». Calcula el área "
        "ROC y la precisión promedio. Luego, hazlo con diez veces más negativos en cada fila."
    )
    return Exercise(
        "curvas/",
        scenario.title,
        statement,
        bindings,
        questions,
        (format_link_parameter(groups),),
        build_score_table(groups, scenario),
    )


def _has_ties(key: str, numbers: Sequence[int]) -> bool:
    return any(group.positives and group.negatives for group in parse_groups(numbers[1:]))


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    scores = sorted(rng.sample(range(10, 100, 10), 5), reverse=True)
    numbers = [rng.choice((15, 20, 25, 30, 40, 50, 60))]
    for score, max_positives, max_negatives in zip(
        scores, (2, 2, 2, 1, 1), (0, 1, 2, 3, 3), strict=True
    ):
        counts = rng.randint(0, max_positives), rng.randint(0, max_negatives)
        if not any(counts):
            return None
        numbers += score, *counts
    positives, negatives = count_predicted_positives(parse_groups(numbers[1:]), 0)
    return (
        (select_scenario_key(index + 5), numbers)
        if 3 <= positives <= 5 and negatives >= 4
        else None
    )


_ENTRIES = """
P50,90,1,0,80,2,1,70,0,2,50,0,3,30,0,2 F15,90,1,0,80,1,1,70,2,2,40,0,3,10,0,2
S25,80,1,0,60,1,1,50,1,1,30,1,3,10,0,1 M50,70,2,0,50,1,1,40,0,2,30,1,3,10,1,0
Q30,80,2,0,60,1,0,50,1,0,30,1,3,20,0,1 C40,70,2,0,60,1,1,50,0,2,30,1,1,20,1,2
P30,90,1,0,80,1,1,70,1,2,60,0,1,20,1,1 F50,90,2,0,70,1,1,60,1,1,30,1,1,20,0,2
S50,90,1,0,50,1,1,40,1,2,30,0,1,10,0,2 M50,90,1,0,80,1,0,70,1,1,30,1,0,20,0,3
Q15,90,1,0,70,2,1,60,0,2,50,1,0,40,1,3 C25,80,1,0,70,1,1,40,1,2,30,1,2,20,0,3
P60,70,2,0,50,1,1,30,0,2,20,1,1,10,0,2 F40,90,1,0,50,2,1,40,2,2,20,0,1,10,0,3
S25,70,1,0,60,2,1,40,0,1,30,0,3,20,0,2 M15,90,1,0,60,1,1,50,0,2,40,1,3,20,0,1
Q20,90,2,0,80,2,0,70,1,2,30,0,2,10,0,3 C30,80,1,0,70,2,1,50,2,0,30,0,2,20,0,1
P15,90,1,0,50,2,1,30,1,0,20,0,2,10,0,3 F60,80,1,0,60,2,1,50,1,0,30,0,3,10,1,1
S30,60,1,0,50,2,0,40,1,2,30,0,1,10,0,1 M25,90,2,0,50,1,0,40,0,1,30,1,3,20,0,2
Q40,90,1,0,70,2,1,60,1,0,30,0,2,10,0,3 C20,90,1,0,70,1,0,60,1,2,40,0,3,20,1,1
P20,90,1,0,80,1,0,70,2,1,40,0,3,20,0,3 F40,80,1,0,60,2,1,50,1,1,30,1,0,10,0,3
S20,80,2,0,60,1,0,50,1,2,30,1,0,20,0,3 M60,90,1,0,80,1,0,50,1,1,30,1,3,10,0,3
Q30,90,1,0,70,1,1,50,1,2,20,0,1,10,1,1 C50,80,1,0,70,2,0,60,0,1,40,1,3,30,1,3
P40,70,2,0,50,1,0,40,2,1,30,0,2,20,0,1 F50,90,1,0,70,1,1,50,0,2,40,0,1,30,1,1
S50,90,2,0,60,1,0,50,0,1,30,1,3,20,1,0 M25,90,2,0,80,1,0,60,1,2,30,0,1,10,0,1
Q60,80,1,0,60,1,0,50,1,0,30,1,3,20,0,2 C25,90,1,0,80,2,0,60,0,1,50,1,3,20,0,2
P25,90,1,0,70,2,1,50,1,1,40,0,1,30,0,3 F60,90,2,0,80,1,1,70,1,2,60,0,3,40,1,3
S50,80,2,0,70,1,1,60,1,1,40,0,2,30,0,3 M40,90,1,0,80,2,1,60,1,0,20,0,1,10,1,3
Q50,90,1,0,60,2,1,50,0,2,30,0,2,10,1,0 C25,80,1,0,70,1,0,50,1,2,30,0,3,20,1,3
P30,70,1,0,40,1,1,30,1,0,20,0,3,10,0,2 F15,80,1,0,70,1,1,60,1,0,30,0,2,10,0,1
S60,90,2,0,80,1,1,70,1,1,60,0,1,40,1,1 M20,70,2,0,60,1,1,40,1,2,30,0,1,10,1,1
Q20,90,2,0,80,1,1,70,0,1,60,1,0,20,0,3 C60,90,1,0,80,1,0,70,1,1,20,0,2,10,0,3
P15,90,2,0,80,2,1,70,0,2,60,1,2,40,0,1 F30,80,1,0,60,0,1,40,2,0,30,1,2,10,0,2
S15,70,2,0,60,1,1,40,1,2,30,0,3,10,0,1 M15,90,1,0,60,2,0,50,0,1,30,1,2,10,1,2
Q40,80,2,0,70,1,1,50,1,0,20,1,1,10,0,2 C40,90,1,0,70,1,0,60,0,1,50,1,2,10,1,2
P60,90,1,0,70,0,1,60,2,1,30,0,2,10,1,0 F50,90,1,0,80,1,0,70,1,2,50,0,2,30,1,2
S20,90,2,0,70,1,1,60,1,0,50,1,2,10,0,3 M30,80,1,0,70,1,0,60,2,2,50,0,3,10,1,3
Q20,90,2,0,80,1,0,50,1,1,40,1,2,20,0,2 C30,90,1,0,80,2,1,60,1,1,30,0,3,10,0,1
P30,90,2,0,70,1,0,50,1,1,20,0,2,10,1,3 F50,90,2,0,80,1,1,30,1,0,20,0,3,10,0,2
S60,60,1,0,50,2,1,40,0,1,30,0,3,20,0,3 M25,70,2,0,60,1,0,50,1,1,40,1,2,30,0,1
Q30,80,1,0,60,1,1,40,1,2,30,0,3,20,0,3 C20,60,2,0,50,2,1,40,1,0,20,0,3,10,0,1
P30,80,2,0,70,2,1,60,1,2,50,0,1,20,0,1 F60,90,2,0,60,1,1,40,1,0,30,0,3,10,1,0
S60,90,1,0,60,1,1,50,0,1,20,1,0,10,1,2 M50,90,2,0,80,1,1,70,1,0,50,0,3,40,0,1
Q15,90,1,0,80,2,1,60,0,2,30,1,2,20,1,2 C30,80,2,0,70,2,1,50,0,2,40,1,2,30,0,1
P40,80,1,0,70,0,1,50,2,0,40,0,1,10,0,2 F20,90,1,0,80,1,0,70,1,2,50,1,3,20,0,3
S60,80,1,0,60,1,1,50,2,1,30,0,1,10,0,3 M25,80,1,0,70,1,1,60,0,2,50,1,2,30,1,3
Q25,80,1,0,70,2,1,60,0,1,30,1,1,10,0,1 C50,90,2,0,80,1,0,70,1,0,20,1,3,10,0,1
P25,90,1,0,60,1,1,50,1,1,40,0,2,10,1,1 F50,70,2,0,60,1,0,40,1,1,30,0,3,20,0,2
S30,80,1,0,60,2,1,40,0,2,30,1,1,10,0,2 M15,90,2,0,70,1,0,60,0,1,40,1,3,20,0,2
Q60,60,1,0,50,2,0,40,1,1,30,1,1,10,0,3 C20,70,1,0,60,1,0,50,1,2,40,0,1,10,0,1
P20,80,1,0,70,1,1,30,0,2,20,1,1,10,1,3 F50,90,2,0,80,1,0,50,1,2,40,0,3,30,1,3
S40,90,1,0,70,2,0,60,1,2,50,0,3,30,1,3 M15,80,2,0,70,0,1,60,2,0,40,1,0,10,0,3
Q30,90,1,0,60,1,1,40,2,1,30,0,1,20,0,1 C30,70,1,0,40,1,1,30,0,2,20,0,2,10,1,1
P15,90,1,0,50,2,1,40,0,2,30,1,1,20,0,3 F20,70,1,0,50,1,1,30,0,2,20,0,3,10,1,2
S25,90,1,0,50,2,1,30,1,2,20,0,1,10,1,3 M25,90,2,0,80,1,0,70,1,2,50,0,1,10,1,2
Q30,90,1,0,80,2,1,60,0,1,40,1,0,20,1,3 C50,90,2,0,80,1,0,60,2,1,20,0,1,10,0,2
P50,90,1,0,70,0,1,40,2,0,30,0,3,10,0,3 F60,70,2,0,40,0,1,30,2,0,20,0,2,10,0,1
S25,80,2,0,70,0,1,60,2,2,30,0,2,10,0,1 M40,80,1,0,70,1,0,40,2,2,20,0,2,10,0,2
Q30,80,1,0,50,1,1,40,0,1,30,1,2,20,0,1 C25,70,1,0,40,2,0,30,1,1,20,1,0,10,0,3
P30,80,2,0,60,1,1,40,1,2,30,1,1,10,0,2 F40,80,1,0,60,1,0,40,2,2,30,0,2,10,1,1
S30,90,1,0,60,1,1,50,1,0,30,0,3,10,0,3 M50,90,1,0,60,1,1,50,2,1,40,0,1,20,0,3
Q60,90,1,0,80,2,0,70,2,2,40,0,1,20,0,3 C60,70,2,0,60,1,1,50,1,0,20,0,2,10,1,3
P20,90,1,0,70,1,1,60,2,1,40,0,2,10,0,3 F30,90,1,0,70,1,1,60,1,0,50,0,1,40,0,3
S50,90,1,0,70,2,1,60,0,2,30,1,3,20,1,0 M60,90,1,0,80,1,1,70,0,1,60,1,1,20,0,3
Q15,90,2,0,70,1,0,60,2,1,40,0,3,10,0,2 C25,80,1,0,60,2,1,50,0,2,30,0,3,20,1,3
P20,90,1,0,70,1,0,50,2,1,40,1,3,30,0,1 F50,60,2,0,50,2,1,30,0,1,20,0,3,10,0,3
S50,70,2,0,50,1,1,40,1,0,20,1,3,10,0,3 M30,90,2,0,50,2,1,40,0,1,20,0,3,10,1,0
Q25,80,1,0,60,1,1,40,1,1,20,0,3,10,1,2 C30,80,2,0,50,2,1,40,0,1,30,1,3,10,0,3
P40,90,1,0,70,2,1,60,0,1,50,0,2,20,0,1 F15,90,1,0,80,1,0,50,2,1,40,0,2,20,1,3
S50,90,1,0,70,1,0,30,2,2,20,0,2,10,0,1 M25,90,2,0,80,2,0,60,1,1,30,0,1,10,0,3
Q50,80,1,0,60,2,0,50,0,1,30,1,3,20,1,1 C40,80,1,0,70,0,1,40,1,0,30,0,3,20,1,3
P20,80,2,0,70,2,1,60,1,1,30,0,3,20,0,1 F30,80,2,0,70,1,1,60,1,0,30,1,3,20,0,3
S40,80,1,0,70,1,0,50,0,1,30,1,3,10,0,1 M40,90,2,0,70,1,1,40,1,2,30,1,0,10,0,2
Q20,60,2,0,50,1,0,40,0,1,30,1,2,20,0,2 C50,90,1,0,70,2,1,60,2,0,40,0,1,30,0,2
P30,90,1,0,80,1,0,60,2,1,50,0,2,40,0,3 F50,90,2,0,50,2,0,40,0,1,30,1,2,10,0,3
S30,90,1,0,80,2,1,60,0,1,50,1,3,30,0,1 M40,60,1,0,50,2,1,40,0,2,30,1,1,10,0,3
Q25,90,1,0,70,2,1,60,0,2,40,0,3,30,0,1 C50,80,2,0,60,2,1,40,0,1,20,0,2,10,0,2
P40,80,1,0,70,2,1,50,0,1,40,1,3,10,1,3 F30,90,1,0,80,1,0,50,1,2,40,0,3,10,1,2
S20,60,1,0,50,1,1,40,2,2,20,0,3,10,0,2 M15,90,1,0,80,1,1,70,2,0,20,1,1,10,0,2
Q25,90,1,0,70,1,1,50,1,2,30,1,2,20,0,3 C50,80,2,0,50,0,1,40,1,2,20,0,1,10,0,3
P25,90,1,0,60,1,1,50,0,1,40,1,2,30,1,3 F20,90,1,0,80,1,1,70,2,1,50,0,2,30,1,0
S20,90,2,0,70,0,1,60,2,2,30,0,2,10,0,2 M25,90,1,0,80,1,1,50,0,1,40,0,2,10,1,1
Q25,50,2,0,40,1,1,30,0,2,20,0,2,10,0,3 C40,60,2,0,50,1,1,40,1,2,30,1,3,20,0,3
P60,90,2,0,50,1,0,40,1,2,20,0,2,10,0,3 F60,90,1,0,80,2,1,70,0,2,30,1,2,20,1,2
S30,70,2,0,60,2,1,40,1,1,30,0,1,20,0,2 M20,70,2,0,60,1,1,50,0,2,20,0,3,10,1,2
Q25,80,1,0,70,1,1,50,1,0,40,0,3,30,0,1 C30,60,1,0,50,2,0,30,0,1,20,1,3,10,1,1
P15,90,2,0,60,1,1,50,1,1,40,0,1,20,1,3 F25,90,2,0,70,2,1,60,0,2,40,0,2,30,0,3
S25,90,1,0,70,1,1,40,2,2,30,0,3,20,0,1 M25,90,2,0,80,2,1,70,0,1,60,1,3,50,0,1
Q20,90,2,0,80,1,1,70,1,2,40,1,0,30,0,1 C15,80,1,0,60,1,1,40,1,2,20,1,0,10,0,1
P40,70,1,0,50,1,1,40,1,2,30,1,0,10,0,2 F30,80,2,0,70,2,1,60,0,2,20,0,2,10,1,0
S30,70,1,0,60,1,1,50,0,1,40,1,3,20,1,2 M60,70,2,0,50,2,1,40,0,2,20,0,1,10,1,1
Q40,90,1,0,70,2,0,50,1,0,30,1,2,20,0,3 C50,80,1,0,70,2,1,50,2,2,40,0,1,10,0,2
P30,80,2,0,60,1,1,40,1,0,20,0,1,10,1,2 F20,80,1,0,60,1,1,50,0,2,40,0,1,10,1,1
S60,80,2,0,60,2,1,30,1,1,20,0,3,10,0,3 M60,80,1,0,70,1,0,50,2,2,40,0,2,10,1,0
Q40,80,1,0,70,1,1,60,0,2,40,0,2,30,1,0 C30,90,2,0,80,0,1,70,1,2,60,1,2,40,0,1
P15,60,2,0,50,2,0,30,0,1,20,1,2,10,0,3 F40,70,1,0,60,0,1,40,2,0,20,0,3,10,0,2
S60,80,2,0,70,2,1,60,1,2,50,0,1,40,0,1 M40,90,1,0,80,1,1,70,2,0,30,1,2,10,0,1
Q40,90,1,0,80,2,1,70,1,2,40,0,1,30,1,1 C25,80,1,0,60,2,1,50,1,2,40,0,1,10,1,2
P40,80,2,0,60,1,1,40,2,1,30,0,2,10,0,1 F25,90,1,0,50,1,0,40,1,0,20,1,3,10,0,2
S25,90,1,0,70,1,1,50,0,2,30,1,3,20,1,0 M50,90,2,0,80,1,1,70,1,1,50,0,2,30,1,1
Q20,90,2,0,70,2,1,40,0,2,30,0,1,20,1,1 C25,90,1,0,70,2,0,50,1,2,40,1,0,20,0,2
P60,90,2,0,80,1,0,70,1,2,60,1,2,30,0,1 F15,90,1,0,80,1,0,70,2,2,60,0,3,10,0,1
S15,90,1,0,80,1,0,60,1,2,30,1,1,10,0,2 M40,80,1,0,70,1,0,50,2,1,20,1,0,10,0,3
Q20,90,2,0,50,2,1,40,0,2,30,0,2,10,1,1 C40,90,2,0,80,1,1,60,2,2,50,0,2,30,0,1
P40,90,1,0,80,1,0,70,1,2,50,0,2,30,1,3 F25,80,2,0,60,1,1,50,0,1,40,1,0,20,0,3
S30,80,2,0,50,1,1,40,1,2,30,1,3,10,0,3 M20,90,1,0,80,1,0,60,1,2,50,0,1,30,0,1
Q25,80,2,0,60,1,1,50,0,2,30,1,3,10,0,1 C40,60,2,0,50,2,0,40,0,1,20,1,2,10,0,1
P15,60,1,0,50,1,0,40,1,1,20,1,2,10,0,3 F30,90,1,0,80,2,1,70,2,0,60,0,1,50,0,2
"""

TOPIC = Topic(
    _build_exercise,
    _sample_entry,
    "F40,90,1,0,70,0,1,60,1,0,40,0,1,20,0,1",
    _ENTRIES.split(),
    _has_ties,
)
