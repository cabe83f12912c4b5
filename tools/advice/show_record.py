"""A student's transcript, GPA and strengths."""

from collections import defaultdict

from pydantic import BaseModel

from data.grading import Status
from data.prose.wording import listed
from data.records import Attempt
from models.degree.transcript import Transcript, average
from models.degree.wording import count, rounded
from tools.context import Context
from tools.declaration import tool
from tools.degree.adjustments import ShownAdjustment, shown_adjustments
from tools.results import Arguments, Card, Result
from tools.warnings import lms_warnings

_MOST_SUBJECTS = 3
_APART = 0.05
"""Of the grade scale: how far from the GPA a subject has to be to stand out."""
_BLANK = {Status.IN_PROGRESS: "in progress", Status.PLANNED: "registered"}


class RecordArguments(Arguments):
    course: str | None = None
    """To ask about one course on the record."""


class RecordLine(BaseModel):
    course: str
    title: str
    term: str | None
    grade: str | None
    credits: float
    credits_earned: float
    status: Status
    in_gpa: bool

    @property
    def outcome(self) -> str:
        blank = "credit" if self.status is Status.CREDIT else "no grade"
        text = self.grade or _BLANK.get(self.status, blank)
        graded = self.status in (Status.PASSED, Status.FAILED)
        return f"{text} (replaced)" if graded and not self.in_gpa else text


class TermSummary(BaseModel):
    term: str | None
    gpa: float | None
    credits_earned: float


class SubjectAverage(BaseModel):
    subject: str
    gpa: float
    courses: list[str]


class ActivityWarning(BaseModel):
    course: str
    kind: str
    text: str


class RecordResult(Result):
    name: str
    programs: list[str]
    gpa: float | None
    credits_earned: float
    credits_in_progress: float
    standing: str
    attempts: list[RecordLine]
    terms: list[TermSummary]
    strengths: list[SubjectAverage]
    weaknesses: list[SubjectAverage]
    warnings: list[ActivityWarning]
    """From the learning platform, on the courses in progress."""
    adjustments: list[ShownAdjustment]
    self_reported: list[str]
    """Courses that the student says they have taken. They count for nothing here."""

    def cards(self) -> list[Card]:
        cards = [
            Card(
                title=term.term or "Undated",
                subtitle="" if term.gpa is None else f"GPA {term.gpa:.2f}",
                facts={
                    f"{line.course} {line.title}".strip(): line.outcome
                    for line in self.attempts
                    if line.term == term.term
                },
            )
            for term in reversed(self.terms)
        ]
        return cards + [each.card() for each in self.adjustments]


@tool()
def show_record(context: Context, arguments: RecordArguments) -> RecordResult:
    """My transcript: GPA, credits, grades by term, strengths, and warnings on current courses."""
    transcript, record = context.derived(Transcript), context.record
    with context.database.read() as session:
        found = lms_warnings(session, context.catalog, [record])[record.id]
    warnings = [ActivityWarning.model_validate(each, from_attributes=True) for each in found]
    lines, (strengths, weaknesses) = _lines(transcript), _subjects(transcript)
    claimed = [code for code in record.profile.self_reported if code not in transcript.taken]
    notes = [each.text for each in warnings] + transcript.warnings
    for program in transcript.programs:
        if transcript.below(program.min_gpa):
            notes.append(
                f"Your GPA is below the {program.min_gpa:.2f} that {program.name} requires."
            )
    if claimed:
        notes.append(f"You told me about {listed(claimed)}, but only the transcript counts here.")
    summary = _overview(transcript, strengths)
    if arguments.course:
        summary = _about(transcript, lines, context.catalog.course(arguments.course).code)
    return RecordResult(
        summary=summary,
        notes=notes,
        name=record.name,
        programs=list(record.programs),
        gpa=rounded(transcript.gpa),
        credits_earned=transcript.credits_earned,
        credits_in_progress=transcript.credits_pending,
        standing=transcript.standing,
        attempts=lines,
        terms=_terms(transcript, lines),
        strengths=strengths,
        weaknesses=weaknesses,
        warnings=warnings,
        adjustments=shown_adjustments(record),
        self_reported=claimed,
    )


