"""`LabelContext`: missing-value codes, the positive class and the scores' directions."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from calc.parsing.vocabulary import MISSING_MARKERS, NO, YES, split_words
from calc.predictions.dataset import Floats, Indices, Mask
from calc.predictions.inference.context import InferenceContext
from calc.predictions.inference.score_relations import find_threshold_side, is_confidence_range
from calc.predictions.loading.classes import find_binary_pair, match_codes
from calc.predictions.loading.mapping import ColumnMapping
from calc.predictions.loading.parsed_columns import ParsedColumns, PositiveClass
from calc.predictions.tables.wrappers import unwrap_cells

_SIGNIFICANCE = 0.05
_POSITIVE_BY_NEGATIVE = {"no": "sí", "false": "true", "falso": "verdadero", "negativo": "positivo"}


class ScoreAnalysis(NamedTuple):
    """One model's valid `scores` in a binary problem, and what its labels reveal about them."""

    name: str
    scores: Floats
    is_true_positive_class: Mask
    is_predicted_positive: Mask | None = None
    is_confidence: bool = False
    is_consistent: bool = True
    """Whether the labels, if any, follow from the scores."""
    low_is_positive: bool | None = None
    """The direction that the labels prove."""


class LabelContext(InferenceContext):
    @cached_property
    def _parsed_as_classes(self) -> ParsedColumns:
        return ParsedColumns(self.table, self.column_mapping, self.options)

    @cached_property
    def suspect_labels(self) -> dict[str, str]:
        """The names, by key, of the labels that may stand for no answer instead of a class."""
        parsed, positive_label = self._parsed_as_classes, self.partial.positive_label
        if positive_label == "":
            return {}
        keys, true_counts = parsed.classes.keys, parsed.class_counts[0]
        protected = {*parsed.declared_codes, parsed.classes.find_code(positive_label or "")}
        present = parsed.present_classes
        codes = [code for code in present if code not in protected]
        # «Every other class is negative» covers the true labels, unless rows are skipped too.
        is_scale = {keys[code] for code in present} == {"-1", "0", "1"}
        keeps_true_labels = bool(positive_label and self.options.one_vs_rest) and (
            is_scale or not self.options.skip_invalid_rows
        )
        outlier = _find_outlying_code([keys[code] for code in present])
        suspects = [
            code
            for code in codes
            if len(present) > 2
            and (
                keys[code] in MISSING_MARKERS
                or keys[code] == outlier
                or _is_negative_integer(keys[code])
            )
            and not (keeps_true_labels and true_counts[code])
            and not self._is_predicted_above_chance(code)
        ]
        true_codes = [code for code in present if true_counts[code] and code not in suspects]
        # In {-1, 1} with a third predicted label, it is that label which is suspect.
        if len(true_codes) < 2 <= sum(true_counts[code] > 0 for code in present) <= 2:
            suspects = [code for code in suspects if not true_counts[code]]
            true_codes = [code for code in present if true_counts[code]]
        if len(true_codes) == 2 and not self.partial.class_order:
            suspects += [code for code in codes if not (parsed.y_true == code).any()]
        return {keys[code]: present[code] for code in suspects}

    def _is_predicted_above_chance(self, code: int) -> bool:
        parsed = self._parsed_as_classes
        is_true = parsed.y_true == code
        return any(
            _compute_overlap_p_value(is_true, y_pred == code) < _SIGNIFICANCE
            for y_pred in parsed.predictions
        )

    @cached_property
    def parsed(self) -> ParsedColumns:
        """The columns, with `suspect_labels` read as missing."""
        if not self.suspect_labels:
            return self._parsed_as_classes
        mapping = self.column_mapping._replace(missing_labels=frozenset(self.suspect_labels))
        return ParsedColumns(self.table, mapping, self.options)

    @property
    def has_all_class_columns(self) -> bool:
        return len(self.models[0].probabilities or ()) > 2

    @property
    def needs_positive_class(self) -> bool:
        """Whether some model has scores, which rank the cases of only one class."""
        return len(self.parsed.numbers) > self.has_all_class_columns

    @cached_property
    def positive_label(self) -> str:
        """The specified or conventional positive class. Neither the first nor the last is safe."""
        if label := self.partial.positive_label:
            return unwrap_cells(label.strip())
        if len(self.partial.class_order) > 2 or (
            self.has_all_class_columns and not self.needs_positive_class
        ):
            return ""
        names, all_keys, code_by_key = self.parsed.classes
        keys = [all_keys[code] for code in self.parsed.present_classes]
        keys = [key for key in keys if key not in MISSING_MARKERS]
        if len(keys) == 1 and keys[0] in NO:
            return _POSITIVE_BY_NEGATIVE.get(keys[0], "1")
        if len(keys) == 1 and keys[0] in YES:
            return names[code_by_key[keys[0]]]
        # Scores need two classes, so beside them a third label is an error; otherwise, a class.
        if (pair := find_binary_pair(keys)) and (self.needs_positive_class or len(keys) == 2):
            return names[code_by_key[pair[0]]]
        return ""

    @cached_property
    def positive(self) -> PositiveClass | None:
        return self.parsed.find_positive_class(self.positive_label) if self.positive_label else None

    @cached_property
    def score_analyses(self) -> dict[int, ScoreAnalysis]:
        """By model index, for the models with a single score."""
        blocks: list[Indices | slice] = [*self.model_blocks] or [slice(None)]
        pairs = [(rows, index) for rows in blocks for index in range(len(self.models))]
        return {
            model_index: self._analyze_scores(index, rows)
            for model_index, (rows, index) in enumerate(pairs)
            if self.positive and self.models[index].scores
        }

    def _analyze_scores(self, index: int, rows: Indices | slice) -> ScoreAnalysis:
        parsed, name = self.parsed, self.models[index].scores or ""
        y_pred, is_valid = parsed.find_predictions(index), parsed.valid_rows
        if y_pred is not None and parsed.missing_codes:
            is_valid = is_valid & ~match_codes(y_pred, parsed.missing_codes)
        if not is_valid.all():
            rows = np.flatnonzero(is_valid) if isinstance(rows, slice) else rows[is_valid[rows]]
        assert self.positive
        numbers, code = parsed.numbers[index], self.positive.code
        scores = numbers.columns[0][rows]
        analysis = ScoreAnalysis(name, scores, parsed.y_true[rows] == code)
        if y_pred is None or not len(scores):
            return analysis
        is_flagged = y_pred[rows] == code
        side = find_threshold_side(scores, is_flagged)
        has_both_labels = is_flagged.any() and not is_flagged.all()
        if (
            numbers.scale == "probability"
            and not is_flagged.all()
            and (side != "high" or not has_both_labels)
            and is_confidence_range(scores, len(parsed.present_classes))
        ):
            return analysis._replace(is_confidence=True, low_is_positive=False)
        is_proven = side and has_both_labels and scores.min() < scores.max()
        return analysis._replace(
            is_predicted_positive=is_flagged,
            is_consistent=side is not None,
            low_is_positive=side == "low" if is_proven else None,
        )

    def get_direction(self, model_index: int) -> bool | None:
        """Return `low_is_positive` as specified or as the labels prove it, or else `None`."""
        specified = self.partial.get_direction(model_index)
        analysis = self.score_analyses.get(model_index)
        return analysis.low_is_positive if specified is None and analysis else specified

    def is_direction_ambiguous(self, model_index: int) -> bool:
        """Whether a score is named for another class, or the usual positive class is another."""
        assert self.positive
        parsed, index = self.parsed, 0 if self.model_blocks else model_index
        keys = {code: parsed.classes.keys[code] for code in parsed.present_classes}
        yes, no = find_binary_pair(list(keys.values())) or ("", "")
        header = f" {' '.join(split_words(self.profiles[self.models[index].scores or ''].header))} "

        def is_named_for(key: str) -> bool:
            synonyms = {yes: [*YES, "pos"], no: [*NO - {"-1"}, "neg"]}.get(key, ())
            phrases = (" ".join(split_words(label)) for label in (key, *synonyms))
            return any(f" {phrase} " in header for phrase in phrases if phrase)

        if header.strip() and any(
            is_named_for(k) for c, k in keys.items() if c != self.positive.code
        ):
            return True
        is_reversed = self.positive.code is not None and keys.get(self.positive.code) == no
        return is_reversed and parsed.numbers[index].scale != "other" and not is_named_for(no)

    @cached_property
    def mapping(self) -> ColumnMapping:
        """The complete mapping."""
        models, analysis = self.models, self.score_analyses
        model_count = len(self.model_blocks) or len(models)
        confidences = [
            index in analysis and analysis[index].is_confidence for index in range(model_count)
        ]
        if self.model_blocks:
            confidences = [all(confidences)]
        return self.parsed.mapping._replace(
            models=tuple(
                m._replace(is_confidence=c) for m, c in zip(models, confidences, strict=True)
            ),
            positive_label=self.positive_label,
            directions=tuple(bool(self.get_direction(index)) for index in range(model_count)),
        )


