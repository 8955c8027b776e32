"""Invariants of every calculator."""

import re

import pytest

from calc.runner import load_calculator, run_calculator
from calc.text.errors import InputError
from calc.text.number_parsing import parse_count
from calc.ui.calculator import Calculator
from calc.ui.form import Field
from tests.support.rendered import get_alerts, get_values, run_link
from tests.support.site import ROOT

NAMES = {
    name
    for page in ROOT.glob("docs/*.md")
    for name in re.findall(r"(?m)^::: calculator (\S+)", page.read_text("utf-8"))
}
CALCULATORS = {name: load_calculator(name) for name in sorted(NAMES)}


def find_render_mutations(calculator):
    changes = []

    def render_and_compare(form):
        before = dict(form.texts), dict(form.errors)
        html = calculator.view(form)
        if before != (form.texts, form.errors):
            changes.append(before)
        return html

    names = [field.name for field in calculator.fields if field.in_link]
    for texts in [{}, *({name: text} for name in names for text in ("", "x", "3,1;2,4"))]:
        run_calculator(calculator._replace(view=render_and_compare), texts)
    return changes


@pytest.mark.parametrize("name", CALCULATORS)
def test_view_does_not_mutate_form(name):
    assert find_render_mutations(CALCULATORS[name]) == []


def test_mutating_view_is_detected():
    mutating_calculator = Calculator("", (), lambda form: form.errors.update({"": "Mal."}))
    assert find_render_mutations(mutating_calculator)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, calculator in CALCULATORS.items()
        if "vp" in [f.name for f in calculator.fields]
    ],
)
def test_partial_link_takes_no_default_counts(name):
    response = run_link(name, vp=30, fp=10, fn=60)
    assert response.texts["vn"] == ""
    assert get_values(response).get("accuracy", "unknown") == "unknown"


def test_check_runs_with_invalid_field_and_reports_several_errors():
    def check(form):
        yield InputError("Uno.", "b")
        raise InputError("Otro.")

    fields = (Field("a", "A", parse_count, "x"), Field("b", "B", str))
    calculator = Calculator("", fields, lambda form: " ".join(form.errors), check=check)
    response = run_calculator(calculator)
    assert (response.state, response.html[:3], get_alerts(response)) == (
        "invalid",
        "a b",
        ["Otro."],
    )


def test_has_link_can_suppress_the_link():
    field = Field("a", "A", str, "1")
    calculator = Calculator("", (field,), lambda _: "", has_link=lambda form: form[field] == "1")
    assert [run_calculator(calculator, {"a": text}).link for text in "12"] == [{"a": "1"}, None]