def _lines(transcript: Transcript) -> list[RecordLine]:
    catalog = transcript.catalog
    earned = {id(each.attempt): each.credits for each in transcript.credits if not each.pending}
    return [
        RecordLine(
            course=attempt.course,
            title=catalog.courses[attempt.course].title,
            term=None if attempt.term is None else catalog.calendar.label(attempt.term),
            grade=attempt.grade or None,
            credits=attempt.credits,
            credits_earned=earned.get(id(attempt), 0),
            status=attempt.status,
            in_gpa=attempt.points is not None and attempt not in transcript.replaced,
        )
        for attempt in transcript.attempts
    ]


def _terms(transcript: Transcript, lines: list[RecordLine]) -> list[TermSummary]:
    grouped: dict[str | None, list[tuple[Attempt, RecordLine]]] = defaultdict(list)
    for attempt, line in zip(transcript.attempts, lines, strict=True):
        grouped[line.term].append((attempt, line))
    return [
        TermSummary(
            term=term,
            gpa=rounded(average(attempt for attempt, _ in pairs)),
            credits_earned=sum(line.credits_earned for _, line in pairs),
        )
        for term, pairs in grouped.items()
    ]


def _subjects(transcript: Transcript) -> tuple[list[SubjectAverage], list[SubjectAverage]]:
    """The subjects that stand out from the student's own GPA, the more courses the surer."""
    catalog, gpa = transcript.catalog, transcript.gpa or 0.0
    bottom, top = catalog.institution.grades.bounds
    grouped: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in transcript.graded:
        grouped[catalog.courses[attempt.course].subject or attempt.course].append(attempt)
    leads = []
    for subject, attempts in grouped.items():
        mean, credits = average(attempts), sum(each.credits for each in attempts)
        enough = credits >= catalog.institution.default_credits
        if mean is not None and enough and abs(mean - gpa) >= _APART * (top - bottom):
            courses = list(dict.fromkeys(each.course for each in attempts))
            shown = SubjectAverage(subject=subject, gpa=round(mean, 2), courses=courses)
            leads.append(((mean - gpa) * len(courses), shown))
    leads.sort(key=lambda pair: -abs(pair[0]))
    strong = [shown for lead, shown in leads if lead > 0]
    return strong[:_MOST_SUBJECTS], [shown for lead, shown in leads if lead < 0][:_MOST_SUBJECTS]


def _overview(transcript: Transcript, strengths: list[SubjectAverage]) -> str:
    if not transcript.attempts:
        return "Your record has no courses yet, so you have no GPA or credits."
    gpa = "You have no GPA yet" if transcript.gpa is None else f"Your GPA is {transcript.gpa:.2f}"
    text = f"{gpa} and you have earned {count(transcript.credits_earned, 'credit')}."
    if taking := [each.course for each in transcript.credits if each.pending]:
        text += f" You are taking {listed(taking)}, for {transcript.credits_pending:g} more."
    if strengths:
        best = listed([f"{each.subject} ({each.gpa:.2f})" for each in strengths])
        text += f" You are strongest in {best}."
    return text


def _about(transcript: Transcript, lines: list[RecordLine], code: str) -> str:
    found = [
        (f"{line.outcome} as {line.course}" if line.course != code else line.outcome)
        + (f" in {line.term}" if line.term else "")
        for line in lines
        if line.course in transcript.catalog.twins(code)
    ]
    if found:
        return f"Your record for {code} shows {', then '.join(found)}."
    waived = ", but an advisor has waived it" if code in transcript.waived else ""
    return f"{code} is not on your record{waived}."
