"""The costs of the current threshold, of 0.5 and of the optimal threshold, as tiles and text."""

import math

from markupsafe import Markup

from calc.metrics.costs import Costs, compute_cost, compute_theoretical_threshold, minimize_cost
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Missing, Number
from calc.text import numbers
from calc.ui.charts.cost import DEFAULT_THRESHOLD, format_cost
from calc.ui.charts.score_axis import format_threshold_list
from calc.ui.layout import render_note, render_takeaway, render_unprojected
from calc.ui.markup import Child, join, tag
from calc.ui.metric import render_result, render_tile, render_tiles


def _render_cost_tile(result_id: str, name: str, cost: Number, detail: str) -> Markup:
    return render_tile(result_id, name, cost, tag("small", detail), content=format_cost(cost))


def _format_comparison(ranking: ThresholdCounts, threshold: Number, costs: Costs) -> str:
    if not any(costs):
        return "Si ningún error cuesta nada, todos los umbrales empatan."
    min_cost = minimize_cost(ranking, costs).cost
    excess_cost = compute_cost(ranking, threshold, costs) - min_cost
    current_text = "Tu umbral da el coste mínimo."
    if excess_cost:
        current_text = f"Tu umbral cuesta {format_cost(excess_cost)} más que el mínimo."
    if not ranking.is_in_unit_interval:
        return current_text
    default_excess_cost = compute_cost(ranking, DEFAULT_THRESHOLD, costs) - min_cost
    default_text = "Con estos costes, 0.5 está entre los umbrales más baratos."
    if default_excess_cost:
        default_text = (
            f"La costumbre del 0.5 cuesta {format_cost(default_excess_cost)} más que el mínimo."
        )
    return default_text if threshold == DEFAULT_THRESHOLD else f"{current_text} {default_text}"


def _render_theoretical_threshold(costs: Costs) -> Child:
    theoretical = compute_theoretical_threshold(costs)
    if isinstance(theoretical, Missing):
        value_html = render_result("theoretical_threshold", theoretical, "no definido")
        return render_note(
            tag("b", "Umbral teórico: ", value_html), f", porque {theoretical.reason}."
        )
    fp_cost, fn_cost = map(numbers.format_exact, costs)
    value_html = render_result(
        "theoretical_threshold", theoretical, numbers.format_compact(theoretical)
    )
    return render_note(
        tag("b", "Umbral teórico: ", value_html),
        f", de {fp_cost} / ({fp_cost} + {fn_cost}). Solo vale si las puntuaciones son "
        "probabilidades calibradas en la población donde usarás el modelo.",
    )


def render_cost_summary(ranking: ThresholdCounts, threshold: Number, costs: Costs) -> Markup:
    """Render the results `cost`, `habit_cost`, `min_cost` and `theoretical_threshold`. The second
    and the last apply only to scores from 0 to 1.
    """
    min_cost, best_thresholds = minimize_cost(ranking, costs)
    _, tp, fp = ranking.get_operating_point(threshold)
    errors = (
        f"{numbers.format_compact(fp, 1)} FP y "
        f"{numbers.format_compact(ranking.positives - tp, 1)} FN"
    )
    optimum_text = f"{numbers.format_integer(len(best_thresholds))} cortes empatan"
    if len(best_thresholds) == 1:
        optimum_text = (
            "Sin avisar nunca"
            if math.isinf(best_thresholds[0])
            else f"Corte en {format_threshold_list(best_thresholds, ranking)}"
        )
    items = (
        _render_cost_tile("cost", "Tu coste", compute_cost(ranking, threshold, costs), errors),
        _render_cost_tile(
            "habit_cost", "Con 0.5", compute_cost(ranking, DEFAULT_THRESHOLD, costs), "La costumbre"
        )
        if ranking.is_in_unit_interval
        else None,
        _render_cost_tile("min_cost", "Coste mínimo", min_cost, optimum_text),
    )
    ties = f"Cortes que empatan en el mínimo: {format_threshold_list(best_thresholds, ranking)}."
    comparison = render_takeaway(_format_comparison(ranking, threshold, costs))
    return join(
        render_tiles(items),
        render_unprojected(
            comparison,
            render_note(ties) if best_thresholds[1:] else None,
            _render_theoretical_threshold(costs) if ranking.is_in_unit_interval else None,
        ),
    )
