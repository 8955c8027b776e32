"""Renders the report's sections for /predicciones/: the main chart and metrics first."""

from collections.abc import Iterable
from itertools import batched

from markupsafe import Markup

from calc.metrics.intervals import DEFAULT_CONFIDENCE_LEVEL, Interval
from calc.metrics.matrix import CELLS
from calc.metrics.paired import PairedTable
from calc.metrics.values import Missing
from calc.predictions.evaluation.report_metrics import MetricSection, ReportMetric
from calc.predictions.report import charts, metadata, tables
from calc.predictions.report.calibration_chart import render_calibration
from calc.predictions.report.chapters import NamedDrawing, draw_per_model
from calc.predictions.report.formatting import format_value
from calc.predictions.report.html import MetricRenderer
from calc.predictions.report.methods import describe_cross_validation_design
from calc.predictions.report.paragraph import (
    describe_unpooled_groups,
    describe_weighting,
    format_paragraph,
)
from calc.predictions.report.serialization import get_loading_counts
from calc.predictions.report.warnings import list_warnings
from calc.predictions.service import EvaluationRun
from calc.text import numbers
from calc.text.errors import quote, truncate
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.class_matrix import render_class_matrix
from calc.ui.layout import render_announcement, render_columns, render_note, render_projected
from calc.ui.markup import Child, tag
from calc.ui.matrix import render_matrix
from calc.ui.paired import format_conclusion

_MAX_CLASSES_BESIDE_TILES = 5
_MODEL_TABLE_SECTIONS = (
    MetricSection.RULE,
    MetricSection.MAIN,
    MetricSection.AREAS,
    MetricSection.CELLS,
)


def _render_in_two_columns(items: Iterable[Child]) -> Child:
    return [render_columns(*(*pair, None)[:2]) for pair in batched(items, 2)]


def _render_named_figures(drawings: Iterable[NamedDrawing]) -> list[Child]:
    return [(name and tag("b", name), render_figure(drawing)) for name, drawing in drawings]


def _render_figures(drawings: Iterable[Drawing]) -> list[Child]:
    return [*map(render_figure, drawings)]


