"""What a student's programs require, and how much of it is complete, in progress and left."""

from pydantic import BaseModel

from data.errors import NotFoundError
from data.prose.wording import listed
from models.degree.audit import Audit, ProgramAudit, Progress, RequirementAudit
from models.degree.transcript import Transcript
from models.degree.wording import count, needed_for, rounded
from tools.context import Context
from tools.declaration import tool
from tools.degree.programs import find_program, none_declared, titled, undescribed
from tools.results import Arguments, Card, Result

_MOST_WORDED = 4
_BADGES = {"complete": "complete", "in_progress": "in progress", "left": "left"}


class AuditArguments(Arguments):
    program: str | None = None
    """A major or minor, declared or not. Every declared one if left out."""
    requirement: str | None = None
    """Words from the name of one requirement, to ask about that alone."""
    course: str | None = None
    """To ask whether one course counts, or is needed."""


class CountedCourse(BaseModel):
    course: str
    credits: float
    grade: str | None
    in_progress: bool
    in_place_of: str | None = None


class RequirementResult(BaseModel):
    name: str
    program: str
    met: bool
    """By passed courses alone."""
    status: Progress
    """`in_progress` means that passing the current courses completes it."""
    counted: list[CountedCourse]
    waived: list[str]
    left: str
    """What remains beyond the courses in progress."""
    credits_left: float


class ProgramResult(BaseModel):
    code: str
    name: str
    kind: str
    catalog_year: int | None
    declared: bool
    complete: bool
    credits_required: float | None
    credits_left: float
    """The fewest still to take after those in progress."""
    min_gpa: float | None
    gpa_met: bool | None
    uncounted: list[str]
    """Courses that no requirement counts. They still add to the total."""


class AuditResult(Result):
    complete: bool = False
    programs: list[ProgramResult] = []
    requirements: list[RequirementResult] = []
    gpa: float | None
    credits_earned: float
    credits_in_progress: float

    def cards(self) -> list[Card]:
        names = {program.code: program.name for program in self.programs}
        cards = []
        for each in sorted(self.requirements, key=lambda x: (x.met, x.status != "left")):
            facts = {
                "Passed": ", ".join(x.course for x in each.counted if not x.in_progress),
                "In progress": ", ".join(x.course for x in each.counted if x.in_progress),
                "Waived": ", ".join(each.waived),
                "Left": each.left,
            }
            facts = {name: value for name, value in facts.items() if value}
            badges = [_BADGES[each.status]]
            cards.append(
                Card(title=each.name, subtitle=names[each.program], facts=facts, badges=badges)
            )
        return cards


@tool()
def audit_degree(context: Context, arguments: AuditArguments) -> AuditResult:
    """Which requirements of my major or minor are met, in progress and left?"""
    transcript = context.derived(Transcript)
    chosen = [find_program(transcript, arguments.program)] if arguments.program else None
    audit = Audit(transcript, chosen)
    result = AuditResult(
        summary=" ".join(map(_overview, audit.programs)) or none_declared(transcript),
        declined=not audit.programs,
        gpa=rounded(transcript.gpa),
        credits_earned=transcript.credits_earned,
        credits_in_progress=transcript.credits_pending,
    )
    if not audit.programs:
        return result
    result.complete = audit.complete
    result.programs = [_program(each) for each in audit.programs]
    result.requirements = [
        _requirement(x, each) for each in audit.programs for x in each.requirements
    ]
    result.notes = [*undescribed(transcript), *transcript.warnings]
    result.notes += (note for each in audit.programs for note in _cautions(each))
    if arguments.requirement:
        result.requirements = _asked(result.requirements, arguments.requirement)
        result.summary = " ".join(map(_one, result.requirements))
    if arguments.course:
        code = context.catalog.course(arguments.course).code
        result.summary = _about(audit, code, {each.name for each in result.requirements})
    return result


def _about(audit: Audit, code: str, names: set[str]) -> str:
    """Whether a course counts towards the requirements of these names."""
    transcript, twins = audit.transcript, audit.transcript.catalog.twins(code)
    programs = titled(tuple(each.program for each in audit.programs))
    counting = [
        (found.name, placing.credit.pending)
        for each in audit.programs
        for found in each.requirements
        for placing in found.counted
        if placing.credit.course in twins and found.name in names
    ]
    if counting:
        verb = "will count, once you pass it," if counting[0][1] else "counts"
        return f"Yes, {code} {verb} towards {listed(list(dict(counting)))}."
    advances = [each for each in audit.advances(code) if each.requirement in names]
    if required := [each for each in advances if each.required]:
        return f"Yes, {code} is required for {required[0].requirement} in {required[0].program}."
    if advances:
        towards = listed(list(dict.fromkeys(each.requirement for each in advances)))
        return f"Yes, {code} would count towards {towards}, though other courses would too."
    if code in transcript.waived:
        return f"You don't need {code}: an advisor has waived it."
    if code not in transcript.taken and (other := transcript.excluded_by(code)):
        return f"No, {code} earns no credit after {other}."
    what = listed(sorted(names)) if len(names) == 1 else f"any requirement left in {programs}"
    text = f"No, {code} does not count towards {what}."
    if later := [x for x in transcript.catalog.unlocks.get(code, ()) if x in audit.required]:
        text += f" It is named among the prerequisites of {listed(later)}, which you do need."
    if any(each.program.credits for each in audit.programs):
        text += " Its credits still add to your total."
    return text


