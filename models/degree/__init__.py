"""Degree rules: the transcript, eligibility, the audit and the planner."""
