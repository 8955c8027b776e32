"""The glossary: an entry for each metric's record and for each term in glossary_terms.yml."""

import itertools
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from markupsafe import Markup

from calc.metrics.binary import BINARY_METRICS
from calc.metrics.record import Metric
from calc.metrics.summaries import SUMMARY_METRICS
from calc.publish.blocks.mathml import render_mathml
from calc.publish.project import ROOT, BuildError
from calc.text import numbers
from calc.ui.formula import render_symbolic
from calc.ui.layout import render_scrollable
from calc.ui.markup import Child, tag

_DIRECTIONS = {True: "; cuanto más, mejor", False: "; cuanto menos, mejor", None: ""}


class Term(NamedTuple):
    name: str
    english: str
    meaning: str
    lesson: str
    aliases: tuple[str, ...] = ()
    sklearn: str = ""
    metric: Metric[Any] | None = None

    @property
    def anchor(self) -> str:
        return make_slug(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.english, *self.aliases


class CrossReference(NamedTuple):
    """An alias of `term`, listed under its own initial."""

    name: str
    term: Term

    @property
    def anchor(self) -> str:
        return make_slug(self.name)


def make_slug(text: str) -> str:
    """
    >>> make_slug("Área bajo la curva ROC")
    'area-bajo-la-curva-roc'
    """
    letters = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters.lower()))


def _build_metric_term(metric: Metric[Any], caution: str | None) -> Term:
    reading = metric.interpretation if isinstance(metric.interpretation, str) else ""
    meaning = f"{metric.question} {reading}".strip()
    if caution:
        meaning += f"\n\n**Cuidado.** {caution}"
    return Term(
        metric.name, metric.english, meaning, metric.lesson, metric.aliases, metric.sklearn, metric
    )


def _load_yaml() -> Any:
    return yaml.safe_load(Path(__file__).with_name("glossary_terms.yml").read_text("utf-8"))


def load_terms() -> list[Term]:
    """Every metric record and YAML term, sorted by anchor."""
    source = _load_yaml()
    records: list[Metric[Any]] = [*BINARY_METRICS.values(), *SUMMARY_METRICS.values()]
    terms = [Term(**entry) for entry in source["terms"]]
    terms += [_build_metric_term(record, source["cautions"].get(record.id)) for record in records]
    return sorted(terms, key=lambda term: term.anchor)


def load_headwords() -> list[Term | CrossReference]:
    """The terms and the cross-references, sorted by anchor."""
    terms = load_terms()
    headwords: list[Term | CrossReference] = [*terms]
    for name in _load_yaml()["cross_references"]:
        matches = [term for term in terms if make_slug(name) in map(make_slug, term.names)]
        if len(matches) != 1:
            raise BuildError(f"The cross-reference «{name}» names {len(matches)} terms, not one.")
        headwords.append(CrossReference(name, matches[0]))
    return sorted(headwords, key=lambda headword: headword.anchor)


def _format_range(metric: Metric[Any]) -> str:
    low, high = (numbers.format_significant(bound).replace("inf", "∞") for bound in metric.bounds)
    return f"De {low} a {high}{_DIRECTIONS[metric.higher_is_better]}."


def render_formula(metric: Metric[Any]) -> Markup:
    formula = metric.formula
    mathml = (
        render_mathml(formula, block=True) if isinstance(formula, str) else render_symbolic(formula)
    )
    return render_scrollable(f"Fórmula: {metric.name}", mathml)


def _render_metric_facts(metric: Metric[Any]) -> dict[str, Child]:
    return {
        "Fórmula": render_formula(metric),
        "Valores": _format_range(metric),
        "No definida": metric.undefined_when and f"Cuando {metric.undefined_when}.",
    }


def _render_facts(term: Term) -> str:
    facts = _render_metric_facts(term.metric) if term.metric else {}
    facts["scikit-learn"] = term.sklearn and tag("code", term.sklearn)
    rows = [(tag("dt", name), tag("dd", fact)) for name, fact in facts.items() if fact]
    return tag("dl", rows, class_="term-facts", data_search_exclude=True) if rows else ""


def format_lesson_link(lesson: str) -> str:
    """A Markdown link to the address `lesson`, so that MkDocs validates its anchor."""
    directory, separator, anchor = lesson.partition("#")
    page = f"{directory.strip('/') or 'index'}.md"
    title = re.findall(r"^# (.+?) \{", (ROOT / "docs" / page).read_text("utf-8"), re.MULTILINE)[0]
    return f"[{title}]({page}{separator}{anchor})"


def _format_entry(term: Term) -> str:
    names = f"En inglés, *{term.english}*{{lang=en}}."
    if term.aliases:
        names += f" También: {', '.join(term.aliases)}."
    blocks = (
        f"## {term.name} {{#{term.anchor} .term}}",
        f"{names}\n{{.term-names}}",
        term.meaning,
        _render_facts(term),
        f"Lección: {format_lesson_link(term.lesson)}\n{{.term-lesson data-search-exclude=''}}",
    )
    return "\n\n".join(map(str, blocks))


def _render_cross_reference(reference: CrossReference) -> Markup:
    """A paragraph that links `reference` to its term. It is excluded from search."""
    name, term = reference
    is_english = name == term.english
    link = tag("a", term.name, href=f"#{term.anchor}")
    return tag(
        "p",
        tag("b", name, lang="en" if is_english else None),
        (" Véase ", link, "."),
        id=reference.anchor,
        class_="term-pointer",
        data_search_exclude=True,
    )


def format_entries() -> str:
    blocks = [
        _format_entry(each) if isinstance(each, Term) else _render_cross_reference(each)
        for each in load_headwords()
    ]
    return "\n\n".join(blocks)


def render_index() -> Markup:
    """A link to the first headword of each initial."""
    groups = itertools.groupby(load_headwords(), key=lambda headword: headword.anchor[0].upper())
    links = [tag("a", letter, href=f"#{next(group).anchor}") for letter, group in groups]
    return tag("nav", links, class_="letters", aria_label="Letras", data_search_exclude=True)
