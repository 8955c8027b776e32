from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("First lesson: type a count", "", "vp", range(1, 240, 3)),
    Scenario("First lesson: all 13 metrics open", "#calculadora-more", "vp", range(1, 240, 3)),
    Scenario(
        "First lesson: counts near 10^15",
        "?fp=987654321012345&fn=123456789012347&vn=999999999999989",
        "vp",
        range(10**14, 10**15, 11_111_111_111_117),
    ),
    Scenario("First lesson: drag the net", "", "red.tamano", range(61), scope="red"),
]
