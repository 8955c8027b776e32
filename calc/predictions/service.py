"""The entry points that page, command and library share: from a table or arrays to a report."""

import math
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from calc.metrics.objectives import Infeasible
from calc.metrics.values import Missing
from calc.predictions import options
from calc.predictions.dataset import Dataset
from calc.predictions.evaluation.report import EvaluationOptions, Report, evaluate_dataset
from calc.predictions.inference.mapper import infer_mapping, infer_partial_mapping
from calc.predictions.loading.loader import load_dataset
from calc.predictions.loading.mapping import ColumnMapping, LoadOptions
from calc.predictions.loading.notes import describe_table
from calc.predictions.loading.row_errors import InvalidRows
from calc.predictions.tables.columns import format_number
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, quote
from calc.ui.form import Form


class LoadResult(NamedTuple):
    dataset: Dataset
    columns: dict[str, str]
    """The columns in use, by option."""
    applied: dict[str, str]
    """The filters, the class order and the directions in effect, by option."""
    sheet: str
    notes: tuple[str, ...]
    """Spanish sentences on what was inferred, merged, converted or left out."""
    classes: tuple[str, ...]
    """The classes of the evaluated rows, before the negative ones were merged."""
    skipped_rows: InvalidRows
    one_vs_rest_effect: str
    """What `resto` does or would do, as «contar como…»."""

    @property
    def skipped_row_count(self) -> int:
        return self.skipped_rows.count


class EvaluationRun(NamedTuple):
    report: Report
    load_result: LoadResult
    table_description: str
    decimal_mark: str
    threshold_was_picked: bool = False
    """Whether the user chose the threshold while looking at the results of these rows."""
    source_name: str = ""

    @property
    def is_optimistic(self) -> bool:
        """Whether the threshold was chosen with the evaluated rows' true classes."""
        objective = self.report.options.objective
        if not objective:
            return self.threshold_was_picked
        return not objective.kind.startswith("capacity") and self.report.dataset.tuning is None


def parse_settings(texts: Mapping[str, str], numeric_names: Collection[str] = ()) -> Form:
    """Return the form of the settings in `texts`, or raise its first error."""
    form = options.build_settings_form(texts, numeric_names)
    for field, message in form.errors.items():
        raise InputError(message, field)
    options.parse_evaluation_options(form)
    return form


def load_predictions(table: Table, texts: Mapping[str, str]) -> LoadResult:
    """Load `table` with the specified options, `texts`. Raise `AmbiguousInputError`,
    `InvalidRowsError` or another `InputError` rather than guess.
    """
    partial = options.parse_mapping(texts, {column.name for column in table.columns})
    return _load_table(table, partial, options.parse_load_options(texts))


def _load_table(table: Table, partial: ColumnMapping, load_options: LoadOptions) -> LoadResult:
    try:
        mapping, inference_notes = infer_mapping(table, partial, load_options)
        loaded = load_dataset(table, mapping, load_options)
    except InputError as error:
        options.localize_error(error)
        raise
    models, columns = loaded.dataset.models, options.format_columns(mapping)
    for index, model in enumerate(mapping.models[1:], 1):
        if model.probabilities:
            columns[options.MODEL_OPTIONS[index][0]] = models[index].name
    applied: dict[str, Any] = {
        field: value
        for field in ("row_filter", "tuning_filter", "class_order")
        if (value := getattr(mapping, field))
    }
    if table.hidden_rows is not None:
        applied["include_hidden_rows"] = load_options.include_hidden_rows
    applied["directions"] = [None if m.scores is None else m.low_is_positive for m in models]
    return LoadResult(
        loaded.dataset,
        columns,
        options.format_changes(applied),
        table.sheet,
        (*loaded.notes, *inference_notes),
        loaded.classes,
        loaded.skipped_rows,
        loaded.one_vs_rest_effect,
    )


def get_partial_mapping(
    table: Table, texts: Mapping[str, str]
) -> tuple[dict[str, str], tuple[str, ...]]:
    """Return the columns, by option, and the true classes, as far as they are known."""
    names = {column.name for column in table.columns}
    try:
        partial, load_options = (
            options.parse_mapping(texts, names),
            options.parse_load_options(texts),
        )
    except InputError:
        return {name: texts[name] for name in options.COLUMN_OPTIONS if texts.get(name)}, ()
    mapping, classes = infer_partial_mapping(table, partial, load_options)
    return options.format_columns(mapping), tuple(classes)


def evaluate_table(table: Table, texts: Mapping[str, str]) -> EvaluationRun:
    """Load and evaluate `table` with the specified options, `texts`."""
    return run_evaluation(table, load_predictions(table, texts), parse_settings(texts))


def evaluate_arrays(arguments: Mapping[str, Any]) -> EvaluationRun:
    """Evaluate the library's `arguments`, which hold arrays where `texts` would name columns, and
    boolean masks for the filters.
    """
    from calc.predictions.inference.array_mapping import build_array_table

    masks = [n for n in ("filtro", "ajuste") if not isinstance(arguments.get(n, ""), str)]
    arrays = {n: arguments[n] for n in (*options.COLUMN_OPTIONS, *masks) if n in arguments}
    if arrays.keys().isdisjoint(options.MODEL_COLUMN_OPTIONS) or "real" not in arrays:
        raise InputError(
            "Hacen falta la clase real y lo que dijo el modelo: una puntuación, una predicción o "
            "una probabilidad por clase.",
            "puntuacion" if "real" in arrays else "real",
        )
    scalars = {name: value for name, value in arguments.items() if name not in arrays}
    texts = {name: _format_argument(name, value) for name, value in scalars.items()}
    form = parse_settings(texts, [name for name in scalars if not isinstance(scalars[name], str)])
    texts |= {name: f"{name}=True" if name in masks else name for name in arrays}
    try:
        mapping = options.parse_mapping(texts, arrays)
        _validate_array_filters(mapping, arrays)
        table, partial = build_array_table(arrays, mapping)
    except InputError as error:
        options.localize_error(error)
        raise
    load_result = _load_table(table, partial, options.parse_load_options(texts))
    return run_evaluation(table, load_result, form)


