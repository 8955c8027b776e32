"""The lesson on ROC and precision-recall curves."""
