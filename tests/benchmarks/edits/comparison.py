from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Two models: type a count", "comparar/", "solo_a", range(60)),
    Scenario(
        "Two models: a million disagreements",
        "comparar/?ambos=9000000&solo_b=500000&ninguno=5",
        "solo_a",
        range(497_000, 503_000, 100),
        budget_ms=200,
    ),
    Scenario(
        "Two models: counts near 10^15",
        "comparar/?ambos=987654321012345&solo_b=500000000000000&ninguno=5",
        "solo_a",
        range(5 * 10**14, 5 * 10**14 + 6 * 10**7, 10**6),
        budget_ms=200,
    ),
]
