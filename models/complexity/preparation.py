"""How a student's grades in a course's prerequisites compare with the usual ones."""

from dataclasses import dataclass
from typing import Literal

from data.rules import courses_named
from models.complexity.next_level import Progression
from models.complexity.rater import ComplexityRater

Readiness = Literal["strong", "typical", "weak", "incomplete", "unknown", "taken"]

_CLEAR_LEAD = 0.04
"""As a share of the grade scale: half the step from B+ to A-."""
_CLEAR_LAG = 0.12


@dataclass(frozen=True)
class Preparation:
    readiness: Readiness
    text: str


def preparation(code: str, progression: Progression, rater: ComplexityRater) -> Preparation:
    """From the prerequisites on the record or, where there are none, its courses in the subject."""
    catalog, transcript = progression.catalog, progression.transcript
    course, scale = catalog.courses[code], catalog.institution.grades
    if code in transcript.passed:
        return Preparation("taken", f"You have already passed {code}.")
    needed = courses_named(course.rules.prerequisite)
    passes = [transcript.passed[each].attempt for each in needed if each in transcript.passed]
    graded = [each for each in dict.fromkeys(passes) if each.points is not None]
    if not needed:
        courses = catalog.courses
        graded = [
            each for each in transcript.graded if courses[each.course].subject == course.subject
        ][-3:]
    facts, leads = [], []
    for attempt in graded:
        usual = rater.rating(attempt.course).outcome
        facts.append(f"{attempt.grade} in {attempt.course}")
        if usual and usual.source != "lms" and attempt.points is not None:
            facts[-1] += f" (usual: {scale.label(usual.mean)})"
            leads.append((attempt.points - usual.mean) / (scale.bounds[1] - scale.bounds[0]))
    pending = (transcript.pending.get(each) for each in needed if each not in transcript.passed)
    for each in dict.fromkeys(credit.course for credit in pending if credit):
        facts.append(f"{each} {'being retaken' if each in progression.setbacks else 'in progress'}")
    detail = f": {', '.join(facts)}." if facts else "."
    lead = sum(leads) / len(leads) if leads else None
    if not progression.eligibility.verdict(code):
        so_far = f" So far{detail}" if facts else ""
        return Preparation("incomplete", f"You do not meet its conditions yet.{so_far}")
    if progression.shaky_ground(code) or (lead is not None and lead <= -_CLEAR_LAG):
        return Preparation("weak", f"Your preparation needs work, so plan time to review{detail}")
    if lead is None:
        text = (
            f"Your preparation so far{detail}"
            if facts
            else "Your record has no related grade to compare."
        )
        return Preparation("unknown", text)
    if lead >= _CLEAR_LEAD:
        return Preparation("strong", f"Your preparation is stronger than usual{detail}")
    return Preparation("typical", f"Your preparation is about typical{detail}")
