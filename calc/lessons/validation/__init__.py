"""The lesson on validation and selection bias."""
