"""Computes a `Report` from a `Dataset` and options. It knows no file, column or form field."""
