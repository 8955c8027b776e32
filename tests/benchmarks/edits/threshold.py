from tests.benchmarks.edits import Scenario

_TABLE = "umbral/?puntuaciones=" + ";".join(f"{n / 32},{n},{900 - n * n}" for n in range(1, 31))

SCENARIOS = [
    Scenario("Threshold: drag", "umbral/", "_umbral-casos", range(101)),
    Scenario("Threshold: drag, smooth", "umbral/?datos=suave", "_umbral-casos", range(0, 1001, 10)),
    Scenario("Threshold: type a cost, smooth", "umbral/?datos=suave", "coste_fn", range(1, 61)),
    Scenario("Threshold: drag, 30 own rows", _TABLE, "_umbral-casos", range(101)),
    Scenario("Threshold: type a cell, 30 own rows", _TABLE, "_celda-2-1", range(1, 61)),
]
