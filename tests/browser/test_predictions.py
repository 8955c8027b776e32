"""The report in the browser. How tables are chosen and read is in test_tables.py."""

import re
import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from tests.support.reader import PHONE, extract_pdf_texts
from tests.support.site import ROOT


def upload(reader, text, state="ready", filename="datos.csv"):
    file = {"name": filename, "mimeType": "", "buffer": text.encode()}
    reader.get_field("archivo").set_input_files(file)
    expect(reader.root).to_contain_text(filename)
    return reader.wait_for_state(state)


def open_section(reader, title):
    reader.root.locator("summary", has_text=title).click()
    expect(reader.root.locator("details[open] [data-lazy]")).to_have_count(0)
    return reader.wait_for_state()


def get_printed_text(page):
    return " ".join(extract_pdf_texts(page.pdf(format="A4")))


def test_from_a_file_to_the_exports(reader, server):
    reader.open("predicciones/?umbral=0.3").wait_for_state()
    upload(reader, "real;p\n=gato;0,9\nperro;0,6\n=gato;0,4\nperro;0,1\n", "invalid")
    reader.root.get_by_role("button", name=re.compile("^=gato")).click()
    assert (reader.wait_for_state().get_value("threshold"), reader.get_value("tp")) == (0.5, 1)
    expect(reader.root.get_by_role("button", name="Copiar enlace")).to_be_hidden()
    reader.get_field("_umbral").press("ArrowLeft")
    expect(reader.get_field("umbral")).to_have_value("0,4")
    expect(reader.wait_for_state().get_result("recall")).to_have_text("1,000")

    assert "n = 4 casos" in reader.copy_to_clipboard("Copiar el párrafo")
    open_section(reader, "Párrafo y formatos")
    assert "Clase positiva;«=gato»" in reader.download("Descargar CSV").decode("utf-8-sig")
    assert "| Exhaustividad | 1,000 |" in reader.download("Descargar Markdown").decode()
    assert "A;0,9;1;" in open_section(reader, "Cortes").download("Descargar los cortes").decode()
    matrix = reader.root.locator(".matrix-footer")
    drawing = ET.fromstring(reader.download(matrix.get_by_role("button", name="Descargar SVG")))
    assert "=gato" in "".join(drawing.itertext())
    assert reader.download(matrix.get_by_role("button", name="Descargar PNG"))[:4] == b"\x89PNG"
    assert "gato" not in reader.page.url + str(server.requests)


def test_the_report_to_send_prints_whole_and_the_page_prints_the_same(new_reader, tmp_path):
    reader = new_reader(color_scheme="dark").open("predicciones/?ejemplo=estudio").wait_for_state()
    reader.get_field("objetivo").select_option("youden")
    area = reader.wait_for_state().get_result("roc_auc_c").inner_text()
    (path := tmp_path / "informe.html").write_bytes(reader.download("Descargar informe"))
    sent = reader.page.context.new_page()
    sent.set_content(path.read_text("utf-8"))
    printed_text = get_printed_text(sent)
    for part in (area, "Holm", "«tienda»", "Curva de decisión", "optimista", "Qué se leyó"):
        assert part in printed_text
    sent.set_viewport_size(PHONE)
    assert not sent.evaluate("document.documentElement.scrollWidth > innerWidth")
    sent.close()
    reader.page.wait_for_timeout(2500)
    numbers = re.compile(r"\d+\.\d{3}")
    assert sorted(numbers.findall(get_printed_text(reader.page))) == sorted(
        numbers.findall(printed_text)
    )


def test_closed_details_render_when_opened_and_a_cost_opens_its_section(reader):
    reader.open("predicciones/?ejemplo=modelos&coste_fn=9").wait_for_state()
    expect(reader.get_result("min_cost_b")).to_be_visible()
    expect(reader.get_result("brier")).to_have_count(0)
    expect(open_section(reader, "Calibración").get_result("calibration_slope_b")).to_be_visible()
    assert reader.press("Usar el corte más barato").get_value("cost") == reader.get_value(
        "min_cost"
    )


