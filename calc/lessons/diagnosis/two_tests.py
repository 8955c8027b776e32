"""The table of two tests combined in series and in parallel."""

from fractions import Fraction

from markupsafe import Markup

from calc.metrics.binary import LR_NEGATIVE, LR_POSITIVE
from calc.metrics.diagnosis import (
    DiagnosticRates,
    combine_in_parallel,
    combine_in_series,
    compute_post_test,
)
from calc.metrics.screening import Screening
from calc.metrics.values import Missing, Value
from calc.text import numbers
from calc.ui.layout import render_data_table
from calc.ui.metric import render_result

_ROW_LABELS = {
    "recall": "Sensibilidad",
    "specificity": "Especificidad",
    "post_positive": "Tras un positivo",
    "post_negative": "Tras un negativo",
}


def _render_column(prefix: str, rates: DiagnosticRates, pretest: Fraction) -> list[Markup]:
    screening = Screening(*rates, pretest)
    ratios = [screening.compute_likelihood_ratio(metric) for metric in (LR_POSITIVE, LR_NEGATIVE)]
    values: list[Value] = [*rates, *(compute_post_test(pretest, ratio) for ratio in ratios)]
    return [
        render_result(
            f"{prefix}_{key}",
            value,
            None
            if isinstance(value, Missing)
            else numbers.format_percent(value, 2, mark_approximate=False),
        )
        for key, value in zip(_ROW_LABELS, values, strict=True)
    ]


def render_two_tests_table(
    first: DiagnosticRates, second: DiagnosticRates, pretest: Fraction
) -> Markup:
    combined = {
        "series": combine_in_series(first, second),
        "parallel": combine_in_parallel(first, second),
    }
    columns = [_render_column(prefix, rates, pretest) for prefix, rates in combined.items()]
    caption = (
        "Las dos juntas, partiendo del "
        f"{numbers.format_percent(pretest, 2, mark_approximate=False)}"
    )
    rows = zip(_ROW_LABELS.values(), *columns, strict=True)
    return render_data_table(caption, ("Medida", "En serie", "En paralelo"), rows)
