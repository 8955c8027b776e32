"""Known mistakes for precision, recall, F1 and accuracy, in descending order of likelihood."""

from calc.exercises.exercise import INTUITION_ANCHOR, IntermediateStep, Mistake
from calc.metrics import binary
from calc.metrics.binary import FN, FP, TN, TOTAL, TP
from calc.metrics.expression import Root

P = IntermediateStep(binary.PRECISION.id, "P", binary.PRECISION.formula)
R = IntermediateStep(binary.RECALL.id, "R", binary.RECALL.formula)
A = IntermediateStep(binary.ACCURACY.id, "exactitud", binary.ACCURACY.formula)
E = IntermediateStep(binary.SPECIFICITY.id, "especificidad", binary.SPECIFICITY.formula)

_NAMES_ANCHOR = "#nombre-en-ingles"
_NEGATIVE_CLASS_SECTION = "prevalencia/#formula"

PRECISION_MISTAKES = (
    Mistake(
        binary.RECALL.formula,
        "la exhaustividad",
        "La precisión parte de lo que el modelo marca como positivo, no de los positivos reales.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        binary.ACCURACY.formula,
        "la exactitud",
        "En la calle son sinónimos, pero aquí la precisión solo juzga los avisos del modelo.",
        _NAMES_ANCHOR,
    ),
    Mistake(
        TP / TOTAL,
        "dividir entre todos los casos",
        "En el denominador van solo los casos que el modelo marca como positivos.",
    ),
    Mistake(
        binary.NPV.formula,
        "la precisión de la clase negativa",
        "Ese es el valor predictivo negativo. Revisa cuál es la clase positiva.",
        _NEGATIVE_CLASS_SECTION,
    ),
    Mistake(
        FP / (TP + FP),
        "la proporción de avisos falsos",
        "La precisión es lo contrario: en el numerador van los avisos ciertos.",
    ),
    Mistake(
        TP / FP,
        "dividir los avisos ciertos entre los falsos",
        "El denominador son todos los avisos, también los ciertos.",
    ),
    Mistake(
        TP / (TP + FP + FN),
        "contar los dos tipos de error",
        "Un falso negativo no es un aviso, así que no entra en la precisión.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        TP / (TP + TN),
        "dividir entre los aciertos",
        "El denominador son los casos marcados como positivos, con razón o sin ella.",
    ),
    Mistake(
        (TP + FP) / TP,
        "la fracción al revés",
        "La parte va arriba y el total abajo: una precisión nunca pasa de 1.",
    ),
    Mistake(
        (TP + FP) / TOTAL,
        "la proporción de casos marcados",
        "Eso mide cuánto avisa el modelo, no cuántos de sus avisos son ciertos.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        binary.SPECIFICITY.formula,
        "la especificidad",
        "A las dos les afectan las falsas alarmas, pero la precisión las compara con VP.",
        _NEGATIVE_CLASS_SECTION,
    ),
)

RECALL_MISTAKES = (
    Mistake(
        binary.PRECISION.formula,
        "la precisión",
        "La exhaustividad parte de los positivos reales, no de lo que marca el modelo.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        binary.SPECIFICITY.formula,
        "la especificidad",
        "Es la exhaustividad de la clase negativa. Revisa cuál es la clase positiva.",
        _NEGATIVE_CLASS_SECTION,
    ),
    Mistake(
        TP / TOTAL,
        "dividir entre todos los casos",
        "En el denominador van solo los casos que son positivos de verdad.",
    ),
    Mistake(
        FN / (TP + FN),
        "la proporción de positivos que se escapan",
        "La exhaustividad es lo contrario: en el numerador van los que se detectan.",
    ),
    Mistake(
        TP / FN,
        "dividir los positivos detectados entre los que se escapan",
        "El denominador son todos los positivos reales, también los detectados.",
    ),
    Mistake(
        TP / (TP + FP + FN),
        "contar los dos tipos de error",
        "Un falso positivo es en realidad un negativo, así que no entra en la exhaustividad.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        TP / (TP + TN),
        "dividir entre los aciertos",
        "Los positivos reales no son los «verdaderos»: son los detectados y los que se escapan.",
    ),
    Mistake(
        binary.NPV.formula,
        "el valor predictivo negativo",
        "A los dos les afectan los falsos negativos, pero la exhaustividad los compara con VP.",
        _NEGATIVE_CLASS_SECTION,
    ),
    Mistake(
        (TP + FP) / (TP + FN),
        "dar por buenos todos los avisos",
        "Una falsa alarma no detecta ningún positivo: en el numerador van solo los avisos ciertos.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        binary.PREVALENCE.formula,
        "la prevalencia",
        "Eso mide cuántos positivos hay, no cuántos de ellos encuentra el modelo.",
        binary.PREVALENCE.lesson,
    ),
)

