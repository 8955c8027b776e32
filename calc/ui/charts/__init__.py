"""SVG charts that at least two features use."""
