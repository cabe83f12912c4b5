"""What a student's programs require, and how much of it is complete, in progress and left."""

from typing import Literal

from pydantic import BaseModel, Field

from data.errors import NotFoundError
from data.programs import Program
from data.prose.wording import listed
from models.degree.audit import Audit, GpaStanding, ProgramAudit, Progress, RequirementAudit
from models.degree.general import common_ground, is_general
from models.degree.transcript import Transcript
from models.degree.wording import rounded
from tools import audit_wording as wording
from tools.context import Context
from tools.declaration import tool
from tools.degree.programs import (
    current_versions,
    declaring,
    find_program,
    none_declared,
    undescribed,
)
from tools.results import Arguments, Card, Result

_SUMMARIES = {
    "overview": wording.overview,
    "credits": wording.credits_left,
    "met": wording.requirements_met,
    "gpa": wording.least_gpas,
}
_BADGES = {"complete": "complete", "in_progress": "in progress", "left": "left"}


class AuditArguments(Arguments):
    program: str | None = None
    """A major or minor, declared or not. Every declared one if left out."""
    requirement: str | None = None
    """Words from the name of one requirement, or "gen ed", to ask about that alone."""
    course: str | None = None
    """To ask whether one course counts, or is needed."""
    courses: list[str] = Field(default=[], max_length=12)
    """To ask that of several."""
    aspect: Literal["overview", "credits", "met", "gpa"] = "overview"
    """What the summary answers: what is left, how many credits, what is met, or the least GPA."""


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
    """Of the overall GPA."""
    gpas: list[GpaStanding]
    """Every least GPA of the program, with the student's own."""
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
            program, badges = names.get(each.program, "Whatever your major"), [_BADGES[each.status]]
            cards.append(Card(title=each.name, subtitle=program, facts=facts, badges=badges))
        return cards


@tool()
def audit_degree(context: Context, arguments: AuditArguments) -> AuditResult:
    """Which requirements of my major or minor are met, in progress and left?"""
    transcript = context.derived(Transcript)
    result = AuditResult(
        summary="",
        gpa=rounded(transcript.gpa),
        credits_earned=transcript.credits_earned,
        credits_in_progress=transcript.credits_pending,
        notes=list(transcript.warnings),
    )
    named = filter(None, (arguments.course, *arguments.courses))
    codes = list(dict.fromkeys(context.catalog.course(code).code for code in named))
    if arguments.program:
        # The student's other programs may limit what this one can count.
        program = find_program(transcript, arguments.program)
        audit = Audit(transcript, declaring(transcript, program).programs)
        shown = [each for each in audit.programs if each.program.code == program.code]
    elif transcript.programs:
        shown = (audit := Audit(transcript)).programs
    else:
        return _undeclared(transcript, arguments, codes, result)
    asked = _asked(shown, arguments.requirement)
    result.complete = all(each.complete for each in shown)
    result.programs = list(map(_program, shown))
    result.requirements = [_requirement(*pair) for pair in asked]
    result.notes[:0] = undescribed(transcript)
    result.notes += (note for each in shown for note in wording.cautions(audit, each))
    if codes:
        result.summary = wording.whether_they_count(audit, asked, codes)
    elif arguments.requirement:
        result.summary = " ".join(wording.one_requirement(found) for found, _ in asked)
    else:
        result.summary = " ".join(map(_SUMMARIES[arguments.aspect], shown))
    return result


def _undeclared(
    transcript: Transcript, arguments: AuditArguments, codes: list[str], result: AuditResult
) -> AuditResult:
    majors = [each for each in current_versions(transcript) if each.kind == "major"]
    shared = () if transcript.graduate else common_ground(majors)
    if not shared:
        result.summary, result.declined = none_declared(transcript), True
        return result
    whose = "most majors" if len(majors) > 1 else majors[0].name
    general = Program(code="", name=f"the general requirements of {whose}", requirements=shared)
    audit = Audit(transcript, [general])
    asked = _asked(audit.programs, arguments.requirement)
    result.requirements = [_requirement(*pair) for pair in asked]
    if codes:
        answers = [wording.where_it_counts(audit, asked, majors, code) for code in codes]
    elif arguments.requirement:
        answers = [wording.one_requirement(found) for found, _ in asked]
    else:
        answers = [wording.before_declaring(audit.programs[0], majors, arguments.aspect)]
    result.summary = " ".join(answers)
    result.notes.insert(0, none_declared(transcript))
    return result


def _asked(programs: list[ProgramAudit], words: str | None) -> list[wording.Asked]:
    """The requirements whose names have the most of these words."""
    everything = [(found, each) for each in programs for found in each.requirements]
    stems = [x[:5] for x in (words or "").casefold().split() if not x.startswith("requirement")]
    scores = [sum(stem in found.name.casefold() for stem in stems) for found, _ in everything]
    if stems[:1] in (["gen"], ["gener"], ["gened"]) and len(stems) not in scores:
        scores = [is_general(x) * len(stems) for y in programs for x in y.program.requirements]
    if stems and max(scores, default=0) < len(stems) / 2:
        names = listed(list(dict.fromkeys(found.name for found, _ in everything)))
        raise NotFoundError(f"No requirement is called {(words or '')[:60]}. They are {names}.")
    return [pair for pair, score in zip(everything, scores, strict=True) if score == max(scores)]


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
        gpa_met=None if transcript.gpa is None else not transcript.below(program.min_gpa),
        gpas=audit.gpas,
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
