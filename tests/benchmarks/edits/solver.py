from tests.benchmarks.edits import Scenario

_PERCENTAGES = [f"{percent} %" for percent in range(30, 90)]
_EQUATION = "resolver/?precision=0.4&vpn=0.95&prevalencia=0.1"
_ARTICLE = "resolver/?total=110&exactitud=0.927&precision=0.969&sensibilidad=0.95&datos=redondeados"

SCENARIOS = [
    Scenario("Solver: type a rate", "resolver/", "precision", _PERCENTAGES),
    Scenario("Solver: type a rate, with an equation", _EQUATION, "precision", _PERCENTAGES),
    Scenario("Solver: type a total, rounded data", _ARTICLE, "total", range(90, 150)),
]
