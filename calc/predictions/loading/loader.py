"""`load_dataset`: validates the mapped columns and builds the `Dataset`."""

from typing import NamedTuple

import numpy as np

from calc.predictions.dataset import Codes, Dataset, Groups, Mask, Units
from calc.predictions.loading import notes
from calc.predictions.loading.classes import count_codes, get_natural_sort_key, renumber_codes
from calc.predictions.loading.labels import BLANK, parse_groups
from calc.predictions.loading.long_format import pair_rows
from calc.predictions.loading.mapping import ColumnMapping, LoadOptions
from calc.predictions.loading.models import ModelBuilder, Rows, binarize_labels
from calc.predictions.loading.parsed_columns import ParsedColumns
from calc.predictions.loading.row_errors import InvalidRows, combine_errors
from calc.predictions.loading.row_filters import match_tuning_filter, select_used_rows
from calc.predictions.loading.row_validation import find_class_errors, validate_rows
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote
from calc.text.wording import format_count, format_quoted_list


class LoadedDataset(NamedTuple):
    dataset: Dataset
    skipped_rows: InvalidRows
    notes: tuple[str, ...]
    """Spanish sentences on what was merged, converted or left out. They quote no row."""
    classes: tuple[str, ...]
    """The classes of the evaluated rows, before the negative ones were merged."""
    one_vs_rest_effect: str
    """What `LoadOptions.one_vs_rest` does or would do, as «contar como…»."""


def load_dataset(table: Table, mapping: ColumnMapping, options: LoadOptions) -> LoadedDataset:
    """Load `table` with a complete `mapping`. Raise `InvalidRowsError` or another `InputError`."""
    used = select_used_rows(table, mapping, options)
    parsed = ParsedColumns(used, mapping, options)
    positive = (
        parsed.find_positive_class(mapping.positive_label) if mapping.positive_label else None
    )
    class_errors, one_vs_rest_effect = find_class_errors(parsed, positive)
    errors, is_tuning = [*parsed.errors, *class_errors], match_tuning_filter(used, mapping)
    is_invalid = combine_errors(errors, used.row_count)
    model_rows: list[Rows] = [np.flatnonzero(~is_invalid) if errors else slice(None)]
    model_names: list[str] = []
    if mapping.model_name:
        paired, pairing_errors = pair_rows(parsed, is_tuning, is_invalid)
        model_names, model_rows, errors = paired.names, [*paired.rows], errors + pairing_errors
    skipped = InvalidRows(used, errors)
    validate_rows(parsed, skipped, one_vs_rest_effect)
    model_rows = [_repeat_rows(parsed, rows) for rows in model_rows]
    rows = model_rows[0]
    builders = [
        ModelBuilder(parsed, index, each)
        for each in model_rows
        for index in range(len(mapping.models))
    ]

    row_classes = _find_classes(parsed, model_rows)
    if positive:
        names = [
            n for c, n in row_classes.items() if c != positive.code and c in parsed.present_classes
        ]
        classes: tuple[str, ...] = (names[0] if len(names) == 1 else "resto", positive.name)
        y_true = binarize_labels(parsed.y_true[rows], positive)
        models = [builder.build_binary(positive) for builder in builders]
    else:
        order = _sort_multiclass(parsed, row_classes)
        classes = tuple(parsed.classes.names[code] for code in order)
        y_true = renumber_codes(parsed.y_true[rows], order)
        models = [builder.build_multiclass(order) for builder in builders]
    dataset = Dataset(
        classes,
        positive is not None,
        y_true,
        tuple(
            model._replace(
                name=model_names[index] if model_names else model.name,
                low_is_positive=bool(mapping.get_direction(index)),
            )
            for index, model in enumerate(models)
        ),
        weights=parsed.weights.columns[0][rows] if parsed.weights else None,
        groups=_build_groups(parsed, rows, is_tuning[rows]),
        units=_build_units(parsed, rows),
        class_order=tuple(range(len(classes))) if mapping.class_order and not positive else None,
    )
    if mapping.tuning_filter:
        dataset = _split_tuning_rows(dataset, is_tuning[rows])
    if dataset.weights is not None and not dataset.weights.any():
        raise InputError(f"Todos los pesos de {quote(mapping.weight or '')} son 0.", "weight")
    if dataset.units and dataset.units.count == dataset.row_count:
        dataset = dataset._replace(units=None)
    sentences = (
        *notes.describe_row_selection(table, parsed),
        *notes.describe_skipped_rows(parsed, skipped),
        *notes.describe_classes(parsed, row_classes, positive is not None),
        *(note for numbers in parsed.numbers.values() for note in numbers.notes),
        *(note for builder in builders for note in builder.notes),
    )
    listed = (
        name for code, name in row_classes.items() if not positive or code in parsed.present_classes
    )
    unique_sentences = tuple(dict.fromkeys(sentences))
    return LoadedDataset(dataset, skipped, unique_sentences, tuple(listed), one_vs_rest_effect)


