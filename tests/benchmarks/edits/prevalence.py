from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Prevalence: drag", "prevalencia/", "_prevalencia-barra", [*range(51)] * 2),
    Scenario("Prevalence: drag specificity", "prevalencia/", "_especificidad-barra", range(103)),
]
