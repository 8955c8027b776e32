"""Removal of what editors, consoles and chats add around the rows of a text table."""

import re

from calc.text.errors import InputError

_SAMPLE_SIZE = 2**15
_OTHER_FORMATS = {
    "un PDF": r"%PDF-",
    "una página web (HTML) o XML, aunque el archivo se llame de otro modo": (
        r"\s*(<(\?xml|!doctype|!--|(html|head|meta|body|style|div|table)[\s>])|MIME-Version:)"
    ),
    "un archivo ARFF de Weka": r"(%.*\n|\n)*+@relation",
    "un documento JSON, no JSON Lines": r"\s*\[\s*\[[^][]*\]\s*,\s*\[",
}
_CLASSIFICATION_REPORT = re.compile(r"precision[\W\d]+recall[\W\d]+f1-score[\W\d]+support")
_TABLE_RULE = re.compile(r"^(```.*|\|? ?:?-{3,}:? ?\|[-:| ]*|\+-[-+]*\+)$", re.MULTILINE)
_LEADING_COMMENTS = re.compile(r"\A(?:# .*\n)+")
_WEKA_HEADER = re.compile(r"^ *inst#([ ,;\t]) *actual\W+predicted\W+error\W.*", re.MULTILINE)
_WEKA_LABEL = re.compile(r"(?<![^\s,;])([0-9]{1,2}):[^\s,;]+")


def clean_text(text: str) -> str:
    """Return `text` with bare line feeds and no decoration. Line numbers do not change."""
    if "\0" in text:
        # Fixed-width exports pad with NUL; a binary file also has other control characters.
        if re.search("[\1-\b]|\0.\0.\0", text[:_SAMPLE_SIZE]):
            raise build_format_error()
        text = text.replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    sample = text[:_SAMPLE_SIZE]
    _validate_format(sample)
    # NumPy writes its header as a comment.
    if comments := _LEADING_COMMENTS.match(sample):
        text = comments[0][2:].replace("\n# ", "\n") + text[comments.end() :]
    if header := _WEKA_HEADER.search(text, 0, _SAMPLE_SIZE):
        text = text[: header.start()] + _clean_weka(header[0], header[1], text[header.end() :])
    return _TABLE_RULE.sub("", text) if _TABLE_RULE.search(sample) else text


def _validate_format(sample: str) -> None:
    for name, pattern in _OTHER_FORMATS.items():
        if re.match(pattern, sample, re.IGNORECASE):
            raise build_format_error(f"Esto es {name}")
    if _CLASSIFICATION_REPORT.search(sample[:2000]):
        raise InputError(
            "Esto es un «classification_report»: un resumen con las métricas ya calculadas, sin "
            "los casos. Hace falta una tabla con la clase real y la predicción de cada caso."
        )


def _clean_weka(header: str, delimiter: str, body: str) -> str:
    """Give the header of Weka's predictions one name per cell of a row."""
    if delimiter == " ":
        # The «error» cell is blank for a hit, and spaces cannot delimit a blank cell.
        header, body = header.replace(" error ", " ", 1), body.replace(" + ", " ").replace(",", " ")
    if distribution := re.search(f"distribution{delimiter}*", header):
        # One probability per class, with an asterisk on the predicted one.
        body = re.sub(r"\*(?=[0-9])", "", body)
        first_row = body.lstrip("\n").partition("\n")[0]
        cells = first_row.split(None if delimiter == " " else delimiter)
        other_names = [name for name in header.split(delimiter) if name]
        labels = {int(match[1]): match[0] for match in _WEKA_LABEL.finditer(body)}
        numbers = range(1, len(cells) - len(other_names) + 2)
        names = "".join(f"prob_{labels.get(number, number)}{delimiter}" for number in numbers)
        header = header.replace(distribution[0], names).rstrip(delimiter)
    return header + body


def build_format_error(cause: str = "Esto no es una tabla de texto") -> InputError:
    return InputError(f"{cause}. Guarda los datos como CSV, TSV o XLSX.")
