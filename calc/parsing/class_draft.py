"""A multiclass matrix being edited, whose cells are texts that may be invalid."""

from typing import TYPE_CHECKING, NamedTuple

from calc.parsing.cells import MAX_TEXT_LENGTH, MAX_TYPED_CLASSES
from calc.parsing.class_names import parse_list, serialize_list, validate_labels
from calc.text.errors import InputError

if TYPE_CHECKING:
    from calc.parsing.pasted.matrix import PastedMatrix


type Cells = tuple[tuple[str, ...], ...]


class MatrixDraft(NamedTuple):
    """The cell texts of a matrix. `names` is empty if the input had none."""

    names: tuple[str, ...]
    cells: Cells
    unoriented: PastedMatrix | None = None
    """The pasted matrix, while the user has not yet specified which axis is the true class."""


def serialize_cells(cells: Cells) -> str:
    """Serialize `cells` in the link format.

    >>> serialize_cells((("86", "2"), ("4", "8")))
    '86,2;4,8'
    """
    return ";".join(map(serialize_list, cells))


def parse_draft(text: str) -> MatrixDraft:
    """Parse `text`. The link format keeps invalid cells as typed; any other format must be a
    valid matrix.
    """
    line = text.strip()
    rows = line.split(";")
    is_printed_output = "\n" in line or (line.startswith("[") and line.endswith("]"))
    if (
        not is_printed_output
        and 2 <= len(rows) <= MAX_TYPED_CLASSES
        and len(text) <= MAX_TEXT_LENGTH
    ):
        cells = tuple(map(parse_list, rows))
        if all(len(row) == len(rows) for row in cells):
            return MatrixDraft((), cells)
    from calc.parsing.pasted.matrix import parse_pasted_matrix

    pasted = parse_pasted_matrix(text)
    is_unoriented = pasted.real_in_rows is None and not pasted.is_bare
    draft = build_oriented_draft(pasted, pasted.real_in_rows is not False)
    return draft._replace(unoriented=pasted) if is_unoriented else draft


def build_oriented_draft(pasted: PastedMatrix, real_in_rows: bool) -> MatrixDraft:
    names, counts = pasted.to_class_matrix(real_in_rows)
    return MatrixDraft(names, tuple(tuple(map(str, row)) for row in counts))


def fill_labels(names: tuple[str, ...], size: int) -> tuple[str, ...]:
    """Return `size` labels: `names`, with «Clase N» for each missing one."""
    padded = (names + ("",) * size)[:size]
    return tuple(name or f"Clase {number}" for number, name in enumerate(padded, 1))


def validate_names(names: tuple[str, ...], size: int) -> None:
    if any(names[size:]):
        raise InputError(f"Hay {len(names)} nombres y la matriz tiene {size} clases.")
    validate_labels(fill_labels(names, size))
