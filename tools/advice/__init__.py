"""One declared tool a module."""
