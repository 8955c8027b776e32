"""Runs a calculator's «En Python» lines and compares what they print with its results."""

import contextlib
import io
import re
from html import unescape

import pytest

from tests.support.rendered import get_values


def run_snippet(response):
    (code,) = re.findall(r'<code id="[\w-]*codigo">(.*?)</code>', response.html, re.DOTALL)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(unescape(code), {})
    return {name: float(value) for name, value in map(str.split, output.getvalue().splitlines())}


def assert_snippet_agrees(response, tolerance=1e-6):
    """Assert that the snippet prints the numeric results of `response`; return what it printed."""
    printed_values, displayed = run_snippet(response), get_values(response)
    numeric = {
        name: displayed[name] for name in printed_values if not isinstance(displayed[name], str)
    }
    assert numeric, "the snippet prints no result of the calculator"
    assert {name: printed_values[name] for name in numeric} == pytest.approx(numeric, abs=tolerance)
    return printed_values
