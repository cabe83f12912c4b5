"""Decides whether the model's sentence says the same as the tool's."""

import re

_LONGEST_LEAD = 32


def lead_of(summary: str) -> str:
    lead = re.split(r"(?<=[.!?]) (?=[A-Z])", summary)[0]
    return lead if len(lead.split()) <= _LONGEST_LEAD else ""


def says_the_same(proposed: str, source: str) -> bool:
    return proposed == source
