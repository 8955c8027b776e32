"""Spanish numbers as input and output, plurals, and the errors that readers see."""
