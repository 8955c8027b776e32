"""Estimates and confidence intervals of a diagnostic test, under their clinical names."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from calc.metrics import binary
from calc.metrics.binary import BinaryMetric, compute_metric
from calc.metrics.diagnosis import compute_post_test, compute_post_test_interval
from calc.metrics.intervals import Interval, IntervalMethod, compute_metric_interval
from calc.metrics.matrix import Matrix
from calc.metrics.values import Missing, Number, Value
from calc.text import numbers
from calc.text.wording import format_list
from calc.ui.intervals import count_decimal_places, format_level, render_limits
from calc.ui.layout import render_data_table, render_note
from calc.ui.markup import Child, join, tag
from calc.ui.metric import render_result


class ClinicalMetric(NamedTuple):
    """A metric with its clinical name as a table heading (`name`) and inside a sentence
    (`prose_name`).
    """

    metric: BinaryMetric
    name: str
    prose_name: str


_PPV = binary.PRECISION._replace(undefined_when="nadie da positivo")
_NPV = binary.NPV._replace(undefined_when="nadie da negativo")
CLINICAL_METRICS = (
    ClinicalMetric(binary.RECALL, "Sensibilidad", "la sensibilidad"),
    ClinicalMetric(binary.SPECIFICITY, "Especificidad", "la especificidad"),
    ClinicalMetric(_PPV, "VPP", "el valor predictivo positivo"),
    ClinicalMetric(_NPV, "VPN", "el valor predictivo negativo"),
    ClinicalMetric(binary.LR_POSITIVE, "RV+", "la razón de verosimilitud positiva"),
    ClinicalMetric(binary.LR_NEGATIVE, "RV−", "la razón de verosimilitud negativa"),
    ClinicalMetric(binary.DIAGNOSTIC_OR, "OR diagnóstica", "la odds ratio diagnóstica"),
    ClinicalMetric(binary.YOUDEN, "J de Youden", "el índice de Youden"),
    ClinicalMetric(binary.ACCURACY, "Exactitud", "la exactitud"),
    ClinicalMetric(binary.PREVALENCE, "Prevalencia", "la prevalencia"),
)


def format_clinical_percentage(proportion: Number, decimal_places: int = 1) -> str:
    """Format `proportion` with `decimal_places` decimals, keeping trailing zeros. A value close
    to 0 % or 100 % gets more decimals.

    >>> texts = map(format_clinical_percentage, (0.96955, 0.99996, 1))
    >>> [text.replace(numbers.THIN_SPACE, " ") for text in texts]
    ['97.0 %', '99.996 %', '100 %']
    """
    if min(proportion, 1 - proportion) * 10 ** (decimal_places + 2) < 1:
        return numbers.format_percent(proportion, decimal_places, mark_approximate=False)
    return f"{numbers.format_fixed(proportion * 100, decimal_places)}{numbers.THIN_SPACE}%"


class ClinicalEstimate(NamedTuple):
    id: str
    name: str
    prose_name: str
    value: Value
    interval: Interval | Missing
    is_proportion: bool = True
    """True for a proportion, which is formatted as a percentage."""

    def format_number(self, number: Value) -> str:
        """Format `number`, the value or an interval limit, with three significant digits, or
        more if the limits would otherwise be equal.
        """
        if isinstance(number, Missing):
            return numbers.format_decimal(number)
        decimal_places = count_decimal_places(self.interval)
        if self.is_proportion:
            return format_clinical_percentage(number, decimal_places - 2)
        return numbers.format_decimal(number, decimal_places - (number > 1) - (number >= 10))

    def render_value(self) -> Markup:
        return render_result(self.id, self.value, self.format_number(self.value))

    def render_limits(self) -> Markup:
        if isinstance(self.interval, Missing):
            return join("—", tag("span", render_limits(self.id, self.interval), hidden=True))
        low, high = self.interval
        return join(
            render_result(f"{self.id}_low", low, self.format_number(low)),
            " a ",
            render_result(f"{self.id}_high", high, self.format_number(high)),
        )


def compute_estimates(
    matrix: Matrix, level: Number, method: IntervalMethod
) -> dict[str, ClinicalEstimate]:
    return {
        metric.id: ClinicalEstimate(
            metric.id,
            name,
            prose_name,
            compute_metric(metric, matrix),
            compute_metric_interval(metric, matrix, level, method),
            metric.bounds == (0, 1),
        )
        for metric, name, prose_name in CLINICAL_METRICS
    }


def compute_post_test_estimates(
    estimates: Mapping[str, ClinicalEstimate], pretest: Fraction | None
) -> tuple[ClinicalEstimate, ClinicalEstimate]:
    """Return the probability of the condition after a positive result and after a negative one.
    If `pretest` is None, use the table's prevalence.
    """
    posteriors: list[tuple[Value, Interval | Missing]]
    if pretest is None:
        # Reuse the table's predictive values, so that one quantity never has two intervals.
        ppv, npv = estimates["precision"], estimates["npv"]
        posteriors = [(ppv.value, ppv.interval), (npv.value, npv.interval)]
        if not isinstance(npv.value, Missing) and isinstance(npv.interval, Interval):
            posteriors[1] = 1 - npv.value, Interval(1 - npv.interval.high, 1 - npv.interval.low)
    else:
        posteriors = []
        for ratio in (estimates["lr_positive"], estimates["lr_negative"]):
            value = compute_post_test(pretest, ratio.value)
            ratio_interval = value if isinstance(value, Missing) else ratio.interval
            posteriors.append((value, compute_post_test_interval(pretest, ratio_interval)))
    subject = "la probabilidad de enfermedad"
    # The second clause of the sentence omits the subject, unless the first clause is missing.
    negative_prefix = f"{subject} " if isinstance(posteriors[0][0], Missing) else ""
    positive_name, negative_name = (
        f"{subject} tras un positivo",
        f"{negative_prefix}tras un negativo",
    )
    return (
        ClinicalEstimate("post_positive", "Si da positivo", positive_name, *posteriors[0]),
        ClinicalEstimate("post_negative", "Si da negativo", negative_name, *posteriors[1]),
    )


def render_estimate_table(estimates: Sequence[ClinicalEstimate], level: Number) -> Child:
    rows = [
        (estimate.name, tag("b", estimate.render_value()), estimate.render_limits())
        for estimate in estimates
    ]
    header = ("Medida", "Valor", f"IC del {format_level(level)}")
    return render_data_table("La prueba, en esta muestra", header, rows, copy=True)


def render_missing_notes(estimates: Sequence[ClinicalEstimate]) -> Child:
    """Render one note for each distinct reason why some of `estimates` have no value."""
    by_reason: dict[str, list[str]] = {}
    for estimate in estimates:
        if isinstance(estimate.value, Missing):
            by_reason.setdefault(estimate.value.reason, []).append(estimate.name)
    return [render_note(f"{format_list(names)}: {reason}.") for reason, names in by_reason.items()]
