"""Held-out comparisons of every method."""
