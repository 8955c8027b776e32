import numpy as np
import pytest
import sklearn.metrics
from sklearn.dummy import DummyClassifier

from calc.metrics.binary import BINARY_METRICS, compute_metric
from calc.metrics.matrix import WORKED_EXAMPLE
from calc.metrics.summaries import SUMMARY_METRICS
from calc.publish.blocks.glossary import load_terms
from tests.support.rendered import extract_text


def test_no_two_terms_share_an_anchor():
    anchors = [term.anchor for term in load_terms()]
    assert len(set(anchors)) == len(anchors)


@pytest.mark.parametrize(
    "metric", [*BINARY_METRICS.values(), *SUMMARY_METRICS.values()], ids=lambda m: m.id
)
def test_each_metric_is_published_with_all_its_facts(site, metric):
    anchor = next(term.anchor for term in load_terms() if term.metric == metric)
    page = (site / "glosario" / "index.html").read_text("utf-8")
    entry = page.partition(f'id="{anchor}"')[2].partition("<h2")[0]
    for fact in (
        metric.name,
        metric.english,
        *metric.aliases,
        metric.undefined_when,
        metric.sklearn,
    ):
        assert extract_text(fact) in extract_text(entry)
    assert "<math" in entry
    assert f'href="../{metric.lesson}"' in entry


@pytest.mark.parametrize("metric", BINARY_METRICS.values(), ids=lambda metric: metric.id)
def test_the_printed_scikit_learn_call_gives_the_metric(metric):
    names = vars(sklearn.metrics) | {
        "DummyClassifier": DummyClassifier,
        "X": np.zeros((100, 1)),
        "y_true": np.repeat([1, 0, 1, 0], WORKED_EXAMPLE),
        "y_pred": np.repeat([1, 1, 0, 0], WORKED_EXAMPLE),
    }
    assert eval(metric.sklearn, names) == pytest.approx(
        float(compute_metric(metric, WORKED_EXAMPLE, 2))
    )
