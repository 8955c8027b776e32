import re

from calc.publish.site_config import list_lesson_files
from tests.support.rendered import extract_text


def read_page(site, address):
    return (site / address / "index.html").read_text("utf-8")


def test_the_notes_have_every_paragraph_of_each_lesson_and_the_solutions_last(site):
    chapters, _, solutions = read_page(site, "apuntes").partition('id="apuntes-soluciones"')
    chapters, solutions = extract_text(chapters), extract_text(solutions)
    for filename in list_lesson_files():
        page = read_page(site, filename.removesuffix(".md").replace("index", ""))
        teaching = page[page.index('<h2 id="intuicion"') : page.index('id="calculadora"')]
        teaching = re.sub(
            r'<section class="calculator".*?</section>', "", teaching, flags=re.DOTALL
        )
        paragraphs = [
            extract_text(html) for html in re.findall("<p>(.*?)</p>", teaching, re.DOTALL)
        ]
        assert len(paragraphs) > 5
        assert [paragraph for paragraph in paragraphs if paragraph not in chapters] == []
        answer = extract_text(re.findall(r"<strong>Respuesta\..*?</p>", page, re.DOTALL)[0])
        assert (answer in chapters, answer in solutions) == (False, True)


def test_the_notes_start_no_calculator_and_are_not_indexed(site):
    assert "data-calculator" not in read_page(site, "apuntes")
    assert '"apuntes/' not in (site / "search/search_index.json").read_text("utf-8")
