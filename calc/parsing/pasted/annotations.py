"""Removes the markup and the annotations around a pasted matrix's counts."""

import re

_LATEX_SPAN = re.compile(r"\\multicolumn\{(\d{1,2})\}\{[^{}]*\}\{([^{}]*)\}")
_LATEX_STYLE = re.compile(r"\\(?:text\w+|math\w+|emph|num|makecell|rotatebox\{\d+\})\{([^{}]*)\}")
_LATEX_CORNER = re.compile(r"\\(?:diagbox|backslashbox)\{([^{}]*)\}\{([^{}]*)\}")
# A command that prints nothing in a cell, with its arguments.
_LATEX_COMMAND = re.compile(
    r"\\multirow\{[^{}]*\}\{[^{}]*\}"
    r"|\\(?:begin|end|caption|label|cline|cmidrule|\w+color)(?:\[[^][]*\]|\(\w+\)"
    r"|\{(?:[^{}]|\{[^{}]*\})*\})*"
    r"|\\[a-zA-Z]+"
)
_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "-") | dict.fromkeys(map(ord, "│┃║┆"), "|")
# knitr's comment marks, Markdown's bold, and R's numbers for rows and columns without a name.
_DECORATION = re.compile(r"(?m)^(##|#>)|\*\*|\[,\d+\]|\[\d+,\]|\ufeff")
# H2O's error rate, as «= 30 / 180» or «(30.0/180.0)».
_RATIO = re.compile(r"[=(] ?(\d[\d.,]*) ?/ ?(\d[\d.,]*)\)?")
_CELL_TAG = re.compile(r"(?i)\(?(?<![^\W_])([tv]p|fp|fn|[tv]n)(?![^\W_])\)?(?: ?[:=])?")
# A percentage or a clinical table's letter, in parentheses after a count.
_COUNT_NOTE = re.compile(r"(?<=\d) ?\((?:[\d.,% ]+|[a-d])\)")


def strip_markup(text: str) -> str:
    """Remove LaTeX, Markdown and console markup from `text`, and normalize its line breaks.

    >>> strip_markup(r"\\textbf{sí} & 1\\,200 & 8 \\\\ \\hline").split("\\t")
    ['sí', '1200', '8']
    """
    if "&" in text and ("\\\\" in text or "\\begin" in text):
        text = _convert_latex(text)
    text = _RATIO.sub(r"\1/\2", _DECORATION.sub("", text.translate(_BOX_DRAWING)))
    return "\n".join(text.splitlines())


def _convert_latex(text: str) -> str:
    """Convert a `tabular` environment to tab-separated text."""
    text = _LATEX_STYLE.sub(r"\1", re.sub(r"(?<!\\)%.*|\\,|\$", "", text))
    text = _LATEX_SPAN.sub(lambda span: span[2] + "&" * (int(span[1]) - 1), text)
    rows = [_LATEX_COMMAND.sub("", row) for row in _LATEX_CORNER.sub(r"\1/\2", text).split("\\\\")]
    cells = [re.sub(r"[{}\\]", "", row).split("&") for row in rows if "&" in row]
    return "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in cells)


def extract_cell_tags(text: str) -> tuple[str, list[str]]:
    """Return `text` without the notes on its counts, and the cell ids that those notes name.

    The ids are in reading order. They are empty unless each of the four cells is named once.

    >>> extract_cell_tags("8 (VP),4 (FN);FP: 2,VN: 86 (86 %)")
    ('8 ,4 ; 2, 86', ['tp', 'fn', 'fp', 'tn'])
    """
    cell_ids = [tag.lower().replace("v", "t") for tag in _CELL_TAG.findall(text)]
    if sorted(cell_ids) == ["fn", "fp", "tn", "tp"]:
        text = _CELL_TAG.sub("", text)
    else:
        cell_ids = []
    return _COUNT_NOTE.sub("", text), cell_ids
