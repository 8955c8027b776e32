from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Predictions: drag the threshold", "predicciones/", "_umbral", range(0, 150, 2)),
    Scenario(
        "Predictions: the same, with three models and groups",
        "predicciones/?ejemplo=estudio",
        "_umbral",
        range(0, 150, 2),
    ),
]
