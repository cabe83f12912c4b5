"""A student's transcript, GPA and strengths."""

from collections.abc import Callable
from itertools import compress
from typing import Literal

from pydantic import BaseModel, Field

from data.errors import InvalidInputError
from data.grading import Status
from data.prose.wording import listed
from data.records import Attempt
from models.degree.transcript import Transcript, average
from models.degree.wording import count, rounded
from tools.context import Context
from tools.declaration import tool
from tools.degree.adjustments import ShownAdjustment, shown_adjustments
from tools.degree.programs import low_gpas
from tools.degree.record import (
    RecordLine,
    SubjectAverage,
    TermSummary,
    first_term,
    notable_subjects,
    record_lines,
    term_summaries,
)
from tools.results import Arguments, Card, Result
from tools.warnings import lms_warnings

Aspect = Literal[
    "overview", "gpa", "credits", "courses", "current", "load", "strengths", "weaknesses",
    "standing", "good_standing",
]  # fmt: skip

_MOST_GRADES = 3


class RecordArguments(Arguments):
    aspect: Aspect = "overview"
    """What the answer leads with. `standing` is the year of study; `good_standing` is about
    probation and honours."""
    course: str | None = None
    """To ask about one course on the record."""
    subjects: list[str] = Field(default=[], max_length=20)
    """Only the attempts in these subjects."""
    term: str | None = None
    """Only the attempts of this term, which may be `first` or `last term`."""
    level: int | None = None
    """Only the attempts at this level, such as 300."""
    min_level: int | None = None
    grade_below: str | None = None
    """Only the attempts with a lower grade than this; `pass` for those that were failed."""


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
    notes += [f"Your {each}" for each in low_gpas(transcript)]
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
    elif where and arguments.aspect not in ("load", "standing", "good_standing"):
        result.attempts = list(compress(lines, kept))
        result.terms = [x for x in result.terms if any(y.term == x.term for y in result.attempts)]
        attempts = list(compress(transcript.attempts, kept))
        result.summary = _narrowed(attempts, result.attempts, where, arguments.aspect)
    else:
        result.summary = _overview(transcript, result, arguments.aspect)
        result.declined = arguments.aspect == "good_standing"
    return result


def _asked_for(transcript: Transcript, arguments: RecordArguments) -> tuple[list[bool], str]:
    """Which attempts the question is about, and the words that narrow it."""
    catalog, calendar = transcript.catalog, transcript.catalog.calendar
    scale, tests, words = catalog.institution.grades, list[Callable[[Attempt], bool]](), ""

    def level(attempt: Attempt) -> int:
        return catalog.courses[attempt.course].level or 0

    if subjects := {subject.upper() for subject in arguments.subjects}:
        tests.append(lambda each: catalog.courses[each.course].subject.upper() in subjects)
        words += f" in {listed(sorted(subjects))}"
    if exact := arguments.level:
        tests.append(lambda each: level(each) == exact)
        words += f" at the {exact} level"
    if least := arguments.min_level:
        tests.append(lambda each: level(each) >= least)
        words += f" at the {least} level or above"
    if arguments.grade_below:
        failing = arguments.grade_below.lower() == "pass"
        grade = "" if failing else scale.read(arguments.grade_below)
        bound = scale.pass_points if failing else scale.points_for(grade)
        if bound is None:
            raise InvalidInputError("Give a grade that counts in the GPA to compare with.")
        tests.append(lambda each: each.points is not None and each.points < bound)
        words += " with a failing grade" if failing else f" with a grade below {grade}"
    if arguments.term:
        term = _past_term(transcript, arguments.term)
        tests.append(lambda each: each.term == term)
        words += f" in {calendar.label(term)}"
    return [all(test(each) for test in tests) for each in transcript.attempts], words


def _past_term(transcript: Transcript, text: str) -> int:
    """Of a record, `spring` means the latest spring, and `last term` the latest one attended."""
    calendar, words = transcript.catalog.calendar, text.lower().split()
    if words[0] == "first":
        return first_term(transcript) or calendar.current
    if words[0] in ("last", "previous") and not calendar.find_season(words[-1]):
        earlier = (x.term for x in transcript.attempts if x.term and x.term < calendar.current)
        return max(earlier, default=calendar.current)
    if len(words) == 1 and (season := calendar.find_season(text)):
        return calendar.resolve(
            "this" if season == calendar.season(calendar.current) else f"last {text}"
        )
    return calendar.resolve(text)


