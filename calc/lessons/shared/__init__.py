"""Controls and code snippets that several lessons use."""
