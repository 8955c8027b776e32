"""Renders the report on the page, with the controls that go between its sections."""

from collections.abc import Callable, Iterator, Mapping

from markupsafe import Markup

from calc.metrics.binary import F1, PRECISION, RECALL
from calc.predictions import options
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.evaluation.report import EQUAL_COSTS, Report
from calc.predictions.evaluation.report_metrics import MetricSection
from calc.predictions.page.fields import GROUP_METRIC, GROUP_MODEL
from calc.predictions.page.source import LoadedSource
from calc.predictions.page.threshold import render_threshold_controls
from calc.predictions.report import charts, tables
from calc.predictions.report.formatting import format_value
from calc.predictions.report.view import ReportView
from calc.predictions.service import EvaluationRun
from calc.text import numbers
from calc.ui.fields import (
    render_button_row,
    render_export_button,
    render_field_row,
    render_preset_button,
    render_select_field,
    render_text_field,
)
from calc.ui.form import Form
from calc.ui.layout import (
    render_details,
    render_lazy_placeholder,
    render_print_marker,
    render_projected,
    render_results,
    render_with_readout,
)
from calc.ui.markup import Child, tag

_COST_FIELDS = (options.COST_FP, options.COST_FN)
_MINIMUM_COST_TEXTS = {
    options.OBJECTIVE.name: "coste",
    options.TARGET.name: "",
    options.THRESHOLD.name: "",
}


class _SectionRenderer:
    """Renders a section's controls always, and its results only while the form is valid."""

    def __init__(self, form: Form, run: EvaluationRun | None) -> None:
        self.form, self.view = form, run and ReportView(run)

    def render_results(self, name: str, render: Callable[[ReportView], Child]) -> Markup:
        return render_results(
            self.form, lambda _: render(self.view) if self.view else None, name, quiet=True
        )

    def render_section(self, name: str, title: str, *content: Child) -> Markup:
        heading = title and tag("h3", title)
        return tag("div", heading, content, id=self.form.get_element_id(f"parte-{name}"))

    def render_details(
        self,
        name: str,
        title: str,
        render: Callable[[ReportView], Child],
        controls: Child = None,
        is_open: bool = False,
    ) -> Markup:
        def render_content(view: ReportView) -> Child:
            return render_lazy_placeholder() if self.form.is_closed(name) else render(view)

        body = self.render_results(f"{name}-contenido", render_content)
        return render_details(self.form, name, title, controls, body, is_open=is_open)


def render_report_sections(form: Form, loaded: LoadedSource) -> Child:
    run = loaded.evaluate(form) if form.is_valid else None
    report, renderer = loaded.get_latest_report(), _SectionRenderer(form, run)
    controls = render_threshold_controls(form, loaded, report)
    if controls and run and run.report.has_pooled_headline:
        controls = render_with_readout(form, lambda _: _build_readout(run.report), controls)
    sections = [
        renderer.render_results("resumen", ReportView.render_warnings),
        renderer.render_section("umbral", "", render_projected("left", controls)),
        renderer.render_results("matriz", ReportView.render_headline),
    ]
    if report and report.dataset.groups:
        sections.append(_render_groups(renderer, report))
    has_cost_error = any(f.name in form.errors for f in (*_COST_FIELDS, options.PREVALENCE))
    if (report and report.dataset.is_binary) or has_cost_error:
        sections.append(_render_costs(renderer))
    if report and report.has_pooled_headline:
        sections += _render_further_details(renderer, report)
    if report or options.DECIMAL.name in form.errors:
        sections.append(_render_exports(renderer))
    return sections


def _build_readout(report: Report) -> Mapping[str, Child]:
    """Return the metrics that stay on a phone's screen, of the model that the slider moves."""
    model = next((model for model in report.models if model.counts), report.models[0])
    suffix = f" de {MODEL_LETTERS[model.model_index]}" if report.models[1:] else ""
    return {
        metric.name + suffix: format_value(model[metric.id]) if model.matrix else "—"
        for metric in (PRECISION, RECALL, F1)
    }


