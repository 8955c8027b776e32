import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees

counts = st.sampled_from(["", 0, 1, 12, 10**6, 10**15])


@pytest.mark.parametrize(("method", "scipy_name"), [("wilson", "wilson"), ("exacto", "exact")])
@pytest.mark.parametrize("level", ["90", "90 %", "0,9"])
def test_limits_follow_the_method_and_the_level(method, scipy_name, level):
    actual = get_values(run("intervals", metodo=method, nivel=level))
    counts = {"precision": (8, 10), "accuracy": (94, 100), "specificity": (86, 88), "npv": (86, 90)}
    for name, pair in counts.items():
        expected = binomtest(*pair).proportion_ci(0.9, scipy_name)
        assert (actual[f"{name}_low"], actual[f"{name}_high"]) == pytest.approx(tuple(expected))


def test_ten_times_the_data_is_shown_beside_each_interval():
    assert "0.391 a 0.862 0.578 a 0.745" in extract_text(run("intervals").html)


def test_a_blank_count_leaves_out_only_the_metrics_that_need_it():
    outcome = run("intervals", vn="")
    actual = get_values(outcome)
    assert actual["f1_low"] == pytest.approx(0.4916, abs=5e-5)
    assert actual["accuracy_low"] == actual["npv_high"] == "unknown"
    assert "de exactitud, especificidad y VPN, porque falta VN" in extract_text(outcome.html)


def test_narrow_limits_get_the_decimals_that_tell_them_apart():
    assert "0.6664 a 0.6669" in extract_text(run("intervals", vp=8_000_000, fn=4_000_000).html)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [({}, 339), ({"margen": "± 10 %"}, 83), ({"esperada": "0,9"}, 141), ({"vp": 0, "fn": 0}, 381)],
)
def test_required_positives(texts, expected):
    assert get_values(run("intervals", **texts))["positives_needed"] == expected


@pytest.mark.parametrize(
    ("name", "typed"),
    [("nivel", "100"), ("nivel", "0,05"), ("margen", "0"), ("margen", "5"), ("metodo", "wald")],
)
def test_a_wrong_setting_is_named_and_shows_no_result(name, typed):
    outcome = run("intervals", **{name: typed})
    assert (outcome.state, get_values(outcome), len(get_alerts(outcome))) == ("invalid", {}, 1)


@given(counts, counts, counts, counts, st.sampled_from(["wilson", "exacto"]))
def test_every_matrix_gives_every_result(vp, fp, fn, vn, method):
    assert len(get_values(run("intervals", vp=vp, fp=fp, fn=fn, vn=vn, metodo=method))) == 6 * 3 + 1


def test_sample_size_text_at_extreme_settings():
    actual = extract_text(run("intervals", margen="1/3", nivel=50).html)
    assert "± 0.3333," in actual
    assert "con 1 positivo cubres" in actual


def test_a_link_with_some_counts_takes_none_from_the_example():
    actual = get_values(run_link("intervals", vp=30, fn=60))
    assert actual["recall"] == 1 / 3
    assert actual["precision"] == actual["accuracy_low"] == "unknown"


def test_class_names_appear_in_matrix_and_link():
    html = run("intervals", clases="Enferma,Sana").html
    assert "Real: Enferma" in extract_text(html)
    assert "clases=Enferma,Sana#calculadora" in html


@pytest.mark.parametrize(
    ("typed", "line_count"), [({}, 12), ({"metodo": "exacto", "nivel": 90, "fp": 0, "vn": ""}, 6)]
)
def test_snippet_matches_limits(typed, line_count):
    assert len(assert_snippet_agrees(run("intervals", **typed))) == line_count
