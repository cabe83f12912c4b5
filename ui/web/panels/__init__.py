"""One module for each part of a page."""
