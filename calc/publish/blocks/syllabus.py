"""The teachers' lists of links and of link parameters, read from the pages and the navigation."""

import re
from typing import NamedTuple

from markupsafe import Markup

from calc.publish.blocks import glossary
from calc.publish.project import ROOT
from calc.publish.site_config import list_page_files
from calc.runner import load_calculator
from calc.ui.form import MAIN_SCOPE, Form
from calc.ui.layout import render_data_table
from calc.ui.markup import Child, tag

_SECTION = re.compile(
    r"^#{1,3} (?P<heading>.+?) \{#(?P<anchor>[\w-]+)[^}]*\}$"
    r'|^<details id="(?P<fold>[\w-]+)"[^>]*>\s*<summary>(?P<summary>.+?)</summary>',
    re.MULTILINE,
)
_CALCULATOR = re.compile(r"^ *::: +calculator +([\w:]+)(?: +([\w-]+))?", re.MULTILINE)
_GLOSSARY = "::: glossary.format_entries"
_CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


class PageSection(NamedTuple):
    title: str
    address: str
    """Relative to the site's root."""


class SourcePage(NamedTuple):
    path: str
    source: str

    @property
    def sections(self) -> list[PageSection]:
        """The page itself, then each heading and each `details` element that has an id."""
        matches = [
            (
                _strip_markdown(match["heading"] or match["summary"]),
                match["anchor"] or match["fold"],
            )
            for match in _SECTION.finditer(self.source)
        ]
        children = [PageSection(title, f"{self.path}#{anchor}") for title, anchor in matches[1:]]
        return [PageSection(matches[0][0], self.path), *children]


def _strip_markdown(markdown: str) -> str:
    """
    >>> _strip_markdown("El *recall*{lang=en} de `F1`")
    'El recall de F1'
    """
    return re.sub(r"\{[^}]*\}|<[^>]*>|[*`$]", "", markdown)


def _load_page(name: str) -> SourcePage:
    source = _CODE.sub("", (ROOT / "docs" / name).read_text("utf-8"))
    if _GLOSSARY in source:
        source = source.replace(_GLOSSARY, glossary.format_entries())
    return SourcePage("" if name == "index.md" else f"{name.removesuffix('.md')}/", source)


def load_pages() -> list[SourcePage]:
    return [_load_page(name) for name in list_page_files()]


def _render_address(section: PageSection, name: str, element_id: str | None = None) -> Markup:
    return tag(name, f"…/{section.address}", id=element_id, data_address=f"{{}}{section.address}")


def _render_copy_button(label: str, element_id: str, target_name: str) -> Markup:
    accessible_name = f"{label}: {target_name}"
    return tag(
        "button",
        label,
        type="button",
        class_="button",
        data_copy=element_id,
        aria_label=accessible_name,
    )


def _render_link_item(section: PageSection) -> Markup:
    element_id = f"enlace-{re.sub('[/#]+', '-', section.address).strip('-') or 'inicio'}"
    link = tag("a", section.title, href=f"../{section.address}")
    text = tag("span", link, _render_address(section, "code", element_id))
    return tag("li", text, _render_copy_button("Copiar", element_id, section.title))


def _render_details(summary: str, *content: Child) -> Markup:
    return tag("details", tag("summary", summary), content)


def render_links() -> Markup:
    """A `details` element with each page's links, and a button that copies them all as an
    outline.
    """
    page_details, outline = [], []
    for page in load_pages():
        first, *rest = sections = page.sections
        page_details.append(
            _render_details(first.title, tag("ul", map(_render_link_item, sections)))
        )
        outline += [(f"{first.title}: ", _render_address(first, "span"), "\n")]
        outline += [(f"- {each.title}: ", _render_address(each, "span"), "\n") for each in rest]
    copy_all = (
        tag("p", _render_copy_button("Copiar todos los enlaces", "temario", "el temario completo")),
        tag("div", outline, id="temario", hidden=True),
    )
    return tag("section", copy_all, page_details, class_="syllabus", data_search_exclude=True)


def _render_parameter_table(name: str, scope: str) -> Child:
    calculator = load_calculator(name)
    form = Form((), {}, scope)
    rows = [
        (
            tag("code", form.get_control_name(field.name)),
            field.label,
            tag("code", field.default) if field.default else "en blanco",
        )
        for field in calculator.fields
        if field.in_link
    ]
    caption = f"{calculator.title} (#{scope})"
    return render_data_table(caption, ("Parámetro", "Campo", "Si se omite"), rows) if rows else None


def render_parameters() -> Markup:
    """A table of the link parameters of each calculator."""
    parts: list[Child] = []
    for page in load_pages():
        blocks = _CALCULATOR.findall(page.source)
        tables = [_render_parameter_table(name, scope or MAIN_SCOPE) for name, scope in blocks]
        if any(tables):
            link = tag("a", page.sections[0].title, href=f"../{page.path}")
            parts += [tag("p", link, class_="syllabus__page"), tables]
    details = _render_details("Los parámetros de cada calculadora", parts)
    return tag("section", details, class_="syllabus", data_search_exclude=True)