def _render_groups(renderer: _SectionRenderer, report: Report) -> Markup:
    form = renderer.form
    names = dict(zip(MODEL_LETTERS, tables.format_model_names(report), strict=False))
    letter = form[GROUP_MODEL] if form[GROUP_MODEL] in names else "A"
    model_index = MODEL_LETTERS.index(letter)
    metrics = charts.list_group_metrics(report, model_index)
    metric = next((each for each in metrics if each.id == form[GROUP_METRIC]), metrics[0])
    metric_names = {each.id: each.name for each in metrics}
    controls = render_field_row(
        render_select_field(form, GROUP_METRIC, metric_names, selected=metric.id),
        render_select_field(form, GROUP_MODEL, names, selected=letter) if len(names) > 1 else None,
    )
    chart = renderer.render_results("grupos", lambda view: view.render_groups(model_index, metric))
    more = None
    if report.has_pooled_headline:
        title = "Más cifras por grupo"
        more = renderer.render_details("mas-grupos", title, ReportView.render_group_tables)
    return renderer.render_section("grupos", "Por grupos", controls, chart, more)


def _render_costs(renderer: _SectionRenderer) -> Markup:
    form = renderer.form
    controls = render_field_row(
        [render_text_field(form, field) for field in _COST_FIELDS],
        render_text_field(form, options.PREVALENCE, "Si no es la de tu tabla.", inputmode="text"),
    )
    is_in_use = (
        tuple(map(form.get, _COST_FIELDS)) != EQUAL_COSTS
        or form.get(options.OBJECTIVE) == "coste"
        or bool(form.texts[options.PREVALENCE.name])
    )
    button = render_preset_button(form, "Usar el corte más barato", _MINIMUM_COST_TEXTS)
    return renderer.render_details(
        "costes",
        "Costes y prevalencia",
        lambda view: view.render_costs(render_button_row([button], "Umbral")),
        controls,
        is_in_use,
    )


def _render_further_details(renderer: _SectionRenderer, report: Report) -> Iterator[Markup]:
    if any(model.counts for model in report.models):
        button = render_export_button(renderer.form, "Descargar los cortes", "cortes")
        yield renderer.render_details(
            "cortes",
            "Cortes y ganancia",
            lambda view: (view.render_thresholds(), render_button_row([button], "Cortes")),
        )
    if any(model.has_probabilities for model in report.models):
        title = MetricSection.CALIBRATION.value
        yield renderer.render_details("calibracion", title, ReportView.render_calibration)
    yield renderer.render_details("mas", "Todas las cifras", ReportView.render_all_metrics)


def _render_exports(renderer: _SectionRenderer) -> Markup:
    form = renderer.form

    def render_buttons(label: str, exports: Mapping[str, str]) -> Markup:
        buttons = [render_export_button(form, text, name) for name, text in exports.items()]
        return render_button_row(buttons, label)

    mark_selector = render_select_field(
        form,
        options.DECIMAL,
        {"punto": "Punto (0.75)", "coma": "Coma (0,75)"},
        selected="coma" if numbers.get_decimal_mark() == "," else "punto",
    )
    main_exports = {"html": "Descargar informe", "parrafo": "Copiar el párrafo"}
    other_exports = {"csv": "Descargar CSV", "markdown": "Descargar Markdown"}
    details = renderer.render_details(
        "parrafo",
        "Párrafo y formatos",
        lambda view: (view.render_paragraph(), render_buttons("Otros formatos", other_exports)),
        render_field_row(mark_selector),
        is_open=options.DECIMAL.name in form.errors,
    )
    buttons = renderer.render_results(
        "exportar",
        lambda _: (render_buttons("Exportar", main_exports), render_print_marker("html")),
    )
    return renderer.render_section("informe", "", details, buttons)
