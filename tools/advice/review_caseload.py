"""An advisor's students in order of need, and a brief on one of them."""

from pydantic import BaseModel, Field

from data.prose.wording import listed
from data.records import StudentRecord
from data.storage.accounts import advisees
from data.storage.cohort import load_students
from data.storage.records import load_records, log_views
from models.caseload import Concern, concerns, term_averages
from models.degree.audit import Audit
from models.degree.transcript import Transcript
from models.degree.wording import count
from tools.access import may_reach
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result
from tools.warnings import lms_warnings


class CaseloadArguments(Arguments):
    brief: bool = False
    """A brief on the selected student, in place of the whole caseload."""
    find: str = ""
    """Only students whose name or id has this in it."""
    limit: int = Field(10, ge=1, le=1000)
    offset: int = Field(0, ge=0)


class Advisee(BaseModel):
    student: str
    name: str
    simulated: bool
    programs: list[str]
    standing: str
    gpa: float | None
    credits_earned: float
    need: int
    """The sum of the reasons' weights."""
    reasons: list[Concern]


class Brief(BaseModel):
    term_gpas: dict[str, float]
    taking: list[str]
    left: dict[str, str]
    """What each unmet requirement still needs."""
    credits_left: float | None
    interests: list[str]
    goals: list[str]


class Caseload(Result):
    items: list[Advisee]
    total: int
    needing_attention: int
    brief: Brief | None = None

    def cards(self) -> list[Card]:
        return [
            Card(
                title=each.name or each.student,
                subtitle=", ".join([each.student, *each.programs]),
                text=_reasons(each),
                facts={"GPA": _gpa(each), "Credits earned": f"{each.credits_earned:g}"},
                badges=list(dict.fromkeys(reason.kind for reason in each.reasons)),
            )
            for each in self.items
        ]


def _gpa(advisee: Advisee) -> str:
    return "none yet" if advisee.gpa is None else f"{advisee.gpa:.2f}"


def _reasons(advisee: Advisee) -> str:
    told = (f"{x.kind[0].upper()}{x.kind[1:]}: {x.text}" for x in advisee.reasons)
    return " ".join(told) or "Nothing calls for attention."


def _review(context: Context, records: list[StudentRecord]) -> list[Advisee]:
    with context.database.read() as session:
        warnings = lms_warnings(session, context.catalog, records)
    reviewed = []
    for record in records:
        transcript = Transcript(context.catalog, record)
        reasons = concerns(Audit(transcript), warnings[record.id])
        reviewed.append(
            Advisee(
                student=record.id,
                name=record.name,
                simulated=record.simulated,
                programs=list(record.programs),
                standing=transcript.standing,
                gpa=transcript.gpa,
                credits_earned=transcript.credits_earned,
                need=sum(reason.weight for reason in reasons),
                reasons=reasons,
            )
        )
    return sorted(reviewed, key=lambda each: (-each.need, each.student))


def _brief(context: Context) -> Caseload:
    record, transcript = context.record, context.derived(Transcript)
    [advisee], audit = _review(context, [record]), Audit(transcript)
    label = context.catalog.calendar.label
    brief = Brief(
        term_gpas={label(term): mean for term, mean in term_averages(transcript).items()},
        taking=[credit.course for credit in transcript.credits if credit.pending],
        left={
            f"{each.program.code}: {requirement.name}": requirement.left
            for each in audit.programs
            for requirement in each.requirements
            if requirement.left
        },
        credits_left=max((each.credits_left for each in audit.programs), default=None),
        interests=record.profile.interests,
        goals=record.profile.goals,
    )
    programs = listed(
        [each.name for each in transcript.programs] or record.programs or ["no program"], "and"
    )
    summary = (
        f"{record.name or record.id} is a {advisee.standing} in {programs}, with "
        f"{count(advisee.credits_earned, 'credit')} earned (GPA: {_gpa(advisee)}). "
        f"{_reasons(advisee)}"
    )
    return Caseload(
        summary=summary, items=[advisee], total=1, needing_attention=advisee.need > 0, brief=brief
    )


@tool(student="optional", roles=("advisor",))
def review_caseload(context: Context, arguments: CaseloadArguments) -> Caseload:
    """Which of the advisor's students need attention, and why? Or a brief on one of them."""
    if arguments.brief:
        return _brief(context)
    caller, sought = context.caller, arguments.find.casefold()
    with context.database.read() as session:
        everyone = caller.role == "operator"
        ids = list(load_students(session)["student"]) if everyone else advisees(session, caller.id)
        records = [
            record
            for record in load_records(session, context.catalog, ids).values()
            if may_reach(caller, record) and sought in f"{record.id} {record.name}".casefold()
        ]
    reviewed = _review(context, records)
    shown = reviewed[arguments.offset :][: arguments.limit]
    with context.database.write() as session:
        log_views(session, str(caller), [each.student for each in shown], "review_caseload")
    needing = [each for each in reviewed if each.need]
    if needing:
        first = needing[0]
        summary = (
            f"{len(needing):,} of your {count(len(reviewed), 'student')} could use attention, "
            f"most of all {first.name or first.student}. {_reasons(first)}"
        )
    elif reviewed:
        summary = f"Nothing calls for attention among your {count(len(reviewed), 'student')}."
    elif sought:
        summary = "None of your students has that name or id."
    else:
        summary = "You have no advisees. The `advisor` column of students.csv assigns them."
    return Caseload(
        summary=summary,
        notes=["These are reasons to get in touch, not judgements. Records leave much out."],
        items=shown,
        total=len(reviewed),
        needing_attention=len(needing),
    )
