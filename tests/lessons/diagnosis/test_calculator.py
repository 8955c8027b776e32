import itertools
import math
import re
from html import unescape

import pytest
from scipy.special import expit, logit
from scipy.stats import norm

from tests.support.figures import find_svg_paths, find_svgs
from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees, run_snippet

# From R's epiR::epi.tests, with Wilson's intervals.
EPIR = {
    "recall": (0.9, 0.825634, 0.944771),
    "specificity": (0.85, 0.793944, 0.892864),
    "precision": (0.75, 0.665589, 0.818902),
    "npv": (17 / 18, 0.900768, 0.969547),
    "lr_positive": (6, 4.286376, 8.398702),
    "lr_negative": (2 / 17, 0.065159, 0.212417),
    "diagnostic_or": (51, 23.852962, 109.043062),
}


def get_estimate(actual, key):
    return actual[key], actual[f"{key}_low"], actual[f"{key}_high"]


def extract_paragraph(outcome):
    return extract_text(re.search(r'id="calculadora-texto"[^>]*>(.*?)</p>', outcome.html)[1])


def test_the_example_matches_epir():
    actual = get_values(run("diagnosis"))
    for key, expected in EPIR.items():
        assert get_estimate(actual, key) == pytest.approx(expected, abs=1e-6), key
    assert actual["youden_low"] < actual["youden"] == 0.75 < actual["youden_high"]


def test_without_a_pretest_probability_the_post_test_ones_are_the_tables_own():
    actual = get_values(run("diagnosis"))
    assert get_estimate(actual, "post_positive") == get_estimate(actual, "precision")
    npv, low, high = get_estimate(actual, "npv")
    assert get_estimate(actual, "post_negative") == pytest.approx((1 - npv, 1 - high, 1 - low))


def test_a_pretest_probability_gives_mercaldos_intervals():
    actual = get_values(run("diagnosis", preprueba="10 %"))
    variances = {
        "post_positive": (0.4, 0.1 / (0.9 * 100) + 0.85 / (0.15 * 200)),
        "post_negative": (2 / 155, 0.9 / (0.1 * 100) + 0.15 / (0.85 * 200)),
    }
    for key, (value, variance) in variances.items():
        limits = expit(norm.interval(0.95, logit(value), variance**0.5))
        assert get_estimate(actual, key) == pytest.approx((value, *limits))
    values_at_pretest = [actual[f"{key}_at_pretest"] for key in ("precision", "npv", "accuracy")]
    assert values_at_pretest == [0.4, 153 / 155, 0.855]


def test_two_tests():
    actual = get_values(run("diagnosis", preprueba="10 %"))
    assert (actual["series_recall"], actual["series_specificity"]) == (0.72, 0.9925)
    assert (actual["parallel_recall"], actual["parallel_specificity"]) == (0.98, 0.8075)
    # Two positives apply both ratios, 6 and 16; two negatives, 2/17 and 4/19.
    assert actual["series_post_positive"] == pytest.approx(96 / (96 + 9))
    assert actual["parallel_post_negative"] == pytest.approx(8 / (8 + 9 * 17 * 19))


@pytest.mark.parametrize("pretest", ["0.05 %", "10 %", "99 %"])
def test_each_line_of_the_nomogram_crosses_the_middle_scale_at_its_ratio(pretest):
    (drawing,) = find_svgs(run("diagnosis", preprueba=pretest).html)
    ticks = re.findall(r'<text x="146" y="([\d.]+)"[^>]*>([\d.e−]+)<', drawing)
    heights = {float(label): float(y) - 4 for y, label in ticks}
    decade = (heights[100] - heights[1]) / 2
    for color, ratio in (("accent", 6), ("second", 2 / 17)):
        _, start, _, end = map(
            float, re.findall(r"[\d.]+", find_svg_paths(drawing, f"stroke-{color}")[0])
        )
        assert 10 ** (((start + end) / 2 - heights[1]) / decade) == pytest.approx(ratio, rel=0.02)


@pytest.mark.parametrize("pretest", ["", "0", "30 %", "1", "1e-300"])
def test_any_table_with_zeros_or_blanks_gives_probabilities_within_their_limits(pretest):
    for counts in itertools.product(("", 0, 10**15), repeat=4):
        cells = dict(zip(("vp", "fp", "fn", "vn"), counts, strict=True))
        outcome = run("diagnosis", preprueba=pretest, **cells)
        assert outcome.state == "ready"
        assert "nan" not in outcome.html
        for key in ("post_positive", "post_negative"):
            value, low, high = get_estimate(get_values(outcome), key)
            if not isinstance(value, str):
                assert 0 <= low <= value * (1 + 1e-12), counts
                assert value <= high * (1 + 1e-12) <= 1 + 1e-12, counts


def test_partial_link_leaves_other_counts_blank():
    outcome = run_link("diagnosis", vp=8, fn=2)
    assert (get_values(outcome)["recall"], get_values(outcome)["specificity"]) == (0.8, "unknown")
    assert extract_paragraph(outcome).startswith(
        "La sensibilidad fue del 80.0 % (IC del 95 %: 49.0 %"
    )
    assert_snippet_agrees(outcome)


@pytest.mark.parametrize("field", ["sensibilidad_2", "especificidad_2"])
def test_blank_second_test_removes_only_the_combined_results(field):
    outcome = run("diagnosis", **{field: ""})
    combined = ("series_", "parallel_")
    expected = {k: v for k, v in get_values(run("diagnosis")).items() if not k.startswith(combined)}
    assert (outcome.state, get_values(outcome)) == ("ready", expected)


@pytest.mark.parametrize(
    ("counts", "result"), [({"vp": 0, "fp": 0}, "negativo"), ({"fn": 0, "vn": 0}, "positivo")]
)
def test_paragraph_keeps_its_subject_if_one_test_result_never_occurs(counts, result):
    text = extract_paragraph(run("diagnosis", preprueba="10 %", **counts))
    assert f"del 10 %, la probabilidad de enfermedad tras un {result} sería del 10.0 %" in text


def test_paragraph_follows_the_options():
    options = {"nivel": "90", "metodo": "exacto", "clases": "<Gripe>,Otra", "decimal": "coma"}
    paragraph_text = extract_paragraph(run("diagnosis", preprueba="10 %", **options))
    assert (
        "en 300 casos: 100 «<Gripe>» y 200 «Otra». La sensibilidad fue del 90,0 %" in paragraph_text
    )
    assert "(IC del 90 %: 83,6 % a 94,5 %)" in paragraph_text
    assert (
        "preprueba del 10 %, la probabilidad de enfermedad tras un positivo sería del 40,0"
        in paragraph_text
    )
    assert "Clopper-Pearson" in paragraph_text
    assert not re.search(r"\d\.\d", unescape(paragraph_text))


@pytest.mark.parametrize("options", [{}, {"metodo": "exacto", "nivel": "99", "vp": 7, "vn": 4}])
def test_snippet_matches_results(options):
    assert len(assert_snippet_agrees(run("diagnosis", **options))) == 18


def test_snippet_prints_nan_for_a_limit_of_an_infinite_ratio():
    outcome = run("diagnosis", fp=0)
    assert math.isnan(run_snippet(outcome)["lr_positive_low"])
    assert (
        1 < get_values(outcome)["lr_positive_low"] < get_values(outcome)["lr_positive"] == math.inf
    )


def test_bare_10_is_rejected_and_bare_1_is_echoed():
    assert "¿Querías escribir 10 %?" in get_alerts(run("diagnosis", preprueba="10"))[0]
    assert "Leído: 100 %" in extract_text(run("diagnosis", preprueba="1").html)
