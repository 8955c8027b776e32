"""The report on the reader's predictions, as text for any destination and as HTML."""
