"""Records that might come to be, and the grades that would reach a GPA."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from data.dataset import make_attempt
from data.grading import GradeScale, Status
from models.degree.transcript import Transcript


def extreme_grade(scale: GradeScale, best: bool) -> str:
    return scale.read(scale.label(scale.bounds[best]))


def supposing(transcript: Transcript, grades: Mapping[str, str | None]) -> Transcript:
    """A course in progress ends with its grade, or is dropped for None. Any other is taken next
    term, which for one already on the record is a retake."""
    catalog, attempts = transcript.catalog, list(transcript.attempts)
    for code, grade in grades.items():
        twins = catalog.twins(code)
        current = [x for x in attempts if x.status is Status.IN_PROGRESS and x.course in twins]
        if current:
            attempts.remove(old := current[0])
            new = make_attempt(catalog, old.course, old.term, grade, old.credits)
        else:
            credits = next((x.credits for x in reversed(attempts) if x.course in twins), None)
            new = make_attempt(catalog, code, catalog.calendar.next, grade, credits)
        attempts += [] if grade is None else [new]
    return transcript.having(attempts)


@dataclass(frozen=True)
class Target:
    credits: float
    """The graded credits of the term in question: those in progress, or else a full next term."""
    average: float
    """The mean of grade points needed over them. It may lie beyond either end of the scale."""
    best_gpa: float
    """With the top grade in all of them."""
    further_credits: float | None
    """At the top grade, how many in all would reach the target; None if no number would."""
    over_degree: float | None
    """The mean needed over all the credits left in the degree."""


def target(transcript: Transcript, gpa: float) -> Target:
    # Grading the current courses first lets a retake push out the grade that it replaces.
    top = transcript.catalog.institution.grades.bounds[1]
    current = [x for x in transcript.attempts if x.status is Status.IN_PROGRESS]
    graded = [replace(x, points=top, status=Status.PASSED) for x in current]
    then = transcript.having([*(x for x in transcript.attempts if x not in current), *graded])
    kept = [x for x in then.graded if x not in graded]
    weight, points = sum(x.credits for x in kept), sum((x.points or 0) * x.credits for x in kept)
    limits = transcript.catalog.institution.credits_per_term
    credits = sum(x.credits for x in current) or (limits.min + limits.max) / 2
    deficit = gpa * weight - points
    degree = max((program.credits or 0 for program in transcript.programs), default=0)
    left = degree - transcript.credits_earned
    return Target(
        credits=credits,
        average=gpa + deficit / credits,
        best_gpa=(points + top * credits) / (weight + credits),
        further_credits=max(0.0, deficit / (top - gpa)) if gpa < top else None,
        over_degree=gpa + deficit / left if left > credits else None,
    )


def grade_reaching(scale: GradeScale, points: float) -> str | None:
    """The lowest grade that is worth at least this much."""
    if points > scale.bounds[1] + 1e-9:
        return None
    if scale.range:
        return scale.label(math.ceil(round(10 * points, 6)) / 10)
    return scale.label(min(value for value in scale.letters.values() if value >= points - 1e-9))
