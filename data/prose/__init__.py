"""Reads English catalogue prose into rule trees."""
