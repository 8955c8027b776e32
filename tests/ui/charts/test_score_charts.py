import math
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from calc.lessons.threshold.cost_summary import render_cost_summary
from calc.lessons.threshold.score_strip import draw_score_strip
from calc.metrics.calibration import compute_calibration
from calc.metrics.costs import Costs
from calc.metrics.examples import FRAUD_GROUPS, build_fraud_example, build_smooth_example
from calc.metrics.matrix import Matrix
from calc.metrics.threshold_counts import ThresholdCounts
from calc.predictions.report.calibration_chart import render_calibration
from calc.text import numbers
from calc.ui.charts.cost import draw_cost_curve
from calc.ui.charts.curves import Curve, draw_gain_curves, draw_pr_curves, draw_roc_curves
from calc.ui.charts.figure import render_figure
from calc.ui.charts.labels import Box, estimate_text_width
from calc.ui.charts.legend import SERIES_STYLES
from tests.support.chart_fixtures import build_model_curves, draw_stress_charts, expand_to_cases
from tests.support.figures import find_svg_paths, find_svg_texts, find_svgs, parse_unit_curve
from tests.support.rendered import extract_text

EXAMPLES = pytest.mark.parametrize("ranking", [build_fraud_example(), build_smooth_example()])
PIXEL_TOLERANCE = 1e-3


def build_scores(case):
    pairs = list(zip(case["truth"], case["score"], strict=True))
    return ThresholdCounts.from_scores(
        [s for real, s in pairs if real], [s for real, s in pairs if not real]
    )


def parse_result(html, result_id):
    return float(re.search(f'data-result="{result_id}" data-value="([^"]+)"', html)[1])


@EXAMPLES
def test_the_drawn_roc_curve_is_scikit_learns(ranking):
    fpr, tpr, _ = metrics.roc_curve(*expand_to_cases(ranking), drop_intermediate=False)
    (drawing,) = find_svgs(draw_roc_curves([Curve("", ranking)]))
    np.testing.assert_allclose(parse_unit_curve(drawing), np.c_[fpr, tpr], atol=PIXEL_TOLERANCE)


@EXAMPLES
@pytest.mark.parametrize("weight", [1, 10, 1000])
def test_the_drawn_steps_are_scikit_learns_and_enclose_its_average_precision(ranking, weight):
    truth, scores = expand_to_cases(ranking)
    weights = [1 if real else weight for real in truth]
    prevalence = Fraction(ranking.positives, sum(weights))
    (drawing,) = find_svgs(
        draw_pr_curves([Curve("", ranking.reweight_to_prevalence(prevalence), 0.5)])
    )
    drawn = np.array(parse_unit_curve(drawing))
    precision, recall, _ = metrics.precision_recall_curve(truth, scores, sample_weight=weights)
    gains = recall[:-1] > recall[1:]
    corners = np.c_[recall[:-1], precision[:-1]][gains][::-1]
    np.testing.assert_allclose(drawn[1::2], corners, atol=PIXEL_TOLERANCE)
    area = metrics.average_precision_score(truth, scores, sample_weight=weights)
    assert np.trapezoid(drawn[:, 1], drawn[:, 0]) == pytest.approx(area, abs=PIXEL_TOLERANCE)


def test_tied_scores_are_one_point(cases):
    case = cases["tied-scores"]
    ranking = build_scores(case["input"])
    (roc,), (pr,) = (
        find_svgs(draw([Curve("", ranking, 0.6)])) for draw in (draw_roc_curves, draw_pr_curves)
    )
    assert len(parse_unit_curve(roc)) == 1 + len(set(case["input"]["score"]))
    assert find_svg_texts(roc)[0].endswith(f"{case['right']['roc_auc']:.3f}")
    assert find_svg_texts(pr)[0].endswith(f"{case['right']['average_precision']:.3f}")


def test_a_threshold_on_a_score_flags_it_in_marks_and_counts(cases):
    case = cases["threshold-equality"]
    threshold = Fraction(str(case["input"]["threshold"]))
    (drawing,) = find_svgs(draw_score_strip(build_scores(case["input"]), threshold))
    marks = {
        cell: find_svg_paths(drawing, f"stroke-{cell}")[0].count("z") for cell in case["right"]
    }
    assert marks == case["right"]
    assert {"VP 3", "FP 1", "FN 0", "VN 2"} <= set(find_svg_texts(drawing))


