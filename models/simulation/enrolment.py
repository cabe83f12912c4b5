"""How one simulated student chooses each term's courses, and when they leave."""

from dataclasses import dataclass, field

from data.grading import Status
from data.records import Attempt, StudentRecord
from models.degree.eligibility import UNKNOWN, Eligibility
from models.degree.transcript import Transcript
from models.simulation.terrain import Terrain

_MOST_TRIES, _MOST_COURSES = 3, 8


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
    left: bool = False

    def enrol(self, terrain: Terrain, term: int) -> list[str]:
        """This term's courses: the first on their list that run, and that the rules allow."""
        record = StudentRecord(self.id, programs=self.programs, attempts=tuple(self.attempts))
        transcript = Transcript(terrain.catalog, record)
        offered, credits = terrain.offered[term], terrain.credits
        finishing = transcript.credits_earned >= self.goal
        chosen: list[str] = []
        eligibility, room = Eligibility(transcript, chosen, strict=True), self.load
        for code in self.wishes:
            if (
                code not in offered
                or credits[code] > room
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
        self.left = not self.wishes or (finishing and not chosen)
        return chosen

    def record(self, attempt: Attempt, persists: bool) -> None:
        """A required course is tried again after a setback; an elective only if they persist."""
        self.attempts.append(attempt)
        code = attempt.course
        if attempt.status is not Status.PASSED:
            self.setbacks[code] = self.setbacks.get(code, 0) + 1
            if self.setbacks[code] < _MOST_TRIES and (persists or code in self.required):
                return
        self.wishes.remove(code)
