"""The lesson on the confusion matrix, precision, recall and F1."""
