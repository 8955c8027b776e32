"""The custom score table of the threshold and curves calculators."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from tests.support.figures import find_svg_texts, find_svgs
from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link

TABLE = "0.7,7,3;0.3,3,7;0.1,3,27"
BOTH_CALCULATORS = pytest.mark.parametrize("name", ["threshold", "curves"])


def find_cell_texts(response):
    inputs = re.findall(r'<input[^>]*name="_celda[^>]*>', response.html)
    return [re.search(r'value="(.*?)"', each)[1] for each in inputs]


counts = st.integers(0, 9) | st.integers(0, 10**9)
scores = st.integers(0, 20).map(lambda step: step / 20) | st.floats(1e-9, 1) | st.integers(-99, 999)


@settings(max_examples=25)
@given(st.lists(st.tuples(scores, counts, counts), max_size=29), scores)
def test_any_table_agrees_with_scikit_learn(rows, threshold):
    rows = [*rows, (threshold, 1, 1)]
    link = {"puntuaciones": ";".join(",".join(map(str, row)) for row in rows), "umbral": threshold}
    truth, score = [1, 0] * len(rows), [row[0] for row in rows for _ in range(2)]
    weights = {"sample_weight": [count for row in rows for count in row[1:]]}
    matrix = metrics.confusion_matrix(truth, [s >= threshold for s in score], **weights)
    response, areas = run_link("threshold", **link), get_values(run_link("curves", **link))
    assert [get_values(response)[cell] for cell in ("tn", "fp", "fn", "tp")] == [*matrix.ravel()]
    assert len(response.html) < 80_000
    assert areas["roc_auc"] == pytest.approx(metrics.roc_auc_score(truth, score, **weights))
    average = metrics.average_precision_score(truth, score, **weights)
    assert areas["average_precision"] == pytest.approx(average)


@BOTH_CALCULATORS
def test_typed_and_pasted_decimal_commas_equal_the_linked_table(name):
    expected = get_values(run_link(name, puntuaciones=TABLE))
    rows = [row.split(",") for row in TABLE.split(";")] + [[""] * 3]
    typing = [
        (f"_celda-{i}-{j}", cell.replace(".", ","))
        for i, row in enumerate(rows)
        for j, cell in enumerate(row)
    ]
    pastes = ["0,7\t7\t3\r\n0,3\t3\t7\r\n0,1\t3\t27\r\n", "0,7;7;3\n0,3;3;7\n0,1;3;27"]
    for edits in (typing, *([("_paste", block)] for block in pastes)):
        response = run(name, edits)
        assert get_values(response) == get_values(run_link(name, **response.link)) == expected
        assert find_cell_texts(response) == [
            "0,7",
            "7",
            "3",
            "0,3",
            "3",
            "7",
            "0,1",
            "3",
            "27",
            "",
            "",
            "",
        ]


@BOTH_CALCULATORS
@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("0,7,7,3", "La fila 1 debe tener 3 valores"),
        ("0.7,7,3;0.3,,7", "Fila 2, positivos. Falta este valor"),
        ("0.7,7,3;,,;0.3,1,-7", "Fila 3, negativos. Un recuento no puede ser negativo"),
        ("1e16,7,3", "entre −10¹⁵ y 10¹⁵"),
        ("1.500,7,3;950,1,9", "Escribe 1500 si son miles"),
        ("<b>,7,3", "«<b>»"),
        ("0.7,7.5,3", "tiene decimales"),
        ("0.7,1000000001,3", "el máximo es 10⁹"),
        ("0.7,7,0", "al menos un caso positivo y uno negativo"),
        (",,", "al menos un caso"),
        ("0.7,7,3;" * 31, "Caben 30 filas"),
    ],
)
def test_invalid_table_reports_its_error_and_keeps_its_text(name, table, cause):
    response = run_link(name, puntuaciones=table)
    (message,) = get_alerts(response)
    assert cause in message
    assert (get_values(response), response.texts["puntuaciones"]) == ({}, table)
    assert "<b>,7" not in response.html


def test_a_refused_paste_leaves_the_table_as_it_was():
    response = run("threshold", [("_paste", "1\t2\n3\t4\t5")], puntuaciones=TABLE)
    assert "No se ha pegado" in get_alerts(response)[0]
    assert response.texts["puntuaciones"] == TABLE


def test_selecting_an_example_preserves_the_custom_table():
    select_examples = [("datos", "suave"), ("datos", "tabla")]
    assert "0.7" not in str(run("threshold", select_examples, puntuaciones=TABLE).link)
    back = run("threshold", [*select_examples, ("datos", "propia")], puntuaciones=TABLE)
    assert (back.link["puntuaciones"], get_values(back)["tp"]) == (TABLE, 7)


def test_a_score_of_one_is_flagged_at_one_and_not_at_never():
    table = {"puntuaciones": "1,2,1;0,1,5", "umbral": "1"}
    assert get_values(run_link("threshold", **table))["tp"] == 2
    never = run("threshold", [("_corte", "subir")], **table)
    assert (never.texts["umbral"], get_values(never)["tp"]) == ("nunca", 0)


@BOTH_CALCULATORS
def test_the_classes_have_the_readers_names_and_never_the_examples(name):
    assert not re.search("[Ff]raude|egítima", extract_text(run_link(name, puntuaciones=TABLE).html))
    named = run_link(name, puntuaciones=TABLE, clases="<Rota>,Sana")
    assert "Puntuación <Rota> Sana" in extract_text(named.html)
    assert name == "curves" or "<Rota>" in find_svg_texts(find_svgs(named.html)[0])


@BOTH_CALCULATORS
@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (0, "0.9,5,1;0.8,1,4"),
        (1, "0.7,7,3;0.9,5,1;0.8,1,4"),
        (3, f"{TABLE};0.9,5,1;0.8,1,4"),
    ],
)
def test_paste_starts_at_its_row_and_can_be_undone(name, row, expected):
    paste = f"_paste-{row}", "Puntuación\tPositivos\tNegativos\n0.9\t5\t1\n0.8\t1\t4"
    start = run_link(name, puntuaciones=TABLE, clases="rota,sana", umbral="0.3")
    pasted = run(name, [paste], **start.texts)
    assert pasted.link["puntuaciones"] == expected
    assert pasted.link.get("clases") == ("rota,sana" if row else None)
    assert "Deshacer" in extract_text(pasted.html)
    assert run(name, [paste, ("_deshacer", "")], **start.texts).texts == start.texts


def test_paste_keeps_the_rows_below_it_and_respects_the_row_limit():
    pasted = run("threshold", [("_paste-1", "0.5\t1\t1")], puntuaciones=TABLE)
    assert pasted.texts["puntuaciones"] == "0.7,7,3;0.5,1,1;0.1,3,27"
    refused = run("threshold", [("_paste-3", "0.5\t1\t1\n" * 28)], puntuaciones=TABLE)
    assert "Caben 30 filas" in get_alerts(refused)[0]
    assert refused.texts["puntuaciones"] == TABLE


@BOTH_CALCULATORS
def test_case_list_with_unknown_labels_waits_for_the_positive_class(name):
    edits = [("_lista", "3 <b>\n12,5 se va\n8 <b>"), ("_usar", "")]
    question_response = run(name, edits)
    assert get_alerts(question_response) == ["¿Cuál es la clase positiva?"]
    assert "«<b>»" in extract_text(question_response.html)
    assert question_response.link == run(name).link == run(name, [*edits, ("_positiva", "")]).link
    answered = run(name, [*edits, ("_positiva", "1")])
    assert (answered.link["clases"], get_alerts(answered)) == ("se va,<b>", [])
    assert get_values(answered)["precision"] == 1 / 2


@BOTH_CALCULATORS
def test_threshold_follows_the_scale_of_the_scores(name):
    paste = "_paste-0", "140\t5\t1\n120\t3\t2\n-90\t1\t8"
    pasted = run(name, [paste])
    assert get_values(pasted) == get_values(run_link(name, **pasted.link))
    assert get_values(pasted)["precision"] == 8 / 11
    assert 'placeholder="120"' in pasted.html
    assert not re.search(r"costumbre|teórico|0\.5\b", extract_text(pasted.html))
    slider = "_umbral-casos" if name == "threshold" else "_umbral-barra"
    assert get_values(run(name, [paste, (slider, "0")]))["precision"] == 9 / 20
    assert run(name, [paste, ("umbral", "130"), ("datos", "tabla")]).texts["umbral"] == "0.5"
    assert run(name, [paste, ("umbral", "130"), ("_celda-2-0", "9")]).texts["umbral"] == "130"


def test_threshold_that_could_be_thousands_is_refused():
    table = "1500,5,1;900,1,8"
    assert "dos formas" in get_alerts(run_link("threshold", puntuaciones=table, umbral="1.200"))[0]
    assert get_values(run_link("threshold", puntuaciones=table, umbral="1200"))["tp"] == 5


def test_link_field_shows_decimal_commas_as_points():
    response = run("threshold", [("_paste", "0,7\t7\t3\n0,3\t3\t7")])
    assert 'value="0.7,7,3;0.3,3,7"' in response.html
    assert "，" not in response.html
