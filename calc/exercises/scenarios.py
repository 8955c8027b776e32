"""The invented scenarios that variants use."""

from typing import NamedTuple


class ExerciseScenario(NamedTuple):
    title: str
    introduction: str
    case_noun: str
    classes: tuple[str, str]
    classifier_noun: str
    positive_noun: str
    negative_noun: str
    fp_consequence: str
    """The consequence of a false positive, as an infinitive phrase."""
    fn_consequence: str
    """The consequence of a false negative. It follows `fp_consequence` in a sentence."""


SCENARIOS = {
    "F": ExerciseScenario(
        "Fraude",
        "Un banco prueba un detector de fraude con una muestra de pagos con tarjeta.",
        "pagos",
        ("fraude", "legítimo"),
        "el detector",
        "pagos fraudulentos",
        "pagos legítimos",
        "bloquear un pago legítimo",
        "dejar pasar un fraude",
    ),
    "S": ExerciseScenario(
        "Cribado",
        "Un hospital evalúa una prueba rápida para detectar una enfermedad.",
        "personas",
        ("enferma", "sana"),
        "la prueba",
        "personas enfermas",
        "personas sanas",
        "alarmar a una persona sana",
        "pasar por alto a una enferma",
    ),
    "M": ExerciseScenario(
        "Correo basura",
        "Una universidad prueba un filtro de correo basura.",
        "mensajes",
        ("basura", "deseado"),
        "el filtro",
        "mensajes basura",
        "mensajes deseados",
        "apartar un mensaje deseado",
        "dejar pasar uno basura",
    ),
    "Q": ExerciseScenario(
        "Control de calidad",
        "Una fábrica prueba una cámara que busca defectos en un lote de piezas.",
        "piezas",
        ("defectuosa", "buena"),
        "la cámara",
        "piezas defectuosas",
        "piezas buenas",
        "desmontar una pieza buena",
        "enviar una defectuosa",
    ),
    "C": ExerciseScenario(
        "Bajas de clientes",
        "Una compañía telefónica intenta predecir qué clientes se irán este año.",
        "clientes",
        ("se va", "se queda"),
        "el modelo",
        "clientes que se van",
        "clientes que se quedan",
        "hacer una oferta a quien iba a quedarse",
        "no hacérsela a quien se va",
    ),
    "P": ExerciseScenario(
        "Plagas",
        "Una cooperativa prueba una aplicación que reconoce una plaga en fotos de cafetos.",
        "plantas",
        ("con plaga", "sana"),
        "la aplicación",
        "plantas con plaga",
        "plantas sanas",
        "tratar una planta sana",
        "dejar sin tratar una con plaga",
    ),
}


def select_scenario_key(index: int) -> str:
    """Cycle through the scenario keys. Each topic adds its own offset to `index`, so an exam
    mixes scenarios.
    """
    return list(SCENARIOS)[index % len(SCENARIOS)]
