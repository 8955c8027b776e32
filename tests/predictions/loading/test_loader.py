"""Labels, invalid rows, weights and frequencies. A slash stands for a line break."""

import pandas as pd
import pytest

from calc.predictions.loading.row_errors import InvalidRowsError
from calc.text.errors import InputError
from tests.support.tables import convert_to_lists, get_question, load_text

THREE_CLASSES = "real,p_a,p_b,p_c/a,0.7,0.2,0.1/b,0.5,0.3,0.2/c,0.1,0.1,0.8"


def test_probabilities_that_do_not_add_up_or_miss_a_class_are_named():
    with pytest.raises(InvalidRowsError, match="Línea 5: las probabilidades no suman 1"):
        load_text(f"{THREE_CLASSES}/a,0.7,0.2,0.2")
    with pytest.raises(InvalidRowsError, match="Línea 5, columna «real»: «d» no tiene columna"):
        load_text(f"{THREE_CLASSES}/d,0.7,0.2,0.1")
    with pytest.raises(InputError, match="En la mayoría de las filas"):
        load_text(THREE_CLASSES, probabilidades="p_a,p_b")
    assert not load_text(f"{THREE_CLASSES}/a,0.33,0.33,0.33").skipped_row_count


def test_confidence_among_several_classes_is_no_probability_of_one():
    with pytest.raises(InputError, match="es la confianza en la clase predicha"):
        load_text("real,pred,p/a,a,0.5/b,c,0.9/c,b,0.7", "a", resto=True)


def test_weights_and_groups_follow_the_rows_that_count():
    text = "real,p,w,centro/1,0.9,2,Sur/0,0.2,-1,Este/0,0.3,,Sur/0,0.4,0.5,/1,0.8,1,Norte"
    options = {"puntuacion": "p", "peso": "w", "grupo": "centro"}
    with pytest.raises(InvalidRowsError, match=r"«-1» es un peso negativo.*está vacía"):
        load_text(text, **options)
    dataset = load_text(text, omitir=True, **options).dataset
    assert list(dataset.weights) == [2, 0.5, 1]
    assert convert_to_lists(dataset.groups) == [
        "centro",
        ["Norte", "Sur", "(sin dato)"],
        [1, 2, 0],
        2,
        "group",
    ]
    with pytest.raises(InputError, match="Todos los pesos"):
        load_text("real,p,w/1,0.9,0/0,0.2,0", peso="w")


@pytest.mark.parametrize(
    ("yes", "no"),
    [("1", "0"), ("1", "-1"), ("Sí", "No"), ("S", "N"), ("enfermo", "sano"), ("spam", "no spam")],
)
def test_convention_gives_the_positive_class_in_any_order(yes, no):
    assert load_text(f"real;pred/{yes};{no}/{no};{no}").dataset.classes == (no, yes)
    assert load_text(f"real;pred/{no};{no}/{yes};{no}").dataset.classes == (no, yes)


@pytest.mark.parametrize(
    ("text", "merged"),
    [
        ("real;pred/Sí; SI /no;sí./NO ;No", "«Sí», «SI» y «sí.»"),
        ("real;pred/1,0;1/0;1E+00/0.00;0", ""),
        ("real;pred/TRUE;1/FALSE;1/FALSE;0", "«TRUE» y «1»"),
        ("real;pred/S;s/N;S/n;N", "«S» y «s»"),
    ],
)
def test_spellings_of_one_label_are_one_class_and_the_report_says_so(text, merged):
    result = load_text(text)
    assert (result.dataset.y_true.tolist(), result.dataset.models[0].labels.tolist()) == (
        [1, 0, 0],
        [1, 1, 0],
    )
    assert merged in result.notes[0] if merged else not result.notes


@pytest.mark.parametrize(
    ("text", "positive", "detail"),
    [
        ("real,pred/1,1/NA,0/0,0", "", "Línea 3, columna «real»: «NA» parece un dato ausente"),
        ("real,p/1,0.9/NA,0.1/1,0.2", "", "Línea 3, columna «real»: «NA»"),
        ("real,p/1,0.9/2,0.1/0,0.2", "", "Línea 3, columna «real»: «2» es una tercera clase"),
        ("real,pred/a,a/b,c/b,b", "a", "Línea 3, columna «pred»: «c» no es una clase"),
        ("real,pred/a,a/b,b//c,", "a", "Línea 5, columna «pred»: la celda está vacía"),
        ("real,pred/1,1/0,0/Nota,", "", "Línea 4, columna «pred»"),
        ("real,pred/1,1/0,0/Total,3", "", "Línea 4: parece una fila de totales"),
        ("real,pred/1,1/0,#¡REF!/0,0", "", "Línea 3, columna «pred»: «#¡REF!» no es una clase"),
        ("real,pred/1,1/real,pred/0,0", "", "Línea 3: repite la cabecera"),
        ("real,p/1,0.9/0,0,5/0,0.2", "", "Línea 3: tiene más celdas"),
        ('real,p,nota/1,0.9,"a/b"/0,x,c/0,0.2,d', "", "Fila 3, columna «p»: «x» no es un número"),
    ],
)
def test_an_invalid_row_is_named_and_only_skipped_on_request(text, positive, detail):
    with pytest.raises(InvalidRowsError) as raised:
        load_text(text, positive)
    assert raised.value.details[0].startswith(detail)
    result = load_text(text, positive, omitir=True)
    assert (len(result.dataset.y_true), result.skipped_row_count, result.dataset.is_binary) == (
        2,
        1,
        True,
    )


