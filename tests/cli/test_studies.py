"""Whole studies from the command line, against R, scikit-learn and dcurves on public data."""

import re
import shlex

import pytest

ASAH = ["--real", "outcome", "--positivo", "Poor"]
TWO_CLASS_EXAMPLE = ["--real", "truth", "--positivo", "Class1", "--puntuacion", "Class1"]


def assert_values(actual, expected):
    assert {key: actual[key] for key in expected} == pytest.approx(expected, abs=1e-6)


def test_three_markers_with_holms_correction(run_json, shared):
    models = ["--puntuacion", "wfns", "--puntuacion-b", "s100b", "--puntuacion-c", "ndka"]
    actual = run_json(shared / "data/asah.csv", *ASAH, *models)
    assert_values(actual, {"delong_p": 0.0271758, "delong_p_c": 0.0051456})
    assert_values(actual, {"delong_p_holm": 0.0271758, "delong_p_holm_c": 0.0102912})
    assert not {"threshold", "tp", "mcnemar_p"} & actual.keys()


@pytest.mark.parametrize(
    ("objective", "threshold", "tp", "fp"),
    [
        ("youden", 0.22, 26, 14),
        ("f1", 0.22, 26, 14),
        ("exhaustividad --meta 0.9", 0.08, 37, 56),
        ("especificidad --meta 90%", 0.44, 16, 7),
        ("precision --meta 0,7", 0.48, 14, 3),
        ("avisos --meta 30", 0.33, 19, 11),
        ("avisos --meta 27%", 0.33, 19, 11),
    ],
)
def test_threshold_by_objective(run_json, shared, objective, threshold, tp, fp):
    options = "--puntuacion", "s100b", "--objetivo", *objective.split()
    actual = run_json(shared / "data/asah.csv", *ASAH, *options)
    assert_values(actual, {"threshold": threshold, "tp": tp, "fp": fp, "flagged": tp + fp})


def test_ratios_match_epir(run_json, shared):
    actual = run_json(shared / "data/asah.csv", *ASAH, "--puntuacion", "s100b", "--umbral", 0.22)
    assert_values(actual, {"lr_positive_low": 1.930236, "lr_negative_high": 0.690298})
    assert_values(actual, {"diagnostic_or": 7.180952, "diagnostic_or_high": 17.017758})


def test_calibration_net_benefit_and_weights(run_json, shared):
    path = shared / "data/two_class_example.csv"
    actual = run_json(path, *TWO_CLASS_EXAMPLE, "--umbral", 0.2)
    assert_values(actual, {"calibration_slope": 0.762414, "calibration_intercept": -0.371541})
    assert_values(actual, {"net_benefit": 0.4535})
    header, *rows = path.read_text().splitlines()
    weighted = [f"{header},w", *(f"{r},{1 if r.startswith('Class1') else 20}" for r in rows)]
    expected = {"precision": 0.185004, "average_precision": 0.668318, "brier": 0.126462}
    assert_values(run_json("\n".join(weighted), *TWO_CLASS_EXAMPLE, "--peso", "w"), expected)
    assert_values(run_json(path, *TWO_CLASS_EXAMPLE, "--prevalencia", "258/5098"), expected)


def test_class_probabilities_and_folds(run_json, shared):
    options = ["--real", "obs", "--probabilidades", "VF,F,M,L", "--grupo", "Resample"]
    actual = run_json(shared / "data/hpc_cv.csv", *options)
    assert_values(actual, {"macro_roc_auc": 0.869264, "log_loss": 0.802137, "brier": 0.421679})
    assert_values(actual, {"top2_accuracy": 0.906547, "accuracy[Resample=Fold01]": 0.726225})
    assert_values(
        actual, {"accuracy_mean": 0.708646, "accuracy_sd": 0.024693, "macro_f1_sd": 0.034642}
    )
    assert actual["recall_low[VF]"] < actual["recall[VF]"] < actual["recall_high[VF]"]


