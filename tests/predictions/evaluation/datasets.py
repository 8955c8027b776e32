"""Datasets for the evaluation's tests, and their results by key."""

import numpy as np
from scipy.special import softmax

from calc.predictions.dataset import Dataset, Groups, ModelPredictions, Units
from calc.predictions.evaluation.report import EvaluationOptions, evaluate_dataset


def _to_floats(values):
    return None if values is None else np.asarray(values, np.float64)


def build_binary(y_true, *scores, weights=None, scale="probability", low_is_positive=False):
    models = tuple(
        ModelPredictions("m", None, _to_floats(each), scale, None, low_is_positive)
        for each in scores
    )
    return Dataset(("no", "sí"), True, np.asarray(y_true, np.uint8), models, _to_floats(weights))


def build_from_classes(positives, negatives, **keywords):
    return build_binary(
        [1] * len(positives) + [0] * len(negatives), [*positives, *negatives], **keywords
    )


def build_multiclass(y_true, probabilities, weights=None):
    """`probabilities` has a row for each case, as in scikit-learn."""
    columns = _to_floats(probabilities).T
    model = ModelPredictions("m", columns.argmax(0).astype(np.uint8), None, "probability", columns)
    classes = tuple(f"c{code}" for code in range(len(columns)))
    return Dataset(classes, False, np.asarray(y_true, np.uint8), (model,), _to_floats(weights))


def _add_labels_and_groups(dataset, rng):
    """Add a model that has only labels, and three groups."""
    size, class_count = dataset.row_count, len(dataset.classes)
    labels = np.where(rng.random(size) < 0.5, dataset.y_true, rng.integers(class_count, size=size))
    return dataset._replace(
        models=(*dataset.models, ModelPredictions("labels", labels.astype(np.uint8))),
        groups=Groups("g", ("x", "y", "z"), rng.integers(3, size=size, dtype=np.uint8)),
    )


def generate_binary(seed, size=120, score_count=2):
    """Return models with tied probabilities, one more with labels, and groups."""
    rng = np.random.default_rng(seed)
    y_true = rng.random(size) < 0.4
    scores = rng.beta(2 + y_true, 3 - y_true, (score_count, size)).round(2) * 0.98 + 0.01
    return _add_labels_and_groups(build_binary(y_true, *scores), rng)


def generate_multiclass(seed, size=120, class_count=3):
    rng = np.random.default_rng(seed)
    y_true = rng.integers(class_count, size=size)
    probabilities = softmax(rng.normal(1.5 * np.eye(class_count)[y_true]), axis=1)
    return _add_labels_and_groups(build_multiclass(y_true, probabilities), rng)


def add_units(dataset, identifiers):
    values, codes = np.unique(identifiers, return_inverse=True)
    return dataset._replace(units=Units("id", codes, len(values)))


def evaluate(dataset, **options):
    return evaluate_dataset(dataset, EvaluationOptions(**options))


def flatten(report):
    return {key: value for result in report.iterate_results() for key, value in result.flatten()}


def compute_values(dataset, **options):
    """Return every value of the report, by its key in JSON."""
    return flatten(evaluate(dataset, **options))


def compute_estimates(dataset, **options):
    """Return the (value, interval) of each metric of model A that has an interval, by id."""
    results = evaluate(dataset, **options).models[0].list_results()
    return {r.metric.id: r.estimate[:2] for r in results if r.estimate.interval is not None}
