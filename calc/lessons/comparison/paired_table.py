"""Renders the 2×2 table of two models' hits and misses."""

from collections.abc import Sequence

from markupsafe import Markup

from calc.metrics.paired import (
    PairedTable,
)
from calc.text import numbers
from calc.ui.markup import Child, tag

CELL_NAMES = ("Aciertan ambos", "Solo acierta A", "Solo acierta B", "Fallan ambos")


def render_paired_table(contents: Sequence[Child]) -> Markup:
    """Render the 2×2 agreement table. `contents` follows the field order of `PairedTable`."""
    both, only_a, only_b, neither = (
        tag("td", content, class_=f"cell cell--{style}")
        for content, style in zip(contents, ("agreed", "only-a", "only-b", "agreed"), strict=True)
    )
    head = [
        tag("th", tag("small", "Modelo B: "), word, scope="col") for word in ("acierta", "falla")
    ]
    correct_header, incorrect_header = (
        tag("th", tag("span", tag("small", "Modelo A: "), word), scope="row")
        for word in ("acierta", "falla")
    )
    return tag(
        "table",
        tag("thead", tag("tr", tag("td"), head)),
        tag(
            "tbody",
            tag("tr", correct_header, both, only_a),
            tag("tr", incorrect_header, only_b, neither),
        ),
        class_="matrix",
        aria_label="Aciertos y fallos de los dos modelos",
    )


def render_paired_counts(table: PairedTable) -> Markup:
    return render_paired_table(
        [
            (tag("small", name), tag("span", numbers.format_integer(count), class_="cell__count"))
            for name, count in zip(CELL_NAMES, table, strict=True)
        ]
    )
