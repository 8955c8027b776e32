from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from calc.metrics.matrix import Matrix
from calc.predictions.report.confusion_chart import (
    draw_binary_confusion_matrix,
    draw_confusion_matrix,
)
from calc.predictions.report.group_chart import draw_forest_plot
from calc.ui.charts.figure import render_figure
from calc.ui.charts.labels import estimate_text_width, truncate_names_to_width
from tests.support.chart_fixtures import build_group_rows
from tests.support.figures import find_svg_texts, find_svgs
from tests.support.rendered import extract_text

name_fragments = st.sampled_from(["modelo_de_regresion_", "W" * 9, "a", "b", "1", "…"])


@given(st.sets(st.lists(name_fragments, min_size=1).map("".join), max_size=8), st.integers(70, 220))
def test_different_names_stay_different_and_fit(names, width):
    labels = truncate_names_to_width(sorted(names), width)
    assert len(set(labels)) == len(names)
    assert all(estimate_text_width(name) <= width for name in labels)


def test_a_hundred_groups_each_have_their_line_and_an_undefined_one_says_so():
    html = draw_forest_plot("Exhaustividad", build_group_rows(100), ("Todos", 0.7))
    labels = find_svg_texts(find_svgs(html)[0])
    assert labels[labels.index("Norte") + 1 :][:2] == ["no definida", "<Sur>"]
    assert len({name for name in labels if name.startswith("Hos")}) == 98
    assert "Todos: 0.700" in labels
    assert "círculo vacío" in extract_text(render_figure(html))


def test_the_matrix_has_real_classes_in_rows_and_rounds_as_the_table_does():
    (drawing,) = find_svgs(
        draw_confusion_matrix(["<a>", "b"], [[12.25, Fraction(1, 5000)], [0, 1234.6]])
    )
    assert {"Clase real", "Clase predicha", "<a>", "≈ 12.3", "0.0002", "≈ 1\u202f234.6"} <= {
        *find_svg_texts(drawing)
    }
    assert "Real b, predicha: b, ≈ 1\u202f234.6." in drawing
    (drawing,) = find_svgs(draw_binary_confusion_matrix(Matrix(8, 2, 4, 86), ("sí", "no")))
    assert "Real sí, predicha: sí, 8; no, 4. Real no, predicha: sí, 2; no, 86." in drawing
    assert " ".join(find_svg_texts(drawing)).endswith("8 VP 4 FN no no 2 FP 86 VN")
