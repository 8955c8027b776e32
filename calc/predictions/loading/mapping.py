"""`ColumnMapping` and `LoadOptions`: which columns and rows of a table are evaluated, and how.

In a partial mapping, `None` means unspecified and an empty value means "none". The `field` of an
`InputError` raised below `options.py` is an attribute name of these records, or `get_model_field`.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

type ScoreUnit = Literal["probability", "percentage", "logit", "other"]
type GroupRole = Literal["group", "fold", "split", "model"]
type RowFilter = tuple[Condition, ...]

_SINGLE_COLUMN_FIELDS = ("truth", "group", "weight", "frequency", "model_name", "unit")


class Condition(NamedTuple):
    """Selects the rows whose `column` is `values`, or one of its comma-separated parts."""

    column: str
    values: str


class ClassColumn(NamedTuple):
    """The column `name`, which holds the probability of the class `label`."""

    name: str
    label: str = ""
    is_explicit: bool = False
    """Whether `label` was specified, rather than taken from `name`."""


class ModelMapping(NamedTuple):
    """The columns of one model, which never has both `scores` and `probabilities`."""

    scores: str | None = None
    labels: str | None = None
    probabilities: tuple[ClassColumn, ...] | None = None
    unit: ScoreUnit = "other"
    is_confidence: bool = False
    """Whether `scores` is the probability of whichever class `labels` holds."""

    @property
    def column_names(self) -> list[str]:
        class_names = [column.name for column in self.probabilities or ()]
        return [*filter(None, (self.labels, self.scores)), *class_names]


class ColumnMapping(NamedTuple):
    truth: str | None = None
    models: tuple[ModelMapping, ...] = ()
    group: str | None = None
    weight: str | None = None
    frequency: str | None = None
    """The column with the number of cases that each row stands for."""
    model_name: str | None = None
    """In a long table, the column that names each row's model. `models` then has one entry."""
    unit: str | None = None
    """The column whose equal values mark the rows of one sampling unit."""
    positive_label: str | None = None
    directions: tuple[bool | None, ...] = ()
    """`low_is_positive` by model index. The first applies to every unspecified model."""
    class_order: tuple[str, ...] = ()
    row_filter: RowFilter | None = None
    tuning_filter: RowFilter = ()
    identifier: str = ""
    """Inferred: the column that pairs the rows of a long table."""
    group_role: GroupRole = "group"
    missing_labels: frozenset[str] = frozenset()
    """Inferred: the label keys, such as -1, that stand for no answer in this table."""

    def get_direction(self, model_index: int) -> bool | None:
        specified = {index: low for index, low in enumerate(self.directions) if low is not None}
        return specified.get(model_index, specified.get(0))


class LoadOptions(NamedTuple):
    one_vs_rest: bool = False
    """Count every other class as negative, and a prediction that is no class as a miss."""
    skip_invalid_rows: bool = False
    include_hidden_rows: bool | None = None


def get_model_field(attribute: str, model_index: int = 0) -> str:
    """
    >>> get_model_field("scores", 1)
    'scores[1]'
    """
    return f"{attribute}[{model_index}]"


def rename_columns(mapping: ColumnMapping, rename: Callable[[str, str], str]) -> ColumnMapping:
    """Replace each column name in `mapping` with `rename(name, field)`."""
    models = tuple(
        model._replace(
            scores=model.scores and rename(model.scores, get_model_field("scores", index)),
            labels=model.labels and rename(model.labels, get_model_field("labels", index)),
            probabilities=model.probabilities
            and tuple(
                c._replace(name=rename(c.name, "probabilities")) for c in model.probabilities
            ),
        )
        for index, model in enumerate(mapping.models)
    )
    changes: dict[str, Any] = {
        f: rename(name, f) for f in _SINGLE_COLUMN_FIELDS if (name := getattr(mapping, f))
    }
    for field in ("row_filter", "tuning_filter"):
        if conditions := getattr(mapping, field):
            changes[field] = tuple(c._replace(column=rename(c.column, field)) for c in conditions)
    return mapping._replace(models=models, **changes)
