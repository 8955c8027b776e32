"""scikit-learn snippets that reproduce the results of the threshold and curves lessons."""

import math

from calc.lessons.shared.dot_plot import iterate_score_groups
from calc.metrics.costs import Costs
from calc.metrics.examples import build_smooth_example
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Exact, Number
from calc.text import numbers

_IMPORTS = "import numpy as np\nfrom sklearn import metrics\n"
_SMOOTH_CASES = """\
q = (np.arange(1000) + 0.5) / 1000  # mil operaciones inventadas
milesimas = np.round(1000 / (1 + np.exp(3.52) * (1 / q - 1) ** 1.4)).clip(1, 999)
puntuacion, casos = milesimas / 1000, np.ones(1000)
real = np.diff((500 + milesimas.cumsum()) // 1000, prepend=0)
"""


def _format_data_code(ranking: ThresholdCounts) -> str:
    if ranking is build_smooth_example():
        return _SMOOTH_CASES
    rows = "".join(
        f"    [{score}, {tp}, {fp}],\n" for score, tp, fp in iterate_score_groups(ranking)
    )
    return f"""\
tabla = np.array([  # puntuación, positivos, negativos
{rows}])
puntuacion, casos = tabla[:, 0].repeat(2), tabla[:, 1:].ravel()
real = np.tile([1, 0], len(tabla))
"""


def _format_prediction_code(threshold: Number) -> str:
    return f"aviso = puntuacion >= {'np.inf' if math.isinf(threshold) else float(threshold)}"


def format_threshold_snippet(ranking: ThresholdCounts, threshold: Number, costs: Costs) -> str:
    fp_cost, fn_cost = map(numbers.serialize_value, costs)
    return f"""{_IMPORTS}
{_format_data_code(ranking)}
{_format_prediction_code(threshold)}
vn, fp, fn, vp = metrics.confusion_matrix(real, aviso, sample_weight=casos).ravel()
print("cost", {fp_cost} * fp + {fn_cost} * fn)

fpr, tpr, cortes = metrics.roc_curve(real, puntuacion, sample_weight=casos)
costes = {fp_cost} * fpr * (fp + vn) + {fn_cost} * (1 - tpr) * (vp + fn)
print("min_cost", costes.min())  # en cortes[costes.argmin()]
print("youden", vp / (vp + fn) - fp / (fp + vn))  # máximo en cortes[(tpr - fpr).argmax()]"""


def format_curves_snippet(ranking: ThresholdCounts, threshold: Number, prevalence: Exact) -> str:
    weights = ""
    if prevalence != ranking.prevalence:
        weights = f"""\
prevalencia, actual = {numbers.serialize_value(prevalence)}, np.average(real, weights=casos)
casos = casos * np.where(real, prevalencia / actual, (1 - prevalencia) / (1 - actual))
"""
    return f"""{_IMPORTS}
{_format_data_code(ranking)}{weights}
{_format_prediction_code(threshold)}
peso = {{"sample_weight": casos}}
print("roc_auc", metrics.roc_auc_score(real, puntuacion, **peso))
print("average_precision", metrics.average_precision_score(real, puntuacion, **peso))
print("precision", metrics.precision_score(real, aviso, **peso))
print("recall", metrics.recall_score(real, aviso, **peso))"""
