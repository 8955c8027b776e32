"""A matrix pasted into each calculator's grid."""

import json

import pytest

from tests.support.rendered import extract_text, get_alerts, get_values, run
from tests.support.site import ROOT

# Each holds 50 and 40 hits, 3 false alarms and 7 misses.
PRINTED = sorted((ROOT / "tests/parsing/matrices").iterdir())
CASE_DIRECTORY = ROOT / "tests/parsing/cases"
CASES = json.loads((CASE_DIRECTORY / "expected.json").read_text("utf-8"))
POSITIVES = ("yes", "sí", "Enfermo", "Perro")
AMBIGUOUS = "     grupo\nknn   no yes\n  no  50   7\n  yes  3  40"
BINARY_CALCULATORS = ("confusion", "diagnosis", "intervals", "practice")


def get_counts(response):
    return [int(response.texts[name]) for name in ("vp", "fp", "fn", "vn")]


@pytest.mark.parametrize("path", PRINTED, ids=lambda path: path.stem)
def test_printed_matrix_gives_the_same_counts_in_both_lessons(path):
    edits = [("_paste", path.read_text("utf-8"))]
    if path.stem == "sum_sign":
        edits.append(("_real", "rows"))
    response = run("multiclass", edits)
    actual = [get_values(response)[key] for key in ("accuracy", "macro_precision", "macro_recall")]
    assert actual == pytest.approx([0.9, 0.9037127702978376, 0.8972300281011643])
    names = response.link["clases"].split(",")
    [index] = [index for index, name in enumerate(names) if name in POSITIVES]
    binary = run("confusion", [*edits, *[("_positive", str(index))] * ("Perro" in names)])
    assert get_counts(binary) == [40, 3, 7, 50]
    assert binary.link["clases"] == f"{names[index]},{names[1 - index]}"


@pytest.mark.parametrize("filename", CASES)
def test_reported_case_gives_its_expected_values(filename):
    edits = [("_paste", (CASE_DIRECTORY / filename).read_text("utf-8"))]
    if CASES[filename]["may_ask"]:
        assert get_values(run("multiclass", edits)) == get_values(run("confusion", edits)) == {}
        edits.append(("_real", "columns"))
    tp, fp, fn, tn = get_counts(binary := run("confusion", edits))
    assert binary.state == "ready"
    binary_values = {
        "accuracy": (tp + tn) / (tp + fp + fn + tn),
        "macro_precision": (tp / (tp + fp) + tn / (tn + fn)) / 2,
        "macro_recall": (tp / (tp + fn) + tn / (tn + fp)) / 2,
    }
    expected = CASES[filename]["expected"]
    for values in (get_values(run("multiclass", edits)), binary_values):
        assert {key: values[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "texts", "positive_index", "expected"),
    [
        ("confusion", {}, 0, [90, 10, 30, 170]),
        ("confusion", {"orden": "clinico"}, 0, [90, 30, 10, 170]),
        ("confusion", {"orden": "sklearn"}, 1, [170, 30, 10, 90]),
        ("diagnosis", {}, 0, [90, 30, 10, 170]),
        ("diagnosis", {}, 1, [170, 10, 30, 90]),
        ("intervals", {}, 0, [90, 10, 30, 170]),
        ("practice", {}, 0, [90, 10, 30, 170]),
    ],
)
def test_bare_counts_follow_the_layout_on_screen(name, texts, positive_index, expected):
    edits = [("_paste", "90\t30\n10\t170"), ("_positive", str(positive_index))]
    response = run(name, edits, clases="Gripe,Otra", **texts)
    assert (response.state, get_counts(response)) == ("ready", expected)
    assert response.texts["clases"] == ""


@pytest.mark.parametrize("name", BINARY_CALCULATORS)
def test_array_answered_as_scikit_learn_has_true_classes_in_rows(name):
    pending = run(name, [("_paste", "[[347  10]\n [ 21 191]]")])
    assert get_alerts(pending) == ["¿Cuál es la clase positiva?"]
    assert (get_values(pending), pending.link) == ({}, None)
    assert "La segunda, como en scikit-learn" in extract_text(pending.html)
    assert get_counts(run(name, [("_positive", "1")], **pending.texts)) == [191, 10, 21, 347]
    transposed = run(name, [("_real", "columns"), ("_positive", "0")], **pending.texts)
    assert get_counts(transposed) == [347, 10, 21, 191]
    assert run(name, [("_discard", "")], **pending.texts).html == run(name).html


def test_pasted_matrix_becomes_the_teachers_exercise():
    pasted = run("practice", [("_paste", "90\t30\n10\t170"), ("_positive", "0")])
    typed = run("practice", [("vp", "90"), ("fn", "30"), ("fp", "10"), ("vn", "170")])
    assert pasted.html == typed.html


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("70\t9\n2\t19", [("_positive", "0")]),
        ("\tB acierta\tB falla\nA acierta\t70\t9\nA falla\t2\t19", [("_positive", "0")]),
        ("ok_a  False  True\nok_b\nFalse  19  9\nTrue  2  70", []),
        ("svm \\ bosque\tno\tsí\nno\t19\t9\nsí\t2\t70", [("_real", "columns")]),
    ],
)
def test_paired_table_takes_a_matrix(text, answers):
    response = run("comparison", [("_paste", text), *answers])
    counts = [response.texts[name] for name in ("ambos", "solo_a", "solo_b", "ninguno")]
    assert (response.state, counts) == ("ready", ["70", "9", "2", "19"])


@pytest.mark.parametrize("name", ["confusion", "multiclass"])
def test_ambiguous_headers_give_a_question_and_no_result(name):
    pending = run(name, [("_paste", AMBIGUOUS)])
    assert (get_values(pending), get_alerts(pending)[0][:26]) == ({}, "¿Dónde está la clase real?")
    assert "En las filas: «knn» En las columnas: «grupo»" in extract_text(pending.html)
    answers = [("_real", "columns"), ("clase", "yes")]
    assert get_values(run(name, answers, **pending.texts))["recall"] == 40 / 47


def test_caret_declared_positive_class_is_used():
    text = "Reference\nPrediction no yes\n no 50 7\n yes 3 40\n\n 'Positive' Class : no  \n"
    assert get_counts(run("confusion", [("_paste", text)])) == [50, 7, 3, 40]


@pytest.mark.parametrize("name", BINARY_CALCULATORS)
def test_unusable_paste_reports_the_cause_and_keeps_the_counts(name):
    counts = {"vp": 9, "fp": 2, "fn": 4, "vn": 86}
    ragged = run(name, [("_paste", "1\t2\n3")], **counts)
    assert (get_values(ragged), get_counts(ragged)) == ({}, [9, 2, 4, 86])
    assert "La fila 2 tiene 1 valor" in get_alerts(ragged)[0]
    assert run(name, [("fp", "3")], **ragged.texts).state == "ready"
    larger = run(name, [("_paste", "1 2 3\n4 5 6\n7 8 9")])
    assert get_alerts(larger) == ["Esta matriz tiene 3 clases, y aquí caben dos."]
    assert "multiclase/?matriz=1%202%203%0A" in larger.html
