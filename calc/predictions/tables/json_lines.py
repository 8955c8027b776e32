"""The reader of JSON Lines: one object per line, whose keys are the columns."""

import json
import re
from collections.abc import Iterator
from itertools import batched, chain, islice
from typing import Any

from calc.predictions.tables.builder import TableBuilder
from calc.predictions.tables.header import SAMPLE_ROW_COUNT, Header, deduplicate_names
from calc.predictions.tables.limits import MAX_LINE_SIZE, Limits, build_line_size_error
from calc.predictions.tables.table import Table
from calc.progress import report_progress
from calc.text.errors import InputError

_BATCH_SIZE = 2000
_ADVICE = (
    "Del formato JSON solo se lee JSON Lines, con un caso en cada línea. Guarda los datos así o "
    "como CSV."
)
# Numbers keep their text, so that they follow the same rules as the cells of a CSV file.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


def read_json_lines(text: str, limits: Limits) -> Table:
    records = _iter_records(text)
    first_records = list(islice(records, SAMPLE_ROW_COUNT))
    values = first_records[0][1].values()
    if len(first_records) == 1 and any(isinstance(value, dict | list) for value in values):
        raise InputError(f"Es un solo objeto JSON, con toda la tabla dentro. {_ADVICE}")
    keys = list(dict.fromkeys(key for _, record in first_records for key in record))
    limits.validate_shape(0, len(keys))
    builder = TableBuilder(Header(deduplicate_names(keys)), limits)
    for batch in batched(chain(first_records, records), _BATCH_SIZE):
        rows = [[_format_value(record.get(key)) for key in keys] for _, record in batch]
        builder.add_rows([line_number for line_number, _ in batch], rows)
    return builder.build()


def _iter_records(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for line_number, match in enumerate(re.finditer("^.*", text, re.MULTILINE), 1):
        if match.end() - match.start() > MAX_LINE_SIZE:
            raise build_line_size_error(line_number)
        if not line_number % _BATCH_SIZE:
            report_progress("Leyendo la tabla", 0.3 * match.end() / len(text))
        if not match[0].strip():
            continue
        try:
            record = _DECODER.decode(match[0])
        except ValueError, RecursionError:
            record = None
        if not isinstance(record, dict):
            raise InputError(f"Línea {line_number}: no es un objeto JSON completo. {_ADVICE}")
        yield line_number, record


def _format_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(str, value))}]"
    return "" if value is None else str(value)
