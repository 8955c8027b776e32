"""Splits, stacked models and repeated cases, under headers that are on no list."""

import numpy as np
import pytest

from calc.predictions.loading.row_errors import InvalidRowsError
from calc.text.errors import InputError
from tests.support.tables import format_table, get_question, list_answers, load_text


def draw_cases(count, seed=0):
    generator = np.random.default_rng(seed)
    y_true = generator.integers(2, size=count)
    return y_true, generator.beta(2 + 2 * y_true, 4 - 2 * y_true).round(4)


def format_long_table(count=30, shuffle=False, **extra_columns):
    """Two models under the header «variante». The second model's scores are halved."""
    y_true, scores = draw_cases(count)
    columns = {"variante": ["rf"] * count + ["svm"] * count, "real": [*y_true] * 2}
    columns |= {"prob": [*scores, *scores / 2]}
    columns |= {name: [*values] * 2 for name, values in extra_columns.items()}
    order = np.random.default_rng(1).permutation(2 * count) if shuffle else np.arange(2 * count)
    return format_table(**{name: np.array(values)[order] for name, values in columns.items()})


@pytest.mark.parametrize(
    ("header", "values", "expected"),
    [
        ("tipo", ["Entrenamiento", "Validación", "Prueba"], "Prueba"),
        ("x", ["1_Training", "2_Testing"], "2_Testing"),
        ("cohorte", ["derivation", "external"], "external"),
        ("grupo", ["train", "holdout"], "holdout"),
        ("es_entrenamiento", ["sí", "no"], "no"),
        ("is_holdout", [0, 1], "1"),
        ("partition", ["A", "B"], "A"),
    ],
)
@pytest.mark.parametrize("size", [12, 2000])
def test_a_split_raises_a_question_whose_first_answer_is_the_test_rows(
    header, values, expected, size
):
    y_true, scores = draw_cases(size * len(values))
    text = format_table(real=y_true, prob=scores, **{header: np.repeat(values, size)})
    first, *_, separate, pooled = list_answers(get_question(text))
    assert first == {"filtro": f"{header}={expected}"}
    assert load_text(text, **first).dataset.row_count == size
    assert load_text(text, **separate).dataset.groups.role == "split"
    assert load_text(text, **pooled).dataset.row_count == size * len(values)


@pytest.mark.parametrize("has_scores", [False, True])
def test_a_part_without_errors_is_a_split_whatever_its_name(has_scores):
    y_true, scores = draw_cases(200)
    scores[:140] = 0.05 + 0.9 * y_true[:140]
    output = {"prob": scores} if has_scores else {"pred": 1 * (scores > 0.5)}
    text = format_table(real=y_true, lote=["A"] * 140 + ["B"] * 60, **output)
    assert list_answers(get_question(text))[0] == {"filtro": "lote=B"}
    is_hit = (scores > 0.5) == y_true
    text = format_table(real=y_true, pred=1 * (scores > 0.5), acierto=is_hit)
    assert load_text(text).dataset.row_count == 200


def test_a_filter_or_a_group_on_another_column_does_not_hide_a_split():
    y_true, scores = draw_cases(24)
    text = format_table(
        real=y_true, prob=scores, sexo=["H", "M"] * 12, t=np.repeat(["train", "test"], 12)
    )
    assert get_question(text, grupo="sexo").field == "filtro"
    answers = list_answers(get_question(text, filtro="sexo=M"))
    assert answers[0] == {"filtro": "sexo=M;t=test"}
    assert [load_text(text, **answers[index]).dataset.row_count for index in (0, -1)] == [6, 12]


def test_filtered_rows_are_not_validated_and_errors_keep_their_line():
    text = "t,real,prob/train,x,/test,1,0.9/val,1,0.8/test,0,?/val,0,0.3/test,0,0.2"
    with pytest.raises(InvalidRowsError, match=r"Hay 1 fila.*Línea 5"):
        load_text(text, filtro="t=test")
    result = load_text(text, filtro="T=TEST", ajuste="t=val", omitir=True)
    assert result.dataset.tuning.models[0].scores.tolist() == [0.8, 0.3]
    assert result.applied == {"filtro": "t=TEST", "ajuste": "t=val", "sentido": "alto"}
    assert get_question(text, ajuste="t=val").field == "filtro"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"filtro": "t=dev"}, "Hay: «a» y «b»"),
        ({"filtro": "t"}, "split=test"),
        ({"filtro": "u=a"}, "ninguna columna «u»"),
        ({"filtro": "t=a", "ajuste": "t=a"}, "no queda ninguna"),
    ],
)
def test_an_invalid_filter_names_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        load_text("t,real,prob/a,1,0.9/b,0,0.2", **options)


