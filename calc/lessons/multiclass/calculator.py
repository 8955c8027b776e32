"""Calculator of the metrics of a typed or pasted matrix of 2 to 20 classes."""

from typing import NamedTuple

from calc.lessons.multiclass.results import (
    FURTHER_METRICS,
    Summary,
    find_lowest_f1_class,
    render_average_tiles,
    render_class_report,
    render_further_tiles,
)
from calc.lessons.shared import class_edits
from calc.lessons.shared.class_editor import (
    render_class_editor,
    render_presets,
    render_text_fields,
    render_undo_button,
)
from calc.lessons.shared.class_edits import (
    HISTORY,
    LAST_VALID_MATRIX,
    MATRIX,
    NAMES,
    SELECTED_CLASS,
)
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics.binary import build_bindings
from calc.metrics.multiclass import (
    CLASS_METRICS,
    ClassMatrix,
    ClassMetrics,
    compute_class_metrics,
    summarize_classes,
)
from calc.parsing.class_draft import MatrixDraft
from calc.parsing.class_names import serialize_list
from calc.text import numbers
from calc.text.errors import InputError, quote
from calc.text.number_parsing import MAX_COUNT
from calc.ui.calculator import Calculator
from calc.ui.class_matrix import SHADING_NOTE, render_class_matrix, render_one_vs_rest_matrix
from calc.ui.class_names import CLASSES
from calc.ui.count_fields import serialize_counts
from calc.ui.fields import (
    render_select_field,
)
from calc.ui.form import Form
from calc.ui.formula import render_steps
from calc.ui.layout import (
    render_announcement,
    render_calculator_link,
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
from calc.ui.matrix import render_matrix
from calc.ui.metric import render_metric_tile, render_result, render_tiles
from calc.ui.pasted_question import (
    QUESTION,
    WHERE_IS_REAL,
    render_axis_answers,
    render_question,
)

PRESETS = {
    "Ejemplo resuelto": MATRIX.default,
    "Ignora la clase rara": "86,2,0;2,6,0;4,0,0",
    "Clases equilibradas": "86,2,0;11,66,11;66,0,22",
}

_MAX_SIDE_BY_SIDE_CLASSES = 4
_MAX_DIAGRAM_CLASSES = 8
_AVERAGES = {"macro_f1": "F1 macro", "weighted_f1": "F1 ponderado", "accuracy": "Exactitud"}


class EvaluatedMatrix(NamedTuple):
    matrix: ClassMatrix
    classes: list[ClassMetrics]
    summary: Summary


def _validate_form(form: Form) -> None:
    if not form.is_valid:
        return
    draft = class_edits.get_current_draft(form)
    if draft.unoriented:
        raise InputError(WHERE_IS_REAL, QUESTION)
    class_edits.validate_draft(draft)


def _evaluate_draft(draft: MatrixDraft) -> EvaluatedMatrix:
    matrix = class_edits.parse_matrix(draft)
    classes = compute_class_metrics(matrix)
    return EvaluatedMatrix(matrix, classes, summarize_classes(classes))


def draw_key_picture(form: Form) -> Child:
    return render_class_matrix(
        class_edits.parse_matrix(class_edits.get_current_draft(form)), show_legend=False
    )


def _render_grid(form: Form, draft: MatrixDraft) -> Child:
    hint = "Las filas son la clase real: si las tuyas son la predicha, pulsa «Transponer»."
    notes = render_unprojected(render_note(hint), render_note(SHADING_NOTE))
    return render_class_editor(form, draft), notes


def _render_further_metrics(form: Form, summary: Summary) -> Child:
    if form.is_closed("more"):
        return render_lazy_placeholder(
            [render_result(metric.id, summary[metric.id]) for metric in FURTHER_METRICS]
        )
    return render_further_tiles(summary)


def _render_steps(form: Form, scores: ClassMetrics) -> Child:
    """Render the steps of each metric in `scores`, unless their fold is closed: MathML is slow
    to lay out.
    """
    if form.is_closed("working"):
        return render_lazy_placeholder()
    bindings = build_bindings(scores.cells)
    return [
        (render_note(metric.name), render_steps(metric.formula, bindings, scores.values[metric.id]))
        for metric in CLASS_METRICS
    ]


def _render_averages(form: Form, evaluated: EvaluatedMatrix) -> Child:
    _, classes, summary = evaluated
    announcements = (
        f"{name}: {numbers.format_decimal(summary[key])}." for key, name in _AVERAGES.items()
    )
    return (
        tag("div", render_average_tiles(classes, summary), class_="side-by-side"),
        render_details(form, "more", "Más métricas", _render_further_metrics(form, summary)),
        render_announcement(" ".join(announcements)),
    )


def _render_one_vs_rest(form: Form, evaluated: EvaluatedMatrix) -> Child:
    matrix, classes, _ = evaluated
    by_position = {str(number): scores for number, scores in enumerate(classes, 1)}
    scores_by_key = {scores.label: scores for scores in classes} | by_position
    scores = scores_by_key.get(form[SELECTED_CLASS]) or find_lowest_f1_class(classes)
    index = classes.index(scores)
    options = {position: option.label for position, option in by_position.items()}
    names = (scores.label, "el resto")
    texts = serialize_counts(scores.cells) | {CLASSES.name: serialize_list(names)}
    related_links = render_note(
        f"Lleva {quote(scores.label)} contra el resto a ",
        render_calculator_link("la calculadora de dos clases", "../", texts),
        " o mira ",
        render_calculator_link("sus intervalos", "../intervalos/", texts),
        ".",
    )
    fits_a_link = all((count or 0) <= MAX_COUNT for count in scores.cells)
    return (
        tag("p", "Una clase contra el resto", class_="part-title"),
        render_select_field(form, SELECTED_CLASS, options, selected=str(index + 1)),
        render_columns(
            (
                render_one_vs_rest_matrix(matrix, index)
                if len(classes) <= _MAX_DIAGRAM_CLASSES
                else None,
                render_note(
                    "VP es su celda de la diagonal; FN, el resto de su fila; FP, el resto de su "
                    "columna, y VN, todas las demás celdas."
                ),
            ),
            render_matrix(scores.cells, names),
        ),
        render_tiles([render_metric_tile(metric, scores.cells) for metric in CLASS_METRICS]),
        render_details(form, "working", "Las cuentas de esta clase", _render_steps(form, scores)),
        related_links if fits_a_link else None,
    )


def _build_snippet(form: Form) -> str:
    counts = class_edits.parse_matrix(class_edits.get_current_draft(form)).counts
    if not any(map(any, counts)):
        return "# La matriz no tiene ningún caso."
    rows = "".join(f"    {list(row)},\n" for row in counts)
    return f"""import numpy as np
from sklearn.metrics import accuracy_score, f1_score

matriz = np.array([
{rows}])
# Una entrada por celda, con sus casos como peso
real, predicho = matriz.nonzero()
casos = matriz[real, predicho]

for promedio in ("macro", "weighted"):
    f1 = f1_score(real, predicho, average=promedio, sample_weight=casos)
    print(promedio + "_f1", f1)
print("accuracy", accuracy_score(real, predicho, sample_weight=casos))"""


def _render_editor_and_report(
    form: Form, draft: MatrixDraft, evaluated: EvaluatedMatrix | None
) -> Child:
    """Render the editable grid and the class report, or the question about the pasted matrix's
    axes.
    """
    if draft.unoriented and QUESTION in form.errors:
        answers = render_axis_answers(form, draft.unoriented)
        return render_question(form, draft.unoriented, [*answers, render_undo_button(form)])

    def format_readout(_: Form) -> dict[str, str]:
        assert evaluated, "results are built only from a valid form"
        return {
            name: numbers.format_short(evaluated.summary[key]) for key, name in _AVERAGES.items()
        }

    grid = render_with_readout(
        form, format_readout, render_projected("left", _render_grid(form, draft))
    )
    report = render_results(
        form, lambda _: evaluated and render_class_report(evaluated.classes, evaluated.summary)
    )
    wide = len(draft.cells) > _MAX_SIDE_BY_SIDE_CLASSES
    return tag(
        "div",
        render_columns(grid, render_projected("right", report)),
        class_="stacked" if wide else None,
    )


def _render_view(form: Form) -> Child:
    draft = class_edits.get_current_draft(form)
    evaluated = _evaluate_draft(draft) if form.is_valid else None

    def render_class_details(form: Form) -> Child:
        return evaluated and (
            _render_averages(form, evaluated),
            tag("div", _render_one_vs_rest(form, evaluated), class_="next-part"),
        )

    snippet_note = (
        "Con tus propios datos, pasa una entrada por caso y quita los pesos. La tabla por clase es "
        "la de classification_report, que pone 0 donde aquí un valor no está definido."
    )
    return (
        render_projected("left", render_presets(form, PRESETS)),
        render_text_fields(form),
        _render_editor_and_report(form, draft, evaluated),
        render_results(form, render_class_details, "details", quiet=True),
        render_python_snippet(form, _build_snippet, snippet_note),
    )


CALCULATOR = Calculator(
    "Métricas de varias clases",
    (MATRIX, NAMES, SELECTED_CLASS, LAST_VALID_MATRIX, HISTORY),
    _render_view,
    class_edits.apply_edit,
    check=_validate_form,
    before_edit=class_edits.record_undo_step,
)
