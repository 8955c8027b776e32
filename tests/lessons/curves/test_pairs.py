import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from calc.lessons.curves.opening import NEGATIVES, POSITIVES
from calc.lessons.curves.pairs import draw_pair_grid
from tests.support.figures import find_svg_texts
from tests.support.rendered import get_values, run_link

SCORE_LISTS = st.lists(st.integers(-5, 5), min_size=1, max_size=10)


@given(SCORE_LISTS, SCORE_LISTS)
def test_pair_counts_equal_a_comparison_of_every_pair(positives, negatives):
    cases = [f"{score},1" for score in positives] + [f"{score},0" for score in negatives]
    actual = get_values(run_link("curves", puntuaciones=";".join(cases)))
    signs = np.sign(np.subtract.outer(positives, negatives))
    expected = [(signs == sign).sum() for sign in (1, 0, -1)]
    assert [actual[f"pairs_{outcome}"] for outcome in ("won", "tied", "lost")] == expected
    assert actual["roc_auc"] == (expected[0] + expected[1] / 2) / signs.size


def test_pair_grid_has_one_cell_per_pair():
    texts = find_svg_texts(draw_pair_grid(POSITIVES, NEGATIVES).svg)
    assert [*map(texts.count, ("gana", "empata", "pierde"))] == [19, 1, 5]
    assert texts[0] == "El positivo gana 19, empata 1 y pierde 5"
