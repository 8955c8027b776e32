"""Per-class F1 for three classes, macro F1, and the choice of metric."""

from collections.abc import Sequence
from functools import cache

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
)
from calc.metrics.expression import Expression, Symbol

# Per scenario: the title, the noun for its cases, and its classes in descending order of frequency.
_SCENARIOS = {
    "A": ("Atención al cliente", "mensajes de clientes", ("Consulta", "Queja", "Baja")),
    "B": ("Triaje", "casos de urgencias", ("Leve", "Moderado", "Grave")),
    "C": ("Reciclaje", "envases", ("Plástico", "Vidrio", "Metal")),
    "D": ("Cultivos", "fotos de hojas", ("Sana", "Roya", "Oídio")),
    "E": ("Reseñas", "reseñas de un hotel", ("Favorable", "Neutra", "Crítica")),
    "F": ("Tráfico", "vehículos", ("Turismo", "Furgoneta", "Camión")),
}
_CONCERNS = {
    "exhaustividad": "Lo que más preocupa es que se escapen casos de «{name}».",
    "precision": "Lo que más preocupa es que una predicción de «{name}» resulte falsa.",
    "macro": "Las tres clases importan lo mismo, aunque unas sean más raras que otras.",
    "exactitud": "Todos los errores cuestan lo mismo, sean de la clase que sean.",
}

_SUBSCRIPTS = "₁₂₃"
_TRUE_POSITIVES, _ROW_TOTALS, _COLUMN_TOTALS = (
    [Symbol(f"{key}{k}", label + mark) for k, mark in enumerate(_SUBSCRIPTS)]
    for key, label in (("hits", "VP"), ("row", "fila"), ("column", "columna"))
)
N = Symbol("n", "n")
_F1 = [
    IntermediateStep(
        f"f1_{k + 1}",
        f"F1{_SUBSCRIPTS[k]}",
        2 * _TRUE_POSITIVES[k] / (_ROW_TOTALS[k] + _COLUMN_TOTALS[k]),
    )
    for k in range(3)
]
_P = [
    IntermediateStep(f"p{k}", f"P{_SUBSCRIPTS[k]}", _TRUE_POSITIVES[k] / _COLUMN_TOTALS[k])
    for k in range(3)
]
_R = [
    IntermediateStep(f"r{k}", f"R{_SUBSCRIPTS[k]}", _TRUE_POSITIVES[k] / _ROW_TOTALS[k])
    for k in range(3)
]


def _sum_terms(terms: Sequence[Expression]) -> Expression:
    return terms[0] + terms[1] + terms[2]


_MACRO, _ACCURACY = _sum_terms(_F1) / 3, _sum_terms(_TRUE_POSITIVES) / N
_MEAN_P, _MEAN_R = (
    IntermediateStep("p", "P macro", _sum_terms(_P) / 3),
    IntermediateStep("r", "R macro", _sum_terms(_R) / 3),
)
_MACRO_MISTAKES = (
    Mistake(
        _sum_terms([row * f1 for row, f1 in zip(_ROW_TOTALS, _F1, strict=True)]) / N,
        "el F1 ponderado",
        "Ese pondera cada clase por su tamaño; en el macro, las tres pesan lo mismo.",
        ERRORS_ANCHOR,
    ),
    Mistake(
        _ACCURACY,
        "el F1 micro, que es la exactitud",
        "Ese junta todos los casos; el macro es la media de los tres F1.",
        ERRORS_ANCHOR,
    ),
    Mistake(
        2 * _MEAN_P * _MEAN_R / (_MEAN_P + _MEAN_R),
        "combinar la precisión macro y la exhaustividad macro",
        "Es otra definición. La habitual es la media de los F1 de las clases.",
        ERRORS_ANCHOR,
    ),
    Mistake(_sum_terms(_F1), "sumar los F1", "Falta dividir entre el número de clases."),
)
_ACCURACY_MISTAKES = (
    Mistake(
        _MACRO,
        "el F1 macro",
        "En la exactitud pesa lo mismo cada caso, no cada clase. Equivale al F1 micro.",
        ERRORS_ANCHOR,
    ),
    Mistake(
        _MEAN_R.formula,
        "la exactitud equilibrada",
        "Esa da el mismo peso a cada clase. La exactitud es la diagonal entre el total.",
    ),
    Mistake(1 - _ACCURACY, "la tasa de error", "Los aciertos son los de la diagonal."),
)


