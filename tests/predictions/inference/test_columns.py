"""Inference of the columns' roles. A slash stands for a line break."""

import pytest

from calc.predictions.loading.row_errors import InvalidRowsError
from calc.text.errors import InputError
from tests.support.tables import convert_to_lists, get_question, list_answers, load_text


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("y_pred,y_true/1,1/0,1/0,0", {"real": "y_true", "prediccion": "y_pred"}),
        (",a,b/0,1,0.9/1,0,0.2/2,0,0.3/3,1,0.5", {"real": "a", "puntuacion": "b"}),
        (
            "y,predict,p0,p1/1,1,0.2,0.8/0,0,0.7,0.3",
            {"real": "y", "prediccion": "predict", "probabilidades": "p0,p1"},
        ),
        (
            "fraude,referencia,p" + "".join(f"/{n % 2},TX{n},0.{n}" for n in range(150)),
            {"real": "fraude", "puntuacion": "p"},
        ),
        (
            "fraude,Obs,p" + "".join(f"/{n % 2},{n},0.{n}" for n in range(150)),
            {"real": "fraude", "puntuacion": "p"},
        ),
        (
            "real,pred_rf,pred_lr,prob_lr,prob_rf/1,1,0,0.2,0.9/0,0,1,0.7,0.1/1,1,1,0.8,0.6/0,0,0,0.3,0.2",
            {"real": "real", "puntuacion": "prob_lr", "prediccion": "pred_lr"}
            | {"puntuacion_b": "prob_rf", "prediccion_b": "pred_rf"},
        ),
        (
            "y,prob_1,prob_2/1,0.2,0.7/0,0.7,0.1",
            {"real": "y", "puntuacion": "prob_1", "puntuacion_b": "prob_2"},
        ),
        (
            "real,pred_a,pred_b,pred_c/1,1,0,1/0,0,0,1",
            {"real": "real", "prediccion": "pred_a"}
            | {f"prediccion_{m}": f"pred_{m}" for m in "bc"},
        ),
        ("real,pred/1,0.9/0,0.2", {"real": "real", "puntuacion": "pred"}),
        ("real,pred,p/a,a,0.9/b,c,0.5/c,b,0.7", {"real": "real", "prediccion": "pred"}),
        (
            "Resultado,Patrón de oro/1,1/1,0/0,0",
            {"real": "Patrón de oro", "prediccion": "Resultado"},
        ),
        ("0.9,1/0.2,0/0.3,0", {"real": "Columna 2", "puntuacion": "Columna 1"}),
        ("real,CreditScore,prob/1,610,0.9/0,720,0.2", {"real": "real", "puntuacion": "prob"}),
        ("real,s_0,s_1,p/1,0,1,0.9/0,1,0,0.2", {"real": "real", "puntuacion": "p"}),
        ("fold,y,p/a,1,0.9/b,0,0.2", {"real": "y", "puntuacion": "p", "grupo": "fold"}),
        ("grupo,p/caso,0.9/control,0.2", {"real": "grupo", "puntuacion": "p"}),
    ],
)
def test_unambiguous_columns_are_inferred(text, columns):
    assert load_text(text, omitir=True).columns == columns


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("sexo,cáncer,riesgo/H,1,0.9/M,0,0.1/M,0,0.3", "real"),
        ("fumador actual,enfermo,p/1,1,0.9/1,0,0.1/0,0,0.3", "real"),
        ("sexo,target,pred/1,1,1/1,0,0/0,0,1", "real"),
        ("class,vive,p/a,1,0.9/b,0,0.1/c,0,0.3", "real"),
        ("sexo,estado,pred/1,enfermo,1/1,sano,0/0,sano,1", "real"),
        ("label,score" + "/POS,0.9/NEG,0.8" * 5, "real"),
        ("label,prob" + "/1,0.9/0,0.2" * 5, "real"),
        ("real,copia" + "/1,1/0,0" * 5, "prediccion"),
        ("real,score" + "/1,0.9/0,0.8" * 5, "prediccion"),
        ("real,edad,marcador/1,50,0.9/0,61,3.1", "puntuacion"),
        ("real,riesgo,prob/1,0.3,0.9/0,0.1,0.2", "puntuacion"),
        ("real,score_0,score_1/1,0.3,0.9/0,0.4,0.2", "puntuacion"),
        ("real,p0,p1/gato,0.8,0.2/perro,0.3,0.7", "probabilidades"),
        ("y,p_neg,p_pos/True,0.2,0.8/False,0.7,0.3", "probabilidades"),
        ("fraude,referencia,p/1,1,0.9/0,1,0.2/0,0,0.3", "real"),
        ("bajo_peso,fuma,p/1,1,0.9/0,1,0.2/0,0,0.3", "real"),
        ("fraude,clase,p/1,A,0.9/0,B,0.2", "real"),
        ("real,sexo,marcador/1,H,0.9/0,M,3.1", "puntuacion"),
        ("real,pred/1,1/0,0/1,11/0,10/1,1", "puntuacion"),
        ("real,n/1,40/0,5/1,3", "puntuacion"),
        ("modelo,y_true,y_prob/rf,1,0.9/lr,1,0.2/lr,0,0.1", "modelo"),
        ("y_true,y_prob,split/1,0.9,train/0,0.2,test", "filtro"),
        ("pred,obs,rowIndex,mtry/1,1,1,2/0,0,2,2/1,1,1,5/1,0,2,5/1,1,1,8/0,0,2,8", "modelo"),
        ("real,pred/0,0.2" + "/1,1/0,0" * 9, "omitir"),
        ("real,p,sample_weight/1,0.9,1/0,0.2,20", "peso"),
        ("real,pred/gato,gato/perro,gato", "positivo"),
        ("real,p/1,0.9/2,0.3", "positivo"),
    ],
)
def test_each_answer_resolves_its_question(text, field):
    question = get_question(text)
    assert question.field == field
    for resolution in question.resolutions:
        try:
            load_text(text, **resolution.answer)
        except InputError as error:
            assert str(error) != str(question)


