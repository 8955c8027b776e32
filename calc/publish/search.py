"""Adds the glossary's names to the search index, so that each leads to its entry and lesson."""

import json
import re
from pathlib import Path

from calc.publish.blocks.glossary import Term, load_terms, make_slug

# The index ignores a field's length, so each name is also kept whole, as one token: that is what
# puts «Precisión» before «Precisión macro». lunr.es.min.js asks for the whole query likewise.
_BOOSTS = {
    "title": 20,
    "text": 1,
    "entry": 60,
    "entry_whole": 300,
    "lesson": 15,
    "lesson_whole": 90,
}


def _map_sklearn_functions(terms: list[Term]) -> dict[str, Term]:
    """Map each scikit-learn function in `load_terms` to the term with the shortest call of it."""
    owners: dict[str, Term] = {}
    for term in sorted(terms, key=lambda term: len(term.sklearn)):
        for function in re.findall(r"\b([a-z]\w*_\w+)\(", term.sklearn):
            owners.setdefault(function, term)
    return owners


def add_keywords(site: Path) -> None:
    """Add each term's names to its glossary entry and its lesson in the search index of `site`."""
    path = site / "search" / "search_index.json"
    index = json.loads(path.read_text("utf-8"))
    sections = {section["location"]: section for section in index["docs"]}
    terms = load_terms()
    functions = _map_sklearn_functions(terms)
    for term in terms:
        names = [*term.names, *(name for name, owner in functions.items() if owner is term)]
        name_tokens = [make_slug(name).replace("-", "_") for name in names]
        entry, lesson = sections[f"glosario/#{term.anchor}"], sections[term.lesson]
        for field, section in (("entry", entry), ("lesson", lesson)):
            for key, added in ((field, names), (f"{field}_whole", name_tokens)):
                section[key] = " ".join([section.get(key, ""), *added]).strip()
        # A result shows only the paragraphs that match, and this one should show its meaning.
        entry["text"] = re.sub(r"</p>\s*<p>", " ", entry["text"])
    index["config"]["fields"] = {name: {"boost": boost} for name, boost in _BOOSTS.items()}
    path.write_text(json.dumps(index, ensure_ascii=False, separators=(",", ":")), "utf-8")
