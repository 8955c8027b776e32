"""`load_dataset`: converts a `Table` and a complete `ColumnMapping` to a `Dataset`."""
