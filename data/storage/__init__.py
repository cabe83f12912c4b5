"""Queries: the only code that speaks SQL."""
