from tests.benchmarks.edits import Scenario

SCENARIOS = [Scenario("Agreement: type a cell", "concordancia/", "_cell-0-1", range(1, 61))]
