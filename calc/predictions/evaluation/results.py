"""The results of one model, or of one comparison, under their public keys."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from calc.metrics.calibration import Calibration
from calc.metrics.class_intervals import WeightedClassMatrix
from calc.metrics.costs import CostMinimum, Costs, minimize_cost
from calc.metrics.intervals import Interval
from calc.metrics.paired import PairedTable
from calc.metrics.threshold_counts import ThresholdCounts
from calc.metrics.values import Exact, Missing, Value
from calc.metrics.weighted_matrix import WeightedConfusionMatrix
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.evaluation.areas import AreaComparison, AreaStatistics
from calc.predictions.evaluation.comparison import AccuracyComparison
from calc.predictions.evaluation.cross_validation import CrossValidation
from calc.predictions.evaluation.decisions import AppliedThreshold, CostAnalysis, Decisions
from calc.predictions.evaluation.estimate import Estimate
from calc.predictions.evaluation.multiclass import ClassDecisions, ClassProbabilities
from calc.predictions.evaluation.probabilities import ProbabilityStatistics
from calc.predictions.evaluation.report_metrics import REPORT_METRICS, MetricSection, ReportMetric
from calc.predictions.evaluation.sample import Sample

_NO_WEIGHT = Estimate(Missing("undefined", "todos los pesos de esos casos son 0"))
_NO_GROUP = Missing("undefined", "ningún grupo tiene un valor finito")
_ONE_GROUP = Missing("undefined", "hacen falta dos grupos con valor")


class Subset(NamedTuple):
    """A group of the rows, or one class against the rest."""

    kind: Literal["group", "class"]
    name: str
    key: str


class MetricResult(NamedTuple):
    metric: ReportMetric
    estimate: Estimate
    model_index: int = 0
    subset: Subset | None = None
    statistic: Literal["", "_mean", "_sd", "_groups"] = ""
    """The suffix of a summary of the metric's values in the groups."""

    def format_key(self, suffix: str = "") -> str:
        """Return its id on the page and in JSON. Model A, and B against A, have no letter."""
        metric, first_index = self.metric, self.metric.section is MetricSection.TESTS
        letter = f"_{MODEL_LETTERS[self.model_index].lower()}"
        stem = metric.id.removesuffix(metric.id_suffix) + letter * (self.model_index > first_index)
        key = f"{stem}{metric.id_suffix}{self.statistic}{suffix}"
        return f"{key}[{self.subset.key}]" if self.subset else key

    def flatten(self) -> Iterator[tuple[str, Value]]:
        """Yield the key and the value, and then those of the interval's limits."""
        value, interval, *_ = self.estimate
        yield self.format_key(), value
        if interval is not None:
            low, high = (interval, interval) if isinstance(interval, Missing) else interval
            yield from ((self.format_key("_low"), low), (self.format_key("_high"), high))


@dataclass(eq=False)
class MetricSet:
    """The `REPORT_METRICS` whose `source` is an attribute that is not None, computed lazily."""

    model_index: int
    sample: Sample
    subset: Subset | None = None
    _results: dict[str, MetricResult] = field(default_factory=dict, init=False)

    def list_metrics(self, *sections: MetricSection) -> list[ReportMetric]:
        """Return its metrics in `sections`, or in all of them."""
        kind = self.subset and self.subset.kind
        return [
            metric
            for section in sections or MetricSection
            for metric in REPORT_METRICS
            if metric.section is section
            and (not kind or (metric.by_group if kind == "group" else metric.by_class))
            and getattr(self, metric.source, None) is not None
        ]

    def get_result(self, metric: ReportMetric) -> MetricResult:
        if metric.id not in self._results:
            estimate = _NO_WEIGHT
            if len(self.sample.strata) or metric.section is MetricSection.SIZE:
                source = getattr(self, metric.source)
                estimate = metric.compute(source) if metric.compute else getattr(source, metric.id)
            estimate = self._describe_interval(estimate, estimate.method or metric.method)
            self._results[metric.id] = MetricResult(metric, estimate, self.model_index, self.subset)
        return self._results[metric.id]

    def _describe_interval(self, estimate: Estimate, method: str) -> Estimate:
        """Name the `method` of the interval as it was applied, or remove it if units are few."""
        if self.sample.units is None or not isinstance(estimate.interval, Interval):
            return estimate._replace(method=method)
        if "DeLong" in method:
            method = method.replace("DeLong", "Obuchowski")
        else:
            method += ", con varianza robusta por conglomerados"
        interval = self.sample.check_unit_count() or estimate.interval
        return estimate._replace(interval=interval, method=method)

    def list_results(self, *sections: MetricSection) -> list[MetricResult]:
        return list(map(self.get_result, self.list_metrics(*sections)))

    def __getitem__(self, metric_id: str) -> MetricResult:
        for metric in REPORT_METRICS:
            if metric.id == metric_id and getattr(self, metric.source, None) is not None:
                return self.get_result(metric)
        raise KeyError(metric_id)


