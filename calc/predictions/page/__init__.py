"""The form and state of /predicciones/."""
