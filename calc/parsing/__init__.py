"""Parsers for pasted matrices and score tables, with delimiters and header vocabulary."""
