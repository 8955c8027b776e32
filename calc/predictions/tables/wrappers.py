"""Removal of what programs print around a value: `[0.91]`, `tensor(1)`, `LABEL_1`, `*0.91`."""

import re
from functools import cache, partial
from itertools import islice

from calc.metrics.multiclass import MAX_CLASSES
from calc.parsing.vocabulary import infer_header_role, normalize_label
from calc.predictions.tables.columns import Column, TextColumn

_SAMPLE_SIZE = 2000
_CALL = r"(?:tensor|array|tf\.Tensor|DenseVector|n(?:p|umpy)\.\w+)\("
_WRAPPER_START = re.compile(
    rf"^ *(?:{_CALL}|\[|LABEL_[0-9]|np\.(?:True|False)_|b'|\*[0-9])", re.MULTILINE
)
_WRAPPERS = [
    re.compile(rf"^ *{pattern} *$", re.MULTILINE)
    for pattern in (
        rf"{_CALL}(.*?)(?:, *\w+=.*)?\)",
        r"\[+ *([^][,\s]+|'[^'\n]*') *\]+",
        r"b?'([^'\n]*)'",
        r"LABEL_([0-9]+)",
        r"np\.(True|False)_",
        r"\*([01](?:[.,][0-9]+)?)",
    )
]
_VECTOR = re.compile(r" *\[+([-+0-9.eE]+(?:[, ]+[-+0-9.eE]+)+) *\]+ *")


def unwrap_cells(chunk: str) -> str:
    """
    >>> unwrap_cells("[0.91]\\ntensor([1], device='cuda:0')\\nnp.str_('a b')\\nLABEL_1\\n[0, 5]")
    '0.91\\n1\\na b\\n1\\n[0, 5]'
    """
    for wrapper in _WRAPPERS:
        chunk = wrapper.sub(r"\1", chunk)
    return chunk


def split_vector(cell: str) -> list[str]:
    """Return the numbers of a printed vector, or none for any other `cell`.

    >>> split_vector("[0.09,0.91]"), split_vector("[ 0.1  0.9 ]"), split_vector("0.5")
    (['0.09', '0.91'], ['0.1', '0.9'], [])
    """
    match = _VECTOR.fullmatch(cell.replace("[ ", "["))
    return match[1].replace(",", " ").split() if match else []


def unwrap_column(column: Column, expand_vectors: bool) -> list[Column]:
    """Unwrap the cells of a non-blank `column`. With `expand_vectors`, a model's vectors become
    one column per entry, and one-hot true labels become the index of their 1.
    """
    if not isinstance(column, TextColumn):
        return [column]
    if not _WRAPPER_START.search(
        next(filter(None, map(str.strip, column.iter_chunks())))[:_SAMPLE_SIZE]
    ):
        return [column]
    column = column.map_chunks(column.name, unwrap_cells)
    size = max(len(split_vector(cell)) for cell in islice(column.iter_cells(), 10))
    role = infer_header_role(column.name) if expand_vectors else None
    if size and role == "truth":
        return [column.map_chunks(column.name, _decode_one_hot)]
    if not 0 < size <= MAX_CLASSES or role not in ("score", "prediction"):
        return [column]
    return [
        column.map_chunks(f"{column.name}[{index}]", partial(_extract_entries, index, size))
        for index in range(size)
    ]


def _decode_one_hot(chunk: str) -> str:
    @cache
    def decode_cell(cell: str) -> str:
        entries = list(map(normalize_label, split_vector(cell)))
        is_one_hot = "1" in entries and entries.count("0") == len(entries) - 1
        return str(entries.index("1")) if is_one_hot else cell

    return "\n".join(map(decode_cell, chunk.split("\n")))


def _extract_entries(index: int, size: int, chunk: str) -> str:
    """A cell that is not a vector of `size` entries is kept, to be reported as invalid."""
    vectors = ((split_vector(cell), cell) for cell in chunk.split("\n"))
    return "\n".join([entries[index] if len(entries) == size else c for entries, c in vectors])
