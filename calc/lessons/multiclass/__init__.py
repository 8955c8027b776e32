"""The lesson on multiclass metrics."""
