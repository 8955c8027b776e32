"""The lesson on diagnostic tests."""
