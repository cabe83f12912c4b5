"""Finds in a message, by rule, the things that it names: courses, people, terms and topics."""
