"""The array API: lists, NumPy, pandas, Polars, Arrow and SciPy inputs."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from calc.predictions.loading.row_errors import InvalidRowsError
from calc.predictions.service import evaluate_arrays
from calc.predictions.tables.arrays import widen_floats
from calc.text.errors import InputError
from tests.support.tables import convert_to_lists

CLASSES = ["gato", "loro", "perro"]
Y_TRUE = CLASSES * 6
PROBABILITIES = np.tile(0.1 + 0.7 * np.eye(3), (6, 1))


def load_arrays(**arguments):
    return evaluate_arrays(arguments).report.dataset


def is_perfect(dataset):
    return (dataset.y_true == dataset.models[0].labels).all()


@pytest.mark.parametrize(
    "convert",
    [list, tuple, iter, np.array, pd.Series, pl.Series, pa.array, lambda v: list(np.array(v))],
)
def test_any_sequence_keeps_every_digit(convert):
    generator = np.random.default_rng(0)
    y_true, scores = (generator.random(500) < 0.3).tolist(), generator.normal(size=500).tolist()
    dataset = load_arrays(real=convert(y_true), puntuacion=convert(scores))
    assert (dataset.y_true.tolist(), dataset.models[0].scores.tolist()) == (y_true, scores)


@pytest.mark.parametrize(
    "column",
    [
        [1, None, 0],
        [1.0, np.nan, 0.0],
        ["1", np.nan, "0"],
        pd.Series([1, None, 0], dtype="Int64"),
        pl.Series([1, None, 0]),
        pa.array(["1", None, "0"]),
        np.ma.array([1, 1, 0], mask=[0, 1, 0]),
    ],
)
@pytest.mark.parametrize("argument", ["prediccion", "puntuacion"])
def test_a_missing_value_is_a_blank_cell_in_a_row_numbered_from_1(column, argument):
    with pytest.raises(
        InvalidRowsError, match=f"Fila 2, columna «{argument}»: la celda está vacía"
    ):
        load_arrays(real=[1, 0, 0], **{argument: column})


@pytest.mark.parametrize("scores", [[0.9, 0.4, 0.6], [90, 40, 60], [2, -1, 0.5]])
def test_the_name_of_a_series_does_not_change_its_reading(scores):
    names = ("probabilidad", "logit", "x", "prob_0")
    models = [
        load_arrays(real=[1, 0, 0], puntuacion=pd.Series(scores, name=n)).models[0] for n in names
    ]
    assert tuple(model.name for model in models) == names
    assert all(convert_to_lists(model[1:]) == convert_to_lists(models[0][1:]) for model in models)


def test_keras_shapes():
    one_hot = np.tile(np.eye(3), (6, 1))
    assert is_perfect(load_arrays(real=one_hot, probabilidades=PROBABILITIES))
    assert is_perfect(load_arrays(real=one_hot, puntuacion=PROBABILITIES.tolist()))
    [model] = load_arrays(real=[1, 0, 0], puntuacion=PROBABILITIES[:3, :1]).models
    assert model.scores.tolist() == PROBABILITIES[:3, 0].tolist()


@pytest.mark.parametrize("labels", [["Sí", "no"], ["1", "2", "10"], [1, 2, 10], [True, False]])
@pytest.mark.parametrize("convert", [np.array, iter])
def test_unnamed_probabilities_follow_the_order_of_scikit_learn(labels, convert):
    y_true, features = labels * 4, np.tile(np.eye(len(labels)), (4, 1))
    probabilities = LogisticRegression().fit(features, y_true).predict_proba(features)
    run = evaluate_arrays({"real": convert(y_true), "probabilidades": probabilities})
    assert run.report.models[0]["accuracy"].estimate.value == 1


@pytest.mark.parametrize("build_frame", [dict, pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("prefix", ["", "prob_"])
def test_the_column_names_of_any_frame_are_its_classes(build_frame, prefix):
    frame = build_frame({prefix + CLASSES[index]: PROBABILITIES[:, index] for index in (2, 0, 1)})
    assert is_perfect(load_arrays(real=Y_TRUE, probabilidades=frame))


@pytest.mark.parametrize("convert", [np.array, pd.DataFrame, pl.DataFrame])
def test_unnamed_probabilities_in_another_order_are_refused_with_the_call_to_write(convert):
    with pytest.raises(InputError, match=r"dict\(zip\(\['perro', 'gato', 'loro'\], matriz.T"):
        load_arrays(real=Y_TRUE, probabilidades=convert(PROBABILITIES[:, [2, 0, 1]]))


def test_the_class_order_of_a_random_model_is_accepted():
    generator = np.random.default_rng(0)
    for class_count in (2, 3, 10) * 10:
        probabilities = generator.dirichlet(np.ones(class_count), size=40)
        dataset = load_arrays(real=np.arange(40) % class_count, probabilidades=probabilities)
        assert dataset.row_count == 40


def test_an_index_in_another_order_is_refused_with_the_call_to_write():
    y_true, scores = pd.Series([1, 0, 0]), pd.Series([0.9, 0.1, 0.2])
    with pytest.raises(InputError, match=r"puntuacion=puntuacion.loc\[real.index\]"):
        load_arrays(real=y_true, puntuacion=scores.sort_values())
    assert load_arrays(real=y_true.set_axis([7, 3, 5]), puntuacion=scores).row_count == 3


@pytest.mark.parametrize(
    "y_true",
    [
        [[1, 1], [0, 1]],
        sparse.csr_array([[1, 1], [0, 1]]),
        [["a", "b"], ["a"]],
        [{"a"}, {"a", "b"}],
    ],
)
def test_multilabel_arrays_are_refused(y_true):
    with pytest.raises(InputError, match="varias etiquetas"):
        load_arrays(real=y_true, prediccion=y_true)


@pytest.mark.parametrize(
    "convert", [np.array, list, pd.Series, pd.DataFrame, lambda v: pd.Series(v, dtype="Float32")]
)
@pytest.mark.parametrize("threshold", [0.7, np.float32(0.7), np.float32(0.1)])
def test_float32_is_compared_as_the_number_that_it_prints(convert, threshold):
    scores = convert(np.array([threshold, 0.9, 0.01, 0.02], "f4"))
    y_true = pd.DataFrame({"y": [1, 1, 0, 0]})
    run = evaluate_arrays({"real": y_true, "puntuacion": scores, "umbral": threshold})
    assert run.report.models[0]["recall"].estimate.value == 1


@given(st.lists(st.floats(2**-30, 2**20, width=32), min_size=1))
def test_widened_floats_equal_their_printed_form(values):
    narrow = np.array(values, dtype=np.float32)
    assert widen_floats(narrow) == pytest.approx(narrow.astype(str).astype(float), rel=2e-7)
    assert (widen_floats(narrow).astype(np.float32) == narrow).all()


def test_masks_select_the_evaluated_and_the_tuning_rows():
    split = np.array(["train", "train", "val", "val", "test", "test"])
    dataset = load_arrays(
        real=[1, 0] * 3,
        puntuacion=[None, None, 0.7, 0.3, 0.6, 0.4],
        filtro=split == "test",
        ajuste=split == "val",
        objetivo="youden",
    )
    assert dataset.models[0].scores.tolist() == [0.6, 0.4]
    assert dataset.tuning.models[0].scores.tolist() == [0.7, 0.3]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"prediccion": [1]}, "«real» tiene 2 valores y «prediccion» tiene 1"),
        ({"prediccion": "ab"}, "una lista"),
        ({"prediccion": 3}, "una lista"),
        ({"prediccion": [[0.2, 0.8], [0.6, 0.4]]}, "matriz de 2 × 2.*«probabilidades»"),
        ({"probabilidades": [0.2, 0.8]}, "«puntuacion»"),
        ({"prediccion": [1, 0], "filtro": ["a", "b"]}, "True o False"),
        ({"prediccion": [None, None]}, "está vacía"),
    ],
)
def test_an_invalid_argument_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        load_arrays(real=[1, 0], **arguments)
