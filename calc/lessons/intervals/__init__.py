"""The lesson on confidence intervals."""
