"""Declared tools that pages and the API call, and that chat does not."""
