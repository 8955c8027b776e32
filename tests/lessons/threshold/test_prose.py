"""The numbers and links in the text of docs/umbral.md."""

from fractions import Fraction

from calc.metrics.costs import Costs, compute_cost, compute_theoretical_threshold, minimize_cost
from calc.metrics.examples import FRAUD_GROUPS
from calc.metrics.threshold_counts import ThresholdCounts
from tests.support.claims import assert_claims, format_decimal, format_row, run_links
from tests.support.rendered import extract_text, get_values, run


def test_every_number_is_computed():
    claims = [format_row(*group) for group in FRAUD_GROUPS]
    by_threshold = {
        threshold: get_values(run("threshold", umbral=threshold))
        for threshold in (1, 0.8, 0.5, 0.4, 0.2, 0.0125)
    }
    for threshold, results in by_threshold.items():
        cells = (
            results["fp"],
            results["fn"],
            results["cost"],
            format_decimal(results["accuracy"], 2),
            results["f1"] and format_decimal(results["f1"]),
        )
        claims += [format_row("Nunca" if threshold == 1 else threshold, *cells)] * (
            threshold != 0.5
        )
    default = by_threshold[0.5]
    youden = {threshold: results["youden"] for threshold, results in by_threshold.items()}
    best = max(youden, key=youden.get)
    claims += [
        f"su máximo es {format_decimal(youden[best])}, en el corte {best}",
        rf"1 \cdot {default['fp']:g} + 9 \cdot {default['fn']:g} = {default['cost']:g}",
        f"cuesta {default['cost']:g} en vez de {default['min_cost']:g}",
        f"{{1 + 9}} = {default['theoretical_threshold']}",
        f"cuestan {by_threshold[0.8]['cost']:g} y {by_threshold[0.4]['cost']:g}, frente a "
        f"{default['min_cost']:g}",
    ]

    groups, costs = [(0.7, 7, 3), (0.3, 3, 7), (0.1, 3, 27)], Costs(2, 6)
    assert all(score == bad / (bad + good) for score, bad, good in groups)
    scores, theoretical = ThresholdCounts.from_groups(groups), compute_theoretical_threshold(costs)
    total = scores.positives + scores.negatives
    errors = []
    for threshold in (0.5, theoretical):
        _, fp, fn, _ = scores.get_matrix(threshold)
        claims.append(rf"2 \cdot {fp} + 6 \cdot {fn} = {compute_cost(scores, threshold, costs)}")
        errors.append(fp + fn)
    saving = compute_cost(scores, 0.5, costs) - minimize_cost(scores, costs).cost
    claims += [
        *(format_row(*group) for group in groups),
        f"puntúa {total} piezas",
        "cortar en 0.7 cuesta {}, en 0.3 cuesta {} y en 0.1, {}".format(
            *(compute_cost(scores, score, costs) for score, *_ in groups)
        ),
        f"88 / 12 ≈ {format_decimal(88 / 12, 1)}",
        f"es {float(theoretical)} y ahorra {saving}. Los errores pasan de {errors[0]} a "
        f"{errors[1]}",
        "baja de {} a {}".format(
            *(format_decimal(1 - Fraction(count, total), 2) for count in errors)
        ),
        f"Si tu umbral es {float(1 - theoretical)}",
        f"Si es {format_decimal(Fraction(*costs))}",
    ]
    assert_claims("umbral", claims, stated="0.5 100 1000")


def test_every_link_opens():
    assert {outcome.state for outcome in run_links("umbral", "threshold")} == {"ready"}


def test_links_give_the_results_that_the_text_states():
    equal, tied, smooth, exercise = run_links("umbral", "threshold")
    assert get_values(equal)["habit_cost"] == get_values(equal)["min_cost"]
    assert "2 cortes empatan" in extract_text(tied.html)
    assert "en el mínimo: 0.104 y 0.098." in extract_text(smooth.html)
    assert (get_values(exercise)["cost"], get_values(exercise)["habit_cost"]) == (38, 42)
