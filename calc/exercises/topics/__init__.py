"""One module per topic in `catalog.TOPICS`, imported on demand."""
