"""Sentences on how a table was read. They name classes and columns, but quote no row."""

from collections.abc import Iterator, Mapping

import numpy as np

from calc.parsing.vocabulary import MISSING_MARKERS, strip_accents
from calc.predictions.loading.classes import count_codes
from calc.predictions.loading.parsed_columns import ParsedColumns
from calc.predictions.loading.row_errors import InvalidRows
from calc.predictions.tables.table import Table
from calc.text.errors import quote
from calc.text.wording import format_count, format_integer, format_list, format_quoted_list

_MAX_MERGED_CLASSES = 5


def describe_table(table: Table) -> str:
    """State the size of `table`, and which lines were read as data and which as its title."""
    text = format_count(table.row_count, "fila de datos", "filas de datos")
    text += f" y {format_count(len(table.columns), 'columna', 'columnas')}"
    if table.origin == "memory":
        return f"{text}."
    word = table.row_word.lower()
    if len(table.sheets) > 1:
        text += f" en la hoja {quote(table.sheet)}"
    text += f", desde la {word} {table.get_line_number(0)}"
    text += "." if table.header.is_present else ", sin cabecera."
    if titles := list(map(str, table.header.title_lines)):
        plural = f"Las {word}s {format_list(titles, max_items=5)} se han tomado"
        text += f" {plural if titles[1:] else f'La {word} {titles[0]} se ha tomado'} como título."
    return f"{text} {table.describe_empty_columns()}" if table.empty_column_names else text


def describe_row_selection(table: Table, parsed: ParsedColumns) -> Iterator[str]:
    """`table` is the whole table, of which `parsed` holds the used rows."""
    hidden_rows = parsed.table.hidden_rows
    if hidden_rows is not None and (count := int(np.count_nonzero(hidden_rows))):
        rows = format_count(count, "fila oculta o filtrada", "filas ocultas o filtradas")
        yield f"La hoja tiene {rows}, que también {'cuentan' if count > 1 else 'cuenta'}."
    if count := table.row_count - parsed.table.row_count:
        causes = ["por el filtro"] if parsed.mapping.row_filter else []
        if table.hidden_rows is not None and parsed.options.include_hidden_rows is False:
            causes.append(f"por estar {'ocultas' if count > 1 else 'oculta'} en la hoja")
        yield (
            f"{'Quedan' if count > 1 else 'Queda'} fuera {format_integer(count)} de las "
            f"{format_count(table.row_count, 'fila', 'filas')}, {' o '.join(causes)}."
        )
    if parsed.mapping.frequency:
        yield f"Cada fila cuenta tantas veces como dice {quote(parsed.mapping.frequency)}."


def describe_skipped_rows(parsed: ParsedColumns, skipped: InvalidRows) -> Iterator[str]:
    if not skipped.count:
        return
    by_code = count_codes(parsed.y_true[skipped.mask])
    counts = {name: by_code[code] for code, name in parsed.present_classes.items()}
    parts = [f"{format_integer(n)} de la clase {quote(name)}" for name, n in counts.items() if n]
    if unknown_count := skipped.count - sum(counts.values()):
        parts.append(f"{format_integer(unknown_count)} sin clase real conocida")
    verb = "Se ha omitido" if skipped.count == 1 else "Se han omitido"
    yield f"{verb} {format_count(skipped.count, 'fila', 'filas')}: {format_list(parts)}."
    if codes := [c for c in parsed.missing_codes if parsed.classes.keys[c] not in MISSING_MARKERS]:
        labels = format_quoted_list([parsed.classes.names[code] for code in codes])
        yield f"{labels} se {'han' if codes[1:] else 'ha'} tomado por falta de respuesta."


def describe_classes(
    parsed: ParsedColumns, classes: Mapping[int, str], is_binary: bool
) -> Iterator[str]:
    """`classes` holds the names of the evaluated rows' classes, by code."""
    spellings = parsed.classes.list_spellings(parsed.labels.values())
    if merged := [format_quoted_list(spellings[code]) for code in classes if spellings[code][1:]]:
        ending = "; y otras" if merged[_MAX_MERGED_CLASSES:] else ""
        yield f"Cuentan como una misma clase: {'; '.join(merged[:_MAX_MERGED_CLASSES])}{ending}."
    if missing := [name for code, name in classes.items() if code in parsed.missing_codes]:
        outcome = "negativa" if is_binary and len(parsed.present_classes) > 2 else "un fallo"
        labels = format_quoted_list(missing, conjunction="o")
        yield f"Cada predicción {labels} cuenta como {outcome}."
    names = {parsed.classes.keys[code]: n for code, n in classes.items() if n not in missing}
    if markers := [name for key, name in names.items() if key in MISSING_MARKERS]:
        yield (
            f"{format_quoted_list(markers)} "
            f"{'cuentan como clases' if markers[1:] else 'cuenta como clase'}. "
            "Si así se marcan los datos ausentes, vacía esas celdas y omite sus filas."
        )
    if not is_binary:
        yield from _describe_likely_typos(parsed, names)


def _describe_likely_typos(parsed: ParsedColumns, names: Mapping[str, str]) -> Iterator[str]:
    """`names` holds the classes' names by key."""
    true_counts, code_by_key = parsed.class_counts[0], parsed.classes.code_by_key
    if never_true := [name for key, name in names.items() if not true_counts[code_by_key[key]]]:
        yield (
            f"El modelo predice {format_quoted_list(never_true)}, que no figura entre las clases "
            "reales. Comprueba que no sea una errata o una fila de totales."
        )
    stripped = list(map(strip_accents, names))
    if similar := [name for key, name in names.items() if stripped.count(strip_accents(key)) > 1]:
        yield f"{format_quoted_list(similar)} cuentan como clases distintas por sus tildes."
