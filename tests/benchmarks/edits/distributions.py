from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Two curves: drag", "distribuciones/", "_umbral-campanas", range(101)),
    Scenario("Two curves: type a mean", "distribuciones/", "media_pos", range(100, 160)),
]
