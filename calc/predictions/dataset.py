"""The input of an evaluation: the true classes of some rows, and each model's predictions.

Every array has one entry for each row. Compare these records by identity, never by `==`.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

MODEL_LETTERS = "ABCDEFGH"
MAX_MODELS = len(MODEL_LETTERS)
MAX_GROUPS = 100
MIN_WEIGHT, MAX_WEIGHT = 1e-30, 1e30
"""A weight is 0 or in this range, so that a float holds the product of four sums of weights."""

type Codes = NDArray[np.uint8]
type Floats = NDArray[np.float64]
type Mask = NDArray[np.bool_]
type Indices = NDArray[np.intp]
type Scale = Literal["probability", "logit", "other"]


class ModelPredictions(NamedTuple):
    """A model has `labels`, `scores` or both."""

    name: str
    labels: Codes | None = None
    """The predicted class, as an index into `Dataset.classes`."""
    scores: Floats | None = None
    """Finite; only in a binary dataset."""
    scale: Scale = "other"
    """A "probability" is that of the positive class, from 0 to 1."""
    probabilities: Floats | None = None
    """Of shape (class count, row count); only in a multiclass dataset, and with `labels`."""
    low_is_positive: bool = False

    def select_rows(self, rows: Mask | Indices) -> ModelPredictions:
        return self._replace(
            labels=None if self.labels is None else self.labels[rows],
            scores=None if self.scores is None else self.scores[rows],
            probabilities=None if self.probabilities is None else self.probabilities[:, rows],
        )


class Groups(NamedTuple):
    """The column `name`, by whose `values` the report is broken down."""

    name: str
    values: tuple[str, ...]
    codes: Codes
    """Each row's group, as an index into `values`."""
    blank_code: int | None = None
    """The group of the rows with a blank cell. It is reported, but left out of means."""
    role: Literal["group", "fold", "split", "model"] = "group"


class Units(NamedTuple):
    """The independent sampling units, such as patients, that the column `name` identifies."""

    name: str
    codes: Indices
    """Each row's unit. Every code below `count` is used."""
    count: int  # type: ignore[assignment]

    def select_rows(self, rows: Mask | Indices) -> Units:
        codes = self.codes[rows]
        is_used = np.bincount(codes, minlength=self.count) > 0
        new_codes = np.cumsum(is_used, dtype=np.intp) - 1
        return Units(self.name, new_codes[codes], int(np.count_nonzero(is_used)))


class Dataset(NamedTuple):
    classes: tuple[str, ...]
    """If `is_binary`, the names of the negative class and of the positive class."""
    is_binary: bool
    y_true: Codes
    """The true class, as an index into `classes`."""
    models: tuple[ModelPredictions, ...]
    weights: Floats | None = None
    groups: Groups | None = None
    units: Units | None = None
    """None if the rows are independent."""
    tuning: Dataset | None = None
    """Other rows, with the same classes and models, on which an objective selects thresholds."""
    class_order: tuple[int, ...] | None = None
    """For ordinal classes, every index into `classes` from the lowest grade to the highest."""

    @property
    def row_count(self) -> int:
        return len(self.y_true)

    def select_rows(self, rows: Mask | Indices) -> Dataset:
        """Return only `rows`. The classes and the groups' values stay, even if left unused."""
        return self._replace(
            y_true=self.y_true[rows],
            models=tuple(model.select_rows(rows) for model in self.models),
            weights=None if self.weights is None else self.weights[rows],
            groups=self.groups and self.groups._replace(codes=self.groups.codes[rows]),
            units=self.units and self.units.select_rows(rows),
        )