def test_the_limit_of_rows_with_progress_and_cancelling(reader, tmp_path):
    rows = "".join(f"{row % 3 // 2},0.{row * 7919 % 99991}\n" for row in range(100_000))
    (path := tmp_path / "grande.csv").write_text(f"real,p\n{rows * 20}")
    reader.open("predicciones/?coste_fn=2").wait_for_state().get_field("archivo").set_input_files(
        path
    )
    expect(reader.root.locator('[data-status="text"]')).to_contain_text("Leyendo")
    reader.press("Cancelar", "failed")
    expect(reader.get_result("rows")).to_be_hidden()
    assert reader.press("Reintentar").get_value("rows") == 2_000_000
    path.write_text(f"real,p\n{rows * 20}1,0.5\n")
    reader.get_field("archivo").set_input_files(path)
    expect(reader.wait_for_state("invalid").root.get_by_role("alert")).to_contain_text(
        "2 000 000 filas"
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_report_fits_a_phone_and_is_accessible(new_reader, scheme):
    reader = new_reader(viewport=PHONE, color_scheme=scheme)
    reader.open("predicciones/?umbral=0.4").wait_for_state()
    matrix = reader.root.locator("table.matrix")
    reader.assert_share_screen(reader.get_field("_umbral"), matrix, reader.get_readout("Precisión"))
    assert matrix.bounding_box()["y"] - reader.root.bounding_box()["y"] < 640
    long = "x" * 300
    for step in (
        lambda: reader.get_field("_ejemplo").select_option("estudio"),
        lambda: reader.get_field("_ejemplo").select_option("probabilidades"),
        lambda: reader.fill(tabla=f"real,pred {long}\nno {long},{long}\n{long},{long}\n"),
    ):
        step()
        reader.wait_for_state().open_details()
        assert not reader.has_horizontal_scroll()
        assert reader.find_accessibility_violations() == []


# Counts the files handed to Python, and withholds the messages that match `blockedPattern`,
# as if the worker were busy with them.
_BLOCK_WORKER = """
const post = Worker.prototype.postMessage;
window.fileReadings = window.blockedCount = 0;
Worker.prototype.postMessage = function (message, ...rest) {
  const text = JSON.stringify(message, (_, value) => {
    if (ArrayBuffer.isView(value)) return null;
    return value instanceof File ? `file:${value.name}` : value;
  });
  if (text.includes("file:")) fileReadings += 1;
  if (window.blockedPattern && text.includes(blockedPattern)) blockedCount += 1;
  else post.call(this, message, ...rest);
};"""
SCORES = "real,p\n1,0.9\n1,0.4\n0,0.6\n0,0.1\n"


def test_cancelling_a_second_file_returns_to_the_first(reader):
    reader.page.add_init_script(_BLOCK_WORKER)
    upload(reader.open("predicciones/").wait_until_idle(), SCORES)
    reader.page.evaluate("blockedPattern = 'file:enorme.csv'")
    file = {"name": "enorme.csv", "mimeType": "", "buffer": SCORES.encode()}
    reader.get_field("archivo").set_input_files(file)
    reader.press("Cancelar", "failed").fill(umbral="0.3")
    expect(reader.get_result("rows")).to_have_text("4")
    expect(reader.root).to_contain_text("datos.csv")
    assert "archivo «datos.csv»" in reader.download("Descargar informe").decode()


def test_cancelling_an_edit_queued_behind_the_printout_reads_no_file(reader):
    page = reader.page
    page.add_init_script(_BLOCK_WORKER)
    reader.open("predicciones/").wait_until_idle()
    upload(reader, SCORES)
    page.evaluate("blockedPattern = '_export'")
    reader.get_field("objetivo").select_option("f1")
    page.wait_for_function("() => blockedCount > 0")
    reader.fill("busy", umbral="0.3").press("Cancelar", "failed")
    page.evaluate("blockedPattern = null")
    page.wait_for_timeout(3000)
    expect(reader.root.locator('[data-status="failure"]')).to_contain_text("cancelado")
    assert page.evaluate("fileReadings") == 1
    assert reader.press("Reintentar").get_value("threshold") == 0.3


def test_the_longest_objective_fits_its_selector_on_a_desktop(reader):
    selector = reader.open("predicciones/?objetivo=youden").wait_for_state().get_field("objetivo")
    width = selector.bounding_box()["width"]
    selector.evaluate("select => select.style.cssText = 'width: max-content; max-width: none'")
    assert selector.bounding_box()["width"] <= width


def test_choices_survive_another_file_and_a_dropped_one_is_named_on_screen(new_reader):
    reader = new_reader(viewport=PHONE).open("predicciones/").wait_until_idle()
    upload(reader, SCORES).fill(umbral="0.3")
    upload(reader, SCORES + "1,0.35\n", filename="corregido.csv")
    expect(reader.get_field("umbral")).to_have_value("0.3")
    expect(reader.get_result("tp")).to_have_text("3")
    upload(reader, "real,medida\n1,30\n0,10\n1,15\n0,20\n", filename="otro.csv")
    expect(reader.get_field("umbral")).to_have_value("")
    notice = reader.root.locator(".caution", has_text="umbral «0.3»")
    reader.assert_share_screen(reader.root.locator(".button--file"), notice)


def test_rows_can_be_filtered_from_the_nested_details(reader):
    rows = "".join(f"{n % 3 % 2},0.{n + 10},{'NS'[n // 10]}\n" for n in range(20))
    upload(reader.open("predicciones/").wait_until_idle(), f"real,p,sede\n{rows}")
    reader.root.locator("summary", has_text="Cambiar").click()
    reader.root.locator("summary", has_text="Parte de las filas").click()
    reader.get_field("filtro").select_option("sede=S")
    expect(reader.wait_for_state().get_result("rows")).to_have_text("10")


def test_answering_the_question_about_sheets_reads_the_other_sheet(reader):
    path = ROOT / "tests/predictions/samples/studies/two_sheets.xlsx"
    reader.open("predicciones/").wait_until_idle().get_field("archivo").set_input_files(path)
    reader.wait_for_state("invalid").root.get_by_role("button", name="test").click()
    assert reader.wait_for_state().get_value("accuracy") == 0.85
