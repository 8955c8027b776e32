"""The derivation of each kappa from the table of two raters."""

from fractions import Fraction
from operator import mul

from calc.metrics.agreement import (
    LINEAR,
    QUADRATIC,
    Counts,
    compute_agreement_rates,
    compute_disagreement,
    compute_margins,
)
from calc.metrics.expression import Square, Symbol
from calc.metrics.summaries import LINEAR_KAPPA, QUADRATIC_KAPPA
from calc.metrics.values import Missing
from calc.text import numbers
from calc.ui.formula import render_steps
from calc.ui.layout import render_data_table, render_note
from calc.ui.markup import Child

WEIGHTED_KAPPAS = {LINEAR: LINEAR_KAPPA, QUADRATIC: QUADRATIC_KAPPA}

_TOTAL = Symbol("total", "n")
_OBSERVED, _EXPECTED = Symbol("observed", "observado"), Symbol("expected", "esperado")
_OBSERVED_AGREEMENT = Symbol("diagonal", "diagonal") / _TOTAL
_EXPECTED_AGREEMENT = Symbol("products", "productos") / Square(_TOTAL)
_KAPPA = (_OBSERVED - _EXPECTED) / (1 - _EXPECTED)
_WEIGHTED_KAPPA = 1 - _OBSERVED / _EXPECTED


def _render_unweighted_steps(counts: Counts) -> Child:
    observed, expected = compute_agreement_rates(counts)
    if isinstance(observed, Missing) or isinstance(expected, Missing):
        return render_note("La tabla no tiene ningún caso.")
    rows, columns = compute_margins(counts)
    diagonal = [row[index] for index, row in enumerate(counts)]
    bindings = {
        "total": sum(rows),
        "diagonal": sum(diagonal),
        "products": sum(map(mul, rows, columns)),
        "observed": observed,
        "expected": expected,
    }
    format_count = numbers.format_compact
    products = (
        f"{format_count(r)} · {format_count(c)}" for r, c in zip(rows, columns, strict=True)
    )
    return (
        render_note(
            f"Acuerdo observado. Suma la diagonal: {' + '.join(map(format_count, diagonal))}."
        ),
        render_steps(_OBSERVED_AGREEMENT, bindings, observed),
        render_note(
            "Acuerdo esperado. Multiplica el total de cada fila por el de su columna: "
            f"{' + '.join(products)}."
        ),
        render_steps(_EXPECTED_AGREEMENT, bindings, expected),
        render_note("Kappa:"),
        render_steps(_KAPPA, bindings, compute_disagreement(counts).kappa),
    )


def _render_distance_table(counts: Counts) -> Child:
    rows, columns = compute_margins(counts)
    size, total = len(counts), sum(rows)
    table_rows = []
    for distance in range(1, size):
        upper_cells = [(index, index + distance) for index in range(size - distance)]
        cells = upper_cells + [(j, i) for i, j in upper_cells]
        observed = sum(counts[i][j] for i, j in cells)
        expected = Fraction(sum(rows[i] * columns[j] for i, j in cells), total)
        table_rows.append([numbers.format_compact(n) for n in (distance, observed, expected)])
    header = ("Distancia", "Observados", "Esperados")
    return render_data_table("Desacuerdos según su distancia", header, table_rows)


def _render_weighted_steps(counts: Counts, exponent: int) -> Child:
    disagreement = compute_disagreement(counts, exponent)
    weight = "su distancia" if exponent == LINEAR else "el cuadrado de su distancia"
    return (
        render_note(f"{WEIGHTED_KAPPAS[exponent].name}. Suma cada desacuerdo por {weight}:"),
        render_steps(_WEIGHTED_KAPPA, disagreement._asdict(), disagreement.kappa),
    )


def render_kappa_steps(counts: Counts) -> Child:
    """Render the steps of kappa and, if `counts` has over two categories, of the weighted ones."""
    if len(counts) == 2 or not any(map(any, counts)):
        return _render_unweighted_steps(counts)
    return (
        _render_unweighted_steps(counts),
        _render_distance_table(counts),
        [_render_weighted_steps(counts, exponent) for exponent in WEIGHTED_KAPPAS],
    )
