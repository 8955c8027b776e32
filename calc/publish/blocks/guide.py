"""The guide to choosing a metric as a table, for print and for browsers without scripts."""

from markupsafe import Markup

from calc.lessons.guide.calculator import render_recommended_link
from calc.lessons.guide.recommendations import RECOMMENDATIONS
from calc.ui.layout import render_data_table
from calc.ui.markup import tag


def render_table() -> Markup:
    rows = [
        (
            each.situation,
            (tag("b", each.metrics), ". ", each.reason),
            each.pitfall,
            render_recommended_link(each),
        )
        for each in RECOMMENDATIONS
    ]
    header = ("Tu caso", "Qué dar, y por qué", "Qué te engañaría", "Calculadora")
    table = render_data_table("Sigue todas las filas que describan tu caso", header, rows)
    return tag("div", table, class_="guide-table", data_search_exclude=True)
