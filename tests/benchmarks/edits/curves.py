from tests.benchmarks.edits import Scenario

_DOWN_AND_UP = [*range(49, 0, -1), *range(50)]
_SMOOTH = "curvas/?datos=suave&prevalencia=0.01"

SCENARIOS = [
    Scenario("Curves: drag prevalence", "curvas/", "_prevalencia-barra", _DOWN_AND_UP),
    Scenario("Curves: drag prevalence, smooth", _SMOOTH, "_prevalencia-barra", _DOWN_AND_UP),
    Scenario("Curves: drag threshold, smooth", _SMOOTH, "_umbral-barra", range(0, 368, 4)),
]
