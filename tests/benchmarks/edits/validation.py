from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Validation: type the models", "validacion/?nuevos=1", "modelos", range(1, 61)),
    Scenario(
        "Validation: type the cases, largest",
        "validacion/?modelos=200&nuevos=1",
        "casos",
        range(4940, 5000),
    ),
]
