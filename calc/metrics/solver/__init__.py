"""Reconstruction of a binary confusion matrix from any of its counts and rates."""
