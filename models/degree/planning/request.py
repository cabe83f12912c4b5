"""What a student asks of a plan, and what comes of it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from data.programs import Program
from models.degree.review import credit_limit
from models.degree.transcript import Transcript

Terms = dict[int, list[str]]

_PART_TIME_SHARE = 0.75
"""Of the full-time minimum."""
_SPARE_TERMS = 14
"""Room for chains of prerequisites, beyond the terms that the credits alone would fill."""
_MOST_TERMS = 60


@dataclass(frozen=True)
class Request:
    programs: tuple[Program, ...]
    max_credits: float | None = None
    part_time: bool = False
    seasons: tuple[str, ...] = ()
    """The optional seasons that may be used."""
    terms_off: frozenset[int] = frozenset()
    pinned: Mapping[str, int | None] = field(default_factory=dict)
    """Courses that must be in the plan, each in that term or in any."""
    excluded: frozenset[str] = frozenset()
    failing: Mapping[str, int] = field(default_factory=dict)
    """Courses supposed to be failed in a term, which can be passed only after it."""
    graduate_by: int | None = None
    seconds: float = 20.0
    """How long to search for the earliest graduation."""

    def own_limit(self, transcript: Transcript) -> float | None:
        if self.max_credits is None and self.part_time:
            limits = transcript.catalog.institution.credits_per_term
            return math.ceil(_PART_TIME_SHARE * limits.min or limits.max / 2)
        return self.max_credits

    def minimum(self, transcript: Transcript) -> float:
        """The credits to which each regular term but the last is filled, to stay full-time."""
        institution, own = transcript.catalog.institution, self.own_limit(transcript)
        limits = institution.credits_per_term
        stated = "min" in limits.model_fields_set
        whole_degree = any(program.credits for program in self.programs)
        full_time = not self.part_time and min(limits.max, own or limits.max) >= limits.min
        return limits.min if full_time and (stated or whole_degree) else 0

    def limit(self, transcript: Transcript, term: int) -> float:
        allowed = credit_limit(transcript, term)
        return 0 if term in self.terms_off else min(allowed, self.own_limit(transcript) or allowed)

    def terms(self, transcript: Transcript) -> list[int]:
        """Every term that a plan might reach, those off included."""
        calendar = transcript.catalog.calendar
        credits = max((program.credits or 0 for program in self.programs), default=0)
        usual = transcript.catalog.institution.credits_per_term.max
        pace = max(1.0, min(usual, self.own_limit(transcript) or usual))
        regular = math.ceil(max(0, credits - transcript.credits_earned) / pace) + _SPARE_TERMS
        pins = {term for term in self.pinned.values() if term is not None}
        terms = [calendar.after(calendar.current, self.seasons)]
        while len(terms) < _MOST_TERMS and (regular > 0 or terms[-1] < max(pins, default=0)):
            terms.append(calendar.after(terms[-1], self.seasons))
            optional = calendar.season(terms[-1]) in calendar.optional
            regular -= not optional and terms[-1] not in self.terms_off
        return sorted({*terms, *pins})


@dataclass
class Outcome:
    terms: Terms | None
    """Every term up to the last that has a course; None where the request cannot be met."""
    timed_out: bool = False
    """The search stopped before it had ruled out an earlier graduation."""
    conflicts: list[str] = field(default_factory=list)
    """What cannot all hold together, each a noun phrase."""
    reasons: list[str] = field(default_factory=list)
    """Sentences on the conflicts, or on requirements that the plan had to leave out."""
    earliest: int | None = None
    """The earliest graduation, where the one asked for is too soon."""
