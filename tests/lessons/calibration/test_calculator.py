import itertools
import math

import pytest

from tests.support.figures import find_svg_texts, find_svgs
from tests.support.rendered import extract_text, get_alerts, get_values, run
from tests.support.snippets import assert_snippet_agrees

RESULT_IDS = ("brier", "log_loss", "calibration_slope", "calibration_intercept", "cost")


@pytest.mark.parametrize(
    ("bias", "overconfidence", "expected"),
    [
        (0, 1, (0.045875, 0.162468, 1, 0, 18)),
        (0, 2, (0.049412, 0.214393, 0.5, 0.381475, 23)),
        (math.log(88 / 12), 1, (0.072109, 0.268637, 1, -1.992430, 18)),
    ],
)
def test_reference_values(bias, overconfidence, expected):
    actual = get_values(run("calibration", sesgo=bias, exceso=overconfidence))
    assert [actual[key] for key in RESULT_IDS] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("bias", "overconfidence"), [*itertools.product((-5, 0.7, 5), (0.1, 1, 5))]
)
def test_no_distortion_moves_the_area_or_beats_the_calibrated_model(bias, overconfidence):
    outcome = run("calibration", sesgo=bias, exceso=overconfidence)
    actual = get_values(outcome)
    assert actual["roc_auc"] == 657 / 704
    assert actual["calibration_slope"] == pytest.approx(1 / overconfidence, rel=1e-6)
    assert (actual["brier"] > 0.045875, actual["cost"] >= 18) == (True, True)
    assert actual["net_benefit"] <= 0.1
    assert assert_snippet_agrees(outcome).keys() == {"roc_auc", "brier", "log_loss"}


def test_net_benefit_counts_a_probability_equal_to_the_threshold_as_flagged():
    by_threshold = {
        t: get_values(run("calibration", umbral=t)) for t in ("0.1", "0.4", "0.41", "0.9")
    }
    assert (by_threshold["0.1"]["net_benefit"], by_threshold["0.1"]["net_benefit_all"]) == (
        0.1,
        1 / 45,
    )
    assert by_threshold["0.4"]["net_benefit"] == pytest.approx((10 - 5 * 0.4 / 0.6) / 100)
    assert by_threshold["0.41"]["net_benefit"] == pytest.approx((8 - 2 * 0.41 / 0.59) / 100)
    assert by_threshold["0.9"]["net_benefit"] == 0


def test_a_calibrated_model_shows_a_slope_of_exactly_one():
    assert "Pendiente 1.000 1.000 Intercepto 0.000 0.000" in extract_text(run("calibration").html)


def test_values_that_would_reverse_or_erase_the_order_are_refused():
    assert get_alerts(run("calibration", sesgo=9, exceso=0, umbral=1)) == [
        "Sesgo: Debe estar entre −5 y 5.",
        "Exceso de confianza: Debe estar entre 0.1 y 5.",
        "Umbral: Debe ser mayor que 0 y menor que 1.",
    ]


def test_class_names_appear_in_the_plot_and_the_table():
    outcome = run("calibration", clases="<Baja>,Sigue")
    assert "Parte real de «<Baja>»" in find_svg_texts(find_svgs(outcome.html)[0])
    assert "Anuncia Ocurre <Baja> Sigue" in extract_text(outcome.html)
