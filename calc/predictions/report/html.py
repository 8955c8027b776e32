"""Renders the report's metrics and tables as HTML."""

from collections.abc import Iterable

from markupsafe import Markup

from calc.metrics.intervals import Interval
from calc.metrics.values import Value
from calc.predictions.evaluation.results import MetricResult
from calc.predictions.report.formatting import explain_missing_values, format_value
from calc.predictions.report.tables import ReportCell, ReportTable
from calc.text import numbers
from calc.ui.intervals import count_decimal_places
from calc.ui.layout import render_data_table, render_note
from calc.ui.markup import Child, join, tag
from calc.ui.metric import render_bar, render_result, render_tile, render_tiles


class MetricRenderer:
    """Renders metrics, giving a `data-result` id only to the first occurrence of each."""

    def __init__(self, *, is_interactive: bool = True) -> None:
        """Unless `is_interactive`, render no buttons and no `data-result` attributes."""
        self._is_interactive = is_interactive
        self._rendered_keys: set[str] = set()

    def render_result(self, key: str, value: Value, display_text: str) -> Child:
        if key in self._rendered_keys or not self._is_interactive:
            return display_text
        self._rendered_keys.add(key)
        return render_result(key, value, display_text)

    def mark_rendered(self, keys: Iterable[str]) -> None:
        self._rendered_keys.update(keys)

    def render_value(self, result: MetricResult) -> Child:
        return self.render_result(result.format_key(), result.estimate.value, format_value(result))

    def render_interval(self, result: MetricResult) -> Child:
        _, *bounds = result.flatten()
        if not isinstance(interval := result.estimate.interval, Interval):
            hidden = [self.render_result(key, missing, " ") for key, missing in bounds]
            return tag("span", hidden, hidden=True) if bounds else None
        places = count_decimal_places(interval)
        low, high = (
            self.render_result(key, bound, numbers.format_decimal(bound, places))
            for key, bound in bounds
        )
        return low, " a ", high

    def _render_cell(self, cell: ReportCell) -> Child:
        if isinstance(cell, str):
            return cell
        if cell.content != "both":
            return (
                self.render_value(cell.result)
                if cell.content == "value"
                else self.render_interval(cell.result)
            )
        value, limits = self.render_value(cell.result), self.render_interval(cell.result)
        if isinstance(cell.result.estimate.interval, Interval):
            return value, " ", tag("small", "(", limits, ")")
        return value, limits

    def render_table(self, table: ReportTable) -> Markup:
        rows = [[self._render_cell(cell) for cell in row] for row in table.rows]
        table_html = render_data_table(table.caption, table.header, rows, copy=self._is_interactive)
        return tag("div", table_html, map(render_note, table.notes), class_="report-table")

    def render_tiles(self, results: Iterable[MetricResult]) -> Markup:
        results = list(results)
        return join(
            render_tiles(map(self._render_tile, results)),
            map(render_note, explain_missing_values(results)),
        )

    def _render_tile(self, result: MetricResult) -> Markup:
        """Render a tile, which must precede any other occurrence of the metric."""
        self._rendered_keys.add(result.format_key())
        metric, value = result.metric, result.estimate.value
        details = (
            render_bar(value) if metric.format == "share" else None,
            tag("small", self.render_interval(result)),
        )
        return render_tile(
            result.format_key(),
            metric.name,
            value,
            details,
            content=format_value(result, mark_approximate=True),
        )
