"""How one simulated student chooses each term's courses, and when they leave."""

from dataclasses import dataclass, field

from data.grading import Status
from data.records import Attempt, StudentRecord
from models.degree.eligibility import UNKNOWN, Eligibility
from models.degree.transcript import Transcript
from models.simulation.terrain import Terrain

_MOST_TRIES, _MOST_COURSES, _MOST_IDLE_TERMS = 3, 8, 3


@dataclass(eq=False)
class Student:
    number: int
    id: str
    programs: tuple[str, ...]
    entry: int
    load: float
    """The most credits that they take in a term."""
    goal: float
    """The credits at which they graduate."""
    wishes: list[str]
    required: set[str]
    attempts: list[Attempt] = field(default_factory=list)
    setbacks: dict[str, int] = field(default_factory=dict)
    idle_terms: int = 0
    left: bool = False

    def enrol(self, terrain: Terrain, term: int) -> list[str]:
        """This term's courses: the first on their list that run, and that the rules allow."""
        record = StudentRecord(self.id, programs=self.programs, attempts=tuple(self.attempts))
        transcript = Transcript(terrain.catalog, record)
        offered, credits = terrain.offered[term], terrain.credits
        finishing = transcript.credits_earned >= self.goal
        # Nobody reaches more than a year ahead of themselves, unless nothing else is open.
        reach = 1 + 4 * transcript.credits_earned / self.goal + 2 * self.idle_terms
        chosen: list[str] = []
        eligibility, room = Eligibility(transcript, chosen, strict=True), self.load
        for code in self.wishes:
            if (
                code not in offered
                or credits[code] > room
                or terrain.year[code] > reach
                or (finishing and code not in self.required)
            ):
                continue
            # What needs a person's say-so is taken as granted.
            if eligibility.verdict(code) < UNKNOWN or transcript.excluded_by(code):
                continue
            chosen.append(code)
            room -= credits[code]
            if room < 2 or len(chosen) == _MOST_COURSES:
                break
            if code in terrain.corequisites:
                eligibility = Eligibility(transcript, chosen, strict=True)
        # What is left may run only in another season, or in alternate years.
        self.idle_terms = 0 if chosen else self.idle_terms + 1
        done = finishing and self.required.isdisjoint(self.wishes)
        self.left = done or self.idle_terms > _MOST_IDLE_TERMS
        return chosen

    def record(self, terrain: Terrain, attempt: Attempt, persists: bool) -> None:
        """A required course is tried again after a setback; an elective only if they persist."""
        self.attempts.append(attempt)
        code = attempt.course
        too_low = any(
            later in self.required and later in self.wishes and (attempt.points or 0) < needed
            for needed, later in terrain.minimum_points.get(code, ())
        )
        if too_low or attempt.status is not Status.PASSED:
            self.setbacks[code] = self.setbacks.get(code, 0) + 1
            if self.setbacks[code] < _MOST_TRIES and (persists or code in self.required):
                return
        self.wishes.remove(code)
