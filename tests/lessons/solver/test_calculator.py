import math
import random
from fractions import Fraction

import pytest

from calc.lessons.solver.data_fields import KINDS, compute_tolerance
from calc.runner import load_calculator, run_calculator
from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.solver_problems import compute_quantities, sample_data

CELLS = ("tp", "fp", "fn", "tn")
ARTICLE = {"total": 110, "exactitud": "0.927", "precision": "0.969", "sensibilidad": "0.95"}


def solve_link(**parameters):
    return get_values(run_link("solver", **parameters))


def run_edits(*edits, **parameters):
    texts = {name: str(text) for name, text in parameters.items()}
    return run_calculator(load_calculator("solver"), texts, edits)


def add_data(*queries):
    edits = [edit for query in queries for edit in (("_query", query), ("_submit", ""))]
    return run_edits(("_clear", ""), *edits)


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        (
            {"precision": "0.40", "vpn": "0.95", "prevalencia": "0.10"},
            {"solution": "unique", "recall": 4 / 7, "specificity": 19 / 21, "tp": "unknown"},
        ),
        (
            {"sensibilidad": "0.99", "exactitud": "0.80", "prevalencia": "0.10"},
            {"solution": "unique", "specificity": 0.778889, "error_rate": 0.2, "fnr": 0.01},
        ),
        (
            {"total": "10 000", "positivos": 260, "fp": 25, "fn": 82},
            {"solution": "unique", "tp": 178, "tn": 9715},
        ),
        (
            {"precision": "0.75", "sensibilidad": "1/3"},
            {"solution": "partial", "f1": 6 / 13, "accuracy": "unknown"}
            | {"accuracy_min": 0.3, "accuracy_max": 1, "tn_max": math.inf},
        ),
        (
            ARTICLE | {"datos": "redondeados"},
            {"solution": "several", "table_count": 3, "fp": 3, "fn": 5, "tp": "unknown"}
            | {"tp_min": 93, "tp_max": 95, "tn_min": 7, "tn_max": 9},
        ),
        (
            {"positivos": 100, "negativos": 200, "exactitud": "0.9567", "sensibilidad": "0.8545"}
            | {"especificidad": "0.9734", "datos": "redondeados"},
            {"solution": "impossible"},
        ),
        (
            {"vp": 150, "fp": 60, "fn": 40, "vn": 250, "coste_vp": "−1", "coste_fp": 1}
            | {"coste_fn": 100, "coste_vn": 0},
            {"cost": 3910, "cost_per_case": 7.82, "accuracy": 0.8},
        ),
        (
            {"vp": 250, "fp": 5, "fn": 45, "vn": 200, "coste_vp": -1, "coste_fp": 1}
            | {"coste_fn": 100},
            {"cost": 4255, "accuracy": 0.9},
        ),
        (
            {"total": 1000, "datos": "redondeados"},
            {"solution": "several", "table_count": "unknown", "table_count_min": 1001},
        ),
    ],
)
def test_reference_problems(parameters, expected):
    actual = solve_link(**parameters)
    assert {key: actual[key] for key in expected} == pytest.approx(expected, abs=1e-6)


def test_any_true_data_give_true_results_in_both_modes():
    rng = random.Random(6)
    for index in range(150):
        table = [rng.choice((0, 3, rng.randint(1, 60))) for _ in range(4)]
        data = sample_data(rng, table, rng.randint(0, 6))
        texts = {KINDS[quantity].name: value for quantity, value, _ in data}
        texts |= {"datos": ("exactos", "redondeados")[index % 2], "coste_fp": 2, "coste_vp": "-.5"}
        actual = solve_link(**texts or {"total": ""})
        expected = compute_quantities(*table) | {"cost": 2 * table[1] - table[0] / 2}
        assert actual["solution"] != "impossible", texts
        for key in expected.keys() & actual.keys():
            low, high = actual.get(f"{key}_min", -math.inf), actual.get(f"{key}_max", math.inf)
            is_within = actual[key] == "unknown" and low <= float(expected[key]) <= high
            assert is_within or actual[key] == float(expected[key]), (texts, key)


def test_a_link_with_one_datum_leaves_the_example_blank():
    assert solve_link()["specificity"] == 0.85
    assert solve_link(vp=3)["recall"] == solve_link(coste_fp=1)["recall"] == "unknown"


def test_the_copied_solution_has_the_data_the_equation_and_the_metrics():
    response = run_edits(("_export", "solucion"), precision="0.4", vpn="0.95", prevalencia="10 %")
    lines = extract_text(response.export.text)
    assert "Prevalencia = 10 %" in lines
    assert "VP = x 5. FN = Positivos reales − VP = 1 000 − x" in lines
    assert "9 000 − 1.5x = 0.95 · (10 000 − 2.5x) ⇒ 0.875x = 500 ⇒ VP = x ≈ 571.43" in lines
    assert "RV+ = Sensibilidad / (1 − Especificidad) = (4/7) / (1 − 19/21) = 6" in lines