class ReportView:
    """Call its methods in document order, since only a metric's first occurrence gets its
    `data-result` id.
    """

    def __init__(self, run: EvaluationRun) -> None:
        self._run, self._report = run, run.report
        self._first_model = run.report.models[0]
        self._has_several_models = len(run.report.models) > 1
        self._renderer = MetricRenderer()

    def _render_tables(self, report_tables: Iterable[tables.ReportTable]) -> list[Markup]:
        return [*map(self._renderer.render_table, report_tables)]

    def render_warnings(self) -> Child:
        """Render the warnings, and the summary that screen readers announce."""
        messages = describe_weighting(self._run), *list_warnings(self._run)
        cautions = [tag("p", text, class_="caution") for text in messages if text]
        if not self._report.has_pooled_headline:
            return cautions, render_announcement(describe_unpooled_groups(self._report))
        results = self._first_model.list_results(MetricSection.MAIN, MetricSection.AREAS)
        cited = [f"{r.metric.name}: {format_value(r)}." for r in results if r.metric.is_cited]
        subject = "Modelo A. " * self._has_several_models
        return cautions, render_announcement(subject + " ".join(cited[:3]))

    def _render_sample_size(self) -> Child:
        dataset = self._report.dataset
        results = self._first_model.list_results(MetricSection.SIZE)
        sizes = {r.format_key(): r.estimate.value for r in results} | get_loading_counts(self._run)

        def render_count(key: str, singular: str, plural: str) -> Child:
            value = sizes[key]
            content = self._renderer.render_result(key, value, numbers.format_decimal(value, 0))
            return content, f" {singular if value == 1 else plural}"

        words: list[Child] = [render_count("units" if dataset.units else "rows", "caso", "casos")]
        if dataset.units:
            words += [" en ", render_count("rows", "fila", "filas"), ","]
        words += [" de ", render_count("classes", "clase", "clases")]
        if dataset.is_binary:
            nouns = (
                ("fila positiva", "filas positivas") if dataset.units else ("positivo", "positivos")
            )
            words += [
                ", con ",
                render_count("positives", *nouns),
                f" ({quote(dataset.classes[1])})",
            ]
        skipped = "; ", render_count("skipped_rows", "fila omitida", "filas omitidas")
        words.append(skipped if sizes["skipped_rows"] else tag("span", skipped, hidden=True))
        return render_note(words, ". Bajo cada valor va su intervalo de confianza al 95\u202f%.")

    def render_headline(self) -> Child:
        """Render the chart that depends on the threshold, and the main metrics."""
        report = self._report
        if not report.has_pooled_headline:
            explanation = tag("p", describe_unpooled_groups(report))
            return explanation, self.render_group_tables(), self._render_sample_size()
        if self._has_several_models:
            table = tables.build_metrics_table(report, "Los modelos", *_MODEL_TABLE_SECTIONS)
            return (
                self._render_curves(is_projected=True),
                self._renderer.render_table(table),
                self._render_sample_size(),
                self._render_cross_validation(),
                self._render_comparisons(),
            )
        if not (main_results := self._first_model.list_results(MetricSection.MAIN)):
            return self._render_curves(is_projected=True), self._render_sample_size()
        is_binary = report.dataset.is_binary
        matrix = render_projected(
            "left", self._render_binary_matrix() if is_binary else self._render_class_matrix()
        )
        tiles = render_projected("right", self._renderer.render_tiles(main_results))
        metrics = tiles, self._render_sample_size()
        is_small = len(report.dataset.classes) <= _MAX_CLASSES_BESIDE_TILES
        return (
            render_columns(matrix, metrics) if is_small else (metrics, matrix),
            self._render_cross_validation(),
            self._render_tables(tables.build_class_tables(report)),
            self._render_curves(is_projected=False),
        )

    def _render_binary_matrix(self) -> Child:
        model = self._first_model
        assert model.matrix
        self._renderer.mark_rendered(cell.id for cell in CELLS)
        names = [truncate(name, 24) for name in self._report.dataset.classes[::-1]]
        rule: list[Child] = [
            (f" {result.metric.name}: ", self._renderer.render_value(result), ".")
            for result in model.list_results(MetricSection.RULE)
        ]
        if not model.threshold:
            rule.insert(0, f"Predicción: {metadata.describe_decision_rule(self._run, 0)}.")
        footer = render_note(rule), _render_figures(charts.draw_matrix(self._report, 0))
        return render_matrix(model.matrix.weights, names), tag(
            "div", footer, class_="matrix-footer"
        )

    def _render_class_matrix(self) -> Child:
        matrix = tables.build_confusion_matrix(self._report, 0)
        assert matrix
        footer = _render_figures(charts.draw_matrix(self._report, 0))
        return render_class_matrix(matrix), tag("div", footer, class_="matrix-footer")

    def _render_cross_validation(self) -> Child:
        if not (report_tables := tables.build_cross_validation_tables(self._report)):
            return None
        design = describe_cross_validation_design(self._report)
        explanation = render_note(
            "Un umbral elegido con los mismos casos que se evalúan da cifras optimistas. En la "
            f"validación cruzada ({design}), cada caso se clasifica con un umbral "
            "elegido sin él."
        )
        return _render_in_two_columns([*self._render_tables(report_tables), explanation])

    def _render_comparisons(self) -> Child:
        comparison, *others = self._report.comparisons
        conclusion = None
        # The conclusion restates McNemar's exact test, which assumes one independent sample.
        groups = self._report.dataset.groups
        is_independent = not self._report.dataset.units and not (groups and groups.role == "fold")
        if is_independent and not others and isinstance(comparison.paired_table, PairedTable):
            interval = comparison["difference"].estimate.interval
            p_value = comparison["mcnemar_p"].estimate.value
            if isinstance(interval, Interval) and not isinstance(p_value, Missing):
                conclusion = format_conclusion(
                    comparison.paired_table, interval, p_value, DEFAULT_CONFIDENCE_LEVEL
                )
        elif any(metric.id == "corrected_t_p" for metric in comparison.list_metrics()):
            conclusion = (
                "Para comparar dos métodos con validación cruzada, usa la prueba t corregida: las "
                "demás no tienen en cuenta que los pliegues comparten datos de entrenamiento."
            )
        table = self._render_tables(tables.build_comparison_tables(self._report))
        return table, conclusion and render_note(conclusion)

    def _render_curves(self, is_projected: bool) -> Child:
        figures = _render_figures(charts.draw_curves(self._report))
        if is_projected and figures:
            figures[:2] = (
                render_projected("left", figures[0]),
                render_projected("right", figures[1]),
            )
        if not self._has_several_models:
            areas = self._first_model.list_results(MetricSection.AREAS)
            for index, area in enumerate(areas[: len(figures)]):
                figures[index] = self._renderer.render_tiles([area]), figures[index]
        return _render_in_two_columns(figures)

    def render_groups(self, model_index: int, metric: ReportMetric) -> Child:
        report = self._report
        table = self._renderer.render_table(tables.build_groups_table(report, model_index, metric))
        note = None
        if report.has_pooled_headline:
            note = render_note("La desviación entre grupos no es un intervalo de confianza.")
        figure = render_figure(charts.draw_groups(report, model_index, metric))
        return render_columns(figure, (table, note))

    def render_group_tables(self) -> Child:
        indices = range(len(self._report.models))
        return self._render_tables(tables.build_groups_table(self._report, i) for i in indices)

    def render_all_metrics(self) -> Child:
        report = self._report
        table = self._renderer.render_table(tables.build_all_metrics_table(report))
        if not self._has_several_models:
            return table
        matrices = _render_named_figures(draw_per_model(report, charts.draw_matrix))
        class_tables = self._render_tables(tables.build_class_tables(report))
        return table, class_tables, _render_in_two_columns(matrices)

    def _render_section(self, section: MetricSection) -> Markup:
        if self._has_several_models:
            table = tables.build_metrics_table(self._report, section.value, section)
            return self._renderer.render_table(table)
        return self._renderer.render_tiles(self._first_model.list_results(section))

    def render_costs(self, minimum_cost_button: Child) -> Child:
        report = self._report
        if not report.has_pooled_headline:
            return None
        content: list[Child] = [self._render_section(MetricSection.COSTS)]
        for model in report.models:
            if (minimum := model.cost_minimum) and len(minimum.thresholds) > 1:
                owner = tables.format_model_suffix(report, model.model_index)
                thresholds = metadata.format_minimum_cost_thresholds(model)
                content.append(render_note(f"Cortes que empatan{owner}: {thresholds}."))
        if any(model.counts for model in report.models):
            content.append(minimum_cost_button)
        if any(model.has_probabilities for model in report.models):
            default = numbers.format_exact(0.5)
            content.append(
                render_note(f"El umbral habitual es {default}. El teórico supone calibración.")
            )
        figures = _render_named_figures(draw_per_model(report, charts.draw_costs))
        if figures and not self._has_several_models:
            return render_columns(figures, content)
        return content, _render_in_two_columns(figures)

    def render_thresholds(self) -> Child:
        figures = _render_in_two_columns(_render_figures(charts.draw_gain(self._report)))
        return figures, self._render_tables(tables.build_threshold_tables(self._report))

    def render_calibration(self) -> Child:
        report = self._report
        metrics = self._render_section(MetricSection.CALIBRATION)
        decision_curve = _render_figures(charts.draw_decision_curve(report))
        if not self._has_several_models and (calibration := self._first_model.calibration):
            return metrics, render_calibration(calibration), _render_in_two_columns(decision_curve)
        plots = _render_named_figures(draw_per_model(report, charts.draw_calibration))
        return metrics, _render_in_two_columns(plots + decision_curve)

    def render_paragraph(self) -> Child:
        return tag("p", format_paragraph(self._run), class_="paragraph")
