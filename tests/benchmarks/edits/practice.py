from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario("Practice: change the variant", "practica/", "variante", range(1, 1000, 13)),
    Scenario("Practice: type an answer", "practica/", "r_f1", [n / 80 for n in range(80)]),
    Scenario(
        "Practice: change a topic's variant", "practica/?tema=curvas", "variante", range(1, 200, 3)
    ),
    Scenario(
        "Practice: edit an own matrix", "practica/?vp=34&fp=6&fn=52&vn=108", "vp", range(1, 80)
    ),
]
