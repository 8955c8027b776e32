"""The same twelve cases as other programs save them, and the tables in samples/."""

import json
from pathlib import Path

import pytest
from sklearn import metrics

from calc.predictions.inference.questions import AmbiguousInputError
from calc.text.errors import InputError
from tests.support.tables import list_answers, load_text

TRUTH = [1, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0]
SCORES = [0.91, 0.12, 0.67, 0.43, 0.58, 0.21, 0.88, 0.05, 0.33, 0.76, 0.62, 0.4]
# Header, row, and the answers to the questions. In a row, y and l are the real and the predicted
# class, Y and L the same in words, p and q the probabilities of 1 and of 0, c the greater,
# and k and m the classes numbered from 1.
SHAPES = {
    "PyCaret 2": (
        ",age,Purchase,Label,Score",
        "{i},3{i},{y},{l},{c}",
        {"real": "Purchase", "puntuacion": "Score", "prediccion": "Label"},
    ),
    "PyCaret 3": (
        "a,prediction_label,prediction_score_0,prediction_score_1",
        "{y},{l},{q},{p}",
        {},
    ),
    "Hugging Face": (
        "text,label,y_true,score",
        '"a, {i}",LABEL_{l},{y},{c}',
        {"puntuacion": "score", "prediccion": "label"},
    ),
    "PyTorch": ("labels,preds", "tensor({y}),\"tensor([{p}], device='cuda:0')\"", {}),
    "NumPy": ("# Model\n# y p", "{y:.18e} {p:.18e}", {}),
    "NumPy scalars": ("y,p", "np.int64({y}),np.float64({p})", {}),
    "Keras": ("y_test,y_pred", "[{n}. {y}.],[{q} {p}]", {}),
    "Spark": (
        "+-----+---+\n|label|rawPrediction|probability|prediction|\n+-----+---+",
        "|  {y}.0|[1{q},1{p}]|[{q},{p}]|   {l}.0|",
        {},
    ),
    "tidymodels": (
        "id,.pred_class,.pred_no,.pred_yes,.row,churn,.config",
        "Fold{n},{L},{q},{p},{i},{Y},Model1",
        {"grupo": "id"},
    ),
    "tibble": ("# A tibble: 12 × 2\n  truth .pred_yes\n  <fct> <dbl>", "{i} {Y} {p}", {}),
    "caret": (
        '"","pred","obs","no","yes","rowIndex","mtry"',
        '"{i}","{L}","{Y}",{q},{p},{i},2',
        {},
    ),
    "Weka": (
        "inst#,actual,predicted,error,prediction",
        "{i},{y}:{Y},{l}:{L},,{c}",
        {"positivo": "1:yes"},
    ),
    "Weka's distribution": (
        "inst#,actual,predicted,error,distribution,",
        "{i},{k}:{Y},{m}:{L},,{star_q}{q},{star_p}{p}",
        {"positivo": "2:yes"},
    ),
    "Weka's distribution in plain text": (
        "    inst#     actual  predicted error distribution",
        "        {i}     {k}:{Y}     {m}:{L}       {star_q}{q},{star_p}{p} ",
        {"positivo": "2:yes"},
    ),
    "KNIME": ("row ID,a,b,P (b=no),P (b=yes),Prediction (b)", "Row{i},{L},{Y},{q},{p},{L}", {}),
    "Orange": (
        "churn,RF,RF (no),RF (yes)\nno yes,no yes,continuous,continuous\nclass,meta,meta,meta",
        "{Y},{L},{q},{p}",
        {"real": "churn"},
    ),
    "SPSS": ("edad;enfermo;PRE_1;PGR_1", "3{i};{y};{comma};{l}", {}),
    "SPSS Modeler": (
        "churn,$R-churn,$RC-churn",
        "{y},{l},{c}",
        {"real": "churn", "puntuacion": "$RC-churn", "prediccion": "$R-churn"},
    ),
    "RapidMiner": ("a,confidence(no),confidence(yes),prediction(a)", "{Y},{q},{p},{L}", {}),
    "JSON Lines": ("", '{{"label": {y}, "probs": [{q}, {p}]}}', {}),
}


def format_shape(header, row):
    lines = [header]
    for i, (y, p) in enumerate(zip(TRUTH, SCORES, strict=True), 1):
        y_pred, q = int(p >= 0.5), round(1 - p, 2)
        cells = {"i": i, "y": y, "n": 1 - y, "l": y_pred, "p": p, "q": q, "c": max(p, q)}
        cells |= {"k": y + 1, "m": y_pred + 1, "star_p": "*" * y_pred, "star_q": "*" * (1 - y_pred)}
        words = {
            "Y": ("no", "yes")[y],
            "L": ("no", "yes")[y_pred],
            "comma": str(p).replace("0.", ","),
        }
        lines.append(row.format(**cells, **words))
    return "\n".join(lines)


@pytest.mark.parametrize("tool", SHAPES)
def test_each_gives_the_same_cases_after_the_questions_that_it_needs(tool):
    header, row, answers = SHAPES[tool]
    specified = {}
    while specified != answers:
        with pytest.raises(AmbiguousInputError) as raised:
            load_text(format_shape(header, row), **specified)
        offered = list_answers(raised.value)
        specified |= next(answer for answer in offered if answer.items() <= answers.items())
    dataset = load_text(format_shape(header, row), **specified).dataset
    assert (list(dataset.y_true), list(dataset.models[0].scores)) == (TRUTH, SCORES)


SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


def parse_arguments(options):
    specified, remaining = {}, iter(options)
    for option in remaining:
        is_flag = option in ("--omitir", "--resto")
        specified[option[2:].replace("-", "_")] = is_flag or next(remaining)
    return specified


def compute_metrics(result):
    dataset = result.dataset
    truth = list(dataset.y_true)
    values = {
        "rows": len(truth),
        "skipped_rows": result.skipped_row_count,
        "classes": len(result.classes),
    }
    for suffix, model in zip(("", "_b"), dataset.models, strict=False):
        values["threshold"] = threshold = {"probability": 0.5, "logit": 0}.get(model.scale)
        y_pred = list(model.scores >= threshold if model.labels is None else model.labels)
        values[f"accuracy{suffix}"] = metrics.accuracy_score(truth, y_pred)
        if model.scores is not None:
            values[f"roc_auc{suffix}"] = metrics.roc_auc_score(truth, model.scores)
        if dataset.is_binary and not suffix:
            counts = metrics.confusion_matrix(truth, y_pred).ravel()
            values |= dict(zip(("tn", "fp", "fn", "tp"), counts, strict=True))
    return values


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_right_values_or_stops(name):
    expected, text = EXPECTED[name], (SAMPLES / name).read_text()
    options = expected.get("options", [])
    try:
        result = load_text(text, **parse_arguments(options))
        assert expected["must"] in ("read", "read_or_ask")
    except InputError as error:
        assert expected["must"] != "read"
        if expected["must"] == "refuse":
            assert not isinstance(error, AmbiguousInputError)
            return
        result = load_text(text, **parse_arguments(options + expected["answer"]))
    values = compute_metrics(result)
    assert {key: values[key] for key in expected["right"]} == pytest.approx(expected["right"])