def test_tied_optimal_thresholds_are_listed_and_drawn(cases):
    case = cases["tied-best-threshold"]
    ranking = build_scores(case["input"])
    costs = Costs(Fraction(case["input"]["cost_fp"]), Fraction(case["input"]["cost_fn"]))
    summary = render_cost_summary(ranking, 0.7, costs)
    assert parse_result(summary, "min_cost") == case["right"]["total_cost"]
    assert "empatan en el mínimo: {} y {}.".format(*case["right"]["thresholds"]) in extract_text(
        summary
    )
    (drawing,) = find_svgs(draw_cost_curve(ranking, 0.7, costs))
    assert find_svg_paths(drawing, "stroke-accent")[0].count("M") == 2


def test_single_class_note_names_the_absent_class(cases):
    ranking = build_scores(cases["one-class"]["input"])
    for figure in (draw_roc_curves, draw_pr_curves, draw_gain_curves):
        assert figure([Curve("", ranking, 0.5)]).caption.endswith(
            "porque no hay ningún positivo real."
        )


def test_a_bar_that_holds_the_threshold_is_split_by_its_cases():
    ranking = ThresholdCounts.from_scores([0.41] * 300 + [0.43] * 100, [0.9])
    (drawing,) = find_svgs(draw_score_strip(ranking, 0.42))
    flagged, negative_bar = (find_svg_paths(drawing, f"stroke-{cell}")[0] for cell in ("tp", "fn"))
    lengths = [float(re.search(r"v-([\d.]+)", bar)[1]) for bar in (flagged, negative_bar)]
    assert lengths[1] == pytest.approx(3 * lengths[0])


def test_html_size_is_bounded_for_many_tied_thresholds():
    ranking = ThresholdCounts.from_scores(range(0, 100_000, 2), range(1, 100_000, 2))
    html = draw_cost_curve(ranking, 5, Costs(0, 0)).svg + render_cost_summary(
        ranking, 5, Costs(0, 0)
    )
    assert len(html + draw_score_strip(ranking, 5).svg) < 40_000
    assert "100 001 cortes empatan" in extract_text(html)


def test_cost_chart_omits_probability_thresholds_for_other_scores():
    for ranking in (
        ThresholdCounts.from_scores([300], [20]),
        ThresholdCounts.from_scores([0.1], [0.9], low_is_positive=True),
    ):
        html = draw_cost_curve(ranking, 0.5, Costs(1, 9)).svg
        assert "teórico" not in html
        assert "con 0.5:" not in html


scores = st.lists(st.floats(-1e300, 1e300) | st.floats(0, 1), max_size=6)
amounts = st.sampled_from([0, 1, 9, 10**15, Fraction(1, 10**15)])


@given(scores, scores, st.booleans(), st.floats(allow_nan=False), amounts, amounts)
def test_any_ranking_draws_well_formed_figures(
    positives, negatives, low, threshold, fp_cost, fn_cost
):
    ranking = ThresholdCounts.from_scores(
        positives, negatives if positives or negatives else [0], low
    )
    threshold = ranking.flag_none_threshold if math.isinf(threshold) else threshold
    curves = [Curve("A", ranking, threshold), Curve("<B&>", build_fraud_example())]
    costs = Costs(fp_cost, fn_cost)
    html = draw_score_strip(ranking, threshold, ("<sí>", "no")).svg
    html += draw_cost_curve(ranking, threshold, costs).svg
    for draw in (draw_roc_curves, draw_pr_curves, draw_gain_curves):
        html += render_figure(draw(curves[:1])) + render_figure(draw(curves))
    html += render_cost_summary(ranking, threshold, costs)
    assert "<sí>" in find_svg_texts(find_svgs(html)[0])
    assert all(find_svg_texts(drawing) for drawing in find_svgs(html))
    assert not re.search(r"\b(nan|inf)\b", html)


@pytest.mark.parametrize("rows", [FRAUD_GROUPS, [(0.9, 500, 3), (0.5, 9, 100), (0, 2, 10**9)]])
def test_dot_stacks_are_centered_on_their_scores(rows):
    (drawing,) = find_svgs(draw_score_strip(ThresholdCounts.from_groups(rows), 0.05))
    left, _, _, right = map(
        float, re.findall(r"[\d.]+", find_svg_paths(drawing, "stroke-muted")[0])
    )
    data = "".join(
        d for cell in ("tp", "fp", "fn", "tn") for d in find_svg_paths(drawing, f"stroke-{cell}")
    )
    drawn = [(float(x) - left) / (right - left) for x in re.findall(r"M([\d.]+)", data)]
    assert len(drawn) >= 2 * len(rows)
    assert all(min(abs(position - score) for score, *_ in rows) < 0.008 for position in drawn)