def test_a_question_shows_the_likeliest_column_first_with_its_values():
    first, second, none = get_question("edad,enfermo,p/50,sí,0.9/61,no,0.1/47,no,0.3").resolutions
    assert (first.answer, first.label, first.samples) == (
        {"real": "enfermo"},
        "enfermo",
        ("sí", "no"),
    )
    assert (second.label, none.answer) == ("edad", {"real": ""})
    with pytest.raises(InputError, match="sin ella no se puede evaluar"):
        load_text("edad,enfermo,p/50,sí,0.9/61,no,0.1", real="")


def test_labels_of_another_model_are_detected_however_rare_the_positives():
    common = "/0,0,0.1/0,0,0.6" * 9000
    assert get_question(f"real,pred,p{common}/1,1,0.3{common}").field == "puntuacion"
    assert len(load_text(f"real,pred,p{common}/1,1,0.7{common}").dataset.models) == 1


def test_naming_one_column_of_a_model_names_them_all():
    text = "real,pred,p,p_b/1,1,0.9,0.8/0,0,0.2,0.3"
    assert load_text(text, puntuacion="p").columns == {"real": "real", "puntuacion": "p"}
    assert load_text(text, puntuacion="").columns == {"real": "real", "prediccion": "pred"}
    with pytest.raises(InputError, match="Hay un modelo C, pero falta el B"):
        load_text(text, puntuacion="p", puntuacion_c="p_b")
    with pytest.raises(InputError, match="ya es la clase real"):
        load_text(text, real="real", prediccion="real")


def test_eight_models_keep_their_names():
    names = [f"p_{letter}" for letter in "stuvwxyz"]
    dataset = load_text(f"real,{','.join(names)}/1{',0.9' * 8}/0{',0.2' * 8}").dataset
    assert [model.name for model in dataset.models] == names


@pytest.mark.parametrize(
    ("text", "scale", "scores"),
    [
        ("real,prob/1,91.3/0,0.5/0,40", "probability", [0.913, 0.005, 0.4]),
        ("real,prob (%)/1,3/0,0.5/0,0.1", "probability", [0.03, 0.005, 0.001]),
        ("real,marcador/1,2.07/0,0.5/0,0.1", "other", [2.07, 0.5, 0.1]),
        ("real,log_prob/1,-0.1/0,-2.5/0,-3", "other", [-0.1, -2.5, -3]),
        ("real,logit/1,0.9/0,0.1/0,0.2", "probability", [0.9, 0.1, 0.2]),
        ("real,logit/1,0.9/0,-1/0,0.2", "logit", [0.9, -1, 0.2]),
        ("real,prob_logit/1,90/0,10/0,20", "probability", [0.9, 0.1, 0.2]),
        ("real,pred,prob/1,1,91/0,0,88/0,1,58", "probability", [0.91, 0.12, 0.58]),
        ("real,pred,prob/1,0,0.6/0,0,0.9/0,0,0.8", "probability", [0.4, 0.1, 0.2]),
        ("real,pred,prob/1,1,0.9/0,0,0.6/0,1,0.8", "probability", [0.9, 0.6, 0.8]),
    ],
)
def test_score_scale_and_conversion(text, scale, scores):
    [model] = load_text(text).dataset.models
    assert (model.scale, list(model.scores)) == (scale, scores)


THREE_CLASSES = "real,p_a,p_b,p_c/a,0.7,0.2,0.1/b,0.5,0.3,0.2/c,0.1,0.1,0.8"


