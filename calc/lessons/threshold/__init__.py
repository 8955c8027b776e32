"""The lesson on thresholds and costs."""
