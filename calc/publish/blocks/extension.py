"""The Markdown extension: calculators, generated blocks and formulas.

    ::: calculator NAME [ID]     the calculator that `calc.runner` loads by NAME
    ::: picture NAME CAPTION     that calculator's key picture
    ::: MODULE.FUNCTION [ARGS]   what a function in this package returns: `Markup`, or Markdown
    $x$   $$ x $$                LaTeX, as MathML; `\\quad` lets a displayed formula wrap there

A block that fails stops the build.
"""

import importlib
import re
import xml.etree.ElementTree as ET
from typing import Any

from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup

from calc.publish.blocks.calculator_block import render_calculator_block
from calc.publish.blocks.key_picture import render_key_picture
from calc.publish.blocks.mathml import render_mathml
from calc.ui.markup import tag

_BLOCK = re.compile(r"^( *)(?:::: +(.+)|\$\$((?s:.+?))\$\$ *)$", re.MULTILINE)


def _render_block(name: str, *arguments: str) -> str:
    if name == "calculator":
        return render_calculator_block(*arguments)
    if name == "picture":
        return render_key_picture(*arguments)
    module, _, function = name.rpartition(".")
    content: str = getattr(importlib.import_module(f"calc.publish.blocks.{module}"), function)(
        *arguments
    )
    return content


def _render_display_math(latex: str) -> Markup:
    parts = [render_mathml(part.strip(), block=True) for part in latex.split(r"\quad")]
    return tag("div", parts, class_="formula", data_search_exclude=True)


class _BlockPreprocessor(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return self._expand_blocks("\n".join(lines)).split("\n")

    def _expand_blocks(self, text: str) -> str:
        def replace(match: re.Match[str]) -> str:
            indent, call, latex = match.groups()
            content = _render_block(*call.split()) if call else _render_display_math(latex)
            if isinstance(content, Markup):
                return indent + self.md.htmlStash.store(str(content))
            return self._expand_blocks(content)

        return _BLOCK.sub(replace, text)


class _InlineMath(InlineProcessor):
    def handleMatch(  # type: ignore[override]  # noqa: N802
        self, match: re.Match[str], data: str
    ) -> tuple[ET.Element, int, int]:
        placeholder = ET.Element("span")
        placeholder.text = self.md.htmlStash.store(str(render_mathml(match[1])))
        return placeholder, match.start(), match.end()


class _ScrollingTables(Treeprocessor):
    """Wrap each table in a focusable container that scrolls horizontally."""

    def run(self, root: ET.Element) -> None:
        for table in list(root.iter("table")):
            inner = ET.Element("table", {"class": "prose"})
            inner.extend(table)
            table.clear()
            table.tag = "div"
            table.attrib = {"class": "scrollable", "tabindex": "0"}
            table.append(inner)


class CalcExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Blocks run after fenced code and before raw HTML; math after `code` and before escapes.
        md.preprocessors.register(_BlockPreprocessor(md), "calc_blocks", 22)
        md.inlinePatterns.register(_InlineMath(r"\$(\S(?:[^$]*\S)??)\$", md), "calc_math", 185)
        md.treeprocessors.register(_ScrollingTables(md), "calc_tables", 4)


def makeExtension(**options: Any) -> CalcExtension:  # noqa: N802
    return CalcExtension(**options)
