"""Which courses a student is likely to want next, and the final order of a list."""
