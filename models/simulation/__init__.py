"""Seeded, simulated cohorts for any catalogue."""
