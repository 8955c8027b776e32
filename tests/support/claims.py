"""Checks a lesson's numbers against calculations."""

import re
from fractions import Fraction
from urllib.parse import parse_qsl

from calc.text.numbers import format_fixed
from tests.support.rendered import find_prose_numbers, run_link
from tests.support.site import ROOT


def read_source(page):
    return (ROOT / "docs" / f"{page}.md").read_text("utf-8")


def assert_claims(page, claims, stated):
    """Assert that `page` contains each of `claims`, and no number outside them and `stated`."""
    plain_source = re.sub(r"\*\*|(\u202f|\\,|(?<=\d)&nbsp;)(?=\d{3})", "", read_source(page))
    prose = " ".join(plain_source.split())
    assert [claim for claim in claims if claim not in prose] == []
    allowed_numbers = set(re.findall(r"\d+(?:\.\d+)?", " ".join([*claims, stated])))
    assert find_prose_numbers(page) - allowed_numbers == set()


def format_decimal(value, decimals=3):
    return format_fixed(Fraction(str(value)), decimals)


def format_row(*cells):
    return "| " + " | ".join(f"{c:g}" if isinstance(c, float) else str(c) for c in cells) + " |"


def run_links(page, calculator, target=None):
    """Run `calculator` on each link with numbers from `page` to `target`, in order."""
    queries = re.findall(rf"\]\({target or page}\.md\?([^#]+)#calculadora\)", read_source(page))
    return [run_link(calculator, **dict(parse_qsl(q, keep_blank_values=True))) for q in queries]
