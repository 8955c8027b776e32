"""Parses a confusion matrix as other programs print it. Imported only when one is pasted."""
