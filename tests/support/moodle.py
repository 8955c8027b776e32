"""Reads and grades a Cloze question by the rules observed in Moodle 4.5.6 and 5.3.2.

A SHORTANSWER option matches the whole trimmed response, ignoring case; * is any text, even a
second number; the first match wins. Nothing else is normalized: - is not −, and inner spaces count.
Its input is as wide as its longest option. A NUMERICAL gap reads only one language's decimal mark,
so this reader refuses it.
"""

import re
import xml.etree.ElementTree as ET
from html import unescape
from typing import NamedTuple

GAP_PATTERN = re.compile(r"\{\d*:([A-Z_]+):(.*?)\}", re.DOTALL)
OPTION_PATTERN = re.compile(r"(=|%0%)((?:&#|[^#~{}\\])+)#([^~{}\\]+)")


class ClozeOption(NamedTuple):
    is_correct: bool
    answer: str
    feedback: str


class ClozeGap(NamedTuple):
    kind: str
    options: list[ClozeOption]

    @property
    def width(self):
        return max(len(option.answer) for option in self.options)

    def grade(self, response):
        for option in self.options:
            pattern = ".*".join(map(re.escape, option.answer.split("*")))
            if re.fullmatch(pattern, response.strip(), re.IGNORECASE):
                return option
        raise AssertionError(f"no option fits {response}")


def parse_cloze_questions(bank):
    return ET.fromstring(bank.encode()).findall("question[@type='cloze']")


def parse_gaps(question):
    parsed_gaps = []
    for kind, body in GAP_PATTERN.findall(question.findtext("questiontext/text")):
        assert kind in ("SHORTANSWER", "MULTICHOICE_V")
        parts = [OPTION_PATTERN.fullmatch(part).groups() for part in body.split("~")]
        parsed_gaps.append(
            ClozeGap(kind, [ClozeOption(m == "=", unescape(a), unescape(f)) for m, a, f in parts])
        )
    return parsed_gaps


def extract_visible_text(question):
    html = GAP_PATTERN.sub("", question.findtext("questiontext/text"))
    return " ".join(ET.fromstring(f"<div>{html}</div>").itertext())
