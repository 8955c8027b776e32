"""Classification metrics for the browser, the site build and the command line."""
