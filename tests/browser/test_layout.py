"""Names, options and counts are displayed whole, and alike in every output."""

import pytest

from tests.support.reader import PHONE, PROJECTOR

NAMES = "Suplantación,Electrocardiograma,Tarjeta robada,Legítima"
FOUR_CLASSES = (
    f"multiclase/?matriz=131,12,13,14;21,122,23,24;31,32,133,34;41,42,43,141&clases={NAMES}"
)
# A line that ends between two letters of one text node has no hyphen. The first rectangle of a
# syllable may be the previous line's hyphen, which is narrower than two letters.
_FIND_BROKEN_WORDS = """(root) => {
  const brokenWords = [];
  const range = document.createRange();
  for (const header of root.querySelectorAll("th")) {
    const isRotated = header.matches(".matrix tbody th");
    const walker = document.createTreeWalker(header, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const { 0: word, index } of walker.currentNode.data.matchAll(/\\p{L}+/gu)) {
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        const tops = [...range.getClientRects()].filter((r) => r.width > 9).map((r) => r.top);
        const lastTop = [...range.getClientRects()].at(-1)?.top;
        if (!isRotated && lastTop > tops[0] + 5) brokenWords.push(word);
      }
    }
  }
  return brokenWords;
}"""
_IS_CLIPPED = """(select) => {
  const copy = select.parentElement.appendChild(select.cloneNode(true));
  copy.style.cssText = "position:absolute;width:max-content;max-width:none";
  const isClipped = copy.offsetWidth > select.offsetWidth;
  copy.remove();
  return isClipped;
}"""


@pytest.mark.parametrize(
    "address",
    ["multiclase/", FOUR_CLASSES, "?clases=Electroencefalográficamente,Suplantación"],
    ids=["example", "four classes", "binary"],
)
def test_class_names_break_only_with_a_hyphen(new_reader, address):
    reader = new_reader(viewport=PHONE).open(address).wait_until_idle()
    article = reader.page.locator("article")
    assert article.evaluate(_FIND_BROKEN_WORDS) == []
    reader.page.set_viewport_size({"width": 680, "height": 1000})
    reader.page.emulate_media(media="print")
    assert article.evaluate(_FIND_BROKEN_WORDS) == []
    reader.page.emulate_media(media="screen")
    reader.page.set_viewport_size(PROJECTOR)
    reader.start_projection()
    assert reader.root.evaluate(_FIND_BROKEN_WORDS) == []


def test_every_objective_fits_its_selector_on_a_desktop(new_reader):
    reader = new_reader().open("predicciones/?objetivo=youden").wait_for_state()
    for width in (1024, 1280, 1366, 1920):
        reader.page.set_viewport_size({"width": width, "height": 800})
        assert not reader.get_field("objetivo").evaluate(_IS_CLIPPED), width


def test_saved_matrix_rounds_its_cells_as_the_screen_does(reader):
    reader.open("predicciones/?prevalencia=0.37").wait_for_state()
    displayed = reader.root.locator(".cell__count").all_text_contents()
    # The PNG is this SVG, rasterized.
    image = reader.download(reader.root.locator(".matrix-footer [data-save-svg]").first).decode()
    assert any("≈" in text for text in displayed)
    assert [text for text in displayed if f">{text}<" not in image] == []
