"""The lesson on agreement between two raters."""
