import pytest
from sklearn import metrics

from calc.lessons.curves.opening import NEGATIVES, POSITIVES
from tests.support.rendered import extract_text, get_values, run


def test_each_step_is_a_point_of_scikit_learns_curve():
    y_true = [1] * len(POSITIVES) + [0] * len(NEGATIVES)
    fpr, tpr, _ = metrics.roc_curve(y_true, POSITIVES + NEGATIVES, drop_intermediate=False)
    for step in range(len(fpr)):
        area = metrics.auc(fpr[: step + 1], tpr[: step + 1]) if step else 0
        expected = {"recall": tpr[step], "fpr": fpr[step], "partial_area": area}
        assert get_values(run("curves_opening", paso=step)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("step", "text"), [(1, "la curva sube"), (3, "avanza"), (5, "en diagonal")]
)
def test_title_describes_the_last_step(step, text):
    assert text in extract_text(run("curves_opening", paso=step).html)
