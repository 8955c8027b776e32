"""Decides whether invalid rows may be skipped: only on request, and only if they are scattered."""

from collections.abc import Iterator

import numpy as np

from calc.parsing.vocabulary import MISSING_MARKERS, YES, normalize_label
from calc.predictions.dataset import Mask
from calc.predictions.loading.classes import count_codes, find_binary_pair, match_codes
from calc.predictions.loading.parsed_columns import (
    ParsedColumns,
    PositiveClass,
    format_invalid_label,
)
from calc.predictions.loading.row_errors import InvalidRows, InvalidRowsError, RowError
from calc.text.errors import InputError, quote
from calc.text.wording import format_quoted_list

_MIN_PATTERN_ROWS = 3


def find_class_errors(
    parsed: ParsedColumns, positive: PositiveClass | None
) -> tuple[list[RowError], str]:
    """Return the errors of the labels that fit no evaluated class, and the effect that
    `one_vs_rest` has or would have, as «contar como…».
    """
    errors, extra_codes = list[RowError](), list[int]()
    undeclared = [code for code in parsed.present_classes if code not in parsed.declared_codes]
    if len(parsed.mapping.models[0].probabilities or ()) > 1:
        # The columns declare the classes, so those other than the positive one need no consent.
        errors += parsed.build_class_errors(undeclared, _format_missing_column)
    elif positive:
        extra_codes = _find_extra_classes(parsed, positive)
        names = [name for code, name in parsed.present_classes.items() if code not in extra_codes]

        def format_extra_class(cell: str) -> str:
            if normalize_label(cell) in MISSING_MARKERS:
                return format_invalid_label(cell)
            return f"{quote(cell)} es una tercera clase, además de {format_quoted_list(names)}"

        errors += parsed.build_class_errors(extra_codes, format_extra_class)
    return errors, _describe_one_vs_rest(parsed, extra_codes)


def _format_missing_column(cell: str) -> str:
    prefix = "parece un dato ausente, y " if normalize_label(cell) in MISSING_MARKERS else ""
    return f"{quote(cell)} {prefix}no tiene columna de probabilidad"


def _find_extra_classes(parsed: ParsedColumns, positive: PositiveClass) -> list[int]:
    """Return the classes besides `positive` and the likeliest negative one."""
    keys = {code: parsed.classes.keys[code] for code in parsed.present_classes}
    others = [code for code in keys if code != positive.code]
    negatives = [code for code in others if keys[code] not in MISSING_MARKERS]
    pair = find_binary_pair(list(keys.values()))
    if parsed.options.one_vs_rest:
        # Beside a yes and a no, «NA» is missing even if all other classes are negative.
        return [code for code in others if code not in negatives] if pair else []
    if not negatives:
        # «NA» may be a class beside «EU», but not beside «1».
        return others if len(others) > 1 or normalize_label(positive.name) in YES else []
    partners = pair if pair and normalize_label(positive.name) in pair else ()
    negative = max(
        negatives,
        key=lambda code: (keys[code] in partners, [row[code] for row in parsed.class_counts]),
    )
    return [code for code in others if code != negative]


def _describe_one_vs_rest(parsed: ParsedColumns, extra_codes: list[int]) -> str:
    names, keys, _ = parsed.classes
    effects = []
    if any(keys[code] not in MISSING_MARKERS for code in extra_codes):
        effects.append("como negativas todas las demás clases")
    if labels := [
        names[code]
        for code in parsed.missing_codes
        if any((codes == code).any() for codes in parsed.predictions)
    ]:
        effects.append(f"como fallo cada predicción {format_quoted_list(labels, conjunction='o')}")
    return f"contar {', y '.join(effects)}" if effects else ""


def validate_rows(parsed: ParsedColumns, rows: InvalidRows, one_vs_rest_effect: str) -> None:
    """Raise `InvalidRowsError` unless there are no invalid `rows`, or they may be skipped."""
    if not rows.count:
        return
    effect = "" if parsed.options.one_vs_rest else one_vs_rest_effect
    if rows.count < parsed.table.row_count:
        pattern = _find_lost_class(parsed, rows.mask) or _find_error_pattern(parsed)
    elif effect:
        pattern = "todas las filas"
    else:
        example = rows.get_first_messages()[0]
        raise InputError(f"No hay ninguna fila que se pueda evaluar. {example}", "truth")
    if pattern or not parsed.options.skip_invalid_rows:
        raise InvalidRowsError(rows, pattern, effect)


def _find_lost_class(parsed: ParsedColumns, skipped: Mask) -> str:
    """Describe a true class that would lose every row. A class of one row may be a typo."""
    classes, totals = _list_true_classes(parsed), count_codes(parsed.y_true)
    remaining, *predicted = (count_codes(codes[~skipped]) for codes in parsed.codes.values())
    leaves_one_class = sum(remaining[code] > 0 for code in classes) < 2
    for code in classes:
        if totals[code] and not remaining[code]:
            is_known = code in parsed.declared_codes or any(counts[code] for counts in predicted)
            if totals[code] > 1 or leaves_one_class or is_known:
                return f"todas las de la clase {quote(parsed.classes.names[code])}"
    return ""


def _list_true_classes(parsed: ParsedColumns) -> list[int]:
    # A repeated header would otherwise be a class that loses every row.
    header = normalize_label(parsed.labels["truth"].column.name)
    excluded = {header, *MISSING_MARKERS, *parsed.mapping.missing_labels}
    return [code for code, key in enumerate(parsed.classes.keys) if key not in excluded]


def _find_error_pattern(parsed: ParsedColumns) -> str:
    """Describe a class or outcome that loses 90 % of its rows while the rest loses under half."""
    is_invalid = ~parsed.valid_rows
    invalid_count = np.count_nonzero(is_invalid)
    for description, rows in _iter_strata(parsed):
        size, lost = np.count_nonzero(rows), np.count_nonzero(rows & is_invalid)
        spares_others = 2 * (invalid_count - lost) < len(rows) - size
        if lost >= _MIN_PATTERN_ROWS and 10 * lost >= 9 * size and spares_others:
            return description
    return ""


def _iter_strata(parsed: ParsedColumns) -> Iterator[tuple[str, Mask]]:
    names, classes, y_true = parsed.classes.names, _list_true_classes(parsed), parsed.y_true
    for code in classes:
        yield f"casi todas las de la clase {quote(names[code])}", y_true == code
    for y_pred in parsed.predictions:
        is_labeled = match_codes(y_true, classes) & match_codes(y_pred, classes)
        yield "casi todos los fallos del modelo", is_labeled & (y_true != y_pred)
        yield "casi todos los aciertos del modelo", is_labeled & (y_true == y_pred)
