"""Intervals, two models and several classes, on the real runtime."""

import pytest
from playwright.sync_api import expect
from scipy.stats import beta, binomtest

PHONE = {"width": 360, "height": 740}
TWENTY = ";".join(",".join(str(900 * (i == j) + i + j) for j in range(20)) for i in range(20))


def paste(reader, control, text):
    reader.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    reader.get_field(control).press("ControlOrMeta+v")


def test_exact_intervals_with_counts_in_the_millions(reader):
    reader.open("intervalos/?vp=8.000.000&fn=4000000&vn=&nivel=99").wait_for_state()
    reader.get_field("metodo").select_option("exacto")
    expected = beta.ppf(0.005, 8_000_000, 4_000_001)
    assert reader.wait_for_state().get_value("recall_low") == pytest.approx(expected, rel=1e-10)
    assert reader.get_value("accuracy_low") == "unknown"
    samples = reader.get_calculator("muestras").press("120 fraudes")
    expect(samples.root.get_by_role("img")).to_contain_text("20 muestras de 120 fraudes")


def test_a_million_disagreements(reader):
    reader.open("comparar/").fill(solo_a=500_900, solo_b=499_100)
    assert reader.get_value("mcnemar_p") == pytest.approx(binomtest(500_900, 10**6).pvalue)


def test_typing_in_the_grid_keeps_the_focus_and_what_was_typed(reader):
    cell = reader.open("multiclase/").get_field("_cell-2-2")
    reader.fill("invalid", **{"_cell-2-2": "1,5"})
    expect(reader.root.get_by_role("alert")).to_contain_text("Fila 3, columna 3")
    cell.fill("")
    cell.press_sequentially("1.001")
    reader.wait_for_state()
    expect(cell).to_be_focused()
    expect(cell).to_have_value("1.001")
    assert reader.get_value("accuracy") == 1093 / 1100
    link = reader.copy_to_clipboard("Copiar enlace")
    reader.open("glosario/").page.goto(link)
    expect(reader.wait_for_state().get_field("_cell-2-2")).to_have_value("1001")


def test_paste_transpose_add_remove_and_undo(reader):
    reader.open("multiclase/")
    paste(reader, "_cell-0-0", "Real\tsí\tno\r\nsí\t18\t2\r\nno\t12\t68\r\n")
    expect(reader.wait_for_state().get_field("_name-1")).to_have_value("no")
    assert (reader.get_value("recall"), reader.get_value("precision")) == (0.9, 0.6)
    assert reader.press("Transponer").get_value("recall") == 0.6
    reader.press("Añadir clase").press("Quitar sí").press("Deshacer")
    expect(reader.get_field("matriz")).to_have_value("18,12,0;2,68,0;0,0,0")
    paste(reader, "matriz", "[[9 1 0]\n [6 2 0]\n [3 0 1]]")
    expect(reader.get_field("matriz")).to_have_value("9,1,0;6,2,0;3,0,1")
    assert reader.wait_for_state().get_value("accuracy") == 12 / 22


def test_a_matrix_travels_through_the_three_calculators(reader):
    reader.open("?vp=30&fp=10&fn=60&vn=100").wait_for_state()
    reader.root.locator('a[href^="multiclase/"]').click()
    reader.page.wait_for_url("**/multiclase/**")
    assert reader.wait_for_state().get_value("accuracy") == 0.65
    reader.root.get_by_role("link", name="sus intervalos").click()
    reader.page.wait_for_url("**/intervalos/**")
    expected = binomtest(30, 90).proportion_ci(method="wilson").low
    assert reader.wait_for_state().get_value("recall_low") == pytest.approx(expected)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_twenty_classes_on_a_phone(new_reader, scheme):
    reader = new_reader(viewport=PHONE, color_scheme=scheme).open(f"multiclase/?matriz={TWENTY}")
    reader.wait_for_state().fill(**{"_cell-19-19": 5})
    expect(reader.get_field("_name-19")).to_be_in_viewport()
    assert not reader.has_horizontal_scroll()
    reader.fill(matriz="9,1,0,3;2,2,2,2;0,8,1,0;0,0,0,5").open_details()
    assert reader.find_accessibility_violations() == []


def test_focus_is_preserved_when_the_pressed_button_is_disabled(reader):
    def enter(label):
        button = reader.root.get_by_role("button", name=label, exact=True)
        button.press("Enter")
        reader.wait_for_state()
        return button

    reader.open("multiclase/?clase=2").wait_for_state()
    expect(enter("Añadir clase")).to_be_focused()
    enter("Quitar Suplantación")
    expect(reader.root.get_by_role("button", name="Quitar Clase 3")).to_be_focused()
    enter("Quitar Clase 3")
    expect(reader.root.get_by_text("2 clases.", exact=True)).to_be_focused()
    undo = [enter("Deshacer") for _ in range(3)][-1]
    expect(undo).to_be_disabled()
    expect(undo).to_be_focused()
    reader.root.get_by_text("Las cuentas de esta clase").click()
    expect(reader.root.locator(".steps").first).to_contain_text("0.750")


def test_the_binary_matrix_fits_a_phone(new_reader):
    reader = new_reader(viewport=PHONE).open("intervalos/")
    assert reader.get_field("fp").bounding_box()["y"] == reader.get_field("vn").bounding_box()["y"]
    headings = reader.open("multiclase/").root.locator(".matrix tbody th > span")
    long, short = (heading.bounding_box() for heading in headings.all())
    assert long["width"] == short["width"]
    assert headings.first.evaluate("span => span.scrollHeight <= span.clientHeight")
