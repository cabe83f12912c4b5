"""The rules that come before any score: which courses may be recommended to a student at all."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cached_property

from data.grading import Status
from data.rules import courses_named
from models.degree import reasons
from models.degree.audit import Audit
from models.degree.eligibility import Eligibility
from models.degree.offerings import offerings
from models.degree.transcript import Transcript
from models.search.content import content_of
from models.search.words import stems_of

_SAME_WORDS = 0.5


class Bar(Enum):
    ON_RECORD = auto()
    REGISTERED = auto()
    REPORTED = auto()
    DISMISSED = auto()
    ARRANGED = auto()
    GRADUATE = auto()
    PREREQUISITE = auto()
    NOT_RUNNING = auto()
    SAME_AGAIN = auto()
    OUTGROWN = auto()
    FORFEITS = auto()
    NO_CREDIT = auto()


class Screen:
    """Depends on no trained model, so a stored record gives the same answers at any later time."""

    def __init__(self, transcript: Transcript, term: int, this_term: bool = False) -> None:
        self.transcript, self.term = transcript, term
        self.catalog, record = transcript.catalog, transcript.record
        # A course that is under way cannot yet be a prerequisite in its own term.
        settled = (each for each in record.attempts if each.status is not Status.IN_PROGRESS)
        self.eligibility = Eligibility(transcript.having(settled) if this_term else transcript)
        self.audit = Audit(transcript)
        self.offerings = offerings(self.catalog)
        planned = (each.course for each in record.attempts if each.status is Status.PLANNED)
        self._personal = {
            twin: bar
            for bar, codes in (
                (Bar.DISMISSED, record.profile.dismissed),
                (Bar.REPORTED, record.profile.self_reported),
                (Bar.REGISTERED, planned),
                (Bar.ON_RECORD, transcript.taken),
            )
            for code in codes
            for twin in self.catalog.twins(code)
        }
        self.named = self.audit.named
        slots = (slot for each in self.audit.programs for slot in each.wanted)
        selectors = (x for slot in slots for x in (slot.course, *slot.selectors) if x)
        self._selected = list(map(self.catalog.select, selectors))
        taken = filter(None, map(self.catalog.find, sorted(transcript.taken)))
        self._titles = {x.title.casefold(): x.code for x in taken if not x.rules.repeatable}

    def _same_as_taken(self, code: str) -> str | None:
        """A course on the record with this title and much the same description: a renumbering or
        a cross-listing that the catalogue does not state."""
        title = self.catalog.courses[code].title
        if not title or (taken := self._titles.get(title.casefold())) is None:
            return None
        new, old = (stems_of(content_of(self.catalog.description(x))) for x in (code, taken))
        return taken if len(new & old) >= _SAME_WORDS * len(new | old) else None

    @cached_property
    def _outgrown(self) -> dict[str, str]:
        """Lower-level courses on the way to one that is taken, each with that course."""
        courses, found = self.catalog.courses, dict[str, str]()
        for taken in sorted(self.transcript.taken & courses.keys()):
            waiting, seen = [taken], {taken}
            while waiting:
                later = courses[waiting.pop()]
                for code in courses_named(later.rules.prerequisite):
                    earlier = courses.get(code)
                    if earlier and code not in seen and earlier.subject == later.subject:
                        seen.add(code)
                        waiting.append(code)
                        if (earlier.level or 0) < (courses[taken].level or 0):
                            found.setdefault(code, taken)
        return found

    @cached_property
    def _forfeits(self) -> dict[str, str]:
        """Courses after which a required one would earn no credit, each with that one."""
        required = filter(None, map(self.catalog.find, self.audit.required))
        return {
            twin: course.code
            for course in required
            for code in course.rules.excludes
            for twin in self.catalog.twins(code)
        }

    def bar(self, code: str, any_term: bool = False) -> Bar | None:
        course, named = self.catalog.courses[code], code in self.named
        if code in self._personal:
            return self._personal[code]
        if course.rules.shell and not named:
            return Bar.ARRANGED
        if self.catalog.is_graduate(code) and not (self.transcript.graduate or named):
            return Bar.GRADUATE
        if not (any_term or self.offerings.runs(code, self.term)):
            return Bar.NOT_RUNNING
        if not self.eligibility.verdict(code):
            return Bar.PREREQUISITE
        if self.transcript.excluded_by(code):
            return Bar.ON_RECORD
        if code in self._forfeits and not named:
            return Bar.FORFEITS
        if not named and self._same_as_taken(code):
            return Bar.SAME_AGAIN
        if code in self._outgrown and not named:
            return Bar.OUTGROWN
        return None if named or self.catalog.credits(code) else Bar.NO_CREDIT

    def open(self, codes: Iterable[str]) -> list[str]:
        """Those that no rule closes, with one code for each cross-listed course."""
        spellings: dict[str, list[str]] = {}
        for code in codes:
            if self.bar(code) is None:
                spellings.setdefault(self.catalog.canonical(code), []).append(code)
        return [
            max(twins, key=self._familiarity) if twins[1:] else twins[0]
            for twins in spellings.values()
        ]

    def _familiarity(self, code: str) -> tuple[float, bool]:
        """Best is the code that the student's degree uses, and then the course's main one."""
        sizes = [len(codes) for codes in self._selected if code in codes]
        return -min(sizes, default=float("inf")), self.catalog.canonical(code) == code

    def why_closed(self, code: str) -> str | None:
        bar = self.bar(code)
        if bar is Bar.ON_RECORD:
            said = reasons.bar(Eligibility(self.transcript), code)
            return said or f"{code} is already on your record."
        if bar is Bar.NOT_RUNNING:
            term, usual = self.catalog.calendar.label(self.term), self.offerings.in_words(code)
            absent = f"{code} is not expected in {term}{f': it {usual}' if usual else ''}."
            if self.eligibility.verdict(code):
                return absent
            return f"{absent} {reasons.explain(self.eligibility, code).sentence}"
        if bar is Bar.PREREQUISITE:
            return reasons.explain(self.eligibility, code).sentence
        if bar is Bar.SAME_AGAIN:
            taken = self._same_as_taken(code)
            return f"{code} looks like the same course as {taken}, which is on your record."
        if bar is Bar.OUTGROWN:
            return f"You are past {code}: it leads to {self._outgrown[code]}, which you have taken."
        if bar is Bar.FORFEITS:
            return f"After {code} you get no credit for {self._forfeits[code]}, which you need."
        return bar and _SENTENCES[bar].format(code)


_SENTENCES = {
    Bar.REGISTERED: "You are already registered for {}.",
    Bar.REPORTED: "You told me that you have taken {}.",
    Bar.DISMISSED: "You told me that {} is not for you.",
    Bar.ARRANGED: "{} is arranged with an instructor, so it is not one that I can recommend.",
    Bar.GRADUATE: "{} is a graduate course.",
    Bar.NO_CREDIT: "{} earns no credit.",
}
