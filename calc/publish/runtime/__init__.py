"""Builds the Python runtime that the browser downloads. See docs/dev/runtime.md."""
