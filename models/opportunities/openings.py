"""Which opportunities are still open to a student."""

import re
from datetime import date
from functools import lru_cache

from data.catalog import Catalog
from data.courses import Opportunity
from data.records import StudentRecord

_LAST_MONTH = {"spring": 5, "summer": 8, "fall": 12, "autumn": 12, "winter": 12}
_YEAR = re.compile(r"\b20\d\d\b")
_SEASON = re.compile(rf"\b(?:{'|'.join(_LAST_MONTH)})\b")


@lru_cache(maxsize=2)
def past_season(catalog: Catalog, today: date) -> dict[str, str]:
    """A caution for each listing with no deadline whose title names a season that is over."""
    found = {}
    for each in catalog.opportunities.values():
        years, seasons = _YEAR.findall(each.title), _SEASON.findall(each.title.casefold())
        # A year in a club's name is no date.
        if years and not each.deadline and (seasons or each.kind != "activity"):
            end = int(max(years)), max(map(_LAST_MONTH.__getitem__, seasons), default=12)
            if end < (today.year, today.month):
                found[each.id] = f"Its title dates it to {end[0]}, so check that it runs again."
    return found


def why_closed(opportunity: Opportunity, record: StudentRecord, today: date) -> str | None:
    """A sentence for the student, or None where it is open."""
    if any(each.opportunity == opportunity.id for each in record.participations):
        return "You have already taken part in it."
    if opportunity.id in record.profile.dismissed:
        return "You said that it is not for you."
    if opportunity.deadline and opportunity.deadline < today:
        return f"Its deadline passed on {opportunity.deadline:%Y-%m-%d}."
    return None
