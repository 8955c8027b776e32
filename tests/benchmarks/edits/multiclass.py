from tests.benchmarks.edits import Scenario


def _build_address(size, scale):
    rows = (
        [scale * (i == j) + (7 * i + j) % 9 * scale // 90 for j in range(size)] for i in range(size)
    )
    return "multiclase/?matriz=" + ";".join(",".join(map(str, row)) for row in rows)


SCENARIOS = [
    Scenario("Several classes: type a count", "multiclase/", "_cell-2-2", range(60)),
    Scenario("Several classes: 5 classes", _build_address(5, 90), "_cell-2-2", range(60)),
    Scenario(
        "Several classes: 20 classes", _build_address(20, 90), "_cell-2-2", range(60), budget_ms=200
    ),
    Scenario(
        "Several classes: 20 classes, counts near 10^15",
        _build_address(20, 9 * 10**14),
        "_cell-2-2",
        range(10**14, 10**15, 15_111_111_111_117),
        budget_ms=200,
    ),
]
