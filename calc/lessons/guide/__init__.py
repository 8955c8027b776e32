"""The guide to choosing a metric."""
