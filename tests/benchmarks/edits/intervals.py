from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Intervals: type a count", "intervalos/", "vp", range(1, 180, 3)),
    Scenario("Intervals: exact", "intervalos/?metodo=exacto", "vp", range(1, 180, 3)),
    Scenario(
        "Intervals: exact, the longest sums",
        "intervalos/?metodo=exacto&fp=2900&fn=290&vn=1000000000",
        "vp",
        range(10**6, 10**7, 150_001),
        budget_ms=200,
    ),
    Scenario(
        "Intervals: exact, counts near 10^15",
        "intervalos/?metodo=exacto&fp=987654321012345&fn=123456789012347&vn=999999999999989",
        "vp",
        range(10**14, 10**15, 15_111_111_111_117),
        budget_ms=200,
    ),
]
