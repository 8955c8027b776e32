"""Calculator of the paired difference in accuracy between two models."""

import re
from typing import TYPE_CHECKING

from calc.lessons.comparison.explanations import draw_null_distribution, draw_separate_intervals
from calc.lessons.comparison.paired_table import CELL_NAMES, render_paired_table
from calc.lessons.comparison.results import (
    draw_difference,
    format_comparison_announcement,
    format_standalone_p,
    render_comparison,
)
from calc.lessons.shared.confidence_level import LEVEL
from calc.lessons.shared.snippet import render_python_snippet
from calc.metrics.paired import (
    PairedTable,
    compute_accuracy_difference,
    compute_difference_interval,
    compute_mcnemar_p,
)
from calc.metrics.values import Missing
from calc.text.number_parsing import parse_count
from calc.ui.calculator import Calculator
from calc.ui.charts.figure import Drawing
from calc.ui.count_fields import PASTED
from calc.ui.fields import (
    render_button_row,
    render_count_input,
    render_field_error,
    render_preset_button,
    render_text_field,
)
from calc.ui.form import Field, Form, group_fields
from calc.ui.intervals import format_estimate, format_limits
from calc.ui.layout import (
    render_announcement,
    render_columns,
    render_projected,
    render_results,
    render_with_readout,
)
from calc.ui.markup import Child, tag
from calc.ui.pasted_counts import PasteTarget, accept_pasted_matrix

if TYPE_CHECKING:
    from calc.parsing.pasted.matrix import PastedMatrix

EXAMPLE = PairedTable(86, 8, 1, 5)
PRESETS = {
    "Ejemplo resuelto": EXAMPLE,
    "Más desacuerdos": PairedTable(81, 13, 6, 0),
    "Más acuerdos": PairedTable(936, 8, 1, 55),
}
_FIELD_NAMES = ("ambos", "solo_a", "solo_b", "ninguno")
COUNTS = group_fields(
    *(
        Field(name, label, parse_count, str(count))
        for name, label, count in zip(_FIELD_NAMES, CELL_NAMES, EXAMPLE, strict=True)
    )
)
_SNIPPET_NOTE = (
    "La prueba exacta de McNemar es una prueba binomial sobre los desacuerdos. SciPy no trae el "
    "intervalo de Tango."
)


def _build_table(form: Form) -> PairedTable:
    return PairedTable(*(form[field] for field in COUNTS))


def _render_main_results(form: Form) -> Child:
    table, level = _build_table(form), form[LEVEL]
    return render_comparison(table, level), render_announcement(
        format_comparison_announcement(table, level)
    )


def _render_explanations(form: Form) -> Child:
    table = _build_table(form)
    if not table.total:
        return None
    null_distribution = draw_null_distribution(table) if table.disagreements else None
    return tag(
        "div",
        render_columns(draw_separate_intervals(table, form[LEVEL]), null_distribution),
        class_="next-part",
    )


def draw_key_picture(form: Form) -> Drawing:
    table, level = _build_table(form), form[LEVEL]
    accuracy_difference, interval = (
        compute_accuracy_difference(table),
        compute_difference_interval(table, level),
    )
    if isinstance(accuracy_difference, Missing) or isinstance(interval, Missing):
        return Drawing(None)
    return draw_difference(accuracy_difference, interval, level)


def _format_readout(form: Form) -> dict[str, str]:
    table = _build_table(form)
    accuracy_difference, interval = (
        compute_accuracy_difference(table),
        compute_difference_interval(table, form[LEVEL]),
    )
    return {
        "A − B": format_estimate(accuracy_difference, interval),
        "Intervalo": "no definido" if isinstance(interval, Missing) else format_limits(interval),
        "Valor p": format_standalone_p(compute_mcnemar_p(table)),
    }


def _build_snippet(form: Form) -> str:
    table = _build_table(form)
    accuracy_difference = "(solo_a - solo_b) / (ambos + solo_a + solo_b + ninguno)"
    return f"""\
from scipy.stats import binomtest

{", ".join(_FIELD_NAMES)} = {", ".join(map(str, table))}
desacuerdos = solo_a + solo_b
print("mcnemar_p", binomtest(solo_a, desacuerdos).pvalue if desacuerdos else 1)
{f'print("difference", {accuracy_difference})' if table.total else ""}""".rstrip()


def _render_view(form: Form) -> Child:
    presets = [
        render_preset_button(form, label, dict(zip(_FIELD_NAMES, map(str, table), strict=True)))
        for label, table in PRESETS.items()
    ]
    controls = (
        render_paired_table(
            [
                render_count_input(form, field, tag("small", field.label), paste=True)
                for field in COUNTS
            ]
        ),
        [render_field_error(form, field) for field in COUNTS],
        render_field_error(form, PASTED),
        render_button_row(presets, "Ejemplos"),
        render_text_field(form, LEVEL),
    )
    return (
        render_columns(
            render_with_readout(form, _format_readout, render_projected("left", controls)),
            render_projected("right", render_results(form, _render_main_results)),
        ),
        render_results(form, _render_explanations, "reasons", quiet=True),
        render_python_snippet(form, _build_snippet, _SNIPPET_NOTE),
    )


def _infer_model_a_in_rows(pasted: PastedMatrix) -> bool | None:
    """Return `None` unless the headers name one axis «A» and the other «B»."""
    row_letters, column_letters = (
        "".join(set(re.findall(r"(?<![^\W_])[AB](?![^\W_])", " ".join(names + titles).upper())))
        for names, titles in (pasted.rows, pasted.columns)
    )
    return {("A", "B"): True, ("B", "A"): False}.get((row_letters, column_letters))


_PASTE_TARGET = PasteTarget(
    _FIELD_NAMES,
    infer_main_in_rows=_infer_model_a_in_rows,
    axis_name="el modelo A",
    axis_question="¿Dónde está el modelo A? Los encabezados no lo dejan claro.",
    positive_question="¿Cuál es la fila de los aciertos?",
    position_labels=("La primera, como en este curso", "La segunda"),
)
CALCULATOR = accept_pasted_matrix(
    Calculator("Comparación de dos modelos", (*COUNTS, LEVEL), _render_view), _PASTE_TARGET
)
