import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calc.lessons.multiclass.calculator import PRESETS
from calc.runner import load_calculator, run_calculator
from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees


def run_edits(*edits, **texts):
    return run("multiclass", edits, **texts)


def get_matrix_and_names(outcome):
    return outcome.link["matriz"], outcome.link["clases"]


def test_example_selects_the_lowest_f1_class():
    results = get_values(run_edits())
    actual = [results[key] for key in ("macro_f1", "weighted_f1", "accuracy", "balanced_accuracy")]
    assert actual == pytest.approx([0.683, 0.924, 0.93, 0.659], abs=5e-4)
    assert [results[cell] for cell in ("tp", "fp", "fn", "tn")] == [1, 1, 3, 95]


def test_links_carry_the_selected_class():
    assert (
        "../intervalos/?vp=6&amp;fp=2&amp;fn=2&amp;vn=90&amp;clases=Tarjeta%20robada,el%20resto#"
        in run_edits(("clase", "2")).html
    )


@pytest.mark.parametrize(
    ("edit", "matrix", "names"),
    [
        (("_cell-0-1", "1.000"), "86,1000,0;1,6,1;3,0,1", "Legítima,Tarjeta robada,Suplantación"),
        (("_transpose", ""), "86,1,3;2,6,0;0,1,1", "Legítima,Tarjeta robada,Suplantación"),
        (("_remove", "1"), "86,0;3,1", "Legítima,Suplantación"),
        (("_add", ""), "86,2,0,0;1,6,1,0;3,0,1,0;0,0,0,0", "Legítima,Tarjeta robada,Suplantación,"),
        (("_name-2", "Otra"), "86,2,0;1,6,1;3,0,1", "Legítima,Tarjeta robada,Otra"),
        (("_paste", "[[5 1]\n [2 7]]"), "5,1;2,7", ""),
        (("_paste", "Real\tsí\tno\nsí\t5\t1\nno\t2\t7"), "5,1;2,7", "sí,no"),
    ],
)
def test_edits_rewrite_the_link(edit, matrix, names):
    assert get_matrix_and_names(run_edits(edit)) == (matrix, names)


def test_each_step_is_undone_in_turn_and_none_is_lost_by_typing_on():
    steps = [
        [("_cell-0-0", "7"), ("_cell-0-0", "70")],
        [("_add", "")],
        [("_remove", "0")],
        [("_remove", "0"), ("_remove", "0")],
        [("_name-0", "Otra"), ("clase", "1")],
        [("_paste", "1\t2\n3\t4"), ("_transpose", ""), ("_restore", "")],
        [("matriz", "9,"), ("matriz", "9,1;2,8")],
    ]
    path = [run_edits()]
    for edits in steps:
        path.append(run_edits(*edits, **path[-1].texts))
    outcome = path.pop()
    while path:
        outcome = run_edits(("_restore", ""), **outcome.texts)
        assert get_matrix_and_names(outcome) == get_matrix_and_names(path.pop())
    assert re.search('name="_restore"[^>]*aria-disabled="true"', outcome.html)


def test_bare_counts_clear_the_previous_names():
    outcome = run_edits(("_paste", str(np.eye(3, dtype=int))), clases="a,b,c")
    assert outcome.link["clases"] == ""


def test_the_number_of_classes_stays_from_2_to_20():
    assert run_edits(*[("_add", "")] * 30).link["matriz"].count(";") == 19
    assert run_edits(*[("_remove", "2")] * 2, ("_remove", "0")).link["matriz"] == "86,2;1,6"


@pytest.mark.parametrize("typed", ["", "1,5", "x;y", "-3"])
def test_invalid_cell_is_reported_and_preserved_across_edits(typed):
    outcome = run_edits(("_cell-1-2", typed), ("_cell-0-0", "70"))
    assert (outcome.state, get_values(outcome)) == ("invalid", {})
    assert get_alerts(outcome)[0].startswith("Fila 2, columna 3")
    assert f'value="{typed}"' in outcome.html
    corrected = run_edits(("_cell-1-2", "4"), **outcome.texts)
    assert corrected.link["matriz"] == "70,2,0;1,6,4;3,0,1"


