"""The guide's questions, and the recommendation for each combination of answers."""

from collections.abc import Mapping
from typing import NamedTuple

from calc.ui.form import Field, build_choice_parser


class GuideQuestion(NamedTuple):
    field: Field[str]
    answers: dict[str, str]
    """The label of each value of `field`."""


def _build_question(name: str, text: str, **answers: str) -> GuideQuestion:
    return GuideQuestion(
        Field(name, text, build_choice_parser(*answers), next(iter(answers))), answers
    )


CLASS_COUNT = _build_question(
    "clases", "¿Cuántas clases hay?", dos="Dos", varias="Más de dos", ordenadas="Grados en orden"
)
COSTLIER_ERROR = _build_question(
    "error",
    "¿Qué error cuesta más?",
    fn="Que se escape un positivo",
    fp="Una falsa alarma",
    igual="Cuestan igual",
)
IMBALANCE = _build_question(
    "raros", "¿Es raro lo que buscas?", no="No", si="Sí, muy poco frecuente"
)
OUTPUT = _build_question(
    "salida",
    "¿Qué da tu modelo o tu prueba?",
    etiquetas="Una clase",
    puntuaciones="Una puntuación",
    probabilidades="Una probabilidad",
)
GUIDE_QUESTIONS = (CLASS_COUNT, COSTLIER_ERROR, IMBALANCE, OUTPUT)


type Conditions = dict[str, tuple[str, ...]]


class Recommendation(NamedTuple):
    conditions: Conditions
    """The accepted values by field name. A field that is absent accepts any."""
    situation: str
    metrics: str
    reason: str
    pitfall: str
    calculator_name: str
    calculator_path: str


_BINARY: Conditions = {"clases": ("dos",)}
_MULTICLASS: Conditions = {"clases": ("varias", "ordenadas")}
_RARE: Conditions = {"raros": ("si",)}
_COMMON: Conditions = {"raros": ("no",)}
_SCORED: Conditions = {"salida": ("puntuaciones", "probabilidades")}
_PROBABILISTIC: Conditions = {"salida": ("probabilidades",)}

RECOMMENDATIONS = (
    Recommendation(
        _BINARY | {"error": ("fn",)},
        "Dos clases, y lo grave es que se escape un positivo",
        "La exhaustividad (sensibilidad), con la precisión al lado",
        "Dice qué parte de los positivos encuentras; la precisión, a qué precio.",
        "La exhaustividad sola: avisar de todo consigue un 1.",
        "Matriz de confusión",
        "",
    ),
    Recommendation(
        _BINARY | {"error": ("fp",)},
        "Dos clases, y lo grave es una falsa alarma",
        "La precisión (VPP), con la exhaustividad al lado",
        "Dice qué parte de tus avisos es cierta; la exhaustividad, a cuánto renuncias. "
        "Si tu muestra no tiene la prevalencia real, da la especificidad.",
        "La precisión sola: un único aviso acertado consigue un 1.",
        "Matriz de confusión",
        "",
    ),
    Recommendation(
        _BINARY | {"error": ("igual",)},
        "Dos clases, y los dos errores cuestan igual",
        "La exactitud, junto a la de responder siempre la clase mayoritaria",
        "Si los fallos cuestan lo mismo, basta con contar cuántos te ahorra el modelo.",
        "F1: ignora los verdaderos negativos y cambia si eliges la otra clase como positiva.",
        "Matriz de confusión",
        "",
    ),
    Recommendation(
        {"clases": ("ordenadas",)},
        "Las clases son grados en orden",
        "La kappa ponderada, con la matriz entera",
        "Penaliza más un fallo de varios grados que uno entre grados vecinos.",
        "La exactitud y la kappa sin pesos: para ellas, todos los fallos son iguales.",
        "Kappa",
        "concordancia/",
    ),
    Recommendation(
        {"clases": ("varias",), **_COMMON},
        "Más de dos clases, ninguna rara",
        "La exactitud, con la matriz entera",
        "La cifra supone que todos los fallos cuestan igual; la matriz enseña cuáles hay.",
        "Decir «F1» sin más: el macro, el ponderado y el micro son tres cifras distintas.",
        "Varias clases",
        "multiclase/",
    ),
    Recommendation(
        _MULTICLASS | _RARE,
        "Más de dos clases, y alguna es rara",
        "El F1 macro, con la precisión y la exhaustividad de cada clase",
        "Todas las clases pesan lo mismo, así que se nota si fallas en una pequeña.",
        "La exactitud y el F1 ponderado: en ellos mandan las clases grandes.",
        "Varias clases",
        "multiclase/",
    ),
    Recommendation(
        _BINARY | _RARE,
        "Dos clases, y los positivos son raros",
        "La prevalencia, y el VPP que tendrás con ella",
        "Con pocos positivos, casi todos los avisos pueden ser falsos aunque falles poco.",
        "La exactitud sola, y un VPP medido con tantos positivos como negativos.",
        "Prevalencia",
        "prevalencia/",
    ),
    Recommendation(
        _BINARY | _SCORED | _COMMON,
        "Dos clases frecuentes, con puntuaciones o probabilidades",
        "El área ROC, y el umbral que has elegido",
        "El área mide cómo ordena el modelo. El umbral sale de lo que cuesta cada error.",
        "Leer el área como un porcentaje de aciertos, o dejar el umbral en 0.5 por costumbre.",
        "Umbral y costes",
        "umbral/",
    ),
    Recommendation(
        _BINARY | _SCORED | _RARE,
        "Positivos raros, con puntuaciones o probabilidades",
        "La precisión promedio, junto al área ROC, y el umbral que has elegido",
        "La curva de precisión-exhaustividad enseña cuántas falsas alarmas trae cada acierto.",
        "El área ROC sola: no se mueve aunque los negativos se multipliquen.",
        "Curvas",
        "curvas/",
    ),
    Recommendation(
        _BINARY | _PROBABILISTIC,
        "Dos clases, con probabilidades",
        "El gráfico de calibración y la puntuación de Brier",
        "El gráfico comprueba si un 20 % se cumple una de cada cinco veces; Brier resume el error.",
        "Fiarse de las probabilidades porque el área ROC es alta: solo mide el orden.",
        "Calibración",
        "calibracion/",
    ),
    Recommendation(
        _MULTICLASS | _SCORED,
        "Más de dos clases, con una puntuación o probabilidad para cada una",
        "Con una cifra por clase, el área ROC macro; con probabilidades, la pérdida logarítmica",
        "Aprovechan todas las puntuaciones, no solo la clase ganadora.",
        "Darlas en lugar de la matriz: no dicen qué clases se confunden.",
        "Tus predicciones",
        "predicciones/",
    ),
)


def select_recommendations(answers: Mapping[str, str]) -> list[Recommendation]:
    """Return the recommendations whose conditions `answers` meets, the main one first."""
    return [
        recommendation
        for recommendation in RECOMMENDATIONS
        if all(answers[name] in values for name, values in recommendation.conditions.items())
    ]
