"""The pages that can have conceptual questions."""

LESSON_TITLES = {
    "index": "Precisión, exhaustividad y F1",
    "prevalencia": "Prevalencia",
    "diagnostico": "Pruebas diagnósticas",
    "resolver": "Resuelve con lo que te dan",
    "multiclase": "Varias clases",
    "concordancia": "Concordancia y kappa",
    "umbral": "Umbral y costes",
    "distribuciones": "Dos curvas normales",
    "curvas": "Curvas ROC y PR",
    "calibracion": "Calibración",
    "intervalos": "Intervalos de confianza",
    "comparar": "Comparar dos modelos",
    "validacion": "Validación",
    "elegir": "Qué métrica usar",
}
"""Keyed by the stem of the page's Markdown file, in course order."""


def format_lesson_path(lesson: str) -> str:
    """Return the URL of the page with stem `lesson`, relative to the site's root."""
    return "" if lesson == "index" else f"{lesson}/"
