"""The lesson on prevalence and predictive values."""
