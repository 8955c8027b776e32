"""Rules that test the values of unused columns: each asks when it must, and only then."""

import numpy as np
import pytest

from calc.predictions.service import evaluate_arrays
from calc.text.errors import InputError
from tests.support.tables import format_table, get_question, list_answers, load_text


def draw_labels(count, seed=0):
    return np.random.default_rng(seed).integers(2, size=count)


def draw_scores(y_true, separation=1.5, seed=1):
    noise = np.random.default_rng(seed).normal(size=len(y_true))
    return (1 / (1 + np.exp(-separation * (y_true - 0.5) - noise))).round(4)


def format_cases(y_true, **columns):
    return format_table(real=y_true, prob=draw_scores(y_true), **columns)


@pytest.mark.parametrize("count", [40, 2000])
@pytest.mark.parametrize("has_identifier", [False, True])
def test_a_decimal_column_may_name_stacked_models(count, has_identifier):
    extra = {"id": [*range(count)] * 2} if has_identifier else {}
    text = format_cases(np.tile(draw_labels(count), 2), tasa=np.repeat([0.01, 0.3], count), **extra)
    models, *_ = list_answers(get_question(text))
    assert [model.name for model in load_text(text, **models).dataset.models] == ["0.01", "0.3"]
    assert load_text(text, grupo="tasa").dataset.groups.role == "model"


def test_a_second_stacking_column_raises_a_second_question():
    y_true = np.tile(draw_labels(30), 4)
    text = format_cases(y_true, red=np.repeat([*"ab"], 60), texto=np.repeat([*"pqpq"], 30))
    answers = list_answers(get_question(text, modelo="red"))
    datasets = [load_text(text, **{"modelo": "red"} | answer).dataset for answer in answers]
    assert [dataset.row_count for dataset in datasets] == [30, 30, 60, 60]
    assert datasets[2].groups.role == "model"


def test_sorted_labels_are_stacked_models_only_if_the_scores_correlate():
    y_true = np.tile(np.repeat([1, 0], 20), 2)
    columns = {"id": range(80), "centro": np.repeat([*"AB"], 40)}
    assert load_text(format_cases(y_true, **columns)).dataset.row_count == 80
    assert load_text(format_cases(y_true, **columns), grupo="centro").dataset.groups.role == "group"
    assert load_text(format_cases(np.sort(y_true), sexo=[*"HM"] * 40)).dataset.row_count == 80
    scores = draw_scores(y_true[:40])
    text = format_table(real=y_true, prob=[*scores, *scores**2], **columns)
    assert get_question(text).field == "modelo"


def test_a_numeric_code_with_a_constant_truth_is_a_case_unless_it_orders_the_classes():
    codes = np.repeat(np.random.default_rng(2).permutation(np.arange(20, 44)), 4)
    assert get_question(format_cases(np.repeat(draw_labels(24), 4), placa=codes)).field == "caso"
    assert load_text(format_cases(1 * (codes > 30), edad=codes)).dataset.units is None


