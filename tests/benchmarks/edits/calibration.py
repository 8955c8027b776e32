from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Calibration: drag the bias", "calibracion/", "_sesgo-barra", range(61)),
    Scenario(
        "Calibration: drag the threshold", "calibracion/?exceso=2", "_umbral-barra", range(99)
    ),
]
