"""Mathematics on the standard library: no HTML, no I/O and no NumPy."""
