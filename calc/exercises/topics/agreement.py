"""Observed and expected agreement, kappa and linear kappa for two raters and three grades."""

from collections.abc import Sequence
from functools import reduce
from itertools import batched, product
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
)
from calc.metrics.agreement import compute_margins
from calc.metrics.expression import Constant, Expression, Square, Symbol

# Per scenario: the title, who grades what, and the grades in ascending order.
_SCENARIOS = {
    "A": (
        "Radiografías",
        "Dos radiólogas, A y B, gradúan la artrosis en {} radiografías",
        ("Leve", "Moderada", "Grave"),
    ),
    "B": (
        "Redacciones",
        "Dos docentes, A y B, puntúan el nivel de {} redacciones",
        ("Bajo", "Medio", "Alto"),
    ),
    "C": (
        "Respuestas",
        "Una persona, A, y un modelo de lenguaje, B, califican {} respuestas",
        ("Mala", "Regular", "Buena"),
    ),
    "D": (
        "Café",
        "Dos catadores, A y B, valoran {} lotes de café",
        ("Corriente", "Bueno", "Especial"),
    ),
    "E": (
        "Triaje",
        "Dos enfermeros, A y B, asignan la prioridad de {} pacientes",
        ("Baja", "Media", "Alta"),
    ),
    "F": (
        "Puentes",
        "Dos inspectoras, A y B, evalúan el desgaste de {} puentes",
        ("Escaso", "Notable", "Crítico"),
    ),
}
_GOALS = {
    "observado": "Solo quieres saber en qué parte de los casos dan el mismo grado.",
    "esperado": "Quieres saber cuánto coincidirían al azar, usando cada grado tanto como ahora.",
    "kappa": "Quieres descontar el azar, y todos los desacuerdos te parecen igual de graves.",
    "ponderado": "Quieres descontar el azar, y discrepar en dos grados es peor que en uno.",
}

_GRADES = range(3)
_ROW_TOTALS, _COLUMN_TOTALS = (
    [Symbol(f"{key}{k}", label + "₁₂₃"[k]) for k in _GRADES]
    for key, label in (("row", "f"), ("column", "c"))
)
N = Symbol("n", "n")
# The number of cases whose two grades are 0, 1 and 2 steps apart.
_EQUAL, _ADJACENT, _OPPOSITE = (
    Symbol(f"distance{k}", label) for k, label in enumerate(("acuerdos", "d₁", "d₂"))
)


def _list_margin_pairs(distance: int) -> list[tuple[Symbol, Symbol]]:
    """Return the row total and the column total of each cell at `distance` from the diagonal."""
    cells = [(i, j) for i, j in product(_GRADES, _GRADES) if abs(i - j) == distance]
    return [(_ROW_TOTALS[i], _COLUMN_TOTALS[j]) for i, j in cells]


def _sum_margin_products(distance: int) -> Expression:
    return reduce(add, [row * column for row, column in _list_margin_pairs(distance)])


def _sum_chance_proportions(distance: int, *, round_margins: bool = False) -> Expression:
    """Sum the proportion expected in each cell at `distance`, each a step that is rounded."""

    def divide(total: Symbol) -> Expression:
        return IntermediateStep(f"{total.key}_rate", "p", total / N) if round_margins else total / N

    terms: list[Expression] = [
        IntermediateStep(row.key + column.key, "p", divide(row) * divide(column))
        for row, column in _list_margin_pairs(distance)
    ]
    return reduce(add, terms)


def _correct_for_chance(observed: Expression, expected: Expression) -> Expression:
    return (observed - expected) / (1 - expected)


_OBSERVED = IntermediateStep("observado", "pₒ", _EQUAL / N)
_EXPECTED = IntermediateStep("esperado", "pₑ", _sum_margin_products(0) / Square(N))
_EXPECTED_ROUTES = _sum_chance_proportions(0), _sum_chance_proportions(0, round_margins=True)
_KAPPA = _correct_for_chance(_OBSERVED, _EXPECTED)
_UNIFORM_CHANCE = Constant(1) / 3
_UNIFORM_CHANCE_EXPLANATION = (
    "El azar solo da 1/3 si los tres grados se usan por igual. Calcúlalo con los totales de las "
    "filas y de las columnas."
)
_EXPECTED_ADJACENT = IntermediateStep("expected1", "e₁", _sum_margin_products(1) / N)
_EXPECTED_OPPOSITE = IntermediateStep("expected2", "e₂", _sum_margin_products(2) / N)
# The same kappa, from agreement weights of 1, 1/2 and 0.
_WEIGHTED_OBSERVED = IntermediateStep("weighted_observed", "pₒ", (_EQUAL + _ADJACENT / 2) / N)
_WEIGHTED_EXPECTED = IntermediateStep(
    "weighted_expected",
    "pₑ",
    (_sum_margin_products(0) + _sum_margin_products(1) / 2) / Square(N),
)


