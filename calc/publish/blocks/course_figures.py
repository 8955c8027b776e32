"""Static tables for the lessons on two models, several classes and agreement."""

from markupsafe import Markup

from calc.lessons.agreement import calculator as agreement
from calc.lessons.comparison.paired_table import render_paired_counts
from calc.lessons.shared.class_edits import MATRIX, NAMES, parse_matrix
from calc.metrics.multiclass import ClassMatrix
from calc.metrics.paired import PairedTable
from calc.publish.blocks.figures import render_table_figure
from calc.ui.class_matrix import render_class_matrix


def render_paired_table(*counts: str) -> Markup:
    """The paired table of `counts`: both models right, only A, only B and neither."""
    return render_table_figure(render_paired_counts(PairedTable(*map(int, counts))))


def _parse_matrix(counts: str, labels: tuple[str, ...]) -> ClassMatrix:
    return parse_matrix(MATRIX.parse(counts)._replace(names=labels))


def render_class_table(counts: str = MATRIX.default, *labels: str) -> Markup:
    """The matrix `counts`, in link syntax, with its class `labels`. Both default to the example."""
    matrix = _parse_matrix(counts, labels or NAMES.parse(NAMES.default))
    return render_table_figure(render_class_matrix(matrix))


def render_rater_table(counts: str = agreement.MATRIX.default, *labels: str) -> Markup:
    """Like `render_class_table`, for the two raters of the lesson on agreement."""
    matrix = _parse_matrix(counts, labels or NAMES.parse(agreement.NAMES.default))
    return render_table_figure(render_class_matrix(matrix, show_legend=False, axes=agreement.AXES))
