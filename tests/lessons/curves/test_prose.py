"""The numbers and links in the text of docs/curvas.md."""

from fractions import Fraction

import numpy as np
from sklearn import metrics

from calc.lessons.curves.opening import NEGATIVES, POSITIVES
from calc.metrics.examples import FRAUD_GROUPS, build_fraud_example
from calc.metrics.threshold_counts import ThresholdCounts
from tests.support.chart_fixtures import expand_to_cases
from tests.support.claims import assert_claims, format_decimal, format_row, run_links
from tests.support.rendered import get_values, run


def test_every_number_is_computed():
    table, claims = build_fraud_example(), []
    for threshold, tp, fp in table.get_operating_points()[1:]:
        results = get_values(run("curves", umbral=threshold))
        rates = [
            1 if results[name] == 1 else format_decimal(results[name])
            for name in ("fpr", "recall", "precision")
        ]
        claims += [format_row(threshold, tp, fp, *rates), rf"\cdot \frac{{{tp}}}{{{tp + fp}}}"]
    truth, scores = map(np.array, expand_to_cases(table))
    differences = np.subtract.outer(scores[truth == 1], scores[truth == 0])
    won, tied = (differences > 0).sum(), (differences == 0).sum()
    start, rare, even = (get_values(run("curves", prevalencia=p)) for p in (0.12, "12/892", 0.5))
    claims += [
        f"12 · 88 = {differences.size} parejas",
        format_row("Total", won, tied),
        rf"\frac{{{won} + {tied} / 2}}{{{differences.size}}} \approx "
        rf"{format_decimal(start['roc_auc'])}",
        f"sigue en {format_decimal(rare['fpr'])}, pero la precisión cae de 0.800 a "
        f"{format_decimal(rare['precision'])}",
        f"sigue en {format_decimal(rare['roc_auc'])} y la precisión promedio baja de "
        f"{format_decimal(start['average_precision'])} a "
        f"{format_decimal(rare['average_precision'])}",
        f"por cada {1 / start['alarms_per_hit']:g} fraudes detectados",
        f"ahora, {rare['alarms_per_hit']} por cada uno",
        f"presume de una precisión promedio de {format_decimal(even['average_precision'])}",
    ]
    for score, positives, negatives in FRAUD_GROUPS:
        lower_count = (scores[truth == 0] < score).sum()
        products = (f"{positives} · {n} = {positives * n}" for n in (lower_count, negatives))
        claims.append(format_row(score, *products))
    differences = np.subtract.outer(POSITIVES, NEGATIVES)
    won, tied = (differences > 0).sum(), (differences == 0).sum()
    area = metrics.roc_auc_score([1] * 5 + [0] * 5, POSITIVES + NEGATIVES)
    claims.append(rf"\frac{{{won} + {tied} / 2}}{{{differences.size}}} = {area:g}")

    positives, negatives = [0.9, 0.6], [0.7, 0.4, 0.2]
    few, many = (
        ThresholdCounts.from_scores(positives, negatives),
        ThresholdCounts.from_scores(positives, negatives * 10),
    )
    assert few.compute_roc_auc() == few.compute_average_precision() == many.compute_roc_auc()
    precision, recall, _ = metrics.precision_recall_curve([1, 1, 0, 0, 0], positives + negatives)
    claims += [
        rf"\frac{{{few.compute_roc_auc() * 6}}}{{6}} \approx "
        rf"{format_decimal(few.compute_roc_auc())}",
        f"con una tasa de {Fraction(few.get_operating_point(0.6).fp, few.negatives)}",
        f"gana {many.compute_roc_auc() * 60} de 60 parejas",
        f"promedio es {format_decimal(precision[:-1].mean())}",
        f"Si es {format_decimal(metrics.auc(recall, precision))}",
        f"la precisión promedio baja a {format_decimal(many.compute_average_precision())}",
    ]
    assert_claims("curvas", claims, stated="0.5 880 40 0.9 0.7 0.6")


def test_every_link_opens():
    assert {outcome.state for outcome in run_links("curvas", "curves")} == {"ready"}


def test_links_give_the_results_that_the_text_states():
    *_, searched, exercise = run_links("curvas", "curves")
    assert get_values(exercise)["average_precision"] == get_values(exercise)["roc_auc"] == 5 / 6
    assert get_values(searched)["alarms_per_hit"] > 1
    assert get_values(run("curves", **searched.texts | {"umbral": 0.97}))["alarms_per_hit"] < 1
