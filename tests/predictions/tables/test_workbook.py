import datetime
import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from calc.predictions.inference.questions import AmbiguousInputError
from calc.predictions.service import load_predictions
from calc.predictions.tables.source import read_table
from calc.text.errors import InputError
from tests.predictions.tables.test_source import COLUMNS, ROWS, build_workbook, get_contents
from tests.support.tables import list_answers


def replace_in_part(data, part, old, new):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(saved, "w") as copy:
        assert old.encode() in book.read(part)
        for name in book.namelist():
            text = book.read(name).decode()
            copy.writestr(name, text.replace(old, new) if name == part else text)
    return saved.getvalue()


def build_with_rows(xml):
    sheet = "xl/worksheets/sheet1.xml"
    return replace_in_part(build_workbook(a=ROWS), sheet, "</sheetData>", f"{xml}</sheetData>")


def test_each_kind_of_cell():
    rich = CellRichText("ga", TextBlock(InlineFont(b=True), "to"))
    cells = [rich, datetime.date(2024, 2, 29), True, "#N/A", 100000, 0.1 + 0.2, "a<&\nb"]
    table = read_table(build_workbook(a=[list("abcdefg"), cells, cells]))
    expected = ["gato", "2024-02-29", "VERDADERO", "#N/A", "100000", "0.3", "a<& b"]
    assert [table.get_cell(column, 1) for column in table.columns] == expected


def test_cells_as_other_programs_write_them():
    inline = '<c t="inlineStr"><is><t>s&#237;</t><rPh><t>x</t></rPh></is></c>'
    formula = '<c r="A9" t="str"><f>A3</f><v>no</v></c>'
    rows = f'<row>{inline}<c><v>0.91000000000000003</v></c></row><row r="9">{formula}</row>'
    table = read_table(build_with_rows(rows))
    assert [cells[-2:] for cells in get_contents(table).values()] == [["sí", "no"], ["0.91", ""]]
    assert [table.get_line_number(4), table.get_line_number(5)] == [6, 9]


def get_answers(data):
    with pytest.raises(AmbiguousInputError) as raised:
        load_predictions(read_table(data), {})
    return list_answers(raised.value)


def edit_sheet(rows, edit):
    book, saved = openpyxl.load_workbook(io.BytesIO(build_workbook(a=rows))), io.BytesIO()
    edit(book.active)
    book.save(saved)
    return saved.getvalue()


def test_hidden_rows_raise_a_question():
    data = edit_sheet(ROWS, lambda sheet: sheet.row_dimensions.group(3, 3, hidden=True))
    results = [load_predictions(read_table(data), answer) for answer in get_answers(data)]
    assert [result.dataset.y_true.tolist() for result in results] == [[1, 0, 1], [1, 0, 0, 1]]
    assert [result.notes for result in results] == [
        ("Queda fuera 1 de las 4 filas, por estar oculta en la hoja.",),
        ("La hoja tiene 1 fila oculta o filtrada, que también cuenta.",),
    ]


def test_only_usable_sheets_raise_a_question():
    data = build_workbook(
        notas=[["Autora", "Ana"], ["Año", 2024]], enero=ROWS, vacía=[], febrero=ROWS
    )
    assert get_answers(data) == [{"hoja": "enero"}, {"hoja": "febrero"}]
    assert load_predictions(read_table(data, "febrero"), {}).sheet == "febrero"


def test_merged_cells_fill_down_and_blank_cells_stay_blank():
    rows = [
        ["Título"],
        ["centro", "real", "p"],
        ["Norte", 1, 0.9],
        [None, None, 0.8],
        [None, 0, 0.1],
    ]

    def merge_cells(sheet):
        for cells in ("A1:C1", "A3:A4", "B3:B4"):
            sheet.merge_cells(cells)

    actual = get_contents(read_table(edit_sheet(rows, merge_cells)))
    assert (actual["centro"], actual["real"]) == (["Norte", "Norte", ""], ["1", "1", "0"])


def test_a_column_may_mix_numbers_and_text():
    rows = [["real", "marcador"], [1, 1.234], ["0", 850], [0, "0,5"], ["1", "NA"], [1, 7]]
    result = load_predictions(read_table(build_workbook(a=rows)), {"omitir": "1"})
    assert result.dataset.models[0].scores.tolist() == [1.234, 850, 0.5, 7]
    assert result.dataset.y_true.tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize(("result", "expected"), [("0", ""), ("0.5", "0.5")])
def test_a_formula_result_of_zero_is_blank_if_none_was_calculated(result, expected):
    data = build_with_rows(f"<row><c><v>0</v></c><c><f>1/2</f><v>{result}</v></c></row>")
    assert get_contents(read_table(data))["puntuación"][-1] == expected


def test_a_sheet_name_loses_its_control_characters():
    data = replace_in_part(
        build_workbook(a=ROWS, b=ROWS), "xl/workbook.xml", '"b"', '"b_x001B_[2J\u202e"'
    )
    assert read_table(data).sheets == ["a", "b\ufffd[2J\ufffd"]
    assert read_table(data, "b\ufffd[2J\ufffd").sheet == "b\ufffd[2J\ufffd"


def test_styled_empty_cells_in_the_last_column_cost_nothing():
    rows = "".join(f'<row r="{n}"><c r="XFD{n}" s="0"/></row>' for n in range(6, 20_000))
    assert get_contents(read_table(build_with_rows(rows))) == COLUMNS


@pytest.mark.parametrize(
    ("cells", "rows", "cause"), [(10**6, 1, "Una fila tiene más"), (10**4, 210, "celdas vacías")]
)
def test_endless_empty_cells_are_refused(cells, rows, cause):
    with pytest.raises(InputError, match=cause):
        read_table(build_with_rows(f"<row>{'<c/>' * cells}</row>" * rows))