def _program(audit: ProgramAudit) -> ProgramResult:
    program, transcript = audit.program, audit.transcript
    counted = {x.holding.course for each in audit.requirements for x in each.counted}
    earning = dict.fromkeys(each.course for each in transcript.credits if not each.redundant)
    return ProgramResult(
        code=program.code,
        name=program.name,
        kind=program.kind,
        catalog_year=program.catalog_year,
        declared=program in transcript.programs,
        complete=audit.complete,
        credits_required=program.credits,
        credits_left=audit.credits_left,
        min_gpa=program.min_gpa,
        gpa_met=audit.gpa_met,
        uncounted=[code for code in earning if code not in counted],
    )


def _requirement(found: RequirementAudit, audit: ProgramAudit) -> RequirementResult:
    counted = [
        CountedCourse(
            course=credit.course,
            credits=holding.credits,
            grade=credit.attempt.grade or None,
            in_progress=credit.pending,
            in_place_of=None if credit.course in slot.codes else slot.course,
        )
        for holding, slot, credit in found.counted
    ]
    return RequirementResult(
        name=found.name,
        program=audit.program.code,
        met=found.met,
        status=found.status,
        counted=counted,
        waived=found.waived,
        left=found.left,
        credits_left=found.credits_left,
    )


def _overview(audit: ProgramAudit) -> str:
    program, transcript = audit.program, audit.transcript
    if audit.complete:
        return f"You have met every requirement of {program.name}."
    left = [each for each in audit.requirements if each.status == "left"]
    if not left and not audit.credits_left:
        if audit.gpa_met is False:
            return f"Your courses cover {program.name}, but your GPA is too low to graduate."
        return f"Passing your current courses completes {program.name}."
    requirements = count(len(audit.requirements), "requirement")
    met = sum(each.met for each in audit.requirements)
    text = f"You have met {met} of the {requirements} of {program.name}"
    if under_way := len(audit.requirements) - met - len(left):
        text += f", and your current courses complete {under_way} more"
    after = " after this term" if transcript.credits_pending else ""
    text += f"; that leaves at least {count(audit.credits_left, 'credit')}{after}"
    text += f", of {program.credits:g} in all." if program.credits else "."
    if left:
        words = [needed_for(each.left, each.name) for each in left[:_MOST_WORDED]]
        if rest := left[_MOST_WORDED:]:
            words.append(f"and more for {listed([each.name for each in rest])}")
        text += f" You still need {'; '.join(words)}."
    return text


def _cautions(audit: ProgramAudit) -> list[str]:
    program = audit.program
    notes = [
        f"No course still open to you completes {each.name}. Ask your advisor for a substitution."
        for each in audit.requirements
        if each.blocked
    ]
    if audit.gpa_met is False:
        gpa, least = audit.transcript.gpa, f"{program.min_gpa:.2f}"
        notes.append(f"Your GPA of {gpa:.2f} is below the {least} that {program.name} requires.")
    if not audit.assignment.optimal:
        notes.append("So many courses fit several requirements that a better assignment may exist.")
    return notes


def _asked(requirements: list[RequirementResult], words: str) -> list[RequirementResult]:
    stems = [x[:5] for x in words.casefold().split() if not x.startswith("requirement")]
    if found := [each for each in requirements if all(x in each.name.casefold() for x in stems)]:
        return found
    names = listed(list(dict.fromkeys(each.name for each in requirements)))
    raise NotFoundError(f"No requirement is called {words[:60]}. They are {names}.")


def _one(requirement: RequirementResult) -> str:
    name, counted = requirement.name, listed([each.course for each in requirement.counted])
    if requirement.met:
        return f"You have met {name}{f' with {counted}' if counted else ''}."
    if requirement.status == "in_progress":
        taking = listed([each.course for each in requirement.counted if each.in_progress])
        return f"You will meet {name} if you pass {taking}."
    return (
        f"For {name} you still need {requirement.left}{f', beyond {counted}' if counted else ''}."
    )
