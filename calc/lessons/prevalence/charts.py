"""Charts of a screening: an icon array of the population, and PPV against prevalence."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from calc.metrics.matrix import CELL_BY_ID
from calc.metrics.screening import Screening
from calc.metrics.values import Missing, Value
from calc.parsing.class_names import ClassNames
from calc.text import numbers
from calc.text.wording import format_count
from calc.ui.charts import svg
from calc.ui.charts.chart import PLOT_LEFT, WIDTH, Axis, Chart, build_unit_axis
from calc.ui.charts.figure import Drawing
from calc.ui.charts.labels import estimate_text_width
from calc.ui.markup import Child, join, tag

ICON_ARRAY_HEIGHT, CURVE_HEIGHT = 276, 226
_DOTS = 10_000
_LEFT, _TOP, _BLOCK_SIZE, _DOT_SIZE = 7, 28, 17.4, 1.6
_LEGEND_LEFT, _LEGEND_WIDTH = 186, 140
_BAR_TOP, _BAR_WIDTH = 232, WIDTH - 2 * _LEFT
_OPACITY = {"tp": 1, "fn": 0.5, "fp": 1, "tn": 0.2}

_TICKS = ((1e-5, "0.001"), (1e-4, "0.01"), (1e-3, "0.1"), (0.01, "1"), (0.1, "10"), (1, "100"))
_PREVALENCE_AXIS = Axis("Prevalencia, en % (escala logarítmica)", 1e-5, 1, _TICKS, log=True)
_PPV_AXIS = build_unit_axis("VPP")
_SAMPLED_PREVALENCES = [10 ** (step / 12 - 5) for step in range(56)] + [
    0.45,
    0.55,
    0.65,
    0.75,
    0.85,
    0.93,
    1,
]


def format_case_count(count: Fraction) -> str:
    """Format an expected `count` as a whole number, or with decimals if it is under 10.

    >>> tuple(map(format_case_count, (Fraction(495), Fraction(2000, 3), Fraction(9, 10))))
    ('495', '≈ 667', '0.9')
    """
    if count and count < Fraction(1, 100):
        return f"< {numbers.format_exact(0.01)}"
    return numbers.format_compact(count, 0 if count >= 10 else 1 if count >= 1 else 2)


class PopulationLabels(NamedTuple):
    """Wording for the two groups: `names`, or sick and healthy people if it is None."""

    names: ClassNames | None

    def format_population(self, size: int) -> str:
        return format_count(size, *(("caso", "casos") if self.names else ("persona", "personas")))

    def format_group(self, count: Fraction, *, positive: bool) -> str:
        """Format `count` with its group's name, truncated to fit the legend."""
        amount = format_case_count(count)
        if not self.names:
            is_one = abs(count - 1) < Fraction(1, 200) or 1 <= count < Fraction(21, 20)
            return f"{amount} {'enferma' if positive else 'sana'}{'' if is_one else 's'}"
        full_name = name = self.names.positive if positive else self.names.negative
        while name and estimate_text_width(f"{name}…: {amount}") > _LEGEND_WIDTH:
            name = name[:-1]
        return f"{name if name == full_name else name.rstrip() + '…'}: {amount}"


def _compute_dot_counts(counts: dict[str, Fraction], population: int) -> dict[str, int]:
    """Scale `counts` to `_DOTS` dots. A non-empty group gets at least one, and the largest
    absorbs the rounding error.
    """
    dots = {cell: max(round(n * _DOTS / population), n > 0) for cell, n in counts.items()}
    dots[max(dots, key=dots.__getitem__)] += _DOTS - sum(dots.values())
    return dots


