"""The site build. Nothing here is sent to the browser or goes into the wheel."""
