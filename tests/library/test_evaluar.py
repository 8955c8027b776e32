import gc
import json
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import metricas

RNG = np.random.default_rng(1)
Y_TRUE = RNG.integers(2, size=200)
SCORES = RNG.beta(2 + Y_TRUE, 3 - Y_TRUE)
WEIGHTS = RNG.uniform(0.5, 3, size=200)


@pytest.mark.parametrize("column_type", [list, np.array, pd.Series, tuple])
def test_any_column_type_matches_scikit_learn(column_type):
    actual = metricas.evaluar(
        column_type(Y_TRUE),
        puntuacion=column_type(SCORES),
        peso=column_type(WEIGHTS),
        umbral=0.4,
        coste_fn=1.125,
    )
    y_pred = SCORES >= 0.4
    expected = {
        "precision": metrics.precision_score(Y_TRUE, y_pred, sample_weight=WEIGHTS),
        "roc_auc": metrics.roc_auc_score(Y_TRUE, SCORES, sample_weight=WEIGHTS),
        "cost": actual["fp"] + 1.125 * actual["fn"],
    }
    assert {key: actual[key] for key in expected} == pytest.approx(expected)


def test_library_result_equals_cli_json(tmp_path):
    frame = pd.DataFrame(
        {"y": Y_TRUE == 1, "bosque": SCORES, "red": SCORES**2, "centro": Y_TRUE[::-1]}
    )
    frame.to_csv(tmp_path / "d.csv", index=False)
    options = "--real y --puntuacion bosque --puntuacion-b red --grupo centro --objetivo f1 --json"
    command = [sys.executable, "-c", "from calc.cli.main import main; main()", "evaluar"]
    process = subprocess.run([*command, tmp_path / "d.csv", *options.split()], capture_output=True)
    actual = metricas.evaluar(
        frame.y, puntuacion=frame.bosque, puntuacion_b=frame.red, grupo=frame.centro, objetivo="f1"
    )
    assert dict(actual) == json.loads(process.stdout)
    assert "recall_b_low[centro=1]" in actual
    assert "B «red»" in str(actual)


def test_a_probability_for_each_class_in_its_three_forms():
    names = np.array(["gato", "loro", "perro"])
    real = names[RNG.integers(3, size=60)]
    matrix = RNG.dirichlet([1, 1, 1], size=60)
    frame = pd.DataFrame(matrix, columns=names)
    for probabilities in (matrix, frame[names[::-1]], frame.to_dict("list")):
        actual = metricas.evaluar(real, probabilidades=probabilities)
        assert actual["log_loss"] == pytest.approx(metrics.log_loss(real, matrix))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"puntuacion": [0.9, 0.1]}, "uno por caso"),
        ({"puntuacion": [0.9, None, 0.2]}, "Fila 2"),
        ({"puntuacion": [0.9, 0.1, 0.2], "peso": [1, -1, 1]}, "Fila 2"),
        ({"puntuacion": [0.9, 0.1, 0.2], "umbral": float("nan")}, "no es un número"),
        ({"prediccion": [1, 0, 1], "objetivo": "youden"}, "una puntuación"),
        ({"puntuacion": [0.9, 0.1, 0.2], "umbral": [0.5]}, "«umbral» debe ser un número"),
        ({"puntuacion": [0.9, 0.1, 0.2], "prevalencia": 1.5}, "escribir 1.5 %"),
        ({}, "puntuación"),
    ],
)
def test_bad_input_is_a_value_error_with_the_pages_message(arguments, message):
    with pytest.raises(ValueError, match=message):
        metricas.evaluar([1, 0, 1], **arguments)


def test_the_positive_class_is_asked_for_and_an_unknown_keyword_refused():
    with pytest.raises(ValueError, match=r"(?s)clase positiva.*positivo='a'.*positivo='b'"):
        metricas.evaluar(["a", "b"], prediccion=["a", "a"])
    assert metricas.evaluar(["a", "b"], prediccion=["a", "a"], positivo="b")["fn"] == 1
    with pytest.raises(TypeError, match="puntuacion_z"):
        metricas.evaluar([1, 0], puntuacion_z=[1, 0])


def test_it_imports_no_pandas():
    code = "import metricas, sys; print(metricas.evaluar([1, 0], prediccion=[1, 1]), *sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"calc.predictions.evaluation" in loaded and b"pandas" not in loaded


def test_study_keywords_equal_the_selected_rows():
    part = np.repeat(["validación", "prueba"], 100)
    is_test = part == "prueba"
    tuned = metricas.evaluar(Y_TRUE[~is_test], puntuacion=SCORES[~is_test], objetivo="f1")
    actual = metricas.evaluar(
        Y_TRUE, puntuacion=SCORES, objetivo="f1", filtro=is_test, ajuste=~is_test
    )
    y_pred = SCORES[is_test] >= tuned["threshold"]
    assert actual["f1"] == pytest.approx(metrics.f1_score(Y_TRUE[is_test], y_pred))
    opposite = metricas.evaluar(
        Y_TRUE, puntuacion=9 * SCORES, puntuacion_b=-9 * SCORES, sentido_b="bajo"
    )
    assert opposite["roc_auc"] == opposite["roc_auc_b"]


def test_notebook_output_is_short_and_survives_sanitizing():
    html = metricas.evaluar(Y_TRUE, puntuacion=SCORES)._repr_html_()
    unfolded = html.split("<details")[0]
    assert (unfolded.count("<table"), unfolded.count("<img")) == (2, 2)
    assert "Predicho «1»" in unfolded and "curva ROC" in unfolded
    assert unfolded.count("<tr") <= 12
    assert "<style" not in html and "<svg" not in html and "color" not in html


def test_deleting_a_report_frees_its_data():
    y_true, scores = np.tile(Y_TRUE, 500), RNG.random(100_000)
    metricas.evaluar(Y_TRUE, puntuacion=SCORES).html()
    tracemalloc.start()
    report = metricas.evaluar(y_true, puntuacion=scores, puntuacion_b=scores**2, sentido="alto")
    assert report.html() and dict(report)
    del report
    gc.collect()
    retained_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert retained_bytes < 400_000
