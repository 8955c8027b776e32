"""`make spell`: hunspell's Spanish dictionary over every built page. Exits with what it rejects."""

import re
import subprocess
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path

from tests.support.site import build_site, find_prebuilt_site

ACCEPTED = set(Path(__file__).with_name("accepted_words.txt").read_text("utf-8").split())
_NOT_PROSE = ("script", "style", "code", "pre", "textarea")
_SOFT_HYPHEN = '<span class="soft-hyphen"></span>'


class ProseParser(HTMLParser):
    """Collects the visible Spanish text and the accessible names of a page."""

    def __init__(self):
        super().__init__()
        self.texts, self.skipped_tag = [], None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        foreign = attributes.get("lang") == "en" or "data-address" in attributes
        if not self.skipped_tag and (tag in _NOT_PROSE or foreign):
            self.skipped_tag = tag
        self.texts += [
            attributes.get(name) or "" for name in ("aria-label", "title", "placeholder")
        ]

    def handle_endtag(self, tag):
        if tag == self.skipped_tag:
            self.skipped_tag = None

    def handle_data(self, data):
        if not self.skipped_tag:
            self.texts.append(data)


def find_unknown_words(site):
    prose = ProseParser()
    for page in site.rglob("*.html"):
        prose.feed(page.read_text("utf-8").replace(_SOFT_HYPHEN, ""))
    words = set(
        re.findall(r"\b[A-Za-zÁÉÍÓÚÜÑáéíóúüñ]{3,}\b", " ".join(prose.texts).replace("\xad", ""))
    )
    command = ["hunspell", "-d", "es_ES", "-i", "utf-8", "-l"]
    rejected = subprocess.check_output(command, input="\n".join(words), encoding="utf-8")
    return sorted({word.lower() for word in rejected.split()} - ACCEPTED)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        if unknown := find_unknown_words(find_prebuilt_site() or build_site(directory)):
            sys.exit(f"Correct these, or add them to accepted_words.txt: {' '.join(unknown)}")
    print("Spelling: no unknown words.")
