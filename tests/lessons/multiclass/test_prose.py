import numpy as np
import pytest
from sklearn import metrics

from tests.support.claims import assert_claims, format_decimal, run_links
from tests.support.intervals import compute_limits, format_range
from tests.support.rendered import get_values


def compute_report(counts):
    real, predicted = np.repeat(np.indices((3, 3)).reshape(2, -1), np.ravel(counts), axis=1)
    sklearn_report = metrics.classification_report(
        real, predicted, output_dict=True, zero_division=0
    )
    f1 = [sklearn_report[key]["f1-score"] for key in ("0", "1", "2", "macro avg", "weighted avg")]
    return sklearn_report, *map(format_decimal, f1)


def test_every_number_is_computed():
    counts = np.array([[86, 2, 0], [1, 6, 1], [3, 0, 1]])
    sklearn_report, legitimate, stolen, rare, macro, weighted = compute_report(counts)
    true_positives, supports, predicted = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    tp, fp, fn = (
        true_positives[2],
        predicted[2] - true_positives[2],
        supports[2] - true_positives[2],
    )
    half_sum = (supports[0] + predicted[0]) // 2
    other_macro = 2 / sum(1 / sklearn_report["macro avg"][key] for key in ("precision", "recall"))
    *_, ignoring_macro, ignoring_weighted = compute_report([[86, 2, 0], [2, 6, 0], [4, 0, 0]])
    claims = [
        "{} estudiantes, otro de {} y otro de {}".format(*supports),
        f"$VP = {tp}$; el resto de su fila, $FN = {fn}$, y el resto de su columna, $FP = {fp}$",
        rf"\cdot {tp} + {fp} + {fn}}} \quad = \frac{{1}}{{3}} \approx {rare}",
        f"{true_positives[0]}/{half_sum} ≈ {legitimate}",
        rf"{{{legitimate} + {stolen} + {rare}}}{{3}} \quad \approx {macro}",
        *(rf"{support / 100} \cdot" for support in supports),
        rf"\frac{{1}}{{3}} \quad \approx {weighted}",
        rf"{{{' + '.join(map(str, true_positives))}}}{{{counts.sum()}}} \quad = "
        rf"{sklearn_report['accuracy']}",
        f"tiene {macro}, {weighted} y {sklearn_report['accuracy']}",
        f"ponderado de {ignoring_weighted}; su F1 macro cae a {ignoring_macro}",
        f"número: {format_decimal(other_macro)}",
        f"Con {supports[2]} suplantaciones, su exhaustividad puede ir de "
        f"{format_range(compute_limits(tp, 4))}",
    ]
    inbox = np.array([[45, 5, 0], [10, 30, 0], [5, 3, 2]])
    sklearn_report, *by_class, inbox_macro, _ = compute_report(inbox)
    claims += [
        rf"\frac{{2 \cdot {inbox[k, k]}}}{{{inbox[k].sum()} + {inbox[:, k].sum()}}} \approx {f1}"
        for k, f1 in enumerate(by_class)
    ]
    claims += [
        f"macro es {inbox_macro} y la exactitud, {sklearn_report['accuracy']}",
        f"que es {sklearn_report['2']['recall']}",
    ]
    assert_claims("multiclase", claims, stated="20")

    linked_macro_f1 = [
        format_decimal(get_values(outcome)["macro_f1"])
        for outcome in run_links("multiclase", "multiclass")
    ]
    assert linked_macro_f1 == [ignoring_macro, inbox_macro]
    [rarest] = map(get_values, run_links("multiclase", "intervals", "intervalos"))
    assert (rarest["recall_low"], rarest["recall_high"]) == pytest.approx(compute_limits(1, 4))