def _build_dot_range_path(start: int, end: int) -> str:
    """Return the path data that covers dots `start` to `end`, laid out in blocks of 10 × 10 and
    rows of ten blocks.
    """
    parts = []
    while start < end:
        (band, block), (row, column) = divmod(start // 100, 10), divmod(start % 100, 10)
        x, y = (
            _LEFT + block * _BLOCK_SIZE + column * _DOT_SIZE,
            _TOP + band * _BLOCK_SIZE + row * _DOT_SIZE,
        )
        remaining = end - start
        if column or remaining < 10:
            dot_count = min(remaining, 10 - column)
            width, height = dot_count * _DOT_SIZE, _DOT_SIZE
        elif row or remaining < 100:
            dot_count = 10 * min(remaining // 10, 10 - row)
            width, height = 10 * _DOT_SIZE, dot_count / 10 * _DOT_SIZE
        elif block or remaining < 1000:
            dot_count = 100 * min(remaining // 100, 10 - block)
            width, height = dot_count / 100 * _BLOCK_SIZE, _BLOCK_SIZE
        else:
            dot_count = remaining // 1000 * 1000
            width, height = 10 * _BLOCK_SIZE, dot_count / 1000 * _BLOCK_SIZE
        parts.append(f"M{x:.1f},{y:.1f}h{width:.1f}v{height:.1f}H{x:.1f}z")
        start += dot_count
    return "".join(parts)


def _draw_grid() -> Markup:
    """Draw background-coloured lines that divide the filled areas into blocks and dots."""

    def draw_lines(offsets: list[float], width: float) -> Markup:
        side = 10 * _BLOCK_SIZE
        data = [
            f"M{_LEFT + offset:.1f},{_TOP}v{side}M{_LEFT},{_TOP + offset:.1f}h{side}"
            for offset in offsets
        ]
        return svg.draw_path("".join(data), "paper", width)

    gap = round(_BLOCK_SIZE - 10 * _DOT_SIZE, 1)
    between_blocks = [block * _BLOCK_SIZE - gap / 2 for block in range(1, 11)]
    between_dots = [
        block * _BLOCK_SIZE + dot * _DOT_SIZE for block in range(10) for dot in range(1, 10)
    ]
    return join(draw_lines(between_blocks, gap + 0.1), draw_lines(between_dots, 0.2))


_GRID = _draw_grid()


def _draw_area(cell_id: str, data: str) -> Markup:
    return tag("path", d=data, opacity=_OPACITY[cell_id], **svg.build_paint_attributes(cell_id))


def _draw_legend(top: int, heading: str, cells: dict[str, Fraction]) -> Child:
    marks = [svg.draw_text((_LEGEND_LEFT, top), heading, bold=True)]
    for row, (cell_id, count) in enumerate(cells.items()):
        y, outcome = top + 18 + 31 * row, "negativo" if row else "positivo"
        marks += [
            _draw_area(cell_id, f"M{_LEGEND_LEFT},{y - 10}h11v24h-11z"),
            svg.draw_text((_LEGEND_LEFT + 16, y), format_case_count(count), cell_id, bold=True),
            svg.draw_text(
                (_LEGEND_LEFT + 16, y + 13),
                f"con {outcome} ({CELL_BY_ID[cell_id].abbreviation})",
                cell_id,
            ),
        ]
    return marks


def _draw_positives_bar(tp: Fraction, fp: Fraction, labels: PopulationLabels) -> Child:
    if not tp + fp:
        return svg.draw_text((_LEFT, _BAR_TOP - 7), "Nadie da positivo", bold=True)
    ppv = tp / (tp + fp)
    heading = f"Dan positivo: {format_case_count(tp + fp)} (VPP {numbers.format_approximate(ppv)})"
    split = _LEFT + _BAR_WIDTH * float(ppv)
    right, baseline = _LEFT + _BAR_WIDTH, _BAR_TOP + 34
    return (
        svg.draw_text((_LEFT, _BAR_TOP - 7), heading, bold=True),
        _draw_area("tp", f"M{_LEFT},{_BAR_TOP}H{split:.1f}v18H{_LEFT}z"),
        _draw_area("fp", f"M{right},{_BAR_TOP + 4}H{split:.1f}v10H{right}z"),
        svg.draw_text((_LEFT, baseline), labels.format_group(tp, positive=True), "tp"),
        svg.draw_text((right, baseline), labels.format_group(fp, positive=False), "fp", "end"),
    )


def draw_icon_array(screening: Screening, labels: PopulationLabels) -> Drawing:
    tp, fp, fn, tn = screening.compute_expected_counts()
    population = screening.population
    marks: list[Child] = []
    start = 0
    for cell_id, dots in _compute_dot_counts(
        {"tp": tp, "fn": fn, "fp": fp, "tn": tn}, population
    ).items():
        marks.append(_draw_area(cell_id, _build_dot_range_path(start, start + dots)))
        start += dots
    marks += [
        _GRID,
        _draw_legend(_TOP + 10, labels.format_group(tp + fn, positive=True), {"tp": tp, "fn": fn}),
        _draw_legend(
            _TOP + 104, labels.format_group(fp + tn, positive=False), {"fp": fp, "tn": tn}
        ),
        _draw_positives_bar(tp, fp, labels),
    ]
    sick, healthy = labels.names or ("Enfermas", "Sanas")
    description = (
        f"{sick}: {format_case_count(tp + fn)}; positivos, {format_case_count(tp)}, y negativos, "
        f"{format_case_count(fn)}. "
        f"{healthy}: {format_case_count(fp + tn)}; positivos, {format_case_count(fp)}, y "
        f"negativos, {format_case_count(tn)}."
    )
    title = f"De cada {labels.format_population(population)}"
    picture = svg.draw_svg(WIDTH, ICON_ARRAY_HEIGHT, title, description, marks)
    caption = f"Cada bloque son {labels.format_population(population // 100)}."
    return Drawing(picture, "frecuencias-naturales", caption)


@lru_cache(maxsize=2)
def _build_ppv_chart(sensitivity: Fraction, specificity: Fraction) -> Chart:
    title = "El VPP, según la prevalencia"
    chart = Chart(title, _PREVALENCE_AXIS, _PPV_AXIS, CURVE_HEIGHT, left=PLOT_LEFT)
    chart.reserve_slider_track()
    tpr, fpr = float(sensitivity), float(1 - specificity)
    positive_rates = (
        (prevalence, tpr * prevalence + fpr * (1 - prevalence))
        for prevalence in _SAMPLED_PREVALENCES
    )
    chart.add_line(
        [(prevalence, tpr * prevalence / total) for prevalence, total in positive_rates if total],
        "accent",
    )
    return chart


def draw_ppv_curve(screening: Screening, ppv: Value) -> Markup:
    chart = _build_ppv_chart(screening.sensitivity, screening.specificity).copy()
    prevalence, caption = float(screening.prevalence), None
    if isinstance(ppv, Missing):
        caption = "Sin positivos no hay VPP."
    elif prevalence < _PREVALENCE_AXIS.low:
        caption = "Tu prevalencia queda fuera."
    else:
        chart.add_drop_line(prevalence, float(ppv), "text")
        chart.add_dot(prevalence, float(ppv), "text")
        chart.place_label(prevalence, float(ppv), f"VPP {numbers.format_approximate(ppv)}")
    description = (
        f"Con una prevalencia de {numbers.format_percent(screening.prevalence)}, VPP: "
        f"{numbers.format_decimal(ppv)}. Con la misma prueba, nunca baja al subir la prevalencia."
    )
    return chart.render_figure("vpp-y-prevalencia", description, caption)