def _find_outlying_code(keys: list[str]) -> str | None:
    """Return the integer among `keys` that lies far above three or more consecutive others.

    >>> _find_outlying_code(["0", "1", "2", "255"]), _find_outlying_code(["10", "20", "90"])
    ('255', None)
    """
    if len(keys) < 4 or not all(key.isdecimal() and len(key) < 10 for key in keys):
        return None
    *_, previous, last = sorted(keys, key=int)
    return last if int(previous) < len(keys) and int(last) > 2 * int(previous) + 4 else None


def _is_negative_integer(key: str) -> bool:
    return key.startswith("-") and key[1:].isdecimal()


def _compute_overlap_p_value(first: Mask, second: Mask) -> float:
    """Return the chance that independent masks overlap at least this much: Fisher's exact test.

    >>> round(_compute_overlap_p_value(np.arange(8) < 2, np.arange(8) < 1), 3)
    0.25
    """
    total = len(first)
    a, b, overlap = (int(np.count_nonzero(mask)) for mask in (first, second, first & second))
    if overlap * total <= a * b:
        return 1

    def compute_log_binomial(n: int, k: int) -> float:
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    # Above the mean the terms decrease, and those past the first thousand are negligible.
    return sum(
        math.exp(
            compute_log_binomial(a, k)
            + compute_log_binomial(total - a, b - k)
            - compute_log_binomial(total, b)
        )
        for k in range(overlap, min(a, b, overlap + 1000) + 1)
    )