def test_the_gain_curve_is_recall_against_the_share_flagged():
    (drawing,) = find_svgs(draw_gain_curves([Curve("", build_fraud_example())]))
    expected = [(0, 0), (0.1, 8 / 12), (0.15, 10 / 12), (0.2, 11 / 12), (1, 1)]
    np.testing.assert_allclose(parse_unit_curve(drawing), expected, atol=PIXEL_TOLERANCE)


def test_a_curve_marks_a_threshold_the_labels_own_point_or_nothing():
    def draw_roc(mark):
        return find_svgs(
            draw_roc_curves(
                [Curve("", ThresholdCounts.from_scores([0.4372918, 0.9], [0.4218]), mark)]
            )
        )[0]

    assert "umbral 0.43" in find_svg_texts(draw_roc(0.4372918))
    assert "positivos 0.250 y exhaustividad 0.900" in draw_roc(Matrix(9, 1, 1, 3))
    assert "clase predicha" in find_svg_texts(draw_roc(Matrix(9, 1, 1, 3)))
    assert find_svg_paths(draw_roc(None), "stroke-text") == []


def test_eight_curves_differ_by_more_than_colour_and_an_absent_one_stays_in_the_legend():
    curves = build_model_curves()
    (drawing,) = find_svgs(draw_roc_curves(curves))
    legend = find_svg_texts(drawing)[-17:-1]
    assert len(set(legend[::2])) == 8
    areas = [metrics.roc_auc_score(*expand_to_cases(curve.ranking)) for curve in curves]
    assert [*map(float, legend[1::2])] == pytest.approx(areas, abs=5.1e-4)
    assert (
        len({s.dashes for s in SERIES_STYLES})
        == len({(s.shape, s.filled) for s in SERIES_STYLES})
        == 8
    )
    (drawing,) = find_svgs(
        draw_pr_curves([Curve("vacía", ThresholdCounts.from_scores([], [1]), 0.5), curves[0]])
    )
    assert find_svg_texts(drawing)[-5:-2] == ["vacía", "no definida", "svm"]


def render_all_figures(ranking):
    curves, costs = [Curve("", ranking, 0.25)], Costs(Fraction(1, 2), Fraction("0.0014"))
    return "".join(
        [
            *(
                render_figure(draw(curves))
                for draw in (draw_roc_curves, draw_pr_curves, draw_gain_curves)
            ),
            render_figure(draw_score_strip(ranking, 0.25)),
            render_figure(draw_cost_curve(ranking, 0.25, costs)),
            render_calibration(compute_calibration(ranking)),
        ]
    )


def test_whole_weights_draw_what_repeated_rows_draw():
    weighted = ThresholdCounts.from_groups([(0.8, 6, 0), (0.3, 4, 2), (0.1, 0, 24)]).reweight(
        Fraction(1, 2), Fraction(1, 2)
    )
    repeated = ThresholdCounts.from_scores([0.8] * 3 + [0.3] * 2, [0.3] + [0.1] * 12)
    assert (
        find_svgs(render_all_figures(weighted))[:-1] == find_svgs(render_all_figures(repeated))[:-1]
    )


def test_the_decimal_comma_reaches_every_figure_and_leaves_none_in_a_cache():
    ranking = ThresholdCounts.from_groups([(0.8, 2, 0), (0.3, 9, 10), (0.1, 0, 1)]).reweight(
        Fraction(1, 4), Fraction(1, 10)
    )
    with_points = render_all_figures(ranking)
    with numbers.use_decimal_mark(","):
        html = render_all_figures(ranking) + "".join(draw_stress_charts())
    visible_text = " ".join([extract_text(html), *re.findall(r'aria-label="(.*?)"', html)])
    assert re.findall(r"\d\.\d", visible_text) == []
    assert render_all_figures(ranking) == with_points


@EXAMPLES
@pytest.mark.parametrize("fn_cost", [1, 4, 9, 20])
def test_minimum_label_is_clear_of_the_cost_line(ranking, fn_cost):
    svg = draw_cost_curve(ranking, 0.5, Costs(1, fn_cost), 230).svg
    x, y, text = re.search(r'<text x="([\d.]+)" y="([\d.]+)"[^>]*>(mínimo[^<]*)', svg).groups()
    half_width = estimate_text_width(text) / 2
    label = Box(float(x) - half_width, float(y) - 11, float(x) + half_width, float(y) + 3).pad(3, 3)
    line = find_svg_paths(svg, "stroke-accent")[1]
    points = [tuple(map(float, pair.split(","))) for pair in line[1:].split()]
    assert not any(label.find_segment_exit(*segment) for segment in pairwise(points))