SCORES = "real,prob\n1,0.6123456789012345\n0,0.9\n0,0.5987654321098765\n1,0.3\n0,0.1\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--objetivo precision --meta 0.9", "se puede conseguir es 0.5. (opción --meta)"),
        ("--objetivo precision", "¿Qué valor quieres alcanzar?"),
        ("--meta 0.9", "Solo llevan meta"),
        ("--objetivo f1 --umbral 0.5", "no los dos"),
        ("--umbral 85", "¿Querías escribir 85 %?"),
        ("--prevalencia 1", "mayor que 0 y menor que 1"),
    ],
)
def test_inapplicable_option_is_reported(run_failing, options, message):
    assert message in run_failing(SCORES, *options.split())


def test_only_a_threshold_chosen_on_these_cases_is_optimistic(run_command):
    def is_marked_optimistic(*options):
        return "optimista" in run_command(SCORES, *options)[1]

    assert is_marked_optimistic("--objetivo", "youden")
    assert not is_marked_optimistic("--umbral", "0.3", "--coste-fn", "9")
    assert not is_marked_optimistic("--objetivo", "avisos", "--meta", "2")


def test_the_paragraph_names_the_method_that_was_used(run_command):
    assert "MOVER" not in run_command(SCORES)[1]
    assert "MOVER" in run_command(SCORES, "--prevalencia", "0.1")[1]


def test_thresholds_are_short_and_costs_exact(run_command, run_json):
    options = "--objetivo", "avisos", "--meta", "2", "--coste-fp", "0.0014"
    text = " ".join(run_command(SCORES, *options)[1].split())
    assert "el umbral 0.6," in text and "un coste de 0.0014 por" in text
    assert not re.search(r"\d{8}", text)
    assert run_json(SCORES, *options)["threshold"] == 0.6123456789012345


def test_no_line_of_a_hundred_classes_is_long(run_command):
    rows = "".join(f"clase {n % 100},clase {n * n % 100}\n" for n in range(500))
    assert max(map(len, run_command(f"real,pred\n{rows}")[1].splitlines())) <= 100


@pytest.mark.parametrize("output", [[], ["--markdown"], ["--html"]])
def test_a_decimal_comma_reaches_every_number_but_not_the_readers_text(run_command, output):
    source = SCORES.replace("prob", "prob v1.2")
    text = run_command(source, "--decimal", "coma", "--coste-fn", "2.5", *output)[1]
    text = re.sub(r'<style>.*?</style>|<(?:[^>"]|"[^"]*")*>', " ", text, flags=re.DOTALL)
    assert "v1.2" in text and "0,500" in text
    assert re.findall(r".{9}\d\.\d", text.replace("v1.2", "")) == []


def test_the_html_report_stands_alone_and_holds_no_row(run_command):
    source = "id,real,prob,grupo\n" + "".join(
        f"paciente{n},{n % 2},0.{n * 37 % 89 + 10}7531,<b>{n % 3}\n" for n in range(40)
    )
    page = run_command(f"{source}paciente99,1,secreto,x\n", "--omitir", "--html")[1]
    assert page.count("<svg") == 8
    assert not re.search("<script|<button|<b>0|src=|href=|url\\(|paciente|secreto|7531", page)
    for part in ("Métodos", "Qué se leyó", "Filas omitidas", "&lt;b&gt;0"):
        assert part in page


def test_thresholds_csv_has_every_score(run_command):
    _, first, *rest = (line.split(",") for line in run_command(SCORES, "--cortes")[1].splitlines())
    assert (first[:7], len(rest)) == (["A", "0.9", "1", "0", "1", "2", "2"], 4)


def test_a_question_prints_a_line_that_answers_it(run_failing, run_json):
    source = "a,b c,prob\n1,0,0.9\n0,1,0.2\n1,1,0.7\n0,0,0.4\n"
    lines = [shlex.split(line) for line in run_failing(source).splitlines() if "metricas" in line]
    assert [line[3:5] for line in lines] == [["--real", name] for name in ("a", "b c", "")]
    assert run_json(source, *lines[0][3:])["roc_auc"] == 1


def test_all_invalid_rows_can_be_listed(run_command, run_failing):
    source = "real,prob\n" + "1,0.9\n0,0.1\n" * 20 + "1,x\n0,\n" * 4
    assert "--errores" in run_failing(source)
    listed = run_command(source, "--errores")[1].splitlines()
    assert [line.split(",")[0] for line in listed] == [f"Línea {n}" for n in range(42, 50)]