def test_every_invalid_row_is_listed_and_counted_by_class():
    result = load_text("real,p" + "/1,0.9/1,/0,0.2/0,0.3/0,NA/,0.5" * 9000, omitir=True)
    assert result.notes == (
        "Se han omitido 27\u202f000 filas: 9\u202f000 de la clase «0», 9\u202f000 de la clase «1» "
        "y 9\u202f000 sin clase real conocida.",
    )
    lines = [int(text.split()[1].rstrip(",")) for text in result.skipped_rows]
    assert lines == [6 * block + line for block in range(9000) for line in (3, 6, 7)]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("real,p" + "/1,0.9/0,/1,0.3" * 3, "las de la clase «0»"),
        ("real,p/1,/0,0.2/0,0.3", "las de la clase «1»"),
        ("real,p/1,0.9/0,0.2/2,0.3/2,0.4", "las de la clase «2»"),
        ("real,pred/a,a/b,c/c,", "las de la clase «c»"),
        ("real,p_a,p_b/a,0.9,0.1/b,0.2,0.8/c,0.5,0.5/c,0.4,0.6", "las de la clase «c»"),
        ("real,pred" + "/1,1/0,0/1,0,+/0,0" * 3, "los fallos del modelo"),
    ],
)
def test_errors_that_follow_the_class_or_the_outcome_cannot_be_skipped(text, pattern):
    with pytest.raises(InvalidRowsError, match=pattern) as raised:
        load_text(text, "a" * ("p_a" in text), omitir=True)
    assert not raised.value.can_skip


def test_a_prediction_of_none_can_count_as_a_miss():
    text = "real,pred/1,none/0,none/1,1/0,0"
    with pytest.raises(InvalidRowsError) as raised:
        load_text(text)
    assert raised.value.one_vs_rest_effect == "contar como fallo cada predicción «none»"
    assert load_text(text, resto=True).dataset.models[0].labels.tolist() == [0, 1, 1, 0]


def test_one_class_against_the_rest_must_be_asked_for():
    result = load_text("real,pred/a,a/b,c/c,a", "a", resto=True)
    assert (result.dataset.models[0].labels.tolist(), result.classes) == (
        [1, 0, 1],
        ("a", "b", "c"),
    )
    with pytest.raises(InvalidRowsError, match=r"Hay 1 fila.*«NA»"):
        load_text("real,p/sí,0.9/no,0.1/quizá,0.5/NA,0.3", resto=True)


def test_three_numbered_classes_stay_apart_and_in_order():
    assert load_text("real,pred" + "/1,1/0,0/-1,-1" * 4).dataset.classes == ("-1", "0", "1")
    assert load_text("real,pred/10,9/9,2/2,2").dataset.classes == ("2", "9", "10")


def test_the_limits_of_classes_and_of_groups():
    rows = [f"c{number},c{number},1" for number in range(101)]
    assert len(load_text("/".join(["real,pred,x", *rows[:100]])).dataset.classes) == 100
    with pytest.raises(InputError, match="máximo de clases"):
        load_text("/".join(["real,pred,x", *rows]))
    with pytest.raises(InputError, match="máximo de grupos"):
        load_text(
            "/".join(["centro,real,pred", *(f"c{n},1,1" for n in range(101))]), grupo="centro"
        )


def test_predictions_in_other_words_are_not_all_counted_as_errors():
    with pytest.raises(InputError, match="no comparten ninguna etiqueta"):
        load_text("real,pred/gato,0/perro,1")


Y_TRUE, Y_PRED = [1, 0, 0, 1, 0, 1], [1, 1, 0, 0, 1, 1]


def test_a_first_line_of_0_and_1_is_an_invalid_row():
    text = pd.DataFrame(zip(Y_TRUE, Y_PRED, strict=True)).to_csv(index=False)
    with pytest.raises(InvalidRowsError, match="Línea 1: puede ser la cabecera"):
        load_text(text, real="Columna 1")
    assert list(load_text(text, real="Columna 1", omitir=True).dataset.y_true.tolist()) == Y_TRUE


