import re

from calc.metrics.multiclass import ClassMatrix
from calc.ui.class_matrix import compute_shade, render_class_matrix, render_one_vs_rest_matrix
from tests.support.rendered import extract_text

MATRIX = ClassMatrix(("<b>", "b", "c"), ((800, 200, 0), (1, 8, 1), (0, 0, 0)))


def test_shade_follows_row_proportion_and_is_positive_for_one_case():
    assert (
        compute_shade(800, 1000)
        == compute_shade(8, 10)
        > compute_shade(200, 1000)
        > compute_shade(1, 10**15)
        > compute_shade(0, 0)
        == 0
    )


def test_axes_are_labelled_and_labels_are_escaped():
    html = render_class_matrix(MATRIX)
    assert extract_text(html).startswith("Clase real Clase predicha <b> b c <b> 800 200 0")
    assert "<b>" not in html


def test_one_vs_rest_assigns_each_cell_its_binary_cell():
    kinds = re.findall(r'class="as-(\w+)"', render_one_vs_rest_matrix(MATRIX, 1))
    assert kinds == ["tn", "fp", "tn", "fn", "tp", "fn", "tn", "fp", "tn"]
