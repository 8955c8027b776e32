"""The page that solves a problem from whatever data its statement gives."""
