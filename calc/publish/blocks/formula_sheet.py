"""The formula sheet: every metric record with its other names, formula and cells."""

from typing import Any

from markupsafe import Markup

from calc.metrics.binary import BINARY_METRICS
from calc.metrics.matrix import CELL_BY_ID
from calc.metrics.record import Metric
from calc.metrics.summaries import SUMMARY_METRICS
from calc.publish.blocks.glossary import make_slug, render_formula
from calc.text.wording import format_list
from calc.ui.markup import tag

_CELL_LAYOUT = ("tp", "fn", "fp", "tn")


def _render_cells(cell_ids: frozenset[str]) -> Markup:
    """Render a 2×2 grid that names only `cell_ids`."""
    names = {key: CELL_BY_ID[key].abbreviation for key in _CELL_LAYOUT if key in cell_ids}
    cells = [
        tag("span", names.get(key), class_=f"ink-{key}" if key in names else None)
        for key in _CELL_LAYOUT
    ]
    label = f"Usa {format_list(list(names.values()))}"
    return tag("div", cells, class_="formula-sheet__cells", role="img", aria_label=label)


def _render_entry(metric: Metric[Any]) -> Markup:
    other_names = tag("i", metric.english, lang="en"), [f", {alias}" for alias in metric.aliases]
    name = tag("a", metric.name, href=f"../glosario/#{make_slug(metric.name)}")
    return tag(
        "li",
        None if isinstance(metric.formula, str) else _render_cells(metric.formula.symbols),
        tag("p", tag("b", name), " ", tag("small", other_names)),
        render_formula(metric),
    )


def _render_sheet(metrics: list[Metric[Any]]) -> Markup:
    return tag("ul", map(_render_entry, metrics), class_="formula-sheet", data_search_exclude=True)


def render_binary_formulas() -> Markup:
    return _render_sheet(list(BINARY_METRICS.values()))


def render_summary_formulas() -> Markup:
    return _render_sheet(list(SUMMARY_METRICS.values()))
