import csv
import io
import zipfile
from unittest import mock

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calc.predictions.tables import delimited
from calc.predictions.tables.limits import BROWSER_LIMITS
from calc.predictions.tables.source import read_table
from calc.text.errors import InputError

CLEAN = "real,puntuación\nsí,0.9\nno,0.2\nno,0.6\nsí,0.4\n"
COLUMNS = {"real": ["sí", "no", "no", "sí"], "puntuación": ["0.9", "0.2", "0.6", "0.4"]}
ROWS = [["real", "puntuación"], ["sí", 0.9], ["no", 0.2], ["no", 0.6], ["sí", 0.4]]


def get_contents(table):
    return {
        c.name: [table.get_cell(c, row) for row in range(table.row_count)] for c in table.columns
    }


def build_workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


SAME_TABLE = {
    "utf-8": CLEAN.encode(),
    "excel utf-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "excel unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.replace(",", ";").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line break": CLEAN.strip(),
    "spaces": CLEAN.replace(",", " , "),
    "aligned": CLEAN.replace(",", "   "),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,\n \n"),
    "a sheet's unused rows": CLEAN + ",\n" * 200_000,
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "title": f"Resultados del modelo, enero de 2024\nFecha:,2024\n\n{CLEAN}",
    "padded title": f"Resultados,\n,\n{CLEAN}",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "numpy": f"# {CLEAN}",
    "code fence": f"```csv\n{CLEAN}```\n",
    "markdown": "| real | puntuación |\n|---|---:|\n|sí|0.9|\n|no|0.2|\n|no|0.6|\n|sí|0.4|",
    "quoted": '"real","puntuación"\n"sí",0.9\n"no" ,0.2\n"no",0.6\n"sí","0.4"\n',
    "pandas index": ",real,puntuación\n0,sí,0.9\n1,no,0.2\n2,no,0.6\n3,sí,0.4\n",
    "write.table": '"real" "puntuación"\n"1" "sí" 0.9\n"2" "no" 0.2\n"3" "no" 0.6\n"4" "sí" 0.4\n',
    "python lists": "real = ['sí', 'no', 'no', 'sí']\npuntuación = [0.9, 0.2,\n    0.6, 0.4,]\n",
    "numpy lists": "import numpy as np\nreal: ['sí' 'no' 'no' 'sí']\n\n"
    "puntuación = np.array([0.9, 0.2, 0.6, 0.4])",
    "r vectors": 'real <- c("sí", "no", "no", "sí")\npuntuación <- c(0.9, 0.2, 0.6, 0.4)  # modelo',
    "xlsx": build_workbook(datos=ROWS),
    "xlsx after a cover": build_workbook(portada=[["Tesis", "Ana"], ["Año", 2024]], datos=ROWS),
    "xlsx with margins": build_workbook(datos=[["Título"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_a_table_as_programs_save_it(name):
    actual = get_contents(read_table(SAME_TABLE[name]))
    actual.pop("Columna 1", None)
    assert actual == COLUMNS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1;0,9\n0;0,2\n", 2),
        ("1,0.9", 1),
        ("1,\n0,0.2\n1,0.7\n", 3),
        ("1,abc\n0,0.2\n1,0.7\n", 3),
        ("NA,0.5\n0,0.2\n1,0.7\n", 3),
        ("gato,perro\nperro,perro\ngato,gato\n", 3),
        ("real,falso\nfalso,falso\nreal,real\n", 3),
        ("verdadero,0.9\nfalso,0.2\nfalso,0.1\n", 3),
        ("clase 3,clase 3\nclase 1,clase 2\nclase 2,clase 1\n", 3),
        ("Enero\n1,0.9\n0,0.2\n", 2),
    ],
)
def test_without_a_header_the_first_row_is_data(text, rows):
    table = read_table(text)
    assert (table.header.is_present, table.row_count, len(table.columns)) == (False, rows, 2)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,b\nx,x\ny,x\n", ["a", "b"]),
        ("spam,p1\nspam,0.9\nham,0.2\n", ["spam", "p1"]),
        ("real,0,1\n1,0.2,0.8\n0,0.7,0.3\n", ["real", "0", "1"]),
        ("0,1\nsí,0.9\nno,0.2\n", ["0", "1"]),
        ("0,1\n1.0,0.9\n0.0,0.2\n", ["0", "1"]),
        ("0,1\nsí,1\nno,0\n", ["0", "1"]),
        ("0,1,2\n1,1,0.9\n0,1,0.2\n", ["0", "1", "2"]),
        (",0,1\n0,1,0.9\n1,0,0.2\n", ["Columna 1", "0", "1"]),
        ("y,p,p\n1,0.9,0.8\n0,0.1,0.3\n", ["y", "p", "p (3)"]),
        ("Modelo:,bosque\na,b\nx,x\ny,x\n", ["a", "b"]),
        ("y1,y2\n1,1\n0,1\n", ["y1", "y2"]),
        ("real,pred\nreal,falso\nfalso,falso\n", ["real", "pred"]),
    ],
)
def test_unusual_headers(text, names):
    table = read_table(text)
    assert ([column.name for column in table.columns], table.row_count) == (names, 2)


