"""The `metricas` command. Nothing here is sent to the browser."""
