"""Markup, forms, controls and layout that at least two features use."""
