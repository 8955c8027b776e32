from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Diagnosis: type a count", "diagnostico/", "vp", range(60, 120)),
    Scenario("Diagnosis: type a count, exact", "diagnostico/?metodo=exacto", "vp", range(60, 120)),
    Scenario("Diagnosis: drag the pre-test", "diagnostico/", "_preprueba-barra", [*range(27)] * 2),
]
