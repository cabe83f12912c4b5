"""Measurements against baselines, each in one run."""
