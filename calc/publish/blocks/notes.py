"""The lecture notes: every lesson's own Markdown, adapted for print and joined in one page."""

import json
import re
from importlib import import_module
from typing import NamedTuple

import markdown
from markupsafe import Markup

from calc.exercises.lesson_titles import format_lesson_path
from calc.publish.blocks.key_picture import render_key_picture
from calc.publish.project import ROOT
from calc.publish.question_data import load_questions
from calc.publish.site_config import list_lesson_files, load_site_config
from calc.runner import get_module_name, load_calculator, run_calculator
from calc.ui.markup import Child, join, tag

_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_TITLE = re.compile(r"^# (.+?) \{#.*$", re.MULTILINE)
_DETAILS = re.compile(
    r'^<details id="([\w-]+)" markdown>\s*<summary>(.+?)</summary>(.*?)^</details>',
    re.MULTILINE | re.DOTALL,
)
_QUESTION_SECTION = re.compile(r"^## [^\n]*\{#preguntas\}.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)
_CALCULATOR_SECTION = re.compile(
    r"^## [^\n]*\{#calculadora\}.*?^::: calculator (\w+)$.*?(?=^## )", re.MULTILINE | re.DOTALL
)
_OPENING_CALCULATOR = re.compile(r"^::: calculator (\w+) \w+(?=\s*^</div>)", re.MULTILINE)
_SECONDARY_CALCULATOR = re.compile(r"^::: calculator ([\w:]+) \w+$", re.MULTILINE)
_SKIP_LINK_PARAGRAPH = re.compile(r"^(?:.+\n)*.*\]\(#calculadora\).*\n(?:.+\n)*", re.MULTILINE)
_INTERNAL_LINK = re.compile(r"\]\((?:(\w+)\.md|(?=#))")
_FIGURE = re.compile(r'<figure class="figure">(<svg.*?</svg>)', re.DOTALL)
_LETTERS = "abcd"


class PrintedLesson(NamedTuple):
    stem: str
    title: str
    body: Markup
    solutions: Markup


def _find_example_charts(name: str) -> list[Markup]:
    html = run_calculator(load_calculator(name)).html
    return [Markup(svg) for svg in _FIGURE.findall(html)]


def _find_key_picture(name: str) -> Markup:
    """Return the key picture of the calculator `name`, or empty markup if it has none."""
    has_picture = hasattr(import_module(get_module_name(name)), "draw_key_picture")
    return render_key_picture(name) if has_picture else Markup()


def render_opening_chart(name: str) -> Markup:
    """Render the first chart of the calculator `name` as a lesson's static key picture."""
    return tag("figure", _find_example_charts(name)[0], class_="figure key-picture")


def render_charts(name: str, lesson_path: str) -> Markup:
    """Render the example charts of the calculator `name`, but its key picture, and its address."""
    opening = _find_key_picture(name)
    charts = [svg for svg in _find_example_charts(name) if svg not in opening]
    figures = [tag("figure", svg, class_="figure") for svg in charts]
    path = lesson_path.lstrip("/")
    address = tag("a", f"…/{path}", href=f"../{path}", data_address=f"{{}}{path}")
    return join(
        tag("div", figures, class_="notes__charts"),
        tag("p", "Pruébalo con tus números en ", address, class_="note"),
    )


def _convert_markdown(source: str, stem: str) -> Markup:
    """Convert part of the lesson `stem` to HTML without ids, with links relative to /apuntes/."""
    source = _INTERNAL_LINK.sub(
        lambda match: f"](../{format_lesson_path(match[1] or stem)}", source
    )
    source = re.sub(r"^(#+ .*?) \{#.*\}$", r"#\1", source, flags=re.MULTILINE)
    source = re.sub(r"\{#[\w-]+ ?", "{", source)
    # `toc`, the only extension with options, would give the headings ids.
    extensions = [name for name in load_site_config()["markdown_extensions"] if type(name) is str]
    return Markup(markdown.markdown(source, extensions=extensions))


def _replace_calculators(source: str, stem: str) -> str:
    def format_block(name: str) -> str:
        is_checker = name.startswith("exercise")
        return (
            "" if is_checker else f"::: notes.render_charts {name} /{format_lesson_path(stem)}\n\n"
        )

    source = _CALCULATOR_SECTION.sub(lambda match: format_block(match[1]), source)
    source = _OPENING_CALCULATOR.sub(r"::: notes.render_opening_chart \1", source)
    source = _SECONDARY_CALCULATOR.sub(lambda match: format_block(match[1]), source)
    return _SKIP_LINK_PARAGRAPH.sub("", source, count=1)


def _render_questions(stem: str) -> tuple[Child, Child]:
    """Render the questions of the lesson `stem`, and separately their answers."""
    questions, answers = [], []
    for question in (q for q in load_questions() if q["lesson"] == stem and q["in_lesson"]):
        options = question["options"]
        items = [tag("li", option["text"]) for option in options]
        questions.append(tag("li", question["text"], tag("ol", items, type="a")))
        index = [option["correct"] for option in options].index(True)
        answer = tag("b", f"{_LETTERS[index]}) {options[index]['text']}.")
        answers.append(tag("li", answer, " ", options[index]["reason"]))
    heading = "Preguntas sin cuentas"
    return (
        (tag("h3", heading), tag("ol", questions, class_="notes__questions")),
        (tag("p", tag("b", heading)), tag("ol", answers)),
    )


def _load_lesson(number: int, filename: str) -> PrintedLesson:
    stem = filename.removesuffix(".md")
    source = _FRONT_MATTER.sub("", (ROOT / "docs" / filename).read_text("utf-8"))
    title = _TITLE.findall(source)[0]
    details = {element_id: content for element_id, _, content in _DETAILS.findall(source)}

    def expand_details(match: re.Match[str]) -> str:
        element_id, summary, content = match.groups()
        return "" if element_id in ("solucion", "preguntas") else f"### {summary} {{#}}\n{content}"

    source = _DETAILS.sub(expand_details, _QUESTION_SECTION.sub("", _TITLE.sub("", source)))
    questions, answers = _render_questions(stem)
    return PrintedLesson(
        stem,
        f"{number}. {title}",
        join(_convert_markdown(_replace_calculators(source, stem), stem), questions),
        join(_convert_markdown(details["solucion"], stem), answers),
    )


def _render_style(lessons: list[PrintedLesson]) -> Markup:
    """Render the rules that hide an unselected lesson and name each printed page's lesson."""
    rules = [
        f'.notes:has(#incluir-{stem}:not(:checked)) [data-lesson="{stem}"]{{display:none}}'
        f"#apuntes-{stem}{{page:notes-{stem}}}"
        f"@page notes-{stem}{{@bottom-left{{content:{json.dumps(title, ensure_ascii=False)};"
        "font:9pt sans-serif}@bottom-right{content:counter(page);font:9pt sans-serif}}"
        for stem, title, *_ in lessons
    ]
    return tag("style", Markup("".join(rules)))


def _render_selector(lessons: list[PrintedLesson]) -> Markup:
    checkboxes = [
        tag("label", tag("input", type="checkbox", id=f"incluir-{stem}", checked=True), title)
        for stem, title, *_ in lessons
    ]
    buttons = (
        tag("button", "Imprimir", type="button", class_="button button--primary", data_print=True),
        tag("button", "Todas", type="reset", class_="button"),
        tag("button", "Ninguna", type="button", class_="button", data_uncheck=True),
    )
    return tag(
        "form",
        tag("fieldset", tag("legend", "Lecciones"), checkboxes),
        tag("div", buttons, class_="buttons"),
        class_="notes__selector",
    )


def _render_contents(lessons: list[PrintedLesson]) -> Markup:
    items = [
        tag("li", tag("a", title, href=f"#apuntes-{stem}"), data_lesson=stem)
        for stem, title, *_ in lessons
    ]
    items.append(tag("li", tag("a", "Soluciones", href="#apuntes-soluciones")))
    credit = f"{load_site_config()['site_name']}. Licencia CC BY 4.0. Los datos son inventados."
    return tag(
        "nav",
        tag("h2", "Índice"),
        tag("ul", items),
        tag("p", credit, class_="note"),
        aria_label="Índice de los apuntes",
        class_="notes__contents",
    )


def render_notes() -> Markup:
    lessons = [_load_lesson(*numbered) for numbered in enumerate(list_lesson_files(), 1)]
    chapters = [
        tag("section", tag("h2", title), body, id=f"apuntes-{stem}", data_lesson=stem)
        for stem, title, body, _ in lessons
    ]
    solutions = [
        tag("div", tag("h3", title), content, data_lesson=stem)
        for stem, title, _, content in lessons
    ]
    return tag(
        "div",
        _render_style(lessons),
        _render_selector(lessons),
        _render_contents(lessons),
        chapters,
        tag("section", tag("h2", "Soluciones"), solutions, id="apuntes-soluciones"),
        class_="notes",
    )