def test_a_ragged_paste_names_the_row_and_loses_neither_itself_nor_the_grid():
    ragged = "1\t2\t3\n4\t5\n6\t7\t8"
    outcome = run_edits(("_paste", ragged), matriz="71,2;3,4", clases="")
    assert "La fila 2 tiene 2 valores" in get_alerts(outcome)[0]
    assert outcome.texts["matriz"] == ragged
    assert 'value="71"' in outcome.html


@pytest.mark.parametrize(("selected", "true_positives"), [("2", 6), ("Legítima", 86), ("9", 1)])
def test_a_link_chooses_a_class_by_position_or_name(selected, true_positives):
    assert get_values(run_edits(clase=selected))["tp"] == true_positives


def test_link_without_names_uses_generic_labels():
    outcome = run_link("multiclass", matriz="5,1,0;2,7,0;1,1,1")
    assert "Clase 2" in extract_text(outcome.html)
    assert "Tarjeta robada" not in extract_text(outcome.html)


@pytest.mark.parametrize(
    ("names", "message"), [("a,b,a", "dos clases llamadas «a»"), ("a,b,c,d", "Hay 4 nombres")]
)
def test_names_that_do_not_fit_are_refused(names, message):
    assert message in get_alerts(run_edits(clases=names))[0]


def test_a_name_stays_text_and_survives_the_link():
    outcome = run_edits(("_name-0", '<img src="x">, etc.'))
    assert "<img" not in outcome.html
    assert '<img src="x">, etc.' in extract_text(run_edits(**outcome.link).html)


@pytest.mark.parametrize(
    ("matrix", "expected_note"),
    [
        ("5,1,0;2,7,0;1,1,0", "Sin ninguna predicción: «Suplantación»"),
        ("5,1,1;2,7,0;0,0,0", "Sin ningún caso real: «Suplantación»"),
        ("5,1,0;2,7,0;0,0,0", "ni predicciones: «Suplantación»"),
        ("0,0;0,0", "no tiene ningún caso"),
    ],
)
def test_special_classes_are_named(matrix, expected_note):
    assert expected_note in extract_text(run_edits(("matriz", matrix)).html)


def test_the_largest_printed_array():
    counts = np.random.default_rng(1).integers(0, 10**15, (20, 20))
    accuracy = get_values(run_edits(("matriz", str(counts))))["accuracy"]
    assert accuracy == pytest.approx(counts.trace() / counts.sum())


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["_cell-0-0", "_cell-2-1", "_name-0", "_paste", "matriz", "clases"]),
            st.sampled_from(["", "7", "[1", "a\tb", "a,b", "1,2;3,4", ";", "0,0;0,0"]),
        )
        | st.sampled_from([("_add", ""), ("_remove", "2"), ("_transpose", ""), ("_restore", "")]),
        max_size=6,
    )
)
def test_any_edits_give_results_or_a_message(edits):
    outcome = run_edits(*edits)
    assert bool(get_values(outcome)) != bool(get_alerts(outcome))


def test_undo_restores_matrix_after_several_presets():
    examples = [("_preset", matrix) for matrix in PRESETS.values()]
    outcome = run_edits(*examples, ("_restore", ""), matriz="5,1;2,7", clases="sí,no")
    assert get_matrix_and_names(outcome) == ("5,1;2,7", "sí,no")


def test_cell_edit_preserves_elements_and_results_with_details_closed():
    closed, shapes = ["calculadora-more", "calculadora-working"], set()
    for count in range(1, 30):
        edits = [("_cell-2-2", str(count))]
        outcome = run_calculator(
            load_calculator("multiclass"), {"clases": "a,b,c"}, edits, closed_ids=closed
        )
        assert get_values(outcome) == get_values(run_edits(*edits))
        shapes.add(tuple(re.findall(r"<(/?\w+)", outcome.html)))
    assert len(shapes) == 1


@pytest.mark.parametrize("matrix", [*PRESETS.values(), "5,1,1;2,7,0;0,0,0", "5,1,0;2,7,0;0,0,0"])
def test_snippet_prints_the_averages(matrix):
    assert len(assert_snippet_agrees(run_edits(matriz=matrix))) == 3


@pytest.mark.parametrize(
    ("matrix", "warnings"),
    [("90,5,5;4,90,5;5,5,91", 0), ("98,1,1;1,97,1;40,30,31", 1), ("86,2,0;1,6,1;3,0,1", 3)],
)
def test_average_warnings_depend_on_the_counts(matrix, warnings):
    assert extract_text(run_edits(matriz=matrix).html).count("Oculta") == warnings
