"""Evaluation of a table of predictions. The only package that imports NumPy."""
