"""`metricas.evaluar` beside scikit-learn, on arrays in one process.

Both sides are already imported. Runs alternate, and their medians are shown. The library computes
every key of its report; scikit-learn runs the functions of `reference`.
"""

import math
import statistics
import time

import numpy as np

import metricas
from tests.benchmarks import reference
from tests.benchmarks.harness import print_header, print_row
from tests.benchmarks.shapes import Shape, generate_table

SHAPES = (
    Shape("One score", 500_000),
    Shape("Weights", 500_000, extra="weights"),
    Shape("Ten class probabilities", 100_000, model_count=0, class_count=10),
    Shape("One score", 1000),
    Shape("Weights", 1000, extra="weights"),
    Shape("Ten class probabilities", 1000, model_count=0, class_count=10),
)


def _evaluate_with_library(table):
    if "puntuacion" in table:
        weights = table.get("sample_weight")
        report = metricas.evaluar(table["real"], puntuacion=table["puntuacion"], peso=weights)
        return dict(report)["roc_auc"]
    report = metricas.evaluar(table["real"], probabilidades=table.drop(columns="real").to_numpy())
    return dict(report)["macro_roc_auc"]


def _time_call(evaluate, table):
    start = time.perf_counter()
    area = evaluate(table)
    return time.perf_counter() - start, area


def run(_bench):
    print_header("Arrays", "Rows", "scikit-learn", "Library")
    for shape in SHAPES:
        table, timings = generate_table(shape, np.random.default_rng(0)), []
        for _ in range(5 if shape.row_count > 10_000 else 31):
            reference_seconds, expected = _time_call(reference.evaluate_table, table)
            library_seconds, actual = _time_call(_evaluate_with_library, table)
            assert math.isclose(actual, expected)
            timings.append((reference_seconds, library_seconds))
        reference_seconds, library_seconds = map(statistics.median, zip(*timings, strict=True))
        print_row(
            shape.title,
            f"{shape.row_count:,}",
            f"{1000 * reference_seconds:.1f} ms",
            f"{1000 * library_seconds:.1f} ms, {reference_seconds / library_seconds:.1f}x",
        )
