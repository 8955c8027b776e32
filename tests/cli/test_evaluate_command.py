"""The whole path from a file to its metrics, which the page shares."""

import csv
import io
import json
import random

import pytest
from scipy import stats
from sklearn import metrics

from tests.support.site import ROOT


def build_csv(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def get_cells(actual):
    return [actual[name] for name in ("tp", "fp", "fn", "tn")]


def test_two_models_at_any_threshold_match_scikit_learn_and_scipy(run_json):
    rng = random.Random(4)
    y_true = [rng.randrange(2) for _ in range(300)]
    a, b = ([round(rng.betavariate(2 + t, 3 - t), 2) for t in y_true] for _ in "ab")
    labels = [int(score > 0.6) for score in b]
    source = build_csv(y=y_true, a=a, b=b, etiqueta=labels, otra=[int(s >= 0.35) for s in a])
    y_pred_a = [score >= 0.35 for score in a]
    for options, y_pred_b in [
        ("--puntuacion a --umbral 0,35 --puntuacion-b b", [score >= 0.35 for score in b]),
        ("--puntuacion a --umbral 35% --prediccion-b etiqueta", labels),
        ("--prediccion otra --prediccion-b etiqueta", labels),
    ]:
        actual = run_json(source, "--real", "y", *options.split())
        assert get_cells(actual) == list(metrics.confusion_matrix(y_true, y_pred_a).T.ravel()[::-1])
        wins = [x == t for t, x, y in zip(y_true, y_pred_a, y_pred_b, strict=True) if x != y]
        assert actual["mcnemar_p"] == pytest.approx(stats.binomtest(sum(wins), len(wins)).pvalue)
        assert actual["accuracy_b"] == pytest.approx(metrics.accuracy_score(y_true, y_pred_b))


def test_two_multiclass_models(run_json):
    actual = run_json(build_csv(real="aabbcc", pred="aabbca", pred_b="abcbaa"))
    assert (actual["difference"], actual["mcnemar_p"]) == (0.5, 0.25)


def test_f1_is_defined_without_true_positives(run_json):
    actual = run_json(build_csv(real="1110000", pred="0000000"))
    assert (actual["precision"], actual["f1"], actual["mcc"]) == (None, 0, None)


def test_one_class(run_json, run_command):
    scores = [0.1, 0.4, 0.6, 0.3]
    assert run_json(build_csv(real="0000", p=scores))["roc_auc"] is None
    assert "no hay ningún positivo real" in run_command(build_csv(real="0000", p=scores))[1]
    actual = run_json(build_csv(real="0100", p=scores))
    assert (actual["roc_auc"], actual["roc_auc_low"]) == (pytest.approx(2 / 3), None)


def test_a_bad_cell_stops_the_report_until_it_is_skipped(run_json, run_failing, run_command):
    source = build_csv(real="101010", p=["0.2", "0.7", "nan", "0.4", "0.9", "0.1"])
    assert "Línea 4, columna «p»: «nan» no es un número." in run_failing(source)
    actual = run_json(source, "--omitir")
    assert (actual["rows"], actual["skipped_rows"]) == (5, 1)
    assert actual["roc_auc"] == pytest.approx(2 / 3)
    assert "tras omitir 1 fila" in " ".join(run_command(source, "--omitir")[1].split())


def test_all_tied_minimum_cost_thresholds_are_listed(run_command):
    source = build_csv(real="100010", p=[0.9, 0.8, 0.7, 0.6, 0.5, 0.2])
    assert "0.9 y 0.5" in run_command(source, "--coste-fp", "0,1", "--coste-fn", "0.3")[1]


def test_scores_that_are_no_probabilities_have_areas_and_no_threshold(run_command):
    _, output, errors = run_command(build_csv(real="00101", medida=[10, 20, 30, 40, 50]), "--json")
    actual = json.loads(output)
    assert actual["roc_auc"] == pytest.approx(5 / 6)
    assert not {"threshold", "tp", "brier"} & actual.keys()
    assert "da un umbral o un objetivo" in errors


def test_an_area_under_a_half_is_not_flipped(run_command):
    _, output, errors = run_command(build_csv(real="1100", p=[0.1, 0.2, 0.8, 0.9]), "--json")
    assert json.loads(output)["roc_auc"] == 0
    assert "Comprueba la clase positiva" in errors


def test_confidence_column_gets_a_warning(run_command):
    warning = "confianza en la clase predicha"
    assert (
        warning
        in run_command(build_csv(real="1100", pred="1100", p=[0.9, 0.7, 0.8, 0.6]), "--json")[2]
    )
    assert (
        warning
        not in run_command(build_csv(real="1100", pred="1100", p=[0.9, 0.7, 0.2, 0.4]), "--json")[2]
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--real clase", "Hay: «real» y «p». (opción --real)"),
        ("--positivo quizá", "No hay ninguna clase «quizá». ¿Cuál es la positiva?"),
        ("--prediccion p", "elígela como puntuación. (opción --prediccion)"),
        ("--real real --puntuacion real", "ya es la clase real"),
        ("--coste-fn 1.500", "(opción --coste-fn)"),
        ("--umbral medio", "(opción --umbral)"),
    ],
)
def test_a_wrong_option_is_named(run_failing, options, message):
    assert message in run_failing(build_csv(real="101", p=[0.9, 0.2, 0.4]), *options.split())


def test_a_file_that_cannot_be_opened(run_failing, tmp_path):
    assert "No existe" in run_failing(tmp_path / "otro.csv")
    assert "carpeta" in run_failing(tmp_path)


def test_labels_stay_text_in_every_export(run_command):
    labels = ["=1+1", "@a;=b", "<b>|*x*", "\x1b[31m", "-2+3"]
    source = build_csv(real=labels * 2, pred=labels * 2)
    exported = run_command(source, "--csv")[1]
    for delimiter in ",;":
        actual = [c for row in csv.reader(io.StringIO(exported), delimiter=delimiter) for c in row]
        assert not [cell for cell in actual if cell.startswith(tuple("=@+-"))]
    assert "«=1+1»" in exported
    assert r"«&lt;b>\|\*x\*»" in run_command(source, "--markdown")[1]
    assert "\x1b" not in run_command(source)[1]


def test_the_csv_follows_the_conventions_of_the_file(run_command):
    assert "\r\nExactitud;0,5;" in run_command("real;pred\n1;1\n0;1\n", "--csv")[1]


def test_paragraph_states_sample_threshold_and_methods(run_command):
    source = build_csv(real="110100", p=[0.9, 0.8, 0.7, 0.6, 0.3, 0.2])
    text = " ".join(run_command(source, "--umbral", "0.6")[1].split())
    for part in ("n = 6", "positiva fue «1»", "umbral 0.6", "Wilson", "DeLong"):
        assert part in text


SAMPLES = ROOT / "tests/predictions/samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_report_or_its_question(run_command, run_json, name):
    case = EXPECTED[name]
    options = case.get("options", [])
    exit_code, output, errors = run_command(SAMPLES / name, *options, "--json")
    assert (
        exit_code in {"read": [0], "ask": [1], "refuse": [1], "read_or_ask": [0, 1]}[case["must"]]
    )
    assert bool(output) != bool(exit_code) and (output or errors)
    if case["must"] != "refuse":
        actual = (
            run_json(SAMPLES / name, *options, *case["answer"]) if exit_code else json.loads(output)
        )
        assert {key: actual[key] for key in case["right"]} == pytest.approx(case["right"])
