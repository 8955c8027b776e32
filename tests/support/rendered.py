"""Reads what a calculator or a lesson shows, without a browser."""

import re
from html import unescape

from calc.runner import load_calculator, run_calculator
from tests.support.site import ROOT


def run(name, edits=(), **texts):
    """Run the calculator `name` with `texts` overriding its example, then `edits`."""
    calculator = load_calculator(name)
    example = {field.name: field.default for field in calculator.fields}
    return run_calculator(
        calculator, example | {key: str(text) for key, text in texts.items()}, edits
    )


def run_link(name, **parameters):
    """Run the calculator `name` as a link with only `parameters` would."""
    return run_calculator(
        load_calculator(name), {key: str(text) for key, text in parameters.items()}
    )


def get_values(response):
    """Each result by id: a float, or the word that stands for it."""
    pairs = re.findall(r'data-result="([^"]+)" data-value="([^"]+)"', response.html)
    assert len(pairs) == len(dict(pairs)), "a result id appears twice"
    return {key: text if text.isalpha() and text != "inf" else float(text) for key, text in pairs}


def extract_text(html):
    """The text of `html`, with all whitespace collapsed to single spaces."""
    unhyphenated = str(html).replace('<span class="soft-hyphen"></span>', "")
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", unhyphenated)).split())


def get_alerts(response):
    return [
        extract_text(message) for message in re.findall(r'role="alert">(.*?)</p>', response.html)
    ]


def find_prose_numbers(page):
    """Every number in a lesson's own text and formulas; `\\frac{8}{12}` counts as 8 and 12."""
    source = (ROOT / "docs" / f"{page}.md").read_text("utf-8").split("---\n", 2)[-1]
    markup_pattern = r"\]\([^)]*\)|\{[#.][^}]*\}|^ *:::.*$|^ *\d+\. |<[^>\n]*>"
    source = re.sub(markup_pattern, " ", source, flags=re.MULTILINE)
    source = re.sub(r"(?<=\d)(?:\s|\\,|&nbsp;)(?=\d{3}\b)", "", source)
    return set(re.findall(r"(?<![\w.])\d+(?:\.\d+)?", source))
