"""Exercises: their model, topics, grading, rendering and calculators."""
