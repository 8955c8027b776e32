import pytest
from sklearn import metrics

from calc.lessons.threshold.opening import NEGATIVES, POSITIVES
from tests.support.figures import find_svg_paths, find_svgs
from tests.support.rendered import extract_text, get_alerts, get_values, run

SCORES = [(index + 0.5) / 20 for index in range(20)] * 2


@pytest.mark.parametrize("position", range(21))
def test_results_and_dots_agree_with_scikit_learn(position):
    y_true, y_pred = [1] * 20 + [0] * 20, [score >= position / 20 for score in SCORES]
    matrix = metrics.confusion_matrix(y_true, y_pred, sample_weight=POSITIVES + NEGATIVES)
    expected = dict(zip(("tn", "fp", "fn", "tp"), matrix.ravel(), strict=True))
    response = run("threshold_opening", posicion=position)
    fp, fn = expected["fp"], expected["fn"]
    assert get_values(response) == {"fp": fp, "fn": fn, "cost": fp + 9 * fn}
    (svg,) = find_svgs(response.html)
    assert {
        cell: find_svg_paths(svg, f"stroke-{cell}")[0].count("z") for cell in expected
    } == expected
    assert ("¡El mínimo!" in extract_text(response.html)) == (position == 4)


def test_position_out_of_range_is_refused():
    assert get_alerts(run("threshold_opening", posicion=21)) == ["Umbral: Debe estar entre 0 y 20."]
