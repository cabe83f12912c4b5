"""What a posting states about the job and who may hold it. Unstated is None, never a guess."""

import re
from collections.abc import Sequence
from typing import Literal

from data.courses import Opportunity
from models.internships.passages import Passage
from models.internships.vocabulary import cue, folded

DegreeLevel = Literal["bachelor", "master", "doctoral"]
Setting = Literal["remote", "hybrid", "on_site"]
CompanySize = Literal["small", "medium", "large"]

DEGREE_LEVELS: tuple[DegreeLevel, ...] = ("bachelor", "master", "doctoral")
SETTINGS: tuple[Setting, ...] = ("hybrid", "on_site", "remote")
COMPANY_SIZES: tuple[CompanySize, ...] = ("small", "medium", "large")

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\b(?:(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})(?:,? \d{{4}})?|\d{{4}}-\d\d-\d\d"
    r"|\d{1,2}/\d{1,2}/\d{2,4})\b"
)
_GPA = re.compile(r"(?<![\d./])([23]\.\d{1,2})(?!\d)")
_STATED_PLACE = re.compile(r"^(?:work |job )?locations?:\s*(\S.{0,79})$", re.I | re.M)


def lowest_degree(title: str, passages: Sequence[Passage]) -> DegreeLevel | None:
    """The lowest degree whose students may apply. Any opening for undergraduates counts."""
    if named := _levels(folded(title)):
        return named[0]
    found: set[DegreeLevel] = set()
    for passage in passages:
        plain = folded(passage.text)
        levels = _levels(plain)
        if "bachelor" in levels:
            return "bachelor"
        required = levels and (
            passage.section == "qualifications" or cue("enrolment").search(plain)
        )
        if required and passage.section != "other" and not cue("optional").search(plain):
            found.update(levels)
    return min(found, key=DEGREE_LEVELS.index, default=None)


def _levels(plain: str) -> list[DegreeLevel]:
    return [level for level in DEGREE_LEVELS if cue(level).search(plain)]


def minimum_gpa(passages: Sequence[Passage]) -> float | None:
    """On a four-point scale, where the posting requires one."""
    stated = [
        float(value)
        for passage in passages
        if "GPA" in passage.text or "grade point" in passage.text
        if not cue("optional").search(passage.text.lower())
        for value in _GPA.findall(passage.text)
    ]
    return min(stated, default=None)


def setting(opportunity: Opportunity, plain: str) -> Setting | None:
    heading = folded(f"{opportunity.location} {opportunity.title}")
    if "hybrid" in opportunity.location.lower():
        return "hybrid"
    if re.search(r"\b(remote(?! sensing)|virtual(?! reality))\b", heading):
        return "remote"
    return next((name for name in SETTINGS if cue(name).search(plain)), None)


def company_size(plain: str) -> CompanySize | None:
    """Small is under 50 people and large is 1,000 or more."""
    if found := cue("headcount").search(plain):
        people = int((found["before"] or found["after"]).replace(",", "")[:9])
        return "small" if people < 50 else "medium" if people < 1000 else "large"
    return next((size for size in ("large", "small") if cue(size).search(plain)), None)


def place(opportunity: Opportunity) -> str:
    stated = None if opportunity.location else _STATED_PLACE.search(opportunity.text)
    return stated[1] if stated else opportunity.location


def stated_deadline(plain: str) -> str | None:
    """As worded: a date in running text may lack its year, or belong to another intake."""
    for found in cue("deadline").finditer(plain):
        if day := _DATE.search(plain[found.end() : found.end() + 60]):
            return day[0].capitalize()
    return None
