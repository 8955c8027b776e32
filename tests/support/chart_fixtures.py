"""Chart fixtures that stress the layout: many models, groups and classes, with long names that
share a prefix.
"""

import random
from fractions import Fraction

from calc.lessons.shared.dot_plot import iterate_score_groups
from calc.metrics.intervals import compute_wilson_interval
from calc.metrics.matrix import Matrix
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Missing
from calc.predictions.report.confusion_chart import (
    draw_binary_confusion_matrix,
    draw_confusion_matrix,
)
from calc.predictions.report.group_chart import draw_forest_plot
from calc.ui.charts.curves import Curve, draw_gain_curves, draw_pr_curves, draw_roc_curves
from calc.ui.charts.figure import render_figure

UNDEFINED = Missing("undefined", "no hay ningún positivo real")
MODEL_NAMES = [
    "svm",
    "probabilidad_del_modelo_de_regresion_logistica_v1",
    "probabilidad_del_modelo_de_regresion_logistica_v2",
    "probabilidad_del_modelo_de_bosque_aleatorio",
    "<b>&amp;</b>",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "梯度提升模型的预测概率梯度提升模型的预测概率",
    "Red neuronal",
]


def expand_to_cases(ranking):
    """Return the true label and the score of each case in unweighted `ranking`."""
    rows = iterate_score_groups(ranking)
    cases = [(real, score) for score, tp, fp in rows for real in [1] * tp + [0] * fp]
    return tuple(map(list, zip(*cases, strict=True)))


def build_model_curves(mark=0.5):
    rng = random.Random(1)
    return [
        Curve(
            name,
            ThresholdCounts.from_scores(
                *([rng.gauss(mean, 1) for _ in range(60)] for mean in (2.5 - index / 4, 0))
            ),
            mark,
        )
        for index, name in enumerate(MODEL_NAMES)
    ]


def build_group_rows(count):
    rows = [
        (
            f"Hospital Universitario número {n}",
            Fraction(n % 9, 9),
            compute_wilson_interval(n % 9, 9),
        )
        for n in range(3, count + 1)
    ]
    return [("Norte", UNDEFINED, UNDEFINED), ("<Sur>", 0.5, UNDEFINED), *rows]


def build_matrix_counts(size, scale=1):
    return [[scale * (141 if i == j else i * j % 4) for j in range(size)] for i in range(size)]


def draw_stress_charts():
    curves, long_names = build_model_curves(), [f"Carcinoma de células tipo {n}" for n in range(20)]
    drawings = [
        *(draw(curves) for draw in (draw_roc_curves, draw_pr_curves, draw_gain_curves)),
        draw_roc_curves([curves[0]._replace(operating_point=Matrix(40, 20, 20, 40))]),
        draw_gain_curves(
            [
                curves[0]._replace(
                    operating_point=curves[0].ranking.get_operating_points()[40].threshold
                )
            ]
        ),
        draw_forest_plot("Exhaustividad por centro", build_group_rows(6), ("Todos los casos", 0.7)),
        draw_forest_plot(
            "Exhaustividad por " + MODEL_NAMES[1], build_group_rows(20), ("Todos", 0.99), "Valor"
        ),
        draw_binary_confusion_matrix(Matrix(8, 2, 4, 86), ("fraude", "legítima")),
        draw_binary_confusion_matrix(Matrix(Fraction(1, 3), 0, 12.25, 1_234_567), long_names[:2]),
        draw_confusion_matrix(["VF", "F", "M", "L"], build_matrix_counts(4)),
        draw_confusion_matrix(long_names[:4], build_matrix_counts(4, 0.37)),
        draw_confusion_matrix(long_names, build_matrix_counts(20)),
    ]
    return [*map(render_figure, drawings)]