@given(st.text("áéíóúñÑü¿¡€–−ºª«»", min_size=1, max_size=4), st.integers(0, 300))
def test_one_odd_word_among_numbers_keeps_its_letters(word, before):
    text = "real;p\n" + "no;0,25\n" * before + f"a{word}a;0,5\n"
    for encoding in ("utf-8", "utf-16", *(["cp1252"] if word[1:] == "" and word != "−" else [])):
        table = read_table(text.encode(encoding))
        assert table.get_cell(table.columns[0], before) == f"a{word}a"


def test_an_accent_far_into_a_large_windows_file():
    table = read_table(b"real;p\n" + (b"no;0," + b"1" * 94 + b"\n") * 110_000 + b"s\xed;1\n")
    assert table.get_cell(table.columns[0], 110_000) == "sí"


@given(
    st.lists(st.lists(st.text('ab1 ,;"\n', max_size=4), min_size=3, max_size=3), max_size=25),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(0, 60),
    st.sampled_from([1, 4]),
)
def test_any_block_size_reads_what_the_csv_module_wrote(
    rows, delimiter, quoting, block_size, copies
):
    rows = [["real", "pred", "p"], *[["1", "0", "0.5"]] * 120, *rows]
    rows = [row * copies for row in rows]
    output, lines = io.StringIO(), []
    writer = csv.writer(output, delimiter=delimiter, quoting=quoting, lineterminator="\n")
    for number, row in enumerate(rows, 1):
        if "".join(row).strip():
            lines.append((number, [" ".join(c.split()) for c in row]))
        writer.writerow(row)
    with mock.patch.object(delimited, "BLOCK_SIZE", block_size):
        table = read_table(output.getvalue())
    read = [
        (table.get_line_number(r), [table.get_cell(c, r) for c in table.columns])
        for r in range(table.row_count)
    ]
    assert read == lines[1:]


def test_a_sheet_keeps_its_numbers_and_row_numbers():
    data = build_workbook(a=ROWS, b=[["y", "p"], [], [True, 1e-7], [False, 1.234], [True, 2]])
    table = read_table(data, sheet="b")
    assert get_contents(table) == {
        "y": ["VERDADERO", "FALSO", "VERDADERO"],
        "p": ["1e-07", "1.234", "2"],
    }
    assert (table.sheets, table.format_row_location(0)) == (["a", "b"], "Fila 3")
    with pytest.raises(InputError, match="Hay: «a» y «b»"):
        read_table(data, sheet="c")


def build_zip(name, content):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