@cache
def _build_class_question(k: int, name: str) -> NumericQuestion:
    p, r = _P[k], _R[k]
    mistakes = (
        Mistake(
            (p + r) / 2,
            "la media aritmética",
            "F1 es la media armónica de la precisión y la exhaustividad de la clase.",
        ),
        Mistake(
            r.formula,
            "la exhaustividad de la clase",
            "Solo has mirado su fila. F1 cuenta también los errores de su columna.",
        ),
        Mistake(
            p.formula,
            "la precisión de la clase",
            "Solo has mirado su columna. F1 cuenta también los errores de su fila.",
        ),
        Mistake(
            _TRUE_POSITIVES[k] / (_ROW_TOTALS[k] + _COLUMN_TOTALS[k]),
            "olvidar el 2 del numerador",
            "Los aciertos cuentan doble, porque están en la fila y en la columna.",
        ),
    )
    alternative_formulas = 2 * p * r / (p + r), 2 * (p * r) / (p + r)
    return NumericQuestion(
        _F1[k].key, f"F1 de «{name}»", _F1[k].formula, mistakes, alternative_formulas
    )


def _build_choice_question(concern: str, name: str) -> ChoiceQuestion:
    options = (
        ChoiceOption(
            "exhaustividad",
            f"La exhaustividad de «{name}»",
            f"Mide qué parte de los casos de «{name}» se detecta. No ve sus falsas alarmas ni las "
            "otras clases.",
        ),
        ChoiceOption(
            "precision",
            f"La precisión de «{name}»",
            f"Mide qué parte de las predicciones de «{name}» es cierta. No ve los casos que se "
            "escapan ni las otras clases.",
        ),
        ChoiceOption(
            "macro",
            "El F1 macro",
            "Da el mismo peso a cada clase y mezcla los dos tipos de error, así que un fallo en "
            "una clase rara pesa más que en una frecuente.",
        ),
        ChoiceOption(
            "exactitud",
            "La exactitud",
            "Da el mismo peso a cada error, sea del tipo que sea. Por eso mandan en ella las "
            "clases frecuentes.",
        ),
    )
    prompt = f"{_CONCERNS[concern].format(name=name)} ¿Qué número hay que mirar?"
    return ChoiceQuestion("mirar", "Decisión", prompt, options, concern, ERRORS_ANCHOR)


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is the matrix in row-major order, the index of the stated concern and the index
    of its class.
    """
    title, cases, names = _SCENARIOS[key]
    rows, (concern, class_index) = [numbers[start : start + 3] for start in (0, 3, 6)], numbers[9:]
    values = {"n": sum(numbers[:9])}
    for k, row in enumerate(rows):
        values |= {f"hits{k}": row[k], f"row{k}": sum(row), f"column{k}": sum(numbers[k:9:3])}
    statement = (
        f"Un modelo reparte {values['n']} {cases} en tres clases. Cada fila es una clase real, y "
        "cada columna, una clase predicha."
    )
    table = ExerciseTable(
        ("Real", *names), tuple((name, *row) for name, row in zip(names, rows, strict=True))
    )
    questions: tuple[NumericQuestion | ChoiceQuestion, ...] = (
        *(_build_class_question(k, name) for k, name in enumerate(names)),
        NumericQuestion("macro", "F1 macro", _MACRO, _MACRO_MISTAKES),
        NumericQuestion("exactitud", "Exactitud", _ACCURACY, _ACCURACY_MISTAKES),
        _build_choice_question(list(_CONCERNS)[concern], names[class_index]),
    )
    link = (
        ("matriz", ";".join(",".join(map(str, row)) for row in rows)),
        ("clases", ",".join(names)),
    )
    return Exercise(
        "multiclase/", title, statement, build_bindings(**values), questions, link, table
    )


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    cell_ranges = (35, 70), (0, 14), (0, 9), (0, 18), (12, 30), (0, 7), (0, 9), (0, 7), (3, 12)
    cells = [rng.randint(*span) for span in cell_ranges]
    # If precision and recall are close, their means cannot be told apart.
    for k in range(3):
        tp, row, column = cells[4 * k], sum(cells[3 * k : 3 * k + 3]), sum(cells[k::3])
        if abs(tp / row - tp / column) < 0.17:
            return None
    key = list(_SCENARIOS)[index % len(_SCENARIOS)]
    return key, (*cells, rng.randrange(len(_CONCERNS)), rng.randint(1, 2))


_ENTRIES = """
A68,4,0,17,12,1,6,0,12,3,2 B56,12,6,0,13,7,1,5,7,1,2 C45,0,2,16,25,3,7,6,7,0,1
D69,1,1,15,12,3,6,5,7,0,1 E47,13,9,0,23,7,2,4,4,2,1 F60,1,1,17,24,1,8,7,5,0,1
A51,1,2,18,12,4,2,1,5,2,1 B68,0,2,14,30,2,9,4,4,2,2 C38,6,1,18,27,2,6,3,9,3,1
D36,14,8,1,29,6,1,4,6,2,1 E44,14,9,5,22,2,0,5,5,0,2 F58,0,1,14,27,0,3,0,4,3,1
A56,3,2,14,27,2,8,3,9,3,2 B67,0,2,11,27,1,9,3,9,1,2 C69,0,0,17,22,1,5,0,6,3,1
D44,5,1,16,18,3,8,2,5,2,1 E46,1,3,16,18,7,2,1,4,3,1 F69,0,0,14,14,0,5,0,9,2,1
A65,3,1,17,12,3,5,5,5,1,2 B62,0,1,14,27,2,6,1,7,2,1 C36,2,4,15,19,2,9,5,11,0,1
D47,0,5,18,18,7,5,1,10,3,2 E43,4,0,18,27,4,8,1,4,2,1 F43,13,9,2,24,4,4,2,7,3,2
A70,14,7,0,28,1,2,0,6,2,1 B66,2,1,17,13,4,8,3,10,3,1 C40,0,2,10,29,2,8,2,10,1,2
D52,12,8,1,30,0,0,0,8,0,1 E38,0,0,13,17,6,9,7,7,0,2 F62,12,9,2,20,5,0,4,4,1,1
A51,1,0,18,17,1,2,5,8,2,1 B67,1,2,16,17,0,5,3,7,3,2 C66,0,1,12,26,4,9,1,6,0,2
D51,0,1,14,25,0,5,4,5,3,2 E54,2,1,17,29,5,7,7,7,0,2 F61,13,5,1,30,3,0,4,5,1,1
A35,2,2,18,13,4,8,5,9,2,2 B46,0,3,16,27,1,8,2,9,3,2 C47,4,0,18,17,4,2,6,6,1,2
D61,14,7,3,16,2,0,2,3,1,2 E63,1,4,15,18,1,8,6,11,2,1 F35,2,1,17,15,1,6,7,6,0,1
A36,14,7,1,23,1,2,1,7,3,2 B60,2,0,16,26,0,3,1,3,1,1 C51,4,2,17,21,0,6,2,6,1,2
D45,14,9,0,13,1,0,4,6,3,1 E67,12,8,1,30,1,1,0,10,2,1 F43,11,7,1,14,1,1,0,11,3,2
A51,1,1,18,29,3,8,6,9,3,1 B61,3,0,18,23,3,7,6,3,2,2 C36,2,1,12,27,4,8,4,5,2,2
D52,0,1,12,22,1,7,2,8,3,2 E45,1,3,16,25,1,6,4,5,3,2 F54,13,9,0,12,5,2,0,11,1,2
A60,0,1,11,12,2,6,4,5,3,1 B53,3,0,18,23,3,9,4,11,3,1 C61,2,2,16,30,6,9,7,12,0,2
D35,2,1,14,14,0,7,4,5,0,2 E57,2,0,13,12,3,7,3,9,0,1 F48,0,0,18,13,2,0,6,10,2,1
A60,0,1,14,18,2,8,1,11,1,2 B52,1,0,12,22,0,9,0,8,0,2 C37,14,1,0,23,5,0,2,7,3,1
D68,0,0,18,18,5,9,1,6,2,2 E52,2,0,16,21,1,4,3,11,0,1 F70,1,2,16,16,2,9,1,10,3,2
A37,13,2,2,13,0,1,7,6,1,1 B38,10,7,4,26,0,0,3,10,2,1 C66,0,3,18,27,0,9,6,12,3,1
D43,0,6,17,29,7,3,3,8,0,2 E41,2,0,18,12,5,0,0,9,0,2 F45,10,7,0,19,2,1,1,6,3,2
A42,2,1,17,17,2,5,7,12,1,1 B35,1,0,12,19,7,1,0,7,0,1 C67,0,5,17,22,2,9,7,7,1,1
D67,2,1,15,13,5,6,6,9,2,1 E50,1,0,7,21,3,9,2,11,3,1 F70,3,0,15,22,5,8,2,8,2,1
A44,2,5,15,22,0,8,4,12,1,2 B41,1,0,18,30,3,7,1,3,1,2 C42,4,2,15,18,3,8,3,11,1,1
D51,2,3,17,19,2,5,7,9,3,1 E61,6,0,17,25,2,9,0,6,1,2 F43,5,2,17,13,2,9,0,3,1,1
A65,0,2,12,21,2,9,6,8,2,1 B60,0,0,13,19,0,9,4,5,2,2 C46,10,8,1,18,2,1,2,3,0,1
D54,12,3,1,26,1,0,1,5,1,2 E39,6,1,16,22,2,5,2,5,1,2 F41,12,7,2,15,3,0,3,4,1,1
A69,3,1,18,28,1,7,0,6,3,1 B49,1,4,12,15,0,9,0,11,2,2 C43,6,0,16,13,0,8,2,12,1,2
D66,0,0,15,15,3,7,4,12,1,1 E64,0,0,14,21,2,7,1,11,0,1 F38,2,1,13,20,5,9,4,12,0,2
A64,13,4,0,26,0,0,1,8,0,1 B45,1,0,9,12,1,6,2,11,2,2 C52,1,1,11,16,1,9,4,6,3,2
D42,2,2,14,13,0,8,4,4,2,2 E54,5,0,15,21,4,9,1,8,1,1 F57,2,0,16,23,3,4,7,10,1,1
A66,1,0,14,26,4,7,1,6,0,1 B44,14,7,3,23,3,0,1,10,3,2 C64,0,3,14,14,0,8,4,3,0,1
D48,0,1,9,19,4,9,3,11,3,2 E49,9,8,1,18,1,0,1,4,1,1 F46,1,1,16,19,0,7,2,11,1,2
A42,1,2,18,21,0,1,4,5,0,1 B52,4,0,16,13,5,9,3,11,3,2 C48,0,2,9,19,3,6,5,4,3,1
D43,0,3,18,27,0,7,3,8,1,2 E53,4,1,18,26,2,7,5,8,2,2 F52,14,9,2,19,4,1,1,6,0,1
A41,2,3,12,15,2,9,3,8,3,2 B42,11,8,0,21,1,2,1,11,1,2 C69,1,2,14,19,4,9,5,8,3,1
D64,0,1,15,28,0,6,4,3,2,2 E43,0,1,18,28,3,5,5,5,3,1 F55,14,4,0,29,4,1,0,7,2,1
A55,1,1,14,19,1,3,4,3,0,2 B39,1,2,13,12,5,9,6,10,1,1 C42,0,2,13,22,1,6,3,3,3,1
D46,3,0,15,23,3,8,3,7,1,1 E61,4,0,18,16,0,6,2,11,3,1 F56,0,2,18,21,0,7,1,7,3,1
A50,0,1,6,17,6,9,5,10,0,1 B38,14,1,1,16,1,1,4,6,3,1 C55,0,4,14,18,0,8,1,7,1,1
D47,1,0,14,24,1,0,3,6,3,1 E57,1,2,18,27,3,9,2,8,2,1 F54,9,8,0,22,1,0,4,5,1,2
A37,0,0,7,12,4,5,4,10,2,1 B50,1,0,14,24,1,3,0,4,2,2 C37,1,0,16,29,4,7,7,4,1,1
D65,0,1,11,20,1,9,3,7,0,1 E62,0,3,12,18,3,8,6,6,2,2 F52,1,0,17,15,1,4,2,12,3,1
A67,1,3,18,13,0,5,5,11,3,2 B45,0,1,11,12,2,9,3,9,3,2 C52,0,0,17,19,0,4,4,8,1,2
D42,4,3,14,18,1,9,0,4,0,1 E48,14,5,0,16,5,2,2,5,0,1 F54,0,5,18,26,0,5,7,8,3,1
A48,2,3,18,25,1,9,3,10,2,1 B41,10,9,2,13,1,1,0,7,2,2 C41,0,0,15,26,0,9,3,8,0,2
D46,1,0,18,20,1,1,7,3,3,2 E41,5,3,18,29,1,7,3,3,2,1 F49,2,0,13,19,1,9,4,7,1,2
A42,2,1,17,20,2,0,7,4,1,1 B49,2,4,16,17,0,5,3,6,2,2 C55,3,1,14,20,2,7,0,9,3,2
D36,0,3,13,21,4,9,6,11,3,1 E52,2,0,16,18,3,8,1,9,0,2 F41,0,0,13,21,4,8,2,12,0,2
A36,1,1,12,28,7,0,3,5,1,1 B57,1,0,14,22,2,5,2,4,1,2 C46,1,3,16,26,1,9,4,5,3,1
D41,1,1,13,13,2,7,1,3,3,1 E51,2,0,10,17,1,6,0,9,1,1 F37,14,9,0,30,2,0,0,10,3,2
A52,3,2,14,19,4,8,4,8,1,2 B55,0,1,18,18,2,6,1,10,2,2 C38,1,0,18,21,3,1,7,8,2,2
D62,3,0,17,20,5,4,7,12,2,2 E39,8,0,15,13,2,9,0,4,1,2 F48,2,5,17,19,1,9,4,9,2,1
A53,0,1,13,15,4,7,3,8,0,1 B67,13,7,1,19,6,0,3,6,3,1 C38,12,7,0,15,2,1,3,12,3,2
D61,2,4,18,19,0,8,5,8,0,1 E49,0,2,12,15,0,3,5,5,2,1 F56,0,0,14,13,2,7,5,9,3,2
A64,1,0,17,22,2,4,6,4,2,2 B67,14,9,0,24,7,1,6,6,1,2 C62,3,0,16,26,0,7,1,4,2,1
D68,2,2,16,20,0,7,3,10,1,2 E45,6,1,14,18,2,9,1,8,1,1 F63,0,0,15,30,2,5,5,8,3,2
A57,2,0,17,24,7,9,6,6,1,1 B50,5,8,0,19,1,0,3,4,1,1 C66,5,0,17,25,0,8,1,9,2,2
D43,14,9,1,23,0,1,0,7,2,1 E42,0,4,11,27,0,7,3,8,2,2 F42,14,0,0,15,3,2,6,7,1,2
A46,10,8,2,12,0,1,2,7,3,1 B38,1,5,17,14,7,4,2,7,2,2 C48,12,8,2,28,1,3,1,10,1,1
D52,1,0,9,27,5,9,3,3,1,2 E62,0,3,18,14,0,8,1,9,3,1 F50,0,1,14,13,4,7,4,10,0,2
A45,1,1,16,13,0,9,3,7,1,1 B42,3,0,17,17,3,2,7,11,2,2 C45,2,1,16,15,3,7,3,11,1,1
D42,13,9,1,28,6,0,5,6,0,2 E37,0,4,13,18,0,7,5,10,1,2 F53,10,8,2,13,1,0,2,8,2,2
A50,0,1,8,12,5,7,6,7,0,1 B56,1,1,17,30,6,0,0,7,0,2
"""

TOPIC = Topic(_build_exercise, _sample_entry, "A45,5,0,10,30,0,5,3,2,0,2", _ENTRIES.split())
