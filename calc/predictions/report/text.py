"""The report as terminal text and as Markdown."""

import re
from collections.abc import Iterator
from textwrap import fill

from calc.predictions.report.chapters import build_chapters
from calc.predictions.report.metadata import list_metadata
from calc.predictions.report.paragraph import format_paragraph
from calc.predictions.report.tables import ReportTable, format_cell
from calc.predictions.report.warnings import list_terminal_warnings, list_warnings
from calc.predictions.service import EvaluationRun

_LINE_WIDTH = 100


def _list_tables(run: EvaluationRun) -> list[ReportTable]:
    return [table for chapter in build_chapters(run.report) for table in chapter.tables]


def _format_cells(table: ReportTable) -> list[list[str]]:
    return [table.header, *([format_cell(cell) for cell in row] for row in table.rows)]


def _wrap(text: str, indent: int = 0) -> str:
    return fill(text, _LINE_WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def _format_text_table(table: ReportTable) -> Iterator[str]:
    """Yield `table` as aligned text. Columns past `_LINE_WIDTH` continue in further blocks, with
    the row headings repeated.
    """
    headings, *columns = (
        [cell.rjust(width) if index else cell.ljust(width) for cell in column]
        for index, column in enumerate(zip(*_format_cells(table), strict=True))
        for width in [max(map(len, column))]
    )
    blocks = [[headings]]
    for column in columns:
        used_width = sum(len(each[0]) + 2 for each in blocks[-1])
        if blocks[-1][1:] and used_width + len(column[0]) > _LINE_WIDTH:
            blocks.append([headings])
        blocks[-1].append(column)
    for index, block in enumerate(blocks):
        header, *lines = ("  ".join(cells).rstrip() for cells in zip(*block, strict=True))
        caption = _wrap(table.caption + " (sigue)" * bool(index))
        yield "\n".join([caption, header, "─" * len(header), *lines])
    yield from map(_wrap, table.notes)


def format_text(run: EvaluationRun) -> str:
    metadata = [*list_metadata(run), ("Tabla", run.table_description)]
    blocks = [
        "\n".join(_wrap(f"{f'{name}:':23}{text}", indent=23) for name, text in metadata),
        *(_wrap(f"Aviso: {warning}") for warning in list_terminal_warnings(run)),
        *(block for table in _list_tables(run) for block in _format_text_table(table)),
        _wrap(format_paragraph(run)),
    ]
    return "\n\n".join(blocks) + "\n"


def _escape_markdown(text: str) -> str:
    text = (
        text.replace("&", "&amp;").replace("<", "&lt;").replace("$", "&#36;").replace("~", "&#126;")
    )
    return re.sub(r"[\\`*_\[\]|{}]", r"\\\g<0>", text)


def _format_markdown_table(table: ReportTable) -> Iterator[str]:
    heading, *body = ([_escape_markdown(cell) for cell in row] for row in _format_cells(table))
    separator = ["---", *["---:"] * (len(heading) - 1)]
    yield f"**{_escape_markdown(table.caption)}**"
    yield "\n".join(f"| {' | '.join(row)} |" for row in (heading, separator, *body))
    yield from map(_escape_markdown, table.notes)


def format_markdown(run: EvaluationRun) -> str:
    blocks = [
        "\n".join(f"- **{name}:** {_escape_markdown(text)}" for name, text in list_metadata(run)),
        *(f"**Aviso:** {_escape_markdown(warning)}" for warning in list_warnings(run)),
        *(block for table in _list_tables(run) for block in _format_markdown_table(table)),
        _escape_markdown(format_paragraph(run)),
    ]
    return "\n\n".join(blocks) + "\n"
