"""Renders exercises for the page, for printing and for Moodle."""
