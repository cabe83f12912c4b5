"""Structured descriptions written by the local language model, or filled from the data."""
