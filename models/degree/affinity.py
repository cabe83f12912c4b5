"""How well a program fits a student's record."""

from collections import Counter
from dataclasses import dataclass

from data.programs import Program
from models.degree.audit import ProgramAudit
from models.degree.blueprint import blueprint
from models.degree.transcript import Transcript, average


def characteristic(transcript: Transcript, program: Program) -> dict[str, float]:
    """The courses that make a program what it is, each weighted by its share of a place.
    Requirements that share courses, or draw on a category, are common to all programs."""
    catalog, weights = transcript.catalog, dict[str, float]()
    for slot in blueprint(catalog, program).slots:
        by_category = not all(isinstance(selector, str) for selector in slot.selectors)
        if by_category or program.requirements[slot.requirement].shares:
            continue
        places = max(slot.courses, slot.credits / catalog.institution.default_credits)
        for code in sorted(slot.codes & catalog.courses.keys()):
            weights[code] = weights.get(code, 0) + places / len(slot.codes)
    return weights


@dataclass(frozen=True)
class Affinity:
    weights: dict[str, float]
    counted: list[str]
    """The student's courses that would count and that are particular to this program."""
    progress: float
    """The share of the program's own requirements that is passed or in progress."""
    gpa: float | None
    """In the counted courses."""


def affinities(transcript: Transcript, programs: list[Program]) -> list[Affinity]:
    """A course that many programs ask for, such as first-year writing, says little about any."""
    own = [characteristic(transcript, program) for program in programs]
    sharing = Counter(code for weights in own for code in weights)
    found = []
    for program, weights in zip(programs, own, strict=True):
        audit = ProgramAudit(transcript, program)
        fresh = ProgramAudit(transcript.having(()), program)
        common = {code for code in weights if sharing[code] > max(2, len(programs) / 2)}
        credits = {x.holding.course: x.credit for each in audit.requirements for x in each.counted}
        counted = [code for code in credits if code in weights and code not in common]
        left, whole = (sum(x.credits_left for x in each.requirements) for each in (audit, fresh))
        found.append(
            Affinity(
                {code: weight / sharing[code] for code, weight in weights.items()},
                counted,
                1 - left / whole if whole else 0.0,
                average(credits[code].attempt for code in counted),
            )
        )
    return found
