"""Reads, loads and evaluates the table that the form describes.

This module holds the only cache of tables and reports. A `Source` owns its `LoadedSource`, which
owns its report, so replacing the table frees all three.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from zlib import crc32

from calc.metrics.threshold_counts import ThresholdCounts
from calc.predictions import options
from calc.predictions.evaluation.report import EvaluationOptions, Report, evaluate_dataset
from calc.predictions.inference.questions import AmbiguousInputError
from calc.predictions.page import fields
from calc.predictions.page.examples import build_example_file
from calc.predictions.report.origin import EXAMPLE_NAME, format_file_name
from calc.predictions.service import (
    EvaluationRun,
    LoadResult,
    get_partial_mapping,
    load_predictions,
    run_evaluation,
)
from calc.predictions.tables.limits import BROWSER_LIMITS
from calc.predictions.tables.source import read_table
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, SheetError
from calc.ui.form import Attachment, Form

_MAX_FILTER_VALUES = 12
_VALUE_DEPENDENT_OPTIONS = ("filtro", "ajuste", "ordinal")
"""The choices that name cell values, so only loading can tell whether they apply."""


class _SingleEntryCache[T]:
    """Caches one value, and evicts it before computing the next, to free its memory."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, T] = {}

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._entries:
            self._entries.clear()
            self._entries[key] = compute()
        return self._entries[key]

    def peek(self) -> T | None:
        return next(iter(self._entries.values()), None)


def _strip_traceback(error: InputError) -> InputError:
    """Drop the traceback of `error`, whose frames reference the whole file."""
    error.__context__ = error.__cause__ = None
    return error.with_traceback(None)


def _read_sheet(data: bytes, sheet: str) -> Table:
    """Read `sheet`, or the default sheet if `sheet` was chosen in another workbook."""
    try:
        return read_table(data, sheet)
    except SheetError as error:
        if not sheet or sheet in error.sheets:
            raise
    return read_table(data)


class Source:
    """The reader's file or pasted text, or an example. One of `table` and `error` is set."""

    def __init__(
        self, attachment: Attachment | None, example: str, sheet: str, workbook: bytes | None
    ) -> None:
        self.attachment = attachment
        self.table: Table | None = None
        self.error: InputError | None = None
        self.workbook = workbook
        """The bytes of a file with several sheets. The worker supplies a file once per request,
        and one request may read two of them.
        """
        try:
            if attachment:
                BROWSER_LIMITS.validate_size(attachment.size)
            data = workbook or (attachment.read() if attachment else build_example_file(example))
            self.table = _read_sheet(data, sheet if attachment else "")
            if len(self.table.sheets) > 1:
                self.workbook = data
        except SheetError as error:
            self.error, self.workbook = _strip_traceback(error), data
        except InputError as error:
            self.error = _strip_traceback(error)
        self.column_names = [column.name for column in self.table.columns] if self.table else []
        self.name = EXAMPLE_NAME
        if attachment:
            filename = attachment.filename
            self.name = format_file_name(filename) if filename else "texto pegado"
        self.identity = f"{self.name} {self.table.sheet if self.table else ''}"
        """Equal for a file and its corrected version, and different for another sheet."""
        self.none_token = f" {crc32('\n'.join(self.column_names).encode())}"
        """The field text for an explicit "none". It holds only for these column names."""

    @cached_property
    def filter_values(self) -> dict[str, list[str]]:
        """The distinct values of each column that has few enough to filter rows by."""
        table = self.table
        assert table
        values = {name: table.list_values(name, _MAX_FILTER_VALUES) for name in self.column_names}
        return {name: list(distinct) for name, distinct in values.items() if len(distinct) > 1}


