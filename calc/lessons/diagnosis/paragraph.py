"""A paragraph for a clinical report, with a diagnostic test's estimates."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from calc.lessons.diagnosis.findings import ClinicalEstimate
from calc.metrics.intervals import Interval
from calc.metrics.matrix import Matrix
from calc.metrics.values import Missing
from calc.parsing.class_names import DEFAULT_CLASS_NAMES, ClassNames
from calc.text import numbers
from calc.text.wording import format_count
from calc.ui.intervals import format_level

_METRIC_IDS_BY_SENTENCE = (
    ("recall", "specificity"),
    ("precision", "npv"),
    ("lr_positive", "lr_negative"),
)


def _format_sentence(
    estimates: Iterable[ClinicalEstimate], level: Fraction, verb: str, opening: str = ""
) -> str:
    """Format the `estimates` that have a value as one sentence. Return "" if none has."""
    clauses: list[str] = []
    for estimate in estimates:
        if isinstance(estimate.value, Missing):
            continue
        amount = (
            f"{'del' if estimate.is_proportion else 'de'} {estimate.format_number(estimate.value)}"
        )
        if isinstance(estimate.interval, Interval):
            limits_range = " a ".join(map(estimate.format_number, estimate.interval))
            amount += f" (IC del {format_level(level)}: {limits_range})"
        clauses.append(f"{estimate.prose_name}{',' if clauses else f' {verb}'} {amount}")
    text = opening + ", y ".join(clauses)
    return f"{text[0].upper()}{text[1:]}." if clauses else ""


def _format_sample_sentence(matrix: Matrix, names: ClassNames) -> str:
    tp, fp, fn, tn = matrix
    if tp is None or fp is None or fn is None or tn is None:
        return ""
    groups = (
        ("con la enfermedad", "sin ella")
        if names == DEFAULT_CLASS_NAMES
        else [f"«{n}»" for n in names]
    )
    affected, others = (numbers.format_integer(int(total)) for total in (tp + fn, fp + tn))
    return (
        f"La prueba se comparó con el patrón de oro en "
        f"{format_count(int(tp + fp + fn + tn), 'caso', 'casos')}: "
        f"{affected} {groups[0]} y {others} {groups[1]}."
    )


def format_paragraph(
    matrix: Matrix,
    names: ClassNames,
    estimates: Mapping[str, ClinicalEstimate],
    pretest: Fraction | None,
    level: Fraction,
    method_name: str,
) -> str:
    """Format the report paragraph. `estimates` must include the post-test probabilities, which
    are cited only if `pretest` is not None.
    """
    rates, predictive, ratios = (
        [estimates[key] for key in keys] for keys in _METRIC_IDS_BY_SENTENCE
    )
    prevalence = estimates["prevalence"].value
    prevalence_clause = ""
    if not isinstance(prevalence, Missing):
        prevalence_text = numbers.format_percent(prevalence, mark_approximate=False)
        prevalence_clause = f"Con la prevalencia de la muestra ({prevalence_text}), "
    sentences = [
        _format_sample_sentence(matrix, names),
        _format_sentence(rates, level, "fue"),
        _format_sentence(predictive, level, "fue", prevalence_clause),
        ratio_sentence := _format_sentence(ratios, level, "fue"),
    ]
    if pretest is not None:
        opening = (
            "Con una probabilidad preprueba del "
            f"{numbers.format_percent(pretest, 3, mark_approximate=False)}, "
        )
        post_test_estimates = estimates["post_positive"], estimates["post_negative"]
        sentences.append(_format_sentence(post_test_estimates, level, "sería", opening))
    if any(isinstance(estimate.interval, Interval) for estimate in estimates.values()):
        ratio_method_clause = " y los de las razones, con el logarítmico" if ratio_sentence else ""
        sentences.append(
            f"Los intervalos de las proporciones se calcularon con "
            f"{method_name}{ratio_method_clause}."
        )
    return " ".join(filter(None, sentences))
