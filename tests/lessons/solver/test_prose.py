from tests.support.claims import assert_claims, format_decimal, run_links
from tests.support.rendered import get_values, run


def test_every_number_is_computed():
    example = get_values(run("solver"))
    *typical, model_a, model_b, article, exercise = map(get_values, run_links("resolver", "solver"))
    statuses = "unique unique unique unique partial unique several"
    assert [problem["solution"] for problem in typical] == statuses.split()
    assert article["solution"] == "impossible"
    tp, fp, alerts = (round(example[key]) for key in ("tp", "fp", "predicted_positives"))
    claims = [
        f"Hay {example['positives']:g} personas enfermas y {example['negatives']:g} sanas",
        rf"\frac{{{tp}}}{{0.40}} = {alerts} \quad \qquad FP = {alerts} - {tp} = {fp}",
        rf"\frac{{900 - {fp}}}{{900}} = {example['specificity']}",
        f"los VP son {tp}, no {example['recall'] * example['total']:g}",
        *(
            "| {tp:g} | {fp:g} | {fn:g} | {tn:g} | {accuracy:.2f} | {cost:g} |".format(**model)
            for model in (model_a, model_b)
        ),
        "VP = 0.64 \\cdot 150 = {tp:g} \\quad \\qquad FP = 150 - {tp:g} = {fp:g}".format(
            **exercise
        ),
        f"Hay {exercise['negatives']:g} personas sanas",
        rf"\frac{{96}}{{120}} = {exercise['recall']:.2f}",
        rf"\frac{{680 - 54}}{{680}} \approx {format_decimal(exercise['specificity'])}",
        f"Si te salen {0.64 * 120:g} verdaderos",
        f"de {0.95 - 0.005:g} a {0.95 + 0.005:g}",
    ]
    assert_claims("resolver", claims, stated="0 9 200 1 10 40 64 0.95 0.8545 800 1000 10000")
