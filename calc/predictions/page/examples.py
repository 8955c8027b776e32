"""Synthetic example tables, as CSV bytes, so that they are loaded like the reader's files."""

import math
from collections.abc import Iterable

EXAMPLE_TITLES = {
    "fraude": "Fraude",
    "modelos": "Dos modelos",
    "clases": "Varias clases",
    "estudio": "Un estudio",
    "probabilidades": "Probabilidades por clase",
}

_CASE_COUNT = 200
_CLASSES = ("legítima", "tarjeta robada", "suplantación")
_CLASS_COUNTS = ((86, 2, 0), (1, 6, 1), (3, 0, 1))
_NOISE_BY_CHANNEL = {"tienda": 2, "teléfono": 4, "internet": 8}


def _compute_quasi_random(index: int, prime: int) -> float:
    """Return element `index` of a low-discrepancy sequence in [0, 1), identical on every
    machine.
    """
    return index * math.sqrt(prime) % 1


def _compute_sigmoid(value: float) -> float:
    return 1 / (1 + math.exp(-value))


def _generate_transaction(index: int) -> tuple[float, str]:
    """Return the latent signal and the true label of transaction `index`."""
    signal = 10 * _compute_quasi_random(index, 2) ** 1.6 - 6
    return signal, "sí" if _compute_quasi_random(index, 3) < _compute_sigmoid(
        0.7 * signal
    ) else "no"


def _generate_two_model_rows() -> Iterable[tuple[str, ...]]:
    """Yield rows with two scores: A's is calibrated by construction, and B's adds noise to the
    signal.
    """
    for index in range(1, _CASE_COUNT + 1):
        signal, true_label = _generate_transaction(index)
        noise = 9 * (_compute_quasi_random(index, 7) - 0.5)
        scores = _compute_sigmoid(0.7 * signal), _compute_sigmoid(0.45 * (signal + noise))
        yield str(index), true_label, *(f"{score:.3f}" for score in scores)


def _generate_grouped_rows() -> Iterable[tuple[str, ...]]:
    """Yield rows with three increasingly noisy scores, whose noise also depends on the channel."""
    for index in range(1, 3 * _CASE_COUNT + 1):
        signal, true_label = _generate_transaction(index)
        channel, noise = list(_NOISE_BY_CHANNEL.items())[index % 3]
        noisy_signals = (
            signal + (noise + model_noise) * (_compute_quasi_random(index, prime) - 0.5)
            for model_noise, prime in ((0, 5), (1, 7), (7, 11))
        )
        yield (
            str(index),
            channel,
            true_label,
            *(f"{_compute_sigmoid(0.55 * value):.3f}" for value in noisy_signals),
        )


def _generate_multiclass_rows() -> Iterable[tuple[str, ...]]:
    pairs = [
        (real, predicted)
        for real, counts in zip(_CLASSES, _CLASS_COUNTS, strict=True)
        for predicted, count in zip(_CLASSES, counts, strict=True)
        for _ in range(count)
    ]
    return [(str(index), *pairs[index * 31 % len(pairs)]) for index in range(1, len(pairs) + 1)]


def _generate_class_probability_rows() -> Iterable[tuple[str, ...]]:
    """Yield rows whose true class is drawn from the model's own class probabilities."""
    for index in range(1, _CASE_COUNT + 1):
        odds = (
            math.exp(12 * _compute_quasi_random(index, 2) - 9),
            math.exp(12 * _compute_quasi_random(index, 5) - 10),
        )
        stolen, impersonated = (math.floor(1000 * each / (1 + sum(odds))) or 1 for each in odds)
        sample = 1000 * _compute_quasi_random(index, 3)
        true_label = _CLASSES[1 if sample < stolen else 2 if sample < stolen + impersonated else 0]
        yield (
            str(index),
            true_label,
            *(f"{n / 1000:.3f}" for n in (1000 - stolen - impersonated, stolen, impersonated)),
        )


def build_example_file(name: str) -> bytes:
    header, generate_rows = {
        "fraude": ("id,fraude real,probabilidad", _generate_two_model_rows),
        "modelos": ("id,fraude real,probabilidad A,probabilidad B", _generate_two_model_rows),
        "clases": ("id,clase real,clase predicha", _generate_multiclass_rows),
        "estudio": (
            "id,grupo,clase real,prob. bosque,prob. red,prob. reglas",
            _generate_grouped_rows,
        ),
        "probabilidades": (
            f"id,clase real,p {',p '.join(_CLASSES)}",
            _generate_class_probability_rows,
        ),
    }[name]
    column_count = header.count(",") + 1
    return "\n".join([header, *(",".join(row[:column_count]) for row in generate_rows())]).encode()