F1_MISTAKES = (
    Mistake(
        (P + R) / 2,
        "la media aritmética",
        "F1 es la media armónica, que queda más cerca del menor de los dos valores.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        P * R / (P + R),
        "olvidar el 2 del numerador",
        "Sin él sale la mitad de F1, y un modelo perfecto se quedaría en un medio.",
    ),
    Mistake(
        2 * P * R / P + R,
        "teclear la fórmula sin paréntesis",
        "Así la calculadora divide solo entre P y después suma R. Escribe (P + R).",
    ),
    Mistake(
        2 * A * R / (A + R),
        "usar la exactitud en lugar de la precisión",
        "F1 combina precisión y exhaustividad, y no depende de los verdaderos negativos.",
        _NAMES_ANCHOR,
    ),
    Mistake(
        Root(P * R),
        "la media geométrica",
        "F1 es la media armónica, que castiga más la diferencia entre los dos valores.",
        INTUITION_ANCHOR,
    ),
    Mistake(
        P * R,
        "el producto de la precisión y la exhaustividad",
        "Falta multiplicarlo por 2 y dividirlo entre la suma de las dos.",
    ),
    Mistake(
        2 * P * R,
        "quedarse en el numerador",
        "Falta dividir entre la suma de la precisión y la exhaustividad.",
    ),
    Mistake(
        TP / (TP + FP + FN),
        "olvidar los dos doses de la fórmula con recuentos",
        "VP cuenta doble arriba y abajo, porque está en la precisión y en la exhaustividad.",
    ),
    Mistake(
        2 * TP / (TP + FP + FN),
        "olvidar el 2 del denominador",
        "VP cuenta doble también abajo. Si no, un modelo perfecto llegaría a 2.",
    ),
    Mistake(
        (P + R) / (2 * P * R),
        "la fracción al revés",
        "El producto va arriba y la suma abajo: F1 nunca pasa de 1.",
    ),
    Mistake(
        2 * E * R / (E + R),
        "usar la especificidad en lugar de la precisión",
        "F1 combina precisión y exhaustividad, y no depende de los verdaderos negativos.",
    ),
    Mistake(
        2 * TN / (2 * TN + FP + FN),
        "el F1 de la clase negativa",
        "F1 cambia según qué clase sea la positiva. Revisa cuál es.",
    ),
)

ACCURACY_MISTAKES = (
    Mistake(
        binary.PRECISION.formula,
        "la precisión",
        "La exactitud juzga todos los casos, no solo los avisos del modelo.",
        _NAMES_ANCHOR,
    ),
    Mistake(
        TP / TOTAL,
        "olvidar los verdaderos negativos",
        "Descartar un negativo también es acertar.",
    ),
    Mistake(
        (FP + FN) / TOTAL,
        "la tasa de error",
        "La exactitud es lo contrario: en el numerador van los aciertos.",
    ),
    Mistake(
        (R + E) / 2,
        "la exactitud equilibrada",
        "Esa da el mismo peso a cada clase; la exactitud se lo da a cada caso.",
        binary.BALANCED_ACCURACY.lesson,
    ),
    Mistake(
        binary.BASELINE_ACCURACY.formula,
        "la exactitud sin modelo",
        "Es lo que se acierta diciendo siempre la clase mayoritaria, no lo que acierta el modelo.",
        binary.BASELINE_ACCURACY.lesson,
    ),
    Mistake(
        (TP + FP) / TOTAL,
        "la proporción de casos marcados",
        "«Positivo» no significa «acertado»: los aciertos son las dos celdas de «verdaderos».",
    ),
    Mistake(
        TN / TOTAL,
        "olvidar los verdaderos positivos",
        "Los aciertos son de dos tipos, y en el numerador van los dos.",
    ),
    Mistake(
        binary.RECALL.formula,
        "la exhaustividad",
        "La exactitud juzga todos los casos, no solo los positivos reales.",
        _NAMES_ANCHOR,
    ),
)

TN_AS_ZERO = Mistake(
    TP / (TP + FP + FN),
    "suponer que VN vale 0",
    "Un dato que no te dan no es un cero: podría valer cualquier cosa.",
)

_PREDICTED_POSITIVES = IntermediateStep("flagged", "avisos", TP + FP)
# Accuracy is unaffected: the false positives added to TP are subtracted from TN.
STORY_MISTAKES = {
    metric.id: (
        Mistake(
            formula,
            "tomar todos los avisos por VP",
            "Entre los casos que el modelo señala hay falsas alarmas: VP son solo los demás.",
            INTUITION_ANCHOR,
        ),
    )
    for metric, formula in (
        (binary.PRECISION, _PREDICTED_POSITIVES / (_PREDICTED_POSITIVES + FP)),
        (binary.RECALL, _PREDICTED_POSITIVES / (_PREDICTED_POSITIVES + FN)),
        (binary.F1, 2 * _PREDICTED_POSITIVES / (2 * _PREDICTED_POSITIVES + FP + FN)),
    )
}
