"""Typed tools, the only door to advice, and the operations that staff run."""