def _overview(transcript: Transcript, result: RecordResult, aspect: Aspect) -> str:
    if not transcript.attempts and aspect != "load":
        return "Your record has no courses yet, so you have no GPA or credits."
    gpa = "You have no GPA yet" if transcript.gpa is None else f"Your GPA is {transcript.gpa:.2f}"
    earned = f"have earned {count(transcript.credits_earned, 'credit')}"
    taking = listed([each.course for each in transcript.credits if each.pending])
    more = f" You are taking {taking}, for {transcript.credits_pending:g} more." if taking else ""
    strong, weak = (
        listed([f"{each.subject} ({each.gpa:.2f})" for each in subjects])
        for subjects in (result.strengths, result.weaknesses)
    )
    ranked = sorted(transcript.graded, key=lambda each: (each.points, -each.credits))
    best, worst = (
        listed([f"{each.grade} in {each.course}" for each in attempts[:_MOST_GRADES]])
        for attempts in (
            sorted(ranked, key=lambda each: (-(each.points or 0), -each.credits)),
            [each for each in ranked if (each.points or 0) < (transcript.gpa or 0)],
        )
    )
    even = f"No subject stands out in your grades. {gpa}."
    answers: dict[Aspect, str] = {
        "gpa": f"{gpa}, and you {earned}.",
        "credits": f"You {earned}.{more}",
        "courses": _courses(result.attempts, ""),
        "current": f"You are taking {taking}." if taking else "You have no course in progress.",
        "load": _load(transcript),
        "strengths": (f"You are strongest in {strong}. {gpa} overall." if strong else even)
        + (best and f" Your best grades are {best}."),
        "weaknesses": (f"Your lowest grades are {worst}. {gpa} overall." if worst else even)
        + (weak and f" By subject, you are weakest in {weak}."),
        "good_standing": _good_standing(transcript, result, gpa),
        "standing": f"You have {transcript.standing} standing: you {earned}.{_next(transcript)}",
        "overview": f"{gpa} and you {earned}.{more}",
    }
    praise = f" You are strongest in {strong}." if strong and aspect == "overview" else ""
    return answers[aspect] + praise


def _load(transcript: Transcript) -> str:
    limits = transcript.catalog.institution.credits_per_term
    usual = f"A full-time term here is {limits.min:g} to {count(limits.max, 'credit')}."
    now = sum(x.credits for x in transcript.attempts if x.status is Status.IN_PROGRESS)
    if not now:
        return usual
    kind = "part-time" if now < limits.min else "full-time" if now <= limits.max else "an overload"
    return f"You are taking {count(now, 'credit')}, which is {kind}. {usual}"


def _good_standing(transcript: Transcript, result: RecordResult, gpa: str) -> str:
    latest = [
        f", and you averaged {x.gpa:.2f} in {x.term}"
        for x in result.terms
        if x.gpa is not None and x.term
    ]
    required = [f"{x.name} requires {x.min_gpa:.2f}." for x in transcript.programs if x.min_gpa]
    opening = "I don't have the rules for probation or honours, so ask your advisor."
    return " ".join([opening, f"{gpa}{''.join(latest[-1:])}.", *required])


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
    return f"Your record shows {count(len(lines), 'course')}{where}: {taken}."


def _narrowed(attempts: list[Attempt], lines: list[RecordLine], where: str, aspect: Aspect) -> str:
    sentences = [_courses(lines, where)]
    gpa, earned = average(attempts), count(sum(x.credits_earned for x in lines), "credit")
    if lines and aspect == "credits":
        sentences.insert(0, f"You have earned {earned}{where}.")
    elif gpa is not None and aspect == "gpa":
        sentences.insert(0, f"Your grades{where} average {gpa:.2f}.")
    elif gpa is not None and len(lines) > 1:
        sentences.append(f"They average {gpa:.2f}.")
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
