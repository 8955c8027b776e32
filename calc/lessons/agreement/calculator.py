"""Calculator of the agreement between two raters: kappa, unweighted and weighted."""

from functools import partial
from typing import Any

from calc.lessons.agreement.chart import draw_kappa
from calc.lessons.agreement.steps import WEIGHTED_KAPPAS, render_kappa_steps
from calc.lessons.shared import class_edits
from calc.lessons.shared.class_editor import render_class_editor, render_presets, render_text_fields
from calc.lessons.shared.confidence_level import LEVEL
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics.agreement import (
    UNWEIGHTED,
    Counts,
    compute_agreement_rates,
    compute_disagreement,
    compute_kappa_interval,
)
from calc.metrics.binary import KAPPA
from calc.metrics.record import Metric
from calc.metrics.values import Missing
from calc.parsing.class_draft import MatrixDraft, parse_draft
from calc.text import numbers
from calc.ui.calculator import Calculator
from calc.ui.charts.figure import Drawing, render_figure
from calc.ui.class_matrix import AxisTitles
from calc.ui.fields import render_field_row, render_text_field
from calc.ui.form import Form
from calc.ui.intervals import format_level, render_limits
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_details,
    render_lazy_placeholder,
    render_note,
    render_projected,
    render_results,
    render_unprojected,
    render_with_readout,
)
from calc.ui.markup import Child, tag
from calc.ui.metric import format_interpretation, render_tile, render_tiles


def _parse_table(text: str) -> MatrixDraft:
    """Parse `text` in either orientation, since transposing a table changes no kappa."""
    return parse_draft(text)._replace(unoriented=None)


MATRIX = class_edits.MATRIX._replace(parse=_parse_table, default="5,3,2;1,12,2;0,4,8")
NAMES = class_edits.NAMES._replace(default="Leve,Moderada,Grave")
AXES = AxisTitles("Según A", "Según B")

_PRESETS = {
    "Ejemplo resuelto": MATRIX.default,
    "Fallos lejanos": "5,0,5;1,12,2;4,0,8",
    "Casi todo leve": "85,4,1;4,3,1;0,1,1",
}
_KAPPAS: dict[int, Metric[Any]] = {UNWEIGHTED: KAPPA, **WEIGHTED_KAPPAS}
_MAX_SIDE_BY_SIDE_CATEGORIES = 4


def _get_counts(form: Form) -> Counts:
    return class_edits.parse_matrix(class_edits.get_current_draft(form)).counts


def _validate_form(form: Form) -> None:
    if form.is_valid:
        class_edits.validate_draft(class_edits.get_current_draft(form))


def draw_key_picture(form: Form) -> Drawing:
    observed, expected = compute_agreement_rates(_get_counts(form))
    if isinstance(observed, Missing) or isinstance(expected, Missing):
        return Drawing(None, "kappa", "La tabla no tiene ningún caso.")
    return draw_kappa(observed, expected)


def _render_chart(form: Form) -> Child:
    return render_figure(draw_key_picture(form))


def _format_readout(form: Form) -> dict[str, str]:
    counts = _get_counts(form)
    values = (*compute_agreement_rates(counts), compute_disagreement(counts).kappa)
    return dict(
        zip(("Observado", "Esperado", "Kappa"), map(numbers.format_short, values), strict=True)
    )


def _render_kappa_tile(form: Form, counts: Counts, exponent: int) -> Child:
    metric, value = _KAPPAS[exponent], compute_disagreement(counts, exponent).kappa
    limits = render_limits(metric.id, compute_kappa_interval(counts, exponent, form[LEVEL]))
    if isinstance(value, Missing):
        note = render_note(format_interpretation(metric, value), tag("span", limits, hidden=True))
    else:
        note = render_note(f"IC {format_level(form[LEVEL])}: ", limits)
    return render_tile(metric.id, metric.name, value, note)


def _render_agreement(form: Form) -> Child:
    counts = _get_counts(form)
    observed, expected = compute_agreement_rates(counts)
    return (
        render_tiles(_render_kappa_tile(form, counts, UNWEIGHTED)),
        render_tiles(
            render_tile("observed_agreement", "Acuerdo observado", observed),
            render_tile("expected_agreement", "Esperado por azar", expected),
        ),
        render_announcement(" ".join(f"{k}: {v}." for k, v in _format_readout(form).items())),
    )


def _render_weighted_kappas(form: Form) -> Child:
    counts = _get_counts(form)
    tiles = [_render_kappa_tile(form, counts, exponent) for exponent in WEIGHTED_KAPPAS]
    # With two categories, both equal the unweighted kappa.
    return tag(
        "div",
        render_note("Solo si las categorías van en orden:"),
        render_tiles(tiles),
        hidden=len(counts) == 2,
    )


def _render_steps(form: Form) -> Child:
    if form.is_closed("pasos"):
        return render_lazy_placeholder()
    return render_kappa_steps(_get_counts(form))


def _build_snippet(form: Form) -> str:
    counts = _get_counts(form)
    if isinstance(kappa := compute_disagreement(counts).kappa, Missing):
        return f"# Kappa no está definida: {kappa.reason}."
    rows = "".join(f"    {list(row)},\n" for row in counts)
    return f"""import numpy as np
from sklearn.metrics import cohen_kappa_score

tabla = np.array([
{rows}])
# Una entrada por celda, con sus casos como peso
a, b = np.indices(tabla.shape).reshape(2, -1)

for pesos in (None, "linear", "quadratic"):
    kappa = cohen_kappa_score(a, b, weights=pesos, sample_weight=tabla.ravel())
    print(pesos + "_kappa" if pesos else "kappa", kappa)"""


def _render_view(form: Form) -> Child:
    draft = class_edits.get_current_draft(form)
    editor = render_with_readout(
        form, _format_readout, render_projected("left", render_class_editor(form, draft, AXES))
    )
    results = render_projected(
        "right",
        render_results(form, _render_agreement),
        render_results(form, _render_weighted_kappas, "weighted", quiet=True),
    )
    figure = render_unprojected(render_results(form, _render_chart, "chart", quiet=True))
    is_wide = len(draft.cells) > _MAX_SIDE_BY_SIDE_CATEGORIES
    return (
        render_projected("left", render_presets(form, _PRESETS)),
        tag("div", render_columns(editor, results), class_="stacked" if is_wide else None),
        render_columns(
            figure,
            (
                render_text_fields(form),
                render_field_row(render_text_field(form, LEVEL, inputmode="text")),
            ),
        ),
        render_details(
            form, "pasos", "Ver los pasos", render_results(form, _render_steps, "steps", quiet=True)
        ),
        render_python_snippet(form, _build_snippet),
    )


CALCULATOR = Calculator(
    "Acuerdo entre dos observadores",
    (
        *(MATRIX, NAMES, LEVEL),
        class_edits.LAST_VALID_MATRIX._replace(default=MATRIX.default),
        class_edits.HISTORY,
    ),
    _render_view,
    partial(class_edits.apply_edit, example_names=NAMES.default),
    check=_validate_form,
    before_edit=class_edits.record_undo_step,
)
