"""The metric guide, the formula sheet and the lecture notes, on a phone and in print."""

import re

from playwright.sync_api import expect

from calc.lessons.guide.recommendations import RECOMMENDATIONS
from calc.metrics.binary import BINARY_METRICS
from calc.metrics.summaries import SUMMARY_METRICS
from tests.support.reader import PHONE


def test_each_answer_of_the_guide_shows_its_metric_on_the_same_phone_screen(new_reader):
    reader = new_reader(viewport=PHONE).open("elegir/").wait_until_idle()
    expect(reader.page.locator(".guide-table")).to_be_hidden()
    reader.press("Más de dos").press("Sí, muy poco frecuente")
    metric = reader.get_readout("Tu métrica")
    expect(metric).to_have_text("El F1 macro")
    reader.assert_share_screen(reader.root.get_by_role("button", name="Una probabilidad"), metric)
    reader.root.get_by_role("link", name="Varias clases").click()
    expect(reader.get_field("matriz")).to_be_in_viewport()


def test_without_scripts_the_guide_is_a_table(new_reader):
    reader = new_reader(java_script_enabled=False).open("elegir/")
    expect(reader.root).to_be_hidden()
    expect(reader.page.locator(".guide-table tbody tr:visible")).to_have_count(len(RECOMMENDATIONS))


def test_the_formula_sheet_prints_every_metric_on_two_pages(reader):
    first, second = reader.open("formulario/").print_pages()
    assert [metric.name for metric in BINARY_METRICS.values() if metric.name not in first] == []
    assert [metric.name for metric in SUMMARY_METRICS.values() if metric.name not in second] == []


def test_the_notes_print_the_chosen_lessons_with_contents_page_numbers_and_solutions(reader):
    page = reader.open("apuntes/").page
    page.get_by_role("button", name="Ninguna").click()
    for title in ("Prevalencia", "Umbral y costes"):
        page.get_by_role("checkbox", name=title).check()
    contents, *pages = reader.print_pages()
    assert "Índice 2. Prevalencia y pruebas diagnósticas 6. Umbral y costes Soluciones" in contents
    solutions_index = next(index for index, text in enumerate(pages) if "Soluciones" in text)
    assert 4 <= solutions_index <= 8
    assert "Respuesta." not in " ".join(pages[:solutions_index])
    assert " ".join(pages[solutions_index:]).count("Respuesta.") == 2
    assert "Lo que cuesta cada umbral" in " ".join(pages)
    for number, text in enumerate(pages, 2):
        # The footer comes first in the PDF's text: the page number, then the lesson.
        assert re.match(rf"{number} ?(2\. Prevalencia|6\. Umbral|Soluciones)", text), text
