import pytest
import yaml

from calc.lessons.solver.data_fields import KINDS
from calc.lessons.solver.search import search_data
from calc.metrics.binary import BINARY_METRICS
from calc.metrics.solver.quantities import LIKELIHOOD_RATIOS, QUOTIENTS
from tests.support.site import ROOT

QUANTITY_BY_TERM = {
    "Verdadero positivo": "tp",
    "Falso positivo": "fp",
    "Falso negativo": "fn",
    "Verdadero negativo": "tn",
    "Probabilidad preprueba": "prevalence",
    "Tamaño de la muestra": "total",
}


def test_every_quantity_has_a_field():
    assert KINDS.keys() == QUOTIENTS.keys() | LIKELIHOOD_RATIOS.keys()


def test_every_glossary_name_finds_its_datum_alone():
    source = (ROOT / "calc/publish/blocks/glossary_terms.yml").read_text("utf-8")
    terms = {term["name"]: term for term in yaml.safe_load(source)["terms"]}
    names = {
        quantity: [name, terms[name]["english"], *terms[name]["aliases"]]
        for name, quantity in QUANTITY_BY_TERM.items()
    }
    for key in KINDS.keys() & BINARY_METRICS.keys():
        metric = BINARY_METRICS[key]
        names.setdefault(key, []).extend([metric.name, metric.english, *metric.aliases])
    actual = {name: search_data(f"{name} 0,5") for group in names.values() for name in group}
    expected = {
        name: (quantity, "0,5", True) for quantity, group in names.items() for name in group
    }
    assert {name: (*result[0][:1], *result[1:]) for name, result in actual.items()} == expected


@pytest.mark.parametrize(
    ("query", "quantity", "value"),
    [
        ("espec", "specificity", ""),
        ("PRECISION: 3/4", "precision", "3/4"),
        ("f1", "f1", ""),
        ("F1-score=.8", "f1", ".8"),
        ("rv - 0,2", "lr_negative", "0,2"),
        ("1 − especificidad", "fpr", ""),
        ("10 000 pacientes", "total", "10 000"),
        ("prevalencia de 1 de cada 1 000", "prevalence", "1 de cada 1 000"),
        ("60 sanas", "negatives", "60"),
        ("enfermos con test positivo 225", "tp", "225"),
        ("30 pruebas negativas", "predicted_negatives", "30"),
        ("probabilidad pre-test 25 %", "prevalence", "25 %"),
        ("cociente de probabilidad positivo 9", "lr_positive", "9"),
        ("S = 0,85", "recall", "0,85"),
        ("P(E) = 0,05", "prevalence", "0,05"),
        ("P(+|E)=0,9", "recall", "0,9"),
        ("P(T− | no E) 0.8", "specificity", "0.8"),
        ("p(E/−) = 1/50", "false_omission_rate", "1/50"),
    ],
)
def test_a_query_is_split_into_name_and_value(query, quantity, value):
    quantities, actual_value, is_unambiguous = search_data(query)
    assert (quantities[0], actual_value, is_unambiguous) == (quantity, value, True)


@pytest.mark.parametrize("query", ["", "de", "12", "kappa 0.4", "P(A) 0.3", "v p 3", "1 " * 500])
def test_other_text_adds_no_datum(query):
    assert not search_data(query).is_unambiguous


@pytest.mark.parametrize(
    ("query", "quantity", "value"),
    [
        ("300 diabéticos", "positives", "300"),
        ("sensibilidad de la ecografía 80 %", "recall", "80 %"),
    ],
)
def test_unknown_words_give_suggestions_that_keep_the_value(query, quantity, value):
    quantities, actual_value, is_unambiguous = search_data(query)
    assert (quantity in quantities[:2], actual_value, is_unambiguous) == (True, value, False)