def test_a_probability_for_each_class():
    dataset = load_text(THREE_CLASSES).dataset
    assert (dataset.classes, dataset.models[0].labels.tolist()) == (("a", "b", "c"), [0, 0, 2])
    assert list(dataset.models[0].probabilities[1]) == [0.2, 0.3, 0.1]
    dataset = load_text(THREE_CLASSES, positivo="b").dataset
    assert (dataset.classes, dataset.y_true.tolist()) == (("resto", "b"), [0, 1, 0])
    assert (dataset.models[0].name, list(dataset.models[0].scores)) == ("p_b", [0.2, 0.3, 0.1])
    assert load_text(THREE_CLASSES.replace("/c,", "/a,")).dataset.classes == ("a", "b", "c")
    unnamed = THREE_CLASSES.replace("p_a,p_b,p_c", "x,y,z")
    [resolution] = get_question(unnamed, probabilidades="x,y,z").resolutions
    assert resolution.answer == {"probabilidades": "x=a,y=b,z=c"}
    [actual] = load_text(unnamed, **resolution.answer).dataset.models
    assert convert_to_lists(actual[1:]) == convert_to_lists(
        load_text(THREE_CLASSES).dataset.models[0][1:]
    )


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("real;probs/Sí;[0.9,0.1]/no;[0.2,0.8]", ["no, Sí", "Sí, no"]),
        ("real;p0;p1/a, b;0.9;0.1/<=5;0.2;0.8", ["<=5, a, b", "a, b, <=5"]),
        ("real;probs/1;[0.8,0.1,0.1]/2;[0.1,0.1,0.8]/10;[0.1,0.8,0.1]", ["1, 2, 10", "1, 10, 2"]),
        ("real;prob_0;prob_1/1;0.9;0.1/2;0.2;0.8", ["1, 2", "2, 1"]),
        ("real;p_0;p_1;p_2/1;0.8;0.1;0.1/2;0.1;0.8;0.1/3;0.1;0.1;0.8", ["1, 2, 3"]),
    ],
)
def test_vector_indices_are_not_class_names(text, orders):
    resolutions = get_question(text).resolutions
    assert [resolution.label for resolution in resolutions] == orders
    first_class = text.split("/")[1].split(";")[0]
    expected = next(
        resolution
        for resolution in reversed(resolutions)
        if resolution.label.startswith(first_class)
    )
    result = load_text(text, first_class, **expected.answer)
    assert result.dataset.models[0].scores[0] >= 0.8 > max(result.dataset.models[0].scores[1:])
    assert result.columns["probabilidades"] == expected.answer["probabilidades"]


@pytest.mark.parametrize(
    ("text", "positive"),
    [
        ("real,prob_1/1,0.9/0,0.2", "0"),
        ("real,prob_1/1,0.9/2,0.2", "2"),
        ("real,y_prob/sí,0.9/no,0.2", "no"),
        ("real,logit/1,3/0,-2/0,-1", "0"),
        ("real,rf_prob_0,lr_prob_0/1,0.1,0.2/0,0.8,0.7", ""),
        ("real,prob_No_rf/Yes,0.1/No,0.8", ""),
        ("real,p_neg/1,0.1/0,0.8", ""),
    ],
)
def test_a_score_that_may_point_to_another_class_needs_its_direction(text, positive):
    question = get_question(text, positivo=positive)
    assert list_answers(question) == [{"sentido": "bajo"}, {"sentido": "alto"}]
    assert load_text(text, positive, sentido="bajo").dataset.is_binary


@pytest.mark.parametrize("text", ["real,prob_0/1,0.1/0,0.8", "real,albúmina/1,3.2/0,2.1"])
def test_a_marker_or_a_score_named_for_the_positive_class_needs_none(text):
    assert load_text(text, "0").dataset.y_true.tolist() == [0, 1]


def test_a_lone_probability_can_be_assigned_to_the_negative_class():
    [model] = load_text("real,p/sí,0.1/no,0.7", probabilidades="p=no").dataset.models
    assert list(model.scores) == [0.9, 0.3]


@pytest.mark.parametrize(
    "name",
    [
        "survey_weight",
        "sample_wt",
        "peso_muestra",
        "pesos",
        "peso",
        "case_wts",
        "ipw",
        "fexp",
        "fnlwgt",
        "w",
        ".weights",
    ],
)
def test_weight_header_raises_a_question(name):
    question = get_question(f"real,p,{name}/1,0.9,1/0,0.2,20")
    assert list_answers(question) == [{"peso": name}, {"peso": ""}]


@pytest.mark.parametrize(
    "text", ["real,pred/1,1/0,0/1,0/11,0", "real,pred/sí,sí/no,no/sí,no/mo,no"]
)
def test_a_label_beside_a_yes_and_a_no_may_be_a_typo(text):
    two, several = get_question(text).resolutions
    with pytest.raises(InvalidRowsError, match="Línea 5"):
        load_text(text, **two.answer)
    assert len(load_text(text, **several.answer).dataset.classes) == 3
