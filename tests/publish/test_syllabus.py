import re

from calc.exercises import catalog
from calc.publish.blocks import syllabus
from tests.support.rendered import extract_text
from tests.support.site import PAGES


def get_listed_addresses():
    return set(re.findall(r'<code id="[^"]+" data-address="\{\}([^"]*)"', syllabus.render_links()))


def read_built_page(site, page):
    return (site / page / "index.html").read_text("utf-8")


def test_every_page_and_heading_is_listed(site):
    addresses = get_listed_addresses()
    for page in PAGES:
        anchors = re.findall(r'<h[23][^>]* id="([^"]+?)(?:-titulo)?"', read_built_page(site, page))
        assert {page, *(f"{page}#{anchor}" for anchor in anchors)} <= addresses


def test_every_listed_link_and_every_mistakes_lesson_exists(site):
    lessons = {
        exercise.resolve_section_url(each.section)
        for exercise in (catalog.build_variant(t, n) for t in catalog.TOPICS for n in range(1, 15))
        for question in exercise.questions
        for each in getattr(question, "mistakes", [question])
    }
    for address in get_listed_addresses() | lessons:
        page, _, anchor = address.partition("#")
        assert not anchor or f' id="{anchor}"' in read_built_page(site, page), address


def test_pages_come_in_the_order_of_the_navigation():
    assert [page.path for page in syllabus.load_pages()][:3] == ["", "prevalencia/", "diagnostico/"]


def test_parameters_are_those_that_links_can_set():
    displayed = extract_text(syllabus.render_parameters())
    assert "vp VP 8" in displayed
    assert "red.tamano Tamaño de la red 20" in displayed
    assert "lecciones Lecciones en blanco vp VP en blanco" in displayed
    assert "r_f1" not in displayed
