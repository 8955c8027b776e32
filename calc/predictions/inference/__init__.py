"""`infer_mapping`: completes a partial `ColumnMapping` from the table, or raises a question."""