class LoadedSource:
    """A `Source` loaded with the form's choices. One of `load_result` and `error` is set."""

    def __init__(self, source: Source, texts: Mapping[str, str], last_choice: str) -> None:
        self.source, self.table = source, source.table
        self.load_result: LoadResult | None = None
        self.error = source.error
        self.columns: Mapping[str, str] = {}
        """The columns in use, as far as they are known."""
        self.classes: tuple[str, ...] = ()
        self.choices = _select_applicable_choices(source, texts)
        """The form's choices that apply to this table, as `load_predictions` takes them."""
        self._report: Report | None = None
        self._slider_steps = _SingleEntryCache[list[float]]()
        while self.table and (stale_option := self._load(self.table, last_choice)):
            del self.choices[stale_option]

    def _load(self, table: Table, last_choice: str) -> str | None:
        """Load `table`. Return the name of a choice that was made for another table, if any."""
        self.load_result = self.error = None
        try:
            self.load_result = result = load_predictions(table, self.choices)
        except InputError as error:
            self.error = _strip_traceback(error)
            self.columns, self.classes = get_partial_mapping(table, self.choices)
            option = error.field
            is_stale = option == "positivo" or (
                option in _VALUE_DEPENDENT_OPTIONS and option != last_choice
            )
            return option if is_stale and self.choices.get(option) else None
        self.columns, self.classes = result.columns, result.classes
        is_positive_absent = result.dataset.classes[-1] not in result.classes
        return "positivo" if is_positive_absent and self.choices.get("positivo") else None

    @property
    def question(self) -> AmbiguousInputError | None:
        return self.error if isinstance(self.error, AmbiguousInputError) else None

    def evaluate(self, form: Form) -> EvaluationRun:
        """Evaluate with the options of a valid `form`, reusing the last report's sorted scores."""
        assert self.table and self.load_result
        run = run_evaluation(self.table, self.load_result, form, self._report)
        self._report = run.report
        return run._replace(
            source_name=self.source.name,
            threshold_was_picked=form[fields.SLIDER_SOURCE] == self.source.identity,
        )

    def get_latest_report(self) -> Report | None:
        """Return a report of this dataset under any options, for the controls that need its
        scores while an option is invalid.
        """
        if self._report is None and self.load_result:
            self._report = evaluate_dataset(self.load_result.dataset, EvaluationOptions())
        return self._report

    def get_slider_steps(self, counts: ThresholdCounts) -> list[float]:
        """Return the ascending thresholds at which the slider over `counts` stops."""
        return self._slider_steps.get(
            counts, lambda: sorted(point.threshold for point in counts.get_operating_points())
        )


def _select_applicable_choices(source: Source, texts: Mapping[str, str]) -> dict[str, str]:
    """Drop from `texts` the sheet and the columns that `source` lacks, and the "none" answers of
    other tables. The model columns are kept all or none.
    """
    choices = {
        option: "" if text == source.none_token else text
        for option, text in texts.items()
        if text == source.none_token or (text and not text.startswith(" "))
    }
    names = set(source.column_names)
    missing = {
        option
        for option in fields.COLUMN_FIELDS
        if (text := choices.get(option))
        and not names.issuperset(
            options.parse_column_names(names, text) if option == "probabilidades" else [text]
        )
    }
    if not missing.isdisjoint(options.MODEL_COLUMN_OPTIONS):
        missing.update(options.MODEL_COLUMN_OPTIONS)
    if source.table and choices.get("hoja") not in source.table.sheets:
        missing.add("hoja")
    return {option: text for option, text in choices.items() if option not in missing}


_source_cache = _SingleEntryCache[tuple[Source, _SingleEntryCache[LoadedSource]]]()


def _find_cached_workbook(attachment: Attachment | None) -> bytes | None:
    entry = _source_cache.peek()
    cached = entry[0].attachment if entry else None
    is_same_file = attachment and cached and attachment[:3] == cached[:3]
    return entry[0].workbook if entry and is_same_file else None


def _get_cache_entry(form: Form) -> tuple[Source, _SingleEntryCache[LoadedSource]]:
    field = {fields.FILE.name: fields.FILE, fields.PASTED.name: fields.PASTED}.get(
        form[fields.SOURCE]
    )
    attachment = form.find_attachment(field) if field else None
    example, sheet = form.get(fields.EXAMPLE) or fields.EXAMPLE.default, form[fields.SHEET]
    workbook = _find_cached_workbook(attachment)
    return _source_cache.get(
        (attachment[:3], sheet) if attachment else example,
        lambda: (Source(attachment, example, sheet, workbook), _SingleEntryCache()),
    )


def read_source(form: Form) -> Source:
    return _get_cache_entry(form)[0]


def load_source(form: Form) -> LoadedSource:
    """Load the table of `form`. The result is cached while the table and the choices stay."""
    source, dataset_cache = _get_cache_entry(form)
    loading_fields = (
        *fields.MAPPING_FIELDS.values(),
        *fields.DIRECTION_FIELDS[1:],
        *(fields.SHEET, fields.SKIP_INVALID_ROWS, fields.ONE_VS_REST),
    )
    texts = {field.name: form.texts[field.name] for field in loading_fields}
    direction = form.get(options.DIRECTION)
    if direction == "bajo" or (direction and form[fields.IS_DIRECTION_CONFIRMED]):
        texts[options.DIRECTION.name] = direction
    last_choice = form[fields.LAST_CHOICE]
    return dataset_cache.get(
        (*texts.values(), last_choice), lambda: LoadedSource(source, texts, last_choice)
    )