def test_integer_tables_are_listed_and_copied():
    response = run_edits(("_export", "tablas"), **ARTICLE, datos="redondeados")
    assert response.export.text == "VP\tFP\tFN\tVN\n93\t3\t5\t9\n94\t3\t5\t8\n95\t3\t5\t7"
    assert "VP FP FN VN 1 93 3 5 9 2 94 3 5 8 3 95 3 5 7" in extract_text(response.html)


def test_fractional_cells_are_called_expected_and_rounding_is_offered():
    assert "recuentos esperados. Mis datos están redondeados" in extract_text(
        run_link("solver", **ARTICLE).html
    )
    assert "recuentos esperados" not in run("solver").html


def test_a_integer_table_links_to_its_intervals_and_its_kappa():
    html = run("solver").html
    assert "../diagnostico/?vp=90&amp;fp=135&amp;fn=10&amp;vn=765#" in html
    assert "../concordancia/?matriz=90,10%3B135,765&amp;" in html


def test_a_conflict_names_and_flags_only_its_data():
    text = extract_text(run("solver", tasa_fn="20 %").html)
    assert "cumple a la vez Sensibilidad = 90 % y Tasa de falsos negativos = 20 %." in text
    assert "«Tasa de falsos negativos» sería 0.100" in text
    assert text.count("no encaja") == 2


def test_partial_data_name_what_is_fixed_and_what_is_missing():
    text = extract_text(run_link("solver", vp=30, fp=10, fn=60).html)
    assert "ya sabes que Sensibilidad ≈ 0.333, VPP = 0.750 y F1 ≈ 0.462" in text
    assert "Basta con un dato más, como «Total»" in text


def test_an_unused_likelihood_ratio_is_named():
    assert "no cuentan con RV+ = 6" in run_link("solver", rv_positiva=6, exactitud="0.8").html


def test_an_oversized_search_is_refused_and_the_data_stay():
    rates = {"sensibilidad": "1234567/7654321", "especificidad": "7654321/9876543"}
    response = run_link("solver", total=10**9, datos="redondeados", **rates)
    assert "Añade el dato «Positivos reales»" in get_alerts(response)[0]
    assert response.link.items() >= rates.items()


@pytest.mark.parametrize(
    ("quantity", "text", "expected"),
    [
        ("recall", "0.950", "0.0005"),
        ("recall", "95%", "0.005"),
        ("recall", "0'9", "0.05"),
        ("recall", "9.5e-1", "0.005"),
        ("recall", "19 de cada 20", "0"),
        ("lr_positive", "12", "0.5"),
        ("total", "1.000", "0"),
    ],
)
def test_tolerance_is_half_of_the_last_digit(quantity, text, expected):
    assert compute_tolerance(quantity, text) == Fraction(expected)


def test_data_are_added_by_name_with_their_values():
    response = add_data("1.000 personas", "100 enfermos", "recall = 0,9", "TNR del 85 %")
    assert [get_values(response)[cell] for cell in CELLS] == [90, 135, 10, 765]


def test_the_first_added_datum_replaces_only_an_untouched_example():
    edits = ("_query", "especificidad 80 %"), ("_submit", "")
    assert [text for text in run_edits(*edits).link.values() if text] == ["80 %"]
    assert run_edits(("total", "500"), *edits).link["prevalencia"] == "10 %"


def test_an_ambiguous_name_adds_nothing_until_one_match_is_picked():
    response = add_data("positivos 30")
    assert "¿Cuál de estos?" in response.html
    assert "30" not in response.link.values()
    picked = run_edits(("_pick", "predicted_positives"), **response.texts)
    assert (picked.link["avisos"], picked.texts["_query"]) == ("30", "")


def test_a_percentage_of_false_positives_asks_for_its_group():
    response = add_data("falsos positivos 5 %")
    assert get_alerts(response)[0].endswith("¿De qué grupo?")
    assert "De los negativos reales De los que dan positivo Del total" in extract_text(
        response.html
    )
    assert get_values(run_edits(("_convert", "fp fpr"), **response.texts))["specificity"] == 0.95


def test_a_blanked_row_stays_until_it_is_removed():
    assert 'name="precision"' in run_edits(("precision", "")).html
    assert 'name="precision"' not in run_edits(("precision", ""), ("_remove", "precision")).html


def test_stepping_fills_the_table_in_order_and_an_edit_ends_it():
    text = extract_text(run_edits(*[("_step", "1")] * 3).html)
    assert "VP 90 paso 3 FN ? 100 paso 1" in text
    assert "Paso 3 de 8. VP = Sensibilidad · Positivos reales = 0.9 · 100 = 90" in text
    assert "Paso 1 de" not in run_edits(("_step", "1"), ("total", "2000")).html
    backwards = {"precision": "0.4", "vpn": "0.95", "prevalencia": "0.1"}
    text = extract_text(run_edits(*[("_step", "1")] * 5, **backwards).html)
    assert "VP x paso 4 FN 1 000 − x paso 5" in text
