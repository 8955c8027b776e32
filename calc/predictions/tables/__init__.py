"""Readers that turn bytes or arrays into a `Table` of `TextColumn` and `NumberColumn`."""
