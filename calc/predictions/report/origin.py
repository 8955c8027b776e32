"""Names the data that a report was computed from."""

from calc.predictions.service import EvaluationRun
from calc.text.errors import quote

EXAMPLE_NAME = "datos inventados"
_MAX_NAME_LENGTH = 200


def format_file_name(filename: str) -> str:
    return f"archivo {quote(filename, limit=_MAX_NAME_LENGTH)}"


def describe_origin(run: EvaluationRun) -> str:
    """Return the source, the sheet and the row filter, as in «archivo «a.xlsx», hoja «test»»."""
    result = run.load_result
    details = {"hoja": result.sheet, "filas con": result.applied.get("filtro")}
    parts = [f"{label} {quote(text, _MAX_NAME_LENGTH)}" for label, text in details.items() if text]
    return ", ".join([run.source_name, *parts])
