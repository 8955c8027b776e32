"""LaTeX in the lessons, as MathML."""

import re

from latex2mathml.converter import convert
from markupsafe import Markup

from calc.metrics.matrix import CELLS

_CELL_IDS = {cell.abbreviation: cell.id for cell in CELLS}
_TEXT_OR_CELL = re.compile(rf"(\\text\{{[^}}]*\}})|\b({'|'.join(_CELL_IDS)})\b")


def _render_identifier(match: re.Match[str]) -> str:
    """The `mtext` of `match` as `mi`, because MathML adds no space around an operator between
    texts.
    """
    color_class = f' class="ink-{_CELL_IDS[match[1]]}"' if match[1] in _CELL_IDS else ""
    return f'<mi mathvariant="normal"{color_class}>{match[1]}</mi>'


def render_mathml(latex: str, *, block: bool = False) -> Markup:
    """Convert `latex` to MathML. VP, FP, FN and VN become identifiers in their cell's color."""
    latex = _TEXT_OR_CELL.sub(lambda match: match[1] or rf"\text{{{match[2]}}}", latex)
    markup = convert(latex, display="block" if block else "inline")
    if unknown := re.search(r">(\\[A-Za-z]+)<", markup):
        raise ValueError(f"unknown LaTeX command {unknown[1]} in {latex}")
    markup = markup.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
    return Markup(re.sub("<mtext>([^<]*)</mtext>", _render_identifier, markup))
