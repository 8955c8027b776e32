"""The report's CSV, as LibreOffice Calc opens it in Spanish."""

import subprocess

import openpyxl
import pytest

import metricas
from tests.support.install import find_tool

# Semicolons, double quotes, UTF-8, from line 1, Spanish (Spain).
SPANISH_CSV = "CSV:59,34,76,1,,3082"


def test_numbers_are_numbers_and_labels_are_never_formulas(tmp_path):
    real = ["=1+1", "año;=2*3", "=1+1", "año;=2*3", "=1+1"] * 300
    scores = [0.9, 0.2, 0.4, 0.6, 0.00001] * 300
    report = metricas.evaluar(real, puntuacion=scores, positivo="=1+1", decimal="coma")
    (path := tmp_path / "metricas.csv").write_bytes(report.csv().encode())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    options = ["--headless", f"--infilter={SPANISH_CSV}", "--convert-to", "xlsx"]
    subprocess.run([find_tool("soffice"), profile, *options, path], cwd=tmp_path, check=True)

    sheet = openpyxl.load_workbook(tmp_path / "metricas.xlsx").active
    rows = list(sheet.values)
    assert rows[0][:2] == ("Dato", "Valor")
    cell_values = {row[4]: row[1] for row in rows[1:] if row[4] and report[row[4]] is not None}
    assert len(cell_values) > 30
    assert cell_values == pytest.approx({key: report[key] for key in cell_values})
    assert ("Clase positiva", "«=1+1»") in [row[:2] for row in rows]
    assert not [cell for row in sheet for cell in row if cell.data_type == "f"]
