"""What reaches the clipboard."""

import csv
import re
from html import unescape
from io import StringIO

from playwright.sync_api import expect

from calc.text import numbers
from calc.ui.layout import render_data_table
from calc.ui.markup import tag

_READ_HTML = "async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()"


def test_a_table_pastes_as_cells_and_none_of_them_as_a_formula(reader):
    cells = [
        ("=1+1", "'=1+1"),
        ("@SUMA(A1)", "'@SUMA(A1)"),
        ("-2+3", "'-2+3"),
        ('"sí', '"sí'),
        ("<b>ñ", "<b>ñ"),
        (("uno", tag("div", "y dos")), "uno y dos"),
        (numbers.format_integer(-1234567), "-1234567"),
        (numbers.format_decimal(-0.25), "-0.250"),
    ]
    table = render_data_table(
        "Clases", ["Clase", "n"], [(displayed, "1") for displayed, _ in cells], copy=True
    )
    reader.open().wait_until_idle().root.evaluate("(root, html) => root.innerHTML += html", table)
    pasted = [["Clase", "n"], *([text, "1"] for _, text in cells)]
    plain = reader.copy_to_clipboard("Copiar la tabla «Clases»")
    assert list(csv.reader(StringIO(plain), "excel-tab")) == pasted
    rows = re.findall("<tr>(.*?)</tr>", reader.page.evaluate(_READ_HTML))
    assert [list(map(unescape, re.findall(">([^<]+)</t", row))) for row in rows] == pasted


def test_a_refused_clipboard_shows_the_text_ready_to_copy(reader):
    reader.page.add_init_script("navigator.clipboard.write = () => Promise.reject(new Error())")
    reader.open().fill(vp=30).press("Copiar enlace")
    box = reader.page.get_by_label("Copia este texto")
    expect(box).to_be_focused()
    expect(box).to_have_value(re.compile(r"\?vp=30&.*#calculadora$"))
