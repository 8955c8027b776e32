"""Parses one cell of a confusion matrix, and sets the limits on a matrix's size."""

import re

from calc.text.errors import InputError, quote
from calc.text.number_parsing import parse_count

MAX_TYPED_CLASSES = 20
MAX_TEXT_LENGTH = 20_000


def parse_cell(cell: str, row: int, column: int) -> int:
    if re.fullmatch(r"0[.,]\d*[1-9]\d*|.*%", cell):
        message = f"{quote(cell)} es una proporción. Pega los recuentos, sin normalizar."
    elif not cell:
        message = "La celda está vacía. Si no hay casos, escribe 0."
    else:
        try:
            return parse_count(cell)
        except InputError as error:
            message = str(error)
    raise InputError(f"Fila {row}, columna {column}: {message}")
