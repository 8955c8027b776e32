"""The report's output formats, by public name."""

import json
from collections.abc import Callable

from calc.predictions.report import document, notebook, serialization, text
from calc.predictions.service import EvaluationRun
from calc.text import numbers


def _format_json(run: EvaluationRun) -> str:
    return json.dumps(serialization.build_flat_report(run), indent=2, ensure_ascii=False) + "\n"


FORMATTERS: dict[str, Callable[[EvaluationRun], str]] = {
    "texto": text.format_text,
    "json": _format_json,
    "csv": serialization.format_csv,
    "markdown": text.format_markdown,
    "html": document.render_document,
    "cuaderno": lambda run: str(notebook.render_notebook_output(run)),
    "cortes": serialization.format_thresholds_csv,
}


def format_report(run: EvaluationRun, format_name: str) -> str:
    with numbers.use_decimal_mark(run.decimal_mark):
        return FORMATTERS[format_name](run)