def _validate_array_filters(mapping: ColumnMapping, argument_names: Collection[str]) -> None:
    """Refuse a text filter on a table column, which the library does not receive."""
    for name, conditions in (("filtro", mapping.row_filter), ("ajuste", mapping.tuning_filter)):
        for column, values in conditions or ():
            if column not in argument_names:
                raise InputError(
                    f"«{name}» lleva un valor verdadero o falso por fila: "
                    f"{name}=datos[{column!r}] == {values!r}.",
                    name,
                )


def _format_argument(name: str, value: Any) -> str:
    """Return the option text of the library's scalar argument `name`."""
    from calc.predictions.tables.arrays import convert_to_array, widen_floats

    if name in ("omitir", "resto"):
        return "1" if value else ""
    if isinstance(value, str):
        return value
    if name == "ordinal":
        if isinstance(value, bool):
            raise InputError(
                "«ordinal» es la lista de las clases, de menor a mayor: "
                'ordinal=["leve", "moderado", "grave"].',
                name,
            )
        return "".join(f"{label};" for label in convert_to_array(value, name).tolist())
    if name not in ("umbral", "meta", "coste_fp", "coste_fn", "prevalencia"):
        return str(value)
    try:
        array = np.asarray(value.detach().cpu() if hasattr(value, "detach") else value)
        [number] = widen_floats(array[None]).tolist()
        return options.FLAG_NONE if number == math.inf else format_number(float(number)) or "nan"
    except TypeError, ValueError:
        raise InputError(f"«{name}» debe ser un número.", name) from None


def get_decimal_mark(table: Table | None, form: Form) -> str:
    if name := form.get(options.DECIMAL):
        return options.DECIMAL_MARKS[name]
    return "," if table and table.has_decimal_comma else "."


def run_evaluation(
    table: Table, load_result: LoadResult, form: Form, previous_report: Report | None = None
) -> EvaluationRun:
    """Evaluate with the settings of a valid `form`, reusing the work of `previous_report`."""
    evaluation_options, dataset = options.parse_evaluation_options(form), load_result.dataset
    _validate_threshold(dataset, evaluation_options, form.texts[options.THRESHOLD.name].strip())
    if evaluation_options.prevalence is not None:
        _validate_prevalence(dataset)
    report = evaluate_dataset(dataset, evaluation_options, previous_report)
    mark = get_decimal_mark(table, form)
    if len(report.infeasible) == sum(model.counts is not None for model in report.models) > 0:
        raise _build_infeasible_error(list(report.infeasible.values()), mark, dataset)
    return EvaluationRun(report, load_result, describe_table(table), mark)


def _validate_threshold(dataset: Dataset, settings: EvaluationOptions, threshold_text: str) -> None:
    scored = [model for model in dataset.models if model.scores is not None]
    threshold = settings.threshold
    if not scored and (settings.objective or threshold is not None or dataset.tuning):
        field = options.THRESHOLD if threshold is not None else options.OBJECTIVE
        requirement = (
            "una puntuación" if dataset.is_binary else "la puntuación de una clase positiva"
        )
        raise InputError(f"Un umbral solo se puede aplicar a {requirement}.", field.name)
    if dataset.tuning and not settings.objective:
        raise InputError(
            "Las filas de ajuste sirven para elegir el umbral: falta el objetivo con el que "
            "elegirlo.",
            options.OBJECTIVE.name,
        )
    if threshold is None or threshold == math.inf or scored[0].scale != "probability":
        return
    if not 0 <= threshold <= 1:
        hint = f" ¿Querías escribir {threshold_text} %?" if 1 < threshold <= 100 else ""
        message = f"{quote(scored[0].name)} se lee como probabilidad, de 0 a 1.{hint}"
        raise InputError(message, options.THRESHOLD.name)


def _validate_prevalence(dataset: Dataset) -> None:
    field = options.PREVALENCE.name
    if not dataset.is_binary:
        raise InputError("Solo se puede aplicar con una clase positiva.", field)
    for rows in filter(None, (dataset, dataset.tuning)):
        y_true = rows.y_true if rows.weights is None else rows.y_true[rows.weights > 0]
        if y_true.all() or not y_true.any():
            raise InputError("Hacen falta casos de las dos clases reales.", field)


def _build_infeasible_error(
    results: list[Infeasible], decimal_mark: str, dataset: Dataset
) -> InputError:
    scope = " en las filas de ajuste" if dataset.tuning else ""
    values = [result.best for result in results if not isinstance(result.best, Missing)]
    if not values:
        missing = next(result.best for result in results if isinstance(result.best, Missing))
        return InputError(
            f"No se puede cumplir{scope} porque {missing.reason}.", options.OBJECTIVE.name
        )
    # Rounded down, so that the value in the message is attainable.
    best = str(math.floor(max(values) * 10**4) / 10**4).replace(".", decimal_mark)
    message = f"Ningún umbral la alcanza{scope}. Lo más alto que se puede conseguir es {best}."
    return InputError(message, options.TARGET.name)
