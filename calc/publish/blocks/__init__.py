"""Generated content for the pages' Markdown, and the extension that inserts it."""
