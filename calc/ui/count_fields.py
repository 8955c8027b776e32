"""The four count fields of a binary matrix, and the field that holds a pasted one."""

from typing import TYPE_CHECKING

from calc.metrics.matrix import CELLS, WORKED_EXAMPLE, Matrix
from calc.text.number_parsing import parse_optional_count
from calc.ui.form import Field, Form, group_fields

if TYPE_CHECKING:
    from calc.parsing.pasted.matrix import PastedMatrix


def serialize_counts(matrix: Matrix) -> dict[str, str]:
    """
    >>> serialize_counts(Matrix(30, 10, 60, None))
    {'vp': '30', 'fp': '10', 'fn': '60', 'vn': ''}
    """
    return {
        cell.abbreviation.lower(): "" if count is None else str(count)
        for cell, count in zip(CELLS, matrix, strict=True)
    }


COUNT_FIELDS = group_fields(
    *(
        Field(name, cell.abbreviation, parse_optional_count, text)
        for cell, (name, text) in zip(CELLS, serialize_counts(WORKED_EXAMPLE).items(), strict=True)
    )
)


def get_matrix(form: Form) -> Matrix:
    return Matrix(*(form[field] for field in COUNT_FIELDS))


def _parse_optional_matrix(text: str) -> PastedMatrix | None:
    if not text:
        return None
    from calc.parsing.pasted.matrix import parse_pasted_matrix

    return parse_pasted_matrix(text)


PASTED = Field("_paste", "Lo que has pegado", _parse_optional_matrix, in_link=False)
"""A block pasted into a 2×2 grid, until it is copied to the count fields or discarded."""
