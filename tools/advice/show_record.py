"""A student's transcript, GPA and strengths."""

from itertools import compress
from typing import Literal

from pydantic import BaseModel, Field

from data.prose.wording import listed
from data.records import Attempt
from models.degree.transcript import Transcript, average
from models.degree.wording import count, rounded
from tools.context import Context
from tools.declaration import tool
from tools.degree.adjustments import ShownAdjustment, shown_adjustments
from tools.degree.record import (
    RecordLine,
    SubjectAverage,
    TermSummary,
    notable_subjects,
    record_lines,
    term_summaries,
)
from tools.results import Arguments, Card, Result
from tools.warnings import lms_warnings

Aspect = Literal[
    "overview", "gpa", "credits", "courses", "current", "strengths", "weaknesses", "standing"
]


class RecordArguments(Arguments):
    aspect: Aspect = "overview"
    """What the answer leads with."""
    course: str | None = None
    """To ask about one course on the record."""
    subjects: list[str] = Field(default=[], max_length=20)
    """Only the attempts in these subjects."""
    term: str | None = None
    """Only the attempts of this term."""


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
    lines, (strengths, weaknesses) = record_lines(transcript), notable_subjects(transcript)
    claimed = [code for code in record.profile.self_reported if code not in transcript.taken]
    notes = [each.text for each in warnings] + transcript.warnings
    for program in transcript.programs:
        if transcript.below(program.min_gpa):
            notes.append(
                f"Your GPA is below the {program.min_gpa:.2f} that {program.name} requires."
            )
    if claimed:
        notes.append(f"You told me about {listed(claimed)}, but only the transcript counts here.")
    result = RecordResult(
        summary="",
        notes=notes,
        name=record.name,
        programs=list(record.programs),
        gpa=rounded(transcript.gpa),
        credits_earned=transcript.credits_earned,
        credits_in_progress=transcript.credits_pending,
        standing=transcript.standing,
        attempts=lines,
        terms=term_summaries(transcript, lines),
        strengths=strengths,
        weaknesses=weaknesses,
        warnings=warnings,
        adjustments=shown_adjustments(record),
        self_reported=claimed,
    )
    kept, where = _asked_for(transcript, arguments)
    if arguments.course:
        result.summary = _about(transcript, lines, context.catalog.course(arguments.course).code)
    elif where:
        result.attempts = list(compress(lines, kept))
        result.terms = [x for x in result.terms if any(y.term == x.term for y in result.attempts)]
        attempts = list(compress(transcript.attempts, kept))
        result.summary = _narrowed(attempts, result.attempts, where, arguments.aspect)
    else:
        result.summary = _overview(transcript, result, arguments.aspect)
    return result


def _asked_for(transcript: Transcript, arguments: RecordArguments) -> tuple[list[bool], str]:
    """Which attempts the question is about, and the words that narrow it."""
    catalog, calendar = transcript.catalog, transcript.catalog.calendar
    subjects = {subject.upper() for subject in arguments.subjects}
    term = _past_term(transcript, arguments.term) if arguments.term else None
    kept = [
        term in (None, each.term)
        and (not subjects or catalog.courses[each.course].subject.upper() in subjects)
        for each in transcript.attempts
    ]
    words = f" in {listed(sorted(subjects))}" if subjects else ""
    return kept, words + ("" if term is None else f" in {calendar.label(term)}")


def _past_term(transcript: Transcript, text: str) -> int:
    """Of a record, `spring` means the latest spring, and `last term` the latest one attended."""
    calendar, words = transcript.catalog.calendar, text.lower().split()
    if words[0] in ("last", "previous") and not calendar.find_season(words[-1]):
        earlier = (x.term for x in transcript.attempts if x.term and x.term < calendar.current)
        return max(earlier, default=calendar.current)
    if len(words) == 1 and (season := calendar.find_season(text)):
        return calendar.resolve(
            "this" if season == calendar.season(calendar.current) else f"last {text}"
        )
    return calendar.resolve(text)


def _overview(transcript: Transcript, result: RecordResult, aspect: Aspect) -> str:
    if not transcript.attempts:
        return "Your record has no courses yet, so you have no GPA or credits."
    gpa = "You have no GPA yet" if transcript.gpa is None else f"Your GPA is {transcript.gpa:.2f}"
    earned = f"have earned {count(transcript.credits_earned, 'credit')}"
    taking = listed([each.course for each in transcript.credits if each.pending])
    more = f" You are taking {taking}, for {transcript.credits_pending:g} more." if taking else ""
    strong, weak = (
        listed([f"{each.subject} ({each.gpa:.2f})" for each in subjects])
        for subjects in (result.strengths, result.weaknesses)
    )
    even = f"No subject stands out in your grades. {gpa}."
    answers: dict[Aspect, str] = {
        "gpa": f"{gpa}, and you {earned}.",
        "credits": f"You {earned}.{more}",
        "courses": _courses(result.attempts, ""),
        "current": f"You are taking {taking}." if taking else "You have no course in progress.",
        "strengths": f"You are strongest in {strong}. {gpa} overall." if strong else even,
        "weaknesses": f"Your lowest grades are in {weak}. {gpa} overall." if weak else even,
        "standing": f"You have {transcript.standing} standing: you {earned}.{_next(transcript)}",
        "overview": f"{gpa} and you {earned}.{more}",
    }
    praise = f" You are strongest in {strong}." if strong and aspect == "overview" else ""
    return answers[aspect] + praise


def _next(transcript: Transcript) -> str:
    bands = transcript.catalog.institution.standing
    ahead = [(at, name) for name, at in bands.items() if at > transcript.credits_earned]
    if not ahead or transcript.graduate:
        return ""
    credits, name = min(ahead)
    return f" {name.capitalize()} standing begins at {credits:g}."


def _courses(lines: list[RecordLine], where: str) -> str:
    if not lines:
        return f"Your record has no courses{where}."
    taken = listed([f"{line.course} ({line.outcome})" for line in lines])
    return f"Your record{where} shows {taken}."


def _narrowed(attempts: list[Attempt], lines: list[RecordLine], where: str, aspect: Aspect) -> str:
    sentences = [_courses(lines, where)]
    if lines:
        gpa, earned = average(attempts), count(sum(x.credits_earned for x in lines), "credit")
        if aspect == "credits":
            sentences.insert(0, f"You have earned {earned}{where}.")
        elif gpa is not None:
            sentences.insert(aspect != "gpa", f"Your grades{where} average {gpa:.2f}.")
    return " ".join(sentences)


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
