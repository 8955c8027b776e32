"""The registry of topics, and access to their numbered variants."""

import re
from functools import lru_cache
from importlib import import_module
from itertools import islice
from typing import NamedTuple, cast

from calc.exercises.exercise import Exercise, Topic, VariantEntry
from calc.text.errors import InputError, quote
from calc.text.number_parsing import parse_count


class TopicListing(NamedTuple):
    module: str
    title: str


DEFAULT_TOPIC = "matriz"
CONCEPTS_TOPIC = "conceptos"
TOPICS = {
    DEFAULT_TOPIC: TopicListing("matrix", "Precisión, exhaustividad y F1"),
    "prevalencia": TopicListing("prevalence", "Prevalencia"),
    "diagnostico": TopicListing("diagnosis", "Pruebas diagnósticas"),
    "resolver": TopicListing("solver", "Completar la tabla y costes"),
    "multiclase": TopicListing("multiclass", "Varias clases"),
    "concordancia": TopicListing("agreement", "Concordancia y kappa"),
    "umbral": TopicListing("threshold", "Umbral y costes"),
    "distribuciones": TopicListing("distributions", "Dos curvas normales"),
    "curvas": TopicListing("curves", "Curvas ROC y PR"),
    "calibracion": TopicListing("calibration", "Calibración"),
    "intervalos": TopicListing("intervals", "Intervalos de confianza"),
    "comparar": TopicListing("comparison", "Comparar dos modelos"),
    CONCEPTS_TOPIC: TopicListing("concepts", "Conceptos, sin cuentas"),
}
"""Keyed by the name used in URLs."""
NUMERIC_TOPICS = [name for name in TOPICS if name != CONCEPTS_TOPIC]


def load_topic(name: str) -> Topic:
    return cast("Topic", import_module(f"calc.exercises.topics.{TOPICS[name].module}").TOPIC)


def parse_topic(text: str) -> str:
    name = text.strip().lower().replace("ó", "o") or DEFAULT_TOPIC
    if name not in TOPICS:
        raise InputError(f"No hay ningún tema {quote(text.strip())}. Elige uno de la lista.")
    return name


def parse_variant_number(text: str) -> int:
    """Return 0 if `text` is not a count. `check_variant_number` reports the valid range."""
    try:
        return parse_count(text)
    except InputError:
        return 0


def check_variant_number(name: str, number: int) -> str:
    variant_count = len(load_topic(name).entries)
    return (
        ""
        if 1 <= number <= variant_count
        else f"Escribe un número entero del 1 al {variant_count}."
    )


def parse_entry(entry: str) -> VariantEntry:
    """
    >>> parse_entry("Fm31,40,5")
    ('Fm', [31, 40, 5])
    """
    key = re.split("[0-9]", entry)[0]
    return key, [int(number) for number in entry.removeprefix(key).split(",")]


def select_similar_variants(name: str, numbers: range, max_count: int) -> list[int]:
    """Return the first `max_count` of `numbers` with the same kind of statement as the first."""
    topic = load_topic(name)

    def classify(number: int) -> object:
        return topic.classify_entry(*parse_entry(topic.entries[number - 1]))

    kind = classify(numbers[0])
    return list(islice((number for number in numbers if classify(number) == kind), max_count))


def build_example(name: str) -> Exercise:
    """Build the exercise that appears in the lesson of topic `name`."""
    topic = load_topic(name)
    return topic.build_exercise(*parse_entry(topic.example_entry))


@lru_cache(maxsize=8)
def build_variant(name: str, number: int) -> Exercise:
    """Build variant `number` of topic `name`. Numbers start at 1."""
    topic = load_topic(name)
    exercise = topic.build_exercise(*parse_entry(topic.entries[number - 1]))
    title = exercise.title[0].lower() + exercise.title[1:]
    return exercise._replace(title=f"Variante {number}: {title}")
