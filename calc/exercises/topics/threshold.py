"""The cost of two thresholds on calibrated scores, and the threshold with minimum cost."""

from collections.abc import Sequence
from fractions import Fraction

from calc.exercises.exercise import (
    ERRORS_ANCHOR,
    FORMULA_ANCHOR,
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

FP_COST, FN_COST = Symbol("alarm", "cFP"), Symbol("miss", "cFN")
N = Symbol("n", "n")
_HALF = Fraction(1, 2)

_THRESHOLD_QUESTION = NumericQuestion(
    "umbral",
    "Umbral teórico",
    FP_COST / (FP_COST + FN_COST),
    (
        Mistake(
            FN_COST / (FP_COST + FN_COST),
            "intercambiar los costes",
            "Cuanto más caro es que se escape un positivo, más bajo debe ser el umbral.",
        ),
        Mistake(
            FP_COST / FN_COST,
            "dividir un coste entre el otro",
            "Eso da unas odds. Para tener una probabilidad, divide entre la suma de los dos.",
        ),
    ),
)


def _build_error_symbols(threshold_name: str) -> tuple[Symbol, Symbol]:
    return Symbol(f"{threshold_name}_fp", "FP"), Symbol(f"{threshold_name}_fn", "FN")


def _build_cost_formula(threshold_name: str) -> Expression:
    fp, fn = _build_error_symbols(threshold_name)
    return FP_COST * fp + FN_COST * fn


def _build_cost_mistakes(threshold_name: str) -> tuple[Mistake, ...]:
    fp, fn = _build_error_symbols(threshold_name)
    return (
        Mistake(
            FN_COST * fp + FP_COST * fn,
            "intercambiar los costes",
            "Las falsas alarmas son los negativos con aviso; los positivos sin aviso pagan el "
            "otro coste.",
        ),
        Mistake(
            fp + fn,
            "contar los errores sin ponerles precio",
            "Cada tipo de error se multiplica por su coste.",
        ),
    )


def _build_accuracy_formula(threshold_name: str) -> Expression:
    fp, fn = _build_error_symbols(threshold_name)
    return (N - fp - fn) / N


_STRICT_INEQUALITY_MISTAKE = Mistake(
    _build_cost_formula("strict"),
    "dejar sin aviso la puntuación igual al umbral",
    "Se avisa cuando la puntuación es mayor o igual que el umbral.",
)
_DEFAULT_COST = IntermediateStep("coste_habitual", "coste habitual", _build_cost_formula("usual"))
_OPTIMAL_COST = IntermediateStep("coste_teorico", "coste teórico", _build_cost_formula("best"))
_DEFAULT_COST_MISTAKES = _build_cost_mistakes("usual")
_OPTIMAL_COST_MISTAKES = (
    *_build_cost_mistakes("best"),
    Mistake(
        _build_cost_formula("swapped"),
        "cortar en el umbral que sale de intercambiar los costes",
        "La cuenta está bien hecha, pero con otro umbral: revisa el teórico.",
    ),
)
_SAVING_QUESTION = NumericQuestion(
    "ahorro",
    "Ahorro",
    _DEFAULT_COST - _OPTIMAL_COST,
    (
        Mistake(
            _OPTIMAL_COST - _DEFAULT_COST,
            "la resta al revés",
            "Un ahorro es positivo cuando el coste nuevo es menor.",
        ),
    ),
    is_proportion=False,
)
_ACCURACY_QUESTION = NumericQuestion(
    "exactitud",
    "Exactitud con el teórico",
    _build_accuracy_formula("best"),
    (
        Mistake(
            _build_accuracy_formula("usual"),
            "la exactitud con el umbral habitual",
            "Al mover el umbral cambian los errores: puede haber más, aunque cuesten menos.",
            ERRORS_ANCHOR,
        ),
        Mistake(
            1 - _build_accuracy_formula("best"),
            "la tasa de error",
            "La exactitud cuenta los aciertos.",
        ),
    ),
)


def _build_option(
    groups: Sequence[ScoreCounts], index: int, optimal_index: int, fp_cost: int, fn_cost: int
) -> ChoiceOption:
    """Build option `index`. An incorrect threshold is explained by the nearest group that it
    misclassifies.
    """
    reason: Text = "Así se avisa solo de los grupos que alcanzan el umbral teórico."
    if index != optimal_index:
        group = groups[index + 1 if index < optimal_index else index]
        reason = build_text(
            "Ese corte {fault} grupo de {score}. Avisar de él cuesta {alarms} en falsas alarmas, y "
            "no avisar, {misses} en positivos que se escapan.",
            fault="no avisa del" if index < optimal_index else "avisa también del",
            score=group.score,
            alarms=fp_cost * group.negatives,
            misses=fn_cost * group.positives,
        )
    score = groups[index].score
    return ChoiceOption(str(float(score)), build_text("{score}", score=score), reason)


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is the false positive cost, the false negative cost and the score groups."""
    scenario, (fp_cost, fn_cost), groups = SCENARIOS[key], numbers[:2], parse_groups(numbers[2:])
    positives, negatives = count_predicted_positives(groups, 0)
    theoretical = Fraction(fp_cost, fp_cost + fn_cost)
    values = {"alarm": fp_cost, "miss": fn_cost, "n": positives + negatives}
    thresholds = {
        "usual": _HALF,
        "strict": Fraction(51, 100),
        "best": theoretical,
        "swapped": 1 - theoretical,
    }
    for threshold_name, threshold in thresholds.items():
        tp, fp = count_predicted_positives(groups, threshold)
        values |= {f"{threshold_name}_fp": fp, f"{threshold_name}_fn": positives - tp}

    def describe_errors(threshold_name: str) -> tuple[Text, ...]:
        text = (
            "Se avisa desde la fila de {score}. Los negativos con aviso (FP) son {fp}, y los "
            "positivos sin aviso (FN), {fn}."
        )
        lowest = min(group.score for group in groups if group.score >= thresholds[threshold_name])
        return (
            build_text(
                text,
                score=lowest,
                fp=values[f"{threshold_name}_fp"],
                fn=values[f"{threshold_name}_fn"],
            ),
        )

    statement = build_text(
        "{opening} {tool} puntúa con probabilidades bien calibradas. {alarm_is} cuesta {alarm}, y "
        "{miss_is}, {miss}. Se avisa si la puntuación alcanza el umbral. Compara el habitual "
        "({half}) con el teórico.",
        tool=scenario.classifier_noun.capitalize(),
        opening=scenario.introduction,
        alarm_is=scenario.fp_consequence.capitalize(),
        alarm=fp_cost,
        miss_is=scenario.fn_consequence,
        miss=fn_cost,
        half=_HALF,
    )
    optimal_index = sum(group.score >= theoretical for group in groups) - 1
    options = tuple(
        _build_option(groups, index, optimal_index, fp_cost, fn_cost)
        for index in range(len(groups))
    )
    tie_mistakes = (
        (_STRICT_INEQUALITY_MISTAKE,) if any(group.score == _HALF for group in groups) else ()
    )
    default_label = build_text("Coste con {half}", half=_HALF)
    questions = (
        _THRESHOLD_QUESTION,
        NumericQuestion(
            _DEFAULT_COST.key,
            default_label,
            _DEFAULT_COST.formula,
            _DEFAULT_COST_MISTAKES + tie_mistakes,
            is_proportion=False,
            preliminary_steps=describe_errors("usual"),
        ),
        NumericQuestion(
            _OPTIMAL_COST.key,
            "Coste con el teórico",
            _OPTIMAL_COST.formula,
            _OPTIMAL_COST_MISTAKES,
            is_proportion=False,
            preliminary_steps=describe_errors("best"),
        ),
        _SAVING_QUESTION,
        _ACCURACY_QUESTION._replace(preliminary_steps=describe_errors("best")),
        ChoiceQuestion(
            "corte",
            "Corte",
            "¿A partir de qué puntuación hay que avisar para que el coste sea mínimo?",
            options,
            options[optimal_index].key,
            FORMULA_ANCHOR,
        ),
    )
    link = (
        format_link_parameter(groups),
        ("coste_fp", str(fp_cost)),
        ("coste_fn", str(fn_cost)),
        ("umbral", "0.5"),
    )
    return Exercise(
        "umbral/",
        scenario.title,
        statement,
        build_bindings(**values),
        questions,
        link,
        build_score_table(groups, scenario),
    )


def _has_score_on_threshold(key: str, numbers: Sequence[int]) -> bool:
    return any(group.score == _HALF for group in parse_groups(numbers[2:]))


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    key = select_scenario_key(index + 3)
    low_cost, high_cost = sorted(rng.sample(range(1, 13), 2))
    # A false positive is the costlier error only in the spam scenario.
    fp_cost, fn_cost = (high_cost, low_cost) if key == "M" else (low_cost, high_cost)
    scores = sorted(rng.sample((5, 10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90), 4), reverse=True)
    theoretical = Fraction(100 * fp_cost, fp_cost + fn_cost)
    selected_group_counts = {
        sum(score >= threshold_name for score in scores) for threshold_name in (theoretical, 50)
    }
    if theoretical in scores or len(selected_group_counts) < 2 or 0 in selected_group_counts:
        return None
    numbers = [fp_cost, fn_cost]
    for score in scores:
        size = rng.choice([size for size in (10, 20, 30, 40) if not size * score % 100])
        numbers += score, size * score // 100, size - size * score // 100
    return key, numbers


_ENTRIES = """
Q3,9,90,18,2,30,9,21,20,2,8,10,1,9 C6,11,70,28,12,60,18,12,40,8,12,10,4,36
P2,12,70,21,9,60,18,12,40,4,6,10,3,27 F2,8,75,30,10,50,10,10,40,8,12,25,5,15
S2,9,80,16,4,70,14,6,50,20,20,30,9,21 M10,6,75,15,5,60,12,8,40,4,6,10,3,27
Q2,4,90,9,1,50,5,5,40,8,12,20,4,16 C2,7,75,15,5,40,8,12,10,1,9,5,2,38
P2,10,80,24,6,30,9,21,25,10,30,10,2,18 F7,12,60,12,8,40,8,12,30,3,7,25,5,15
S5,11,50,5,5,40,16,24,30,3,7,20,6,24 M11,4,80,8,2,75,30,10,60,24,16,50,5,5
Q3,8,60,24,16,30,3,7,20,2,8,10,4,36 C7,11,80,8,2,40,4,6,25,5,15,5,1,19
P1,3,75,30,10,40,4,6,30,9,21,20,2,8 F2,8,90,18,2,30,3,7,25,10,30,5,2,38
S2,8,50,10,10,40,8,12,30,12,28,5,1,19 M2,1,70,28,12,60,24,16,25,10,30,10,2,18
Q1,5,60,12,8,40,16,24,20,6,24,5,2,38 C2,10,90,36,4,50,20,20,30,12,28,25,5,15
P6,11,70,28,12,40,16,24,25,5,15,10,1,9 F2,11,90,9,1,60,12,8,30,6,14,5,1,19
S2,12,90,18,2,75,15,5,40,8,12,5,2,38 M6,1,90,36,4,75,15,5,25,10,30,20,6,24
Q3,10,90,18,2,70,28,12,30,6,14,10,2,18 C4,8,80,32,8,70,28,12,40,4,6,5,2,38
P6,12,60,24,16,40,4,6,30,6,14,25,5,15 F1,8,75,30,10,60,6,4,25,10,30,5,1,19
S1,2,90,9,1,70,14,6,40,8,12,30,3,7 M11,4,90,36,4,70,21,9,50,15,15,10,4,36
Q3,9,80,32,8,60,12,8,40,16,24,30,12,28 C2,4,90,18,2,60,18,12,50,20,20,40,16,24
P3,8,90,18,2,70,14,6,40,8,12,20,8,32 F1,6,80,8,2,30,12,28,20,4,16,5,2,38
S4,9,60,6,4,40,12,18,25,10,30,10,4,36 M6,2,90,18,2,70,21,9,40,12,18,25,10,30
Q2,8,90,18,2,80,32,8,25,5,15,10,4,36 C7,11,75,15,5,40,12,18,30,6,14,10,2,18
P2,9,80,24,6,40,16,24,30,9,21,25,5,15 F1,7,90,27,3,40,16,24,25,5,15,5,2,38
S1,8,90,9,1,80,8,2,25,5,15,5,2,38 M12,3,90,27,3,75,30,10,30,3,7,5,1,19
Q4,9,90,27,3,50,20,20,40,16,24,20,2,8 C2,7,60,6,4,50,15,15,40,4,6,5,2,38
P6,10,75,15,5,70,14,6,40,12,18,25,5,15 F1,10,60,24,16,40,12,18,20,4,16,5,1,19
S2,11,80,32,8,75,30,10,20,6,24,10,3,27 M11,6,80,16,4,60,18,12,25,5,15,5,2,38
Q2,7,80,32,8,75,30,10,50,15,15,30,3,7 C1,5,60,24,16,30,12,28,25,10,30,5,2,38
P1,6,90,36,4,70,7,3,25,10,30,10,1,9 F3,11,75,15,5,50,10,10,30,6,14,20,4,16
S2,9,80,24,6,30,9,21,25,10,30,20,8,32 M8,3,80,8,2,70,21,9,20,2,8,5,1,19
Q2,12,75,30,10,60,24,16,50,15,15,40,4,6 C2,6,60,18,12,50,15,15,40,16,24,5,2,38
P2,6,90,9,1,40,8,12,10,4,36,5,1,19 F1,9,70,7,3,50,5,5,30,9,21,5,2,38
S3,7,80,32,8,75,30,10,40,8,12,10,4,36 M7,4,90,9,1,60,18,12,50,15,15,25,10,30
Q2,11,70,7,3,50,20,20,20,8,32,5,2,38 C2,9,90,36,4,80,8,2,40,8,12,20,6,24
P3,10,50,15,15,40,16,24,30,3,7,5,2,38 F3,8,90,9,1,75,30,10,40,12,18,30,6,14
S6,11,90,36,4,70,21,9,40,8,12,20,8,32 M10,5,80,8,2,60,12,8,25,5,15,20,4,16
Q2,11,75,30,10,50,5,5,40,16,24,25,5,15 C3,5,70,21,9,40,8,12,25,10,30,20,2,8
P2,5,60,12,8,30,9,21,25,5,15,10,2,18 F5,10,90,18,2,50,10,10,40,12,18,25,5,15
S3,10,70,28,12,50,10,10,40,12,18,10,3,27 M11,7,80,16,4,70,28,12,60,18,12,50,20,20
Q2,8,70,7,3,50,10,10,25,5,15,5,1,19 C1,7,75,30,10,40,12,18,30,12,28,5,1,19
P3,8,70,21,9,50,20,20,40,4,6,20,6,24 F4,8,60,6,4,50,20,20,40,4,6,25,10,30
S3,6,75,30,10,40,16,24,20,4,16,5,2,38 M6,3,90,27,3,60,12,8,30,12,28,10,4,36
Q1,2,75,15,5,60,24,16,40,16,24,20,6,24 C1,7,75,15,5,50,5,5,20,2,8,10,4,36
P2,10,75,30,10,70,7,3,20,4,16,10,3,27 F2,9,90,36,4,80,16,4,25,10,30,20,6,24
S3,5,90,18,2,70,28,12,40,12,18,25,5,15 M11,2,90,9,1,70,14,6,40,8,12,30,9,21
Q2,12,70,7,3,50,10,10,40,16,24,20,8,32 C3,8,70,7,3,50,10,10,40,16,24,5,2,38
P4,12,90,36,4,60,18,12,50,20,20,30,9,21 F2,12,80,8,2,75,15,5,25,5,15,20,8,32
S3,8,80,32,8,50,20,20,40,12,18,30,6,14 M8,3,80,32,8,70,28,12,30,12,28,10,2,18
Q3,8,80,24,6,50,15,15,30,3,7,10,3,27 C3,9,90,9,1,75,30,10,50,10,10,30,6,14
P5,12,50,5,5,30,3,7,25,5,15,5,2,38 F1,6,75,15,5,40,12,18,20,4,16,10,3,27
S2,9,60,24,16,50,20,20,40,16,24,10,1,9 M7,1,90,27,3,80,24,6,75,30,10,10,4,36
Q2,8,75,15,5,50,5,5,40,4,6,25,10,30 C6,10,75,15,5,60,18,12,40,8,12,25,5,15
P5,9,60,24,16,50,5,5,40,4,6,30,3,7 F4,10,90,9,1,30,12,28,10,2,18,5,1,19
S3,11,50,15,15,25,10,30,20,4,16,5,2,38 M10,2,90,9,1,75,15,5,30,6,14,25,5,15
Q2,6,70,21,9,60,12,8,40,12,18,30,12,28 C2,7,90,18,2,80,32,8,70,7,3,25,5,15
P2,9,75,30,10,70,28,12,25,10,30,20,8,32 F2,10,75,15,5,60,12,8,40,16,24,10,2,18
S2,11,80,32,8,40,16,24,30,12,28,25,5,15 M10,4,75,30,10,60,18,12,40,8,12,20,2,8
Q1,5,75,15,5,60,6,4,40,16,24,10,2,18 C2,5,90,36,4,75,15,5,60,6,4,30,6,14
P4,8,50,10,10,40,12,18,30,12,28,5,1,19 F2,5,80,24,6,60,18,12,30,3,7,25,10,30
S1,5,50,20,20,30,12,28,25,10,30,10,4,36 M12,7,80,8,2,60,24,16,50,5,5,25,10,30
Q3,10,90,27,3,70,7,3,30,6,14,10,1,9 C2,9,80,24,6,70,7,3,30,6,14,10,1,9
P1,7,90,36,4,80,16,4,30,9,21,10,4,36 F4,10,80,32,8,70,28,12,40,12,18,30,9,21
S3,5,60,6,4,40,12,18,25,10,30,20,6,24 M10,5,70,7,3,60,6,4,50,5,5,30,9,21
Q1,10,80,32,8,25,10,30,20,4,16,5,2,38 C5,12,90,9,1,80,24,6,50,15,15,30,12,28
P1,7,90,27,3,40,12,18,10,1,9,5,1,19 F1,10,80,32,8,75,15,5,20,4,16,5,1,19
S3,11,90,18,2,30,9,21,20,6,24,5,1,19 M8,2,90,27,3,75,30,10,40,16,24,30,3,7
Q2,9,80,32,8,60,18,12,30,12,28,5,2,38 C2,10,70,14,6,60,18,12,20,2,8,5,2,38
P5,11,75,30,10,40,16,24,20,8,32,5,1,19 F2,7,80,32,8,60,12,8,50,20,20,30,6,14
S6,12,90,27,3,40,12,18,20,2,8,10,1,9 M11,6,90,36,4,60,18,12,40,16,24,10,1,9
Q2,4,75,30,10,40,16,24,25,10,30,20,8,32 C1,6,80,8,2,30,6,14,25,5,15,10,3,27
P7,11,75,15,5,70,28,12,50,5,5,40,8,12 F1,10,60,12,8,50,5,5,20,4,16,5,2,38
S5,12,70,28,12,60,18,12,50,15,15,40,12,18 M5,2,90,36,4,75,15,5,70,28,12,20,4,16
Q2,12,90,18,2,75,15,5,20,6,24,10,3,27 C2,12,60,12,8,50,10,10,40,16,24,20,6,24
P3,5,80,32,8,40,12,18,30,3,7,20,2,8 F1,7,50,10,10,40,12,18,25,10,30,5,1,19
S2,6,90,18,2,75,30,10,60,6,4,30,9,21 M6,3,70,7,3,60,12,8,30,6,14,10,3,27
Q2,12,90,18,2,60,6,4,25,10,30,10,3,27 C4,10,75,30,10,40,8,12,30,3,7,20,6,24
P1,7,80,32,8,50,5,5,20,2,8,10,2,18 F2,9,70,7,3,60,12,8,40,8,12,25,5,15
S3,8,80,8,2,70,14,6,30,9,21,25,5,15 M7,4,75,15,5,60,12,8,50,20,20,30,3,7
Q7,11,90,18,2,70,7,3,40,16,24,25,10,30 C3,12,80,16,4,75,15,5,25,10,30,5,2,38
P4,8,90,9,1,50,10,10,40,16,24,30,9,21 F1,7,90,9,1,60,6,4,20,8,32,10,2,18
S2,9,75,30,10,40,8,12,30,12,28,20,4,16 M11,4,75,30,10,60,18,12,30,12,28,25,5,15
Q5,11,90,27,3,40,16,24,30,12,28,10,1,9 C5,10,90,9,1,50,5,5,40,12,18,10,1,9
P2,12,60,18,12,50,15,15,30,6,14,20,4,16 F7,11,60,6,4,40,12,18,30,9,21,20,6,24
S3,5,80,24,6,40,8,12,30,12,28,5,1,19 M10,3,80,32,8,60,12,8,40,16,24,30,12,28
Q2,6,80,24,6,40,16,24,30,3,7,20,6,24 C3,5,70,28,12,40,8,12,20,8,32,10,2,18
P3,12,60,24,16,40,12,18,30,6,14,5,2,38 F7,11,80,32,8,40,12,18,30,12,28,20,4,16
S1,5,75,30,10,50,15,15,40,12,18,10,1,9 M5,3,80,32,8,60,18,12,25,10,30,10,2,18
Q6,10,90,9,1,50,5,5,40,4,6,5,1,19 C1,6,90,9,1,40,4,6,10,2,18,5,2,38
P2,5,90,27,3,70,14,6,40,16,24,25,10,30 F2,11,80,32,8,70,28,12,30,6,14,5,1,19
S3,10,80,32,8,50,20,20,40,4,6,5,2,38 M6,2,80,16,4,70,21,9,60,24,16,5,1,19
Q2,8,60,24,16,40,8,12,30,3,7,5,1,19 C1,10,90,27,3,40,16,24,25,10,30,5,2,38
P2,9,90,27,3,75,30,10,20,4,16,10,3,27 F6,12,80,8,2,70,7,3,40,16,24,30,3,7
S1,7,70,7,3,50,15,15,20,8,32,5,1,19 M7,2,80,32,8,75,30,10,40,8,12,10,1,9
Q2,10,75,30,10,60,24,16,40,4,6,25,5,15 C5,12,70,28,12,50,5,5,30,12,28,5,2,38
P2,10,80,32,8,50,15,15,30,12,28,25,5,15 F3,10,80,16,4,70,7,3,30,12,28,10,4,36
S3,5,80,24,6,50,20,20,40,4,6,5,1,19 M5,1,90,18,2,60,12,8,25,5,15,20,2,8
Q1,5,70,14,6,60,6,4,30,9,21,10,3,27 C1,4,80,24,6,40,16,24,30,3,7,10,1,9
P3,9,80,24,6,40,4,6,30,3,7,10,4,36 F2,9,70,21,9,50,10,10,30,12,28,5,1,19
S6,10,80,32,8,75,15,5,40,12,18,5,2,38 M7,3,90,18,2,80,32,8,60,18,12,20,6,24
Q1,2,90,18,2,75,15,5,40,12,18,20,6,24 C6,10,50,5,5,40,16,24,20,4,16,5,2,38
P2,7,75,30,10,60,6,4,30,3,7,20,4,16 F1,6,60,12,8,50,15,15,25,5,15,5,1,19
S5,12,50,20,20,40,8,12,25,10,30,10,4,36 M7,1,90,18,2,75,30,10,50,15,15,25,5,15
Q1,4,80,24,6,30,3,7,25,5,15,10,2,18 C4,10,90,18,2,50,10,10,40,16,24,30,3,7
"""

TOPIC = Topic(
    _build_exercise,
    _sample_entry,
    "Q2,6,70,7,3,30,3,7,10,3,27",
    _ENTRIES.split(),
    _has_score_on_threshold,
)
