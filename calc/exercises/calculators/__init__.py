"""The calculators that present, check and export exercises."""