@pytest.mark.parametrize("count", [30, 3000])
@pytest.mark.parametrize("has_identifier", [False, True])
def test_stacked_models_are_paired_by_identifier_or_by_position(count, has_identifier):
    extra = {"archivo": [f"img_{n}.png" for n in range(count)]} if has_identifier else {}
    text = format_long_table(count, shuffle=has_identifier, **extra)
    models, repetitions, separate, distinct = list_answers(get_question(text))
    dataset = load_text(text, **models).dataset
    scores = {model.name: model.scores for model in dataset.models}
    assert (dataset.row_count, dataset.units) == (count, None)
    assert scores["rf"] == pytest.approx(2 * scores["svm"])
    repeated = load_text(text, **repetitions).dataset
    assert (repeated.units.count if has_identifier else repeated.row_count) == count
    assert load_text(text, **separate).dataset.groups.role == "model"
    assert load_text(text, **distinct).dataset.row_count == 2 * count


def test_a_case_that_one_model_lacks_is_invalid_for_all():
    text = format_long_table(id=range(30)) + "/rf,1,0.5,30/rf,0,0.5,31/svm,0,,31"
    with pytest.raises(
        InvalidRowsError, match=r"falta en otro modelo.*error en otro modelo.*vacía"
    ):
        load_text(text, modelo="variante")
    assert load_text(text, modelo="variante", omitir=True).dataset.row_count == 30


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("/rf,1,0.5", "no tienen las mismas filas"), ("/rf,1,0.5/svm,0,0.5", "62 y 63")],
)
def test_models_that_cannot_be_paired_are_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        load_text(format_long_table() + rows, modelo="variante")


def test_a_long_table_may_also_repeat_its_cases():
    text = format_long_table(id=np.arange(30) // 3)
    assert get_question(text, modelo="variante").field == "caso"
    assert load_text(text, modelo="variante", caso="id").dataset.units.count == 10


@pytest.mark.parametrize(
    ("header", "format_value", "has_constant_truth"),
    [
        ("nhc", lambda n: 1000 + 7 * n, True),
        ("animal", "V-{}".format, False),
        ("sujeto", str, False),
    ],
)
@pytest.mark.parametrize("count", [20, 900])
def test_a_repeated_identifier_raises_a_question(header, format_value, has_constant_truth, count):
    generator = np.random.default_rng(0)
    units = generator.permutation(np.repeat(np.arange(count), generator.integers(2, 6, count)))
    y_true, scores = draw_cases(len(units))
    y_true = y_true[units] if has_constant_truth else y_true
    text = format_table(real=y_true, prob=scores, **{header: map(format_value, units)})
    same, independent = list_answers(get_question(text))
    assert load_text(text, **same).dataset.units.count == count
    assert load_text(text, **independent).dataset.units is None


@pytest.mark.parametrize("count", [16, 100, 3000])
@pytest.mark.parametrize("seed", range(4))
def test_ordinary_features_raise_no_question(count, seed):
    generator, (y_true, scores) = np.random.default_rng(seed + 9), draw_cases(count, seed)
    text = format_table(
        id=range(count),
        edad=generator.integers(18, 90, count),
        ingresos=generator.integers(900, 5000, count),
        sexo=generator.choice(["H", "M"], count),
        transporte=generator.choice(["train", "car", "bus", "bike"], count),
        fold=np.arange(count) % 4,
        real=y_true,
        prob=scores,
    )
    assert load_text(text).dataset.groups.role == "fold"


def test_a_group_with_too_many_values_is_mentioned():
    y_true, scores = draw_cases(101)
    result = load_text(format_table(grupo=range(101), real=y_true, prob=scores))
    assert result.notes == ("No se dan cifras por «grupo»: tiene más de 100 valores.",)
