"""NumPy in the browser, where its default integer has 32 bits."""

import numpy as np
import pandas as pd
import pytest

import metricas
from tests.support.runtime import SECONDARY


def choose_file(reader, text):
    file = {"name": "datos.csv", "mimeType": "text/csv", "buffer": text.encode()}
    reader.get_field("archivo").set_input_files(file)


def test_a_file_chosen_while_numpy_loads_is_evaluated_with_products_above_32_bits(reader):
    """60 000 positives and 60 000 negatives make 3.6e9 pairs."""
    reader.server.failures["numpy"] = "held"
    reader.open("predicciones/").page.wait_for_selector("#calculadora[data-live]")
    counts = {"1,0.9": 50_000, "1,0.2": 10_000, "0,0.8": 5_000, "0,0.1": 55_000}
    rows = "".join(f"{row}\n" * count for row, count in counts.items())
    choose_file(reader, f"real,probabilidad\n{rows}")
    reader.wait_for_state("busy").server.released.set()
    assert reader.wait_for_state().get_value("roc_auc") == pytest.approx(1 - 10 * 5 / 60**2)
    reader.open_details()
    mcc = (50 * 55 - 5 * 10) / (55 * 60 * 60 * 65) ** 0.5
    assert reader.get_value("mcc") == pytest.approx(mcc)


def test_a_lesson_on_the_primary_module_leads_to_the_report(reader):
    reader.server.failures[SECONDARY] = "held"
    reader.open("?vp=30&fp=10&fn=60&vn=").wait_for_state()
    reader.page.locator(".md-nav--primary a[href$='predicciones/']").click()
    choose_file(reader, "real,probabilidad\n1,0.9\n0,0.8\n1,0.7\n0,0.1\n")
    reader.wait_for_state("busy").server.released.set()
    assert reader.wait_for_state().get_value("roc_auc") == 0.75


def test_units_and_cross_validation_give_the_values_of_the_library(reader):
    rng, patients = np.random.default_rng(0), np.arange(300) // 5
    y_true = rng.integers(2, size=60)[patients]
    scores = rng.beta(2 + y_true, 3 - y_true).round(3)
    identifiers = [f"P{patient}" for patient in patients]
    table = pd.DataFrame({"id_paciente": identifiers, "real": y_true, "probabilidad": scores})
    reader.open("predicciones/").page.wait_for_selector("#calculadora[data-live]")
    choose_file(reader, table.to_csv(index=False))
    reader.root.locator("""button[value='{"caso": "id_paciente"}']""").click()
    reader.wait_for_state().open_details()
    reader.get_field("objetivo").select_option("youden")
    reader.get_result("recall_cv").wait_for()
    expected = metricas.evaluar(y_true, puntuacion=scores, caso=identifiers, objetivo="youden")
    for key in ("recall_cv", "mcc_low", "roc_auc_low", "average_precision_low", "brier_high"):
        assert reader.get_value(key) == pytest.approx(expected[key]), key
