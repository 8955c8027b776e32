"""Random problems for the solver, from definitions that share no code with it."""

from fractions import Fraction

from calc.metrics.solver.quantities import Datum


def compute_quantities(tp, fp, fn, tn):
    """Return every count and every finite rate of the table."""
    positives, negatives, total = tp + fn, fp + tn, tp + fp + fn + tn
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "positives": positives}
    counts |= {"negatives": negatives, "predicted_positives": tp + fp}
    counts |= {"predicted_negatives": fn + tn, "total": total}
    counts |= {"correct": tp + tn, "errors": fp + fn}
    quotients = {
        "recall": (tp, positives),
        "specificity": (tn, negatives),
        "precision": (tp, tp + fp),
        "npv": (tn, fn + tn),
        "accuracy": (tp + tn, total),
        "error_rate": (fp + fn, total),
        "prevalence": (positives, total),
        "f1": (2 * tp, 2 * tp + fp + fn),
        "fpr": (fp, negatives),
        "fnr": (fn, positives),
        "false_discovery_rate": (fp, tp + fp),
        "false_omission_rate": (fn, fn + tn),
        "predicted_positive_rate": (tp + fp, total),
        "predicted_negative_rate": (fn + tn, total),
        "negative_share": (negatives, total),
        **{f"{cell}_share": (counts[cell], total) for cell in ("tp", "fp", "fn", "tn")},
        "lr_positive": (tp * negatives, fp * positives),
        "lr_negative": (fn * negatives, tn * positives),
    }
    rates = {key: Fraction(*pair) for key, pair in quotients.items() if pair[1]}
    return {key: Fraction(count) for key, count in counts.items()} | rates


def sample_data(rng, table, datum_count, *, with_ratios=True):
    """Return `datum_count` true statements about `table`."""
    values = compute_quantities(*table)
    keys = [key for key in values if with_ratios or not key.startswith("lr_")]
    return tuple(Datum(key, values[key]) for key in rng.sample(keys, datum_count))


def build_data(**texts):
    return tuple(Datum(key, Fraction(text)) for key, text in texts.items())
