"""Readers that turn an import folder into a dataset."""
