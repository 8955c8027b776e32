"""The first lesson: its two calculators, and the numbers in its prose."""

import re
from fractions import Fraction

import pytest

from calc.lessons.confusion import net
from calc.metrics import binary
from calc.metrics.binary import compute_metric
from calc.metrics.matrix import WORKED_EXAMPLE, Matrix
from calc.text import numbers
from tests.support.rendered import extract_text, find_prose_numbers, get_alerts, get_values, run
from tests.support.snippets import assert_snippet_agrees

EXERCISE = Matrix(30, 10, 60, None)


def test_the_exercise_is_answered_with_its_steps():
    outcome = run("confusion", vp=30, fp=10, fn=60, vn="")
    actual = get_values(outcome)
    assert [actual[key] for key in ("precision", "recall", "f1")] == [3 / 4, 1 / 3, 6 / 13]
    assert actual["accuracy"] == actual["mcc"] == "unknown"
    assert "= 2 · 30 2 · 30 + 10 + 60 = 60 130 = 6 13 ≈ 0.462" in extract_text(outcome.html)
    assert "no se puede saber No se puede calcular porque falta VN." in extract_text(outcome.html)


def test_undefined_metric_shows_its_reason():
    outcome = run("confusion", vp=0, fp=0, fn=12, vn=88)
    assert (get_values(outcome)["precision"], get_values(outcome)["f1"]) == ("undefined", 0)
    assert "no definida Sale 0/0 porque el modelo no marca ningún caso" in extract_text(
        outcome.html
    )
    assert "acierta lo mismo que decir siempre la clase mayoritaria" in extract_text(outcome.html)


def test_a_bad_field_is_named_and_leaves_no_result():
    outcome = run("confusion", fp="1,5")
    assert (outcome.state, get_values(outcome)) == ("invalid", {})
    assert get_alerts(outcome) == ["FP: «1,5» tiene decimales, y los casos se cuentan enteros."]


def test_a_grouped_count_is_echoed():
    assert "Leído: 1 000" in extract_text(run("confusion", vp="1.000").html)


def test_a_growing_net_trades_precision_for_recall():
    smallest, largest = (
        get_values(run("net", tamano=3)),
        get_values(run("net", tamano=len(net.SEA))),
    )
    assert smallest["precision"] == largest["recall"] == 1
    assert max(smallest["recall"], largest["precision"]) < 0.4
    assert get_values(run("net", tamano=0))["precision"] == "undefined"


def test_every_number_in_the_lesson_is_given_or_computed():
    def format_metric(metric, matrix, decimal_places=3):
        return numbers.format_decimal(compute_metric(metric, matrix), decimal_places)

    imbalanced = Matrix(1, 0, 9, None)
    rounded_p, rounded_r = Fraction("0.75"), Fraction("0.333")
    stated = {"0", "1", "2", "0.5", "8", "4", "86", "12", "100", "30", "10", "60"}
    computed = {
        format_metric(binary.RECALL, imbalanced, 1),
        numbers.format_decimal((1 + compute_metric(binary.RECALL, imbalanced)) / 2, 2),
        format_metric(binary.F1, imbalanced),
        *(format_metric(m, WORKED_EXAMPLE) for m in (binary.RECALL, binary.F1)),
        *(format_metric(m, WORKED_EXAMPLE, 2) for m in (binary.PRECISION, binary.ACCURACY)),
        format_metric(binary.BASELINE_ACCURACY, WORKED_EXAMPLE, 2),
        str(compute_metric(binary.F1, WORKED_EXAMPLE).denominator),
        str(100 * compute_metric(binary.ACCURACY, WORKED_EXAMPLE)),
        str(100 * compute_metric(binary.ACCURACY, Matrix(0, 0, 1, 99))),
        format_metric(binary.PRECISION, EXERCISE, 2),
        *(format_metric(m, EXERCISE) for m in (binary.RECALL, binary.F1)),
        str(binary.F1.formula.operands[1].evaluate(binary.build_bindings(EXERCISE))),
        numbers.format_decimal(2 * rounded_p * rounded_r / (rounded_p + rounded_r)),
    }
    assert find_prose_numbers("index") == stated | computed


def test_no_link_leads_to_a_count_past_the_limit():
    assert "prevalencia/" in run("confusion", vn=10**15 - 14).html
    assert "prevalencia/" not in run("confusion", vn=10**15).html


def test_a_count_too_long_for_its_box_is_echoed():
    assert "Leído: 123 456 789" in extract_text(run("confusion", vn=123456789).html)
    assert "Leído" not in extract_text(run("confusion", vn=12345678).html)


@pytest.mark.parametrize(
    ("texts", "metric_count"),
    [({}, 4), ({"vn": ""}, 3), ({"fp": "", "vn": 10**15}, 1), ({"vp": 0}, 4)],
)
def test_snippet_prints_only_computable_metrics(texts, metric_count):
    assert len(assert_snippet_agrees(run("confusion", **texts))) == metric_count


@pytest.mark.filterwarnings("ignore:Precision is ill-defined")
def test_snippet_prints_0_for_undefined_precision():
    assert assert_snippet_agrees(run("confusion", vp=0, fp=0))["precision"] == 0


@pytest.mark.parametrize(
    ("order", "cells", "columns", "first_row"),
    [
        ("", "vp fn fp vn", "Predicho: Enferma Predicho: <b>Sana", "Real: Enferma"),
        ("sklearn", "vn fp fn vp", "Predicho: <b>Sana Predicho: Enferma", "Real: <b>Sana"),
        ("clinico", "vp fp fn vn", "Referencia: Enferma Referencia: <b>Sana", "Prueba: positiva"),
    ],
)
def test_each_layout_names_its_axes_and_changes_no_result(order, cells, columns, first_row):
    outcome = run("confusion", orden=order, clases="Enferma, <b>Sana")
    assert re.findall('name="([vf][pn])"', outcome.html) == cells.split()
    assert f"{columns} {first_row}" in extract_text(outcome.html)
    assert get_values(outcome) == get_values(run("confusion"))
    assert (outcome.link["clases"], outcome.link.get("orden", "")) == ("Enferma, <b>Sana", order)


@pytest.mark.parametrize(
    ("names", "cause"), [("a,b,c", "solo dos"), ("a,a", "dos clases llamadas")]
)
def test_names_that_cannot_be_used_are_refused(names, cause):
    assert cause in get_alerts(run("confusion", clases=names))[0]
