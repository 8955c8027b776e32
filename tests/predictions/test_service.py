"""The study samples give their expected values, and every offered answer terminates."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calc.predictions.inference.questions import AmbiguousInputError
from calc.predictions.options import combine_answers
from calc.predictions.report.serialization import build_flat_report
from calc.predictions.service import evaluate_table, load_predictions
from calc.predictions.tables.source import read_table
from calc.text.errors import InputError
from tests.predictions.test_other_tools import parse_arguments

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "studies" / "expected.json").read_text("utf-8"))
MAX_QUESTIONS = 10


def evaluate_sample(name, arguments):
    texts = {
        key: "1" if value is True else value for key, value in parse_arguments(arguments).items()
    }
    table = read_table((SAMPLES / "studies" / name).read_bytes(), texts.get("hoja", ""))
    return build_flat_report(evaluate_table(table, texts))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_study_sample_gives_its_expected_outcome(name):
    expected = EXPECTED[name]
    arguments = expected.get("options", [])
    try:
        results = [evaluate_sample(name, arguments)]
        assert expected["must"] in ("read", "read_or_ask")
    except AmbiguousInputError:
        assert expected["must"] in ("ask", "read_or_ask")
        results = []
    except InputError as error:
        assert expected["must"] == "refuse"
        assert expected.get("message", "") in str(error)
        return
    if "answer" in expected:
        results.append(evaluate_sample(name, arguments + expected["answer"]))
    assert results
    for result in results:
        actual = {key: result[key] for key in expected["right"]}
        assert actual == pytest.approx(expected["right"], abs=expected.get("tolerance", 1e-6))


def follow_answers(data, texts, choose, questions=()):
    """Yield `(table, result)` for each report that the answers picked by `choose` lead to."""
    try:
        table = read_table(data, texts.get("hoja", ""))
        yield table, load_predictions(table, texts)
    except AmbiguousInputError as question:
        assert str(question) not in questions
        assert len(questions) < MAX_QUESTIONS
        answers = [resolution.answer for resolution in question.resolutions]
        if selected := [*question.selectable[:3], *question.optional[:1]]:
            answers += [combine_answers(each.answer for each in selected)] * bool(
                question.selectable
            )
        assert answers
        for answer in choose(answers):
            yield from follow_answers(data, texts | answer, choose, (*questions, str(question)))
    except InputError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["must"] != "refuse"])
def test_every_answer_about_a_sample_ends_in_a_report_or_a_refusal(name):
    assert list(follow_answers((SAMPLES / "studies" / name).read_bytes(), {}, list))


CELL_POOLS = [
    *(["0", "1"], ["0", "1"], ["0", "1", "-1"], ["sí", "no", "NA", ""], ["x", "X", "2"]),
    *(["0.1", "0.9", "0.5"], ["0.6", "0.9"], ["0,25", "-3.5", "1e300", "9%", ""], ["[0.5,0.5]"]),
    *(["train", "test"], ["a", "b", "c"], list("123456789")),
]
HEADERS = [
    *("real", "pred", "prob", "prob_0", "prob_1", "logit_0", "logit_1", "label", "fold"),
    *("weights", "n", "id", "modelo", "tipo", "grupo"),
]


@st.composite
def draw_table(draw):
    pools = draw(st.lists(st.sampled_from(CELL_POOLS), min_size=1, max_size=4))
    pools = [draw(st.sampled_from(CELL_POOLS[:5])), *pools]
    headers = ["real", *draw(st.permutations(HEADERS))][: len(pools)]
    random = draw(st.randoms(use_true_random=True))
    rows = [list(map(random.choice, pools)) for _ in range(draw(st.integers(1, 14)))]
    return "\n".join(map(";".join, [headers, *rows * draw(st.integers(1, 2))]))


@settings(max_examples=300)
@given(
    draw_table(), st.sampled_from(["", "", "1", "x"]), st.booleans(), st.booleans(), st.randoms()
)
def test_every_answer_ends_in_a_valid_dataset_or_a_refusal(
    text, positive, one_vs_rest, skip, random
):
    texts = {"positivo": positive, "resto": "1" * one_vs_rest, "omitir": "1" * skip}
    for table, result in follow_answers(text, texts, lambda answers: [random.choice(answers)]):
        dataset = result.dataset
        if not {"recuento", "modelo", "filtro"} & {*result.columns, *result.applied}:
            assert dataset.row_count + result.skipped_row_count == table.row_count
        assert dataset.y_true.max() < len(dataset.classes) == len(set(dataset.classes))
        for model in dataset.models:
            assert model.labels is not None or model.scores is not None
            assert model.labels is None or model.labels.max() < len(dataset.classes)
            for values in (model.labels, model.scores, model.probabilities):
                assert values is None or (
                    values.shape[-1] == dataset.row_count and np.isfinite(values).all()
                )
            if model.scale == "probability" and model.scores is not None:
                assert 0 <= model.scores.min() <= model.scores.max() <= 1


@given(st.integers(0, 2**32 - 1), st.integers(2, 300), st.booleans())
def test_an_ordinary_two_column_table_raises_no_question(seed, row_count, has_scores):
    generator = np.random.default_rng(seed)
    y_true, scores = np.arange(row_count) % 2, [0.1, *generator.random(row_count - 1).round(3)]
    values = scores if has_scores else np.round(scores).astype(int)
    rows = "".join(f"{label},{value}\n" for label, value in zip(y_true, values, strict=True))
    assert (
        load_predictions(read_table(f"real,prediccion\n{rows}"), {}).dataset.row_count == row_count
    )
