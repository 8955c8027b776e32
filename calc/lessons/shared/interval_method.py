"""The field that selects the method of a proportion's confidence interval."""

from calc.metrics.intervals import IntervalMethod, compute_exact_interval, compute_wilson_interval
from calc.ui.form import Field, build_choice_parser

METHODS: dict[str, IntervalMethod] = {
    "wilson": compute_wilson_interval,
    "exacto": compute_exact_interval,
}
METHOD_NAMES = {"wilson": "Wilson", "exacto": "Exacto"}
METHOD = Field("metodo", "Método", build_choice_parser(*METHODS), "wilson")
