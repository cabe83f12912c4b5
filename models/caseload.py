"""Reasons for an advisor to get in touch with a student. Each is a rule that can be checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Literal

from data.grading import Status
from data.prose.wording import listed
from models.complexity.warnings import LmsWarning
from models.degree.audit import Audit
from models.degree.bottlenecks import waiting_on
from models.degree.transcript import Transcript, average
from models.degree.wording import count

Kind = Literal["low GPA", "falling GPA", "gateway course", "off track", "LMS warning", "no program"]

_FALL = 0.125
"""Of the whole scale: half a point out of four."""
_GATEWAY_UNLOCKS = 3
_WARNINGS_QUOTED = 3


@dataclass(frozen=True)
class Concern:
    kind: Kind
    text: str
    weight: int
    """1 to watch, 2 to raise, 3 to raise soon."""


def term_averages(transcript: Transcript) -> dict[int, float]:
    """Of the terms with at least two grades: one grade alone is no trend."""
    graded = (each for each in transcript.attempts if each.term and each.points is not None)
    terms = ((term, list(group)) for term, group in groupby(graded, lambda each: each.term or 0))
    means = {term: average(attempts) for term, attempts in terms if len(attempts) > 1}
    return {term: mean for term, mean in means.items() if mean is not None}


def _grades(transcript: Transcript) -> Iterator[Concern]:
    catalog, gpa = transcript.catalog, transcript.gpa
    scale = catalog.institution.grades
    floor = max([scale.pass_points, *(program.min_gpa or 0 for program in transcript.programs)])
    if gpa is not None and round(gpa, 2) < floor:
        yield Concern("low GPA", f"The GPA is {gpa:.2f}, below the {floor:g} needed.", 3)
    if terms := term_averages(transcript):
        term, latest = max(terms.items())
        before = average(each for each in transcript.attempts if (each.term or 0) < term)
        fall = 0 if before is None else (before - latest) / (scale.bounds[1] - scale.bounds[0])
        if fall >= _FALL:
            text = f"{latest:.2f} in {catalog.calendar.label(term)}, down from {before:.2f}."
            yield Concern("falling GPA", text, 3 if fall >= 2 * _FALL else 2)


def _gateways(audit: Audit) -> Iterator[Concern]:
    transcript, catalog = audit.transcript, audit.transcript.catalog
    failures = {
        catalog.canonical(each.course): each
        for each in transcript.attempts
        if each.status is Status.FAILED
        and each.course not in transcript.passed
        and each.course not in transcript.waived
    }
    if any(attempt.course in transcript.pending for attempt in failures.values()):
        # The audit takes it that a course in progress will be passed.
        audit = Audit(transcript.having(x for x in transcript.attempts if x.grade != ""))
    for attempt in failures.values():
        code, later = attempt.course, catalog.unlocks.get(attempt.course, [])
        required = any(twin in audit.required for twin in catalog.twins(code))
        # With a program declared, only what it still requires is held up.
        waiting = [each for each in later if each in audit.required]
        if required or waiting or (not audit.programs and len(later) >= _GATEWAY_UNLOCKS):
            leads = f"leads to {listed((waiting or later)[:_GATEWAY_UNLOCKS], 'and')}"
            why = "the program requires" if required else leads
            retaking = code in transcript.pending
            now = "Retaking it now" if retaking else "Not retaken"
            text = f"Failed {code} ({attempt.grade}), which {why}. {now}."
            yield Concern("gateway course", text, 1 if retaking else 3 if required else 2)


def _pace(audit: Audit) -> Iterator[Concern]:
    transcript, catalog = audit.transcript, audit.transcript.catalog
    limits, calendar = catalog.institution.credits_per_term, catalog.calendar
    if blocked := [x.name for each in audit.programs for x in each.requirements if x.blocked]:
        yield Concern("off track", f"No open course can complete {listed(blocked, 'and')}.", 3)
    total = max((each.program.credits or 0 for each in audit.programs), default=0)
    attended = {each.term for each in transcript.attempts if each.status is not Status.CREDIT}
    used = sum(
        term <= calendar.current and calendar.season(term) not in calendar.optional
        for term in attended
        if term
    )
    if not (total and used and limits.max):
        return
    usual = ceil(2 * total / (limits.min + limits.max))
    credits = max(each.credits_left for each in audit.programs)
    chains = [[code, *later] for code, later in waiting_on(transcript, audit.required).items()]
    chain, by_credits = max(chains, key=len, default=[]), ceil(credits / limits.max)
    needed = max(by_credits, len(chain))
    if needed and (late := used + needed - usual) > 0:
        cause = f"{count(credits, 'credit')} to go" if by_credits >= len(chain) else None
        cause = cause or f"{', then '.join(chain)} still to take"
        text = f"At best {count(late, 'term')} beyond the usual {usual}, with {cause}."
        yield Concern("off track", text, 3 if late > 1 else 2)


def _undeclared(transcript: Transcript) -> Iterator[Concern]:
    catalog = transcript.catalog
    expected_by = catalog.institution.standing.get("junior", 60)
    if (
        catalog.programs
        and not transcript.record.programs
        and transcript.credits_earned >= expected_by
    ):
        yield Concern("no program", f"Undeclared with {transcript.credits_earned:g} credits.", 1)


def _activity(warnings: Sequence[LmsWarning]) -> Iterator[Concern]:
    if warnings:
        texts = [warning.text for warning in warnings[:_WARNINGS_QUOTED]]
        if more := len(warnings) - len(texts):
            texts.append(f"The record has {more} more.")
        courses = len({warning.course for warning in warnings})
        yield Concern("LMS warning", " ".join(texts), 3 if courses > 1 else 2)


def concerns(audit: Audit, warnings: Sequence[LmsWarning] = ()) -> list[Concern]:
    """The weightiest first. A student who has completed their programs has none."""
    if audit.programs and audit.complete:
        return []
    transcript = audit.transcript
    found = [*_grades(transcript), *_gateways(audit), *_pace(audit), *_undeclared(transcript)]
    return sorted([*found, *_activity(warnings)], key=lambda concern: -concern.weight)
