"""What the reader sees of the first lesson's matrix, of several classes and of prevalence."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import PHONE, extract_pdf_texts

LONG_NAMES = (
    "Carcinoma epidermoide",
    "Adenocarcinoma bronquioloalveolar",
    "Tumor neuroendocrino microcítico",
    "Tejido sano sin alteraciones",
)
FOUR = "multiclase/?matriz=131,12,13,14;21,122,23,24;31,32,133,34;41,42,43,141&clases=" + ",".join(
    LONG_NAMES
)


def paste(reader, control, text):
    reader.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    reader.get_field(control).press("ControlOrMeta+v")


def test_on_a_phone_counts_are_typed_or_pasted_in_sight_of_their_results(new_reader):
    reader = new_reader(viewport=PHONE).open("?vp=30&fp=10&fn=60").wait_for_state()
    expect(reader.get_field("vn")).to_have_value("")
    assert reader.get_value("accuracy") == "unknown"
    for count in ("vp", "vn"):
        reader.assert_share_screen(reader.get_field(count), reader.get_readout("Precisión"))
    expect(reader.get_readout("Precisión")).to_have_text("0.750")

    paste(reader, "vn", "[[347  10]\n [ 21 191]]")
    reader.wait_for_state("invalid")
    answer = reader.root.get_by_role("button", name="La segunda")
    reader.assert_on_screen(reader.root.get_by_text("¿Cuál es la clase positiva?"), answer)
    expect(reader.root.locator("[data-result]")).to_have_count(0)
    assert reader.find_accessibility_violations() == []
    answer.click()
    assert reader.wait_for_state().get_value("precision") == 191 / 201
    expect(reader.get_field("vn")).to_have_value("347")
    reader.assert_on_screen(reader.get_readout("Precisión"))


@pytest.mark.parametrize(
    ("address", "field_names"),
    [
        ("?orden=clinico", ("vp", "fp", "fn", "vn")),
        ("diagnostico/?vp=1&clases=Gripe,Otra", ("vp", "fp", "fn", "vn")),
        ("intervalos/", ("vp", "fn", "fp", "vn")),
        ("comparar/", ("ambos", "solo_a", "solo_b", "ninguno")),
    ],
)
def test_counts_inserted_without_a_paste_event_land_as_displayed(new_reader, address, field_names):
    reader = new_reader(viewport=PHONE).open(address).wait_until_idle()
    reader.get_field(field_names[0]).focus()
    reader.page.keyboard.insert_text("90\t30\n10\t170")
    answer = reader.wait_for_state("invalid").root.get_by_role("button", name="La primera")
    reader.assert_on_screen(answer)
    answer.click()
    cells = reader.wait_for_state().root.locator(".matrix input")
    names_and_values = cells.evaluate_all("cells => cells.map((cell) => [cell.name, cell.value])")
    assert names_and_values == [
        *map(list, zip(field_names, ("90", "30", "10", "170"), strict=True))
    ]
    expect(reader.root.get_by_text("Gripe")).to_have_count(0)


def test_diagnosis_keeps_its_results_and_its_paragraph_with_blanks_and_zeros(reader):
    reader.open("diagnostico/?vp=0&fp=0&fn=10&vn=170&preprueba=0.1").wait_for_state()
    reader.open_details()
    reader.fill(sensibilidad_2="", especificidad_2="")
    expect(reader.get_result("specificity")).to_be_visible()
    expect(reader.root.locator(".for-report")).to_contain_text(
        "la probabilidad de enfermedad tras un negativo sería"
    )


def test_embedded_calculator_gets_names_and_layout_as_text(reader):
    reader.open("?clases=<i>Enferma,Sana&orden=sklearn&incrustar=calculadora").wait_for_state()
    headings = reader.root.locator(".matrix thead th")
    expect(headings).to_have_text(["Predicho: Sana", "Predicho: <i>Enferma"])
    reader.root.get_by_text("Nombres y orden").click()
    reader.get_field("orden").select_option("clinico")
    expect(headings).to_have_text(["Referencia: <i>Enferma", "Referencia: Sana"])
    expect(reader.get_field("fp")).to_have_value("2")
    assert "clases=%3Ci%3EEnferma,Sana&orden=clinico" in reader.wait_for_state().copy_to_clipboard(
        "Copiar enlace"
    )


def test_several_classes_on_a_phone_with_long_names_and_a_question(new_reader):
    reader = new_reader(viewport=PHONE).open(FOUR).wait_for_state()
    names = reader.root.locator(".classes th span, .class-report tbody th")
    cut = "all => all.filter((name) => name.scrollWidth > name.clientWidth + 1).length"
    assert (names.evaluate_all(cut), reader.has_horizontal_scroll()) == (0, False)
    reader.assert_share_screen(reader.get_field("_cell-3-3"), reader.get_readout("F1 macro"))

    paste(reader, "_cell-3-3", "     grupo\nknn   no yes\n  no  50   7\n  yes  3  40")
    answer = reader.wait_for_state("invalid").root.get_by_role("button", name="En las columnas")
    reader.assert_on_screen(reader.root.get_by_role("alert"), answer)
    answer.click()
    expect(reader.wait_for_state().get_field("matriz")).to_have_value("50,3;7,40")
    reader.press("Deshacer").root.get_by_role("button", name="Quitar Carcinoma").dblclick()
    expect(reader.wait_for_state().root.get_by_text("3 clases.", exact=True)).to_be_visible()
    expect(reader.press("Deshacer").get_field("_name-0")).to_have_value(LONG_NAMES[0])


def test_printout_has_every_name_and_count_of_a_wide_matrix(reader):
    def get_printed_text():
        return " ".join(extract_pdf_texts(reader.wait_for_state().page.pdf(format="A4")))

    reader.open(FOUR)
    text = get_printed_text()
    assert "131 12 13 14" in text
    assert "41 42 43 141" in text
    for name in LONG_NAMES:
        # As a column and as a row of the grid, and in the table of results.
        assert "".join(filter(str.isalpha, text)).count(name.replace(" ", "")) >= 3
    rows = [[str(1000 + 20 * row + column) for column in range(20)] for row in range(20)]
    reader.fill(matriz=";".join(map(",".join, rows)))
    text = get_printed_text()
    assert [row for row in rows if " ".join(row) not in text] == []


def test_on_a_phone_each_rate_moves_the_people_in_view(new_reader):
    reader = new_reader(viewport=PHONE).open("prevalencia/").fill(prevalencia="0,5")
    people = reader.root.get_by_role("img").first
    reader.assert_share_screen(
        reader.get_field("prevalencia"), reader.root.get_by_text("Leído: 50"), people
    )
    reader.assert_share_screen(reader.get_field("especificidad"), people)