REFUSED = {
    "está vacía": b"",
    "solo tiene la cabecera": "real,pred\n",
    "una columna": "real\n1\n0\n",
    "Línea 3: hay unas comillas": 'real,pred\n1,1\n0,"0\n1,1\n1,"0\n',
    "XLS antiguo": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "ODS": build_zip("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    "dañado": build_workbook(datos=ROWS)[:900],
    "no es una tabla": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1",
    "solo se lee JSON Lines": '[{"real": 1, "pred": 0}]',
    "un solo objeto JSON": '{"real": [1, 0], "prob": [0.9, 0.2]}',
    "documento JSON": "[[1, 0.9], [0, 0.2]]",
    "XLSB": build_zip("xl/workbook.bin", ""),
    "HTML": b"\r\n<table border=1><tr><td>real</td><td>pred</td></tr></table>",
    "classification_report": "   precision    recall  f1-score   support\n\n0  0.5  1.0  0.67  1\n",
    "«b» tiene 2": "a = [1, 0, 1]\nb = [1, 0]",
    "abreviada": "a = [1 0 ... 1]\nb = [1 0 ... 0]",
    "más de 10 filas": "real,pred\n" + "1,0\n" * 11,
    "más de 1 MB": b"1,0\n" * 300_000,
    "Descomprimido": build_zip("xl/sharedStrings.xml", " " * 2**21),
    "columnas, que es el máximo": "1," * 3000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_table(
            REFUSED[cause],
            limits=BROWSER_LIMITS._replace(rows=10, megabytes=1, unpacked_megabytes=1),
        )


def test_a_comment_in_the_first_row_does_not_make_it_a_header():
    assert read_table("1,0.9,prueba\n0,0.2,otra\n0,0.4,más\n").row_count == 3


def test_a_last_column_that_is_mostly_empty_is_no_excess():
    assert read_table("1,0.9,\n0,0.2,dudoso\n0,0.4,\n").overlong_rows is None


def test_decimal_commas_between_commas_are_not_taken_for_row_names():
    table = read_table("id,real,p\n1,1,0,75\n2,0,0,25\n3,1,0,5\n")
    assert table.overlong_rows.all()


@st.composite
def draw_damaged_file(draw):
    data = draw(st.sampled_from([d for d in SAME_TABLE.values() if isinstance(d, bytes)]))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=8)) + data[start + draw(st.integers(0, 8)) :]


@settings(max_examples=600)
@given(st.binary() | st.text() | st.text('01a.,;"\t\n\r |') | draw_damaged_file())
def test_anything_gives_a_table_or_a_named_error(source):
    try:
        table = read_table(source)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert table.row_count > 0
        assert {len(cells) for cells in get_contents(table).values()} == {table.row_count}


def test_a_column_of_formulas_never_calculated_is_named():
    rows = [["real", "p"], ["sí", "=1/2"], ["no", "=1/3"], ["no", "=1/4"]]
    with pytest.raises(InputError, match=r"^La columna «p» está vacía\. Si hay fórmulas"):
        read_table(build_workbook(datos=rows))
    assert read_table("real,pred,p,\n1,,0.9,\n0,,0.2,\n").empty_column_names == ["pred"]


@pytest.mark.parametrize("quote", ['"', ""])
def test_a_long_cell_is_read_and_an_endless_line_refused(quote):
    text = f"nota,real,p\n{quote}{'una frase ' * 14_000}{quote},1,0.9\nb,0,0.2\n"
    assert get_contents(read_table(text))["p"] == ["0.9", "0.2"]
    with pytest.raises(InputError, match="La línea 4 ocupa más de 4 MB"):
        read_table(text + "1," * 3_000_000)


@pytest.mark.parametrize("classes", [2, 3, 5, 7, 11, 12])
@pytest.mark.parametrize("turns", [100, 333, 9000])
def test_a_sample_shows_every_class_when_they_take_turns(classes, turns):
    rows = "".join(f"c{number},0.5\n" for number in range(classes)) * turns
    table = read_table(f"real,p\n{rows}")
    assert len(set(table.columns[0].get_cells(table.get_sample_rows()))) == classes
