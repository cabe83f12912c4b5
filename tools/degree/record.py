"""A transcript laid out by attempt, term and subject."""

from collections import defaultdict

from pydantic import BaseModel

from data.grading import Status
from data.records import Attempt
from models.degree.transcript import Transcript, average
from models.degree.wording import rounded

_MOST_SUBJECTS = 3
_APART = 0.05
"""Of the grade scale: how far from the GPA a subject has to be to stand out."""
_BLANK = {Status.IN_PROGRESS: "in progress", Status.PLANNED: "registered"}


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


def record_lines(transcript: Transcript) -> list[RecordLine]:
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


def first_term(transcript: Transcript) -> int | None:
    """The first that the student attended. Transfer and exam credit may be dated earlier."""
    here = (x.term for x in transcript.attempts if x.term and x.status is not Status.CREDIT)
    return min(here, default=None)


def term_summaries(transcript: Transcript, lines: list[RecordLine]) -> list[TermSummary]:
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


def notable_subjects(transcript: Transcript) -> tuple[list[SubjectAverage], list[SubjectAverage]]:
    """The subjects that stand out from the student's own GPA, the more courses the surer."""
    catalog, gpa = transcript.catalog, transcript.gpa or 0.0
    bottom, top = catalog.institution.grades.bounds
    grouped: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in transcript.graded:
        course = catalog.courses[attempt.course]
        grouped[course.subject or course.title or course.code].append(attempt)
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
