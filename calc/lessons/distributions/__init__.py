"""The lesson on two normal distributions and a threshold."""
