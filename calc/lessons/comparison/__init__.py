"""The lesson on comparing two models."""
