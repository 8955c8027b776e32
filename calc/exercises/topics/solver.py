"""Tables rebuilt from margins and rates, and cost matrices with gains.

The second letter of an entry's key is its type of problem, in `_PROBLEM_TYPES`. Every answer, right
or mistaken, is under 1 000, so that none is typed with a thousands separator.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction

from calc.exercises.exercise import (
    ERRORS_ANCHOR,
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
from calc.exercises.scenarios import SCENARIOS, ExerciseScenario, select_scenario_key
from calc.metrics.expression import Expression, Symbol

_LESSON_PATH, _COSTS_ANCHOR = "resolver/", "#costes"
_TOTAL, _PREVALENCE = Symbol("n", "total"), Symbol("p", "prevalencia")
_RECALL, _PPV = Symbol("s", "sensibilidad"), Symbol("ppv", "VPP")
_ACCURACY = Symbol("acc", "exactitud")
_STATED_POSITIVES, _STATED_ALERTS = Symbol("pos", "positivos reales"), Symbol("a", "dan positivo")
_POSITIVES = IntermediateStep("positivos", "positivos reales", _PREVALENCE * _TOTAL)


def _build_ppv_mistake(formula: Expression) -> Mistake:
    return Mistake(
        formula,
        "aplicar el VPP a los positivos reales",
        "El VPP es una parte de los que dan positivo, no de los positivos reales.",
        ERRORS_ANCHOR,
    )


def _build_total_mistake(formula: Expression, rate: str, group: str) -> Mistake:
    explanation = f"{rate[0].upper()}{rate[1:]} es una parte de {group}, no de todos los casos."
    return Mistake(formula, f"aplicar {rate} al total", explanation, ERRORS_ANCHOR)


def _build_margin_mistake(formula: Expression, explanation: str) -> Mistake:
    return Mistake(formula, "tomar una suma por una celda", explanation, ERRORS_ANCHOR)


def _build_specificity_question(
    tn: Expression, positives: Expression, recall: Expression, *others: Mistake
) -> NumericQuestion:
    mistakes = (
        *others,
        Mistake(
            1 - recall,
            "tomar 1 − sensibilidad por la especificidad",
            "Eso es la tasa de falsos negativos. La especificidad habla de los negativos reales.",
            ERRORS_ANCHOR,
        ),
        Mistake(
            tn / _TOTAL,
            "dividir los VN entre el total",
            "La especificidad se divide solo entre los negativos reales.",
        ),
    )
    return NumericQuestion("especificidad", "Especificidad", tn / (_TOTAL - positives), mistakes)


def _build_margin_questions() -> tuple[NumericQuestion, ...]:
    positives, alerts = _STATED_POSITIVES, _STATED_ALERTS
    tp = IntermediateStep("vp", "VP", _PPV * alerts)
    fp = IntermediateStep("fp", "FP", alerts - tp)
    tn = IntermediateStep("vn", "VN", _TOTAL - positives - fp)
    tp_mistakes = (
        _build_ppv_mistake(_PPV * positives),
        _build_total_mistake(_PPV * _TOTAL, "el VPP", "los que dan positivo"),
        _build_margin_mistake(alerts, "Los que dan positivo son VP + FP."),
    )
    recall_mistakes = (
        _build_ppv_mistake(_PPV),
        _build_margin_mistake(alerts / positives, "Arriba van solo los VP, sin los FP."),
    )
    all_alerts = _build_margin_mistake(
        (_TOTAL - positives - alerts) / (_TOTAL - positives),
        "No todos los que dan positivo son FP: resta antes los VP.",
    )
    return (
        NumericQuestion("vp", "VP", tp.formula, tp_mistakes, is_proportion=False),
        NumericQuestion("sensibilidad", "Sensibilidad", tp / positives, recall_mistakes),
        _build_specificity_question(tn, positives, tp / positives, all_alerts),
    )


_TP = IntermediateStep("vp", "VP", _RECALL * _POSITIVES)
_TP_QUESTION = NumericQuestion(
    "vp",
    "VP",
    _TP.formula,
    (
        _build_total_mistake(_RECALL * _TOTAL, "la sensibilidad", "los positivos reales"),
        _build_margin_mistake(_POSITIVES, "Los positivos reales son VP + FN."),
    ),
    is_proportion=False,
)


def _build_ppv_questions() -> tuple[NumericQuestion, ...]:
    alerts = IntermediateStep("avisos", "dan positivo", _TP / _PPV)
    fp = IntermediateStep("fp", "FP", alerts - _TP)
    tn = IntermediateStep("vn", "VN", _TOTAL - _POSITIVES - fp)
    fp_mistakes = (
        _build_ppv_mistake((1 - _PPV) * _POSITIVES),
        _build_margin_mistake(alerts, "Los que dan positivo son VP + FP: falta restar los VP."),
        _build_total_mistake((1 - _PPV) * _TOTAL, "el VPP", "los que dan positivo"),
    )
    return (
        _TP_QUESTION,
        NumericQuestion("fp", "FP", fp.formula, fp_mistakes, is_proportion=False),
        _build_specificity_question(tn, _POSITIVES, _RECALL),
    )


def _build_accuracy_questions() -> tuple[NumericQuestion, ...]:
    correct = IntermediateStep("aciertos", "aciertos", _ACCURACY * _TOTAL)
    tn = IntermediateStep("vn", "VN", correct - _TP)
    tn_mistakes = (
        _build_margin_mistake(correct, "Los aciertos son VP + VN: falta restar los VP."),
        Mistake(
            _ACCURACY * (_TOTAL - _POSITIVES),
            "aplicar la exactitud a los negativos reales",
            "La exactitud es una parte del total, y junta los aciertos de las dos clases.",
            ERRORS_ANCHOR,
        ),
    )
    return (
        _TP_QUESTION,
        NumericQuestion("vn", "VN", tn.formula, tn_mistakes, is_proportion=False),
        _build_specificity_question(tn, _POSITIVES, _RECALL),
    )


def _build_margin_exercise(scenario: ExerciseScenario, numbers: Sequence[int]) -> Exercise:
    """`numbers` is the total, the positives, the predicted positives and the PPV in hundredths."""
    total, positives, alerts, ppv = numbers
    values = build_bindings(n=total, pos=positives, a=alerts, ppv=Fraction(ppv, 100))
    statement = build_text(
        "{opening} La muestra tiene {n} {cases} e incluye {pos} {positives}. {tool} da positivo en "
        "{a} casos, con un valor predictivo positivo (VPP) del {ppv:%}. Completa la tabla.",
        opening=scenario.introduction,
        cases=scenario.case_noun,
        positives=scenario.positive_noun,
        tool=scenario.classifier_noun.capitalize(),
        **dict(values),
    )
    link = {"total": total, "positivos": positives, "avisos": alerts, "precision": f"{ppv}%"}
    parameters = tuple((name, str(value)) for name, value in link.items())
    questions = _build_margin_questions()
    return Exercise(_LESSON_PATH, scenario.title, statement, values, questions, parameters)


def _build_rate_exercise(
    scenario: ExerciseScenario, numbers: Sequence[int], *, states_accuracy: bool
) -> Exercise:
    """`numbers` is the total, then the prevalence, the recall and a third rate in hundredths."""
    total, *percentages = numbers
    prevalence, recall, rate = (Fraction(number, 100) for number in percentages)
    symbol, field, rate_name, questions = (
        (_ACCURACY, "exactitud", "una exactitud", _build_accuracy_questions())
        if states_accuracy
        else (_PPV, "precision", "un valor predictivo positivo (VPP)", _build_ppv_questions())
    )
    statement = build_text(
        "{opening} La muestra tiene {n} {cases}, y la prevalencia (la proporción de {positives}) "
        "es del {p:%}. {tool} logra una sensibilidad del {s:%} y {rate_name} del {rate:%}. "
        "Completa la tabla.",
        opening=scenario.introduction,
        n=total,
        cases=scenario.case_noun,
        positives=scenario.positive_noun,
        p=prevalence,
        tool=scenario.classifier_noun.capitalize(),
        s=recall,
        rate_name=rate_name,
        rate=rate,
    )
    values = build_bindings(n=total, p=prevalence, s=recall, **{symbol.key: rate})
    rates = zip(("prevalencia", "sensibilidad", field), percentages, strict=True)
    parameters = ("total", str(total)), *((name, f"{number}%") for name, number in rates)
    return Exercise(_LESSON_PATH, scenario.title, statement, values, questions, parameters)


def _build_cost_question(model: str) -> NumericQuestion:
    tp, fp, fn = (Symbol(f"{cell}_{model}", cell.upper()) for cell in ("vp", "fp", "fn"))
    gain, fp_cost = Symbol("gain", "ganancia"), Symbol("fp_cost", "coste de FP")
    fn_cost = Symbol("fn_cost", "coste de FN")
    error_cost = fp * fp_cost + fn * fn_cost
    mistakes = (
        Mistake(
            error_cost + tp * gain,
            "sumar la ganancia como si fuera un coste",
            "Una ganancia es un coste negativo: se resta.",
            _COSTS_ANCHOR,
        ),
        Mistake(
            error_cost,
            "poner precio solo a los errores",
            "Aquí los verdaderos positivos también cuentan: falta restar lo que ganan.",
            _COSTS_ANCHOR,
        ),
        Mistake(
            fp * fn_cost + fn * fp_cost - tp * gain,
            "intercambiar los FP y los FN",
            "Un FP es una falsa alarma, y un FN, un positivo que se escapa.",
            _COSTS_ANCHOR,
        ),
    )
    label = f"Coste neto de {model.upper()}"
    formula = error_cost - tp * gain
    return NumericQuestion(f"coste_{model}", label, formula, mistakes, is_proportion=False)


def _compute_costs(numbers: Sequence[int]) -> list[int]:
    positives, _, *cells, gain, fp_cost, fn_cost = numbers
    return [
        fp * fp_cost + (positives - tp) * fn_cost - tp * gain for tp, fp in (cells[:2], cells[2:])
    ]


def _build_cost_exercise(scenario: ExerciseScenario, numbers: Sequence[int]) -> Exercise:
    """`numbers` is the positives, the negatives, TP and FP of each model, and three prices."""
    positives, negatives, *cells, gain, fp_cost, fn_cost = numbers
    tables = {
        model: (tp, fp, positives - tp, negatives - fp)
        for model, (tp, fp) in zip("ab", (cells[:2], cells[2:]), strict=True)
    }
    values = {"gain": gain, "fp_cost": fp_cost, "fn_cost": fn_cost}
    for model, (tp, fp, fn, _) in tables.items():
        values |= {f"vp_{model}": tp, f"fp_{model}": fp, f"fn_{model}": fn}
    statement = build_text(
        "{opening} Compara dos versiones, A y B. {fp_is} cuesta {fp_cost}, y {fn_is}, {fn_cost}. "
        "Cada verdadero positivo da una ganancia de {gain}, y los verdaderos negativos no cuentan. "
        "El coste neto es lo que se pierde menos lo que se gana.",
        opening=scenario.introduction,
        fp_is=scenario.fp_consequence.capitalize(),
        fp_cost=fp_cost,
        fn_is=scenario.fn_consequence,
        fn_cost=fn_cost,
        gain=gain,
    )
    cost_a, cost_b = _compute_costs(numbers)
    reason = build_text(
        "A cuesta {cost_a} y B, {cost_b}. A acierta {correct_a} casos y B, {correct_b}, pero "
        "decide el coste.",
        cost_a=cost_a,
        cost_b=cost_b,
        **{f"correct_{model}": tp + tn for model, (tp, _, _, tn) in tables.items()},
    )
    options = ChoiceOption("a", "La A", reason), ChoiceOption("b", "La B", reason)
    choice = ChoiceQuestion(
        "conviene",
        "Decisión",
        "¿Qué versión conviene?",
        options,
        "ab"[cost_b < cost_a],
        _COSTS_ANCHOR,
    )
    names = ("vp", "fp", "fn", "vn", "coste_vp", "coste_fp", "coste_fn")
    parameters = zip(names, map(str, (*tables["a"], -gain, fp_cost, fn_cost)), strict=True)
    rows = tuple((model.upper(), *table) for model, table in tables.items())
    return Exercise(
        _LESSON_PATH,
        scenario.title,
        statement,
        build_bindings(**values),
        (*map(_build_cost_question, tables), choice),
        tuple(parameters),
        ExerciseTable(("Versión", "VP", "FP", "FN", "VN"), rows),
    )


_PROBLEM_TYPES: dict[str, Callable[[ExerciseScenario, Sequence[int]], Exercise]] = {
    "v": lambda scenario, numbers: _build_rate_exercise(scenario, numbers, states_accuracy=False),
    "c": _build_cost_exercise,
    "m": _build_margin_exercise,
    "e": lambda scenario, numbers: _build_rate_exercise(scenario, numbers, states_accuracy=True),
}


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    return _PROBLEM_TYPES[key[1]](SCENARIOS[key[0]], numbers)


def _sample_cost_numbers(rng: RandomGenerator) -> tuple[int, ...] | None:
    positives, negatives = 10 * rng.randint(4, 9), 50 * rng.randint(3, 12)
    cells = [
        count
        for _ in "ab"
        for count in (rng.randint(positives * 3 // 5, positives - 2), rng.randint(3, 45))
    ]
    prices = rng.randint(1, 3), rng.randint(2, 5), rng.choice((6, 8, 10, 12, 15))
    numbers = (positives, negatives, *cells, *prices)
    cost_a, cost_b = _compute_costs(numbers)
    # Each model must be the better one at one kind of error, or no calculation is needed.
    has_trade_off = (cells[0] - cells[2]) * (cells[1] - cells[3]) > 0
    return numbers if has_trade_off and 0 < min(cost_a, cost_b) < max(cost_a, cost_b) else None


def _sample_table_numbers(rng: RandomGenerator, problem_type: str) -> tuple[int, ...] | None:
    """Sample a whole table whose stated rates are whole percentages."""
    total = rng.choice((200, 300, 400, 500, 600, 700, 800, 900, 1000))
    prevalence, recall = rng.choice((5, 8, 10, 12, 15, 20, 25, 30, 40)), rng.randint(60, 96)
    rate = rng.randint(70, 95) if problem_type == "e" else rng.randint(25, 85)
    positives = total * prevalence // 100
    tp = Fraction(positives * recall, 100)
    negatives = total - positives
    fp = negatives + tp - total * rate // 100 if problem_type == "e" else tp * 100 / rate - tp
    if not (tp.is_integer() and fp.is_integer() and 0.02 < fp / negatives < 0.4):
        return None
    if problem_type == "m":
        return total, positives, int(tp + fp), rate
    return total, prevalence, recall, rate


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    cycle, type_index = divmod(index, len(_PROBLEM_TYPES))
    problem_type = list(_PROBLEM_TYPES)[type_index]
    numbers = (
        _sample_cost_numbers(rng)
        if problem_type == "c"
        else _sample_table_numbers(rng, problem_type)
    )
    return (select_scenario_key(cycle + type_index) + problem_type, numbers) if numbers else None


_ENTRIES = """
Fv300,20,90,60 Sc40,400,30,23,33,43,1,5,12 Mm1000,300,450,44 Qe1000,15,88,72 Sv500,20,70,40
Mc50,500,32,19,35,31,3,5,15 Qm300,30,36,50 Ce800,20,60,76 Mv600,20,90,72 Qc70,300,57,34,64,35,2,5,6
Cm800,200,350,44 Pe1000,20,81,76 Qv400,25,63,75 Cc70,350,63,24,57,15,1,4,15 Pm900,180,300,42
Fe700,15,80,71 Cv1000,40,82,80 Pc70,400,47,21,49,43,2,4,6 Fm1000,150,258,50 Se1000,5,88,87
Pv300,20,60,72 Fc60,500,48,28,53,33,3,5,15 Sm900,225,250,72 Me1000,5,84,95 Fv1000,20,89,40
Sc80,400,67,43,52,23,1,3,10 Mm500,75,150,42 Qe900,25,80,91 Sv700,25,84,60 Mc70,200,58,32,65,44,1,2,8
Qm900,180,300,39 Ce400,25,75,70 Mv600,25,88,44 Qc40,350,28,6,24,5,3,2,8 Cm700,35,84,25
Pe200,15,60,70 Qv1000,15,78,26 Cc70,250,45,6,56,36,3,5,12 Pm1000,100,230,30 Fe400,10,95,75
Cv500,20,60,80 Pc90,500,62,4,79,45,2,4,10 Fm500,100,190,50 Se400,5,65,71 Pv500,30,76,75
Fc70,400,55,19,54,13,1,5,6 Sm1000,200,240,60 Me1000,25,68,87 Fv1000,30,64,80
Sc80,300,70,34,69,29,1,3,10 Mm700,175,210,70 Qe1000,20,80,73 Sv400,10,80,50
Mc60,450,56,30,51,6,2,5,10 Qm200,50,100,47 Ce300,40,85,73 Mv1000,20,84,60 Qc40,200,36,36,29,24,2,4,8
Cm200,50,95,40 Pe300,40,90,77 Qv1000,15,76,40 Cc40,150,27,17,29,37,1,4,10 Pm400,120,144,75
Fe800,25,77,76 Cv500,30,86,60 Pc50,250,36,24,43,36,2,2,10 Fm800,96,240,30 Se1000,30,94,92
Pv900,25,72,50 Fc60,250,56,45,53,40,3,5,10 Sm500,200,208,75 Me500,5,92,79 Fv600,5,60,40
Sc70,350,55,26,60,37,1,2,6 Mm800,200,300,54 Qe300,20,70,84 Sv1000,5,92,40 Mc80,600,59,4,72,11,1,2,8
Qm500,100,150,60 Ce1000,10,65,85 Mv700,40,80,70 Qc80,300,71,35,55,19,1,3,10 Cm300,45,60,60
Pe400,20,90,73 Qv400,30,90,60 Cc80,600,62,36,51,28,2,4,10 Pm700,280,300,84 Fe300,20,95,76
Cv500,12,80,30 Pc90,200,57,9,74,34,2,5,12 Fm1000,150,200,57 Se1000,40,95,89 Pv500,20,85,68
Fc50,600,39,26,40,35,2,5,12 Sm400,80,130,40 Me200,10,95,80 Fv700,15,60,63
Sc70,500,53,22,60,33,1,5,12 Mm800,120,280,30 Qe500,20,64,81 Sv1000,12,85,25
Mc60,300,36,9,52,27,3,3,15 Qm600,150,275,36 Ce500,25,68,78 Mv600,30,80,60 Qc50,350,35,33,30,30,1,3,8
Cm600,150,180,80 Pe400,25,76,79 Qv900,20,85,50 Cc70,550,56,9,65,24,1,4,15 Pm500,50,75,60
Fe1000,10,62,77 Cv200,30,70,56 Pc90,250,61,24,77,30,1,2,10 Fm500,50,120,35 Se500,12,85,75
Pv500,10,94,25 Fc60,200,51,30,55,40,2,3,6 Sm600,90,75,84 Me900,25,80,76 Fv500,20,71,50
Sc70,500,43,4,46,29,1,2,6 Mm1000,400,320,85 Qe800,25,69,82 Sv600,10,90,40 Mc70,450,48,34,60,45,2,5,6
Qm1000,200,375,32 Ce1000,30,83,88 Mv600,5,70,60 Qc70,550,49,30,47,29,1,2,15 Cm1000,150,234,50
Pe1000,8,85,89 Qv700,10,60,25 Cc40,350,36,40,31,33,2,4,12 Pm1000,300,360,50 Fe300,40,75,77
Cv700,20,85,35 Pc70,450,46,32,52,43,1,2,6 Fm300,60,120,40 Se500,40,89,72 Pv500,10,78,65
Fc60,150,46,41,38,4,2,4,10 Sm800,40,80,35 Me500,20,86,71 Fv400,20,90,40 Sc50,550,48,29,35,28,1,4,8
Mm500,150,165,80 Qe1000,12,60,70 Sv1000,15,84,70 Mc40,600,32,26,28,24,2,2,6 Qm600,150,164,75
Ce1000,10,78,89 Mv1000,30,68,85 Qc40,500,34,12,38,33,2,2,12 Cm600,60,100,42 Pe500,20,84,75
Qv200,15,90,45 Cc60,450,38,26,49,45,1,5,12 Pm500,150,225,48 Fe1000,20,81,90 Cv600,10,85,25
Pc80,550,59,13,71,15,1,5,15 Fm500,50,100,34 Se600,25,82,73 Pv1000,10,66,44
Fc70,200,52,10,53,23,1,5,6 Sm800,320,350,64 Me500,40,70,81 Fv900,25,96,60
Sc40,450,28,42,26,28,1,2,10 Mm1000,400,430,80 Qe1000,40,79,77 Sv400,15,60,48
Mc60,600,56,41,50,14,1,4,15 Qm200,20,25,56 Ce900,10,70,90 Mv300,10,80,30 Qc40,450,27,4,36,20,3,3,15
Cm500,150,220,60 Pe1000,10,61,86 Qv900,25,64,80 Cc40,350,26,7,35,43,1,4,8 Pm1000,100,80,75
Fe1000,15,90,75 Cv1000,10,91,35 Pc80,600,58,11,64,19,1,4,12 Fm400,60,170,30 Se1000,15,84,85
Pv1000,12,60,25 Fc50,600,36,26,39,27,3,5,6 Sm1000,150,300,37 Me400,25,79,93 Fv1000,8,85,50
Sc90,550,85,11,57,4,1,5,8 Mm300,30,100,27 Qe700,30,90,79 Sv700,20,70,35 Mc60,300,55,26,47,24,2,3,8
Qm1000,150,240,50 Ce500,8,75,74
"""

TOPIC = Topic(_build_exercise, _sample_entry, "Sm800,120,150,64", _ENTRIES.split())
