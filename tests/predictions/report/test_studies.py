"""What every output says about its source, splits, repeated cases and chosen thresholds."""

import random
from html import unescape

import pytest

from tests.predictions.tables.test_source import build_workbook
from tests.support.predictions_page import PageSession

EXPORTS = ("html", "markdown", "csv", "parrafo")


def build_table(**extra_columns):
    """Return 60 rows with two scores. Each of `extra_columns` maps a row's index to its cell."""
    rng = random.Random(3)
    rows = [["real", "prob_a", "prob_b", *extra_columns]]
    for index in range(60):
        y_true = int(rng.random() < 0.5)
        scores = (round(rng.betavariate(2 + y_true, 3 - y_true), 3) for _ in "ab")
        rows.append([y_true, *scores, *(get_cell(index) for get_cell in extra_columns.values())])
    return rows


def open_table(rows):
    return PageSession("\n".join(",".join(map(str, row)) for row in rows))


def get_split(index):
    return ("train", "validation", "test")[index // 20]


@pytest.mark.parametrize("export", [*EXPORTS, "cortes"])
def test_every_export_names_its_source(export):
    assert "datos inventados" in PageSession().export(export)
    page = PageSession().upload(build_workbook(estudio=build_table(split=get_split)), "libro.xlsx")
    text = unescape(page.submit_answer(filtro="split=test").export(export)).replace("\\", "")
    assert "archivo «libro.xlsx», hoja «estudio», filas con «split=test»" in text


def test_cross_validated_values_stand_beside_the_apparent_ones():
    page = open_table(build_table()).edit(objetivo="youden")
    assert {"recall_cv", "cost_cv"} <= page.values.keys()
    value = f"{page.values['recall_cv']:.3f}"
    assert f"{page.values['recall']:.3f} | {value}" in page.export("markdown")
    assert value in page.export("parrafo").split("Con validación cruzada")[1]
    assert "recall_cv" in page.export("csv") and "optimistas" in page.export("csv")
    assert "Aparente" not in page.edit(umbral="0.4").text


def test_threshold_tuned_on_other_rows_is_not_called_optimistic():
    page = open_table(build_table(split=get_split)).submit_answer(filtro="split=test")
    assert 'name="ajuste"' not in page.html
    page.edit(objetivo="youden").edit(ajuste="split=validation")
    assert (page.values["rows"], page.get_selected("ajuste")) == (20, "split=validation")
    assert "en 20 filas con «split=validation»" in page.export("parrafo")
    assert not any("optimista" in page.export(name) for name in EXPORTS)
    assert page.edit(umbral="0.4").state == "ready"


def test_splits_as_groups_have_no_pooled_metric():
    page = open_table(build_table(split=get_split)).edit(grupo="split")
    assert "roc_auc[split=test]" in page.values
    assert not {"roc_auc", "accuracy", "tp", "roc_auc_mean"} & page.values.keys()
    for name in ("markdown", "parrafo"):
        assert "no se juntan" in page.export(name) and "Los resultados fueron" not in page.export(
            name
        )
    assert "Todas las cifras" not in page.export("html")
    assert "Exactitud de A (mezcla los grupos)" in page.export("csv")


def test_figures_of_several_models_say_whose_they_are():
    page = open_table(build_table(grupo=lambda index: "NS"[index % 2]))
    markdown = page.export("markdown")
    assert "Corte más barato de A" in markdown and "Corte más barato de B" in markdown
    by_group = page.export("parrafo").split("Al separar")[1]
    assert "de A «prob_a»" in by_group and "de B «prob_b»" in by_group


def test_repeated_cases_are_counted_and_named():
    header, *rows = build_table(paciente=lambda index: f"P{index}")
    page = open_table([header, *rows * 3]).edit(caso="paciente")
    assert "60 casos en 180 filas" in page.text
    assert "180 observaciones de 60 casos, según «paciente»" in page.export("parrafo")


def test_folds_add_the_corrected_t_test():
    page = open_table(build_table(fold=lambda index: index % 5 + 1))
    assert 0 < page.values["corrected_t_p"] <= 1
    assert "t corregida" in page.export("parrafo")


def test_class_order_adds_weighted_kappas_and_a_typo_is_reported():
    page = PageSession("real,pred\nleve,leve\nmedio,grave\ngrave,grave\nmedio,leve\nleve,leve\n")
    assert "quadratic_kappa" not in page.values
    assert page.edit(ordinal="leve,medi").state == "invalid" and 'name="ordinal"' in page.html
    assert page.edit(ordinal="leve,medio,grave").values["quadratic_kappa"] > page.values["kappa"]
    assert "de menor a mayor, «leve», «medio» y «grave»" in page.export("parrafo")


def test_zero_intercept_prints_as_zero():
    page = PageSession("real,p\n" + "1,0.8\n" * 4 + "0,0.8\n1,0.2\n" + "0,0.2\n" * 4)
    assert "intercepto de calibración, 0.000" in page.export("parrafo")
    assert "0.0000001" not in page.text and "0.9999999" not in page.text


def test_two_column_table_shows_no_study_control():
    page = PageSession("real,p\n1,0.9\n0,0.2\n")
    for name in ("filtro", "ajuste", "modelo", "caso", "ordinal", "sentido_b"):
        assert f'name="{name}"' not in page.html


def test_groups_of_one_class_are_summarized_by_accuracy():
    page = PageSession("real,p,grupo\n1,0.9,N\n1,0.4,N\n0,0.2,S\n0,0.1,S\n")
    assert "exactitud, 0.750 de media" in page.export("parrafo")
