import pytest

from tests.support.rendered import extract_text, get_alerts, get_values, run, run_link
from tests.support.snippets import assert_snippet_agrees

KAPPAS = ("kappa", "linear_kappa", "quadratic_kappa")


def test_the_example_has_the_published_values_and_an_interval_for_each_kappa():
    values = get_values(run("agreement"))
    ids = ("observed_agreement", "expected_agreement", *KAPPAS)
    expected = [0.675676, 0.357195, 0.495455, 0.516791, 0.542582]
    assert [values[each] for each in ids] == pytest.approx(expected, abs=1e-6)
    wider = get_values(run("agreement", nivel="99 %"))
    for kappa in KAPPAS:
        assert wider[f"{kappa}_low"] < values[f"{kappa}_low"] < values[kappa]
        assert values[kappa] < values[f"{kappa}_high"] < wider[f"{kappa}_high"]


@pytest.mark.parametrize(
    "matrix", ["45,5;5,45", "85,5;5,5", "0,9;7,0", "4,0,1,0;0,0,0,0;2,0,6,1;0,0,3,9"]
)
def test_every_kappa_equals_scikit_learn(matrix):
    assert assert_snippet_agrees(run_link("agreement", matriz=matrix)).keys() == set(KAPPAS)


def test_the_steps_show_the_margins_and_the_disagreements():
    text = extract_text(run("agreement").html)
    assert "10 · 6 + 15 · 19 + 12 · 12" in text
    assert "1 10 ≈ 18.595 2 2 ≈ 5.189" in text


@pytest.mark.parametrize("matrix", ["0,0;0,0", "9,0,0;0,0,0;0,0,0"])
def test_kappa_is_undefined_with_its_reason(matrix):
    response = run_link("agreement", matriz=matrix)
    assert {get_values(response)[kappa] for kappa in KAPPAS} == {"undefined"}
    assert "Sale 0/0 porque" in extract_text(response.html)


def test_a_pasted_table_of_two_raters_needs_no_question_and_can_be_undone():
    paste = ("_paste", "Ana \\ Luis\tsí\tno\nsí\t20\t5\nno\t10\t15")
    response = run("agreement", [paste])
    assert (get_values(response)["kappa"], response.texts["clases"]) == (0.4, "sí,no")
    assert run("agreement", [paste, ("_restore", "")]).link == run("agreement").link


def test_an_invalid_cell_is_named_and_preserved():
    response = run("agreement", [("_cell-0-1", "x")])
    assert "«x»" in get_alerts(response)[0]
    assert response.texts["matriz"].startswith("5,x,2")
