"""Construction of each model's `ModelPredictions` from the parsed columns."""

from collections.abc import Sequence

import numpy as np

from calc.predictions.dataset import Codes, Floats, Indices, ModelPredictions
from calc.predictions.loading.classes import match_codes, renumber_codes
from calc.predictions.loading.mapping import get_model_field
from calc.predictions.loading.parsed_columns import ParsedColumns, PositiveClass
from calc.predictions.loading.scales import compute_complement
from calc.text.errors import InputError, quote
from calc.text.wording import format_list, format_quoted_list

type Rows = Indices | slice


def binarize_labels(codes: Codes, positive: PositiveClass) -> Codes:
    return match_codes(codes, [] if positive.code is None else [positive.code]).view(np.uint8)


class ModelBuilder:
    """Builds the model `index` of `parsed` on `rows`, and collects `notes` on its conversions."""

    def __init__(self, parsed: ParsedColumns, index: int, rows: Rows) -> None:
        self._parsed, self._index, self._rows = parsed, index, rows
        self._model = parsed.mapping.models[index]
        self._numbers = parsed.numbers.get(index)
        y_pred = parsed.find_predictions(index)
        self._y_pred = None if y_pred is None else y_pred[rows]
        self.notes: list[str] = []

    def _get_class_probabilities(self) -> dict[int | None, Floats]:
        if not self._model.probabilities or not self._numbers:
            return {}
        codes = [self._parsed.classes.find_code(c.label) for c in self._model.probabilities]
        return dict(zip(codes, self._numbers.columns, strict=True))

    def build_multiclass(self, order: Sequence[int]) -> ModelPredictions:
        """`order` holds the code of each class of the dataset."""
        model = self._model
        labels = None if self._y_pred is None else renumber_codes(self._y_pred, order)
        if not (by_code := self._get_class_probabilities()):
            return ModelPredictions(model.column_names[0], labels)
        row_count = len(self._parsed.y_true[self._rows])
        probabilities = np.zeros((len(order), row_count), dtype=np.float64)
        for index, code in enumerate(order):
            if code in by_code:
                probabilities[index] = by_code[code][self._rows]
        if assignments := [
            f"{quote(name)} la de {quote(label)}"
            for name, label, _ in model.probabilities or ()
            if label not in name
        ]:
            self.notes.append(f"De las probabilidades, es {format_list(assignments, 10)}.")
        if labels is None:
            labels = probabilities.argmax(axis=0).astype(np.uint8)
            self.notes.append("La clase predicha es la más probable.")
        name = model.labels or ", ".join(model.column_names)
        return ModelPredictions(name, labels, None, "probability", probabilities)

    def build_binary(self, positive: PositiveClass) -> ModelPredictions:
        model, labels = self._model, self._build_binary_labels(positive)
        if self._numbers is None:
            return ModelPredictions(model.column_names[0], labels)
        if not model.scores:
            name, scores = self._select_positive_probability(positive)
            return ModelPredictions(name, labels, scores, "probability")
        scores, scale = self._numbers.columns[0][self._rows], self._numbers.scale
        if model.is_confidence and labels is not None:
            self._validate_confidence(positive)
            scores = np.where(labels, scores, compute_complement(scores))
            self.notes.append(
                f"{quote(model.scores)} es la confianza en la clase predicha: se ha convertido en "
                f"la probabilidad de {quote(positive.name)}."
            )
        # In a long table, one model's probabilities may share the column with another's logits.
        elif scale != "probability" and scores.min() >= 0 and scores.max() <= 1:
            scale = "probability"
        return ModelPredictions(model.scores, labels, scores, scale)

    def _build_binary_labels(self, positive: PositiveClass) -> Codes | None:
        """With two classes a missing prediction is the wrong class; with more, it is negative."""
        if self._y_pred is None:
            return None
        parsed, labels = self._parsed, binarize_labels(self._y_pred, positive)
        if parsed.missing_codes and len(parsed.present_classes) <= 2:
            is_negative = binarize_labels(parsed.y_true[self._rows], positive) == 0
            labels[match_codes(self._y_pred, parsed.missing_codes) & is_negative] = 1
        return labels

    def _validate_confidence(self, positive: PositiveClass) -> None:
        assert self._y_pred is not None
        predicted = set(np.flatnonzero(np.bincount(self._y_pred)).tolist())
        if len(predicted - set(self._parsed.missing_codes)) > 2:
            raise InputError(
                f"{quote(self._model.scores or '')} es la confianza en la clase predicha, y con "
                f"más de dos clases no da la probabilidad de {quote(positive.name)}. Evalúa solo "
                "las clases predichas, o trae una probabilidad por clase.",
                get_model_field("scores", self._index),
            )

    def _select_positive_probability(self, positive: PositiveClass) -> tuple[str, Floats]:
        by_code, columns = self._get_class_probabilities(), self._model.probabilities or ()
        if positive.code in by_code:
            name = columns[list(by_code).index(positive.code)].name
            return name, by_code[positive.code][self._rows]
        names = format_quoted_list([column.name for column in columns])
        if len(by_code) > 1 or len(self._parsed.present_classes) > 2:
            raise InputError(
                f"Falta la probabilidad de {quote(positive.name)}: solo hay {names}.",
                "probabilities",
            )
        self.notes.append(
            f"{names} es la probabilidad de {quote(columns[0].label)}: se ha restado de 1 para "
            f"tener la de {quote(positive.name)}."
        )
        [probabilities] = by_code.values()
        return columns[0].name, compute_complement(probabilities[self._rows])