@dataclass(eq=False, kw_only=True)
class ModelResult(MetricSet):
    """One model on all rows or on `subset`. An attribute is None where it does not apply."""

    costs: Costs
    row_count: int | None = None
    unit_count: int | None = None
    positive_count: int | None = None
    threshold: AppliedThreshold | None = None
    decisions: Decisions | None = None
    cross_validation: CrossValidation | None = None
    areas: AreaStatistics | None = None
    sample_counts: ThresholdCounts | None = None
    """`counts` at the prevalence of the sample."""
    probabilities: ProbabilityStatistics | None = None
    class_decisions: ClassDecisions | None = None
    class_probabilities: ClassProbabilities | None = None

    @property
    def counts(self) -> ThresholdCounts | None:
        return self.areas.counts if self.areas else None

    @property
    def matrix(self) -> WeightedConfusionMatrix | None:
        return self.decisions.matrix if self.decisions else None

    @property
    def class_matrix(self) -> WeightedClassMatrix | None:
        return self.class_decisions.matrix if self.class_decisions else None

    @property
    def ordinal_decisions(self) -> ClassDecisions | None:
        decisions = self.class_decisions
        return decisions if decisions and decisions.is_ordinal else None

    @property
    def has_probabilities(self) -> bool:
        return self.probabilities is not None

    @property
    def calibration(self) -> Calibration | None:
        return self.probabilities.calibration if self.probabilities else None

    @property
    def cost(self) -> Exact | None:
        return self.decisions.compute_cost(self.costs) if self.decisions else None

    @property
    def cost_minimum(self) -> CostMinimum | None:
        return minimize_cost(self.counts, self.costs) if self.counts else None

    @property
    def score_costs(self) -> CostAnalysis | None:
        return CostAnalysis(self.counts, self.costs) if self.counts else None

    @property
    def probability_costs(self) -> CostAnalysis | None:
        return self.score_costs if self.probabilities else None

    @property
    def probability_decisions(self) -> Decisions | None:
        return self.decisions if self.probabilities and self.threshold else None


@dataclass(eq=False, kw_only=True)
class ComparisonResult(MetricSet):
    """Model A against the model at `model_index`."""

    accuracy_test: AccuracyComparison | None = None
    area_test: AreaComparison | None = None
    mcnemar_p_holm: Value | None = None
    delong_p_holm: Value | None = None

    @property
    def fold_test(self) -> AccuracyComparison | None:
        return self.accuracy_test if self.accuracy_test and self.accuracy_test.has_folds else None

    @property
    def paired_table(self) -> PairedTable | Missing | None:
        return self.accuracy_test.table if self.accuracy_test else None


def summarize_results(
    metric: ReportMetric, model_index: int, results: Sequence[MetricResult]
) -> tuple[MetricResult, MetricResult, MetricResult]:
    """Return the mean, the sample standard deviation and the number of the finite `results`."""
    estimates = (result.estimate.value for result in results)
    values = [float(v) for v in estimates if not isinstance(v, Missing) and math.isfinite(v)]
    mean: Value = _NO_GROUP
    deviation: Value = _ONE_GROUP
    if values:
        mean = centre = math.fsum(values) / len(values)
        if values[1:]:
            deviation = math.dist(values, [centre] * len(values)) / math.sqrt(len(values) - 1)
    return (
        MetricResult(metric, Estimate(mean), model_index, None, "_mean"),
        MetricResult(metric, Estimate(deviation), model_index, None, "_sd"),
        MetricResult(metric, Estimate(len(values)), model_index, None, "_groups"),
    )
