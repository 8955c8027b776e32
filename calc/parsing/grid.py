"""Splits pasted text into rows of cells, for any source program."""

import re

from calc.parsing.console import Rows, split_aligned_lines
from calc.parsing.delimiters import detect_delimiter, split_cells
from calc.text.errors import InputError

_INNERMOST_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_ARRAY = re.compile(r"\[\s*\[")
_HORIZONTAL_RULE = re.compile(r"[\s|:+=`─-]*")
_SPACED_NUMBERS = re.compile(r"\d +\d[\d ,.]{0,40}$|\d {2,}\d")
_WEKA_ROW = re.compile(r"(?m)^([\d \t]+)\|\s+\w+ = (.+)$")


def split_rows(text: str) -> Rows:
    """
    >>> split_rows("[[86  2]\\n [ 4  8]]") == split_rows("86,2;4,8") == [["86", "2"], ["4", "8"]]
    True
    """
    if array := _ARRAY.search(text):
        return _split_array(text[array.start() :])
    if "<-- classified as" in text:
        return _split_weka_matrix(text)
    lines = [line for line in text.splitlines() if not _HORIZONTAL_RULE.fullmatch(line)]
    if len(lines) == 1:
        lines = lines[0].strip().strip("[];").split(";")
    rows = [[cell.strip() for cell in row] for row in _split_lines(lines)]
    rows = [row for row in rows if any(row)]
    # A selection wider than the table adds empty columns on either side.
    used_columns = [index for row in rows for index, cell in enumerate(row) if cell]
    return [row[min(used_columns) : max(used_columns) + 1] for row in rows]


def validate_single_matrix(matrix_count: int) -> None:
    if matrix_count > 1:
        raise InputError("Hay más de una matriz. Pega solo una.")


def _split_array(text: str) -> Rows:
    """Split a printed array at its brackets, not at line breaks, because NumPy wraps long rows."""
    if "..." in text:
        raise InputError(
            "La matriz está abreviada con «...». Imprímela entera con print(matriz.tolist())."
        )
    if text.count("[") != text.count("]"):
        raise InputError("Falta algún corchete: copia la matriz entera, desde [[ hasta ]].")
    validate_single_matrix(len(_ARRAY.findall(text)))
    return [re.findall(r"[^\s,]+", row) for row in _INNERMOST_BRACKETS.findall(text)]


def _split_weka_matrix(text: str) -> Rows:
    """Split Weka's matrix, which has the class name after each row and letters as column
    headers.
    """
    validate_single_matrix(text.count("<-- classified as"))
    rows = [[name.strip(), *counts.split()] for counts, name in _WEKA_ROW.findall(text)]
    return [["", "classified as"], ["", *(row[0] for row in rows)], *rows]


def _split_lines(lines: list[str]) -> Rows:
    """Split `lines` at the delimiter detected in those with several numbers, ignoring titles and
    notes.
    """
    numeric_lines = [line for line in lines if len(re.findall(r"\d+", line)) > 1] or lines or [""]
    delimiter = detect_delimiter(numeric_lines)
    # If spaces separate the numbers, a comma is a thousands separator and a bar is Stata's border.
    if delimiter == " " or (delimiter in ",|" and _SPACED_NUMBERS.search(numeric_lines[-1])):
        return split_aligned_lines([line.replace("|", " ") for line in lines])
    return [next(split_cells([line], delimiter)) for line in lines]