@pytest.mark.parametrize(("dtype", "index"), [(int, True), (float, True), (float, False)])
def test_under_numbered_columns_a_false_positive_is_no_repeated_header(dtype, index):
    frame = pd.DataFrame(zip(Y_TRUE, Y_PRED, strict=True), dtype=dtype)
    dataset = load_text(frame.to_csv(index=index), real="0").dataset
    assert (list(dataset.y_true), list(dataset.models[0].labels)) == (Y_TRUE, Y_PRED)


def test_sums_with_no_heading_are_no_third_class():
    with pytest.raises(InvalidRowsError, match="Línea 7: parece una fila de totales"):
        load_text("real,pred/1,1/0,1/1,0/0,0/1,1/3,3")
    assert len(load_text("real,pred/0,0/1,1/1,0/2,2").classes) == 3


def test_a_table_of_frequencies_gives_the_cases_of_its_repeated_rows():
    rows = {"A,1,0.9": 3, "A,0,0.6": 0, "B,0,0.2": 4, "B,1,0.4": 1}
    text = "grupo,real,p,n" + "".join(f"/{row},{n}" for row, n in rows.items())
    yes, no = get_question(text).resolutions
    repeated = "grupo,real,p" + "".join(f"/{row}" * n for row, n in rows.items())
    for source in (text, f"{text}/B,1,,7"):
        actual = load_text(source, omitir=True, **yes.answer).dataset
        assert convert_to_lists(actual) == convert_to_lists(load_text(repeated, modelo="").dataset)
    assert len(load_text(text, **no.answer).dataset.y_true.tolist()) == 4


@pytest.mark.parametrize(
    ("count", "cause"),
    [
        ("1.5", "no es un número de casos"),
        ("-1", "no es un número de casos"),
        ("1e300", "máximo"),
        ("0", "son 0"),
    ],
)
def test_counts_are_whole_and_within_the_limit_of_rows(count, cause):
    with pytest.raises(InputError, match=cause):
        load_text(f"real,pred,n/1,1,0/0,0,0/0,1,{count}", recuento="n")


def test_every_invalid_cell_of_a_row_is_named():
    with pytest.raises(InvalidRowsError) as raised:
        load_text("real,p,w/1,0.9,1/0,0.2,1/,x,-1", peso="w")
    assert raised.value.details == (
        "Línea 4, columna «real»: la celda está vacía; columna «p»: «x» no es un número; "
        "columna «w»: «-1» es un peso negativo.",
    )


@pytest.mark.parametrize("text", ["real,pred/gato,0/gato,0", "real,pred/a,b/a,b"])
def test_predictions_with_no_true_label_are_refused(text):
    with pytest.raises(InputError, match="no comparten ninguna etiqueta"):
        load_text(text, prediccion="pred")


def test_positives_that_are_all_missed_are_evaluated():
    assert load_text("real,pred/sí,0/sí,0").dataset.models[0].labels.tolist() == [0, 0]


@pytest.mark.parametrize(
    "cells",
    [
        ["a", "b", "a;b"],
        ["a", "b", "a, b"],
        ["x|y", "y|x", "z"],
        ["a", "b", "c", "a b", "b c"],
        ["['a']", "['a', 'b']", "[]"],
        ["{a}", "{a, b}"],
        ["[1, 0, 1]", "[0, 1, 0]"],
        ["1", "2", "1,2", "2,1"],
        [f"{a}|{b}" for a in "abcdefghijkl" for b in "abcdefghijkl"],
    ],
)
def test_label_sets_are_refused(cells):
    rows = "".join(f"/{cell}\t{cell}" for cell in cells * 2)
    with pytest.raises(InputError, match="varias etiquetas"):
        load_text(f"y_true\ty_pred{rows}")


def test_indicator_columns_with_several_ones_are_refused():
    with pytest.raises(InputError, match="varias etiquetas"):
        load_text("true_gato,true_perro,prob_gato,prob_perro/1,1,0.9,0.8/0,1,0.1,0.7/0,0,0.2,0.1")


@pytest.mark.parametrize(
    "labels", [["[0,a]", "(a,b]", "(b,c]"], ["A", "B", "A+B"], ["1", "1,5", "5"]]
)
def test_intervals_and_compound_names_are_classes(labels):
    rows = "".join(f"/{label}\t{label}" for label in labels * 2)
    assert len(load_text(f"y_true\ty_pred{rows}", prediccion="y_pred").classes) == 3


def test_class_order_sorts_the_classes_and_includes_absent_ones():
    text = "real,pred/grave,grave/leve,Moderado/moderado,leve"
    result = load_text(text, ordinal="nulo, leve,moderado,grave")
    assert result.dataset.classes == ("nulo", "leve", "moderado", "grave")
    assert (result.dataset.y_true.tolist(), result.dataset.class_order) == ([3, 1, 2], (0, 1, 2, 3))
    for order, cause in {"leve,grave,x": "falta «moderado»", "leve,leve,grave": "repite"}.items():
        with pytest.raises(InputError, match=cause):
            load_text(text, ordinal=order)
