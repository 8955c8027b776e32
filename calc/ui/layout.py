"""Layout components shared by calculators."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from markupsafe import Markup

from calc.ui.form import Form
from calc.ui.markup import Child, join, tag

_UNRESERVED = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~,")


def render_results(
    form: Form,
    render_content: Callable[[Form], Child],
    name: str = "results",
    *,
    quiet: bool = False,
) -> Markup:
    """Render `render_content(form)` if the form is valid. All computed output must be inside
    such a container, which the page hides while it is stale. `quiet` omits the invalid-input
    notice, for every container of a calculator but one.
    """
    content: Child = None
    if form.is_valid:
        content = render_content(form)
    elif not quiet:
        content = render_note("Corrige lo señalado para ver el resultado.")
    return tag("div", content, id=form.get_element_id(name), class_="results")


def render_announcement(text: str) -> Markup:
    """Render a short `text` that screen readers announce after the user pauses."""
    return tag("p", text, data_announce=True, hidden=True)


def render_columns(first: Child, second: Child, *, sticky: bool = False) -> Markup:
    """Render two columns, stacked on narrow screens. `sticky` keeps `first` in view while
    `second` scrolls.
    """
    css_class = "columns columns--sticky" if sticky else "columns"
    return tag("div", tag("div", first), tag("div", second), class_=css_class)


def render_with_readout(
    form: Form,
    get_entries: Callable[[Form], Mapping[str, Child]],
    *content: Child,
    name: str = "readout",
) -> Markup:
    """Render `content` with a sticky strip, shown on phones, of up to four labelled values from
    `get_entries`. The strip repeats results shown elsewhere, so it must not contain
    `render_result` elements.
    """

    def render_entries(_: Form) -> Child:
        return [
            tag("p", tag("small", key), tag("b", value)) for key, value in get_entries(form).items()
        ]

    strip = tag(
        "div",
        render_results(form, render_entries, name, quiet=True),
        class_="readout",
        aria_hidden="true",
    )
    return tag("div", strip, content, id=form.get_element_id(f"{name}-span"), class_="with-readout")


def render_projected(side: Literal["left", "right"], *content: Child) -> Markup:
    """Mark `content` for projection mode, which shows only such parts, stacked on their `side`."""
    return tag("div", content, data_side=side)


def render_unprojected(*content: Child) -> Markup:
    """Hide `content`, inside a projected part, in projection mode."""
    return tag("div", content, class_="unprojected")


def render_print_marker(export_name: str) -> Markup:
    """Render a marker that makes the browser print the HTML export `export_name` instead of the
    page.
    """
    return tag("span", data_printed_as=export_name, hidden=True)


def render_details(
    form: Form, name: str, summary: Child, *content: Child, is_open: bool = False
) -> Markup:
    """Render a `<details>` element. `is_open` is its initial state; the user's toggle persists
    across edits.
    """
    heading = tag("summary", summary)
    return tag(
        "details", heading, content, id=form.get_element_id(name), class_="fold", open=is_open
    )


def render_lazy_placeholder(*content: Child) -> Markup:
    """Render a placeholder inside a closed `<details>`. The page requests the full content when
    it opens.
    """
    return tag("div", content, data_lazy=True)


def render_note(*content: Child) -> Markup:
    return tag("p", content, class_="note")


def render_takeaway(*content: Child) -> Markup:
    """Render the calculator's main conclusion, in one sentence."""
    return tag("p", content, class_="takeaway")


def render_scrollable(label: str, *content: Child) -> Markup:
    """Wrap wide `content` in a keyboard-focusable region that scrolls horizontally."""
    return tag("div", content, class_="scrollable", tabindex=0, role="group", aria_label=label)


def render_data_table(
    caption: str, header: Sequence[Child], rows: Iterable[Sequence[Child]], *, copy: bool = False
) -> Markup:
    """Render a table in which the first cell of each row is its header. `copy` adds a copy
    button.
    """
    head = tag("tr", [tag("th", cell, scope="col") for cell in header])
    body = [
        tag("tr", tag("th", first, scope="row"), [tag("td", cell) for cell in rest])
        for first, *rest in rows
    ]
    parts = tag("caption", caption), tag("thead", head), tag("tbody", body)
    table = render_scrollable(caption, tag("table", parts, class_="data"))
    return join(table, render_copy_table_button(caption)) if copy else table


def render_copy_table_button(caption: str) -> Markup:
    """Render a button that copies the table in the preceding element to the clipboard."""
    return tag(
        "button",
        "Copiar la tabla",
        type="button",
        class_="link",
        aria_label=f"Copiar la tabla «{caption}»",
        data_copy_table=True,
    )


def _percent_encode(text: str) -> str:
    # `urllib.parse` would add a tenth to the standard library that a first visit downloads.
    data = text.encode(errors="replace")
    return "".join(chr(byte) if byte in _UNRESERVED else f"%{byte:02X}" for byte in data)


def render_calculator_link(label: Child, page: str, texts: Mapping[str, str]) -> Markup:
    """Render a link to the calculator on `page`, a relative URL, with `texts` as its query.

    >>> print(render_calculator_link("Ir", "../prevalencia/", {"sensibilidad": "8/12", "vn": ""}))
    <a href="../prevalencia/?sensibilidad=8%2F12&amp;vn=#calculadora">Ir</a>
    """
    query = "&".join(f"{name}={_percent_encode(text)}" for name, text in texts.items())
    return tag("a", label, href=f"{page}?{query}#calculadora")
