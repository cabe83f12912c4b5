"""Which opportunities are still open to a student."""

from datetime import date

from data.courses import Opportunity
from data.records import StudentRecord


def why_closed(opportunity: Opportunity, record: StudentRecord, today: date) -> str | None:
    """A sentence for the student, or None where it is open."""
    if any(each.opportunity == opportunity.id for each in record.participations):
        return "You have already taken part in it."
    if opportunity.id in record.profile.dismissed:
        return "You said that it is not for you."
    if opportunity.deadline and opportunity.deadline < today:
        return f"Its deadline passed on {opportunity.deadline:%Y-%m-%d}."
    return None