def _build_weighted_kappa(opposite_weight: int) -> Expression:
    observed = _ADJACENT + opposite_weight * _OPPOSITE
    return 1 - observed / (_EXPECTED_ADJACENT + opposite_weight * _EXPECTED_OPPOSITE)


_OBSERVED_QUESTION = NumericQuestion(
    _OBSERVED.key,
    "Acuerdo observado",
    _OBSERVED.formula,
    (
        Mistake(
            1 - _EQUAL / N,
            "la proporción de desacuerdos",
            "Los acuerdos son los casos de la diagonal.",
        ),
        Mistake(
            (_EQUAL + _ADJACENT) / N,
            "contar como acuerdos los grados vecinos",
            "Solo hay acuerdo cuando los dos dan el mismo grado.",
        ),
    ),
)
_EXPECTED_QUESTION = NumericQuestion(
    _EXPECTED.key,
    "Acuerdo esperado por azar",
    _EXPECTED.formula,
    (
        Mistake(_UNIFORM_CHANCE, "tomar el azar como 1/3", _UNIFORM_CHANCE_EXPLANATION),
        Mistake(
            _sum_margin_products(0) / N,
            "el número de acuerdos esperados",
            "Se pide una proporción: falta dividir otra vez entre el número de casos.",
        ),
    ),
    standard_routes=_EXPECTED_ROUTES,
)
_KAPPA_QUESTION = NumericQuestion(
    "kappa",
    "Kappa",
    _KAPPA,
    (
        Mistake(
            _OBSERVED,
            "el acuerdo observado",
            "Parte de ese acuerdo se daría por azar, y kappa la descuenta.",
            ERRORS_ANCHOR,
        ),
        Mistake(
            _correct_for_chance(_OBSERVED, _UNIFORM_CHANCE),
            "tomar el azar como 1/3",
            _UNIFORM_CHANCE_EXPLANATION,
        ),
        Mistake(
            _OBSERVED - _EXPECTED,
            "no dividir entre 1 menos el acuerdo esperado",
            "Kappa compara lo que se gana al azar con lo máximo que se le podría ganar.",
        ),
    ),
    standard_routes=tuple(
        _correct_for_chance(_OBSERVED, IntermediateStep("expected_by_route", "pₑ", route))
        for route in _EXPECTED_ROUTES
    ),
)
_WEIGHTED_QUESTION = NumericQuestion(
    "ponderado",
    "Kappa con pesos lineales",
    _build_weighted_kappa(2),
    (
        Mistake(
            _build_weighted_kappa(1),
            "la kappa sin ponderar",
            "Con pesos lineales, discrepar en dos grados cuenta el doble que discrepar en uno.",
            ERRORS_ANCHOR,
        ),
        Mistake(
            _build_weighted_kappa(4),
            "usar pesos cuadráticos",
            "Con pesos lineales, discrepar en dos grados pesa 2, no 4.",
        ),
        Mistake(
            _WEIGHTED_OBSERVED.formula,
            "el acuerdo observado con pesos",
            "Falta descontar el azar, con los mismos pesos.",
        ),
        Mistake(
            1 - _build_weighted_kappa(2),
            "el cociente de los desacuerdos",
            "Falta restarlo de 1: sin ningún desacuerdo, kappa vale 1.",
        ),
    ),
    standard_routes=(_correct_for_chance(_WEIGHTED_OBSERVED, _WEIGHTED_EXPECTED),),
)
_OPTIONS = (
    ChoiceOption(
        "observado",
        "El acuerdo observado",
        "Es la parte de los casos con el mismo grado, sin descontar el azar.",
    ),
    ChoiceOption(
        "esperado",
        "El acuerdo esperado",
        "Es lo que coincidirían por azar. Depende solo de los totales.",
    ),
    ChoiceOption("kappa", "Kappa", "Descuenta el azar y trata igual todos los desacuerdos."),
    ChoiceOption(
        "ponderado",
        "Kappa con pesos",
        "Descuenta el azar y castiga más los desacuerdos más grandes.",
    ),
)


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is the table in row-major order, and the index of the stated goal."""
    title, introduction, grades = _SCENARIOS[key]
    rows, goal = list(batched(numbers[:9], 3)), list(_GOALS)[numbers[9]]
    row_totals, column_totals = compute_margins(rows)
    by_distance = [
        sum(rows[i][j] for i, j in product(_GRADES, _GRADES) if abs(i - j) == distance)
        for distance in _GRADES
    ]
    bindings = build_bindings(
        n=sum(row_totals),
        **{f"row{k}": total for k, total in enumerate(row_totals)},
        **{f"column{k}": total for k, total in enumerate(column_totals)},
        **{f"distance{k}": count for k, count in enumerate(by_distance)},
    )
    margins = "Las filas suman {}, {} y {}, y las columnas, {}, {} y {}.".format(
        *row_totals, *column_totals
    )
    distances = (
        f"Los desacuerdos de un grado son d₁ = {by_distance[1]}, y los de dos, "
        f"d₂ = {by_distance[2]}. Los que se esperan por azar son e₁ y e₂."
    )
    prompt = f"{_GOALS[goal]} ¿Qué número das?"
    questions = (
        _OBSERVED_QUESTION,
        _EXPECTED_QUESTION._replace(preliminary_steps=(margins,)),
        _KAPPA_QUESTION,
        _WEIGHTED_QUESTION._replace(preliminary_steps=(distances,)),
        ChoiceQuestion("medida", "Medida", prompt, _OPTIONS, goal, INTUITION_ANCHOR),
    )
    statement = f"{introduction.format(sum(row_totals))}. Cada cual lo hace por su cuenta."
    table = ExerciseTable(
        ("Grado", *(f"B: {grade}" for grade in grades)),
        tuple((f"A: {grade}", *row) for grade, row in zip(grades, rows, strict=True)),
    )
    link = (
        ("matriz", ";".join(",".join(map(str, row)) for row in rows)),
        ("clases", ",".join(grades)),
    )
    return Exercise("concordancia/", title, statement, bindings, questions, link, table)


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    total, grade_weights = rng.choice((50, 60, 80, 100)), rng.sample((2, 3, 7), 3)
    distance_weights = rng.uniform(4, 10), 1, 0.2
    weights = [
        grade_weights[i] * distance_weights[abs(i - j)] for i, j in product(_GRADES, _GRADES)
    ]
    cases = rng.choices(range(9), weights, k=total)
    cells = [cases.count(cell) for cell in range(9)]
    if min(cells[::4]) < 4 or not cells[2] + cells[6]:
        return None
    return list(_SCENARIOS)[index % len(_SCENARIOS)], (*cells, rng.randrange(len(_GOALS)))


_ENTRIES = """
A15,4,0,2,23,3,1,5,47,0 B52,10,1,2,16,0,0,3,16,3 C17,5,2,4,14,2,4,7,45,0 D27,8,2,2,8,2,0,0,11,1
E58,4,1,0,19,2,0,1,15,2 F31,1,2,3,13,3,0,0,7,3 A25,2,1,1,17,2,1,4,47,2 B7,1,0,3,16,1,2,3,47,2
C30,2,1,2,10,1,0,1,13,2 D28,3,1,1,6,0,0,2,9,1 E10,3,1,6,12,3,1,10,34,3 F16,2,2,4,13,1,2,8,52,1
A28,7,2,4,11,2,0,2,4,3 B38,3,1,2,22,3,1,4,6,0 C14,1,0,5,43,15,2,3,17,0 D50,9,2,2,12,6,0,2,17,3
E12,1,1,1,18,2,0,5,40,3 F6,2,0,4,20,6,1,1,10,2 A9,0,0,0,4,3,1,5,28,3 B14,3,0,5,18,1,1,2,36,1
C28,7,0,1,10,0,2,0,12,2 D14,1,0,4,49,6,1,2,23,2 E15,1,0,3,49,4,1,5,22,3 F11,1,1,6,34,4,0,5,18,1
A50,7,6,1,8,3,0,3,22,3 B29,6,1,1,13,2,0,1,7,3 C14,1,0,3,5,5,3,1,48,3 D37,2,3,0,10,0,1,1,6,1
E15,4,0,2,9,2,3,10,35,2 F13,4,2,6,42,9,1,4,19,3 A6,0,1,1,11,0,0,3,28,2 B41,8,1,3,12,3,0,1,11,0
C23,6,1,1,9,2,0,0,8,3 D43,6,1,4,6,3,0,0,17,1 E21,2,0,8,48,11,2,2,6,3 F18,1,1,5,37,3,0,1,14,0
A27,4,1,3,8,1,0,2,4,2 B24,1,1,11,41,3,1,1,17,1 C12,4,1,4,19,3,1,8,28,2 D7,1,2,5,12,3,0,8,42,0
E19,4,2,4,18,1,0,7,45,2 F47,5,1,3,25,3,0,2,14,3 A36,5,1,4,19,3,0,2,10,0 B9,2,2,4,34,7,1,7,14,2
C8,2,0,1,18,3,1,6,61,1 D5,0,0,0,11,0,1,5,28,2 E37,5,1,2,11,2,0,0,22,2 F17,1,0,2,24,2,1,7,46,1
A11,0,0,2,7,2,1,4,23,3 B8,0,0,2,8,2,1,2,37,0 C48,12,1,4,20,2,0,0,13,3 D6,1,2,7,19,5,0,0,10,2
E9,2,0,5,22,6,1,2,53,0 F19,4,1,3,9,1,0,4,9,1 A19,3,0,7,42,7,3,0,19,2 B27,6,2,2,10,8,0,0,5,2
C12,1,0,0,22,2,2,9,52,0 D20,3,0,8,46,8,1,4,10,0 E25,1,1,5,44,8,0,0,16,0 F20,5,0,6,42,13,1,6,7,0
A21,4,1,3,15,1,0,1,4,0 B48,5,3,0,10,1,0,0,13,3 C14,0,2,2,15,4,1,8,34,3 D10,1,0,2,8,2,1,4,32,1
E14,1,2,8,29,7,1,2,16,3 F41,5,2,0,11,2,1,4,14,0 A21,0,1,1,7,1,0,2,47,2 B13,2,0,5,32,4,1,3,20,1
C38,5,2,4,7,3,1,6,14,3 D8,1,1,5,22,7,0,1,5,2 E10,0,0,0,18,3,2,7,40,0 F5,1,1,8,31,3,0,1,10,0
A13,5,2,3,20,4,0,3,50,0 B50,5,4,1,12,2,1,5,20,0 C41,5,1,1,10,2,1,4,15,2 D37,5,2,2,10,1,0,2,21,0
E18,1,2,0,9,0,1,7,42,0 F27,5,1,1,7,0,0,0,9,2 A11,1,2,1,10,0,0,3,22,1 B40,14,1,2,23,2,0,4,14,1
C9,1,1,6,16,6,0,2,9,1 D13,4,0,4,12,3,1,9,34,1 E13,1,2,3,11,2,2,4,42,2 F26,3,1,0,9,1,0,2,38,0
A17,2,1,3,19,1,1,8,48,3 B49,6,1,4,21,3,0,1,15,0 C24,7,1,2,8,0,0,2,6,0 D44,6,2,8,23,3,0,0,14,2
E10,0,0,2,4,1,1,3,29,3 F40,5,3,5,14,7,1,1,4,1 A5,0,1,3,13,1,1,4,22,1 B14,1,0,3,15,1,2,5,39,0
C4,0,1,4,26,3,1,2,9,1 D16,3,0,10,41,9,1,3,17,0 E12,0,1,5,50,10,0,3,19,1 F9,2,0,1,10,1,1,0,26,3
A16,1,0,6,44,9,1,0,23,1 B26,4,1,1,16,4,0,1,7,3 C9,0,2,2,9,0,0,3,25,1 D40,5,3,1,11,1,0,2,17,0
E11,0,0,3,15,2,1,5,43,2 F14,3,2,4,19,2,1,5,50,2 A23,5,2,3,6,2,0,5,14,2 B19,4,1,1,12,4,1,0,8,1
C23,8,1,1,7,4,0,0,6,0 D7,1,0,5,45,7,1,1,13,2 E35,2,2,1,9,0,0,2,9,3 F7,3,1,8,39,3,0,5,14,1
A33,4,1,0,7,0,0,2,13,1 B12,1,0,4,42,7,1,0,13,2 C8,2,0,1,15,4,1,3,26,0 D55,11,1,1,10,1,0,0,21,2
E31,3,1,2,13,2,0,3,5,3 F21,3,1,2,52,7,0,4,10,3 A7,3,1,2,20,2,1,2,42,0 B12,1,0,8,25,4,1,0,9,1
C27,3,1,1,7,1,0,2,8,1 D33,10,1,5,15,1,0,5,10,0 E41,7,1,2,12,1,0,3,13,3 F41,7,2,0,11,5,0,3,11,0
A19,1,0,2,12,2,3,8,33,0 B18,2,0,2,12,3,1,8,54,3 C17,4,1,7,47,7,0,1,16,1 D7,0,0,1,12,3,1,2,24,2
E46,7,1,6,25,1,1,0,13,3 F26,4,1,1,9,3,0,2,14,1 A17,0,0,2,26,5,1,1,8,2 B41,6,2,2,12,1,1,1,14,3
C15,3,1,1,12,1,0,5,42,2 D25,4,1,1,11,1,0,0,7,1 E24,3,0,1,18,1,1,8,44,3 F8,3,0,4,12,0,1,8,24,2
A15,2,0,5,53,5,1,1,18,2 B45,5,4,3,16,5,2,3,17,2 C11,0,1,4,23,4,2,8,47,3 D11,2,1,1,5,2,0,1,27,0
E16,2,0,1,5,0,2,2,32,3 F33,3,1,2,9,4,0,3,5,1 A45,10,1,2,24,2,1,3,12,3 B15,2,0,2,14,1,1,4,41,1
C16,4,0,2,20,3,1,2,52,2 D11,0,1,5,22,3,0,3,5,2 E36,12,5,7,15,4,2,4,15,3 F10,4,1,6,41,4,0,3,11,3
A22,5,2,1,4,2,0,3,11,0 B21,2,1,1,12,1,1,3,8,0 C22,6,0,2,15,2,3,8,42,3 D5,3,1,4,30,4,0,2,11,0
E11,5,2,5,35,7,0,2,13,3 F17,7,0,8,37,8,1,5,17,0 A9,0,1,4,46,7,0,3,10,3 B39,2,1,3,12,1,0,1,21,2
C10,7,1,7,42,9,2,4,18,0 D11,1,0,1,9,1,2,3,22,0 E33,4,2,2,9,3,0,0,7,0 F4,4,0,2,11,6,2,4,17,3
A15,1,1,7,44,7,0,4,21,0 B5,2,1,2,19,6,0,2,43,1 C13,3,1,1,21,3,2,4,52,3 D27,2,1,2,9,0,0,2,7,1
E9,4,0,0,7,1,2,2,25,2 F5,3,1,2,23,1,0,3,12,2 A48,3,2,2,17,4,0,2,22,1 B28,4,1,1,11,1,0,0,14,0
C45,6,4,1,10,2,0,6,26,3 D11,2,1,1,7,2,0,1,25,2 E38,6,5,6,21,8,0,4,12,0 F10,1,1,0,16,1,0,7,44,3
A25,5,1,1,5,1,0,1,11,0 B14,0,1,2,17,0,0,12,54,2 C18,4,0,2,8,1,2,4,41,2 D16,3,1,0,4,0,1,1,24,3
E10,1,0,3,7,1,1,5,22,1 F7,2,0,2,19,2,3,8,37,1 A20,3,2,1,8,1,2,9,34,2 B9,4,0,1,5,0,2,2,27,2
C62,5,0,1,9,1,1,1,20,0 D17,3,1,1,13,1,0,4,60,3 E14,3,1,10,33,9,0,1,9,1 F10,3,0,1,7,1,1,4,33,0
A17,3,1,5,14,4,3,12,41,1 B16,4,0,4,39,3,1,1,12,2 C13,5,0,2,16,2,2,6,54,0 D10,1,0,2,23,1,1,6,36,1
E19,0,0,4,11,0,1,6,39,0 F10,0,1,2,52,7,0,5,23,1 A23,9,2,1,12,2,0,1,10,1 B56,3,1,1,19,1,0,4,15,0
C9,0,1,0,4,1,2,3,30,3 D46,4,1,1,15,6,0,5,22,2 E26,1,0,1,13,1,1,4,53,1 F17,2,0,4,39,4,1,0,13,2
A8,3,0,8,29,3,1,1,7,3 B10,2,0,1,18,2,1,4,42,3 C38,4,1,2,19,2,1,3,10,3 D22,7,1,1,5,2,0,4,8,0
E14,3,1,2,11,1,2,15,51,0 F13,2,2,1,7,1,1,5,28,1 A41,13,5,1,12,4,0,5,19,1 B10,3,0,2,5,1,2,3,24,2
"""

TOPIC = Topic(_build_exercise, _sample_entry, "B20,4,1,5,9,1,0,2,8,3", _ENTRIES.split())