@pytest.mark.parametrize("options", [{}, {"grupo": "lado"}])
def test_blocks_with_the_same_identifiers_and_other_labels_are_repeated_cases(options):
    text = format_cases(draw_labels(60), paciente=np.arange(60) // 2, lado=[*"DI"] * 30)
    assert get_question(text, **options).field == "caso"


def test_a_group_of_models_does_not_hide_repeated_cases():
    y_true = np.tile(draw_labels(60), 2)
    text = format_cases(y_true, paciente=np.arange(120) % 60 // 3, red=np.repeat([*"ab"], 60))
    assert get_question(text, grupo="red").field == "caso"


@pytest.mark.parametrize("option", ["caso", "grupo", "peso"])
def test_assigning_the_truth_to_another_option_is_refused(option):
    text = format_cases(draw_labels(20), centro=[*"NS"] * 10)
    with pytest.raises(InputError, match="«real» parece la clase real"):
        load_text(text, **{option: "real"})


@pytest.mark.parametrize("has_scores", [False, True])
def test_a_part_with_far_better_performance_may_be_a_split_or_a_subgroup(has_scores):
    y_true, is_fitted = draw_labels(600), np.random.default_rng(3).random(600) < 0.7
    scores = draw_scores(y_true, np.where(is_fitted, 3, 0.8))
    output = {"prob": scores} if has_scores else {"pred": 1 * (scores > 0.5)}
    text = format_table(real=y_true, tanda=np.where(is_fitted, "x", "z"), **output)
    held_out, _, separate, pooled = list_answers(get_question(text))
    assert held_out == {"filtro": "tanda=z"}
    assert load_text(text, **separate).dataset.groups.role == "group"
    assert load_text(text, **pooled).dataset.row_count == 600


@pytest.mark.parametrize("values", [("1", "0"), ("visto", "no visto"), ("known", "unknown")])
@pytest.mark.parametrize("size", [20, 1000])
def test_a_flag_in_two_runs_with_a_holdout_share_may_be_a_split(values, size):
    text = format_cases(draw_labels(5 * size), marca=np.repeat(values, [4 * size, size]))
    assert list_answers(get_question(text))[0] == {"filtro": f"marca={values[1]}"}


@pytest.mark.parametrize("count", [40, 300, 3000])
@pytest.mark.parametrize("seed", range(3))
def test_dates_notes_flags_and_score_bands_raise_no_question(count, seed):
    generator, y_true = np.random.default_rng(seed + 5), draw_labels(count, seed)
    scores = draw_scores(y_true, seed=seed + 20)
    text = format_table(
        fecha=np.datetime64("2024-03-01")
        + np.sort(generator.integers(25, size=count)).astype("m8[D]"),
        nota=generator.choice(["", "falta la prueba", "test en curso", "revisar"], count),
        skin_test=generator.permutation(np.arange(count) % 2),
        banda=np.where(abs(scores - 0.5) > 0.15, "clara", "dudosa"),
        centro=np.repeat([*"AB"], [count * 4 // 5, count // 5]),
        real=y_true,
        prob=scores,
    )
    assert load_text(text).dataset.row_count == count


def test_label_is_the_truth_unless_the_score_separates_another_column_too():
    y_true, generator = draw_labels(200), np.random.default_rng(4)
    columns = {"label": y_true, "score": draw_scores(y_true)}
    columns |= {"edad": generator.integers(18, 90, 200), "zona": generator.choice([*"abc"], 200)}
    assert load_text(format_table(**columns, fuma=draw_labels(200, 7))).columns["real"] == "label"
    rival = y_true ^ (generator.random(200) < 0.1)
    assert get_question(format_table(**columns, biopsia=rival)).field == "real"


def test_a_column_that_reproduces_the_predictions_is_their_score():
    y_true = draw_labels(60)
    scores = draw_scores(y_true)
    text = format_table(real=y_true, pred=1 * (scores > 0.5), margen=(0.5 - scores).round(4))
    result = load_text(text)
    assert (result.columns["puntuacion"], result.applied["sentido"]) == ("margen", "bajo")


def test_a_code_far_above_the_classes_may_mark_missing_labels():
    y_pred = np.arange(40) % 4
    text = format_table(real=[99, 99, *y_pred[2:]], pred=y_pred)
    skip, _ = list_answers(get_question(text))
    assert load_text(text, **skip).dataset.row_count == 38


@pytest.mark.parametrize(
    ("options", "expected"),
    [({"sentido_b": "bajo"}, "el sentido de B"), ({"ordinal": "0,1"}, "el orden de las clases")],
)
def test_an_option_without_effect_is_mentioned(options, expected):
    notes = load_text(format_cases(draw_labels(20)), **options).notes
    assert any(note.startswith(f"No se usa {expected}") for note in notes)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"ordinal": True}, "la lista de las clases"),
        ({"filtro": "split=test"}, "verdadero o falso por fila"),
        ({"ajuste": draw_labels(20) == 1, "objetivo": "youden"}, "en las filas de ajuste"),
    ],
)
def test_a_misused_library_argument_names_its_cause(arguments, cause):
    y_true = draw_labels(20)
    with pytest.raises(InputError, match=cause):
        evaluate_arrays({"real": y_true, "puntuacion": draw_scores(y_true), **arguments})


def test_unnamed_labels_and_their_confidence_are_offered_as_one_model():
    y_true = np.array(["ave", "pez", "rana"] * 10)
    text = format_table(especie=np.sort(y_true), certeza=draw_scores(draw_labels(30)), real=y_true)
    dataset = load_text(text, **list_answers(get_question(text))[-1]).dataset
    assert (len(dataset.models), len(dataset.classes)) == (1, 3)