def _repeat_rows(parsed: ParsedColumns, rows: Rows) -> Rows:
    """Repeat each of `rows` by its frequency, so that intervals and tests rest on the cases."""
    if parsed.frequencies is None:
        return rows
    frequencies, name = parsed.frequencies.columns[0][rows], quote(parsed.mapping.frequency or "")
    max_count = parsed.table.limits.rows
    if not frequencies.any():
        raise InputError(f"Todos los recuentos de {name} son 0.", "frequency")
    if frequencies.max() > max_count or frequencies.sum() > max_count:
        raise InputError(
            f"Los recuentos de {name} suman más de {format_count(max_count, 'caso', 'casos')}, "
            "que es el máximo. Puedes usar esa columna como peso.",
            "frequency",
        )
    indices = np.arange(parsed.table.row_count, dtype=np.intp)[rows]
    return np.repeat(indices, frequencies.astype(np.intp))


def _find_classes(parsed: ParsedColumns, model_rows: list[Rows]) -> dict[int, str]:
    """Return the names of the classes that occur in `model_rows`, by code, in display order."""
    counts = parsed.class_counts
    if parsed.errors or not isinstance(model_rows[0], slice):
        counts = [count_codes(c[rows]) for c in parsed.codes.values() for rows in model_rows]
    codes = range(len(parsed.classes.keys))
    return parsed.sort_classes(code for code in codes if any(each[code] for each in counts))


def _sort_multiclass(parsed: ParsedColumns, row_classes: dict[int, str]) -> list[int]:
    """Return the codes of `row_classes` and of the declared classes, in the class order if any."""
    codes = {*row_classes, *(code for code in parsed.declared_codes if code is not None)}
    if not parsed.mapping.class_order:
        return list(parsed.sort_classes(codes))
    order = [c for c in map(parsed.classes.find_code, parsed.mapping.class_order) if c is not None]
    if len(set(order)) < len(order):
        raise InputError("El orden de las clases repite una de ellas.", "class_order")
    if unlisted := list(parsed.sort_classes(codes - set(order)).values()):
        raise InputError(
            f"En el orden de las clases falta {format_quoted_list(unlisted)}. Escríbelas todas, de "
            "menor a mayor y separadas por comas.",
            "class_order",
        )
    return order


def _build_groups(parsed: ParsedColumns, rows: Rows, is_tuning: Mask) -> Groups | None:
    """The rows with a blank cell form a last group, so that none is lost."""
    if not parsed.mapping.group:
        return None
    labels = parse_groups(parsed.table, parsed.mapping.group)
    codes: Codes = labels.codes[rows]
    counts = count_codes(codes[~is_tuning])
    order = sorted(range(len(labels.keys)), key=lambda c: get_natural_sort_key(labels.keys[c]))
    order = [code for code in (*order, BLANK) if counts[code]]
    values = tuple("(sin dato)" if code == BLANK else labels.names[code] for code in order)
    blank_code = len(order) - 1 if counts[BLANK] else None
    role = parsed.mapping.group_role
    return Groups(labels.column.name, values, renumber_codes(codes, order), blank_code, role)


def _build_units(parsed: ParsedColumns, rows: Rows) -> Units | None:
    if (codes := parsed.unit_codes) is None:
        return None
    indices = np.arange(len(codes), dtype=np.intp)[rows]
    return Units(parsed.mapping.unit or "", codes, int(codes.max()) + 1).select_rows(indices)


def _split_tuning_rows(dataset: Dataset, is_tuning: Mask) -> Dataset:
    if is_tuning.all() or not is_tuning.any():
        kind = "que evaluar" if is_tuning.any() else "de ajuste"
        raise InputError(f"No queda ninguna fila válida {kind}.", "tuning_filter")
    tuning = dataset._replace(groups=None).select_rows(is_tuning)
    return dataset.select_rows(~is_tuning)._replace(tuning=tuning)
