"""The tables of `scale` and `library`. Every score is distinct, the slowest kind to sort."""

from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

MILLION = 1_000_000


class Shape(NamedTuple):
    title: str
    row_count: int
    model_count: int = 1
    """The number of score columns. With 0, the table has `class_count` probability columns."""
    extra: str = ""
    """A key of `_EXTRAS`: the column to add or the change to make."""
    suffix: str = "csv"
    options: tuple[str, ...] = ()
    button: str = ""
    """The control that does on the page what `options` do."""
    time_edits: bool = False
    class_count: int = 4


SHAPES = {
    "small": Shape("One score", 100_000, time_edits=True),
    "one": Shape("One score", MILLION, time_edits=True),
    "two": Shape("Two scores", MILLION, model_count=2, time_edits=True),
    "faulty": Shape("30 % faulty", MILLION, extra="gaps", options=("--omitir",), button="omitir"),
    "wide": Shape("200 columns", 100_000, extra="columns"),
    "quoted": Shape("Quoted text", MILLION, extra="text"),
    "xlsx": Shape("XLSX", 100_000, suffix="xlsx"),
    "groups": Shape("Ten groups", MILLION, extra="folds", options=("--grupo", "fold")),
    "weights": Shape(
        "Weights",
        MILLION,
        extra="weights",
        options=("--peso", "sample_weight"),
        button="_respuesta",
    ),
    "classes": Shape("Four class probabilities", MILLION, model_count=0),
    "study": Shape(
        "Three models, ten groups",
        100_000,
        3,
        "folds",
        options=("--grupo", "fold"),
        time_edits=True,
    ),
}
_EXTRAS = {
    "": lambda table, _: table,
    "gaps": lambda table, rng: table.assign(
        puntuacion=table.puntuacion.mask(rng.random(len(table)) < 0.3)
    ),
    "columns": lambda table, rng: table.join(
        pd.DataFrame(rng.integers(1000, size=(len(table), 198))).add_prefix("otra")
    ),
    "text": lambda table, _: table.assign(otra=[f'Caso {n}, dijo "sí"' for n in table.index]),
    "folds": lambda table, rng: table.assign(fold=rng.integers(1, 11, len(table))),
    "weights": lambda table, rng: table.assign(
        sample_weight=rng.lognormal(0, 0.5, len(table)).round(4)
    ),
}


def _generate_predictions(shape, rng):
    if not shape.model_count:
        names = np.array(list(ascii_lowercase[: shape.class_count]))
        y_true = rng.integers(len(names), size=shape.row_count)
        probabilities = softmax(rng.normal(1.5 * np.eye(len(names))[y_true]), axis=1)
        table = pd.DataFrame(probabilities, columns=names).add_prefix("prob_")
        return table.assign(real=names[y_true])
    y_true = (rng.random(shape.row_count) < 0.3).astype(int)
    names = ["puntuacion", "puntuacion_b", "puntuacion_c"][: shape.model_count]
    scores = {name: expit(rng.normal(1.5 * y_true - 1.2)) for name in names}
    return pd.DataFrame({"real": y_true} | scores)


def generate_table(shape, rng):
    return _EXTRAS[shape.extra](_generate_predictions(shape, rng), rng)


def write_table(shape, output_directory):
    path = output_directory / f"tabla.{shape.suffix}"
    table = generate_table(shape, np.random.default_rng(0))
    (table.to_excel if shape.suffix == "xlsx" else table.to_csv)(path, index=False)
    return path
